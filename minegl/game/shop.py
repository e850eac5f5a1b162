"""What gold buys at a camp."""

from typing import NamedTuple

from minegl.game.progress import LAMP_TIMES, MOST_HEARTS, MOST_WATER, Progress


class Ware(NamedTuple):
    name: str
    price: int
    purpose: str


class Offer(NamedTuple):
    stock: str
    """The field of `Progress` that it adds to."""
    amount: int
    ware: Ware
    sold_out: bool

    def affordable(self, progress: Progress) -> bool:
        return not self.sold_out and progress.gold >= self.ware.price

    def buy(self, progress: Progress) -> None:
        progress.gold -= self.ware.price
        progress.spent += self.ware.price
        setattr(progress, self.stock, getattr(progress, self.stock) + self.amount)


UPGRADES = {
    "pick": (
        Ware("Iron pick", 200, "Digs a third faster"),
        Ware("Steel pick", 1800, "Digs nearly twice as fast as your first"),
        Ware("Diamond pick", 4500, "Digs faster still, and cuts obsidian"),
    ),
    "lamp": (
        Ware("Carbide lamp", 400, f"Burns for {LAMP_TIMES[1]:.0f} seconds, and shines further"),
        Ware("Arc lamp", 2000, f"Burns for {LAMP_TIMES[2]:.0f} seconds, and maps the most"),
    ),
    "boots": (
        Ware("Rocket boots", 800, "Hold the jump to fly for a moment"),
        Ware("Twin rockets", 2200, "Fly three times as long"),
    ),
}
HEART = Ware("A heart", 200, f"You can have up to {MOST_HEARTS}")
DYNAMITE = Ware("3 sticks of dynamite", 240, "Clears a crater, and collects its gold")
TORCHES = Ware("10 torches", 60, "They light and map a cave, and stop beetles")
WATER = Ware("A flask of water", 80, "Turns lava to obsidian. A swim fills your flasks")


def upgrades(progress: Progress) -> list[Offer]:
    """The next of each kind, or the last one if he has them all."""
    offered = []
    for stock, wares in UPGRADES.items():
        level = getattr(progress, stock)
        offered.append(Offer(stock, 1, wares[min(level, len(wares) - 1)], level == len(wares)))
    return offered


def supplies(progress: Progress) -> list[Offer]:
    return [
        Offer("hearts", 1, HEART, progress.hearts >= MOST_HEARTS),
        Offer("dynamite", 3, DYNAMITE, False),
        Offer("torches", 10, TORCHES, False),
        Offer("water", 1, WATER, progress.water >= MOST_WATER),
    ]
