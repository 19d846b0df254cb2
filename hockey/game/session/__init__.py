"""A drill as the window plays it, with no window: attacks, live settings, replays, what-ifs and the profile.

>>> from hockey.game import scenarios
>>> session = Session("fuzzy", seed=1)
>>> session.begin(scenarios.load("solo-shot"))  # or begin(play, keyboard), with any Controller
>>> while session.running:
...     session.step()  # 60 times a second
>>> frame = session.frame()
>>> frame.tally.attacks, len(session.last) == frame.state.tick + 1
(1, True)

Bad input raises InputError and changes nothing, except in `reload` and in saving the profile, which set `error`.
"""

from pathlib import Path
from time import monotonic

from msgspec.structs import replace

from hockey import defense as defenses
from hockey.defense import Recipe
from hockey.errors import InputError
from hockey.files import PathLike
from hockey.game import lineup, replay
from hockey.game.drill import Drill, Skills
from hockey.game.profile import Profile
from hockey.game.recording import Recording, Stretch, deflate
from hockey.game.recording.frame import Frame, Tally
from hockey.game.recording.stopwatch import Stopwatch
from hockey.game.recording.take import Setup, Take
from hockey.game.session import sketch
from hockey.offense.scripted.play import Play
from hockey.sim import Controller

_RETRY = 1.0  # seconds between tries at broken settings
_MEMORY_BUDGET = 10  # bytes for each tick that a recording may spend on copies of the defense's memory


