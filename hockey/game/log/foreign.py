"""Say what a file is, when it is not an event log that can be scouted."""

import re
from pathlib import Path

from hockey import files, tables
from hockey.errors import InputError

HEAD = 100_000  # bytes that are looked at
_NO_PASSES = "which has no passes to learn from; scouting needs an event log in a Big Data Cup layout"
_NO_EVENTS = "which has no shots or passes; give the file of events"

# What a file is, and the sets of column names or JSON keys that each give it away.
_BY_NAMES = {
    f"play-by-play from the NHL's feed, {_NO_PASSES}": [
        "typeDescKey",
        "periodDescriptor plays",
        "gamePk",
        "eventTypeId",
        "xCoord yCoord",
        # The tables that scrapers and statistics sites make of it.
        "Ev_Team",
        "event_type event_team",
        "event_type event_team_abbr",
        "xCord yCord",
        "team_id_for team_id_against",
    ],
    f"player tracking, {_NO_EVENTS}": ["frame_id track_id", "Image_Id Player_or_Puck"],
    f"a list of shifts, {_NO_EVENTS}": ["start_clock end_clock"],
    f"the export of a shot plotter, {_NO_PASSES}": ["X Y Type", "X Y Period", "X Y Team", "X Y Player"],
}
_BY_START = {
    b"PK\x03\x04": "a workbook or a zip file; save the log in it as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the log as CSV",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"PAR1": "a Parquet file; save the log as CSV",
}


class NotALogError(InputError):
    """The file is something else, rather than a log with a fault in it."""


def refusal(path: files.PathLike, otherwise: str) -> NotALogError:
    """`otherwise` is the message for a file of no known kind."""
    kind = _kind(_head(Path(path)))
    return NotALogError(f"{path}: looks like {kind}" if kind else otherwise)


def _head(path: Path) -> bytes:
    """A file that cannot be read, or is too large, raises its own error here: it may well be a log."""
    if path.is_fifo():  # it has been read already
        return b""
    return files.read_bytes(path, tables.SIZE_LIMIT)[:HEAD]


def _kind(head: bytes) -> str | None:
    for start, kind in _BY_START.items():
        if head.startswith(start):
            return kind
    text = head.decode("ascii", "ignore").replace("\0", "").strip()  # all that is sought is ASCII
    # A table made of JSON calls a key "details.xCoord".
    names = set(map(tables.key, re.split(r'[,;|\t\r\n".]', text)))
    for kind, signs in _BY_NAMES.items():
        if any(names.issuperset(map(tables.key, sign.split())) for sign in signs):
            return kind
    if text.startswith("<") and "play by play" in text.casefold() and "nhl" in text.casefold():
        return f"the NHL's play-by-play report, {_NO_PASSES}"
    return "JSON; an event log is CSV, in a Big Data Cup layout" if text.startswith(("{", "[")) else None
