"""Rule inputs go by name, and a user's own class takes any of the parts."""

from itertools import permutations
from random import Random

import pytest

from hockey import defense, fuzzy
from hockey.defense import Defense, Settings, offsets
from hockey.errors import InputError
from hockey.game import scenarios
from hockey.game.drill import Drill
from hockey.sim import Controller, Event, Puck, Skater, Skill, View

PAPER = offsets.load_rules("final")


def ramp(name, low=0, high=1):
    sets = [{"name": "low", "triangle": [low, low, high]}, {"name": "high", "triangle": [low, high, high]}]
    return {"name": name, "range": [low, high], "sets": sets}


def weighted(factors, high=1):
    """Rules whose offset is a weighted sum of the inputs."""
    first = next(iter(factors))
    return fuzzy.from_dict(
        {
            "defuzzifier": "weighted_average",
            "inputs": [ramp(name, high=high) for name in factors],
            "outputs": [
                {
                    "name": "offset",
                    "range": [0, 1],
                    "sets": [{"name": "sum", "linear": [*factors.values(), 0]}],
                }
            ],
            "rules": [f'if "{first}" is {label} then offset is sum' for label in ("low", "high")],
        }
    )


def decided(recipe, events=(), score=(0, 0)):
    """At 3 s, a carrier is 30 ft out and 30 ft wide at 20 ft/s, with a teammate 15 ft from the nearest defender."""
    built = recipe.build()
    built.start(1, Random(0), Skill())
    for event in events:
        built.observe(event)
    us = Skater(1, 0, 70, 20), Skater(1, 1, 75, -10)
    them = Skater(0, 0, 59, 30, 16, -12), Skater(0, 1, 60, -10)
    built.act(View(180, us, them, Puck(60, 30, flight="carried", carrier=0), None, 0.0, score=score))
    return built.explain().decision


def played(recipe):
    loop = Drill(recipe.build(), seed=1).begin(scenarios.load("give-and-go"))
    loop.run()
    return loop.checksum


def test_each_input_measures_what_its_name_says():
    habit = [Event(0, kind, 0, 0, 59, 30) for kind in ("shot", "pass", "shot", "shot")]
    events = [*habit, Event(60, "received", 0, 0, 40, 30)]
    recipe = defense.load("fuzzy", weighted(dict.fromkeys(defense.INPUTS, 0.1)), "frequency")
    got = dict(zip(defense.INPUTS, decided(recipe, events, score=(1, 2)).inputs, strict=True))
    expected = {
        "distance": 42.43 / 76.83, "heat": 1, "speed": 20 / 32, "angle": 0.5, "puck_time": 2 / 5,
        "openness": 15 / 20, "confidence": 3 / 4, "score": 1 / 3,
    }  # fmt: skip
    assert got == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", ["speed", "Speed", "SPEED"])
def test_one_input_is_enough_and_its_range_stands_for_0_to_1(name):
    assert decided(defense.load(weighted({name: 0.01}, high=100))).offset == pytest.approx(20 / 32)


def test_the_order_of_inputs_changes_nothing():
    factors = {"distance": 0.5, "speed": 0.3, "puck time": 0.2}
    recipes = [defense.load(weighted(dict(order))) for order in permutations(factors.items())]
    assert len({played(each) for each in recipes}) == 1
    assert decided(recipes[-1]).offset == pytest.approx(
        0.5 * 42.43 / 76.83 + 0.3 * 20 / 32 + 0.2 * 3 / 5, abs=1e-3
    )


@pytest.mark.parametrize("file", ["turned.toml", "turned.fis"])
def test_the_papers_rules_with_heat_first_are_the_papers_rules(file, tmp_path):
    data = PAPER.to_dict()
    data["inputs"].reverse()
    fuzzy.save(fuzzy.from_dict(data), tmp_path / file)
    recipe = defense.load("fuzzy", tmp_path / file)
    assert offsets.build(recipe.settings)(distance=1.0, heat=0.0) == pytest.approx(0.92)
    assert played(recipe) == played(defense.load("fuzzy"))


