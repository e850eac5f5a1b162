from minegl import Block, World
from minegl.kit import Actor, Spray, Stage, run


class Drill(Actor):
    image, width, height, glow = "pod", 0.8, 0.8, 6

    def act(self) -> None:
        keys, world = self.stage.input, self.stage.world
        hit = self.move(keys.axis("left", "right") / 8, keys.axis("up", "down") / 8)
        if hit.cell and world.block(*hit.cell) not in (Block.AIR, Block.OBSIDIAN):
            world.set_block(*hit.cell, Block.AIR)
            self.stage.burst(Spray(colour=(190, 140, 90)), self.x, self.y)
            self.stage.speaker.play("dig")


stage = Stage(World.generate(seed=7), Drill(64.5, -1), zoom=40)
if __name__ == "__main__":
    run(stage)
