"""Sentences, TOML and .fis files: reading, writing and refusing."""

import json
import re
import shutil
import subprocess

import numpy as np
import pytest

from hockey import fuzzy
from hockey.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::hockey.fuzzy.GapWarning")

FIS = """\
% Fan speed
[System]
Name='fan'
Type='mamdani'
NumInputs=2
NumOutputs=1
NumRules=2
AndMethod='min'
OrMethod='max'
ImpMethod='min'
AggMethod='max'
DefuzzMethod='centroid'

[Input1]
Name='room heat'
Range=[0 10]
NumMFs=2
MF1='cold':'trimf',[0 0 10]
MF2='100% hot':'trapmf',[0 10 11 12]

[Input2]
Name='damp'
Range=[0 1]
NumMFs=1
MF1='wet':'trimf',[0 1 1]

[Output1]
Name='fan'
Range=[0 12]
NumMFs=2
MF1='slow':'trimf',[0 2 4]
MF2='fast':'trimf',[6 9 12]

[Rules]
1 -1, 1 (1) : 1
2 1, 2 (0.5) : 2
"""
CURVES = {
    "gaussian": [2, 4],
    "gaussian2": [1, 3, 2, 6],
    "bell": [2, 3, 5],
    "sigmoid": [-2, 4],
    "sigmoid_difference": [5, 2, 1, 4],
    "sigmoid_product": [2, 3, -1, 6],
    "s": [2, 6],
    "z": [2, 6],
    "pi": [-1, 3, 5, 9],
}
FAN = (1.5 * 2 + 1.3125 * 9) / (1.5 + 1.3125)  # at (5, 0), where the rules fire at 0.5 and 0.25


