"""pyglet's own `Controller`, on stand-in devices."""

import pyglet
import pytest

from hockey.view.gamepads import Gamepads

pyglet.options.shadow_window = False
BUTTONS = "a", "b", "x", "y", "start", "dpup", "dpdown", "dpleft", "dpright"


class Device(pyglet.input.Device):
    def __init__(self):
        super().__init__(None, "stand-in")
        self.controls = {name: pyglet.input.Button(name) for name in BUTTONS}
        self.controls["trigger"] = pyglet.input.AbsoluteAxis("z", 0, 100)
        self.controls["stick"] = pyglet.input.AbsoluteAxis("y", -100, 100)

    def get_controls(self):
        return list(self.controls.values())


def gamepad(model="one"):
    from pyglet.input.controller import Relation

    mapping = {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
    axes = {"righttrigger": Relation("axis", 0), "lefty": Relation("axis", 1)}
    return pyglet.input.Controller(Device(), mapping | axes | {"guid": model})


def move(controller, **values):
    for name, value in values.items():
        controller.device.controls[name].value = value


def connect(me, *controllers):
    gamepads, pressed, press = Gamepads(lambda action: action(me.stage)), [], me.stage.press
    me.stage.press = lambda key: (pressed.append(key), press(key))
    me.gamepads = gamepads  # pyglet keeps only a weak reference to a handler
    for each in controllers:
        gamepads.plug(each)
    return gamepads, pressed


@pytest.mark.parametrize("same_object", [True, False])
def test_replugged_gamepads_keep_their_players_and_press_once(player, same_object):
    first, second = gamepad("one"), gamepad("two")
    gamepads, pressed = connect(player("drill", players=2), first, second)
    gamepads.unplug(first)
    move(second, x=True)
    gamepads.unplug(second)
    if not same_object:
        first, second = gamepad("one"), gamepad("two")
    for each in (second, first, first):
        gamepads.plug(each)
    move(first, a=True)
    move(second, b=True)
    assert pressed == ["PAD1_X", "PAD0_A", "PAD1_B"]


def test_unplugging_pauses_and_lets_go(player):
    me, pad = player("drill"), gamepad()
    gamepads, _ = connect(me, pad)
    move(pad, dpright=True)
    me.wait(0.2)
    gamepads.unplug(pad)
    assert me.top.paused and me.top.controls.pads[0].direction is None


def test_a_dpad_rolled_through_a_diagonal_moves_one_step_in_the_menu(player):
    me, pad = player(), gamepad()
    connect(me, pad)
    move(pad, dpdown=True, dpright=True)
    move(pad, dpright=False, dpdown=False)
    assert me.top.chosen == 1


def test_a_trembling_trigger_is_one_burst(player):
    me, pad = player("drill"), gamepad()
    _, pressed = connect(me, pad)
    for travel in (10, 45, 35, 45, 30):
        move(pad, trigger=travel)
    assert pressed == ["PAD0_RIGHTTRIGGER"] and me.top.controls.pads[0].holds("burst")
    move(pad, trigger=5)
    assert not me.top.controls.pads[0].holds("burst")


def tap(controller, *buttons):
    for button in buttons:
        move(controller, **{button: True})
        move(controller, **{button: False})


def texts(me):
    return {each.text for each in me.look()}


KEYBOARD_ONLY = {"Enter", "Esc", "Space", "Shift", "RShift", "Tab", "F1", "W"}


def test_a_lesson_names_the_device_last_used(player):
    me, pad = player(), gamepad()
    connect(me, pad)
    for _ in ("the ladder", "the lesson"):
        tap(pad, "a")
        assert {"RT", "X"} <= texts(me) and not KEYBOARD_ONLY & texts(me)
        me.tidy()
    move(pad, dpright=True)
    while not ((prompt := me.top.program.prompt) and prompt.slow):
        me.wait(0.05)
    assert "Keep RT down, and tap X" in texts(me)
    me.tap("W")
    assert "Keep Shift down, and tap Space" in texts(me) and "RT" not in texts(me)
    move(pad, stick=15)
    assert "RT" not in texts(me), "a drifting stick is not in use"
    move(pad, stick=90)
    tap(pad, "start")
    assert "PAUSED   Start goes on, Back leaves" in texts(me)


def test_two_players_each_see_their_own_device(player):
    me, pad = player("drill", players=2), gamepad()
    connect(me, pad)
    tap(pad, "x")
    after_the_gamepad = texts(me)
    me.tap("F")
    assert texts(me) == after_the_gamepad >= {"Space", "Stick", "RT", "Esc"} and "RShift" not in texts(me)


@pytest.mark.parametrize("entry", ["Match", "Duel", "Your habits", "Replay"])
def test_the_workbench_names_no_key_on_a_gamepad(player, entry):
    me, pad = player("solo-shot"), gamepad()
    connect(me, pad)
    me.finish()
    me.tap("ESCAPE")
    me.choose(entry)
    tap(pad, "dpleft")
    me.wait(0.1)
    assert not KEYBOARD_ONLY & texts(me) and {"B", "Back"} & texts(me)
    me.tidy()


def test_a_replay_stops_scrubbing_when_the_dpad_comes_up_and_shows_ghosts(player):
    me, pad = player("long-shot"), gamepad()
    connect(me, pad)
    me.finish()
    tap(pad, "y", "dpright")
    me.wait(1)
    assert me.top.index == 1
    tap(pad, "x")
    assert me.top.reel.against


def test_each_push_of_the_stick_is_one_step_in_the_menu(player):
    me, pad = player(), gamepad()
    connect(me, pad)
    for travel in (70, 50, 100, 0, 80, 0):
        move(pad, stick=travel)
    assert me.top.chosen == 2
