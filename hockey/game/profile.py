"""A player's profile: their habits by zone, and what the defense has learned of them, kept between runs."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from hockey import files, predict
from hockey.adapt.heat import Count
from hockey.defense import Settings
from hockey.defense.memory import ZoneMemory
from hockey.errors import InputError
from hockey.sim import Event
from hockey.sim.referees import OUTCOMES
from hockey.sim.zones import NAMES, ZONES, zone_at

T = TypeVar("T")

VERSION = 1
RECENT = 200  # actions kept for each zone; predictability is measured on these
FILE_LIMIT = 20_000_000  # bytes
LOCK_WAIT = 5.0  # seconds; a save holds the lock for a few milliseconds
_MOST = 10**15
_APOSTROPHES = str.maketrans("\u2018\u2019", "''")  # phones and Macs curl them unasked: it is the same player
_JOINERS = (
    "\u200c\u200d\u00b7\u30fb\u0f0b\u05f3\u05be"  # within names in Persian, Sinhala, Chinese, Tibetan, Hebrew
)


class _Habit(Struct, forbid_unknown_fields=True):
    shots: Count = 0
    passes: Count = 0
    goals: Count = 0
    recent: Annotated[str, Meta(pattern=r"\A[SP]*\Z", max_length=RECENT)] = ""


class _Saved(Struct, forbid_unknown_fields=True):
    version: int
    saves: Count = 0  # tells a copy of the program that another has saved in the meantime
    attacks: Count = 0
    goals: Count = 0
    zones: Annotated[list[_Habit], Meta(min_length=len(ZONES), max_length=len(ZONES))] = field(
        default_factory=lambda: [_Habit() for _ in ZONES]
    )
    memory: dict[str, Any] | None = None


class ZoneSummary(Struct, frozen=True):
    zone: int
    name: str
    shots: int
    passes: int
    goals: int
    last: str  # up to ten actions, "S" or "P", oldest first
    predictability: float | None  # see `Summary`


class Summary(Struct, frozen=True):
    name: str
    attacks: int
    goals: int
    predictability: float | None  # the share of recent actions that the paper's predictor got right
    zones: list[ZoneSummary]


def folder() -> Path:
    """Where profiles are kept: under HOCKEY_HOME if that is set, else with the user's other application data."""
    from platformdirs import user_data_path

    return (
        Path(os.environ.get("HOCKEY_HOME") or user_data_path("adaptive-hockey", appauthor=False)) / "profiles"
    )


def names() -> list[str]:
    return sorted(path.name.removesuffix(".profile.json") for path in folder().glob("*.profile.json"))


def is_a_name(name: str) -> bool:
    """Many scripts write vowels as marks on a letter, which are no letters to `re`."""
    letters = "".join(
        each for each in name[1:] if unicodedata.category(each)[0] != "M" and each not in _JOINERS
    )
    return len(name) <= 40 and bool(re.fullmatch(r"\w[\w .'-]*", name[:1] + letters))


def checked_name(name: str) -> str:
    """As a player's files are named."""
    plain = unicodedata.normalize("NFC", " ".join(name.split())).lower().translate(_APOSTROPHES)
    if not is_a_name(plain):
        raise InputError(
            f'profile "{name:.60}": a name has 1 to 40 letters, digits, spaces, dots, apostrophes or hyphens, '
            "and starts with a letter or digit"
        )
    return plain


def path_of(name: str) -> Path:
    return folder() / f"{checked_name(name)}.profile.json"


def read_stored(
    path: Path, kind: type[T], version: int, what: str, check: Callable[[T], None] = lambda saved: None
) -> T | None:
    """One of a player's files, or None if there is none yet. `check` raises InputError at a further fault."""
    if not os.path.lexists(path):
        return None
    try:
        data = files.read_json(path, FILE_LIMIT, what)
        if (found := data.get("version")) != version:
            raise InputError(f"{path}: version: found {found!r:.40}; this program reads {version}")
        check(saved := files.convert(data, kind, path))
    except InputError as error:
        raise InputError(
            f"{error}. The file is left as it is: repair it, move it, or use another name"
        ) from error
    return saved


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other copies of the program from saving one of a player's files, while this one reads and writes it."""
    from filelock import FileLock, Timeout

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock"), timeout=LOCK_WAIT):
            yield
    except Timeout as error:
        raise InputError(f"{path}: not saved: another program has it locked") from error
    except OSError as error:
        raise InputError(f"{path}: cannot write it: {error.strerror or error}") from error


