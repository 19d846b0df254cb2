"""No puck tunnels, at any speed or height, and none stays out of play."""

from itertools import pairwise
from math import atan2, cos, hypot, pi, sin, sqrt

import pytest
from hypothesis import HealthCheck, assume, example, given, settings
from hypothesis import strategies as st

from hockey.sim import Intent, Puck, figures, rink, steering
from hockey.sim.figures import DT, LEGS_RADIUS, PUCK_RADIUS, SLAP_SHOT, TOP_SPEED, WRIST_SHOT
from hockey.sim.rink import GOAL_LINE, NET_DEPTH, NET_HALF_WIDTH, NET_HEIGHT, POST_RADIUS
from tests.sim.ice import (
    EXACT,
    KNEEL,
    OUT_OF_THE_WAY,
    STAND,
    STATUE,
    events,
    kinds,
    run,
    scene,
    shot_through,
    tap,
)

BAR = POST_RADIUS + PUCK_RADIUS  # a puck whose center comes this near the frame's middle hits it
FASTEST_RISE, FASTEST_FALL = SLAP_SHOT * figures.STEEPEST, sqrt(2 * figures.GRAVITY * figures.HIGHEST)
# Many of the shots that are drawn would have to start under the ice or inside the net.
MANY = settings(
    max_examples=max(200, settings().max_examples), suppress_health_check=[HealthCheck.filter_too_much]
)


def between(low, high):
    """Evenly spread: Hypothesis's own floats crowd at zero and the bounds."""
    return st.integers(0, 10_000).map(lambda step: low + (high - low) * step / 10_000)


angles, fronts, shares = between(-pi, pi), between(-1.2, 1.2), between(-1, 1)
speeds, moments = between(50, SLAP_SHOT), between(0.02, 0.08)
rises = st.one_of(between(-10, 10), between(-FASTEST_FALL, FASTEST_RISE))


def is_inside_a_net(puck):
    return rink.in_net(puck.x, puck.y) and puck.z < NET_HEIGHT


def follow(puck, seconds, goalie=None):
    assume(puck.z >= 0 and rink.clearance(puck.x, puck.y) > 0.3)
    assume(puck.z > NET_HEIGHT + BAR or not rink.in_net(puck.x, puck.y, 0.3))
    world = scene(puck=puck, goalie=goalie)
    return [world.state, *run(world, seconds)]


@MANY
@given(between(-99, 99), between(-42, 42), between(0, 9), angles, speeds, rises)
def test_the_boards_keep_every_shot_in(x, y, z, angle, speed, vz):
    for state in follow(shot_through(x, y, z, angle, speed, 0, vz), 2):
        assert rink.clearance(state.puck.x, state.puck.y) > 0 and state.puck.z >= 0


@MANY
@given(
    between(88.5, 93), between(-3.5, 3.5), between(0, 5), angles, between(1, SLAP_SHOT), moments, rises,
    st.sampled_from([None, EXACT]),
)  # fmt: skip
def test_a_puck_gets_into_a_net_only_by_its_mouth(x, y, z, angle, speed, seconds, vz, goalie):
    states = follow(shot_through(x, y, z, angle, speed, seconds, vz), 1.5, goalie)
    for before, after in pairwise(state.puck for state in states):
        if is_inside_a_net(after) and not is_inside_a_net(before):
            assert abs(before.x) <= GOAL_LINE
        if is_inside_a_net(before) and not is_inside_a_net(after):
            assert abs(after.x) <= GOAL_LINE


@MANY
@given(shares, between(0.5, 5.5), fronts, speeds, moments, rises)
@example(0, 4.4, 0, WRIST_SHOT, 0.0485, 60)
@example(0, 3.7, 0, WRIST_SHOT, 0.0485, -25)
def test_a_shot_scores_under_the_bar_rings_off_it_and_misses_over_it(across, z, angle, speed, seconds, vz):
    assume(abs(abs(z - NET_HEIGHT) - BAR) > 0.01)
    happened = events(follow(shot_through(GOAL_LINE - BAR, across, z, angle, speed, seconds, vz), 0.15))
    if abs(z - NET_HEIGHT) < BAR:
        assert (happened[0].kind, happened[0].detail) == ("post", "crossbar")
    else:
        assert ("goal" in [event.kind for event in happened]) == (z < NET_HEIGHT)


