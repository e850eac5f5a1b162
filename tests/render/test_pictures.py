"""Reference pictures. After a change that is meant, look at the new ones: pytest --renew-pictures"""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, Light, TiltedCamera, WalkCamera

SCENES = {
    "surface": (Camera(60, 1, 12), {}),
    "cave": (Camera(58, 8, 32), {"lights": [Light(61, 7.5, 4, (80, 160, 255))], "time": 0.3}),
    "walls": (Camera(64, 100, 12), {"layers": ["walls"]}),
    "tilted": (TiltedCamera(59, 3, 16, yaw=12), {}),
    "walk": (WalkCamera(61.5, 8.25, yaw=-75), {}),
}


@pytest.mark.parametrize("name", SCENES)
def test_it_looks_as_it_did(draw, screen, mine, name, request, tmp_path):
    camera, options = SCENES[name]
    picture, path = draw(mine, camera, **options), Path(__file__).parent / "pictures" / f"{name}.png"
    if request.config.getoption("--renew-pictures"):
        screen.image().save(path)
    difference = np.abs(picture - np.asarray(Image.open(path)))
    Image.fromarray(np.minimum(8 * difference, 255).astype(np.uint8)).save(tmp_path / "difference.png")
    # Drivers filter and rasterise a little differently.
    mean, most = (0.5, 6) if "llvmpipe" in screen.ctx.info["GL_RENDERER"] else (3, 40)
    assert difference.mean() < mean and np.percentile(difference, 99) < most, f"see {tmp_path}/difference.png"
