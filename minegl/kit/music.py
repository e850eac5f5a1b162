"""Music, which is decoded as it plays."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError

PIECE = 4096  # Frames that are decoded at a time.
SHORTEST_FADE = 0.01  # Seconds. A quicker change of volume would click.


class Music:
    """A piece of music that `Speaker.play_music` has started."""

    def __init__(self, path: Path, volume: float, loop: bool, fade: float) -> None:
        self.volume = volume
        """Can be changed as it plays."""
        self.paused = False
        self.playing = True
        """False once it has ended or been stopped."""
        self._path, self._loop = path, loop
        self._level = 0.0  # Multiplies the volume, and moves towards the target at the fade's speed.
        self.fade(1, fade)
        self._stopping = False
        self._pieces = self._decoded()
        self._file_rate, self._frames = self._start()
        self._position = 0.0  # Of the next frame to play, in `_frames`.

    def fade(self, level: float, seconds: float) -> None:
        """Move evenly to this share of `volume`."""
        self._target, self._speed = level, abs(level - self._level) / max(seconds, SHORTEST_FADE)

    def stop(self, fade: float = 0.0) -> None:
        """End it, after fading out for this many seconds."""
        self.fade(0, fade)
        self._stopping = True
        if self.paused:
            self.playing = False

    def add_to(self, mix: NDArray[np.float32], rate: int) -> None:
        """Add the next frames to a mix that has `rate` frames a second."""
        if self.paused:
            return
        moved = self._speed * np.arange(1, len(mix) + 1) / rate
        levels = self._level + np.clip(self._target - self._level, -moved, moved)
        self._level = levels[-1]
        mix += self._read(len(mix), self._file_rate / rate) * (levels * self.volume)[:, None]
        if self._stopping and self._level <= 0:
            self.playing = False

    def _read(self, count: int, step: float) -> NDArray[np.float64]:
        """Resample here, because the decoder's own resampler would click each time that the file restarts."""
        end = self._position + count * step
        while len(self._frames) <= end + 1 and (piece := next(self._pieces, None)) is not None:
            self._frames = np.concatenate([self._frames, piece])
        wanted, known = self._position + np.arange(count) * step, np.arange(len(self._frames))
        channels = [np.interp(wanted, known, channel, right=0) for channel in self._frames.T]
        self._frames, self._position = self._frames[int(end) :], end % 1
        if not len(self._frames):
            self.playing = False
        return np.stack(channels, axis=1)

    def _start(self) -> tuple[int, NDArray[np.float32]]:
        """The file's frames a second, and its first piece."""
        import miniaudio

        with suppress(miniaudio.MiniaudioError, StopIteration):
            return miniaudio.get_file_info(str(self._path)).sample_rate, next(self._pieces)
        raise MineglError(f"{self._path} cannot be read as music; save it again as OGG, MP3 or WAV")

    def _decoded(self) -> Iterator[NDArray[np.float32]]:
        import miniaudio

        path, own_rate = str(self._path.absolute()), 0
        with suppress(miniaudio.MiniaudioError):  # If the file goes away, the music ends.
            while True:
                piece = None
                for piece in miniaudio.stream_file(path, miniaudio.SampleFormat.FLOAT32, 2, own_rate, PIECE):
                    yield np.frombuffer(piece, np.float32).reshape(-1, 2)
                if piece is None or not self._loop:
                    return
