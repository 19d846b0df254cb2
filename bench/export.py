"""Time fuzzy systems saved as C beside C++ fuzzylite, and check all three languages against the library.

    python -m bench.export [--fis FOLDER] [--random 60]

Needs gcc, mcs, godot3-server and fuzzylite. Both sides are timed as fuzzylite's own benchmark does it: the best of
many short passes over random inputs. Ours gets new inputs for each pass, so that it cannot learn its branches.
"""

import argparse
import itertools
import tempfile
import warnings
from importlib.resources import files
from pathlib import Path

import numpy as np

from bench.fuzzy import Fuzzylite, draw, large_system
from hockey import fuzzy
from hockey.errors import InputError
from tests import compilers
from tests.fuzzy.conftest import make_random_system

ROWS, PASSES = 1000, 200
TIMER = """
#include <stdio.h>
#include <time.h>
void timed(const double *inputs, double *outputs);
static double rows[PASSES][ROWS][INPUTS], outputs[64];
int main(void) {
    double best = 1e30;
    if (fread(rows, sizeof rows, 1, fopen("rows", "rb")) != 1) return 1;
    for (int pass = 0; pass < PASSES; pass++) {
        struct timespec start, end;
        clock_gettime(CLOCK_MONOTONIC, &start);
        for (int row = 0; row < ROWS; row++) timed(rows[pass][row], outputs);
        clock_gettime(CLOCK_MONOTONIC, &end);
        double taken = (end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec);
        if (taken < best) best = taken;
    }
    printf("%f", best / ROWS);
}
"""


def nanoseconds(folder, system):
    """The export is compiled apart from its caller, which therefore cannot leave out any of the work."""
    fuzzy.save(system, folder / "timed.c")
    (folder / "timer.c").write_text(TIMER)
    draw(system, ROWS * PASSES).tofile(folder / "rows")
    sizes = [f"-DROWS={ROWS}", f"-DPASSES={PASSES}", f"-DINPUTS={len(system.inputs)}"]
    compilers.run(folder, "gcc", "-O2", *sizes, "timer.c", "timed.c", "-o", "timer")
    return float(compilers.run(folder, folder / "timer"))


def differences(folder, systems, count):
    """In each language, the largest difference from the library as a share of the output's range."""
    rows = [draw(each, count) for each in systems]
    ours = [
        np.reshape([each(*row) for row in its.tolist()], (count, -1))
        for each, its in zip(systems, rows, strict=True)
    ]
    spans = [[output.high - output.low for output in each.outputs] for each in systems]
    for suffix in compilers.TOOLS:
        cases = [(each, f"system{i}{suffix}", rows[i]) for i, each in enumerate(systems)]
        found = compilers.evaluate(folder, cases)
        yield f"{np.max([(abs(a - b) / span).max() for a, b, span in zip(found, ours, spans, strict=True)]):.0e}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fis", type=Path, help="a folder of .fis files to add")
    parser.add_argument(
        "--random", type=int, default=60, help="straight-edged systems; half as many are curved"
    )
    options = parser.parse_args()
    warnings.simplefilter("ignore", fuzzy.GapWarning)

    systems = [("paper", fuzzy.load(files("hockey.defense") / "data" / "final.toml"), None)]
    for path in sorted(options.fis.resolve().glob("*.fis")) if options.fis else []:
        try:
            systems.append((path.stem, fuzzy.load(path), path))
        except InputError:
            print(f"the library does not run {path.name}")
    systems.append(("500 rules", large_system(500), None))

    print("System | C, ns | fuzzylite, ns | Ratio | C, kB | Difference in C | C# | GDScript")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for label, system, path in systems:
            ours, theirs = nanoseconds(folder, system), Fuzzylite(folder, system, path).per_call() * 1e3
            size = (folder / "timed.c").stat().st_size / 1e3
            figures = [f"{ours:.1f}", f"{theirs:,.0f}", f"{theirs / ours:.0f}x", f"{size:.0f}"]
            print(label, *figures, *differences(folder, [system], 1000), sep=" | ", flush=True)
        methods = itertools.cycle(itertools.product(("min", "prod"), ("max", "sum", "probor")))
        for label, shapes, count, points in (
            ("straight-edged", ("triangle", "trapezoid", "points"), options.random, 100),
            ("curved", ("gaussian", "triangle"), options.random // 2, 20),
        ):
            made = [
                make_random_system(1000 + i, shapes, implication=implication, aggregation=aggregation).system
                for i, (implication, aggregation) in zip(range(count), methods, strict=False)
            ]
            if made:
                print(
                    f"{count} random, {label} | | | |",
                    " | ".join(differences(folder, made, points)),
                    flush=True,
                )


if __name__ == "__main__":
    main()
