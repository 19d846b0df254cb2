"""What `hockey` does with no display: the scripted plays against each defense, and the plots."""

from hockey.cli.compare import write_plots
from hockey.cli.output import RESULTS, print_table, progress

ATTACKS = 30


def tour() -> None:
    from hockey import defense, lab
    from hockey.game import scenarios
    from hockey.game.drill import Drill

    recipes = [defense.load(name) for name in defense.NAMES]
    goals: dict[str, dict[str, int]] = {}
    for name, play in progress(scenarios.scripted().items(), "Playing"):
        drills = {recipe.name: Drill(recipe.build()) for recipe in recipes}
        for drill in drills.values():
            for _ in range(ATTACKS):
                drill.attack(play)
        goals[name] = {each: drill.goals for each, drill in drills.items()}
    totals = [sum(row[name] for row in goals.values()) for name in defense.NAMES]
    print_table(
        f"Goals in {ATTACKS} repeats of a play",
        ["Play", *defense.NAMES],
        [*([name, *row.values()] for name, row in goals.items()), ["all", *totals]],
    )
    write_plots(lab.compare(), RESULTS)
