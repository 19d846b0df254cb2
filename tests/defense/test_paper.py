"""The paper's system: its memory, its offsets, and the trade-offs that make its choices matter."""

import tomllib
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hockey import defense
from hockey.adapt import Heat
from hockey.defense import Defense, Settings, offsets, tactics
from hockey.defense.answers import Answers
from hockey.defense.memory import ZoneMemory
from hockey.errors import InputError
from hockey.game import players, scenarios
from hockey.game.drill import Drill
from hockey.lab.runs import Job, play
from hockey.offense.scripted import designs
from hockey.offense.scripted.play import Attacker, Defender, Step
from hockey.offense.scripted.simulated import chance
from hockey.sim import Event


def test_three_actions_make_a_zone_hot_while_the_others_cool_slowly():
    memory = ZoneMemory(Heat(), "combined")
    seen = []
    for zone in (4, 4, 4, 5):
        memory.learn(zone, "P", None)
        seen.append((memory.zones[4].heat, memory.expected[4]))
    assert seen == [(0.25, None), (0.5, None), (0.75, "P"), (0.7, "P")]


def test_a_zone_keeps_its_totals_but_only_ten_events():
    memory = ZoneMemory(Heat(), "combined")
    for action in "PPP" + "SSPSSPSSPS":
        memory.learn(1, action, None)
    zone = memory.zones[1]
    assert (zone.history, zone.shots, zone.passes, zone.heat) == ("SSPSSPSSPS", 7, 6, 1.0)


@pytest.mark.parametrize(
    ("offset", "value"), [("fuzzy", 0.6525), ("skfuzzy", 0.6525), ("0.3", 0.3), ("initial", 0.71)]
)
def test_each_offset_controller_can_be_selected(offset, value):
    controller = offsets.build(defense.load("fuzzy", offset).settings)
    assert controller(0.75, 0.25) == pytest.approx(value, abs=0.06 if offset == "initial" else 1e-9)


def test_a_system_in_other_units_gives_the_same_offsets():
    data = offsets.load_rules("final").to_dict()
    for variable in data["inputs"] + data["outputs"]:
        variable["range"] = [10, 110]
        for each in variable["sets"]:
            each["triangle"] = [10 + 100 * x for x in each["triangle"]]
    assert offsets.build(Settings(rules=data))(0.75, 0.25) == pytest.approx(0.6525)


class Told(Defense):
    """A test double that is handed the attackers' next action, or its opposite."""

    def __init__(self, truthful):
        super().__init__(Settings(predictor="none"))
        self.truthful, self.passes_left = truthful, 0

    def learn(self, event, action):
        self.passes_left -= action == "P"

    def expect(self, view):
        self.play.trust = 1.0  # or the misled one would soon stop acting on it
        return "P" if (self.passes_left > 0) == self.truthful else "S"

    def answer(self):
        return None  # the first, always: the misled one would hedge here too


def test_knowing_the_next_action_saves_a_quarter_of_the_goals_or_more():
    goals = {}
    for truthful in (True, False):
        rng, drill = Random("told"), Drill(Told(truthful), 11)
        for _ in range(300):
            values = chance(rng)
            drill.defense.passes_left = int(values["passes"])
            drill.attack(designs.design(values))
        goals[truthful] = drill.goals
    assert goals[False] >= 20
    assert goals[True] <= goals[False] * 0.75


@pytest.mark.parametrize(("way", "better", "worse"), [("snipe", 0.0, 1.0), ("deke", 1.0, 0.0)])
def test_a_tight_gap_is_better_against_a_shooter_and_a_loose_one_against_speed(way, better, worse):
    person, play, goals = players.load(f"skilled-{way}"), scenarios.load("drill"), {}
    for offset in (better, worse):
        drill = Drill(defense.load(offset).build(), 12)
        goals[offset] = sum(drill.attack(*person.build(n).next(play)).outcome == "goal" for n in range(120))
    assert 1.5 * goals[better] < goals[worse], goals


def test_a_repeated_shot_gets_blocked_more_once_its_zone_is_hot():
    blocked = {}
    for name in ("static", "fuzzy"):
        drill = Drill(defense.load(name).build(), 13)
        blocked[name] = [drill.attack(scenarios.load("solo-shot")).outcome for _ in range(40)].count(
            "blocked"
        )
    assert blocked["fuzzy"] > 2 * blocked["static"]


@pytest.mark.parametrize("name", defense.NAMES)
def test_asking_for_explanations_changes_nothing_and_they_end_in_leaves(name):
    play, drills = scenarios.load("pass-and-shot"), [Drill(defense.load(name).build()) for _ in range(2)]
    asked = drills[1].defense
    leaves = {path for path, label in asked.tree.outline() if not label.endswith("?")}
    for _ in range(4):
        drills[0].attack(play)
        loop = drills[1].begin(play)
        while loop.step() and loop.call is None:
            asked.evidence()
            assert set(asked.explain().decision.paths) <= leaves
        drills[1].finish(loop)
    assert drills[0].checksum == drills[1].checksum


