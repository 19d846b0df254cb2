"""A play's file gives a play or a clear error."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey import defense
from hockey.errors import InputError
from hockey.game.drill import Drill
from hockey.offense.scripted.play import parse
from hockey.sim.referees import OUTCOMES

RUSH = """
name = "Cross-ice pass"
time_limit = 5

[[attackers]]
name = "left"
start = [10, 20]
puck = true
steps = [{ skate = [60, 20] }, { pass = "right" }]

[[attackers]]
name = "right"
start = [5, -20]
steps = [{ skate = [70, -10] }, { wait = "puck" }, { shoot = "right" }]
"""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('pass = "right"', 'pass = "rigth"', 'attackers[0].steps[1]: cannot pass to "rigth": the attackers are "left" and "right"'),
        ('pass = "right"', 'pass = "left"', 'attackers[0].steps[1]: "left" cannot pass to themselves'),
        ("skate = [60", "skait = [60", 'attackers[0].steps[0]: unknown key "skait"'),
        ("[60, 20]", "[60, 50]", "attackers[0].steps[0].skate: [60, 50] is off the ice"),
        ("[10, 20]", "[98, 40]", "attackers[0].start: [98, 40] is off the ice"),
        ("[10, 20]", "[90, 0]", "attackers[0].start: [90, 0] is inside the net"),
        ("[10, 20]", "[nan, 20]", "attackers[0].start: [nan, 20] is not a position"),
        ("[10, 20]", "[5, -20]", "attackers[1].start: is on top of attackers[0].start"),
        ("puck = true", "", "attackers: nobody has the puck"),
        ('name = "right"', 'name = "right"\npuck = true', 'attackers: "left" and "right" each have the puck'),
        ('wait = "puck"', "wait = nan", "attackers[1].steps[1].wait: expected"),
        ('wait = "puck"', 'wait = 1, shoot = "left"', "attackers[1].steps[1]: needs exactly one of"),
        ('shoot = "right"', 'shoot = "high"', 'attackers[1].steps[2]: cannot shoot "high"'),
        ("time_limit = 5", "version = 2", "version: expected"),
        ("[60, 20]", "[60, 20", "not valid TOML"),
    ],
)  # fmt: skip
def test_a_wrong_play_names_file_place_and_cause(hockey, tmp_path, old, new, message):
    (tmp_path / "rush.toml").write_text(RUSH.replace(old, new))
    result = hockey("run", "rush.toml")
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith(f"rush.toml: {message}")


def test_letter_case_makes_no_difference(hockey, tmp_path):
    loud = RUSH.replace('pass = "right"', 'Pass = "Right"').replace('"puck"', '"PUCK"')
    (tmp_path / "a.toml").write_text(RUSH)
    (tmp_path / "b.toml").write_text(
        loud.replace("attackers", "Attackers").replace("time_limit", "Time-Limit")
    )
    a, b = (json.loads(hockey("run", name, "--attacks", 2, "--json").out) for name in ("a.toml", "b.toml"))
    assert a == b


values = st.recursive(
    st.floats() | st.floats(-100, 100) | st.integers() | st.booleans() | st.sampled_from(["left", "puck", "right", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["skate", "pass", "wait", "start"]), inner),
    max_leaves=4,
)  # fmt: skip


@given(st.data())
def test_any_edit_gives_a_clear_error_or_a_play_that_ends(mutate, data):
    table = mutate(data, tomllib.loads(RUSH), values)
    try:
        play = parse(table, "rush.toml")
    except InputError as error:
        assert str(error).startswith("rush.toml: ")
    else:
        assert Drill(defense.load().build()).attack(play).outcome in OUTCOMES
