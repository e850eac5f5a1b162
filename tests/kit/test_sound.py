import time
import wave

import miniaudio
import numpy as np
import pytest

from minegl import MineglError
from minegl.kit import Speaker


@pytest.fixture
def ramp(tmp_path):
    """100 frames that rise from 0 by 1/128."""
    with wave.open(str(path := tmp_path / "ramp.wav"), "wb") as file:
        file.setparams((1, 2, 44100, 0, "NONE", ""))
        file.writeframes((np.arange(100, dtype="<i2") * 256).tobytes())
    return path


def test_loops_are_mixed_at_their_volumes_until_they_are_stopped(ramp):
    speaker, expected = Speaker(), np.arange(250) % 100 / 128
    first, _ = speaker.play(ramp, 0.5, loop=True), speaker.play(ramp, 0.25, loop=True)
    assert speaker.mix(150)[:, 0] == pytest.approx(0.75 * expected[:150], abs=1e-3)
    speaker.paused = True
    assert not speaker.mix(30).any()
    speaker.paused = False
    first.stop()
    assert speaker.mix(100)[:, 1] == pytest.approx(0.25 * expected[150:], abs=1e-3)
    speaker.muted = True
    assert not speaker.mix(100).any()


def test_a_device_plays_a_sound_once_and_a_loop_for_ever(ramp):
    speaker = Speaker()
    with speaker.connected([miniaudio.Backend.NULL]):
        once, loop = speaker.play(ramp), speaker.play(ramp, loop=True)
        deadline = time.monotonic() + 30
        while loop.position < 1000 and time.monotonic() < deadline:
            time.sleep(0.01)
    assert (once.playing, loop.playing, loop.position >= 1000) == (False, True, True)


def test_with_no_device_it_is_quiet(python):
    code = "from minegl.kit import Speaker\nwith (s := Speaker()).connected(): s.play('gold', 0); print('on')"
    result = python("-c", code)
    assert (result.returncode, result.stdout, result.stderr) == (0, "on\n", "")


def test_a_broken_file_is_named(tmp_path):
    (path := tmp_path / "noise.ogg").write_text("not a sound")
    with pytest.raises(MineglError, match=r"noise\.ogg cannot be read as a sound"):
        Speaker().play(path)