@pytest.mark.parametrize("count", range(6))
@pytest.mark.parametrize("name", ["fuzzy", "elite"])
def test_any_number_of_defenders_plays_against_five(name, count):
    play = scenarios.load("pass-and-shot")
    extra = tuple(Attacker(str(y), (0, y), steps=(Step(skate=(60, y)),)) for y in (-32, 0, 32))
    play = replace(
        play,
        attackers=play.attackers + extra,
        defenders=tuple(Defender((45, 8 * n - 16)) for n in range(count)),
    )
    drill = Drill(defense.load(name).build())
    assert any(attack.passes or attack.outcome == "stripped" for attack in map(drill.attack, [play] * 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "d.toml: holds no settings"),
        ("[[inputs]]", 'd.toml: inputs[0]: missing key "name"'),
        ("ofset = 1", 'd.toml: unknown key "ofset"'),
        ("offset = 1.5", "d.toml: offset: expected"),
        ('offset = "blurry"', 'd.toml: offset: unknown name "blurry"'),
        ('predictor = "oracle"', 'd.toml: predictor: unknown name "oracle"'),
        ('rules = "gone.fis"', "gone.fis: cannot read it"),
        ("[heat]\ngain = nan", "d.toml: heat.gain: expected"),
    ],
)
def test_wrong_settings_name_file_place_and_cause(hockey, tmp_path, text, message):
    (tmp_path / "d.toml").write_text(text)
    result = hockey("run", "solo-shot", "--defense", "d.toml")
    assert result.status == 2
    assert result.err.startswith(message)


@given(st.data(), st.sampled_from(["fuzzy", "elite"]))
def test_any_edit_of_the_settings_gives_a_clear_error_or_a_defense_that_plays(
    mutate, tmp_path_factory, data, name
):
    values = (
        st.floats()
        | st.floats(0, 1)
        | st.integers(-2, 70)
        | st.sampled_from(["crisp", "none", "mixture", "", "\0", []])
    )
    path = tmp_path_factory.getbasetemp() / "edited.toml"
    path.write_text(
        tomli_w.dumps(mutate(data, tomllib.loads((offsets.DATA / f"{name}.toml").read_text()), values))
    )
    try:
        drill = Drill(defense.load(str(path)).build())
    except InputError as error:
        assert str(path.parent) in str(error)
    else:
        assert all(drill.attack(scenarios.load("solo-shot")).ticks > 60 for _ in range(2))


def test_expecting_a_pass_does_not_leave_the_challenger_standing_as_the_passer_goes_by():
    assert play(Job(defense.load(), players.load("give-and-go"), 25, 45)).rate(5) < 0.4


def test_wrong_predictions_cost_trust_which_is_stored():
    drill = Drill(defense.load().build(), 26)
    for _ in range(5):
        drill.attack(scenarios.load("solo-shot"))
    assert drill.defense.memory.trust == 1
    person = players.load("skilled-varied").build(26)
    for _ in range(25):
        drill.attack(*person.next(scenarios.load("drill")))
    copy = defense.load().build()
    copy.import_memory(drill.defense.export_memory())
    assert copy.memory.trust == drill.defense.memory.trust < tactics.TRUSTED


@pytest.mark.parametrize(("expected", "answers"), [("S", ["block", "step up"]), ("P", ["jump", "collapse"])])
def test_it_changes_an_answer_that_is_scored_on_twice_and_remembers_that(expected, answers):
    memory, given = None, []
    for scores in (False, False, True, True, False):
        mind = defense.load().build()
        if memory:
            mind.import_memory(memory)
        Drill(mind).begin(scenarios.load("pass-and-shot")).step()
        mind.play.expected = expected
        given.append(mind.answer())
        if scores:
            mind.observe(Event(160, "goal", 0, 1, 89, 0))
        memory = mind.export_memory()
    assert given == [answers[0]] * 4 + [answers[1]]


def test_a_goal_that_was_not_expected_is_held_against_no_answer():
    mind = defense.load().build()
    Drill(mind).begin(scenarios.load("pass-and-shot")).step()
    mind.observe(Event(160, "goal", 0, 1, 89, 0))
    assert mind.memory.answers.scores == {}


def test_it_learns_to_stop_a_slap_shot_from_the_point():
    def conceded(wipe):
        person = players.load("skilled-slap")
        return fmean(play(Job(defense.load(), person, seed, 15, wipe)).rate(3) for seed in range(1, 9))

    assert conceded(wipe=False) < 0.75 * conceded(wipe=True)


def test_a_give_and_go_that_beats_its_first_answer_is_stopped_by_another(monkeypatch):
    def conceded():
        exploit = players.load(Path(__file__).parent / "beats-the-jump.toml")
        return fmean(play(Job(defense.load(), exploit, seed, 20)).rate(8) for seed in (1, 2))

    with_others = conceded()
    monkeypatch.setattr(Answers, "beaten", lambda *blame: None)
    assert with_others < 0.25 and conceded() > 0.5