@MANY
@given(st.sampled_from([1, -1]), shares, between(0, NET_HEIGHT - 2 * BAR), fronts, speeds, moments, rises)
def test_a_shot_at_a_post_hits_it(side, off, z, angle, speed, seconds, vz):
    assume(abs(vz) < speed * cos(angle))
    puck = shot_through(GOAL_LINE, side * NET_HALF_WIDTH + off * POST_RADIUS, z, angle, speed, seconds, vz)
    assert kinds(follow(puck, 0.2))[0] == "post"


@MANY
@given(between(0.3, NET_DEPTH - 0.3), shares, between(0, NET_HEIGHT - 0.1), angles, speeds, moments, rises)
def test_no_shot_from_the_side_behind_or_above_gets_through_the_mesh(
    deep, across, z, angle, speed, seconds, vz
):
    puck = shot_through(GOAL_LINE + deep, 2.7 * across, z, angle, speed, seconds, vz)
    assume(puck.x > GOAL_LINE + 0.3)
    states = follow(puck, seconds + 2 * DT)
    assert not any(is_inside_a_net(state.puck) for state in states)
    assert {"boards", "post"} & set(kinds(states)) or max(state.puck.z for state in states) >= NET_HEIGHT


@given(
    between(88, 93),
    between(-4, 4),
    between(4.5, 9),
    angles,
    between(0.01, 12),
    st.sampled_from([None, EXACT]),
)
@example(89.3, 2, 4.5, 0, 0.01, EXACT)
def test_a_puck_that_falls_on_a_net_comes_down_beside_it(x, y, z, angle, speed, goalie):
    assume(x > GOAL_LINE + BAR or cos(angle) < 0)  # or it would fall in front, and slide in
    states = follow(shot_through(x, y, z, angle, speed, 0), 3, goalie)
    over = next((state for state in states if "frozen" in kinds([state])), states[-1]).puck
    assert not rink.in_net(over.x, over.y) and over.z == 0


@given(between(-99, 99), between(-42, 42), st.booleans(), st.booleans(), shares)
@example(86, 6, True, True, 1)
@example(94, 5, True, False, 0)
def test_any_shot_is_back_within_a_sticks_reach_in_two_seconds(x, y, high, slap, aim):
    assume(rink.clearance(x, y) > 2 and not rink.in_net(x, y, 2))
    world = scene([(x, y)])
    run(world, figures.WINDUP_TIME * slap, Intent(windup=slap))
    tap(world, Intent(shoot=5 * aim, lift=high))
    states = run(world, 2)
    assert "goal" in kinds(states) or any(state.puck.z < figures.STICK_HEIGHT for state in states[20:])


@given(st.one_of(st.tuples(between(-99, 99), between(-42, 42)), st.tuples(between(87, 94), between(-4, 4))))
@example((GOAL_LINE + 0.1, 2.7))
@example((GOAL_LINE + NET_DEPTH + 0.15, 0))
@example((99.8, 0))
@settings(max_examples=40)
def test_a_puck_at_rest_can_be_fetched_from_anywhere(spot):
    on_the_line = spot[0] < GOAL_LINE + PUCK_RADIUS and abs(spot[1]) < NET_HALF_WIDTH - BAR
    assume(rink.clearance(*spot) > 0.15 and (on_the_line or not rink.in_net(*spot, BAR / 1.6)))
    world = scene([(70, 20)], puck=Puck(*spot))
    states = run(world, 9, lambda state: Intent(steering.pursue(state.teams[0][0], state.puck)))
    assert "recovered" in kinds(states)


@MANY
@given(shares, between(0, figures.SKATER_HEIGHT - FASTEST_FALL * DT), angles, speeds, moments, rises)
def test_a_shot_never_passes_through_a_skater_at_any_height(off, z, angle, speed, seconds, vz):
    off *= LEGS_RADIUS
    puck = shot_through(-off * sin(angle), off * cos(angle), z, angle, speed, seconds, vz)
    assume(puck.z >= 0 and abs(vz) < speed * figures.STEEPEST)
    assert kinds(run(scene(them=[(0, 0)], puck=puck), 0.2))[:1] == ["blocked"]


