"""Pooling a folder, and what the report makes of it."""

import csv
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from hockey.errors import InputError
from hockey.offense.people import PEOPLE
from hockey.study import analysis, pooling
from hockey.study import sitting as sittings
from hockey.study.orders import order_for

FOLDER = Path("sittings")
FINE = analysis.Scale(span=99, step=0)


def places_of(numbers, names):
    return np.array(
        [[1 + order_for(number, names).index(name) for name in names] for number in numbers], float
    )


def test_two_defenses_get_the_textbook_crossover_test_also_with_unequal_groups():
    """Hills and Armitage's: a two-sample t test of half the change from the first place to the second."""
    places = places_of([1, 3, 5, 7, 9, 2, 4, 6], "ab")
    values = np.random.default_rng(1).normal(size=places.shape)
    half = (values[:, 1] - values[:, 0]) / 2
    found = analysis.measure("m", ["a", "b"], values, places, FINE)
    for ours, sign in ((found.contrasts[0].difference, -1), (found.per_place, 1)):
        expected = stats.ttest_ind(half[:5], sign * half[5:]).confidence_interval()
        assert (ours.low, ours.high) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("numbers", [range(1, 7), [1, 7, 13, 19, 2, 3, 4]], ids=["balanced", "lopsided"])
def test_practice_is_not_taken_for_a_difference_nor_a_difference_for_practice(numbers):
    places = places_of(numbers, "abc")
    values = np.array(numbers)[:, None] + 0.5 * places + [0, 0, 2]
    found = analysis.measure("m", list("abc"), values, places, FINE)
    assert [each.difference.mean for each in found.contrasts] == pytest.approx([0, 2, 2])
    assert found.per_place.mean == pytest.approx(0.5)


@pytest.mark.parametrize("numbers", [[1], [1, 2], [1, 3, 5, 7]])
def test_too_few_participants_or_a_single_order_give_no_interval(numbers):
    places = places_of(numbers, "ab")
    found = analysis.measure(
        "m", ["a", "b"], np.random.default_rng(1).normal(size=places.shape), places, FINE
    )
    assert found.contrasts[0].difference is None and found.per_place is None


def test_three_who_agree_leave_room_for_doubt_and_twelve_less(study, filled):
    """By hand: t × √(2/12 × (1/n₁ + 1/n₂) / 4), with t at 1 and at 10 degrees of freedom."""
    ours = study()
    sat = [filled(ours, number, {"static": 3, "fuzzy": 4}) for number in range(1, 13)]
    for size, margin in ((3, 12.706 * 0.25), (12, 2.228 * 0.11785)):
        fun, goals = (each.contrasts[0].difference for each in analysis.analyze(sat[:size]))
        assert (fun.low, fun.high) == pytest.approx((1 - margin, 1 + margin), abs=1e-3)
        assert (goals.low, goals.high) == pytest.approx((-margin / 4, margin / 4), abs=1e-3)


@settings(max_examples=100)
@given(
    st.sampled_from(["ab", "abc", "abcd"]), st.lists(st.integers(1, 12), min_size=3, max_size=7), st.data()
)
def test_every_interval_has_width_and_stays_on_the_scale(names, numbers, data):
    row = st.lists(st.sampled_from([1.0, 7.0]), min_size=len(names), max_size=len(names))
    values = np.array([data.draw(row) for _ in numbers])
    found = analysis.measure("m", list(names), values, places_of(numbers, names), analysis.Scale(6, 1))
    for each in filter(None, [found.per_place, *(each.difference for each in found.contrasts)]):
        assert -6 <= each.low <= each.mean <= each.high <= 6 and each.high - each.low > 0.1


def test_every_file_that_does_not_count_is_listed_with_the_reason(study, filled):
    ours = study()
    first, *_ = (filled(ours, number, to=FOLDER / f"pc{number}") for number in (1, 2, 3))
    filled(ours, 3, to=FOLDER, token="ffffffff")
    original = f"pc1/{first.file_name}"
    shutil.copy(FOLDER / original, FOLDER / "pc1" / f"{first.file_name} (1).ZIP")
    first.blocks[2].ratings.clear()
    sittings.write(FOLDER / "early.sitting", first, {})
    stopped = filled(ours, 4)
    stopped.blocks[2].ratings.clear()
    sittings.write(FOLDER / "stopped.sitting", stopped, {})
    filled(ours, 5, to=FOLDER, physics=1)
    filled(study(attacks=9), 6, to=FOLDER)
    for number in range(7, 17):
        filled(ours, number, to=FOLDER / "dry", simulated="skilled-varied")
    for deleted in (".Trashes", "$RECYCLE.BIN"):
        filled(ours, 17, to=FOLDER / deleted / "501")
    for name in ("torn.sitting", "._hidden.sitting", "notes.txt", "room2.zip"):
        (FOLDER / name).write_text("x")

    pool = pooling.gather(FOLDER)
    assert [each.participant for each in pool.sittings] == [1, 2, 3, 3]
    reasons = [each.reason for each in pool.left_out]
    assert reasons[:10] == ["simulated, and never pooled with people"] * 10
    assert reasons[10:] == [
        f"another state of {original}",
        f"played on other physics: version 1, not {first.physics}",
        "of another study: differs in attacks",
        f"a copy of {original}",
        "an archive: unpack it, if it holds sittings",
        "unfinished: participant 4 stopped at static, in place 2",
        "damaged, or not a sitting: File is not a zip file",
    ]
    assert len(pooling.gather(FOLDER, like=next((FOLDER / "dry").iterdir())).sittings) == 10


