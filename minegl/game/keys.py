"""The keys and pad buttons of each action. The first on each device is the one that prompts show."""

LEFT, RIGHT = "a left stick_left pad_left", "d right stick_right pad_right"
UP, DOWN = "w up stick_up pad_up", "s down stick_down pad_down"
JUMP = "space pad_a"
TORCH, DYNAMITE, WATER = "t pad_x", "e pad_rb", "f pad_lb"
ROPE, SHOP, TRAVEL = "r pad_b", "b pad_y", "c pad_ls"
PAUSE, TILT, MUTE = "escape p pad_start", "tab pad_back", "m"
ZOOM_OUT, ZOOM_IN = "pad_lt", "pad_rt"
