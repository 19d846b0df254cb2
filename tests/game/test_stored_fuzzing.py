"""Spoil stored files at any depth, with valid checksums: only InputError may come out. HOCKEY_FUZZ sets how often."""

import copy
import json
import os
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import msgpack

from bench.recording_keys import SimulatedKeys
from hockey import defense
from hockey.errors import InputError
from hockey.game import recording, replay, scenarios
from hockey.game.profile import Profile
from hockey.game.recording import file, logbook
from hockey.game.session import Session
from hockey.offense.scripted.play import Attacker, Play, Step

EXAMPLES = settings(max_examples=int(os.environ.get("HOCKEY_FUZZ", 80)))
QUICK = Play(
    (
        Attacker("a", (60, 10), True, (Step(wait=0.1), Step(pass_to="b"))),
        Attacker("b", (62, -2), False, (Step(wait="puck"), Step(shoot="left"))),
    ),
    time_limit=0.7,
)
NUMBERS = [-1, 0, 1, 2, 3, 4, 11, 2**63, -(2**63), 0.0, -0.5, 1e308, float("nan"), float("inf")]
ODD = st.sampled_from([*NUMBERS, None, True, "", "S", "x", [], [[]], {}])


class Deflated(list):
    """Holds a compressed part in its unpacked form."""


def opened(value):
    if isinstance(value, bytes):
        return Deflated([msgpack.decode(zlib.decompress(value))])
    if isinstance(value, dict):
        return {key: opened(each) for key, each in value.items()}
    return [opened(each) for each in value] if isinstance(value, list) else value


def closed(value):
    if isinstance(value, Deflated):
        return zlib.compress(msgpack.encode(value[0] if value else None))
    if isinstance(value, dict):
        return {key: closed(each) for key, each in value.items()}
    return [closed(each) for each in value] if isinstance(value, list) else value


def spoiled(value, rng, odd):
    """A copy with one part, reached by a random walk, replaced or left out."""
    if not (isinstance(value, list | dict) and value) or rng.random() < 0.04:
        return odd
    value = copy.copy(value)
    keys = list(value) if isinstance(value, dict) else range(len(value))
    (key,) = rng.choices(keys, [5 if isinstance(value[key], list | dict) else 1 for key in keys])
    if rng.random() < 0.03:
        del value[key]
    else:
        value[key] = spoiled(value[key], rng, odd)
    return value


@cache
def samples():
    session = Session("elite")
    session.attack(QUICK)
    session.begin(QUICK, SimulatedKeys(0))
    session.step()
    session.switch("fuzzy")
    while session.running:
        session.step()
    drills = session.recording().stretches
    session.open_match(scenarios.load_match("3v3").lasting(0.05))
    session.attack()
    match = session.recording().stretches[len(drills) :]
    released = recording.load(Path(__file__).parents[1] / "stored" / "attack.rec").stretches
    return [opened(msgpack.decode(msgpack.encode(each))) for each in (drills, drills, match, released)]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOCKEY_HOME", str(folder := tmp_path_factory.mktemp("home")))
        session = Session("elite", profile="sample")
        session.attack(scenarios.load("pass-and-shot"))
        yield folder


@EXAMPLES
@given(st.randoms(use_true_random=True), ODD)
def test_recordings(home, rng, odd):
    stretches, path = closed(spoiled(rng.choice(samples()), rng, odd)), home / "a.rec"
    records = map(file.record, stretches if isinstance(stretches, list) else [stretches])
    path.write_bytes(b"".join([file.LAYOUT.header, *records, file.LAYOUT.finished]))
    with suppress(InputError):
        loaded = recording.load(path)
        logbook.games(loaded)
        with suppress(InputError):
            for index in range(len(loaded)):
                if mind := loaded.frame(index).mind:
                    assert mind.design.system is None or len(mind.design.system.inputs) == 2
        with suppress(InputError):
            replay.what_if(loaded, len(loaded.stretches) - 1, defense.load("elite"))
        replay.verify(loaded)


@EXAMPLES
@given(st.randoms(use_true_random=True), ODD | st.just(10**30), st.none() | st.floats(0, 1))
def test_profiles(home, rng, odd, cut):
    text = json.dumps(spoiled(json.loads(Profile("sample").path.read_text()), rng, odd))
    path = Path(home, "profiles", "spoiled.profile.json")
    path.write_text(text := text[: int(len(text) * cut)] if cut and rng.random() < 0.2 else text)
    try:
        session = Session("elite", profile="spoiled")
    except InputError as error:
        assert "spoiled.profile.json" in str(error) and path.read_text() == text
    else:
        session.attack(QUICK)
        assert session.error is None and Profile("spoiled").summary().attacks >= 1
