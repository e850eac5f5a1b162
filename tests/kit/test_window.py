import numpy as np
import pytest

REPORTER = """
import numpy as np
from minegl import World
from minegl.kit import Actor, Stage, Window

class Runner(Actor):
    image = "pod"
    def act(self):
        self.move(self.stage.input.axis("a", "d") / 50, self.stage.random.random() / 50)

class Reporter(Stage):
    said = None
    def act(self):
        if self.said != (down := sorted(self.input.down)):
            print("held", self.ticks > 0, *down, end=";\\n")
        self.said = down

def new():
    return Reporter(World.from_blocks(np.zeros((20, 20)), ground=10), Runner(10, 5))

with Window("reporter", (400, 300)) as window:
    window.play(live := new(), record=(records := []))
again = new().replay(records)
print("same", again.followed.box == live.followed.box, "moved", live.followed.x > 10)
"""


def test_keys_are_held_together_let_go_with_the_focus_and_replayed(launch):
    app = launch("-c", REPORTER).show()
    app.xdo("keydown", "d", "keydown", "w")
    app.says("held True d w;")
    root = app.xdo("search", "--maxdepth", 0, "--name", "").split()[0]
    app.xdo("mousemove", 1390, 890, "windowfocus", root)
    app.says("held True;")
    app.xdo("keyup", "d", "keyup", "w", "windowfocus", "--sync", app.window, "key", "Escape")
    assert app.ended() == 0
    assert "same True moved True" in app.output


TWO_STAGES = """
from minegl import World
from minegl.kit import Button, Stage, Window

class Title(Stage):
    def on_input(self):
        Button("Play", self.stop, x=0, y=0, width=4000, height=4000).update(self.input)

class Level(Stage):
    def act(self):
        print("tick", self.ticks, sorted(self.input.down))

with Window("stages", (200, 150)) as window:
    window.play(Title(World.from_blocks([[1]])))
    window.play(Level(World.from_blocks([[1]])))
"""


def test_a_click_that_ends_one_stage_is_not_held_in_the_next(launch):
    app = launch("-c", TWO_STAGES).show()
    app.xdo("mousemove", 100, 75, "mousedown", 1)
    app.says("tick 5")
    app.xdo("mouseup", 1)
    assert "mouse_left" not in app.output
    app.xdo("click", 1)
    app.says("mouse_left")


def test_a_resized_window_is_filled(launch):
    app = launch("-c", REPORTER).show()
    app.xdo("windowsize", app.window, 901, 333)
    app.until(lambda: np.count_nonzero(app.screen()[:100].any(axis=2)) == 901 * 100)
    app.click_close_button()
    assert app.ended() == 0


def test_f11_fills_the_screen_and_gives_it_back(launch):
    app = launch("-c", REPORTER).show()
    for width in (1400, 400):
        app.xdo("key", "F11")
        app.until(lambda: app.screen().any(axis=(0, 2)).sum() == width)  # noqa: B023
        app.show()


def test_the_frame_cap_holds_the_loop_back_but_not_the_ticks(python, desktop):
    code = """
from minegl import World
from minegl.kit import Stage, Window
with Window(size=(64, 64), fps=10) as window:
    window.play(stage := Stage(World.from_blocks([[1]])), frames=6)
print("ticks", stage.ticks)
"""
    result = python("-c", code, **desktop)
    assert result.returncode == 0, result.stderr
    assert int(result.stdout.split()[-1]) >= 29  # There are five gaps of at least a tenth of a second.


@pytest.mark.parametrize("command", ["play", "view"])
def test_no_display_gets_one_line_and_leaves_no_save(python, tmp_path, program, command):
    program("Xvfb")  # other systems always have a display
    result = python("-m", "minegl", command, DISPLAY="")
    assert result.returncode == 1
    assert result.stderr.startswith("minegl: there is no display")
    assert result.stderr.count("\n") == 1
    assert not list(tmp_path.rglob("*.mine*"))


def test_no_gl_gets_one_line(python, display):
    result = python("-m", "minegl", "view", DISPLAY=display, MESA_GL_VERSION_OVERRIDE="2.1")
    assert result.stderr.startswith("minegl: OpenGL 3.3 is not available")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
