"""Taking over scikit-fuzzy's control systems, and running ours on it."""

import numpy as np
import pytest
import skfuzzy
from skfuzzy import control

from hockey import fuzzy
from hockey.errors import InputError

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::hockey.fuzzy.GapWarning")


@pytest.fixture
def parts():
    health = control.Antecedent(np.arange(0, 101, 5), "health")
    health.automf(3)
    foe = control.Antecedent(np.linspace(0, 10, 41), "foe distance")
    foe["not far"] = skfuzzy.gaussmf(foe.universe, 0, 4)
    nerve = control.Consequent(np.linspace(0, 1, 1001), "nerve")
    nerve.automf(names=["flee", "hold", "charge"])
    return health, foe, nerve


def test_takes_over_a_control_system(parts):
    health, foe, nerve = parts
    rules = [
        control.Rule(health["poor"] & foe["not far"], nerve["flee"]),
        control.Rule(~(health["good"] | foe["not far"]), [nerve["hold"] % 0.5, nerve["flee"] % 0.1]),
        control.Rule(health["good"] | (health["average"] & ~foe["not far"]), nerve["charge"]),
    ]
    for rule in rules:
        rule.and_func = np.multiply
    theirs = control.ControlSystemSimulation(control.ControlSystem(rules))
    ours = fuzzy.from_skfuzzy(theirs.ctrl)
    for h, d in np.random.default_rng(0).uniform(0, (100, 10), (20, 2)):
        theirs.inputs({"health": h, "foe distance": d})
        theirs.compute()
        assert ours(h, d) == pytest.approx(theirs.output["nerve"], abs=1e-5)
    assert fuzzy.from_skfuzzy(theirs, inputs=["foe distance", "health"])(3, 40) == ours(40, 3)
    assert ours.to_dict()["outputs"][0]["sets"][1] == {"name": "hold", "triangle": [0, 0.5, 1]}


def test_a_term_outside_its_universe(parts, tmp_path):
    health, _, nerve = parts
    nerve["panic"] = skfuzzy.trimf(nerve.universe, [2, 3, 4])
    rules = [control.Rule(health["poor"], nerve["flee"]), control.Rule(health["average"], nerve["panic"])]
    theirs = control.ControlSystemSimulation(control.ControlSystem(rules))
    theirs.input["health"] = 20
    theirs.compute()
    ours = fuzzy.from_skfuzzy(theirs)
    assert [ours(20), fuzzy.skfuzzy_engine(ours)(20)] == pytest.approx([theirs.output["nerve"]] * 2)
    assert ours(70) == fuzzy.skfuzzy_engine(ours)(70) == 0.5
    fuzzy.save(ours, tmp_path / "ours.fis")
    assert fuzzy.load(tmp_path / "ours.fis")(20) == pytest.approx(ours(20))


def test_what_cannot_be_taken_over_is_named(parts):
    health, foe, nerve = parts
    plain = control.Rule(health["poor"], nerve["flee"])

    def refuses(message, *rules, **options):
        with pytest.raises(InputError, match=message):
            fuzzy.from_skfuzzy(control.ControlSystem(rules), **options)

    both = health["poor"] & foe["not far"]
    refuses('and_func "hypot"', control.Rule(both, nerve["flee"], and_func=np.hypot))
    refuses("and_func that varies", plain, control.Rule(both, nerve["flee"], and_func=np.multiply))
    refuses('the inputs are "health"', plain, inputs=["wealth"])
    pace = control.Consequent(np.arange(11), "pace")
    pace.automf(3)
    refuses('chained rules through "nerve"', plain, control.Rule(nerve["flee"], pace["good"]))
    nerve.accumulation_method = control.accumulation_mult
    refuses('"accumulation_mult"', plain)


def test_scikit_fuzzy_runs_random_systems_to_the_same_values(random_system):
    for seed in range(12):
        case = random_system(seed, negation=0)
        engine = fuzzy.skfuzzy_engine(case.system, samples=1001)
        for point in case.points(2):
            assert engine(*point) == pytest.approx(case.system(*point), abs=1e-3), seed


def test_what_scikit_fuzzy_cannot_run_is_named(small):
    with pytest.raises(InputError, match='cannot run the implication "prod"'):
        fuzzy.skfuzzy_engine(fuzzy.from_dict(small | {"implication": "prod"}))


def test_scikit_fuzzy_is_not_given_nan(paper):
    with pytest.raises(InputError, match="NaN"):
        fuzzy.skfuzzy_engine(paper)(0.5, np.nan)
