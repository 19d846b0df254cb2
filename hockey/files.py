"""Read users' files within a size limit, and write files all at once or not at all."""

import os
import re
import shutil
import tempfile
import tomllib
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomli_w

from hockey.errors import InputError

T = TypeVar("T")
PathLike = str | os.PathLike[str]

TEXT_LIMIT = 1_000_000  # bytes; a hand-written play or settings file is a few thousand
_DEEPEST = 20  # tables and lists within each other; our formats need seven
# Never inside a string, whose line breaks are escaped.
_LIST_OF_NUMBERS = re.compile(r"\[\n([-+.\de,\s]+),\n *\]")


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Base of every table in a TOML file of ours."""


class Displaced(InputError):
    """Nothing is lost: a file appeared under the name that was asked for, and ours was written to `place`."""

    place: Path


def read_bytes(path: PathLike, limit: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from error
    except ValueError as error:  # a name that no file can have
        raise InputError(f"{str(path)!r}: cannot read it: {error}") from error
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit / 1e6:g} MB")
    return data


def read_text(path: PathLike, limit: int = TEXT_LIMIT) -> str:
    """The text of a file in any encoding that Notepad or a spreadsheet saves."""
    from bs4.dammit import UnicodeDammit

    # A byte order mark decides; else the first of these that fits. Guessing by statistics garbled short files.
    data = read_bytes(path, limit)
    if not data:  # of which the library would log that it could not be decoded
        return ""
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""


def read_toml(path: PathLike) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error


def toml_text(data: dict[str, Any]) -> str:
    """tomli_w puts each number on a line of its own; a point or a set is easier to read and edit on one."""
    return _LIST_OF_NUMBERS.sub(lambda found: f"[{' '.join(found[1].split())}]", tomli_w.dumps(data))


def read_json(path: PathLike, limit: int, what: str) -> dict[str, Any]:
    """`what` the file should have been, for the error: "a scouted team"."""
    try:
        return msgspec.json.decode(read_text(path, limit), type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: damaged, or not {what}: {error}") from error


def as_json_data(value: object) -> Any:
    """Dicts, lists, numbers and words: as it would be read back from a JSON file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def plain_keys(data: Any, source: object, depth: int = 0) -> Any:
    """Parsed TOML with each key as we spell it, however it was typed: `Time-Limit` is `time_limit`."""
    if depth > _DEEPEST:
        raise InputError(f"{source}: tables are nested more than {_DEEPEST} deep")
    if isinstance(data, list):
        return [plain_keys(item, source, depth + 1) for item in data]
    if not isinstance(data, dict):
        return data
    table = {}
    for key, value in data.items():
        plain = re.sub(r"[-\s]", "_", key.lower())
        if plain in table:
            raise InputError(f'{source}: "{plain}" is given twice, in different spellings')
        table[plain] = plain_keys(value, source, depth + 1)
    return table


def convert(data: object, kind: type[T], source: object) -> T:
    """Check parsed data against a msgspec type; an error reads `source: place: cause`."""
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        _refuse_newer(data, kind, source)
        cause, _, place = str(error).partition(" - at `$")
        cause = re.sub(r"^Object contains unknown field", "unknown key", cause)
        cause = re.sub(r"^Object missing required field", "missing key", cause).replace("`", '"')
        parts = [str(source), place.strip(".`"), cause[0].lower() + cause[1:]]
        raise InputError(": ".join(filter(None, parts))) from error


def _refuse_newer(data: object, kind: type, source: object) -> None:
    """A newer file may have keys that we do not know, but its version is the real cause."""
    if isinstance(data, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        ours = next((each.default for each in msgspec.structs.fields(kind) if each.name == "version"), None)
        if isinstance(ours, int) and isinstance(found := data.get("version"), int) and found > ours:
            raise InputError(f"{source}: version: expected {ours}, found {found}: it needs a newer release")


@contextmanager
def writing(path: PathLike) -> Iterator[Path]:
    """Yield the file that `path` leads to, and word any failure."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # replacing a device or a pipe would destroy it
            kind = "a folder" if Path(path).is_dir() else "a device or a pipe"
            raise InputError(f"{path} is {kind}; give the name of a file")
        yield Path(os.path.realpath(path))
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}") from error


def check_writable(path: PathLike) -> None:
    """Fail now as `write` would later, so that no long job ends in it. Leaves nothing behind."""
    with writing(path) as target:
        folder = next(each for each in target.parents if each.exists())
        if not folder.is_dir():
            raise InputError(f"{path}: {folder} is not a folder")
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(b"0")  # an empty file fits even on a full disk


@contextmanager
def replacing(path: PathLike, force: bool = True) -> Iterator[Path]:
    """Yield a scratch path, with the same suffix, that takes the place of `path` if the block succeeds.

    Without `force`, a file that has appeared there is left alone: ours gets a name beside it, which the error gives.
    """
    with writing(path) as target:
        scratch = target.parent / f".{uuid.uuid4().hex}{Path(path).suffix}"
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            others = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
            place = target if force else claim(chain([target], others))
            with suppress(OSError):  # a new file, or a disk that keeps no permissions
                shutil.copymode(target, scratch)
            scratch.replace(place)
            if place != target:
                displaced = Displaced(
                    f"{path} appeared in the meantime and is left as it is; ours is {place.name}, beside it"
                )
                displaced.place = place
                raise displaced
        finally:
            scratch.unlink(missing_ok=True)


def claim(names: Iterable[Path]) -> Path:
    """Make an empty file under the first of the names that is free."""
    for free in names:
        with suppress(FileExistsError):
            free.touch(exist_ok=False)  # in one step, so also against another copy of the program
            break
    return free


def write(path: PathLike, content: str | bytes, force: bool = True) -> None:
    with replacing(path, force) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
