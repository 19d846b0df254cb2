"""Skaters, zones and the goalie."""

from math import hypot
from random import Random

import pytest
from pymunk import batch

from hockey.sim import Intent, Puck, Side, Skater, Skill, rink
from hockey.sim.bodies import Bodies
from hockey.sim.world import World
from hockey.sim.zones import zone_at

EXACT = Skill(error=0)


def alone(x, y, goalie=None, flipped=False):
    sides = Side(((x, y),), EXACT), Side((), goalie=goalie)
    return World(sides, Puck(x, y, flight="carried", carrier=0), "0", flipped)


def test_a_skater_needs_seconds_to_reach_top_speed_and_keeps_gliding():
    world = World((Side(((-80, 20),)), Side(())), Puck(0, -30), "0")
    speeds = [world.step([Intent((5, 0))]).teams[0][0].vx for _ in range(240)]
    assert 11 < speeds[59] < 19
    assert speeds[-1] == pytest.approx(32)
    assert [world.step([Intent()]).teams[0][0].vx for _ in range(60)][-1] > 20


@pytest.mark.parametrize(
    ("x", "y", "zones"), [(10, 0, []), (35, 30, [1]), (35, -30, [3]), (50, 14, [1, 2, 4, 5]), (85, 0, [8])]
)
@pytest.mark.parametrize("end", [1, -1])
def test_every_zone_that_a_body_overlaps_is_active(x, y, zones, end):
    skater = alone(x * end, y * end, flipped=end < 0).step([Intent()]).teams[0][0]
    assert [zone for zone in range(1, 10) if skater.zones >> zone & 1] == zones
    assert zone_at(x, y) in (zones or [0])


def test_a_zone_goes_quiet_when_left():
    world = alone(45, 0)
    masks = [world.step([Intent((1, 0))]).teams[0][0].zones for _ in range(90)]
    assert list(dict.fromkeys(masks)) == [1 << 2, 1 << 2 | 1 << 5, 1 << 5]


def test_the_goalie_stands_on_the_line_from_puck_to_net():
    world = alone(69, 20, EXACT)
    for _ in range(60):
        state = world.step([Intent((0, 0))])
    goalie, puck = state.goalies[1], state.puck
    assert goalie.y / (89 - goalie.x) == pytest.approx(puck.y / (89 - puck.x), abs=0.01)


@pytest.mark.parametrize(("wait", "outcome"), [(0, "goal"), (60, "saved")])
def test_the_goalie_needs_time_to_cross_the_crease(wait, outcome):
    sides = Side(((82, 10), (82, -8)), EXACT), Side((), goalie=EXACT)
    world = World(sides, Puck(82, 10, flight="carried", carrier=0), "0")
    stand, kinds = Intent((0, 0)), []
    for _ in range(30):
        world.step([stand, stand])
    while world.state.puck.carrier != 1:
        world.step([Intent(pass_to=1), stand])
    for tick in range(wait + 30):
        kinds += [
            e.kind for e in world.step([stand, Intent((0, 0), shoot=-1.5 if tick == wait else None)]).events
        ]
    assert kinds[:2] == ["shot", outcome]


def test_random_input_keeps_every_body_on_the_ice():
    rng = Random(3)
    sides = [Side(tuple((end * 80, y) for y in (-20, -8, 8, 20, 30)), goalie=Skill()) for end in (1, -1)]
    world = World(tuple(sides), Puck(80, -20, flight="carried", carrier=0), "0")
    for tick in range(6000):
        if tick % 40 == 0:
            puck = world.state.puck
            intents = [
                Intent(
                    (rng.uniform(-1, 1), rng.uniform(-1, 1))
                    if rng.random() < 0.5
                    else (puck.x - me.x, puck.y - me.y),
                    pass_to=rng.choice([None, None, 0, 3]),
                    **{move: rng.random() < 0.1 for move in ("block", "lift", "burst", "check", "tip")},
                    deke=rng.choice([None, None, 1, -1]),
                    poke=(puck.x, puck.y) if rng.random() < 0.1 else None,
                )
                for team in world.state.teams
                for me in team
            ]
        state = world.step(intents)
        for body in (*state.teams[0], *state.teams[1], *state.goalies, state.puck):
            assert rink.clearance(body.x, body.y) > 0
            assert hypot(body.vx, body.vy) < 200


def test_buffers_are_handed_on_but_never_shared(monkeypatch):
    made, new = [], batch.Buffer
    monkeypatch.setattr(batch, "Buffer", lambda: made.append(1) or new())
    kept = Bodies([Skater(0, 0, 0.0, 0.0)], {})
    for size in (1, 5, 2, 4, 3):
        others = Bodies([Skater(0, n, 5.0 * n, 0.0) for n in range(size)], {})
        assert len(others.step([0.0, 0.0] * size)) == 4 * size
    assert kept.step([6.0, 0.0]) == pytest.approx((0.1, 0, 6, 0)) and len(made) <= 4
