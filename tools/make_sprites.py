"""Paint the built-in sprites into textures/sprites/. Every run gives the same pictures."""

from minegl.assets import TEXTURES
from tools.sprites import descent, effects, miner, props


def main() -> None:
    folder = TEXTURES / "sprites"
    folder.mkdir(exist_ok=True)
    for name, image in (miner.sprites() | props.sprites() | effects.sprites() | descent.sprites()).items():
        image.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