@pytest.fixture
def load(tmp_path):
    def load(text, name="fan.fis", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return fuzzy.load(tmp_path / name)

    return load


def test_fis_rules_become_sentences(load):
    assert [str(rule) for rule in load(FIS).rules] == [
        'if "room heat" is cold and damp is not wet then fan is slow',
        'if "room heat" is "100% hot" or damp is wet then fan is fast with 0.5',
    ]


@pytest.mark.parametrize(
    "text",
    [
        FIS,
        FIS.upper(),
        FIS.replace("\n", " \r\n\r\n  "),
        FIS.replace("=", " = ").replace("':'", "' : '"),
        FIS.replace("'", '"'),
        FIS.replace("Range=[0 10]", "Range=[0, 10]; # degrees"),
        FIS.replace("[0 2 4]", "[0,2,4]"),
        FIS.replace("[0 0 10]", "[0 0 10 0]"),
        FIS.replace("11 12]", "Inf Inf]"),
        FIS.replace("'fast'", "'slow'"),
        FIS.replace("1 -1, 1 (1) : 1", "1.000 -1.000 , 1.000 (1.000) : 1"),
        FIS.replace("1 -1, 1", "1 -1 1"),
        FIS.replace("[0 2 4]", "[0 2 \\\n 4]"),
        FIS.replace("Name='fan'", "Name='👩\u200d💻\u00a0fan'"),
        "My fan controller\n" + FIS,
        FIS.replace("NumRules=2", "NumRules=9"),
        FIS.replace("NumRules=2", "NumRules=0"),
        FIS.replace("NumMFs=2", "NumMFs=1"),
        FIS.replace("NumMFs=1", "NumMFs=3"),
        FIS.replace("NumInputs=2", "NumInputs=3"),
        re.sub(r"Num\w+=\d", "", FIS),
        FIS.replace("MF2=", "MF1="),
        FIS.replace("MF2=", "MF4="),
        FIS.replace("[0 0 10]", "[0 0 10 0.5]"),
        FIS.replace("[6 9 12]", "[6 9 12 15 18]"),
    ],
)
def test_fis_as_people_write_it(load, text):
    assert load(text)(5, 0) == pytest.approx(FAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_fis_as_windows_saves_it(load, encoding):
    assert load(FIS.replace("damp", "humidité"), "FAN.FIS", encoding).inputs[1].name == "humidité"


def test_sugeno_adds_repeated_conclusions_whatever_the_file_says(load):
    text = FIS.replace("mamdani", "sugeno").replace("centroid", "wtaver").replace("NumRules=2", "NumRules=3")
    text = text.replace("'trimf',[0 2 4]", "'constant',[2]").replace("'trimf',[6 9 12]", "'linear',[1 3 4]")
    assert load(text + "1 0, 1 (1) : 1")(5, 0) == pytest.approx((0.5 * 2 + 0.25 * 9 + 0.5 * 2) / 1.25)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("AndMethod='min'", "AndMethod='einstein_product'", 'line 8: AndMethod "einstein_product" is not'),
        ("centroid", "wtaver", 'line 12: DefuzzMethod "wtaver" is not supported'),
        ("mamdani", "tsukamoto", 'line 4: the type "tsukamoto" is not supported'),
        ("trapmf", "spikemf", 'line 19: the shape "spikemf" is not supported'),
        ("1 -1,", "1.3 -1,", "line 35: hedges such as 1.3"),
        ("1 -1,", "3 -1,", 'line 35: "room heat" has no set 3'),
        ("1 -1,", "1,", "line 35: the rule has 1 numbers for 2 inputs"),
        ("1 -1,", "0 0,", "line 35: the rule has no condition"),
        ("(0.5)", "(2)", "line 36: the weight must be from 0 to 1"),
        ("(0.5)", "(0,5)", "line 36: expected a rule|line 36: expected one number"),
        (": 2", ": 3", "line 36: a rule ends in 1"),
        ("[Input", "[Inptu", r"\[Input1\]: this section is missing"),
        ("1 -1, 1 (1) : 1\n2 1, 2 (0.5) : 2", "", r"\[Rules\]: expected 1 to 10,000 rules, found 0"),
        ("MF1='slow'", "MF3='slow'", "line 32: MF2 comes after MF3"),
        ("[0 1 1]", "[0 1 1]\nHeight=2", 'line 26: "height" is not supported'),
        ("[0 2 4]", "[0,2, 2,4, 4,5]", "line 31: .* decimal commas"),
        (
            "'centroid'",
            "'centroid'\nTypeReductionMethod='ekm'",
            "line 13: TypeReductionMethod: this is a type-2",
        ),
        ("MF1='wet'", "MF1U='wet'", "line 25: MF1U: this is a type-2"),
        ("mamdani", "mamdani-type2", "line 4: .* this is a type-2"),
        ("'trapmf',[0 10 11 12]", "'itrapatype2',{[0 1 2 3],1}", "line 19: .* this is a type-2"),
        ("Range=[0 12]", "Range=[0 12]\nLockPrevious=1", "line 30: LockPrevious other than 0"),
        ("Range=[0 12]", "Range=[0 12]\nRange=[0 1]", 'line 30: "Range" comes twice'),
        ("[0 2 4]", "[0,2 4]", "line 31: .* decimal commas"),
        ("[0 2 4]", "[4 2 0]", '"slow" of "fan".*left to right'),
    ],
)
def test_bad_fis(load, old, new, message):
    with pytest.raises(InputError, match=message):
        load(FIS.replace(old, new))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("IF X IS Low THEN y is SMALL", "if x is low then y is small"),
        ("If (x is low), then (y is big) with weight .5", "if x is low then y is big with 0.5"),
        ("if not x is not 'low' then y is big, y is small", "if x is low then y is big and y is small"),
        ("if x is low or (x is high and x is low) then y is big", "if x is low or x is high and x is low"),
        ("if (x is low or x is high) and x is low then y is big", "if (x is low or x is high) and x is low"),
    ],
)
def test_sentences(small, typed, printed):
    assert str(fuzzy.from_dict(small | {"rules": [typed]}).rules[0]).startswith(printed)


