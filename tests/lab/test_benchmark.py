"""The benchmark's cast, its arithmetic and its files. Nothing here depends on how often anything scores."""

import json
from math import cos, pi, sin
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from hockey.game.scorer import Line
from hockey.lab import games, intervals, runs, studies
from hockey.lab.motion import Motion
from hockey.lab.studies.benchmark import cast
from hockey.offense.people.habits import WAYS
from hockey.sim import Event


@pytest.fixture
def staged(monkeypatch):
    """Runs and games with known results. `elite` stops all from its third attack on, or half without its lean."""

    def run(job):
        recall = job.defense.settings.recall
        conceded = 1 if job.wipe or not recall else 0 if recall.lean else 0.5
        goals = [n < 2 or n % 2 < 2 * conceded for n in range(job.attacks)]
        return runs.Run(["goal" if each else "saved" for each in goals], [])

    def game(defense, attacker, matchup, seed):
        goals = 1 if defense.settings.recall else 4
        return games.Played(Line("a", 2), Line("b", goals), [2, goals], [])

    monkeypatch.setattr(runs, "play", run)
    monkeypatch.setattr(games, "play", game)


def test_each_figure_comes_from_the_right_pair(staged):
    results = studies.run("benchmark", "elite", workers=1).results

    def of(contrasts, defense):
        return [each for each in contrasts if each.defense == defense and each.attacker not in WAYS]

    assert results.standard and results.defenses == ["static", "elite"]
    names = "static", "elite", "elite, no lean", "elite, wiped"
    assert [of(results.drills, name)[0].ratio.mean for name in names] == [1, 0, 0.5, 1]
    assert [of(results.memory, name)[0].difference.mean for name in names[:2]] == [0, -1]
    assert {each.attacker for each in results.memory} == {cast.HABITS, *WAYS}
    assert [each.difference.mean for each in results.lean] == [-0.5]
    # Without its lean it stops one of attacks 3 to 5, and in the end one of two.
    assert of(results.gains, "elite, no lean")[0].share.mean == pytest.approx(2 / 3)
    goals, wins, losses = of(results.matches, "elite")
    assert (goals.ratio.mean, wins.difference.mean, losses.value.mean) == (0.25, -1, 1)


def test_no_defense_can_pass_for_the_baseline(staged):
    results = studies.run("benchmark", {"static": 0.123}, workers=1, seed=1).results
    assert results.defenses == ["static", "static (yours)"] and not results.standard


def test_all_four_defenses_give_fuzzy_against_crisp(staged):
    contrasts = studies.run("benchmark", workers=1, ablations=False).results.fuzzy_against_crisp
    assert {(each.defense, each.baseline) for each in contrasts} == {("fuzzy", "crisp")}
    assert len({each.measure for each in contrasts}) == 4


def test_every_way_is_played_at_every_level_on_seeds_of_its_own():
    chosen = cast.choose({}, 6, 0)
    entries = [entry for each in (*chosen.studied.values(), *chosen.teams.values()) for entry in each]
    assert len({entrant.name for entrant, _ in entries}) == 3 * len(WAYS)
    assert len({seed for _, seed in entries}) == len(entries) == 8 * len(WAYS)


def test_a_users_attacker_is_played_in_drills_and_matches(hockey):
    options = "--runs", 2, "--attacks", 3, "--minutes", 0.05, "--workers", 1, "--no-ablations", "--json"
    result = hockey("lab", "--study", "benchmark", "--defense", "static", "--attacker", "solo-shot", *options)
    results = json.loads(result.out)
    assert [(each["attacker"], each["baseline"]) for each in results["rivals"]] == [("solo-shot", cast.RIVAL)]
    assert {each["attacker"] for each in results["matches"]} == {"solo-shot"}
    assert results["movement"][0]["value"]["mean"] > 0
    assert "not at its standard size" in Path("hockey-results/benchmark.html").read_text()


def test_at_the_ends_of_a_ratios_interval_the_paired_test_is_just_significant():
    values, baseline = [0.1, 0.2, 0.15, 0.3, 0.1], [0.3, 0.35, 0.4, 0.5, 0.2]
    found = intervals.ratio(values, baseline)
    for end in found.low, found.high:
        assert stats.ttest_rel(values, [end * each for each in baseline]).pvalue == pytest.approx(0.05)
    assert intervals.ratio(values, [0, 0, 0, 0, 0.2]) is None


@given(st.lists(st.integers(0, 20), min_size=2, max_size=12))
def test_no_interval_of_goals_goes_below_zero_or_claims_that_none_can_be_scored(goals):
    for found in intervals.amount(goals), intervals.rate([each / 20 for each in goals], 20):
        assert 0 <= found.low <= found.mean <= found.high > 0
        assert "-" not in found.percent() + found.number()


def test_motion_tells_a_steady_turn_from_a_shuffle():
    push, shuffle, turn = Motion(), Motion(), Motion()
    push.add([[complex(n, 0)] for n in range(12)])
    shuffle.add([[complex(n % 2, 0)] for n in range(12)])  # 10 ft/s² one way, then the other
    turn.add([[20 * complex(cos(n * pi / 20), sin(n * pi / 20))] for n in range(12)])
    assert (push.mean_jerk, shuffle.mean_jerk) == pytest.approx((0, 200))
    assert [each.reversals_a_minute for each in (push, shuffle, turn)] == pytest.approx([0, 600, 0])


def test_a_tip_is_a_shot_from_where_it_was_tipped_and_a_later_save_is_not_its_own():
    story = [("shot", 0, 35), ("tipped", 0, 80), ("blocked", 1, 82), ("recovered", 0, 80), ("saved", 1, 86)]
    events = [Event(0, kind, team, 0, x, 0) for kind, team, x in story]
    assert runs.shots_in(events) == [runs.Shot(80, 0, "blocked")]
