import wave
from importlib.resources import files

import miniaudio
import numpy as np
import pytest

from minegl import MineglError
from minegl.kit import Speaker


def recording(path, samples, rate=44100):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.rint(np.asarray(samples) * 32768).astype("<i2").tobytes())
    return path


def heard(speaker, seconds):
    return np.concatenate([speaker.mix(441) for _ in range(round(seconds * 100))])[:, 0]


@pytest.mark.parametrize("rate", [22050, 44100, 48000])
def test_a_tone_loops_without_a_gap_or_a_click(tmp_path, rate):
    tone = 0.5 * np.cos(2 * np.pi * 100 * np.arange(rate // 5) / rate)
    (speaker := Speaker()).play_music(recording(tmp_path / "tône.WAV", tone, rate))
    expected = 0.5 * np.cos(2 * np.pi * 100 * np.arange(44100) / 44100)
    assert np.abs(heard(speaker, 1) - expected)[441:].max() < 1e-3


@pytest.mark.parametrize("name", ["house_lo.ogg", "house_lo.mp3"])
def test_compressed_music_repeats_what_decoding_it_whole_gives(name):
    path = str(files("pygame") / "examples" / "data" / name)
    rate = miniaudio.get_file_info(path).sample_rate
    whole = np.array(miniaudio.decode_file(path, miniaudio.SampleFormat.FLOAT32, 2, rate).samples)[::2]
    (speaker := Speaker()).play_music(path, 0.5)
    played = speaker.mix(2 * len(whole) * (44100 // rate))[:: 44100 // rate, 0]
    assert np.abs(played - np.tile(whole, 2) / 2)[441:].max() < 1e-4


def test_music_fades_pauses_gives_way_and_ends(tmp_path):
    speaker, steady = Speaker(), recording(tmp_path / "steady.wav", [0.5] * 44100)
    first = speaker.play_music(steady, 0.8, fade=0.1)
    assert heard(speaker, 0.1) == pytest.approx(np.linspace(0, 0.4, 4410), abs=1e-3)
    first.paused = True
    assert not heard(speaker, 0.1).any()
    first.paused, speaker.paused = False, True
    second = speaker.play_music(steady, 0.8, loop=False, fade=0.1)
    assert heard(speaker, 0.2) == pytest.approx(0.4, abs=1e-3)
    assert (first.playing, second.playing) == (False, True)
    assert np.count_nonzero(heard(speaker, 1)) == 0.8 * 44100
    assert not second.playing


def test_broken_and_empty_music_is_named(tmp_path):
    (broken := tmp_path / "noise.ogg").write_text("not a sound")
    for path in (broken, recording(tmp_path / "empty.wav", [])):
        with pytest.raises(MineglError, match=f"{path.name} cannot be read as music"):
            Speaker().play_music(path)


def test_music_has_any_path_and_all_sound_outlasts_its_file(tmp_path):
    path = tmp_path / "café 音" / "tune.oga"
    path.parent.mkdir()
    path.write_bytes((files("pygame") / "examples" / "data" / "house_lo.ogg").read_bytes())
    music = (speaker := Speaker()).play_music(path)
    path.unlink()
    speaker.mix(8 * 44100)  # The tune is shorter than this.
    assert heard(speaker, 0.5).any()
    music.stop()
    heard(speaker, 0.1)
    speaker.play("blast", loop=True)
    assert heard(speaker, 0.1).any()
