"""The blocks that are not rock: the mystery block and the torch."""

import numpy as np
from PIL import Image

from tools.terrain_art.brushes import (
    Brush,
    Field,
    Painting,
    X,
    Y,
    blur,
    over,
    ramp,
    rgb,
    smooth,
    sunlight,
    to_image,
)

TORCH_FRAMES = 8
TORCH_SIDE = 128


def mystery() -> Painting:
    """A brass-bound tablet, carved with a star that glows round a gem."""
    brush, x, y = Brush(97), np.abs(X - 0.5), np.abs(Y - 0.5)
    inset = np.minimum(0.5 - np.maximum(x, y), (0.93 - x - y) * 0.7)
    panel = np.minimum(0.375 - np.maximum(x, y), (0.62 - x - y) * 0.7)
    studs = np.sqrt(np.maximum(0.045**2 - (x - 0.37) ** 2 - (y - 0.37) ** 2, 0))
    star = 0.53 - (x**0.6 + y**0.6)
    ring = 0.016 - np.abs(np.hypot(x, y) - 0.235)
    sign = np.maximum(smooth(0, 0.025, star), smooth(0, 0.012, ring) * smooth(0.035, 0.06, np.minimum(x, y)))
    relief = 0.04 * smooth(0, 0.06, inset) - 0.035 * smooth(-0.03, 0.02, panel) + 0.8 * studs - 0.012 * sign
    light = sunlight(relief + 0.0005 * brush.noise(14))
    brass = ramp(
        0.58 + 0.75 * light - 0.25 * (Y - 0.5), "#24160f", "#6a4526", "#ab7f42", "#dcb672", "#fff0c4"
    )
    slate = ramp(0.45 + 0.6 * light + 0.03 * brush.noise(9), "#081420", "#14384a", "#2a6a78")
    colour = over(brass, slate, smooth(-0.004, 0.004, panel)) * smooth(-0.02, 0.02, inset)[..., None]
    colour = colour + 1.1 * blur(sign, 0.05)[..., None] * rgb("#1cb8b0")
    colour = over(colour, ramp(2.6 * star + 0.25, "#36e0d4", "#9cfff0", "#ffffff"), sign)
    return Painting(colour, relief, 0.7 * relief, emission=0.3 + 0.7 * smooth(-0.01, 0.01, panel))


def torch() -> Image.Image:
    """Frames side by side, which loop."""
    strip = Image.new("RGBA", (TORCH_SIDE * TORCH_FRAMES, TORCH_SIDE))
    for frame in range(TORCH_FRAMES):
        picture = to_image(_torch_frame(2 * np.pi * frame / TORCH_FRAMES))
        strip.paste(picture.resize((TORCH_SIDE, TORCH_SIDE), Image.Resampling.BOX), (frame * TORCH_SIDE, 0))
    return strip


def _torch_frame(phase: float) -> Field:
    x = X - 0.5
    rise = np.clip((0.55 - Y) / (0.47 + 0.035 * np.sin(2 * phase)), 0, 1)
    sway = 0.05 * rise * np.sin(7 * rise - phase) + 0.015 * rise * np.sin(15 * rise - 2 * phase)
    flame = 0.36 * np.sqrt(rise) * (1 - rise) ** 1.1 - np.abs(x - sway)
    roundness = 0.55 - 5 * x
    shapes = (
        (
            np.minimum(0.062 - 0.06 * (Y - 0.5) - np.abs(x), 0.24 - np.abs(Y - 0.74)),
            ("#2c1810", "#7a4a26", "#b98248"),
        ),
        (np.minimum(0.085 - np.abs(x), 0.026 - np.abs(Y - 0.8)), ("#16161c", "#4a4c58", "#9a9ca6")),
        (
            np.minimum(0.11 - 0.4 * (Y - 0.5) - np.abs(x), 0.06 - np.abs(Y - 0.56)),
            ("#1c1414", "#5a463c", "#c09060"),
        ),
    )
    colour = np.broadcast_to(rgb("#ffb450"), (*X.shape, 3))
    alpha = (0.3 + 0.03 * np.sin(3 * phase)) * (1 - smooth(0.0, 0.4, np.hypot(x, Y - 0.4))) ** 1.5
    layers = [(inside, ramp(roundness, *palette)) for inside, palette in shapes]
    layers.append((flame, ramp(flame * 9 + 0.25 - 0.5 * rise, "#f0501a", "#ff9a24", "#ffdc5c", "#fffce0")))
    for inside, paint in layers:
        cover = smooth(0, 0.008, inside)
        colour, alpha = over(colour, paint, cover), np.maximum(alpha, cover)
    return np.dstack([colour, alpha])
