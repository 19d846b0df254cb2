"""Gather the games in event logs, recordings and folders of them."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from hockey.errors import InputError, listing
from hockey.game import log_csv, recording
from hockey.game.log import Game
from hockey.game.log.foreign import NotALogError
from hockey.game.log.overlap import Piece, joined
from hockey.game.recording import logbook

TABLES = ".csv", ".tsv", ".txt"  # in a folder, only these are tried as event logs
NAMED = 5  # files in a message


def gather(
    paths: Sequence[Path], progress: Callable[[Sequence[Path]], Iterable[Path]] = iter
) -> tuple[list[Game], list[Path]]:
    """Each game once, and the files that held them. What is no log is refused, or in a folder passed over."""
    contents = {path: _contents(path) for path in paths if path.is_dir()}
    wanted = list(dict.fromkeys(file for path in paths for file in contents.get(path, [path])))
    named = set(paths)
    read: dict[Path, list[Piece]] = {}
    causes: dict[Path, NotALogError] = {}
    for file in progress(wanted):
        try:
            if recording.is_recording(file):
                read[file] = [Piece(game, [str(file)]) for game in logbook.games(recording.load(file))]
            elif file in named or file.suffix.lower() in TABLES:
                read[file] = log_csv.read_pieces(file)
        except NotALogError as error:
            if file in named:
                raise
            causes[file] = error
    for folder, files in contents.items():
        others = [file for file in files if file not in read]
        if others == files:
            cause = next((f"; {causes[file]}" for file in files if file in causes), "")
            raise InputError(f"{folder}: no event log or recording in this folder{cause}")
        if others:
            names = listing(file.relative_to(folder) for file in others[:NAMED])
            more = f", of {len(others):,} files" if len(others) > NAMED else ""
            warnings.warn(f"{folder}: passed over what is no event log: {names}{more}", stacklevel=1)
    return joined(piece for pieces in read.values() for piece in pieces), list(read)


def _contents(folder: Path) -> list[Path]:
    """At any depth, without hidden files and the lock file of an open spreadsheet."""
    return sorted(
        path
        for path in folder.rglob("*")
        if not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts) and path.is_file()
    )
