"""Synthesise the built-in sounds into minegl/kit/sounds/. Every run gives the same samples."""

import wave
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.kit.sound import SOUNDS

Wave: TypeAlias = NDArray[np.float64]

RATE = 22_050  # samples a second


def noise(seconds: float, low: float, high: float) -> Wave:
    """A band of noise, in hertz. It is shaped as a spectrum, so its end joins its start."""
    count = int(seconds * RATE)
    pitch = np.fft.rfftfreq(count, 1 / RATE) + 1
    spectrum = np.fft.rfft(np.random.default_rng(int(low + high)).normal(size=count))
    band = np.fft.irfft(spectrum / (1 + (low / pitch) ** 4) / (1 + (pitch / high) ** 3), count)
    return np.asarray(band / np.abs(band).max())


def tone(seconds: float, start: float, end: float | None = None, overtone: float = 0.2) -> Wave:
    phase = np.cumsum(np.geomspace(start, end or start, int(seconds * RATE))) * 2 * np.pi / RATE
    return np.asarray(np.sin(phase) + overtone * np.sin(2 * phase) + overtone**2 * np.sin(3 * phase))


def struck(sound: Wave, decay: float = 5.0) -> Wave:
    """With a quick attack, dying away to nothing at its end."""
    spent = np.linspace(0, 1, len(sound))
    attack = np.minimum(np.arange(len(sound)) / (0.002 * RATE), 1)
    return np.asarray(sound * attack * np.exp(-decay * spent) * (1 - spent))


def together(*parts: Wave, every: float = 0.0) -> Wave:
    """Each part starts `every` seconds after the one before."""
    starts = [int(index * every * RATE) for index in range(len(parts))]
    mix = np.zeros(max(start + len(part) for start, part in zip(starts, parts, strict=True)))
    for start, part in zip(starts, parts, strict=True):
        mix[start : start + len(part)] += part
    return mix


def chime(*semitones: int, every: float, ring: float = 0.5) -> Wave:
    """Notes, counted up from the C above middle C."""
    return together(*(struck(tone(ring, 523.25 * 2 ** (note / 12)), 4) for note in semitones), every=every)


def music() -> Wave:
    """Four slow chords in A minor under a few plucked notes. Its last echoes wrap round to its start."""
    chords = (-15, -8, 0), (-19, -12, -3), (-24, -8, -5), (-17, -10, -1)
    question = (9, None, 4, 7, None, 4, 0, None, 0, None, 4, 2, None, -3, None, None)
    answer = (7, None, 12, 9, None, 7, 4, None, 2, None, -1, 2, None, 4, None, None)
    bar, beat = 8.0, 1.0  # Seconds.
    swell = np.sin(np.linspace(0, np.pi, int(1.5 * bar * RATE))) ** 2
    pads = [sum(tone(1.5 * bar, 261.63 * 2 ** (note / 12)) for note in chord) * swell for chord in chords]
    notes = [np.zeros(1) if note is None else chime(note - 12, every=0, ring=3) for note in question + answer]
    melody = together(*notes, every=beat)
    whole = together(0.3 * together(*pads, every=bar), together(melody, melody / 3, melody / 9, every=0.75))
    length = int(len(chords) * bar * RATE)
    whole[: len(whole) - length] += whole[length:]
    return whole[:length]


def sounds() -> dict[str, tuple[Wave, float]]:
    """Each with its peak loudness."""
    thud = struck(tone(0.14, 150, 60))
    rubble = together(
        *(struck(noise(0.12, 200 + 90 * grain, 2200)) * 0.8**grain for grain in range(6)), every=0.03
    )
    return {
        "dig": (together(struck(noise(0.11, 150, 1100)), 0.7 * thud), 0.35),
        "pick": (together(struck(noise(0.05, 1200, 6000)), 0.5 * struck(tone(0.12, 1750)), 0.5 * thud), 0.3),
        "clang": (together(*(struck(tone(0.4, pitch), 6) for pitch in (1244, 1873, 2960))), 0.25),
        "crumble": (together(rubble, thud), 0.45),
        "rumble": (struck(noise(1.0, 45, 260) * (1 + 0.6 * tone(1.0, 15)), 0.3), 0.55),
        "gold": (chime(11, 16, 23, every=0.06, ring=0.4), 0.3),
        "prize": (chime(0, 4, 7, 12, 16, every=0.06), 0.35),
        "win": (chime(-5, 0, 4, 7, 4, 7, 12, 16, every=0.13, ring=1.1), 0.45),
        "lose": (chime(-5, -9, -12, -17, every=0.24, ring=0.9), 0.4),
        "jump": (struck(tone(0.13, 210, 430), 2), 0.16),
        "land": (together(thud, 0.4 * struck(noise(0.07, 200, 900))), 0.22),
        "hurt": (together(struck(tone(0.3, 340, 110, overtone=0.7), 3), thud), 0.45),
        "torch": (struck(noise(0.35, 300, 1500) * np.linspace(0.2, 2, int(0.35 * RATE)), 2), 0.3),
        "blast": (
            np.tanh(2.5 * together(struck(noise(1.4, 30, 420)), struck(tone(0.7, 95, 30)), rubble / 2)),
            0.8,
        ),
        "fuse": (noise(0.6, 3000, 8000) * (0.6 + noise(0.6, 15, 60) ** 2), 0.12),
        "rune": (chime(-3, 4, 9, 11, 16, every=0.14, ring=1.3), 0.4),
        "hiss": (struck(noise(0.8, 1500, 5000) * (1 + tone(0.8, 22, 40)), 0.6), 0.35),
        "splash": (together(struck(noise(0.35, 400, 3000)), 0.4 * struck(tone(0.16, 300, 800))), 0.3),
        "music": (music(), 0.3),
        "thrust": (noise(1.0, 50, 420) + 0.12 * noise(1.0, 800, 3000), 0.4),
    }


def main() -> None:
    SOUNDS.mkdir(exist_ok=True)
    for name, (sound, peak) in sounds().items():
        step = 2 if name == "music" else 1  # The music has no high notes, so half the samples will do.
        samples = np.rint(sound[::step] / np.abs(sound).max() * peak * 32767)
        with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE // step, 0, "NONE", ""))
            file.writeframes(samples.astype("<i2").tobytes())


if __name__ == "__main__":
    main()
