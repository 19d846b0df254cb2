"""Whole trajectories, pinned so that no change of play goes unnoticed.

After a change that is meant to alter play, raise PHYSICS and run `python -m tests.test_pins` to pin it anew.
"""

import json
from functools import partial
from pathlib import Path

import pytest
from msgspec.structs import replace

from bench.recording_keys import SimulatedKeys
from hockey import defense
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.game.match import Match, squads
from hockey.game.recording.stretch import PHYSICS

PINS = Path(__file__).with_name("pins.json")
EVERY = 60  # ticks between pinned positions
TOLERANCE = 0.02  # feet: processors round differently, so checksums cannot be pinned


def trajectory(loop):
    """A row for each event, and one for everybody's place once a second."""
    rows = []
    while loop.call is None:
        state = loop.step()
        rows += [[f"{state.tick} {event.kind}", event.x, event.y] for event in state.events]
        if not state.tick % EVERY or loop.call:
            bodies = state.puck, *state.teams[0], *state.teams[1], *filter(None, state.goalies)
            rows.append(
                [f"{state.tick} {loop.call or ''}", *(n for each in bodies for n in (each.x, each.y))]
            )
    return rows


def attacks(name, *plays):
    drill, rows = Drill(defense.load(name).build(), seed=5), []
    for number, play in enumerate(map(scenarios.load, plays)):
        loop = drill.begin(play, None if play.scripted else SimulatedKeys(number))
        rows += trajectory(loop)
        drill.finish(loop)
    return rows


def match(scenario, home):
    matchup = replace(scenarios.load_match(scenario).lasting(0.6), overtime=False)
    game, rows = Match(matchup, squads(matchup, defense.load(home)), seed=5), []
    while not game.over:
        loop = game.begin()
        rows += trajectory(loop)
        game.finish(loop)
    return rows


PLAYED = {
    "static": partial(attacks, "static", "long-shot", "net-drive", "behind-the-net"),
    "crisp": partial(attacks, "crisp", *["drop-pass"] * 4),
    "fuzzy": partial(attacks, "fuzzy", *["pass-and-shot", "solo-shot"] * 3),
    "elite": partial(attacks, "elite", *["give-and-go"] * 4),
    "keyboard": partial(attacks, "fuzzy", *["drill"] * 3),
    "3v3": partial(match, "3v3", "fuzzy"),
    "5v5": partial(match, "5v5", "elite"),
    "one-trick": partial(match, "one-trick", "static"),
}


@pytest.mark.parametrize("name", PLAYED)
def test_play_follows_its_pinned_trajectory(name):
    pins = json.loads(PINS.read_text())
    pinned = pins[name]
    assert pins["physics"] == PHYSICS
    for (moment, *places), (pinned_moment, *pinned_places) in zip(PLAYED[name](), pinned, strict=True):
        assert (moment, places) == (pinned_moment, pytest.approx(pinned_places, abs=TOLERANCE))


def pin():
    def lines(rows):
        return ",\n".join(json.dumps([moment, *(round(n, 2) for n in places)]) for moment, *places in rows)

    if json.loads(PINS.read_text()).get("physics") == PHYSICS:
        raise SystemExit("Raise PHYSICS first, so that older recordings say why they do not verify.")
    parts = [f'"physics": {PHYSICS}']
    parts += [f'"{name}": [\n{lines(play())}\n]' for name, play in PLAYED.items()]
    PINS.write_text("{\n" + ",\n".join(parts) + "\n}\n")


if __name__ == "__main__":
    pin()
