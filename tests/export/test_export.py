"""An exported defense compiles, and decides as ours does at every decision of a run."""

import json
import re
from random import Random
from types import SimpleNamespace

import pytest

from hockey import defense, export, fuzzy
from hockey.adapt import Branch, Heat
from hockey.defense import Defense, Settings, offsets, tactics
from hockey.defense.settings import Gap
from hockey.errors import InputError
from hockey.export import vectors
from hockey.export.blueprint import Blueprint
from hockey.sim import Controller, Event
from tests import compilers

SUFFIXES = {"c": ".c", "csharp": ".cs", "gdscript": ".gd"}


@pytest.fixture(params=SUFFIXES)
def to(request):
    compilers.need(*compilers.TOOLS[SUFFIXES[request.param]])
    return request.param


@pytest.fixture
def short_run(monkeypatch):
    monkeypatch.setattr(vectors, "ATTACKS", 3)


def check(folder, status=0):
    """Runs the command that the runner's opening comment gives, but with warnings as errors."""
    (runner,) = folder.glob("*[cC]heck.*[csd]")
    sources = sorted(folder.glob(f"*{runner.suffix}"))
    if runner.suffix == ".gd":
        return compilers.run(folder, "godot3-server", "-s", runner.name, status=status)
    if runner.suffix == ".cs":
        compilers.run(folder, *compilers.MCS, *sources, "-out:check.exe")
        return compilers.run(folder, "mono", "check.exe", status=status)
    compilers.run(folder, *compilers.GCC, *sources, "-lm", "-o", "check")
    return compilers.run(folder, folder / "check", status=status)


def passes(folder):
    """The vectors' lines, once the export has agreed with each."""
    (data,) = folder.glob("*[vV]ectors.*")
    lines = [re.findall(r"[-+.\w#]+", line) for line in data.read_text().splitlines()]
    count = sum(line[:1] in (["decide"], ["act"]) for line in lines)
    assert f"{count} of {count} checks agree" in check(folder)
    for each in folder.glob("*.gd"):
        compilers.functions_in_gdscript_4(each)
    return [line for line in lines if line]


def test_the_papers_defense(hockey, tmp_path, to):
    result = hockey("export", "fuzzy", "--to", to, "--out", "game", "--json")
    assert sorted(json.loads(result.out)["files"]) == sorted(
        f"game/{p.name}" for p in (tmp_path / "game").iterdir()
    )
    lines = passes(tmp_path / "game")
    decisions = [line for line in lines if line[0] == "decide"]
    assert len(decisions) > 1000 and {line[-1] for line in decisions} == {"nothing", "shot", "pass"}
    leaves = {text for _, text in tactics.TREE.outline() if not text.endswith("?")}
    assert {line[-1] for line in lines if line[0] == "act"} == {
        f"do {leaf}".replace(" ", "_") for leaf in leaves
    }


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"(?i)(gap_?least = )", r"\1 0.000001 + "),
        (r"(?i)(ask_?puck_?loose\([^)]*\))(\)\s+\{|:)", r"\1 == (1 > 2)\2"),
    ],
    ids=["number", "tree"],
)
def test_the_runner_fails_on_a_wrong_export(tmp_path, to, short_run, right, wrong):
    (source,) = [
        path
        for path in export.save("fuzzy", to, tmp_path)
        if path.stem.endswith("efense") and path.suffix != ".h"
    ]
    text, changes = re.subn(right, wrong, source.read_text())
    source.write_text(text)
    assert changes and "The first to differ is on line" in check(tmp_path, status=1)


def default(play, me):
    """*/ A keyword in C, and a comment that ends in \\"""
    return play.x > 50


def größe(play, me):
    return me.index == 0


def free(play, me):
    return tactics.guard_slot(play, me)


def ramps(name, low, high):
    sets = [{"name": "little", "ramp_down": [low, high]}, {"name": "much", "ramp_up": [low, high]}]
    return {"name": name, "range": [low, high], "sets": sets}


RULES = {
    "inputs": [
        ramps("int", -1, 1),
        ramps("Confidence", 0, 100),
        ramps("speed", 0, 30),
        ramps("distance", 0, 77),
    ],
    "outputs": [ramps("gap", 2, 12)],
    "rules": [
        "if int is much and speed is much then gap is much",
        "if Confidence is much or distance is little then gap is little",
    ],
}


class Wary(Defense):
    tree = Branch(
        default,
        yes=Branch(größe, yes=tactics.TREE, no=free),
        no=Branch(
            lambda play, me: play.y > 0,
            yes=Branch(lambda play, me: play.y > 9, free, tactics.chase_puck),
            no=free,
        ),
    )
    inputs = {"int": lambda defense, view: abs(view.puck.y) / 40}  # noqa: RUF012


