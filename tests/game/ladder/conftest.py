"""A home of the test's own, rounds written as files, and attacks played through."""

from random import Random

import pytest

from hockey.game.ladder import Climb, rounds
from hockey.offense.people import PEOPLE

PLAIN = {
    "starts": "starts = [{ attackers = [[20, 20], [18, -14]], defenders = [] }]",
    "aim": "aim = { goals = 1, attacks = 12 }",
    "opponent": 'opponent = { defense = "static", level = -10 }',
}


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path / "home"))


@pytest.fixture
def write(tmp_path):
    """A round that is easily won, with some of its lines replaced."""

    def write(name="round", **lines):
        (path := tmp_path / f"{name}.toml").write_text("\n".join((PLAIN | lines).values()), "utf-8")
        return path

    return write


@pytest.fixture
def climb(write):
    return lambda watched=False, **lines: Climb(rounds.load(write(**lines)), "ana", 1, watched=watched)


@pytest.fixture
def play():
    def play(attempt, who="skilled-one-timer", whistles=100):
        person = PEOPLE[who](Random(1))
        for _ in range(whistles):
            if not attempt.over:
                attempt.begin(person)
                while attempt.session.running:
                    attempt.session.step()
        return attempt

    return play
