"""`hockey bench`: time each component."""

from typing import Annotated

import typer

from hockey.cli.output import Json, Seed, print_json, print_table, progress


def command(
    samples: Annotated[int, typer.Option(min=100, max=1_000_000, help="Calls timed per component.")] = 10_000,
    defense: Annotated[
        list[str] | None, typer.Option(metavar="D", help="Time a whole tick with this defense too.")
    ] = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Time each component, beside the paper's Table 4."""
    from hockey import defense as defenses
    from hockey.lab import timing

    recipes = [defenses.load(name) for name in (*defenses.NAMES, *(defense or ()))]
    result = timing.measure(samples, recipes, seed, lambda rounds: progress(rounds, "Timing"))
    if json:
        return print_json(result)
    print_table(
        "One call, in microseconds (equal line counts are shared code)",
        ["Component", "Median", "99th pct", "Paper", "Times faster", "Lines", "Paper's lines"],
        (
            [
                each.name,
                f"{each.median_us:,.2f}",
                f"{each.p99_us:,.2f}",
                each.paper_us or "",
                f"{each.paper_us / each.median_us:.1f}" if each.paper_us else "",
                each.lines or "",
                each.paper_lines or "",
            ]
            for each in result.components
        ),
    )
    print_table(
        "A whole headless tick of the 2-on-2 drill with goalie",
        ["Defense", "Microseconds", "Ticks a second", "Times bare pymunk"],
        (
            [s.name, f"{s.tick_us:.1f}", f"{s.ticks_per_second:,}", f"{s.times_bare:.2f}"]
            for s in result.ticks
        ),
    )
