"""The functions of `hockey.lab`, their results, and users' own trees and inputs in `compare` and `tune`."""

import json
import pickle
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from hockey import defense, fuzzy, lab
from hockey.adapt import Branch
from hockey.defense import Settings, offsets, tactics
from hockey.defense.settings import Gap
from hockey.errors import InputError
from hockey.game.log import Event, Game
from hockey.lab import exploit, tuning

ODD = "<script>$x$\x1b</script>"


def rules(*names):
    """The offset is 1 wherever the last input is high, and 0 where it is low."""
    sets = [{"name": "low", "ramp_down": [0.2, 0.8]}, {"name": "high", "ramp_up": [0.2, 0.8]}]
    gaps = [{"name": "tight", "constant": 0}, {"name": "loose", "constant": 1}]
    return fuzzy.from_dict(
        {
            "inputs": [{"name": name, "range": [0, 1], "sets": sets} for name in names],
            "outputs": [{"name": "offset", "range": [0, 1], "sets": gaps}],
            "rules": [
                f"if {names[-1]} is low then offset is tight",
                f"if {names[-1]} is high then offset is loose",
            ],
        }
    )


asked = []


def counted(play, me):
    asked.append(play.gap)


class Mine(defense.Defense):
    tree = Branch(counted, yes=tactics.guard_slot, no=tactics.TREE)
    inputs = {"wing": lambda defense, view: abs(view.puck.y) / 42.5}  # noqa: RUF012


def is_flat(result):
    same_columns = len({tuple(row) for row in result}) == 1
    plain = {type(cell) for row in result for cell in row.values()} <= {str, int, float, bool, type(None)}
    return same_columns and plain and json.loads(json.dumps(result)) == result


def test_importing_the_lab_loads_none_of_its_libraries():
    code = "import sys, hockey.lab; assert not {'matplotlib', 'scipy', 'joblib'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_compare_slices_the_surface_and_measures_the_other_inputs_on_the_way_in():
    result = lab.compare(rules("distance", "heat", "speed"))
    slices = [axes.images[0].get_array() for axes in result.figures["slices-fuzzy"].axes[:3]]
    assert [(each.min(), each.max()) for each in slices] == [pytest.approx((cut, cut)) for cut in (0, 0.5, 1)]
    assert is_flat(result) and result[0]["speed"] < 0.2 < 0.6 < result[-1]["speed"]
    assert all(row["fuzzy"] == pytest.approx(min(max((row["speed"] - 0.2) / 0.6, 0), 1)) for row in result)
    assert [axes.texts[0].get_text() for axes in result.figures["rules-own"].axes] == ["tight", "loose"]


@pytest.mark.parametrize("names", [("wing",), ("heat", "angle", "score", "wing")])
def test_compare_takes_any_number_of_a_classes_inputs(names):
    result = lab.compare(defense.load(Mine, rules(*names)))
    assert result[0]["wing"] > 0.8 and result[0]["fuzzy"] == 1 and result[-1]["fuzzy"] == 0
    assert [axes.get_xlabel() for axes in result.figures["sets"].axes] == list(names)


def test_compare_plots_a_tuned_file_beside_what_it_was_tuned_from(hockey, tmp_path):
    before, after = (defense.load(Settings(gap=Gap(least, 10))) for least in (2, 6))
    defense.Recipe("tuned", after.settings, tuned_from=before.settings).save("tuned.toml")
    old, new = lab.compare("tuned.toml").figures["beside-gap"].axes[0].lines
    assert (old.get_ydata()[-1], new.get_ydata()[-1]) == pytest.approx((2 + 9.2, 6 + 9.2))
    assert ["gap.least", "2.0", "6.0"] in map(
        str.split, hockey("compare", "--offset", "tuned.toml").out.splitlines()
    )
    assert (tmp_path / "hockey-results/beside-sets.png").exists()
    assert "give it as --defense" in hockey("run", "solo-shot", "--offset", "tuned.toml").err


def test_a_fixed_offset_is_plotted_only_beside_another():
    assert list(lab.compare(0.25).figures) == ["beside-gap"]
    with pytest.raises(InputError, match="holds no rules to compare"):
        lab.compare("static")


