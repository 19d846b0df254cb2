"""The keyboard controller and its teammate, on the real physics."""

from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hockey.defense import Defense
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.game.start import Skills
from hockey.offense.human import BUTTONS, Human, Pad
from hockey.offense.scripted.play import Attacker, Play
from hockey.offense.support import Support
from hockey.sim import Puck, Skater, Skill, View
from hockey.sim.figures import CORNER_AIM, SLAP_SHOT, WRIST_SHOT
from hockey.sim.geometry import lane_width


class Game:
    """Attackers alone on the ice, with no random error."""

    def __init__(self, starts=((40, 15), (40, -15)), players=1, play=None):
        attackers = tuple(Attacker(str(n), start, puck=not n) for n, start in enumerate(starts))
        self.pads = [Pad() for _ in range(players)]
        self.pad, self.human = self.pads[0], Human(self.pads)
        drill = Drill(Defense(), skills=Skills((Skill(error=0), Skill())))
        self.loop = drill.begin(play or Play(attackers, defenders=()), self.human)

    def tap(self, button, player=0):
        self.pads[player].press(button)
        self.pads[player].release(button)

    def run(self, ticks=1, until=None):
        for _ in range(ticks):
            if not self.loop.call:
                found = [event for event in self.loop.step().events if event.kind == until]
                if found:
                    return found[0]
        return None

    @property
    def steered(self):
        return [hand.skater for hand in self.human.hands]

    @property
    def puck_speed(self):
        return dist((0, 0), (self.loop.state.puck.vx, self.loop.state.puck.vy))


def test_a_key_moves_the_skater_in_the_next_tick_and_letting_go_glides():
    game = Game()
    game.pad.press("up")
    game.run()
    assert game.loop.state.teams[0][0].vy > 0
    game.run(20)
    game.pad.release("up")
    before = game.loop.state.teams[0][0].vy
    game.run(10)
    assert 0.8 * before < game.loop.state.teams[0][0].vy < before


def test_directions_combine():
    pad = Pad()
    pad.stick = (0.1, 0.1)
    assert pad.direction is None
    pad.press("right", "D")
    pad.press("right", "RIGHT")
    pad.release("D")
    assert pad.direction == (1, 0)
    pad.press("up")
    assert pad.direction == pytest.approx((0.5**0.5, 0.5**0.5))
    pad.press("left")
    assert pad.direction == (0, 1)


def test_a_tap_between_two_ticks_is_a_wrist_shot():
    game = Game()
    game.tap("shoot")
    assert game.run(1, "shot").detail == "wrist"
    assert game.puck_speed == pytest.approx(WRIST_SHOT, abs=1)


def test_holding_charges_a_slap_shot_that_goes_on_release():
    game = Game()
    game.pad.press("shoot")
    assert game.run(90, "shot") is None
    game.pad.release("shoot")
    assert game.run(1, "shot").detail == "slap"
    assert game.puck_speed == pytest.approx(SLAP_SHOT, abs=1)


@pytest.mark.parametrize(("key", "y"), [("up", CORNER_AIM), ("down", -CORNER_AIM)])
def test_up_and_down_pick_the_corner(key, y):
    game = Game()
    game.pad.press(key)
    game.tap("shoot")
    assert game.run(1, "shot").to[1] == pytest.approx(y)


@pytest.mark.parametrize("side", [1, -1])
def test_with_no_key_the_shot_goes_away_from_the_goalie(side):
    human = Human([pad := Pad()])
    human.start(0, None, Skill())
    pad.press("shoot")
    pad.release("shoot")
    view = View(0, (Skater(0, 0, 70, 0),), (), Puck(72, 0, carrier=0), Skater(1, -1, 86, side * 1.5), 0.2)
    assert human.act(view)[0].shoot == -side * CORNER_AIM


def test_control_follows_a_pass_and_the_held_key_does_not_spoil_it():
    game = Game()
    game.pad.press("down")
    game.tap("pass")
    assert game.run(1, "pass").receiver == 1
    assert game.steered == [1]
    assert game.run(120, "received").skater == 1


@pytest.mark.parametrize("held", [False, True])
def test_shooting_during_a_pass_is_a_one_timer(held):
    game = Game()
    game.tap("pass")
    game.run(3)
    game.pad.press("shoot") if held else game.tap("shoot")
    assert game.run(120, "received")
    assert game.run(1, "shot").skater == 1


def test_a_pause_during_the_windup_fires_nothing():
    game = Game()
    game.pad.press("shoot")
    game.run(30)
    game.pad.clear()
    game.human.let_go()
    assert game.run(30, "shot") is None


def test_after_switching_the_pass_key_calls_for_the_puck():
    game = Game()
    game.tap("switch")
    game.run(10)
    assert game.steered == [1]
    game.tap("pass")
    assert game.run(1, "pass").receiver == 1


def test_the_held_direction_picks_among_teammates():
    for key, receiver in (("up", 1), ("down", 2)):
        game = Game(starts=((40, 0), (40, 20), (40, -20)))
        game.pad.press(key)
        game.tap("pass")
        assert game.run(1, "pass").receiver == receiver


def test_two_people_each_keep_a_skater_and_only_the_carrier_shoots():
    game = Game(players=2)
    game.tap("shoot", player=1)
    assert game.run(30, "shot") is None
    game.tap("pass")
    assert game.run(120, "received")
    assert game.run(5, "shot") is None
    assert game.steered == [0, 1]
    game.tap("shoot", player=1)
    assert game.run(1, "shot").skater == 1


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(["up", "down", "left", "right", "right"]), st.integers(1, 60)), max_size=12
    )
)
def test_the_teammate_is_never_offside_however_the_carrier_dawdles(moves):
    game = Game(play=scenarios.load_play("drill"))
    for key, ticks in [*moves, ("right", 300)]:
        game.pad.press(key)
        game.run(ticks)
        game.pad.release(key)
    assert game.loop.call != "offside"


@settings(max_examples=25)
@given(
    st.integers(1, 3),
    st.integers(1, 2),
    st.lists(st.tuples(st.sampled_from(BUTTONS), st.booleans()), max_size=40),
)
def test_any_mashing_leaves_each_person_a_skater_of_their_own(skaters, players, presses):
    game = Game([(40, 15 * n - 15) for n in range(skaters)], players)
    for number, (button, down) in enumerate(presses):
        pad = game.pads[number % players]
        pad.press(button) if down else pad.release(button)
        game.run(7)
        assert len(set(game.steered)) == min(skaters, players)


def test_the_teammate_leaves_a_covered_spot_for_an_open_one():
    def settle(them):
        support, me, puck = Support(), Skater(0, 1, 60, -12), Puck(62, 20, flight="carried", carrier=0)
        for tick in range(240):
            support.plan(view := View(tick, (Skater(0, 0, 60, 20), me), them, puck, None, 0.2), 0)
            x, y = support.intent(me, view).skate
            me = Skater(0, 1, me.x + x / 2, me.y + y / 2)
        return me.x, me.y

    x, y = settle(())
    blocker = 0.2 * 62 + 0.8 * x, 0.2 * 20 + 0.8 * y
    assert lane_width((62, 20), settle((Skater(1, 0, *blocker),)), [blocker]) > 3
