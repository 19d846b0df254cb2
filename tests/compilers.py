"""Compile and run exported source. Warnings are errors, and numbers travel as bytes, so that none is rounded."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from hockey import fuzzy

TOOLS = {".c": ("gcc",), ".cs": ("mcs", "mono"), ".gd": ("godot3-server",)}
GCC = ["gcc", "-std=c99", "-pedantic", "-Wall", "-Wextra", "-Wconversion", "-Werror"]
MCS = ["mcs", "-langversion:4", "-warn:4", "-warnaserror"]


def need(*tools):
    """Where the checks have to be complete, a missing tool is a failure."""
    if missing := [each for each in tools if not shutil.which(each)]:
        give_up = pytest.fail if os.environ.get("HOCKEY_REQUIRE_COMPILERS") else pytest.skip
        give_up(f"needs {' and '.join(missing)}; .ci/run shows what to install")


def functions_in_gdscript_4(path):
    """Raises if the file is not GDScript 4."""
    from gdtoolkit.parser import parser

    parser.disable_grammar_caching()  # which would write to the user's home
    return [str(each.children[0]) for each in parser.parse(path.read_text("utf-8")).find_data("func_header")]


def run(folder, *command, status=0):
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"), str(folder))  # for Godot
    done = subprocess.run(
        command, cwd=folder, env=os.environ | homes, capture_output=True, text=True, timeout=300
    )
    said = done.stdout + done.stderr
    assert done.returncode == status and "SCRIPT ERROR" not in said, said[:3000]
    return said


def called(path):
    """The name that a file's opening comment tells its user to call."""
    return re.search(
        r"(?m)^(?://|#)     (\w+)(?:\.[Ee]valuate)?\(inputs, outputs\)", path.read_text("utf-8")
    )[1]


def evaluate(folder, cases):
    """Save each (system, file name, rows of inputs), all in one language; returns what each one's source gives."""
    suffix = Path(cases[0][1]).suffix
    for system, name, _ in cases:
        fuzzy.save(system, folder / name)
    np.concatenate([np.ravel(rows) for _, _, rows in cases], dtype=float).tofile(folder / "inputs")
    (folder / "outputs").unlink(missing_ok=True)
    calls = [
        (folder / name, len(rows), len(system.inputs), len(system.outputs)) for system, name, rows in cases
    ]
    {".c": _in_c, ".cs": _in_csharp, ".gd": _in_gdscript}[suffix](folder, calls)
    ends = np.cumsum([rows * outputs for _, rows, _, outputs in calls])
    found = np.split(np.fromfile(folder / "outputs"), ends[:-1])
    return [each.reshape(rows, outputs) for each, (_, rows, _, outputs) in zip(found, calls, strict=True)]


def _in_c(folder, calls):
    includes = "".join(f"void {called(path)}(const double *, double *);\n" for path, *_ in calls)
    each = "".join(f"    feed_({called(path)}, {rows}, {n}, {m});\n" for path, rows, n, m in calls)
    (folder / "driver_.c").write_text(f"""#include <stdio.h>
{includes}static FILE *source_, *results_;
static void feed_(void (*system)(const double *, double *), int rows, size_t n, size_t m) {{
    double x[64], y[64];
    while (rows-- && fread(x, 8, n, source_) == n) {{ system(x, y); fwrite(y, 8, m, results_); }}
}}
int main(void) {{
    source_ = fopen("inputs", "rb"); results_ = fopen("outputs", "wb");
{each}    return fclose(results_);
}}
""")
    run(folder, *GCC, "driver_.c", *(path for path, *_ in calls), "-o", "driver_", "-lm")
    run(folder, folder / "driver_")


def _in_csharp(folder, calls):
    each = "".join(
        f"Feed_(global::{called(path)}.Evaluate, {rows}, {n}, {m});\n" for path, rows, n, m in calls
    )
    (folder / "driver_.cs").write_text(f"""using System.IO;
static class Driver_ {{
    static BinaryReader source = new BinaryReader(File.OpenRead("inputs"));
    static BinaryWriter results = new BinaryWriter(File.Create("outputs"));
    static void Feed_(System.Action<double[], double[]> system, int rows, int n, int m) {{
        double[] x = new double[n], y = new double[m];
        for (int row = 0; row < rows; row++) {{
            for (int i = 0; i < n; i++) x[i] = source.ReadDouble();
            long before = System.GC.GetAllocatedBytesForCurrentThread();
            system(x, y);
            // The first call loads the class and its tables.
            if (row > 0 && System.GC.GetAllocatedBytesForCurrentThread() > before) throw new System.Exception("allocated");
            foreach (double each in y) results.Write(each);
        }}
    }}
    static int Main(string[] arguments) {{ {each} results.Close(); return 0; }}
}}
""")
    run(folder, *MCS, "-out:driver_.exe", "driver_.cs", *(path for path, *_ in calls))
    run(folder, "mono", "driver_.exe")


def _in_gdscript(folder, calls):
    each = "".join(f'\tfeed(load("res://{path.name}"), {rows}, {n}, {m})\n' for path, rows, n, m in calls)
    (folder / "driver_.gd").write_text(
        f"""extends SceneTree
var source = File.new()
var results = File.new()
func feed(system, rows, n, m):
	var x = range(n)
	var y = range(m)
	for _row in rows:
		for i in n:
			x[i] = source.get_double()
		system.evaluate(x, y)
		for each in y:
			results.store_double(each)
func _init():
	quit()
	source.open("res://inputs", File.READ)
	results.open("res://outputs", File.WRITE)
{each}	results.close()
""",
        encoding="utf-8",
    )
    run(folder, "godot3-server", "-s", "driver_.gd")
