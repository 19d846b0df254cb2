"""Real layouts under Xvfb, by the codes of physical keys; and what other platforms send, from stand-ins."""

import os
import shutil
import subprocess
import sys

import pytest

from hockey.view.keys import Keys

# X11's codes for the keys that a US keyboard has these on.
THREE, W, U, PERIOD, SEMICOLON, SHIFT, RIGHT_SHIFT, PAD_FOUR = 12, 25, 30, 60, 47, 50, 62, 83


@pytest.fixture
def layout(display):
    if not shutil.which("setxkbmap"):
        pytest.skip("needs setxkbmap")

    def choose(name):
        subprocess.run(["setxkbmap", "-display", display, name], check=True)

    yield choose
    choose("us")


@pytest.mark.parametrize("name", ["us", "ru", "fr", "de"])
def test_the_same_places_play_on_any_layout_and_shift_leaves_no_key_held(layout, launch, name):
    layout(name)
    game = launch("play", "drill", "--players", 2, "--size", "640x360")
    game.x("key", THREE)
    game.until(lambda now: "3" in now.panels)
    for _ in range(2):  # pyglet would take the second press of a stuck key for a repeat
        game.x("keydown", W, "keydown", PERIOD, "keydown", RIGHT_SHIFT, "keydown", SEMICOLON)
        game.until(lambda now: now.buttons == [["up"], ["shoot", "burst", "deke"]])
        game.x("keyup", W, "keyup", PERIOD, "keyup", RIGHT_SHIFT, "keyup", SEMICOLON)
        game.until(lambda now: now.buttons == [[], []])


def test_keys_can_be_rebound_on_a_russian_layout_and_to_the_number_pad(layout, launch):
    layout("ru")
    game = launch("play", "drill", "--size", "640x360")
    game.x("key", "F1", "Return", U, "Down", "Return", PAD_FOUR, "Escape")
    game.x("keydown", SHIFT, "keydown", U, "keydown", PAD_FOUR)
    game.until(lambda now: now.screen == "LiveScreen" and now.buttons == [["up", "left", "burst"]])
    game.x("keyup", SHIFT, "keyup", U, "keyup", PAD_FOUR)
    assert (Keys.of_user().bound["up"], Keys.of_user().bound["left"]) == ("U", "NUM_4")


def test_a_key_let_go_in_another_window_works_at_its_next_press(launch):
    game = launch("play", "drill", "--size", "640x360")
    game.x("keydown", W)
    game.until(lambda now: now.held)
    game.x("windowfocus", "0", "keyup", W)
    game.until(lambda now: not now.held)
    game.x("windowfocus", "--sync", game.id, "keydown", W, "keyup", W)
    game.until(lambda now: not now.paused)


def test_f11_goes_to_full_screen_and_back(launch):
    game = launch("play", "drill", "--size", "640x360")
    for pixels in ([1280, 720], [640, 360]):
        game.focus().x("key", "F11")
        game.until(lambda now, pixels=pixels: now.pixels == pixels)


def run(display, code):
    start = "import pyglet; pyglet.options.shadow_window = False\nfrom pyglet.window import key\n"
    env = os.environ | {"DISPLAY": display}
    done = subprocess.run([sys.executable, "-c", start + code], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


OTHER_PLATFORMS = """
import runpy, types
from unittest.mock import Mock
from hockey.view.keyboard import CocoaKeyboard, Keyboard

mac = types.SimpleNamespace(**runpy.run_path(pyglet.__path__[0] + "/libs/darwin/quartzkey.py"))  # its package needs a Mac
application = Mock()
application.mainMenu().itemAtIndex_().submenu().numberOfItems.return_value = 3
cocoa = CocoaKeyboard(None, lambda: application)
application.mainMenu().itemAtIndex_().submenu().removeItemAtIndex_.assert_called_once_with(2)

def tap(code, down, up, modifiers=0):
    application.currentEvent().keyCode.return_value = code
    print(cocoa.press(down, modifiers, ()), cocoa.release(up))

tap(mac.QZ_PERIOD, key.PERIOD, key.GREATER)
tap(mac.QZ_SEMICOLON, key.COLON, key.SEMICOLON, key.MOD_SHIFT)
tap(mac.QZ_w, None, None)  # Russian
tap(mac.QZ_1, key.AMPERSAND, key.AMPERSAND)  # French
tap(0x66, None, None)  # a key that only Japanese keyboards have
print(Keyboard(None).press(key.user_key(0xBE), 0, ()))  # Russian, on Windows
"""


def test_what_a_mac_and_windows_send_is_named_by_the_key(display):
    assert (
        " ".join(run(display, OTHER_PLATFORMS))
        == "PERIOD PERIOD SEMICOLON SEMICOLON W W 1 1 None None PERIOD"
    )


WINDOW = """
import signal
from unittest.mock import Mock
from hockey.view import window as module
from hockey.view.screen import Stage
from hockey.view.screens.keymap import KeysScreen

def as_on_a_mac(size, open=module._open):
    signal.signal(signal.SIGINT, lambda *_: print("terminated"))
    return open(size)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
module._open = as_on_a_mac
(stage := Stage()).push(KeysScreen())
window = module.Window(stage, (640, 360))
window.frame()
"""


def test_a_flip_between_our_frames_is_painted(display):
    code = """
pyglet.gl.glClear(pyglet.gl.GL_COLOR_BUFFER_BIT)
window.native.flip = lambda: print(len(set(pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_bytes())))
pyglet.window.Window._enable_event_queue = False
pyglet.app.event_loop._redraw_windows(0)
"""
    assert int(*run(display, WINDOW + code)) > 100


def test_on_a_retina_screen_full_screen_comes_back_to_the_same_points(display):
    code = """
pyglet.compat_platform, F11 = "darwin", key.user_key(95)
window.native = Mock(fullscreen=False, get_size=lambda: (2560, 1440), screen=Mock(get_scale=lambda: 2.0))
window.on_key_press(F11, 0), window.on_key_release(F11, 0)
window.native.fullscreen = True
window.on_key_press(F11, 0), window.on_key_release(F11, 0)
print(pyglet.options.dpi_scaling, *window.native.set_fullscreen.call_args.kwargs.values())
"""
    assert run(display, WINDOW + code) == ["platform", "1280", "720"]


@pytest.mark.parametrize(
    ("leave", "ending"),
    [
        ("signal.raise_signal(signal.SIGINT)", "interrupted"),
        ("window.on_key_press(key.user_key(24), key.MOD_COMMAND)", "left"),
    ],
)
def test_ctrl_c_and_command_q_close_the_screens_on_a_mac(display, leave, ending):
    code = f"""
pyglet.clock.schedule_once(lambda _: {leave}, 0.05)
try:
    window.run()
    print("left", len(stage.screens))
except KeyboardInterrupt:
    print("interrupted", len(stage.screens))
"""
    assert run(display, WINDOW + code) == [ending, "0"]


@pytest.mark.parametrize(
    ("name", "keys", "typed"),
    [("ru", [W, U], "цг"), ("fr", [W, 11], "zé"), ("de", [W, 21, 26], "wé")],  # 21 is a dead accent there
)
def test_a_new_player_types_their_name_in_the_layouts_own_letters(layout, launch, name, keys, typed):
    layout(name)
    game = launch("play", "ladder", "--size", "640x360")
    game.x("key", "Escape", "Down", "Return", "Down", "Return", *keys)
    game.until(lambda now: now.screen == "NameScreen" and now.typed == typed)
