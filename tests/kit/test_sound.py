import time
import wave
from types import SimpleNamespace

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


@pytest.mark.parametrize("count", [2, 12])
def test_blasts_together_are_turned_down_and_not_clipped(count):
    speaker = Speaker()
    voices = [speaker.play("blast", loop=True) for _ in range(count)]
    mixed = np.concatenate([speaker.mix(882) for _ in range(25)])[:, 0]
    peak = np.abs(mixed).max()
    assert 0.9 < peak < 0.99
    assert np.mean(np.abs(mixed) > 0.999 * peak) < 0.01
    assert np.corrcoef(mixed[:4410], voices[0].samples[:4410, 0])[0, 1] > 0.98
    for voice in voices:
        voice.stop()
    speaker.mix(2 * 44100)
    quiet = speaker.play("blast", 0.5, loop=True)
    assert speaker.mix(882) == pytest.approx(quiet.samples[:882] / 2, abs=1e-6)


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_stderr_is_left_alone_where_there_is_no_alsa(monkeypatch, platform):
    with monkeypatch.context() as patch:
        patch.setattr("minegl.kit.sound.sys", SimpleNamespace(platform=platform))
        patch.setattr("os.dup", lambda _: pytest.fail("a frozen program may have no stderr"))
        with Speaker().connected([miniaudio.Backend.NULL]):
            pass
