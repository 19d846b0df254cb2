"""Time hockey.fuzzy beside its peers, and check that they agree.

    python bench/fuzzy.py [--fis FOLDER] [--pyfuzzylite PYTHON] [--rules 500]
    python bench/fuzzy.py --largest

C++ fuzzylite is used if it is on the PATH. pyfuzzylite needs numpy 1, so it runs in an environment of its
own: give that environment's python. Each time is the best of several passes over random inputs.
"""

import argparse
import itertools
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.table import Table

from hockey import fuzzy
from hockey.errors import InputError

BATCH = 100_000
FINE = 20_000  # fuzzylite's centroid samples when it is the judge; its default is 100

PYFUZZYLITE = """
import timeit, numpy, fuzzylite
engine, inputs = fuzzylite.FllImporter().from_file("system.fll"), numpy.loadtxt("inputs.fld")
def infer(values):
    for variable, value in zip(engine.input_variables, values):
        variable.value = value
    engine.process()
single = min(timeit.repeat(lambda: [infer(row) for row in inputs[:100]], number=1, repeat=3)) / 100
batch = min(timeit.repeat(lambda: infer(inputs.T), number=1, repeat=3)) / len(inputs)
numpy.save("outputs.npy", engine.output_variables[0].value)
print(single * 1e6, batch * 1e6)
"""

rng = np.random.default_rng(2015)


def draw(system, count):
    ends = [(each.low, each.high) for each in system.inputs]
    return rng.uniform(*np.transpose(ends), (count, len(ends)))


def per_call(function, system, count, passes=5):
    best = float("inf")
    for _ in range(passes):
        rows = draw(system, count).tolist()
        start = time.process_time()
        for row in rows:
            function(*row)
        best = min(best, time.process_time() - start)
    return best / count * 1e6


def per_element(system):
    columns = draw(system, BATCH).T.copy()
    return per_call(lambda *_: system(*columns), system, 1, passes=3) / BATCH


def skfuzzy_per_call(system, count):
    try:
        engine = fuzzy.skfuzzy_engine(system)
    except InputError:
        return None
    engine.simulation.cache = True  # its default, and faster even when no input repeats
    return per_call(engine, system, count, passes=3)


class Fuzzylite:
    """The C++ program, working on our export of a system or on the original file."""

    def __init__(self, folder, system, original=None):
        self.folder, self.system = folder, system
        fuzzy.save(system, folder / "system.fis")
        if original:  # it takes the 0 that pads a bell in old MATLAB files for a height, and returns NaN
            text = re.sub(r"('gbellmf',\[\S+ \S+ \S+) 0\]", r"\1]", original.read_text(errors="replace"))
            (folder / "system.fis").write_text(text)
        self.fll = self.run("-i", "system.fis", "-of", "fll", "-decimals", "12")
        (folder / "system.fll").write_text(self.fll)

    def run(self, *arguments):
        return subprocess.check_output(["fuzzylite", *arguments], cwd=self.folder, text=True)

    def per_call(self, count=200, passes=200):
        """It reads the wall clock, so many short passes give it some that nothing interrupted."""
        np.savetxt(self.folder / "inputs.fld", draw(self.system, count))
        self.run("benchmark", "system.fll", "inputs.fld", str(passes), "times.tsv")
        fields = (self.folder / "times.tsv").read_text().split()
        assert "nanoseconds" in fields
        return min(map(float, fields[-passes:])) / count / 1e3

    def difference(self, samples=100):
        """The largest difference from ours as a share of the output's range, and how often it gave NaN."""
        inputs = draw(self.system, 300)
        np.savetxt(self.folder / "inputs.fld", inputs)
        (self.folder / "judge.fll").write_text(self.fll.replace("Centroid 100", f"Centroid {samples}"))
        options = "-i judge.fll -of fld -d inputs.fld -decimals 12 -dheader false -dinputs false"
        theirs = np.loadtxt(self.run(*options.split()).splitlines(), ndmin=2)
        spans = [each.high - each.low for each in self.system.outputs]
        differences = abs(theirs - np.atleast_2d(self.system(*inputs.T)).T) / spans
        missing = np.isnan(differences).sum()
        return f"{np.nanmax(differences):.0e}" + (f" ({missing} NaN)" if missing else "")


def large_system(count):
    """Rules drawn from a full grid over four inputs of five sets, with seven overlapping output sets."""

    def variable(name, size):
        sets = [{"name": f"s{i}", "triangle": [i - 1, i, i + 1]} for i in range(size)]
        return {"name": name, "range": [0, size - 1], "sets": sets}

    choose = random.Random(0)
    cells = sorted(choose.sample(list(itertools.product(range(5), repeat=4)), count))
    sentence = "if a is s{} and b is s{} and c is s{} and d is s{} then y is s{}"
    rules = [sentence.format(*cell, choose.randrange(7)) for cell in cells]
    inputs = [variable(name, 5) for name in "abcd"]
    return fuzzy.from_dict({"inputs": inputs, "outputs": [variable("y", 7)], "rules": rules})


