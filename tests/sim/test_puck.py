"""No puck tunnels, at any legal speed."""

from math import cos, hypot, pi, sin

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from hockey.sim import Intent, Puck, Side, Skill, rink
from hockey.sim.figures import LEGS_RADIUS, PUCK_RADIUS, SLAP_SHOT, TOP_SPEED
from hockey.sim.world import World

EXACT = Skill(error=0)
angles, speeds = st.floats(-pi, pi), st.floats(50, SLAP_SHOT)


def shot(x, y, angle, speed, defenders=()):
    puck = Puck(x, y, speed * cos(angle), speed * sin(angle), "shot")
    return World((Side(()), Side(defenders, EXACT)), puck, "0")


@settings(max_examples=300)
@given(st.floats(-99, 99), st.floats(-42, 42), angles, speeds)
def test_a_shot_stays_in_the_rink_and_enters_a_net_only_by_its_mouth(x, y, angle, speed):
    assume(rink.clearance(x, y) > 0.3 and not rink.in_net(x, y, 0.3))
    world = shot(x, y, angle, speed)
    for _ in range(120):
        before, after = world.state.puck, world.step([]).puck
        assert rink.clearance(after.x, after.y) > 0
        if rink.in_net(after.x, after.y):
            assert abs(before.x) < rink.GOAL_LINE + PUCK_RADIUS
            break


@settings(max_examples=300)
@given(
    st.floats(0.2, 2 * pi - 0.2), st.floats(4.5, 6), speeds, st.floats(-2.5, 2.5), st.sampled_from([1, -1])
)
def test_a_shot_at_the_net_from_the_side_or_behind_never_scores(angle, away, speed, aim, end):
    x, y = 90.7 - away * cos(angle), away * sin(angle)
    assume(x > 89.5 and not rink.in_net(x, y, 0.3))
    dx, dy = 91 - x, aim - y
    scale = speed / hypot(dx, dy)
    world = World((Side(()), Side(())), Puck(end * x, y, end * dx * scale, dy * scale, "shot"), "0")
    assert not any(rink.in_net((puck := world.step([]).puck).x, puck.y) for _ in range(30))


@given(st.floats(-1.2, 1.2), st.floats(3, 40), speeds, st.floats(-0.1, 0.1), st.sampled_from([3, -3]))
def test_a_shot_at_a_post_hits_it(angle, away, speed, off, post):
    x, y = 89 - away * cos(angle), post + off - away * sin(angle)
    world = shot(x, y, angle, speed)
    kinds = [event.kind for _ in range(100) for event in world.step([]).events]
    assert kinds[0] == "post"


@settings(max_examples=300)
@given(angles, angles, speeds, st.floats(-0.95, 0.95), st.integers(1, 25), st.floats(0, 1))
def test_a_shot_never_passes_through_a_moving_skater(heading, angle, speed, off, ticks, phase):
    world = shot(-80, 35, 0, 0, [(0, 0)])
    stride = [Intent((cos(heading) * 0.9, sin(heading) * 0.9))]
    for _ in range(100):
        me = world.step(stride).teams[1][0]
    assume(hypot(me.vx, me.vy) > TOP_SPEED / 2)
    # In the skater's own frame, send the puck straight at their legs.
    vx, vy = speed * cos(angle) - me.vx, speed * sin(angle) - me.vy
    closing = hypot(vx, vy)
    time, miss = (ticks / 5 + phase) / 60 + 1 / closing, off * LEGS_RADIUS / closing
    assume(closing > 10)
    puck = world._puck
    puck.x, puck.y = me.x - vx * time - vy * miss, me.y - vy * time + vx * miss
    puck.vx, puck.vy, puck.flight = speed * cos(angle), speed * sin(angle), "shot"
    steady = [Intent((me.vx / TOP_SPEED, me.vy / TOP_SPEED))]
    assert "blocked" in [event.kind for _ in range(20) for event in world.step(steady).events]


@pytest.mark.parametrize(("away", "high", "blocked"), [(5, True, True), (20, True, False), (20, False, True)])
def test_a_high_shot_rises_over_a_kneeling_defender_who_is_far_from_the_shooter(away, high, blocked):
    sides = Side(((50, 0),), EXACT), Side(((52 + away, 1.6),), EXACT)
    world = World(sides, Puck(50, 0, flight="carried", carrier=0), "0")
    kneel = Intent((0, 0), block=True)
    shots = (Intent(shoot=0 if tick == 20 else None, lift=high) for tick in range(80))
    events = [event.kind for shot in shots for event in world.step([shot, kneel]).events]
    assert events[:2] == ["shot", "blocked" if blocked else "goal"]
