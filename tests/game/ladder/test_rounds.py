"""Round files: what they may say, and how a fault is told."""

import json
import re
import tomllib
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey import defense
from hockey.errors import InputError
from hockey.game.ladder import aims, rounds


def test_the_built_in_ladder_teaches_first_meets_every_defense_in_turn_and_ends_on_a_match():
    *ladder, endless = rounds.load().values()
    teams = [each for each in ladder if not each.lesson]
    assert all(each.lesson for each in ladder[:4]) and endless.endless
    met = [defense.NAMES.index(each.opponent.defense) for each in teams]
    assert met == sorted(met) and set(met) == {0, 1, 2, 3}
    assert teams[-1].match and len({each.opponent.name for each in teams}) == len(teams)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ({"aim": "aim = { goals = 3 }"}, 'aim: needs exactly one of "attacks"'),
        ({"aim": "aim = { goals = 9, attacks = 8 }"}, "aim.goals: 9 cannot be scored in 8 attacks"),
        ({"aim": "aim = { goals = 3, attacks = 8, stars = [2, 6] }"}, "there are at most 5"),
        ({"aim": "aim = { attacks = 8, stars = [4, 2] }"}, "aim.stars: the third star"),
        ({"aim": 'aim = { attacks = 8, counts = "header" }'}, 'aim.counts: unknown name "header"'),
        ({"aim": "aim = { atacks = 8 }"}, 'aim: unknown key "atacks"'),
        ({"starts": ""}, 'needs exactly one of "starts", "match" or "duel"; it has none'),
        ({"starts": "match = {}"}, 'aim.attacks: goes only with "starts"'),
        ({"starts": "starts = [{ attackers = [[0, 0], [0, 60]] }]"}, "starts[0]: attackers[1].start: [0, 60] is off the ice"),
        ({"opponent": 'opponent = { colors = ["red", "#000000"] }'}, 'opponent.colors: "red" is not a color'),
        ({"opponent": 'opponent = { defense = "os:system" }'}, 'opponent.defense: unknown defense "os:system"'),
        ({"opponent": 'opponent = { name = " you " }'}, "opponent.name"),
        ({"more": 'lesson = { prompts = [{ text = "Press {jump}" }] }'}, 'lesson.prompts[0].text: unknown name "jump"'),
        ({"starts": "duel = { points = 5 }", "aim": "aim = { stars = [3, 6] }"}, "aim.stars: nobody wins by 6"),
        ({"more": "version = 2\nnovel = 1"}, "version: expected 1, found 2"),
    ],
)  # fmt: skip
def test_a_fault_is_named_with_its_file_and_place(write, lines, cause):
    with pytest.raises(InputError, match=f"round.toml: .*{re.escape(cause)}"):
        rounds.load(write(**lines))


def test_names_are_taken_as_people_type_them(write):
    (found,) = rounds.load(
        write(
            aim='Aim = { Attacks = 8, counts = " One Timer" }',
            opponent='opponent = { colors = ["ff0000", "#00ff00"], defense = "Elite" }',
        )
    ).values()
    assert (found.name, found.aim.counts) == ("round", "one-timer")
    assert found.opponent.colors == ("#FF0000", "#00FF00")


def test_a_folder_goes_by_number_and_may_hold_the_settings_of_its_teams(write, tmp_path):
    (tmp_path / "wall.toml").write_text("offset = 0.2")
    (tmp_path / "._2-b.toml").write_bytes(b"\0\5\26\7")
    for name in ("10-c", "2-b", "1-a"):
        write(name, opponent='opponent = { defense = "wall.toml " }')
    assert [each.name for each in rounds.load(tmp_path).values()] == ["1-a", "2-b", "10-c"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["play", "."], "has no rounds"),
        (["play", "ladder", "--defense", "elite"], "--defense: goes with a drill or a match"),
        (["run", "ladder"], "hockey play ladder"),
        (["run", rounds.BUILT_IN / "05-first-game.toml"], "is a round of a ladder"),
    ],
)
def test_the_command_says_what_does_not_go_together(hockey, args, cause):
    result = hockey(*args)
    assert result.status == 2 and cause in result.err


WORDS = ["", " ", "\0", "You", "{", "{shoot}", "{}", "a.toml", "\0.toml", "different", "blocky", "#123456"]
VALUES = st.floats() | st.integers(-2, 50) | st.booleans() | st.sampled_from(WORDS) | st.lists(st.integers(0, 9), max_size=3)  # fmt: skip


@given(st.sampled_from(sorted(rounds.BUILT_IN.glob("*.toml"))), st.data())
def test_any_edit_gives_a_clear_error_or_a_round_that_can_be_lined_up(mutate, path, data):
    edited = mutate(data, tomllib.loads(path.read_text("utf-8")), VALUES)
    try:
        found = rounds.parse(edited, Path("edited.toml"))
    except InputError as error:
        assert str(error).startswith("edited.toml: ")
    else:
        assert found.task and (found.duel or (found.matchup() if found.match else found.play(7)))
        assert found.starts == () or not aims.is_over(found.aim, [])


def test_a_round_keeps_its_key_wherever_it_lies_and_shares_it_with_no_other(tmp_path):
    def keys(folder, file="a", goals=1, gain=0.3, comment=""):
        (folder := tmp_path / folder).mkdir(exist_ok=True)
        (folder / "own.toml").write_text(f"[heat]\ngain = {gain}")
        lines = [comment, 'name = "Mine"', "starts = [{ attackers = [[20, 20]] }]"]
        lines += [f"aim = {{ goals = {goals}, attacks = 5 }}", 'opponent = { defense = "own.toml" }']
        (folder / f"{file}.toml").write_text("\n".join(lines))
        return list(rounds.load(folder))

    first = keys("here")
    assert keys("moved", file="renamed", comment="# A note") == first
    assert list(rounds.load(tmp_path / "here" / "a.toml")) == first
    assert first != keys("harder", goals=2) and first != keys("other defense", gain=0.4)
    assert len(keys("here", file="copy")) == 2


def test_a_rounds_key_does_not_hang_on_the_built_in_defenses_files(write):
    said = {
        "aim": {"attacks": 12, "goals": 1},
        "opponent": {"defense": "elite"},
        "starts": [{"attackers": [[20, 20], [18, -14]], "defenders": []}],
    }
    (key,) = rounds.load(write(opponent='opponent = { defense = "elite" }'))
    assert key == sha256(json.dumps(["round", said, []]).encode()).hexdigest()
