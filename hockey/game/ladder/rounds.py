"""A round as a scenario file, and a folder of them. docs/ladder.md gives the format."""

import json
import re
from hashlib import sha256
from math import dist
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from hockey import defense as defenses
from hockey import files
from hockey.defense import offsets
from hockey.errors import InputError, listing, one_of, placed
from hockey.game import duel_rules, scenarios
from hockey.game.boards import YOU
from hockey.game.difficulty import Difficulty
from hockey.game.difficulty.balancing import EASIEST, HARDEST
from hockey.game.duel import MAX_TARGET
from hockey.game.ladder import aims
from hockey.game.ladder.aims import Aim
from hockey.game.ladder.moves import GOAL_NAMES
from hockey.game.log import team_key
from hockey.game.loop import Loop
from hockey.game.match import matchup
from hockey.game.match.matchup import Matchup, Minutes
from hockey.offense.human import BUTTONS
from hockey.offense.people.habits import WAYS
from hockey.offense.scripted import play
from hockey.offense.scripted.play import MAX_SKATERS, Play
from hockey.sim.rink import GOAL_LINE, Point

VERSION = 1
BUILT_IN = Path(__file__).with_name("data")
MOST_ROUNDS = 200  # in a folder
KEY = re.compile(r"\{([^{}]*)\}")  # in a prompt: "{shoot}" stands for the player's own key
_AFTER = ("pass", "deke", "shot")

Name = Annotated[str, Meta(max_length=40)]
Skaters = Annotated[int, Meta(ge=1, le=MAX_SKATERS)]


class Opponent(files.Section, frozen=True):
    name: Name = "Orange"
    colors: tuple[str, str] = ("#F07C12", "#1B2233")  # jersey and trim
    defense: str = "fuzzy"  # a built-in name, or a settings file beside the round
    level: Annotated[float, Meta(ge=EASIEST, le=HARDEST)] = 0.0  # of their bodies, as for a difficulty

    def bodies(self, slower_by: float = 0.0) -> Difficulty:
        bodies = Difficulty()
        bodies.level = max(self.level - slower_by, EASIEST)
        return bodies


class LineUp(files.Section, frozen=True):
    # The first has the puck.
    attackers: Annotated[tuple[Point, ...], Meta(min_length=1, max_length=MAX_SKATERS)]
    defenders: Annotated[tuple[Point, ...], Meta(max_length=MAX_SKATERS)] | None = None


class MatchTerms(files.Section, frozen=True):
    skaters: tuple[Skaters, Skaters] = (3, 3)  # the player's, and theirs
    minutes: Minutes = 3.0
    periods: Annotated[int, Meta(ge=1, le=9)] = 1
    overtime: bool = True


class DuelTerms(files.Section, frozen=True):
    game: str = "shootout"
    points: Annotated[int, Meta(ge=1, le=MAX_TARGET)] = 12


class Prompt(files.Section, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=80)]
    within: Annotated[float, Meta(gt=0, le=200)] = 200.0  # feet from the net
    after: str | None = None  # one of _AFTER
    slow: bool = False  # the window plays in slow motion, so that there is time to read it


class Lesson(files.Section, frozen=True):
    prompts: Annotated[tuple[Prompt, ...], Meta(min_length=1, max_length=5)]
    demo: str | None = None  # a way of the simulated people, which is shown before the round

    def step(self, loop: Loop) -> int:
        """The number of the last prompt whose moment has come."""
        done = {None, *(event.kind for event in loop.events if event.team == 0)}
        away = dist((loop.state.puck.x, loop.state.puck.y), (GOAL_LINE, 0.0))
        return max(
            (
                number
                for number, each in enumerate(self.prompts)
                if away <= each.within and each.after in done
            ),
            default=0,
        )


