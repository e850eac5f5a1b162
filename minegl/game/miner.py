"""The miner: how he walks, jumps, climbs, swims and flies, what hurts him, and how he looks."""

from collections.abc import Iterator
from math import ceil, copysign, floor, isfinite, sin

import numpy as np
from PIL import Image

from minegl import Light, Rect, Sprite
from minegl.game import effects, keys
from minegl.game.mine import CRYSTAL_WORTH, MineActor
from minegl.game.pick import Pick
from minegl.game.progress import MOST_WATER
from minegl.game.rope import Rope
from minegl.kit import TICK, Actor, Animation, Hit, is_solid, load_image

# Speeds are in blocks a second, times in seconds and lengths in blocks.
WALK_SPEED, FALL_SPEED, SLIDE_SPEED, KICK_SPEED = 6.5, 22.0, 3.0, 5.0
TIME_TO_SPEED = 0.08
JUMP_HEIGHT, TIME_TO_PEAK = 2.45, 0.34  # These hold while the key is held.
GRAVITY, JUMP_SPEED = 2 * JUMP_HEIGHT / TIME_TO_PEAK**2, 2 * JUMP_HEIGHT / TIME_TO_PEAK
HOP_GRAVITY = 1.7 * GRAVITY  # This applies once the key is let go. A tap still clears one block.
HARD_LANDING = 0.8 * JUMP_SPEED  # A faster landing raises dust.
JUMP_GRACE = 0.1  # A jump still works this long after leaving a ledge, or this long before landing.
KICK_TIME = 0.1  # A wall jump overrules the keys for this long.
WALL_REACH = 0.25  # In a shaft one block wide, some wall is always this near.
BRACE_TIME = 0.3  # After sliding down a wall for this long, he holds on and digs.
DROP_TIME = 0.3  # For this long after leaving the ground, he is not helped onto a ledge of the same height.
SAFE_TIME, HURT_POSE_TIME = 1.6, 0.35  # Both count from when he is hurt.
LADDER_SPEED, SWIM_SPEED, SINK_SPEED = 6.0, 4.5, 3.0
BREATH, GASP = 12.0, 3.0  # Once his breath has run out, he loses a heart after each gasp.
FLIGHT_TIMES, FLIGHT_SPEED = (0.0, 0.6, 1.8), 7.0  # With each pair of boots.
SOAR_SPEED, BORE_SPEED = 18.0, 13.0  # The relic lifts him this fast through air, and through rock.
BURN_TIME = 1.0  # A block of magma hurts once he has stood on it this long. The best pick digs sooner.
GEMS = {"crystals", "hanging_crystals", "quartz", "hanging_quartz", "great_quartz", "fire_opals"}  # Decor.
GLOW_RADIUS, BEAM_LENGTHS, BEAM_SPREAD, LAMP_COLOUR = 4.4, (7.5, 10.5, 14.0), 44, (255, 224, 170)
LAMP_STEP = 1 / 6  # The lamp moves in steps, since each move relights all that it shines on.
FOOTING, CORNER_DROP = 0.22, 0.08  # He is drawn this far in from a ledge's rounded end, and this much lower.
LAMPLIT_TINT = 255, 240, 220
HURT_TINT, BLINK_TIME = (255, 130, 120, 170), 0.2
PICTURE_HEIGHT = 1.6
POINTED_TIME = 4.0  # An arrow points him out for this long after he appears.

IDLE, WALK = Animation.from_strip("miner_idle", fps=4), Animation.from_strip("miner_walk", fps=20)