@given(angles, speeds, moments)
def test_a_shot_passes_over_a_skaters_head(angle, speed, seconds):
    puck = shot_through(0, 0, figures.SKATER_HEIGHT + 0.3, angle, speed, seconds)
    assert kinds(run(scene(them=[(0, 0)], puck=puck), 0.2)) == []


@given(angles, shares, between(2, 12), st.booleans())
def test_a_shot_never_passes_through_a_skater_at_full_speed(heading, off, ticks, high):
    skate, wait = Intent((cos(heading), sin(heading))), 1.5
    path = run(scene(them=[(0, 0)], puck=OUT_OF_THE_WAY), wait, skate)
    there = run(scene(them=[(0, 0)], puck=OUT_OF_THE_WAY), wait + int(ticks) * DT, skate)[-1].teams[1][0]
    assert hypot(path[-1].teams[1][0].vx, path[-1].teams[1][0].vy) > TOP_SPEED / 2
    # The same stride, begun from where it leads into the lane just as the shot comes by.
    x = figures.CARRY_DISTANCE + 4 + WRIST_SHOT * ticks * DT
    late = (ticks % 1) * DT + 4 / WRIST_SHOT
    start = x - there.x - there.vx * late, 0.8 * off * LEGS_RADIUS - there.y - there.vy * late
    world = scene([(0, 0)], [start])
    assume(kinds(states := run(world, wait, STAND, skate)) == [] and states[-1].teams[0][0].x == 0)
    assert kinds(run(world, 0.5, Intent(shoot=0, lift=high), skate))[:2] == ["shot", "blocked"]


@given(shares, between(0, figures.BLOCK_HEIGHT - 0.1), speeds, between(0.2, 0.25))
def test_a_low_shot_never_passes_through_a_kneeling_body(off, z, speed, seconds):
    puck = shot_through(0, off * figures.BLOCK_RADIUS, z, 0, speed, seconds + figures.KNEEL_TIME, -6)
    assume(puck.z >= 0)
    assert kinds(run(scene(them=[(0, 0)], puck=puck), 0.6, KNEEL))[:1] == ["blocked"]


@MANY
@given(
    shares, between(0, figures.GOALIE_HEIGHT[0] - FASTEST_FALL * DT), fronts, speeds, between(6, 12), rises
)
@example(-1.0, 4.166293922383863, -0.45216, 50.0, 6.0, -32.09984423638221)
def test_a_shot_never_passes_through_the_goalie_but_between_the_legs(off, z, bearing, speed, away, vz):
    off *= figures.GOALIE_RADIUS
    assume(abs(off) > figures.FIVE_HOLE[1] or z > figures.PAD_HEIGHT + abs(vz) * (DT + 1.5 / speed))
    x, y = GOAL_LINE - away * cos(bearing), away * sin(bearing)
    goalie = scene(puck=Puck(x, y), goalie=STATUE).state.goalies[1]
    to_x, to_y = goalie.x + off * sin(bearing), goalie.y + off * cos(bearing)
    seconds = hypot(to_x - x, to_y - y) / speed
    puck = shot_through(to_x, to_y, z, atan2(to_y - y, to_x - x), speed, seconds, vz)
    assume(puck.z >= 0 and to_x < GOAL_LINE - 0.5)
    states = run(scene(puck=puck, goalie=STATUE), seconds + DT)
    assert kinds(states)[0] in ("saved", "missed")
    assert hypot(states[-1].puck.vx, states[-1].puck.vy) <= speed * figures.PAD_BOUNCE + 0.01


@pytest.mark.parametrize(("x", "y", "way"), [(95, 0, (-1, 0)), (91, 6, (0, -1)), (90, 30, (1, 1))])
@pytest.mark.parametrize("deke", [None, 1, -1])
def test_a_carried_puck_goes_through_neither_mesh_nor_boards(x, y, way, deke):
    for state in run(scene([(x, y)]), 2, Intent(way, deke=deke)):
        assert not rink.in_net(state.puck.x, state.puck.y) and rink.clearance(state.puck.x, state.puck.y) > 0