class Round(files.Section, frozen=True):
    aim: Aim
    name: Name = ""
    description: Annotated[str, Meta(max_length=300)] = ""
    opponent: Opponent = Opponent()
    starts: Annotated[tuple[LineUp, ...], Meta(max_length=100)] = ()  # taken in turn
    time_limit: Annotated[float, Meta(gt=0, le=600)] = 15.0  # seconds, of each attack
    match: MatchTerms | None = None
    duel: DuelTerms | None = None
    lesson: Lesson | None = None
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION

    @property
    def endless(self) -> bool:
        return self.aim.stops is not None

    @property
    def task(self) -> str:
        """The aim, in words."""
        margin = "" if self.aim.goals == 1 else f" by {self.aim.goals}"
        if self.match:
            ours, theirs = self.match.skaters
            return f"Win{margin}, {ours} on {theirs}, in {self.match.minutes:g} min"
        if self.duel:
            return f"Win the {self.duel.game}{margin}: first to {self.duel.points}"
        return aims.describe(self.aim)

    def describe_score(self, score: int) -> str:
        if self.match or self.duel:
            return f"a win by {score}"
        return aims.plural(score, "goal") if self.endless else f"{aims.plural(score, 'attack')} to spare"

    def play(self, attack: int, source: object = "") -> Play:
        """The start of the attack with that number."""
        line_up = self.starts[attack % len(self.starts)]
        attackers = [
            {"name": str(number + 1), "start": start, "puck": number == 0}
            for number, start in enumerate(line_up.attackers)
        ]
        data: dict[str, Any] = {"attackers": attackers, "time_limit": self.time_limit}
        if line_up.defenders is not None:
            data["defenders"] = [{"start": start} for start in line_up.defenders]
        return play.parse(data, source, self.name)

    def matchup(self) -> Matchup:
        assert self.match
        terms, (ours, theirs) = self.match, self.match.skaters
        home, away = matchup.Team(YOU, ours), matchup.Team(self.opponent.name, theirs)
        return Matchup(home, away, self.name, self.task, terms.minutes, terms.periods, terms.overtime)


def _is_built_in(scenario: files.PathLike) -> bool:
    return str(scenario).lower() == "ladder"


def is_ladder(scenario: files.PathLike) -> bool:
    """Whether this names the ladder, a round's file or a folder, and so not a play or a match."""
    path = Path(scenario)
    if _is_built_in(scenario):
        return True
    if scenarios.built_in(scenario) or not path.exists():
        return False
    return path.is_dir() or "aim" in files.plain_keys(files.read_toml(path), path)


def load(scenario: files.PathLike = "ladder") -> dict[str, Round]:
    """The built-in rounds, one file, or a folder's files in the order of their names.

    Each is under the key that a player's progress is kept by.
    """
    if _is_built_in(scenario):
        # Without the number, so that a round keeps its stars when another is put in before it.
        return {path.stem.partition("-")[2]: read(path) for path in _listed(BUILT_IN)}
    found: dict[str, Round] = {}
    for path in map(Path, sources(scenario)):
        data = files.read_toml(path)
        round = parse(data, path)
        key = _fingerprint(round, files.plain_keys(data, path))
        while key in found:  # the same round again, further up
            key += "+"
        found[key] = round
    return found


def _fingerprint(round: Round, data: dict[str, Any]) -> str:
    """Of all that the user's files say of a round, and of nothing that a move or a new release would change."""
    read_from = map(Path, defenses.load(round.opponent.defense).sources)
    settings = [files.read_text(path).splitlines() for path in read_from if path.parent != offsets.DATA]
    return sha256(json.dumps([round.name, data, settings], sort_keys=True).encode()).hexdigest()


def sources(scenario: files.PathLike) -> list[str]:
    """The files of a ladder's rounds, in order."""
    path = BUILT_IN if _is_built_in(scenario) else Path(scenario)
    return [str(each) for each in (_listed(path) if path.is_dir() else [path])]


def _listed(folder: Path) -> list[Path]:
    def by_number(path: Path) -> list[str]:  # so that 2 comes before 10
        return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.stem.lower())]

    # A Mac leaves a hidden twin of each file on a memory stick, and an editor a lock.
    found = [each for each in folder.iterdir() if each.suffix.lower() == ".toml" and each.name[0] != "."]
    if len(found) > MOST_ROUNDS:
        raise InputError(f"{folder}: has {len(found):,} TOML files, and the limit is {MOST_ROUNDS}")
    settings = {path for each in found if (path := _defense_of(each))}
    if not (found := [each for each in found if each.resolve() not in settings]):
        raise InputError(f"{folder}: has no rounds: each is a .toml file with an [aim] table")
    return sorted(found, key=by_number)


def _defense_of(path: Path) -> Path | None:
    """The settings file that a round names, which may lie among the rounds."""
    match files.plain_keys(files.read_toml(path), path):
        case {"opponent": {"defense": str(name)}} if name.isprintable():
            return (path.parent / name.strip()).resolve()
    return None