class Session:
    """`defense`, `offset` and `predictor` are as for `hockey.defense.load`; `profile` is a player's name.
    Without a profile, the defense starts from `memory`, such as a scouted team's.

    Read:
    - `recipe`: the defense in force (`recipe.name`); `drill`: the finished `attacks`, `goals` and `checksum`
    - `last`: the latest finished attack, as a `Recording` of one stretch, or None
    - `error`: why the last reload or save of the profile failed; None once one has worked
    - `profile`: a `Profile` (see its `summary`), saved after every attack, or None

    Set:
    - `skills`: the `Skills` of the attacks to come
    - `timing`: True to fill `timings`
    """

    def __init__(
        self,
        defense: str = "fuzzy",
        offset: str | None = None,
        predictor: str | None = None,
        *,
        seed: int = 0,
        skills: Skills | None = None,
        profile: str | None = None,
        memory: lineup.Memory | None = None,
    ) -> None:
        self.skills = skills or Skills()
        self.timing = False
        self._reload_error: str | None = None
        self._save_error: str | None = None
        self._retry = 0.0
        self.last: Recording | None = None
        self.profile = None if profile is None else Profile(profile)
        self._wanted = defense, offset, predictor
        self.recipe = defenses.load(*self._wanted)
        self._stamps = _stamps(self.recipe.sources)
        self._memory = self.profile.memory if self.profile else memory
        source = f"{self.profile.path}: memory" if self.profile else "memory"
        self.drill = Drill(lineup.build(self.recipe, self._memory, source), seed)
        self._rebuilt, self._owed = True, 0
        self._take: Take | None = None
        self._stretches: list[Stretch] = []
        self._last_number = 0
        self._stopwatch = Stopwatch()

    @property
    def error(self) -> str | None:
        return self._reload_error or self._save_error

    @property
    def running(self) -> bool:
        """Whether an attack has begun and has not been whistled."""
        return self._take is not None and self._take.stretch is None

    def begin(self, play: Play, offense: Controller | None = None) -> None:
        """Set up an attack, by the play's script unless `offense` is given. One under way is abandoned."""
        self.abandon()
        drill = self.drill
        drill.skills = self.skills
        memory = self._memory
        if self._rebuilt or self._owed <= 0:
            self._owed = len(deflate(memory)) // _MEMORY_BUDGET
        else:
            memory = None
        recipe = replace(self.recipe, sources=())
        number, scripted = len(drill.attacks), offense is None
        setup = Setup(
            play, scripted, drill.seed, number, self.skills, drill.checksum, recipe, self._rebuilt, memory
        )
        self._take = Take(setup, drill.defense, offense, Tally(number, drill.goals))
        self._rebuilt = False

    def step(self) -> None:
        """Play one tick; nothing happens unless `running`. After the last, `frame` has the call and verdict."""
        take = self._take
        if take is None or take.stretch:
            return
        if self.timing:
            self._timed_step(take)
        else:
            take.step()
        if take.stretch:
            self.drill.finish(take.setup.play, take.loop)
            self.last, self._last_number = Recording([take.stretch]), len(self._stretches)
            self._keep(take, take.stretch)

    def attack(self, play: Play, offense: Controller | None = None) -> None:
        """Play one attack through."""
        self.begin(play, offense)
        while self.running:
            self.step()

    def abandon(self) -> None:
        """Break off the attack, if one is under way. The defense keeps what it saw; the tally leaves it out."""
        if (take := self._take) and not take.stretch:
            take.abandon()
            assert take.stretch
            self._keep(take, take.stretch)

    def _keep(self, take: Take, stretch: Stretch) -> None:
        self._stretches.append(stretch)
        self._owed -= stretch.ticks
        self._memory = lineup.learned(self.drill.defense, self._memory)
        if self.profile and stretch.ticks:
            self.profile.add(stretch.events)
            self._save_profile()

    def frame(self) -> Frame:
        """The present tick. Call `begin` first."""
        if self._take is None:
            raise RuntimeError("there is no frame before the first attack has begun")
        return self._take.frame()

    def switch(self, defense: str, offset: str | None = None, predictor: str | None = None) -> None:
        """Put another defense on the ice at once, with the memory of this one."""
        recipe = defenses.load(defense, offset, predictor)
        self._install(recipe, lineup.learned(self.drill.defense, self._memory))
        self._wanted, self._stamps = (defense, offset, predictor), _stamps(recipe.sources)
        self._reload_error = None

    def wipe(self) -> None:
        """Make the defense forget everything. A profile loses the defense's memory, and keeps its habits."""
        self._install(self.recipe, None)
        if self.profile:
            self.profile.forget()
            self._save_profile()

    def reload(self) -> bool:
        """Look at the settings and fuzzy files (a few µs; call it often), and take over any that were saved.

        True if there is news: new settings, or an `error` while the last good ones stay.
        """
        stamps, before = _stamps(self.recipe.sources), self._reload_error
        # While they are broken, the fault may lie in a file that the last good settings did not name.
        if stamps == self._stamps and not (before and monotonic() > self._retry):
            return False
        self._stamps, self._retry = stamps, monotonic() + _RETRY
        sources = self.recipe.sources
        try:
            # An editor empties a file before it writes, and an empty one would pass as the default settings.
            if empty := next(
                (path for path, stamp in zip(sources, stamps, strict=True) if stamp[:1] == (0,)), None
            ):
                raise InputError(f"{empty}: the file is empty")
            self.switch(*self._wanted)
        except InputError as error:
            self._reload_error = str(error)
            return self._reload_error != before
        if self.recipe.sources == sources:
            self._stamps = stamps  # from before they were read, so that a save in between is not missed
        return True

    def _install(self, recipe: Recipe, memory: lineup.Memory | None) -> None:
        defense = lineup.build(recipe, memory)
        if self._take:
            self._take.swap(defense, recipe, memory)
        self.recipe, self.drill.defense, self._memory = recipe, defense, memory
        self._rebuilt = not self.running

    def _save_profile(self) -> None:
        assert self.profile
        try:
            self.profile.save(self._memory, self.recipe.settings)
            self._save_error = None
        except InputError as error:
            self._save_error = str(error)

    def _timed_step(self, take: Take) -> None:
        defense = self.drill.defense
        methods: dict[str, tuple[object, str]] = {
            "offense": (take.offense, "act"),
            "defense": (take.lineup, "act"),
            "offset": (defense, "_offset"),
            "prediction": (defense, "expect"),
            "learning": (defense, "learn"),
            "physics": (take.loop.world, "step"),
            "recording": (take.recorder, "capture"),
            "tick": (take, "step"),
        }
        with self._stopwatch.timing(methods):
            take.step()

    def timings(self) -> dict[str, float]:
        """Median µs per call over the last 120 calls made while `timing` was on, in the order to show them.

        offense; defense, of which offset and prediction; learning (once for each shot or pass); physics;
        recording; and tick, the whole of a step. A part that has not run is left out.
        """
        return self._stopwatch.medians()

    def recording(self) -> Recording:
        """Every attack that is over. `abandon` first to include one under way; `.save(path)` writes it."""
        return Recording(self._stretches)

    def what_if(self, defense: str) -> Recording:
        """The `last` attack against another defense that knew as much. Its ghosts at tick t are `.frame(t)`."""
        self._require_last()
        return replay.what_if(self.recording(), self._last_number, defenses.load(defense))

    def save_play(self, folder: PathLike = ".") -> Path:
        """Write the `last` attack as a TOML play, under a name that is still free, and return its path."""
        self._require_last()
        return sketch.save(sketch.trace(self.recording(), self._last_number), folder)

    def _require_last(self) -> None:
        if self.last is None:
            raise InputError("no attack has been finished yet")


def _stamps(paths: tuple[str, ...]) -> list[tuple[int, ...]]:
    stamps: list[tuple[int, ...]] = []
    for path in paths:
        try:
            status = Path(path).stat()
            stamps.append((status.st_size, status.st_mtime_ns, status.st_ino))
        except OSError:
            stamps.append(())
    return stamps
