"""The search for exploits from Python: what was found, as a table and as attackers."""

from pathlib import Path

from hockey import files
from hockey.defense.recipe import DefenseLike, load
from hockey.lab import exploit
from hockey.lab import workers as pool
from hockey.lab.exploit import saving
from hockey.lab.exploit.arenas import MATCH
from hockey.lab.intervals import Estimate
from hockey.lab.result import Figures, Result, Summary, flat
from hockey.lab.study_report import ResultTable
from hockey.predict.base import check_range

MOST_ROUNDS = 10_000
# For each arena: where it is, what is measured there, and how that is written.
_ARENAS = {
    "drill": ("drills", "Goals, attacks 11-30", Estimate.percent),
    "match": (f"{MATCH} matches", "Goals a game", Estimate.number),
}


class Search(Result):
    """A row for the best of each kind of attack, in drills and in matches, and one for each winner, measured again."""

    def __init__(self, finds: exploit.Finds, found: exploit.Exploit) -> None:
        self.finds = finds  # attackers, by "drill" or "match" and then by kind
        self.winner = finds["drill"][found.drills.winner.kind]
        self._exploit = found
        arenas = ("drill", found.drills), ("match", found.matches)
        self._standings = [(arena, standings) for arena, standings in arenas if standings]
        rows = [
            {"arena": arena, "winner": each is standings.winner} | flat(each, "kind", "goals")
            for arena, standings in self._standings
            for each in (*standings.kinds, standings.winner)
        ]
        summary: Summary = [
            *(self._table(*each) for each in self._standings),
            "The best scripted play:",
            f"  attacks 1-10   {found.first_attacks.percent()} goals",
            f"  attacks 11-30  {found.rate.percent()} goals",
        ]
        super().__init__(rows, found, summary, self._plots)

    def save(self, path: files.PathLike, force: bool = False) -> Path:
        """Write the best scripted play, and return the folder beside it that holds every find."""
        return saving.save(self.finds, self._exploit, Path(path), force)

    def _table(self, arena: str, standings: exploit.Standings) -> ResultTable:
        place, measure, show = _ARENAS[arena]
        rows = [[each.kind, show(each.goals)] for each in standings.kinds]
        rows.append([f"The winner, {standings.winner.kind}, measured again", show(standings.winner.goals)])
        title = f"The best of {standings.tried:,} against {self._exploit.defense} in {place}, on fresh seeds"
        return ResultTable(title, ["Kind", f"{measure} (95% interval)"], rows)

    def _plots(self) -> Figures:
        from hockey.lab import plots
        from hockey.lab.report import COLORS

        for arena, standings in self._standings:
            place, measure, _ = _ARENAS[arena]
            rows = [(each.kind, each.goals, plots.GRAY) for each in standings.kinds]
            rows.append((f"{standings.winner.kind}, again", standings.winner.goals, COLORS[1]))
            figure, axes = plots.interval_rows(rows, f"{measure}, in {place}, with 95% intervals")
            axes.set_xlim(left=0)
            yield arena, figure


def search(
    defense: DefenseLike = "fuzzy",
    *,
    rounds: int = exploit.Effort().rounds,
    matches: bool = True,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: pool.Progress = pool.no_bar,
) -> Search:
    """Search plays, habits, key sequences and policies for what scores most against a defense."""
    check_range("rounds", rounds, 1, MOST_ROUNDS)
    recipe = load(defense)
    with pool.workers(workers, scheduler):
        return Search(*exploit.search(recipe, exploit.Effort.of(rounds, matches), seed, progress))