def read(path: Path) -> Round:
    return parse(files.read_toml(path), path)


def parse(data: dict[str, Any], path: Path) -> Round:
    """Check a round's data and settle its spellings."""
    found = files.convert(files.plain_keys(data, path), Round, path)
    kinds = {"starts": found.starts, "match": found.match, "duel": found.duel}
    if len(given := [key for key, value in kinds.items() if value]) != 1:
        raise InputError(f"{path}: needs exactly one of {listing(kinds, 'or')}; it has {listing(given)}")
    for number in range(len(found.starts)):
        found.play(number, f"{path}: starts[{number}]")
    if found.lesson and not found.starts:
        raise InputError(f'{path}: lesson: goes only with "starts"')
    duel = found.duel and replace(
        found.duel, game=one_of(found.duel.game, tuple(duel_rules.GAMES), f"{path}: duel.game")
    )
    for key, margin in (("goals", found.aim.goals), ("stars", max(found.aim.stars or (0,)))):
        if duel and margin > duel.points:
            raise InputError(f"{path}: aim.{key}: nobody wins by {margin} in a duel to {duel.points}")
    return replace(
        found,
        name=found.name.strip() or path.stem,
        aim=_aim(found, f"{path}: aim"),
        opponent=_opponent(found.opponent, path),
        duel=duel,
        lesson=found.lesson and _lesson(found.lesson, f"{path}: lesson"),
    )


def _aim(found: Round, place: str) -> Aim:
    aim = replace(found.aim, counts=one_of(found.aim.counts, aims.COUNTS, f"{place}.counts"))
    if aim.stars and aim.stars[0] > aim.stars[1]:
        raise InputError(f"{place}.stars: the third star cannot take a lower score than the second")
    if not found.starts:
        for key in ("attacks", "stops", "counts"):
            if getattr(aim, key) != getattr(Aim(), key):
                raise InputError(f'{place}.{key}: goes only with "starts": a match or a duel has to be won')
        return aim
    if (aim.attacks is None) == (aim.stops is None):
        raise InputError(f'{place}: needs exactly one of "attacks" or, for an endless run, "stops"')
    if aim.counts == aims.DIFFERENT and aim.goals > len(GOAL_NAMES):
        raise InputError(f"{place}.goals: there are only {len(GOAL_NAMES)} kinds of goal")
    if aim.attacks and aim.goals > aim.attacks:
        raise InputError(
            f"{place}.goals: {aim.goals} cannot be scored in {aims.plural(aim.attacks, 'attack')}"
        )
    if aim.attacks and aim.stars and aim.stars[1] > (spare := aim.attacks - aim.goals):
        raise InputError(f"{place}.stars: they count attacks to spare, and there are at most {spare}")
    return aim


def _opponent(opponent: Opponent, path: Path) -> Opponent:
    place = f"{path}: opponent"
    for color in opponent.colors:
        if not re.fullmatch(r"#?[0-9a-fA-F]{6}", color.strip()):
            raise InputError(f'{place}.colors: "{color:.40}" is not a color such as "#F07C12"')
    name = opponent.name.strip() or Opponent().name
    if team_key(name) == team_key(YOU):
        raise InputError(f'{place}.name: "{name}" is the player\'s own team: give them another')
    defense = matchup.defense_beside(opponent.defense.strip(), place, path.parent)
    with placed(f"{place}.defense"):
        defenses.load(defense)  # so that a fault shows now, and not ten rounds on
    jersey, trim = (color.strip().removeprefix("#").upper() for color in opponent.colors)
    return replace(opponent, name=name, defense=defense, colors=(f"#{jersey}", f"#{trim}"))


def _lesson(lesson: Lesson, place: str) -> Lesson:
    def settled(prompt: Prompt, place: str) -> Prompt:
        text = KEY.sub(lambda key: f"{{{one_of(key[1], BUTTONS, f'{place}.text')}}}", prompt.text)
        after = None if prompt.after is None else one_of(prompt.after, _AFTER, f"{place}.after")
        return replace(prompt, text=text, after=after)

    return Lesson(
        tuple(settled(each, f"{place}.prompts[{number}]") for number, each in enumerate(lesson.prompts)),
        None if lesson.demo is None else one_of(lesson.demo, tuple(WAYS), f"{place}.demo"),
    )
