"""A match or keys file, however it is edited, gives a result or a clear error; so does any TOML file, however mistyped.

Edits of the values of plays, settings and scouted teams are tested beside their modules.
"""

import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from hockey import defense
from hockey.errors import InputError
from hockey.game import scenarios
from hockey.game.match import Match
from hockey.game.team import load_team
from hockey.view.keys import ACTIONS, Keys

STORED = Path(__file__).parent / "stored"
MATCH = """
version = 1
name = "Derby"
minutes = 2
periods = 2
overtime = true
home = { name = "Owls", skaters = 2, defense = "crisp", style = "pass-first", goalie = true }
away = { skaters = 3, style = { shoot = 0.7, side = "left", routine = { carry = [72, 6], finish = [70, -9], share = 1 } } }
"""
WORDS = ["", " ", "\0", "Away", "Left", "ELITE", "Shoot First", "a.toml", "\0.toml", "mine:Wall", "J", "f1", "UP", "ß"]  # fmt: skip
values = st.recursive(
    st.floats() | st.floats(0, 90) | st.integers() | st.integers(0, 6) | st.booleans() | st.dates() | st.sampled_from(WORDS) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["side", "Side", "carry", "routine", "pass"]), inner, max_size=2),
    max_leaves=3,
)  # fmt: skip


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzzing")


@given(st.data())
def test_any_edit_of_a_match_gives_a_clear_error_or_a_match_that_plays(mutate, folder, data):
    (path := folder / "match.toml").write_text(
        tomli_w.dumps(mutate(data, tomllib.loads(MATCH), values)), "utf-8"
    )
    try:
        loop = Match(scenarios.load_match(path)).begin()
    except InputError as error:
        assert folder.name in str(error)
    else:
        while not loop.call and loop.state.tick < 60:
            loop.step()


@given(st.data())
def test_any_edit_of_the_keys_gives_a_clear_error_or_a_key_for_each_action(mutate, folder, data):
    table = {"version": 1, "muted": False, "keys": Keys().bound}
    (path := folder / "keys.toml").write_text(tomli_w.dumps(mutate(data, table, values)), "utf-8")
    try:
        keys = Keys(path)
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        keys.save()
        assert len(set(keys.bound.values())) == len(ACTIONS) and Keys(path).bound == keys.bound


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("play.toml", scenarios.load),
        ("match.toml", scenarios.load),
        ("defense.toml", lambda path: defense.load(str(path)).build()),
        ("team.json", load_team),
        ("window.toml", Keys),
    ],
)
@given(st.data())
def test_any_slip_of_the_keyboard_gives_a_result_or_a_clear_error(folder, name, read, data):
    text = (STORED / name).read_bytes()
    start = data.draw(st.integers(0, len(text)))
    typed = data.draw(st.binary(max_size=3) | st.text('[]{}"=,.-_e09A \n', max_size=3).map(str.encode))
    (folder / name).write_bytes(text[:start] + typed + text[start + data.draw(st.integers(0, 12)) :])
    try:
        read(folder / name)
    except InputError as error:
        assert folder.name in str(error)
