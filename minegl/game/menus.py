"""The title, the pause menu, the shop and the other pages. Play stands still while one is open."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from math import dist
from pathlib import Path
from typing import NamedTuple

from minegl.game import hud as panels
from minegl.game import keys
from minegl.game.mine import Mine
from minegl.game.progress import minutes_and_seconds
from minegl.game.shop import Offer, supplies, upgrades
from minegl.kit import Button, Hud, Menu

ICONS = {"hearts": "heart", "torches": "torch", "water": "flask"}  # Other wares have icons of their own name.


class SavedGame(NamedTuple):
    path: Path
    description: str


class Choice(Enum):
    QUIT = auto()
    NEW_GAME = auto()


class Menus:
    def __init__(
        self, mine: Mine, leave: Callable[[Choice | Path], None], go_to_camp: Callable[[list[int]], None]
    ) -> None:
        self._mine, self._leave, self._go_to_camp = mine, leave, go_to_camp
        self.page: Menu | None = None
        self.at_title = False
        self.find_saved_games: Callable[[], list[SavedGame]] = list
        """Gives the other games, newest first."""
        self._beside: Callable[[Hud], None] | None = None
        self._offers: list[Offer] = []

    def update(self) -> None:
        if self._offers and self._mine.input.pressed(keys.SHOP):
            self.close()
        if self.page:
            self.page.update(self._mine.input)
        if self.page and self._offers:
            self.page.text = self._shop_text(self.page.index)

    def draw(self, hud: Hud) -> None:
        if self.at_title:
            panels.logo(hud)
        if self._beside:
            self._beside(hud)
        if self.page:
            self.page.draw(hud)

    def close(self) -> None:
        self.page, self._beside, self._offers, self.at_title = None, None, [], False
        self._mine.start()

    def home(self) -> None:
        """Open the page that the others lead back to."""
        if self.at_title:
            self.title()
        elif self._mine.progress.hearts:
            self._pause()
        else:
            self._loss()

    def title(self) -> None:
        progress, self.at_title = self._mine.progress, True
        buttons = [Button("Start", self.close, detail="New mine")]
        if progress.seconds:
            played = minutes_and_seconds(progress.seconds)
            new_game = self._button("New game", partial(self._leave, Choice.NEW_GAME), "n")
            buttons = [Button("Continue", self._continue, detail=played), new_game]
        buttons += self._ways_out()[1:]
        self._open(Menu("", buttons, width=360, anchor=(0.25, 0.62)))

    def shop(self, selected: int = 0) -> None:
        progress = self._mine.progress
        offers = upgrades(progress) + supplies(progress)
        offers = [offer for offer in offers if offer.stock != "torches" or self._mine.has_torches]
        buttons = [
            Button(
                offer.ware.name,
                partial(self._buy, offer, index),
                keys=str(index + 1),
                icon=ICONS.get(offer.stock, offer.stock),
                detail="Got it" if offer.sold_out else f"{offer.ware.price:,}",
                enabled=offer.affordable(progress),
            )
            for index, offer in enumerate(offers)
        ]
        self._open(page := Menu("Shop", buttons, back=self.close, width=540))
        self._offers, page.index = offers, selected
        page.text = self._shop_text(selected)

    def results(self) -> None:
        buttons = [self._button("Dig on", self.close, keys.PAUSE), *self._ways_out()]
        page = Menu("", buttons, back=self.close, width=340, anchor=(0.76, 0.5))
        self._open(page, partial(panels.results, progress=self._mine.progress))

    def _open(self, page: Menu, beside: Callable[[Hud], None] | None = None) -> None:
        self.page, self._beside, self._offers = page, beside, []
        self._mine.pause()

    def _continue(self) -> None:
        self.at_title = False
        self.home()

    def _pause(self) -> None:
        mine = self._mine
        buttons = [
            self._button("Play on", self.close, keys.PAUSE),
            Button("Shop", self.shop, keys="b", detail=self._at_camp("b"), enabled=mine.at_camp),
            Button("Travel", self.travel, keys="c", detail=self._at_camp("c"), enabled=mine.at_camp),
            Button("Sound on or off", mine.toggle_sound, detail=self._prompt(keys.MUTE)),
            *self._ways_out(),
        ]
        seed = f"Seed {str(mine.world.seed)[:24]}"
        page = Menu("Paused", buttons, text=seed, back=self.close, width=360, anchor=(0.76, 0.5))
        if mine.progress.won_after:
            self._open(page, partial(panels.results, progress=mine.progress))
        else:
            self._open(page, lambda hud: panels.controls(hud, mine.input))

    def _loss(self) -> None:
        progress = self._mine.progress
        text = f"{progress.hurt_by or 'The mine'} got you."
        if progress.bag:
            text += f"\nThe {progress.bag:,} gold in your bag is lost."
        camp = min(self._mine.camps(), key=partial(dist, progress.rope[0]))
        rescue = Button("Wake at your last camp", partial(self._go_to_camp, camp), icon="camp")
        self._open(Menu("Out of hearts", [rescue, *self._ways_out()], text=text, anchor=(0.76, 0.55)))

    def travel(self) -> None:
        world = self._mine.world
        buttons = [
            Button(
                (world.zone(camp[1]) or "camp").capitalize() if number > 1 else "The surface",
                partial(self._go_to_camp, camp),
                keys=str(number) if number < 10 else "",
                icon="camp",
                detail=f"{max(camp[1] + 1 - world.ground, 0):,} m",
            )
            for number, camp in enumerate(self._mine.camps(), 1)
        ]
        self._open(Menu("Travel to a camp", [*buttons, Button("Stay here", self.close)], back=self.close))

    def _confirm_new_game(self) -> None:
        yes = self._button("Yes, start one", partial(self._leave, Choice.NEW_GAME), "y")
        text = "This one is kept among the saved games."
        self._open(Menu("A new game?", [Button("No", self.home), yes], text=text, back=self.home, width=480))

    def _saved_games(self) -> None:
        buttons = [
            Button(game.description, partial(self._leave, game.path), keys=str(number) if number < 10 else "")
            for number, game in enumerate(self.find_saved_games(), 1)
        ]
        text = "" if buttons else "There is no other game yet."
        buttons.append(Button("Back", self.home))
        self._open(Menu("Saved games", buttons, text=text, back=self.home, width=640))

    def _ways_out(self) -> list[Button]:
        return [
            self._button("New game", self._confirm_new_game, "n"),
            self._button("Saved games", self._saved_games, "o"),
            self._button("Save and quit", partial(self._leave, Choice.QUIT), "q"),
        ]

    def _button(self, text: str, action: Callable[[], None], key: str) -> Button:
        return Button(text, action, keys=key, detail=self._prompt(key))

    def _prompt(self, key: str) -> str:
        """A pad has no shortcuts, so its player sees an arrow."""
        return self._mine.input.prompt(key) if self._mine.input.device == "keys" else ">"

    def _at_camp(self, key: str) -> str:
        return self._prompt(key) if self._mine.at_camp else "At a camp"

    def _shop_text(self, selected: int) -> str:
        purse = f"You have {self._mine.progress.gold:,} gold.   {self._mine.input.prompt(keys.SHOP)} closes"
        return f"{purse}\n{self._offers[selected].ware.purpose}"

    def _buy(self, offer: Offer, index: int) -> None:
        offer.buy(self._mine.progress)
        self.shop(index)
        self._mine.speaker.paused = False
        self._mine.speaker.play("prize")
