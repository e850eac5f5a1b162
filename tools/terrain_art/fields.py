"""Noise and blur on a picture of any shape, which wraps round. Sizes are in pixels, down and then across."""

from typing import TypeAlias

import numpy as np
from numpy.random import RandomState

from tools.terrain_art.brushes import Field

Size: TypeAlias = float | tuple[float, float]


def waves(chance: RandomState, shape: tuple[int, int], size: Size) -> Field:
    """Smooth noise with waves about this long, and a standard deviation of 1."""
    radius = _frequencies(shape, size)
    noise = np.fft.irfft2(np.fft.rfft2(chance.randn(*shape)) * radius * np.exp(-(radius**2)), shape)
    return np.asarray(noise / noise.std())


def fractal(chance: RandomState, shape: tuple[int, int], size: Size, octaves: int) -> Field:
    """Waves of this size, with ever shorter and fainter ones on them."""
    down, across = np.broadcast_to(size, 2)
    layers = [0.55**n * waves(chance, shape, (down / 2**n, across / 2**n)) for n in range(octaves)]
    return np.asarray(np.sum(layers, axis=0))


def blurred(field: Field, radius: Size) -> Field:
    spread = np.exp(-2 * (np.pi * _frequencies(field.shape, radius)) ** 2)
    return np.fft.irfft2(np.fft.rfft2(field) * spread, field.shape)


def _frequencies(shape: tuple[int, ...], size: Size) -> Field:
    down, across = np.broadcast_to(size, 2)
    return np.asarray(np.hypot(np.fft.fftfreq(shape[0])[:, None] * down, np.fft.rfftfreq(shape[1]) * across))