@pytest.mark.parametrize("names", [("far off", "danger"), ("dist", "heat"), ("Distance", "zoneHeat")])
def test_two_inputs_with_names_of_their_own_go_by_position_and_say_so_once(names):
    with pytest.warns(UserWarning, match="go by position, as distance and heat") as said:
        recipe = defense.load(weighted(dict(zip(names, (0.7, 0.2), strict=True))))
        assert played(defense.load(recipe)) == played(defense.load(weighted({"distance": 0.7, "heat": 0.2})))
    assert len(said) == 1


@pytest.mark.parametrize(
    "names", [("distance", "sped"), ("sped", "heat"), ("sped",), ("distance", "heat", "sped")]
)
def test_an_unknown_name_is_refused_with_the_known_ones(names):
    with pytest.raises(InputError, match=r'nothing measures "sped".*"distance", "heat", "speed".*"score"'):
        defense.load(weighted(dict.fromkeys(names, 0.1)))


@pytest.mark.parametrize("names", [("distance", "warmth"), ("heat", "distance")])
def test_rules_from_an_old_recording_keep_their_positions(names):
    recorded = Settings(rules=weighted(dict(zip(names, (0.7, 0.2), strict=True))).to_dict())
    assert offsets.as_in_version_1(recorded).rules == weighted({"distance": 0.7, "heat": 0.2}).to_dict()


@pytest.mark.parametrize("name", ["", "mine"])
@pytest.mark.parametrize(
    "load",
    [
        defense.load,
        lambda system: defense.load(offset=system),
        lambda system: defense.load(fuzzy.crisp(system)),
        lambda system: defense.load(system, "crisp"),
        lambda system: defense.load(Winger, system),
        lambda system: defense.load(Winger, settings=system),
    ],
)
def test_a_fault_in_rules_given_as_an_object_is_put_down_to_them(load, name):
    system = fuzzy.from_dict(weighted({"sped": 1}).to_dict() | {"name": name})
    with pytest.raises(InputError, match=f'^{name or "the fuzzy system that was given"}: rules: .*"sped"'):
        load(system)


def test_one_input_under_two_spellings_is_refused():
    with pytest.raises(InputError, match="are the same input"):
        defense.load(weighted({"puck_time": 0.1, "PuckTime": 0.1}))


def left_wing(defense, view):
    return view.puck.y / 20


def never(defense, view):
    raise AssertionError("measured, although no rule asks")


class Winger(Defense):
    inputs = {"left wing": left_wing, "unused": never}  # noqa: RUF012


def test_a_subclass_adds_inputs_which_are_clamped_and_measured_only_if_used():
    recipe = defense.load(Winger, weighted({"left wing": 0.4, "angle": 0.2}), "ngram")
    assert decided(recipe).offset == pytest.approx(0.4 * 1 + 0.2 * 0.5)
    assert (type(recipe.build()), recipe.build().settings.predictor) == (Winger, "ngram")


def test_settings_saved_from_a_class_load_with_that_class_only(tmp_path):
    recipe, path = defense.load(Winger, weighted({"left wing": 0.4})), tmp_path / "saved.toml"
    recipe.save(path)
    assert played(defense.load(f"{__name__}:Winger+{path}")) == played(recipe)
    assert played(defense.load(Winger, settings=path)) == played(recipe)
    with pytest.raises(InputError, match=r"--defense \S+:Winger\+.*saved.toml"):
        defense.load(path)


def test_swapping_a_part_leaves_the_users_instance_as_it_was():
    mine = Winger(Settings(predictor="none"))
    swapped = defense.load(mine, "crisp").build().settings
    assert (swapped.offset, swapped.predictor, mine.settings.offset) == ("crisp", "none", "fuzzy")


def test_a_controller_without_settings_has_no_parts_to_swap():
    with pytest.raises(InputError, match=r"subclass hockey\.defense\.Defense"):
        defense.load(Controller, "crisp")


def test_elites_settings_are_refused_to_a_class_that_would_ignore_them():
    with pytest.raises(InputError, match="only elite uses"):
        defense.load(Winger, settings="elite")


def test_a_defense_reads_its_rules_file_anew_and_keeps_the_rules(tmp_path):
    for factor in (0.2, 0.8):
        fuzzy.save(weighted({"angle": factor}), tmp_path / "mine.toml")
        mine = Defense(Settings(rules=str(tmp_path / "mine.toml")))
        assert decided(defense.load(mine)).offset == pytest.approx(factor / 2)
    assert isinstance(mine.settings.rules, dict)