def test_and_binds_tighter_than_or(small):
    system = fuzzy.from_dict(small | {"rules": ["if x is low or x is low and x is high then y is big"]})
    assert system.explain(2.5)["rules"][0]["strength"] == 0.75


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("if x is lwo then y is big", 'no set is named "lwo": the sets of "x" are "low" and "high"'),
        ("if y is big then y is big", 'no input is named "y"'),
        ("if x is very low then y is big", 'the hedge "very" is not supported'),
        ("if x is low", 'expected "then", found the end of the rule'),
        ("if (x is low then y is big", 'expected ")", found "then"'),
        ("if x is low then y is big or y is small", 'expected the end of the rule, found "or"'),
        ("if x is low then y is big with nan", "expected a weight from 0 to 1"),
        ("if x is low then y is big with 0,5", 'expected the end of the rule, found ","'),
        ("if " + "(" * 9999, "brackets go deeper than the limit of 16"),
        ("if " + "x is low and " * 65, "more than the limit of 64 clauses"),
    ],
)
def test_bad_sentences(small, rule, message):
    with pytest.raises(InputError, match=re.escape(f"mine.toml: rules[0]: {message}")):
        fuzzy.from_dict(small | {"rules": [rule]}, "mine.toml")


def test_the_longest_rule_runs(small):
    small["rules"] = [f"if {' and '.join(['x is low'] * 64)} then y is big"]
    assert fuzzy.from_dict(small | {"and": "prod"}).explain(5)["rules"][0]["strength"] == 0.5**64


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"range": [3, 3]}, "outputs[0]: the range must run from low to high"),
        ({"range": [0, float("inf")]}, "outputs[0]: inf is not a number from"),
        ({"default": float("nan")}, "nan is not a number"),
        (
            {"sets": [{"name": n, "points": [[2, 0], [2, 0.5], [2, 0]]} for n in ("small", "big")]},
            "has no area and is not one spike",
        ),
        ({"sets": []}, '"y" has no sets'),
        ({"color": "red"}, 'outputs[0]: unknown key "color"'),
        ({"sets": [{"name": "a", "triangel": [0, 1, 2]}]}, 'found "triangel"'),
        ({"sets": [{"name": "a", "triangle": [0, 1]}]}, '"triangle" takes 3 numbers'),
        ({"sets": [{"name": "a", "gaussian": [0, 1]}]}, "the width cannot be 0"),
        ({"sets": [{"name": "a", "points": [[0, 2]]}]}, "memberships from 0 to 1"),
        ({"sets": [{"name": "a", "linear": [1]}]}, "a factor for each input and a constant"),
        ({"sets": [{"name": "a", "constant": 1}] * 2}, 'the name "a" is used twice'),
        ({"sets": [{"triangle": [0, 1, 2]}]}, "needs a name"),
    ],
)
def test_bad_variables(small, change, message):
    small["outputs"][0] |= change
    with pytest.raises(InputError, match=re.escape(message)):
        fuzzy.from_dict(small)


def test_faults_are_listed_together(small):
    with pytest.raises(InputError, match=r"rules\[0\].*\n.*rules\[2\]"):
        fuzzy.from_dict(small | {"rules": ["", small["rules"][0], "if"]})


def test_other_versions_and_suffixes_are_refused(small, load):
    with pytest.raises(InputError, match="version"):
        fuzzy.from_dict(small | {"version": 2})
    with pytest.raises(InputError, match=r"must end in \.toml or \.fis"):
        load(FIS, "fan.fcl")


def test_saved_toml_has_a_set_on_one_line(small, tmp_path):
    small["inputs"][0]["sets"][0] = {"name": "low", "points": [[-1e-7, 1], [1e20, 0]]}
    fuzzy.save(fuzzy.from_dict(small), tmp_path / "small.toml")
    lines = set(map(str.strip, (tmp_path / "small.toml").read_text().splitlines()))
    assert lines >= {"triangle = [6.0, 9.0, 12.0]", "[-1e-07, 1.0],", '"if x is low then y is small",'}


