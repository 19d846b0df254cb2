"""What a program of one's own can do with the live screen, and what a blind one keeps to itself."""

import pytest

from hockey import defense
from hockey.game import scenarios
from hockey.view.canvas import Canvas
from hockey.view.keys import ACTIONS
from hockey.view.render.kits import Kit
from hockey.view.screens.keymap import KeysScreen
from hockey.view.screens.live import DrillProgram, Fixture, LiveScreen


class OneSecond(DrillProgram):
    def __init__(self, session, fixture, controls):
        super().__init__(session, fixture, controls, fixture.scenario)
        self.locked = frozenset({"defense"})

    def aim(self, moment):
        return "Last one second"

    def watch(self, frame):
        if frame.state.tick == 60:
            self.session.abandon()

    def ending(self, stage):
        return KeysScreen()


def enter(me, fixture, program=None):
    me.stage.push(LiveScreen(me.top.lobby, fixture, me.stage.keys, program=program))
    return me


def test_a_program_names_the_teams_sets_an_aim_and_ends_in_its_own_screen(player):
    kits = Kit.of(0, "You"), Kit.of(1, "Harbor Owls", 0x208040FF)
    me = enter(player(), Fixture(scenarios.load("drill"), kits=kits), OneSecond)
    me.tap("TAB", "ENTER")
    assert me.session.recipe.name == "fuzzy"
    assert "Harbor Owls" in me.reads() and "fuzzy defense" not in me.reads()
    assert "STOPS" in me.reads() and "Last one second" in me.reads()
    me.wait(4)
    assert [type(each) for each in me.stage.screens[1:]] == [KeysScreen]


@pytest.mark.parametrize("scenario", ["drill", "3v3"])
def test_blind_screens_of_all_defenses_are_the_same_whatever_is_pressed(player, scenario):
    pictures = set()
    for name in defense.NAMES:
        me = player("long-shot", defense=name)
        me.finish(3)  # so that there is something to give away
        me.tap("ESCAPE")
        enter(me, Fixture(scenarios.load(scenario), blind=True))
        me.tap(*"1234567", *(key for _, key in ACTIONS.values()))
        assert me.session.recipe.name == name and isinstance(me.top, LiveScreen)
        texts = tuple(each.text for each in me.look() if not each.text.isdigit())  # but for the score
        pictures.add(Canvas().render(me.stage.draw) if scenario == "3v3" else texts)
    assert len(pictures) == 1
