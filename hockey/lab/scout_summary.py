"""Scouting from files or games to a result: its tables, its figures, and the files that it can write."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from hockey import files, tables
from hockey.errors import InputError, listing, one_of
from hockey.game.attacks import VARIANTS
from hockey.game.log import Game, sources
from hockey.game.log.strength import ALL, find_strength
from hockey.game.recording import Recording, logbook
from hockey.game.team import ScoutedTeam
from hockey.lab import scouting
from hockey.lab.result import Figures, Result, one_or_many
from hockey.lab.scout_notes import NAMED, Notes
from hockey.lab.scouting import Findings, Scouting
from hockey.lab.study_report import ResultTable

if TYPE_CHECKING:  # scouting starts no workers, so it does without their libraries
    from hockey.lab.workers import Progress

Source = files.PathLike | Game | Recording
_COMPARED = ("always_pass", "combined", "situational")


class Scouted(Result):
    """A row for each team's habits in each zone."""

    def __init__(self, found: Scouting, notes: Sequence[Notes], read: list[Path], pooled: bool) -> None:
        self.files = read  # those that held games
        self.sections = found.sections(pooled)
        self._scouting, self._notes, self._pooled = found, notes, pooled
        self._busiest = max(self.sections, key=lambda title: self.sections[title].actions)
        whose = f" of {found.player}" if found.player else ""
        summary = [
            f"Offensive-zone shots and passes{whose} in {found.games:,} game{'s' * (found.games != 1)}",
            *filter(None, [found.left_out]),
            *(_teams(found, title, pooled) for title in self.sections),
            *_findings(self.sections[self._busiest], self._busiest),
        ]
        rows = [{"team": team.team, **asdict(zone)} for team in found.teams for zone in team.zones]
        super().__init__(rows, found, summary, self._plots)

    def team(self) -> ScoutedTeam:
        """The one team that was scouted: to save, to attack as, or to teach a defense."""
        if len(active := [each.name for each in self._notes if each.actions]) > 1:
            raise InputError(f"--save: choose one team with --team: {listing(active[:NAMED], 'or')}")
        return self._notes[0].scouted_team()

    def save_csv(self, path: files.PathLike, force: bool = True) -> None:
        tables.write(path, list(self[0]), (list(row.values()) for row in self), force)

    def save_report(self, path: files.PathLike, progress: "Progress | None" = None) -> None:
        """The HTML page, which has every team and strength in full."""
        from hockey.lab.scout_report import write_scouting

        names = [each.name for each in self.files] or ["Python"]
        write_scouting(path, self._scouting, names, self._pooled, partial(_bar, progress, "Drawing"))

    def _plots(self) -> Figures:
        from hockey.lab.scout_report import figures

        return figures(self.sections[self._busiest])


def scout(
    source: Source | Iterable[Source],
    team: str | None = None,
    *,
    player: str | None = None,
    strength: str | None = None,
    variant: str = "FS2",
    progress: "Progress | None" = None,
) -> Scouted:
    """Find teams' habits in event logs, recordings, folders of them or `Game`s. With no `strength`, each is apart."""
    variant = one_of(variant, VARIANTS, "--variant")
    chosen = ALL if strength is None else find_strength(strength)
    games, read = _gather(source, progress)
    notes = scouting.observe(games, team, partial(_bar, progress, "Scouting"), player, chosen)
    played = len(games)
    del games  # a large log's events are most of the memory
    found = scouting.summarize(notes, played, VARIANTS[variant], partial(_bar, progress, "Mining"))
    return Scouted(found, notes, read, pooled=strength is not None and chosen == ALL)


def _bar(progress: "Progress | None", label: str, items: Sequence[Any]) -> Iterable[Any]:
    return progress(items, label, len(items)) if progress else items


def _gather(source: Source | Iterable[Source], progress: "Progress | None") -> tuple[list[Game], list[Path]]:
    games, paths = [], []
    for each in one_or_many(source):
        if isinstance(each, str | os.PathLike):
            paths.append(Path(each))
        elif isinstance(each, Recording):
            games += logbook.games(each)
        elif isinstance(each, Game):
            games.append(each)
        else:
            raise InputError(f"{each!r:.80} holds no games: give a file, a folder, a Game or a Recording")
    in_files, read = sources.gather(paths, partial(_bar, progress, "Reading"))
    return games + in_files, read


def _teams(result: Scouting, title: str, pooled: bool) -> ResultTable:
    rows = []
    for team in [*result.teams, result] if len(result.teams) > 1 else result.teams:
        if part := team.sections(pooled).get(title):
            accuracies = (f"{part.predictors[name].accuracy:.1%}" for name in _COMPARED)
            counts = map(str, (team.games, part.actions, part.shots, part.goals))
            rows.append([team.team or "All", *counts, *accuracies])
    predictors = (name.replace("_", " ").capitalize() for name in _COMPARED)
    return ResultTable(title, ["Team", "Games", "Actions", "Shots", "Goals", *predictors], rows)


def _findings(result: Findings, title: str) -> Iterator[str | ResultTable]:
    yield ResultTable(
        f"{title}: shot or pass, predicted before it is learned",
        ["Predictor", "Actions", "Accuracy", "Answers", "Log loss", "Calibration error"],
        [
            [
                name.replace("_", " "),
                str(grade.actions),
                f"{grade.accuracy:.1%}",
                f"{grade.coverage:.0%}",
                f"{grade.log_loss:.3f}",
                f"{grade.calibration_error:.1%}",
            ]
            for name, grade in result.predictors.items()
        ],
    )
    yield ResultTable(
        f"{title}: habits by zone",
        ["Zone", "Shots", "Goals", "Passes", "Completed", "Top outlet"],
        [
            [
                zone.name,
                *map(str, (zone.shots, zone.goals, zone.passes, zone.completed)),
                zone.usual_target or "-",
            ]
            for zone in result.zones
        ],
    )
    yield from (f"Tip: {tip.text}." for tip in result.tips)
    if not result.tips:
        yield "No tip: no way of scoring stands out from chance."
    yield from (f"{rule.text}." for rule in result.rules or ())