class Miner(MineActor):
    width, height, layer, front, shadow = 0.6, 0.86, 2, True, True
    scale = PICTURE_HEIGHT / height

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.pick, self.rope = Pick(self), Rope(self)
        self.grounded = True
        self.breath = BREATH
        self._swimming = self._on_rungs = False
        self._on_rope = True  # A game may be saved while the rope takes him round a corner.
        self._fuel = self._heat = 0.0
        self._last_cell = self.cell
        self._stance = 0.0, 0.0
        """How far his picture is from his box."""
        self._pushing = 0
        """The side on which he is pressed against a wall, or 0."""
        self._sliding_for = 0.0
        self._last_row_stood_in = self.cell[1]
        # Each of these is his age when it last happened.
        self._left_ground = self._asked_to_jump = self._kicked = self._was_hurt = self._bored = -SAFE_TIME

    def act(self) -> None:
        record = self.stage.input
        if self.stage.progress.escaping and record.held(keys.JUMP, keys.UP):
            self._soar(record.axis(keys.LEFT, keys.RIGHT))
        elif not self._climb_rope():
            self._move()
            self.rope.pay_out()
            self._feel_floor()
            if self.cell != self._last_cell:
                self._meet_decor(self._last_cell[1])
                self._last_cell, self._heat = self.cell, 0.0
        self._feel_liquid()
        self._find_footing()

    def _move(self) -> None:
        record = self.stage.input
        walk, reach = record.axis(keys.LEFT, keys.RIGHT), record.axis(keys.UP, keys.DOWN)
        sliding = self._pushing and not self.grounded and self.vy >= 0 and not record.held(keys.JUMP)
        self._sliding_for = self._sliding_for + TICK if sliding else 0.0
        if walk:
            self.flip = walk < 0
        self.pick.work(self._cell_pushed(walk, reach))

        self._walk(walk, diving=reach > 0 and self.grounded)
        if not self._climb_ladder(reach):
            if self._swimming:
                self._swim(walk, reach)
            else:
                self._jump()
                self._fire_boots()
                self._fall(walk, braced=bool(sliding) and self.pick.swinging, drop=reach > 0)

    def _climb_rope(self) -> bool:
        """The rope takes him close round corners, so he does not let go of it while he touches rock."""
        held = self.stage.input.held(keys.ROPE)
        moved = (held or (self._on_rope and self.blocked())) and self.rope.climb()
        self._on_rope = held or moved  # At its end he hangs on, in case he has dug the floor away there.
        if self._on_rope:
            self.vx = self.vy = 0.0
            self.grounded = self.pick.swinging = False
        return self._on_rope

    def _soar(self, walk: int) -> None:
        """The relic lifts him, and clears all rock and liquid from the two rows over his head."""
        mine, (x, y) = self.stage, self.cell
        ahead = Rect(x - 1, y - 2, 3, 2) & mine.world.bounds
        for row, column in np.argwhere(mine.world.theme.solid[mine.world.blocks(*ahead)]).tolist():
            mine.break_block(ahead.x + column, ahead.y + row, chips=3)
            mine.speaker.play("crumble", 0.2)
            self._bored = self.age
        if mine.world.liquids(*ahead).any():
            mine.world.pour(*ahead, None)
        self._walk(walk, diving=False)
        self.vy = -BORE_SPEED if self.age - self._bored < 1.5 / BORE_SPEED else -SOAR_SPEED
        self.fly()
        self.grounded = self.pick.swinging = False
        mine.burst(effects.GLINT, self.x, self.y + 0.4)

    def hurt(self, cause: str, from_x: float) -> None:
        """Take a heart and throw him back, unless he has only just been hurt."""
        if self.age - self._was_hurt < SAFE_TIME:
            return
        self._was_hurt = self._kicked = self.age
        self.vx, self.vy = copysign(KICK_SPEED, self.x - from_x), -JUMP_SPEED / 2
        mine = self.stage
        mine.progress.hearts -= 1
        mine.progress.hurt_by = cause
        mine.add(effects.Caption(self.x, self.y - 1, f"{cause}!", effects.DANGER))
        mine.shake(0.2)
        mine.speaker.play("hurt")
        if not mine.progress.hearts:
            mine.speaker.play("lose")
            self.knock_out()

    def knock_out(self) -> None:
        self.remove()
        self.stage.followed = self.stage.add(effects.Fallen(self.x, self.y))

    def _cell_pushed(self, walk: int, reach: int) -> tuple[int, int] | None:
        """The cell that the keys ask him to dig."""
        x, y = self.cell
        if reach < 0 or (reach > 0 and self.grounded):
            return x, y + reach
        braced = self._sliding_for > BRACE_TIME and isfinite(self.stage.hardness(x + walk, y))
        steady = self.grounded or braced or self._swimming or self._on_rungs
        return (x + walk, y) if walk and walk == self._pushing and steady else None

    def _walk(self, walk: int, *, diving: bool) -> None:
        if self.age - self._kicked < KICK_TIME:
            return
        wanted = walk * (SWIM_SPEED if self._swimming else WALK_SPEED)
        if diving:  # He moves to the middle of the block, so that he drops into the hole.
            wanted = (floor(self.x) + 0.5 - self.x) * WALK_SPEED * 2
        most = WALK_SPEED * TICK / TIME_TO_SPEED
        self.vx += min(max(wanted - self.vx, -most), most)

    def _climb_ladder(self, reach: int) -> bool:
        """Up or down takes hold of a ladder, and a jump lets go. Returns whether he is on one."""
        holding = (reach or self._on_rungs) and not self.stage.input.held(keys.JUMP)
        self._on_rungs = bool(holding) and self.on_ladder
        if self._on_rungs:
            hit = self.climb(reach * LADDER_SPEED)
            self._pushing, self.grounded, self._left_ground = hit.x, self.blocked(0, 0.01), self.age
        return self._on_rungs

    def _swim(self, walk: int, reach: int) -> None:
        rising = reach < 0 or self.stage.input.held(keys.JUMP)
        if rising and not self.liquid_at(0, -self.height / 2):  # He leaps out at the surface.
            self.vy = -0.8 * JUMP_SPEED
        else:
            self.vy += ((-SWIM_SPEED if rising else SINK_SPEED) - self.vy) * 0.15
        hit = self.fly(drop=reach > 0)
        slipped = self._enter_side_gap(walk, hit) or self._enter_gap_above(hit)
        self._pushing, self.grounded = 0 if slipped else hit.x, hit.y > 0

    def _feel_floor(self) -> None:
        mine, (x, y) = self.stage, self.cell
        on_magma = self.grounded and mine.world.block(x, y + 1) == mine.world.theme.block_ids.get("magma")
        self._heat = self._heat + TICK if on_magma else 0.0
        if on_magma:
            mine.hints.offer("magma")
            mine.burst(effects.FUSE_SPARK, self.x, self.y + self.height / 2)
        if self._heat > BURN_TIME:
            self.hurt("Hot rock", self.x)

    def _meet_decor(self, from_row: int) -> None:
        """As he enters a cell, he gathers the gems that grow there, or is caught by its spikes."""
        mine, (x, y) = self.stage, self.cell
        decor = mine.world.decor_at(x, y)
        if GEMS.intersection(decor):
            mine.world.clear_decor(x, y, 1, 1)
            mine.gain(CRYSTAL_WORTH, self.x, self.y)
        if ("spikes" in decor and y > from_row) or ("fangs" in decor and y < from_row):
            mine.world.clear_decor(x, y, 1, 1)  # They break off, or he would fall back onto them.
            mine.hints.offer("spikes")
            self.hurt("Spikes", self.x)

    def _feel_liquid(self) -> None:
        mine, liquid = self.stage, self.liquid_at(0, 0.25)
        was_swimming, self._swimming = self._swimming, bool(self.liquid_at())
        self.breath = self.breath - TICK if self.liquid_at(0, -0.35) else min(self.breath + 6 * TICK, BREATH)
        if liquid and mine.world.theme.liquids[liquid].molten:
            mine.hints.offer("lava")
            self.hurt(mine.world.theme.liquids[liquid].name.capitalize(), self.x + self.vx)
            self.vy = -JUMP_SPEED  # He leaps out, so that he can be seen and steered to the shore.
        elif self.breath <= 0:
            self.breath = GASP
            self.hurt("Deep water", self.x)
        elif self._swimming and not was_swimming:
            mine.progress.water = MOST_WATER
            mine.hints.offer("swim")
            mine.speaker.play("splash", 0.6)
            mine.burst(effects.DROPS, self.x, self.y)

    def _fire_boots(self) -> None:
        mine = self.stage
        if self.grounded:
            self._fuel = FLIGHT_TIMES[mine.progress.boots]
        elif self._fuel > 0 and mine.input.held(keys.JUMP) and self.vy > -FLIGHT_SPEED:
            self._fuel -= TICK
            self.vy = max(self.vy - 3 * GRAVITY * TICK, -FLIGHT_SPEED)
            mine.burst(effects.EXHAUST, self.x, self.y + 0.4)
            if mine.ticks % 8 == 0:
                mine.speaker.play("torch", 0.5)

    def _jump(self) -> None:
        record = self.stage.input
        if self.grounded:
            self._left_ground, self._last_row_stood_in = self.age, self.cell[1]
        if record.pressed(keys.JUMP):
            self._asked_to_jump = self.age
        asked = self.age - self._asked_to_jump <= JUMP_GRACE
        if not (asked or record.held(keys.JUMP)):
            return
        if not (asked and self.age - self._left_ground <= JUMP_GRACE):
            left, right = self._wall_at(-1), self._wall_at(1)
            in_shaft = self._wall_at(-1, 1 - self.width + 0.01) and self._wall_at(1, 1 - self.width + 0.01)
            climbing = (in_shaft or self._pushing) and self.vy >= 0 and not self.grounded
            if not ((left or right) and (asked or climbing)):
                return
            if not in_shaft:
                self.vx, self._kicked = KICK_SPEED * (left - right), self.age
        self.vy, self._left_ground, self._asked_to_jump = -JUMP_SPEED, -SAFE_TIME, -SAFE_TIME
        self.stage.speaker.play("jump")
        self.stage.burst(effects.DUST, self.x, self.y + self.height / 2)

    def _wall_at(self, side: int, within: float = WALL_REACH) -> bool:
        """The fence counts below the ground. Above it, it would be a ladder into the sky."""
        world = self.stage.world
        real = self.y > world.ground - 1 or 0 <= self.x + side < world.width
        return real and self.blocked(side * within)

    def _fall(self, walk: int, *, braced: bool, drop: bool) -> None:
        gravity = HOP_GRAVITY if self.vy < 0 and not self.stage.input.held(keys.JUMP) else GRAVITY
        fastest = 0.0 if braced else SLIDE_SPEED if self._pushing else FALL_SPEED
        self.vy = speed = min(self.vy + gravity * TICK, fastest)
        vx, hit = self.vx, self.fly(drop=drop)
        slipped = self._enter_side_gap(walk, hit) or self._enter_gap_above(hit)
        if slipped:
            self.vx, self.vy = vx, 0.0 if hit.y > 0 else speed
        self._pushing = 0 if slipped else hit.x
        if hit.y > 0 and not self.grounded and speed > HARD_LANDING:
            self.stage.speaker.play("land")
            self.stage.burst(effects.DUST, self.x, self.y + self.height / 2)
        self.grounded = hit.y > 0

    def _enter_side_gap(self, walk: int, hit: Hit) -> bool:
        """If he pushes at a wall that is open beside his middle, ease him into the opening."""
        x, y = self.cell
        # In a fast fall he would be past the gap before he had crossed the last bit of air to the wall.
        near_wall = walk and self.vy > 0 and self.blocked(walk * WALL_REACH)
        side = hit.x or (walk if near_wall else 0)
        if not side or is_solid(self.stage.world, x + side, y):
            return False
        just_left_ground = not self.grounded and self.age - self._left_ground < DROP_TIME
        if just_left_ground and y == self._last_row_stood_in:  # He would step over every narrow shaft.
            return False
        self.move(side * WALL_REACH, 0)
        self.move(0, _inside(self.y, self.height) - self.y)
        self.move(side * WALK_SPEED * TICK, 0)
        return True

    def _enter_gap_above(self, hit: Hit) -> bool:
        """If only the edge of his head has hit the ceiling, ease him into the opening."""
        x, y = self.cell
        if hit.y >= 0 or is_solid(self.stage.world, x, y - 1):
            return False
        self.move(_inside(self.x, self.width) - self.x, 0)
        return True

    def _find_footing(self) -> None:
        """His box can rest on the very end of a ledge, where the rock is drawn rounded. He leans back in."""
        across = down = 0.0
        for side in (-1, 1) if self.grounded else ():
            if not self._has_floor(side * FOOTING) and self._has_floor(-side * self.width / 2):
                overhang = (side * self.x + FOOTING) % 1
                across, down = -side * overhang, CORNER_DROP * min(overhang / FOOTING, 1)
        x, y = self._stance
        self._stance = x + (across - x) * 0.3, y + (down - y) * 0.3

    def _has_floor(self, dx: float) -> bool:
        return bool(self.stage.world.theme.footholds[self.block_at(dx, self.height / 2 + 0.1)])

    def picture(self) -> Image.Image:
        if self.age - self._was_hurt < HURT_POSE_TIME:
            return load_image("miner_hurt")
        if self.pick.swinging:
            return self.pick.pose()
        if (self._on_rope or self._on_rungs) and not self.grounded:
            return load_image("miner_slide" if self.y % 1 < 0.5 else "miner_jump")
        if self.grounded:
            return (WALK if abs(self.vx) > 1 and not self._pushing else IDLE).at(self.age)
        return load_image("miner_jump" if self.vy < 0 else "miner_slide" if self._pushing else "miner_fall")

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield from self.rope.sprites(x, y)
        yield from self.pick.sprites()
        if self.age < POINTED_TIME and not self.stage.paused:
            bob = 0.15 * sin(6 * self.age)
            yield Sprite(load_image("arrow"), x, y - 1.4 + bob, 0.8, 0.8, 90, lit=False, front=True)
        elif self.stage.shows_relic:
            yield Sprite(load_image("relic"), x, y - 1.3, 1.3, 1.3, lit=False, front=True)
        since = self.age - self._was_hurt
        blinking = since < SAFE_TIME and since % BLINK_TIME < BLINK_TIME / 2
        self.tint = HURT_TINT if blinking else LAMPLIT_TINT if self._lamp_on else Actor.tint
        self.lit = not self._lamp_on  # His own lamp, so near, would bleach him.
        yield from super().sprites(x + self._stance[0], y + self._stance[1])
        if self.breath < BREATH - 0.5:
            bubbles = ceil(6 * self.breath / BREATH)
            for bubble in range(bubbles):
                left = x + 0.32 * (bubble - (bubbles - 1) / 2)
                yield Sprite(load_image("bubble"), left, y - 1.05, 0.32, 0.32, lit=False, front=True)

    @property
    def _lamp_on(self) -> bool:
        return self.y > self.stage.world.ground or self.stage.progress.night

    def lights(self, x: float, y: float) -> Iterator[Light]:
        progress = self.stage.progress
        x, y = (round(part / LAMP_STEP) * LAMP_STEP for part in (x, y))
        if self._lamp_on:
            yield Light(x, y - 0.2, GLOW_RADIUS * (1 + progress.flame) / 2, LAMP_COLOUR)
            # Against rock, the beam would show nothing.
            if progress.flame and not self.blocked(-1.0 if self.flip else 1.0):
                length = BEAM_LENGTHS[progress.lamp] * progress.flame
                yield Light(x, y - 0.2, length, LAMP_COLOUR, 175 if self.flip else 5, BEAM_SPREAD)


def _inside(centre: float, size: float) -> float:
    """The nearest centre that keeps a box within the cell that it is in."""
    cell = floor(centre)
    return min(max(centre, cell + size / 2), cell + 1 - size / 2)
