"""One attack of a drill as it is played and recorded, with all that it takes to play it again."""

from msgspec import Struct
from msgspec.structs import replace

from hockey.defense import Recipe
from hockey.game.drill import Drill, Skills
from hockey.game.lineup import Change, Lineup, Memory
from hockey.game.recording import Stretch
from hockey.game.recording.frame import Frame, Tally
from hockey.game.recording.recorder import Recorder, Watcher
from hockey.game.recording.verdict import Action, verdict
from hockey.offense.scripted.play import Play
from hockey.offense.scripted.script import Script
from hockey.sim import Controller

KIND = "drill"
ABANDONED = "abandoned"  # the call of an attack that was broken off; it is recorded but not counted


class Setup(Struct):
    play: Play
    scripted: bool  # else the attackers' inputs are kept
    seed: int
    number: int
    skills: Skills
    checksum: int  # of the attacks before
    recipe: Recipe
    rebuilt: bool  # the defense was built from `recipe` and `memory`, rather than kept from the attack before
    memory: Memory | None  # a large one is left out of most attacks, and worked out when it is needed
    changes: list[Change] = []


class Take:
    def __init__(self, setup: Setup, defense: Controller, offense: Controller | None, tally: Tally) -> None:
        self.setup, self.tally, self.lineup = setup, tally, Lineup(defense)
        self.offense = offense or Script(setup.play)
        drill = Drill(self.lineup, setup.seed, setup.skills)
        drill.checksum = setup.checksum
        self.loop = drill.begin(setup.play, self.offense, setup.number)
        self._watcher = Watcher(defense, setup.recipe.name)
        self._watcher.active = bool(self.loop.state.teams[1])
        keeps = not setup.scripted, setup.recipe.settings is None
        self.recorder = Recorder(self.loop, (None, self._watcher), keeps)
        self._actions: list[Action] = []
        self.stretch: Stretch | None = None  # once the attack is over

    def step(self) -> None:
        before, state = self._watcher.mind, self.loop.step()
        self.recorder.capture()
        for event in state.events:
            if event.team == 0 and event.kind in ("shot", "pass"):
                # At the whistle a defense is told everything, and so no longer shows what it had expected.
                self._actions.append(Action(event, before if self.loop.call else self._watcher.mind))
        if self.loop.call:
            self._close(self.loop.call)

    def swap(self, defense: Controller, recipe: Recipe, memory: Memory | None) -> None:
        """Let another defense take over; after the call, that only changes what `frame` shows."""
        if not self.stretch:
            self.lineup.swap(defense, self.loop.state.tick)
            self.setup.changes.append(Change(self.loop.state.tick, replace(recipe, sources=()), memory))
            self.recorder.keeps = self.recorder.keeps[0], recipe.settings is None
        self._watcher.follow(defense, recipe.name)

    def abandon(self) -> None:
        self.loop.whistle(ABANDONED)
        self._close(ABANDONED)

    def _close(self, call: str) -> None:
        before = self.tally
        if call != ABANDONED:
            self.tally = Tally(before.attacks + 1, before.goals + (call == "goal"))
        line = verdict(call, self.loop.events, self._actions, self._watcher.mind)
        title = self.setup.play.name
        self.stretch = self.recorder.finish(title, line, KIND, self.setup, tallies=(before, self.tally))

    def frame(self) -> Frame:
        line = self.stretch.verdict if self.stretch else ""
        minds = None, self._watcher.mind
        return Frame(
            self.loop.state, minds, self.setup.play.name, self.tally, call=self.loop.call, verdict=line
        )