def test_a_users_tree_inputs_and_tuned_settings(tmp_path, to, short_run):
    tuned = Settings(rules=RULES, foresight=0.83, heat=Heat(0.4312, 0.0171, 0.3), gap=Gap(4.27, 17.9))
    paths = export.save(defense.load(Wary, settings=tuned), to, tmp_path)
    decisions = [line for line in passes(tmp_path) if line[0] == "decide"]
    assert len({line[-3] for line in decisions}) > 100  # offsets
    assert "In Python: me.index == 0" in paths[0].read_text()
    assert re.search(r"(?i)speed_?share: FILL IN, from 0 to 1\. The carrier's", paths[0].read_text())


@pytest.mark.parametrize("options", [("static",), ("crisp", "--predictor", "ngram")], ids=" ".join)
def test_the_other_built_in_defenses(hockey, tmp_path, to, short_run, options):
    assert hockey("export", *options, "--to", to).status == 0
    assert len(passes(tmp_path / "hockey-export")) > 100


@pytest.mark.parametrize("predictor", ["frequency", "ngram", "combined"])
@pytest.mark.parametrize("threshold", [0.5, -1])
def test_the_blueprint_follows_a_long_memory(predictor, threshold):
    """Far more actions than a run has, so that histories overflow and totals tie."""
    rules = RULES | {
        "inputs": [ramps("heat", 0, 1), ramps("confidence", 0, 1)],
        "rules": ["if confidence is much then gap is much"],
    }
    real = Defense(Settings(rules=rules, predictor=predictor, heat=Heat(threshold=threshold)))
    ours, rng = Blueprint(real, "test"), Random(1)
    for _ in range(1500):
        x, y, action = rng.choice([10, 60, 60, 80]), rng.choice([0, 0, 30]), rng.choice("SP")
        real.learn(SimpleNamespace(x=x, y=y), action)
        (ours.learn_shot if action == "S" else ours.learn_pass)(x, y)
        ours.decide(x, y, 0.0, 0.0)
        real.play = SimpleNamespace(zone=ours.zone, expected=real.memory.expected[ours.zone])
        assert ours.zone_heat == [zone.heat for zone in real.memory.zones]
        assert (ours.shot_expected, ours.pass_expected) == (
            real.play.expected == "S",
            real.play.expected == "P",
        )
        assert ours.confidence == real.inputs["confidence"](real, None)


def test_the_gaps_formula_is_read_from_the_running_code(tmp_path, monkeypatch, short_run):
    def feet(self, offset: float) -> float:
        return max(self.least, 2 + self.range * offset**1.5) if 0 < offset < 0.9 else 30.0

    compilers.need("gcc")
    monkeypatch.setattr(Gap, "feet", feet)
    export.save("fuzzy", "c", tmp_path)
    assert "30.0" in {line[-2] for line in passes(tmp_path) if line[0] == "decide"}


class Guesser(Defense):
    def expect(self, view):
        return "S"


class Deaf(Defense):
    def observe(self, event: Event):
        if event.kind != "shot":
            super().observe(event)


class Statue(Controller):
    defends = True

    def act(self, view):
        return []


class Vast(Defense):
    tree = tactics.TREE
    for _ in range(40):
        tree = Branch(default, tree, tree)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("elite", 'elite: cannot export "elite"'),
        (
            Settings(predictor="hierarchical"),
            'predictor "hierarchical".*Choose "frequency", "ngram", "combined" or "none"',
        ),
        (Settings(predictor="mixture"), 'cannot export the predictor "mixture"'),
        (Settings(predictor="shannon"), 'cannot export the predictor "shannon"'),
        (Settings(predictor="mindreader"), 'cannot export the predictor "mindreader"'),
        (Settings(offset="skfuzzy"), 'cannot export the offset "skfuzzy"'),
        (
            fuzzy.from_dict(offsets.load_rules("final").to_dict() | {"defuzzifier": "mom"}),
            'defuzzifier "mom"',
        ),
        (Guesser, 'Guesser: cannot export its own "expect"'),
        (Deaf, "Deaf: cannot export it, as it decides in a way of its own"),
        (Statue, "Statue: cannot export a controller of your own"),
        (Vast, "cannot export a tree of over 2,000 nodes"),
    ],
)
def test_what_cannot_be_exported_is_refused_by_name(tmp_path, short_run, given, cause):
    with pytest.raises(InputError, match=cause):
        export.save(given, "c", tmp_path)
    assert not list(tmp_path.iterdir())


def test_the_command_keeps_files_and_names_the_languages(hockey, tmp_path, short_run):
    (tmp_path / "2 fast!.toml").write_text("foresight = 1\n")
    (tmp_path / "My2FastDefenseCheck.cs").write_text("mine")
    refused = hockey("export", "2 fast!.toml", "--to", "C#", "--out", ".")
    assert refused.status == 2 and "--force" in refused.err and len(list(tmp_path.iterdir())) == 2
    assert hockey("export", "2 fast!.toml", "--to", "cs", "--out", ".", "--force").status == 0
    assert "class My2FastDefense" in (tmp_path / "My2FastDefense.cs").read_text()
    assert '"c", "csharp" or "gdscript"' in hockey("export", "--to", "rust").err