def random_data(inputs, outputs, sets, rules, shape="triangle", nested=False, **settings):
    """Plain data for a system whose rules each name every input and every output."""
    choose = random.Random(0)
    numbers = {
        "triangle": lambda: sorted(choose.random() for _ in range(3)),
        "pi": lambda: sorted(
            [choose.random(), choose.random()] * 2
        ),  # upright edges are the slowest to sample
        "points": lambda: [[x, i % 2] for i, x in enumerate(sorted(choose.random() for _ in range(480)))],
    }[shape]

    def variable(name):
        return {
            "name": name,
            "range": [0, 1],
            "sets": [{"name": f"s{i}", shape: numbers()} for i in range(sets)],
        }

    def rule():
        when = [f"x{i} is s{choose.randrange(sets)}" for i in range(inputs)]
        while nested and len(when) > 1:
            when = [f"not ({a} or {b})" for a, b in zip(when[::2], when[1::2], strict=True)]
        then = [f"y{i} is s{choose.randrange(sets)}" for i in range(outputs)]
        return f"if {' and '.join(when)} then {' and '.join(then)}"

    return settings | {
        "inputs": [variable(f"x{i}") for i in range(inputs)],
        "outputs": [variable(f"y{i}") for i in range(outputs)],
        "rules": [rule() for _ in range(rules)],
    }


LARGEST = {
    "7 inputs, 10,000 rules": lambda: random_data(7, 1, 4, 10_000),
    "30 inputs, 10,000 rules": lambda: random_data(30, 1, 3, 10_000),
    "49 inputs of 256 sets, 10,000 rules": lambda: random_data(49, 1, 256, 10_000),
    "32 inputs in nested brackets, 8,800 rules": lambda: random_data(32, 1, 5, 8800, nested=True),
    "49 outputs, 10,000 rules": lambda: random_data(1, 49, 5, 10_000, aggregation="sum"),
    "880 curves": lambda: random_data(50, 5, 16, 1000, "pi"),
    "245,000 given points": lambda: random_data(1, 1, 256, 1000, "points"),
}


def time_load(label):
    """Seconds to load and search for gaps, the process's peak memory, and a call's time."""
    data = LARGEST[label]()
    start = time.process_time()
    system = fuzzy.from_dict(data)
    gaps = len(system.gaps)
    seconds = time.process_time() - start
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )
    call = per_call(system, system, 3, passes=1) / 1e3
    return f"{label}: {seconds:.1f} s, {megabytes:.0f} MB, {gaps} gaps, {call:.2f} ms a call"


def against(theirs, ours):
    return "cannot run it" if theirs is None else f"{theirs:,.1f} ({theirs / ours:,.1f}x)"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fis", type=Path, help="a folder of .fis files to add")
    parser.add_argument("--pyfuzzylite", type=Path, help="a python that has pyfuzzylite")
    parser.add_argument("--rules", type=int, default=500, help="in the large system, up to 625; 0 skips it")
    parser.add_argument("--largest", action="store_true", help="only time the loading of very large systems")
    options = parser.parse_args()
    if options.largest:
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:  # peak memory is that of a whole process
            print(*pool.map(time_load, LARGEST), sep="\n")
        return
    warnings.simplefilter("ignore", fuzzy.GapWarning)

    paper = fuzzy.load(files("hockey.defense") / "data" / "final.toml")
    systems = [("paper", paper, None)]
    for path in sorted(options.fis.resolve().glob("*.fis")) if options.fis else []:
        try:
            systems.append((path.stem, fuzzy.load(path), path))
        except InputError as error:
            print(f"refused: {error}")
    if options.rules:
        systems.append((f"{options.rules} rules", large_system(options.rules), None))

    table = Table("System", "Call", "Element", "scikit-fuzzy", "fuzzylite", title="Microseconds", box=None)
    for title in ("Difference", f"at {FINE:,} samples", "on our export"):
        table.add_column(title)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label, system, path in systems:
            print(f"timing {label}", file=sys.stderr)
            ours = per_call(system, system, 5000)
            row = [label, f"{ours:.2f}", f"{per_element(system):.3f}"]
            row.append(against(skfuzzy_per_call(system, 1 + 200 // len(system.rules)), ours))
            if shutil.which("fuzzylite"):
                peer = Fuzzylite(folder, system, path)
                row += [against(peer.per_call(), ours), peer.difference(), peer.difference(FINE)]
                row.append(Fuzzylite(folder, system).difference(FINE))
            table.add_row(*row)
        Console(width=150).print(table)

        data = paper.to_dict()
        print(f"paper, crisp: {per_call(fuzzy.crisp(paper), paper, 5000):.2f} µs")
        print(f"paper, explain: {per_call(paper.explain, paper, 200):.0f} µs")
        print(f"paper, build: {per_call(lambda *_: fuzzy.from_dict(data), paper, 20):.0f} µs")
        inputs = draw(paper, 500).T
        difference = abs(fuzzy.skfuzzy_engine(paper)(*inputs) - paper(*inputs)).max()
        print(f"paper, difference from scikit-fuzzy: {difference:.0e}")
        if options.pyfuzzylite and shutil.which("fuzzylite"):  # which converts the file for it
            Fuzzylite(folder, paper)
            inputs = draw(paper, BATCH)
            np.savetxt(folder / "inputs.fld", inputs)
            printed = subprocess.check_output([options.pyfuzzylite.absolute(), "-c", PYFUZZYLITE], cwd=folder)
            single, batch = map(float, printed.split())
            difference = abs(np.load(folder / "outputs.npy") - paper(*inputs.T)).max()
            print(f"paper, pyfuzzylite call: {against(single, per_call(paper, paper, 5000))}")
            print(
                f"paper, pyfuzzylite element: {against(batch, per_element(paper))}, off by {difference:.0e}"
            )


if __name__ == "__main__":
    main()
