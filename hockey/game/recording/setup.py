"""All that it takes to play a recorded stretch again, besides the inputs. It names no file and holds no code."""

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from hockey.defense import Recipe, offsets
from hockey.errors import InputError
from hockey.game.defenders import Defenders, Idle
from hockey.game.drill import start_of
from hockey.game.match.squad import Squad
from hockey.game.recording import Recording
from hockey.game.recording.checks import check_settings, check_skill
from hockey.game.recording.stretch import inflate, require
from hockey.game.start import Skills, Start
from hockey.offense.ai.style import WINGS, Style
from hockey.offense.scripted import play as plays
from hockey.offense.scripted.play import MAX_SKATERS, Play
from hockey.offense.scripted.script import Script
from hockey.sim import Controller, Skill, rink
from hockey.sim.control import Memory

VERSION = 2
LIMIT = 20_000_000  # bytes, unpacked


class Roster(Struct, frozen=True):
    """One team."""

    recipe: Recipe | None = None  # of its defense; a drill's attackers have none
    memory: Memory | None = None  # what that defense knows at the start...
    inherits: bool = False  # ...unless it goes on from the stretch before: a large memory is seldom stored
    style: Style | None = None  # in a match
    steered: bool = False  # by someone who cannot be built again, so that its inputs are kept

    @property
    def keeps_inputs(self) -> bool:
        """A user's own defense is never built again either."""
        return self.steered or (self.recipe is not None and self.recipe.settings is None)

    @property
    def predicts(self) -> bool:
        """Whether its defense is a built-in one that acts on what it has learned."""
        settings = self.recipe.settings if self.recipe else None
        return settings is not None and (settings.predictor != "none" or settings.recall is not None)


class Change(Struct, frozen=True):
    """After `tick`, a new defense took over: a switch, a reload and a wipe are all this."""

    tick: int
    recipe: Recipe
    memory: Memory | None


class Setup(Struct):
    start: Start
    rosters: tuple[Roster, Roster]
    play: Play | None = None  # of a drill
    chosen: int = 1  # the team whose defense the user chose, and which `changes` and a what-if replace
    changes: list[Change] = []

    def built_in(self, team: int, defenders: Defenders | None) -> Controller:
        """The team as it plays when nobody steers it."""
        roster = self.rosters[team]
        if defenders:
            return Squad(defenders, roster.style) if roster.style else defenders
        return Script(self.play) if self.play and not roster.steered else Idle()


class _DrillOfVersion1(Struct):
    play: Play
    scripted: bool
    seed: int
    number: int
    skills: dict[str, Skill]
    checksum: int
    recipe: Recipe
    rebuilt: bool
    memory: Memory | None
    changes: list[Change] = []

    def migrated(self) -> Setup:
        attackers, defenders, goalie = self.skills.values()
        skills = Skills((attackers, defenders), (goalie, goalie))
        start = start_of(_checked(self.play), f"{self.seed}/{self.number}", skills, self.checksum % 2**32)
        defense = Roster(
            _by_position(self.recipe), self.memory, inherits=self.memory is None and not self.rebuilt
        )
        changes = [replace(each, recipe=_by_position(each.recipe)) for each in self.changes]
        return Setup(start, (Roster(steered=not self.scripted), defense), self.play, changes=changes)


def _by_position(recipe: Recipe) -> Recipe:
    check_settings(recipe.settings)  # before its rules are read
    return replace(recipe, settings=recipe.settings and offsets.as_in_version_1(recipe.settings))


def setup_of(recording: Recording, number: int) -> Setup:
    stretch = recording.stretches[number]
    if stretch.setup_version == 1 and stretch.scoreboards:
        raise InputError(
            f"{recording.source}: a match recorded by version 0.1 can be watched, but not played again"
        )
    with recording.reading(number):
        if stretch.setup_version == 1:
            setup = inflate(stretch.setup, _DrillOfVersion1, LIMIT).migrated()
        else:
            setup = inflate(stretch.setup, Setup, LIMIT)
        setup.play = setup.play and _checked(setup.play)
        _check(setup)
        sizes = [len(side.starts) for side in setup.start.sides]
        require(sizes == list(map(len, stretch.start.teams)), "the teams do not fit the setup")
    return setup


def _checked(play: Play) -> Play:
    return plays.parse(to_builtins(play), "play")


def _check(setup: Setup) -> None:
    start, puck = setup.start, setup.start.puck
    require(setup.chosen in (0, 1) and setup.rosters[setup.chosen].recipe is not None, "there is no defense")
    for recipe in filter(
        None, [each.recipe for each in setup.rosters] + [each.recipe for each in setup.changes]
    ):
        check_settings(recipe.settings)
        require(recipe.controller is None, "it names code to run")
    require(all(each.style.side in WINGS for each in setup.rosters if each.style), "a style is impossible")
    for side in start.sides:
        on_ice = all(rink.clearance(*spot) >= 0 for spot in (*side.starts, (puck.x, puck.y)))
        require(on_ice and len(side.starts) <= MAX_SKATERS, "the line-up is impossible")
        for skill in filter(None, (side.skill, side.goalie)):
            check_skill(skill)
    held = puck.team in (0, 1) and puck.carrier in (None, *range(len(start.sides[puck.team].starts)))
    require(held and abs(puck.vx) + abs(puck.vy) < 100, "the puck is impossible")
    skaters = len(start.sides[0].starts)
    require(setup.play is None or len(setup.play.attackers) == skaters, "the play does not fit the team")
