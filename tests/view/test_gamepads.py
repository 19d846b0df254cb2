"""pyglet's own `Controller`, on stand-in devices."""

import pyglet
import pytest

from hockey.view.gamepads import Gamepads

pyglet.options.shadow_window = False
BUTTONS = "a", "b", "x", "dpup", "dpdown", "dpleft", "dpright"


class Device(pyglet.input.Device):
    def __init__(self):
        super().__init__(None, "stand-in")
        self.controls = {name: pyglet.input.Button(name) for name in BUTTONS}
        self.controls["trigger"] = pyglet.input.AbsoluteAxis("z", 0, 100)

    def get_controls(self):
        return list(self.controls.values())


def gamepad(model="one"):
    from pyglet.input.controller import Relation

    mapping = {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
    return pyglet.input.Controller(Device(), mapping | {"righttrigger": Relation("axis", 0), "guid": model})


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
