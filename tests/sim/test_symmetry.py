"""Both ends, both wings and both teams play alike, with every move in use."""

from math import dist
from random import Random

import pytest
from msgspec.structs import replace

from hockey.sim import Intent, Puck, Side, rink
from hockey.sim.figures import SKATER_RADIUS
from hockey.sim.world import World
from tests.sim.ice import EXACT

TICKS = 200
US, THEM = ((55.0, 6.0), (72.0, -3.0), (66.0, 14.0)), ((68.0, 4.0), (78.0, -6.0))


def mirrored(intent):
    def flip(point):
        return point and (point[0], -point[1])

    spots = {name: flip(getattr(intent, name)) for name in ("skate", "poke", "pass_at", "face")}
    sides = {name: (value := getattr(intent, name)) and -value for name in ("shoot", "deke")}
    return replace(intent, **spots, **sides, lean=intent.lean and (-intent.lean[0], intent.lean[1]))


def any_intent(rng, me, puck):
    def sometimes(value, share):
        return value if rng.random() < share else None

    return Intent(
        sometimes((puck.x - me.x, puck.y - me.y), 0.5) or (rng.uniform(-0.3, 1), rng.uniform(-1, 1)),
        pass_to=sometimes(rng.randrange(2), 0.2),
        shoot=sometimes(rng.uniform(-3, 3), 0.25),
        poke=sometimes((puck.x, puck.y), 0.1),
        deke=sometimes(rng.choice((1, -1)), 0.3),
        face=sometimes((puck.x + 1, puck.y + 1), 0.2),
        lean=(rng.uniform(-1, 1), rng.uniform(-1, 1)),
        **{name: rng.random() < 0.1 for name in ("windup", "block", "check")},
        **{name: rng.random() < 0.5 for name in ("lift", "burst", "tip")},
    )


def world(x=1, y=1, team=0):
    """The scene with its x and y multiplied, and `team` attacking."""
    sides = [Side(tuple((a * x, b * y) for a, b in starts), EXACT, EXACT) for starts in (US, THEM)]
    puck = Puck(*sides[0].starts[0], flight="carried", team=team, carrier=0)
    return World(tuple(sides[::-1] if team else sides), puck, "0", flipped=(x < 0) != team)


def is_wedged(state):
    """pymunk settles two contacts of one body in no particular order, which parts the twins by a hair."""
    bodies = [(each.x, each.y) for each in (*state.teams[0], *state.teams[1], *state.goalies)]
    touching = SKATER_RADIUS + 0.5
    return any(
        rink.clearance(*body) < touching
        or rink.in_net(*body, touching) + sum(0 < dist(body, other) < 2 * touching for other in bodies) > 1
        for body in bodies
    )


def scramble(seed):
    """Each tick's intents and state."""
    rng, played, ice = Random(seed), [], world()
    for tick in range(TICKS):
        if not tick % 20:
            intents = [any_intent(rng, me, ice.state.puck) for team in ice.state.teams for me in team]
        played.append((intents, ice.step(intents)))
        if is_wedged(ice.state) or any(event.kind in ("goal", "frozen") for event in ice.state.events):
            break
    return played


def picture(state, x=1, y=1, team=0):
    bodies = state.puck, *state.teams[team], *state.teams[1 - team], state.goalies[1 - team]
    return [state.puck.z, *(n for each in bodies for n in (each.x * x, each.y * y))]


def assert_alike(state, twin, x=1, y=1, team=0):
    assert picture(twin, x, y, team) == pytest.approx(picture(state), abs=0.01)
    assert sorted((e.kind, e.team ^ team, e.skater) for e in twin.events) == sorted(
        (e.kind, e.team, e.skater) for e in state.events
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_other_end_plays_alike(seed):
    twin = world(-1, -1)
    for intents, state in scramble(seed):
        assert_alike(state, twin.step([intent.turned() for intent in intents]), -1, -1)


@pytest.mark.parametrize("seed", range(20))
def test_the_other_wing_plays_alike(seed):
    twin = world(y=-1)
    for intents, state in scramble(seed):
        assert_alike(state, twin.step([mirrored(intent) for intent in intents]), y=-1)


@pytest.mark.parametrize("seed", range(20))
def test_the_other_team_plays_alike(seed):
    twin = world(team=1)
    for intents, state in scramble(seed):
        assert_alike(state, twin.step(intents[len(US) :] + intents[: len(US)]), team=1)