def test_the_number_of_an_unfinished_sitting_is_not_handed_out_and_its_second_start_is_told(
    study, filled, hockey
):
    ours = study()
    for number in (1, 4):
        stopped = filled(ours, number, token="ffffffff")
        stopped.blocks[2].ratings.clear()
        sittings.write(FOLDER / stopped.file_name, stopped, {})
    assert "(unfinished: participant 4 stopped at static" in hockey("study", "report").err
    for number in (1, 2, 3):
        filled(ours, number, to=FOLDER)
    assert "Numbers that also have an unfinished sitting: 1. " in hockey("study", "report").out
    page = Path("hockey-results/study.html").read_text("utf-8")
    assert re.findall(r">(\d+)<", page.partition("Next number with this order")[2]) == ["2", "5", "1", "6"]


def test_between_two_studies_of_one_size_the_user_chooses(study, filled):
    filled(study(), 1, to=FOLDER)
    filled(study(points=5), 2, to=FOLDER)
    with pytest.raises(InputError, match=r"differs in points\); choose with --like"):
        pooling.gather(FOLDER)


def test_the_report_has_the_differences_and_keeps_users_text_as_text(study, filled, hockey):
    name = "=1+$x^$<b>"
    ours = study(name="<script>", questions=[{"name": name, "text": "<i>?"}])
    for number, rating in enumerate([5, 6, 7, 6], 1):
        filled(ours, number, {"static": 2, "fuzzy": rating}, {"static": 3, "fuzzy": number % 2}, to=FOLDER)
    filled(ours, 5, to=FOLDER, simulated="skilled-varied")
    results = json.loads(hockey("study", "report", "--json").out)
    assert (results["participants"], results["simulated"]) == (4, False)
    assert [each["contrasts"][0]["difference"]["mean"] for each in results["measures"]] == [4, -0.625]

    page = Path("hockey-results/study.html").read_text("utf-8")
    assert not any(tag in page for tag in ("<script>", "<b>", "<i>"))
    assert 'class="best">+4.00' in page and "never pooled with people" in page
    rows = list(csv.DictReader(Path("hockey-results/study.csv").read_text("utf-8").splitlines()))
    assert [(row["participant"], row["defense"], row["goals"], row[f"'{name}"]) for row in rows[2:4]] == [
        ("2", "fuzzy", "0", "6"), ("2", "static", "3", "2"),
    ]  # fmt: skip
    assert len(Path("hockey-results/study-attacks.csv").read_text("utf-8").splitlines()) == 1 + 4 * 9


def test_a_dry_run_is_called_simulated_everywhere(study, hockey):
    study(attacks=1, warm_up=0)
    assert hockey("study", "simulate", "s.toml", "--participants", 3, "--seed", 1, "--workers", 1).status == 0
    assert "3 simulated participants" in hockey("study", "report", "simulated-sittings").out
    written = [*Path("simulated-sittings").iterdir(), *Path("hockey-results").iterdir()]
    assert len(written) == 3 + 4 and all(path.name.startswith("simulated-") for path in written)
    assert json.loads(Path("hockey-results/simulated-study.json").read_bytes())["simulated"] is True
    for table in Path("hockey-results").glob("*.csv"):
        who = {row["simulated"] for row in csv.DictReader(table.read_text("utf-8").splitlines())}
        assert who and who <= set(PEOPLE)
    assert "says nothing about people" in Path("hockey-results/simulated-study.html").read_text("utf-8")


def test_a_dry_run_comes_out_the_same_on_two_cores_and_with_recordings(study, hockey):
    study(defenses=["fuzzy", "elite"], attacks=3, warm_up=0)
    command = "study", "simulate", "s.toml", "--participants", 2, "--seed", 1
    assert hockey(*command, "--workers", 2, "--out", "quick").status == 0
    assert hockey(*command, "--workers", 1, "--out", "whole", "--record").status == 0
    quick, whole = (sorted(Path(each).iterdir()) for each in ("quick", "whole"))
    assert len(quick) == 2 and list(map(sittings.read, quick)) == list(map(sittings.read, whole))
    assert hockey("study", "recordings", whole[0]).out.count(".rec: ") == 2
    assert "simulate again with --record" in hockey("study", "recordings", quick[0]).err