def test_a_constant_padded_with_zeros(load):
    text = (
        FIS.replace("mamdani", "sugeno")
        .replace("centroid", "wtaver")
        .replace("'trimf',[6 9 12]", "'constant',8")
    )
    assert load(text.replace("'trimf',[0 2 4]", "'constant',[2 0 0 0]"))(5, 0) == pytest.approx(4)
    with pytest.raises(InputError, match="line 31: expected one number"):
        load(text.replace("'trimf',[0 2 4]", "'constant',[0 0 2]"))


def test_plain_data_and_toml_round_trip_exactly(random_system, tmp_path):
    for seed in range(25):
        system = random_system(seed).system
        fuzzy.save(system, tmp_path / "copy.toml")
        stored = json.loads(json.dumps(system.to_dict(), sort_keys=True))
        assert fuzzy.load(tmp_path / "copy.toml").definition == system.definition
        assert fuzzy.from_dict(stored).definition == system.definition


def test_fis_round_trips_or_says_what_it_cannot_hold(random_system, tmp_path):
    saved = 0
    for seed in range(60):
        case = random_system(seed, ("triangle", "trapezoid"), depth=1 + seed % 2)
        try:
            fuzzy.save(case.system, tmp_path / "copy.fis")
        except InputError as error:
            assert "cannot hold the rule" in str(error)
            continue
        saved += 1
        points = np.transpose(case.points(10))
        assert np.array(fuzzy.load(tmp_path / "copy.fis")(*points)) == pytest.approx(
            np.array(case.system(*points))
        )
    assert saved >= 15


def test_a_refused_save_leaves_the_old_file(small, tmp_path):
    (tmp_path / "old.fis").write_text("old")
    small["inputs"][0]["sets"][0] = {"name": "low", "points": [[0, 0.5], [9, 0]]}
    with pytest.raises(InputError, match='cannot hold the free-form set "low"'):
        fuzzy.save(fuzzy.from_dict(small), tmp_path / "old.fis")
    assert (tmp_path / "old.fis").read_text() == "old"


@pytest.mark.skipif(not shutil.which("fuzzylite"), reason="needs the fuzzylite program")
@pytest.mark.parametrize("kind", ["paper", "ramps", "sugeno", "fan", "sum", "probor", "bisector", *CURVES])
def test_fuzzylite_reads_our_files_and_agrees(kind, paper, small, load, tmp_path):
    if kind == "sugeno":
        small["outputs"][0]["sets"] = [{"name": "small", "constant": 4}, {"name": "big", "linear": [2, 5]}]
    elif kind in ("sum", "probor", "bisector"):
        small["outputs"][0]["sets"][0]["triangle"] = [0, 8, 11]
        small |= {"defuzzifier": kind} if kind == "bisector" else {"aggregation": kind, "implication": "prod"}
    elif kind in CURVES:
        small["inputs"][0]["sets"][0] = {"name": "low", kind: CURVES[kind]}
        small["outputs"][0]["sets"][0] = {"name": "small", kind: CURVES[kind]}
    system = {"paper": paper, "fan": load(FIS)}.get(kind) or fuzzy.from_dict(small)
    points = np.random.default_rng(2).uniform(0, [v.high for v in system.inputs], (50, len(system.inputs)))
    fuzzy.save(system, tmp_path / "out.fis")
    np.savetxt(tmp_path / "in.fld", points)
    command = "fuzzylite -i out.fis -of fld -d in.fld -decimals 9 -dheader false -dinputs false"
    theirs = np.loadtxt(subprocess.check_output(command.split(), cwd=tmp_path, text=True).splitlines())
    assert theirs == pytest.approx(
        system(*points.T), abs=(1e-2 if kind == "bisector" else 2e-3) * system.outputs[0].high
    )
