"""Facing, pivots, bursts and dekes."""

from math import hypot

import pytest

from hockey.sim import Intent, figures
from hockey.sim.figures import BACKWARD, BURST_SPEED, BURST_TIME, DT, PIVOT_TIME, TOP_SPEED
from tests.sim.ice import OUT_OF_THE_WAY, STAND, events, kinds, run, scene, tap

AHEAD, BURST = Intent((1, 0)), Intent((1, 0), burst=True)
BACKING = Intent((1, 0), face=(-1000, 20))  # the same way, looking back


def alone():
    return scene([(-90, 20)], puck=OUT_OF_THE_WAY)


def me(states):
    return states[-1].teams[0][0]


def test_each_team_lines_up_facing_the_net_that_it_attacks():
    (us,), (them,) = scene([(0, 0)], [(9, 0)]).state.teams
    assert (us.facing_x, us.facing_y, them.facing_x, them.facing_y) == (1, 0, -1, 0)


def test_a_skater_faces_the_way_of_the_stride_unless_given_a_spot():
    assert me(run(alone(), PIVOT_TIME, Intent((0, -1)))).facing_y == pytest.approx(-1)
    watcher = me(run(alone(), PIVOT_TIME, Intent((0, -1), face=(-90, 1000))))
    assert watcher.facing_y == pytest.approx(1) and watcher.vy < 0


def test_facing_ones_own_spot_changes_nothing():
    assert me(run(alone(), 0.2, Intent((0, 0), face=(-90, 20)))).facing_x == 1


def test_turning_right_around_takes_the_pivot_time():
    facings = [state.teams[0][0] for state in run(alone(), 2 * PIVOT_TIME, Intent(face=BACKING.face))]
    assert all(hypot(each.facing_x, each.facing_y) == pytest.approx(1) for each in facings)
    ticks = next(tick for tick, each in enumerate(facings, 1) if each.facing_x < -0.9999)
    assert ticks * DT == pytest.approx(PIVOT_TIME, abs=1.5 * DT)


def test_backward_is_slower():
    assert me(run(alone(), 5, AHEAD)).vx == pytest.approx(TOP_SPEED)
    assert me(run(alone(), 5, BACKING)).vx == pytest.approx(TOP_SPEED * BACKWARD, rel=0.01)


def test_a_pivot_from_backward_to_forward_gains_no_speed_until_the_skates_are_around():
    world = alone()
    before = me(run(world, 4, BACKING)).vx
    assert me(run(world, PIVOT_TIME / 2 - DT, AHEAD)).vx <= before
    assert me(run(world, PIVOT_TIME, AHEAD)).vx > before + 1


def test_a_burst_is_quicker_from_rest_and_faster_than_top_speed():
    assert me(run(alone(), BURST_TIME / 2, BURST)).x > me(run(alone(), BURST_TIME / 2, AHEAD)).x
    world = alone()
    run(world, 3.5, AHEAD)
    assert TOP_SPEED + 1 < me(run(world, BURST_TIME * 0.9, BURST)).vx <= TOP_SPEED * BURST_SPEED


def test_a_burst_lasts_as_long_as_the_breath_which_comes_back_only_after_letting_go():
    world = alone()
    states = run(world, BURST_TIME / 2, BURST)
    assert me(states).breath == pytest.approx(0.5, abs=0.03)
    states += run(world, BURST_TIME / 2 + 3, BURST)
    assert (me(states).breath, me(states).vx, kinds(states)) == (0, pytest.approx(TOP_SPEED), ["burst"])
    assert me(run(world, figures.BREATH_TIME / 2, STAND)).breath == pytest.approx(0.5, abs=0.03)
    assert me(run(world, figures.BREATH_TIME, STAND)).breath == 1


def test_fluttering_the_burst_button_is_no_way_around_the_breath():
    def flutter(state):
        return BURST if state.tick % 2 else AHEAD

    world = alone()
    run(world, BURST_TIME, Intent((0, 0), burst=True))  # out of breath
    fluttered = me(run(world, 5, flutter))
    assert fluttered.vx < TOP_SPEED + 1


@pytest.mark.parametrize(("side", "name"), [(1, "left"), (-1, "right")])
def test_a_deke_shows_the_puck_on_one_side_holds_it_on_the_other_and_brings_it_back(side, name):
    world = scene([(0, 0)])
    states = tap(world, Intent(deke=side)) + run(world, figures.DEKE_TIME + 0.3)
    across = [state.puck.y * side for state in states]
    assert [(event.kind, event.detail) for event in events(states)] == [("deke", name)]
    assert across.index(min(across)) < across.index(max(across)) and min(across) < -1
    assert (max(across), across[-1]) == (pytest.approx(figures.DEKE_WIDE), pytest.approx(0))
    assert all(state.puck.carrier == 0 for state in states)


def test_one_deke_has_to_wait_for_the_last():
    first, second, *_ = events(run(scene([(0, 0)]), 3, Intent(deke=1)))
    assert (second.tick - first.tick) * DT == pytest.approx(figures.DEKE_TIME + figures.DEKE_REST, abs=2 * DT)


@pytest.mark.parametrize(("deke", "stripped"), [(None, True), (1, False)])
def test_a_deke_takes_the_puck_away_from_a_poke(deke, stripped):
    world = scene([(0, 0)], [(figures.CARRY_DISTANCE + figures.POKE_REACH - 1, 0)])
    seen = world.state.puck
    tap(world, Intent(deke=deke))
    run(world, figures.DEKE_TIME * 0.7)
    assert ("stripped" in kinds(tap(world, STAND, Intent(poke=(seen.x, seen.y))))) == stripped
