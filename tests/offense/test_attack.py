from math import dist

import pytest

from hockey import defense
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.offense import odds
from hockey.offense.ai import Offense
from hockey.offense.ai.style import STYLES, Routine, Style
from hockey.sim import Intent, Puck, Side, geometry
from hockey.sim.world import World


def actions(style, attacks=40):
    drill, play = Drill(defense.load("static").build(), 5), scenarios.load_play("drill")
    events = [event for _ in range(attacks) for event in drill.attack(play, Offense(style)).events]
    assert all(attack.outcome != "offside" for attack in drill.attacks)
    return [event for event in events if event.kind in ("shot", "pass") and event.x > 25]


def test_a_shoot_first_team_shoots_more_of_the_time_than_a_pass_first_one():
    shooters, passers = (
        sum(event.kind == "shot" for event in seen) / len(seen)
        for seen in (actions(STYLES["shoot-first"]), actions(STYLES["pass-first"]))
    )
    assert shooters > 1.5 * passers


def test_a_team_plays_on_its_favorite_side():
    left, right = ([event.y for event in actions(STYLES[name], 20)] for name in ("left-side", "right-side"))
    assert sum(left) / len(left) > sum(right) / len(right) + 5


@pytest.mark.parametrize(
    ("routine", "kind"), [(Routine((55, 20)), "shot"), (Routine((50, 25), (60, -15)), "pass")]
)
def test_a_set_play_is_released_from_its_spot(routine, kind):
    there = [e.kind for e in actions(Style(routine=routine), 10) if dist((e.x, e.y), routine.carry) < 7]
    assert there.count(kind) >= 7


def test_a_pass_is_a_race_that_a_defender_far_down_the_lane_can_win():
    def chance(x, y, vy=0.0):
        return geometry.pass_chance(0, 0, 40, 0, [(x, y, 0.0, vy)])

    assert chance(6, 3) > 0.8 > 0.5 > chance(32, 3)  # the same three feet off, with and without time to react
    assert chance(32, 10) > 0.8 > 0.3 > chance(32, 10, vy=-16)
    assert geometry.pass_chance(-84, 20, -84, -20, []) == 0  # across our own crease


def test_a_shot_is_worth_less_from_afar_from_the_side_and_through_a_body():
    slot = odds.open_shot(70, 0)
    assert slot > odds.open_shot(40, 0) > odds.open_shot(95, 0) == 0 and slot > odds.open_shot(84, 18)
    assert odds.shot_chance(70, 0, [(75, 0, 0, 0)], None) < odds.shot_chance(70, 0, [(75, 9, 0, 0)], None)


def test_a_puck_is_foreseen_around_the_boards():
    puck = Puck(40, 30, 52, 10)
    world = World((Side(((-80, 0),)), Side(((-80, 9),))), puck, "rim")
    for _ in range(180):
        real = world.step([Intent()] * 2).puck
    assert dist(next(point[1:] for point in geometry.course(puck, 0) if point[0] == 3), (real.x, real.y)) < 5