def test_a_users_own_tree_and_inputs_are_tuned_and_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "ATTACKS", 1)
    asked.clear()
    result = lab.tune(defense.load(Mine, rules("speed", "wing"), "ngram"), "long-shot", rounds=1, workers=1)
    after = {row["setting"]: row["after"] for row in result}
    assert is_flat(result) and asked and after == result.data["values"]
    assert [name for name in after if name.startswith("sets.")] == ["sets.speed", "sets.wing"]
    result.defense.save(tmp_path / "tuned.toml")
    loaded = defense.load(Mine, settings=tmp_path / "tuned.toml")
    built = loaded.build()
    assert (type(built), built.settings.predictor, built.settings.gap.least) == (
        Mine,
        "ngram",
        after["gap.least"],
    )
    assert loaded.tuned_from.gap == Gap() and list(result.figures) == ["beside-gap", "beside-sets"]


def test_tuning_moves_the_centers_of_curved_sets_and_keeps_their_widths():
    data = offsets.load_rules("final").to_dict()
    data["inputs"][1]["sets"][1] = {"name": "medium", "gaussian": [0.2, 0.5]}
    tuned = tuning.apply(Settings(rules=data), ["distance", "heat"], {"sets.heat": 1.0})
    assert tuned.rules["inputs"][1]["sets"][1]["gaussian"] == [0.2, 0.25]


def test_tuning_bends_sets_that_run_from_end_to_end():
    data = offsets.load_rules("final").to_dict()
    for each in data["inputs"][1]["sets"]:
        each["triangle"] = [0, 0, 1] if each["name"] == "low" else [0, 1, 1]
    assert "sets.heat" in tuning.knobs(Settings(rules=data), ["distance", "heat"])
    tuned = tuning.apply(Settings(rules=data), ["distance", "heat"], {"sets.heat": 1.0})
    low = offsets.rules_of(tuned).inputs[1].sets["low"]
    assert [low(x) for x in (0, 0.25, 1)] == [1, 0.5, 0]


def test_a_tournament_is_a_table_that_shows_users_names_as_text():
    result = lab.tournament({"tight": 0.1, ODD: Mine}, "repeat", runs=2, attacks=3, workers=1)
    cell = result.data["cells"][1]
    assert is_flat(result) and [row["defense"] for row in result] == ["tight", ODD]
    assert [result[1][f"difference{end}"] for end in ("", "_low", "_high")] == list(
        cell["difference"].values()
    )
    page = BeautifulSoup(result._repr_html_(), "html.parser")
    assert not page.script and ODD in [each.text for each in page("th")] and len(page("img")) == 3
    assert "\x1b" not in repr(result) and "tight" in repr(result)
    assert result.figures["shot-maps"]._repr_png_().startswith(b"\x89PNG")
    assert pickle.loads(pickle.dumps(result)).data == result.data


def test_what_a_search_finds_can_enter_a_tournament(monkeypatch):
    monkeypatch.setattr(exploit.Effort, "of", lambda *_: exploit.Effort(1, 0, 2, 2, 3, 0))
    result = lab.search(Mine(), rounds=1, workers=1)
    [winner] = [row for row in result if row["winner"]]
    assert is_flat(result) and result.winner is result.finds["drill"][winner["kind"]]
    assert len(lab.tournament("static", result.winner, runs=2, attacks=3, workers=1)) == 1


def test_scout_takes_games():
    shots = [Event("shot", ODD, period=1, clock=600 - n, x=95, y=10) for n in range(10)]
    result = lab.scout(Game(ODD, "Owls", shots))
    assert is_flat(result) and [(row["zone"], row["shots"]) for row in result if row["shots"]] == [(8, 10)]
    assert result.team().history[8] == "S" * 10 and "<script>" not in result._repr_html_()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lab.tune(rounds=0), "rounds: must be"),
        (lambda: lab.tune(runs=1.5), "runs: must be"),
        (lambda: lab.tune(attackers=3), "is no attacker"),
        (lambda: lab.search(workers=0), "at least 1"),
        (lambda: lab.scout(3), "holds no games"),
        (lambda: lab.scout([]), "nothing to scout"),
        (lambda: lab.compare(None), "is no defense"),
    ],
)
def test_bad_arguments_are_refused_by_name(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
