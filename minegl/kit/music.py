"""Music, which is decoded as it plays."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.limits import check_numbers

PIECE = 4096  # Frames that are decoded at a time.
SHORTEST_FADE = 0.01  # Seconds. A quicker change of volume would click.
LOUDEST = 1e6  # The limit on a volume, far above any that is of use.


class Volume:
    """Checks a volume as it is set. Later, on the device's thread, an error would end all sound."""

    # A type checker that saw this method would allow any attribute, even a misspelt one.
    if not TYPE_CHECKING:

        def __setattr__(self, name, value):
            if name == "volume":
                check_numbers("a volume", value, most=LOUDEST)
            super().__setattr__(name, value)


class Music(Volume):
    """A piece of music that `Speaker.play_music` has started."""

    def __init__(self, path: Path, volume: float, loop: bool, fade: float) -> None:
        self.volume = volume
        """Can be changed as it plays."""
        self.paused = False
        self.playing = True
        """False once it has ended or been stopped."""
        self._loop = loop
        self._level = 0.0  # Multiplies the volume, and moves towards the target at the fade's speed.
        self.fade(1, fade)
        self._stopping = False
        # The file is read here, so the device's thread never waits for a disk or misses a deleted file.
        # miniaudio also cannot open every path on Windows.
        encoded = path.read_bytes()
        self._pieces = self._decoded(encoded)
        self._file_rate, self._frames = self._start(encoded, path)
        self._position = 0.0  # Of the next frame to play, in `_frames`.

    def fade(self, level: float, seconds: float) -> None:
        """Move evenly to this share of `volume`."""
        check_numbers("a fade's level", level, most=LOUDEST)
        check_numbers("a fade's length", seconds)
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

    def _start(self, encoded: bytes, path: Path) -> tuple[int, NDArray[np.float32]]:
        """The file's frames a second, and its first piece. Its format is told by its content."""
        import miniaudio

        # MP3 comes last, since its reader can mistake parts of other files for its own.
        readers = (
            miniaudio.wav_get_info,
            miniaudio.flac_get_info,
            miniaudio.vorbis_get_info,
            miniaudio.mp3_get_info,
        )
        for read_info in readers:
            with suppress(miniaudio.MiniaudioError, StopIteration):
                return read_info(encoded).sample_rate, next(self._pieces)
        raise MineglError(f"{path} cannot be read as music; save it again as OGG, MP3 or WAV")

    def _decoded(self, encoded: bytes) -> Iterator[NDArray[np.float32]]:
        import miniaudio

        own_rate = 0
        with suppress(miniaudio.MiniaudioError):  # The music ends where its file is damaged.
            while True:
                piece = None
                for piece in miniaudio.stream_memory(
                    encoded, miniaudio.SampleFormat.FLOAT32, 2, own_rate, PIECE
                ):
                    yield np.frombuffer(piece, np.float32).reshape(-1, 2)
                if piece is None or not self._loop:
                    return