class Profile:
    """Opening one that does not exist writes nothing. A damaged one raises InputError, and is never written to.

    One that is `borrowed` was not asked for, so no defense may cost it anything: its zones learn the new actions,
    and are not replaced by those of a defense that keeps less, such as `static`.
    """

    def __init__(self, name: str, borrowed: bool = False) -> None:
        self.name, self.path, self.borrowed = checked_name(name), path_of(name), borrowed
        self._written = b""  # `_saved`, as this copy last wrote it
        self._saved = self._read()
        self._opened = self._saved.memory or {}
        self._unsaved: list[list[Event]] = []
        self._wiped = self._shared = False

    @property
    def memory(self) -> dict[str, Any] | None:
        """For `import_memory`."""
        return self._saved.memory

    def _read(self) -> _Saved:
        return read_stored(self.path, _Saved, VERSION, "a profile", self._check) or _Saved(VERSION)

    def _latest(self) -> _Saved:
        """What the file holds by now. It is parsed only if it has changed, since a full memory takes a millisecond."""
        with suppress(InputError):
            if self._written and files.read_bytes(self.path, len(self._written)) == self._written:
                return replace(self._saved, zones=[replace(habit) for habit in self._saved.zones])
        return self._read()

    def _check(self, saved: _Saved) -> None:
        counts = [n for zone in saved.zones for n in (zone.shots, zone.passes, zone.goals)]
        if max(saved.saves, saved.attacks, saved.goals, *counts) > _MOST:
            raise InputError(f"{self.path}: a count is impossibly large")
        try:
            msgspec.msgpack.encode(saved.memory)  # as a recording will
        except (OverflowError, RecursionError) as error:
            raise InputError(f"{self.path}: memory: damaged: {error}") from error

    def add(self, events: list[Event]) -> None:
        """Count an attack by team 0 on the +x end, from its events up to the whistle. `save` writes it."""
        self._unsaved.append([each for each in events if each.kind == "whistle" or _is_action(each)])

    def forget(self) -> None:
        """The defense's memory was wiped: the next save stores it as given, whatever other copies have learned."""
        self._wiped = True

    def save(self, memory: dict[str, Any] | None, settings: Settings | None) -> None:
        """Add the new attacks to whatever the file holds by now. `memory` is that of a defense with `settings`."""
        with locked(self.path):
            saved = self._latest()
            self._shared |= saved.saves != self._saved.saves
            if (self._shared or self.borrowed) and saved.memory and not self._wiped:
                # A part that is as it was read at the start has only been carried along, and may be out of date.
                ours = {key: part for key, part in (memory or {}).items() if part != self._opened.get(key)}
                memory = {**saved.memory, **ours, **self._taught(saved.memory, settings)}
            for events in self._unsaved:
                _count(saved, events)
            saved.saves, saved.memory = saved.saves + 1, memory
            files.write(self.path, data := msgspec.json.encode(saved))
        self._written, self._saved, self._unsaved, self._wiped = data, saved, [], False

    def _taught(self, theirs: dict[str, Any], settings: Settings | None) -> dict[str, Any]:
        """The zones and their predictors as the file has them, having learned this copy's new actions too."""
        settings = settings if settings and not self.borrowed else Settings()
        zones = ZoneMemory(settings.heat, settings.predictor)
        zones.restore(theirs, f"{self.path}: memory")
        for event in filter(_is_action, (event for events in self._unsaved for event in events)):
            zone = zone_at(event.x, event.y)
            zones.learn(zone, _symbol(event), zones.expected[zone])
        state = zones.state()
        return {"zones": state["zones"], "predictors": state["predictors"]}

    def summary(self) -> Summary:
        """As of the last save."""
        zones, right, guessed = [], 0, 0
        for number, habit in zip(ZONES, self._saved.zones, strict=True):
            hits, guesses = _score(habit.recent)
            right, guessed = right + hits, guessed + guesses
            share = hits / guesses if guesses else None
            zones.append(
                ZoneSummary(
                    number, NAMES[number], habit.shots, habit.passes, habit.goals, habit.recent[-10:], share
                )
            )
        share = right / guessed if guessed else None
        return Summary(self.name, self._saved.attacks, self._saved.goals, share, zones)


def _is_action(event: Event) -> bool:
    return event.team == 0 and event.kind in ("shot", "pass")


def _symbol(event: Event) -> str:
    return "S" if event.kind == "shot" else "P"


def _count(saved: _Saved, events: list[Event]) -> None:
    habit = None
    for event in events:
        if event.kind == "whistle":
            scored = event.detail == "goal"
            saved.attacks += event.detail in OUTCOMES
            saved.goals += scored
            if habit:
                habit.goals += scored
        elif zone := zone_at(event.x, event.y):
            habit = saved.zones[zone - 1]
            habit.shots += event.kind == "shot"
            habit.passes += event.kind == "pass"
            habit.recent = (habit.recent + _symbol(event))[-RECENT:]
        else:
            habit = None


def _score(actions: str) -> tuple[int, int]:
    """Right guesses and all guesses, each made before the action was learned. The first action is not guessed."""
    predictor, right = predict.create("combined", "SP"), 0
    for index, action in enumerate(actions):
        right += index > 0 and predictor.predict() == action
        predictor.learn(action)
    return right, max(len(actions) - 1, 0)
