"""Small studies, and sittings that are filled in rather than played."""

from pathlib import Path

import pytest

from hockey import files
from hockey.game.recording.stretch import PHYSICS
from hockey.study import protocol
from hockey.study import sitting as sittings
from hockey.study.sitting import Outcome, Sitting


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("hockey.study.desk.token_hex", lambda _: "0000abcd")  # it seeds the play

    def make(**keys):
        usual = {"defenses": ["static", "fuzzy"], "attacks": 4, "warm_up": 1}
        files.write(
            "s.toml", files.toml_text(usual | {"questions": [{"name": "fun", "text": "Fun?"}]} | keys)
        )
        return protocol.load("s.toml")

    return make


@pytest.fixture
def filled():
    def make(study, number, ratings=None, goals=None, to=None, token=None, simulated=None, physics=PHYSICS):
        """`ratings` and `goals` are by defense. It is written if there is a folder `to` write it in."""
        sitting = Sitting.new(study.protocol, physics, number, token or f"{number:08x}", simulated)
        for place, block in enumerate(sitting.blocks):
            scored = (goals or {}).get(block.defense, 0)
            calls = ["goal"] * scored + ["saved"] * (sitting.attacks_left(place) - scored)
            block.attacks += [Outcome(call, 90, 1, 0) for call in calls]
            block.ratings += [(ratings or {}).get(block.defense, 4)] * sitting.questions_left(place)
        if to:
            sittings.write(Path(to) / sitting.file_name, sitting, {})
        return sitting

    return make
