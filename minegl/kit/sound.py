"""Sound through miniaudio, which plays one stream, so the voices are mixed here."""

import os
import sys
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.kit.lookup import find_file
from minegl.kit.music import Music, Volume

Samples: TypeAlias = NDArray[np.float32]
"""Sound as an array of [frame, channel], with values from -1 to 1."""

SOUNDS = Path(__file__).parent / "sounds"
RATE = 44_100  # Frames a second.
BUFFER = 20  # Milliseconds.
CEILING = 0.97  # The limiter keeps every sample within this.
ATTACK, RELEASE = 2000, 12  # How fast the limiter turns the sound down, and up again, in decibels a second.


@dataclass(eq=False)
class Voice(Volume):
    """A sound that is playing. Its volume can be changed as it does."""

    samples: Samples
    volume: float
    loop: bool
    playing: bool = True
    position: int = 0

    def stop(self) -> None:
        self.playing = False

    def add_to(self, mix: Samples) -> None:
        frames = np.arange(self.position, self.position + len(mix))
        if not self.loop:
            frames = frames[frames < len(self.samples)]
        mix[: len(frames)] += self.samples[frames % len(self.samples)] * self.volume
        self.position += len(mix)
        if not self.loop and self.position >= len(self.samples):
            self.stop()


class Speaker:
    """Silent until it is connected to a device, which a window does while it plays a stage."""

    def __init__(self) -> None:
        self.muted = False
        self.paused = False
        self.played: deque[str] = deque(maxlen=100)
        """The names of the latest sounds, for tests."""
        self._voices: deque[Voice] = deque(maxlen=24)  # A further sound cuts off the oldest.
        self._loops: list[Voice] = []
        self.music: Music | None = None
        """The music that was started last."""
        self._tracks: list[Music] = []  # That, and any that is still fading out.
        self._connected = False
        self._gain = 0.0  # The limiter's, in decibels, at the end of the last mix.

    def play(self, sound: str | os.PathLike[str], volume: float = 1.0, *, loop: bool = False) -> Voice:
        """Start a built-in sound or a WAV, OGG, FLAC or MP3 file, once or until it is stopped."""
        voice = Voice(_decode(name := os.fspath(sound)), volume, loop)
        self.played.append(name)
        if loop:
            self._loops = [*(other for other in self._loops if other.playing), voice]
        elif self._connected:
            self._voices.append(voice)
        return voice

    def play_music(
        self, file: str | os.PathLike[str], volume: float = 1.0, *, loop: bool = True, fade: float = 0.0
    ) -> Music:
        """Stream an OGG, MP3, WAV or FLAC file. It takes over from any other music in `fade` seconds."""
        music = Music(find_file(name := os.fspath(file), "sound", SOUNDS), volume, loop, fade)
        self.played.append(name)
        fading = []
        if self.music and self.music.playing:
            self.music.stop(fade)
            fading.append(self.music)
        self.music, self._tracks = music, [*fading, music]
        return music

    def mix(self, frames: int) -> Samples:
        """The next stretch of sound. The device calls this from a thread of its own."""
        mix = np.zeros((frames, 2), np.float32)
        if not self.paused:
            for voice in (*self._voices, *self._loops):
                if voice.playing:
                    voice.add_to(mix)
        for music in self._tracks:  # Music goes on while the game is paused.
            if music.playing:
                music.add_to(mix, RATE)
        return np.zeros_like(mix) if self.muted or not frames else self._limited(np.nan_to_num(mix))

    def _limited(self, mix: Samples) -> Samples:
        """Turn the mix down round its peaks, and slowly up again. Cutting the peaks off would crackle."""
        gains = -20 * np.log10(np.maximum(np.abs(mix).max(axis=1) / np.float64(CEILING), 1))
        seconds = np.arange(1, len(mix) + 1) / RATE
        # The gain slopes down before each peak, and then up after it.
        fall, rise = seconds * ATTACK, seconds * RELEASE
        gains = np.minimum.accumulate((gains + fall)[::-1])[::-1] - fall
        gains = np.minimum(np.minimum.accumulate(gains - rise), self._gain) + rise
        self._gain = gains[-1]
        return np.asarray(mix * 10 ** (gains[:, None] / 20), np.float32)

    @contextmanager
    def connected(self, backends: list[Any] | None = None) -> Iterator[None]:
        """Play through the sound card, or through one of miniaudio's `backends`. With none, stay silent."""
        import miniaudio

        with ExitStack() as stack:
            with (
                _no_stderr() if sys.platform == "linux" else nullcontext(),
                suppress(miniaudio.MiniaudioError),
            ):
                device = miniaudio.PlaybackDevice(
                    miniaudio.SampleFormat.FLOAT32, 2, RATE, BUFFER, backends=backends
                )
                stack.enter_context(device)
                next(stream := self._stream())
                device.start(stream)
                self._connected = True
                stack.callback(setattr, self, "_connected", False)
            yield

    def _stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield self.mix(frames).tobytes()


@cache
def _decode(sound: str) -> Samples:
    import miniaudio

    path = find_file(sound, "sound", SOUNDS)
    with suppress(miniaudio.MiniaudioError):
        if samples := miniaudio.decode(path.read_bytes(), miniaudio.SampleFormat.FLOAT32, 2, RATE).samples:
            return np.frombuffer(samples, np.float32).reshape(-1, 2)
    raise MineglError(f"{path} cannot be read as a sound; save it again as WAV or OGG")


@contextmanager
def _no_stderr() -> Iterator[None]:
    """With no sound card, ALSA writes pages of complaints straight to the file descriptor."""
    saved = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
