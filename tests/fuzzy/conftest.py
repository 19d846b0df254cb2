"""Systems to test on, and a slow, literal evaluator that shares no code with the engine."""

import random
from importlib.resources import files
from types import SimpleNamespace

import numpy as np
import pytest

from hockey import fuzzy

OPERATORS = {
    "min": np.minimum,
    "max": np.maximum,
    "prod": np.multiply,
    "sum": np.add,
    "probor": lambda a, b: 1 - (1 - a) * (1 - b),
}


@pytest.fixture(scope="session")
def table():
    return lambda name: fuzzy.load(files("hockey.defense") / "data" / f"{name}.toml")


@pytest.fixture(scope="session")
def paper(table):
    return table("final")


@pytest.fixture
def small():
    """Data for a system with one input, whose output is the centroid of `small` at 0 and of `big` at 10."""
    return {
        "rules": ["if x is low then y is small", "if x is high then y is big"],
        "inputs": [
            {
                "name": "x",
                "range": [0, 10],
                "sets": [{"name": "low", "ramp_down": [0, 10]}, {"name": "high", "ramp_up": [0, 10]}],
            }
        ],
        "outputs": [
            {
                "name": "y",
                "range": [0, 12],
                "sets": [{"name": "small", "triangle": [0, 2, 4]}, {"name": "big", "triangle": [6, 9, 12]}],
            }
        ],
    }


def _membership(entry, x):
    if "points" in entry:
        return np.interp(x, *zip(*entry["points"], strict=True))
    if "gaussian" in entry:
        width, center = entry["gaussian"]
        return np.exp(-(((x - center) / width) ** 2) / 2)
    a, *top, d = entry.get("triangle") or entry["trapezoid"]
    rising = (x - a) / (top[0] - a) if top[0] > a else 1.0 * (x >= a)
    falling = (d - x) / (d - top[-1]) if d > top[-1] else 1.0 * (x <= d)
    return np.clip(np.minimum(rising, falling), 0, 1)


def _variable(draw, name, shapes):
    low = draw.randint(-20, 20)
    span = draw.choice([1, 5, 40])
    sets = []
    for i in range(draw.randint(1, 5)):
        shape = draw.choice(shapes)
        # Twentieths make for shared corners and upright edges, and some lie outside the range.
        corners = [draw.randint(-3, 8), draw.randint(9, 23), draw.randint(0, 20), draw.uniform(0, 20)]
        xs = sorted(low + span * n / 20 for n in corners[: 3 if shape == "triangle" else 4])
        if shape == "points":
            xs = [[x, draw.choice([0, 1, draw.random()]) if j else 0.4] for j, x in enumerate(sorted({*xs}))]
            xs[1][1] = 0.7
        elif shape == "gaussian":
            xs = [span * draw.uniform(0.08, 0.4), low + span * draw.random()]
        elif draw.random() < 0.3:
            xs[1] = xs[0] = max(xs[0], low)
        sets.append({"name": f"{name}{i}", shape: sorted(xs) if shape != "gaussian" else xs})
    return {"name": name, "range": [low, low + span], "sets": sets}


def _condition(draw, inputs, settings, depth):
    """A sentence, and the function that it means."""
    kind = draw.choice(["is", "is", "and", "and", "or", "not"]) if depth else "is"
    if kind == "is":
        i = draw.randrange(len(inputs))
        entry, negated = draw.choice(inputs[i]["sets"]), draw.random() < 0.2
        text = f"{inputs[i]['name']} is {'not ' * negated}{entry['name']}"
        return text, lambda xs: abs(negated - _membership(entry, xs[i]))
    (a, first), (b, second) = (_condition(draw, inputs, settings, depth - 1) for _ in range(2))
    if kind == "not":
        return f"not ({a})", lambda xs: 1 - first(xs)
    return f"({a}) {kind} ({b})", lambda xs: OPERATORS[settings[kind]](first(xs), second(xs))


def make_random_system(seed, shapes=("triangle", "trapezoid", "points"), depth=2, negation=0.1, **settings):
    draw = random.Random(seed)
    settings = {
        "and": draw.choice(["min", "prod"]),
        "or": draw.choice(["max", "probor"]),
        "implication": "min",
        "aggregation": "max",
    } | settings
    inputs = [_variable(draw, name, shapes) for name in "abc"[: draw.randint(1, 3)]]
    outputs = [_variable(draw, name, shapes) for name in "yz"[: draw.randint(1, 2)]]
    sentences, rules = [], []
    for _ in range(draw.randint(1, 9)):
        text, truth = _condition(draw, inputs, settings, depth)
        chosen = draw.sample(outputs, draw.randint(1, len(outputs)))
        then = [(each["name"], draw.choice(each["sets"]), draw.random() < negation) for each in chosen]
        then = [(name, entry, negated and "triangle" in entry) for name, entry, negated in then]
        weight = draw.choice([1, 1, draw.random()])
        ending = " and ".join(f"{name} is {'not ' * no}{entry['name']}" for name, entry, no in then)
        sentences.append(f"if {text} then {ending} with {weight}")
        rules.append((truth, then, weight))

    def shape(xs, output, steps):
        low, high = output["range"]
        # The midpoint rule, with `steps` steps between any two corners so that no edge is straddled.
        numbers = np.concatenate([np.ravel([*entry.values()][1]) for entry in output["sets"]])
        corners = np.union1d(np.clip(numbers, low, high), [low, high])
        edges = np.unique(np.linspace(corners[:-1], corners[1:], steps))
        places, total = (edges[:-1] + edges[1:]) / 2, np.zeros(len(edges) - 1)
        for truth, then, weight in rules:
            for name, entry, negated in then:
                if name == output["name"] and (strength := truth(xs) * weight):
                    heights = abs(negated - _membership(entry, places))
                    implied = OPERATORS[settings["implication"]](strength, heights)
                    total = OPERATORS[settings["aggregation"]](total, implied)
        return places, total, total * np.diff(edges)

    def integrate(xs, steps=8000):
        shapes = [shape(xs, output, steps) for output in outputs]
        return [
            np.average(x, weights=mass) if mass.any() else np.mean(output["range"])
            for output, (x, _, mass) in zip(outputs, shapes, strict=True)
        ]

    return SimpleNamespace(
        system=fuzzy.from_dict(settings | {"inputs": inputs, "outputs": outputs, "rules": sentences}),
        points=lambda count: [[draw.uniform(*each["range"]) for each in inputs] for _ in range(count)],
        strengths=lambda xs: [truth(xs) * weight for truth, _, weight in rules],
        shape=lambda xs, steps: shape(xs, outputs[0], steps),
        integrate=integrate,
    )


@pytest.fixture(scope="session")
def random_system():
    return make_random_system
