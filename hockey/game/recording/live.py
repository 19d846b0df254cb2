"""A stretch as it is being played, of a drill or a match: its frames and, at the call, its verdict and record."""

from collections.abc import Iterator
from zlib import crc32

from msgspec import msgpack
from msgspec.structs import replace

from hockey.game.boards import Scoreboard, Tally
from hockey.game.defenders import Defenders
from hockey.game.loop import Inputs, Loop
from hockey.game.recording import setup as setups
from hockey.game.recording.errands import Errands
from hockey.game.recording.frame import Frame
from hockey.game.recording.reads import Reads, can_read
from hockey.game.recording.recorder import Minds, Recorder
from hockey.game.recording.setup import Change, Setup
from hockey.game.recording.stretch import PHYSICS, Read, Stretch, deflate_in_steps
from hockey.game.recording.verdict import at_the_horn, verdict
from hockey.sim import Controller
from hockey.sim.figures import TICK_RATE
from hockey.sim.referees import ABANDONED

Defenses = tuple[Defenders | None, Defenders | None]


class LiveStretch:
    """Unless it is `watched`, it has no frames and no verdict, and plays at the speed of the bare `loop`."""

    def __init__(
        self,
        setup: Setup,
        board: Tally | Scoreboard,
        teams: tuple[Controller, Controller],
        defenses: Defenses,
        watched: bool = True,
        errands: Errands | None = None,
    ) -> None:
        self.setup, self.teams, self._board, self.defenses = setup, teams, board, defenses
        rosters = list(setup.rosters)
        for team, defenders in enumerate(defenses):
            if defenders:
                defenders.line_up(shares_team=rosters[team].steered, in_match=setup.start.referee == "match")
                rosters[team] = replace(
                    rosters[team], recipe=defenders.recipe.stored(), memory=defenders.memory
                )
        setup.rosters = rosters[0], rosters[1]
        self._keeps_inputs = [roster.keeps_inputs for roster in rosters]
        self.loop = Loop(setup.start, teams)
        self._errands = errands or Errands()
        self.recorder = Recorder(self._errands) if watched else None
        self.stretch: Stretch | None = None  # once play has stopped; its record is whole after the `errands`
        self.inherits = False  # its record leaves out the memories, which follow from the stretch before
        self.overtime = True  # whether a tie is played off, which a recording does not say
        self._reads: Reads | None = None
        self._paid: list[Read] = []
        self._minds: Minds = None, None
        if watched:
            self.capture()

    def credit_reads(self) -> None:
        """Before the first step: have the chosen defense's reads tried by a rerun, and told if they pay."""
        if self.recorder and can_read(self.setup):
            self._reads = Reads(self.setup, self._board)
            self._paid = self._reads.paid

    def step(self, inputs: Inputs | None = None) -> None:
        before, loop = self._minds[self.setup.chosen], self.loop
        loop.step(inputs)
        if self.recorder:
            self.capture()
            if self._reads and before:
                self._reads.watch(loop, before)
        if loop.call:
            self._close(loop.call)

    def run(self) -> None:
        if self._reads:
            self._reads.keeps_pace = False
        if not self.recorder:
            self._close(self.loop.run())
        while not self.stretch:
            self.step()

    def capture(self) -> None:
        assert self.recorder
        loop = self.loop
        self._look()
        home, away = loop.inputs
        kept = home if self._keeps_inputs[0] else None, away if self._keeps_inputs[1] else None
        self.recorder.capture(loop.state, self._minds, kept, loop.checksum)

    def _look(self) -> None:
        (home, away), tick = self.defenses, self.loop.state.tick
        self._minds = home.mind(tick) if home else None, away.mind(tick) if away else None

    def note_change(self) -> None:
        """The chosen team has had another defense installed. After the call, that only changes what `frame` shows."""
        defenders, tick = self.defenses[self.setup.chosen], self.loop.state.tick
        assert defenders
        if not self.stretch:
            defenders.take_over(tick)
            # Once kept, they are kept to the whistle: a team's intents outlast the defense that gave them.
            self._keeps_inputs[self.setup.chosen] |= defenders.recipe.settings is None
            self._reads = None  # a rerun would now differ by more than the memory
            self.setup.changes.append(Change(tick, defenders.recipe.stored(), defenders.memory))
        self._look()

    def abandon(self) -> None:
        self.loop.whistle(ABANDONED)
        self._close(ABANDONED)

    def _close(self, call: str) -> None:
        loop, before, setup = self.loop, self._board, self.setup
        home, away = setup.rosters
        if self.inherits:
            home, away = (replace(each, memory=None, inherits=True) for each in setup.rosters)
        after, recorder = before.at(loop.state, call), self.recorder
        boards = {"tallies" if isinstance(before, Tally) else "scoreboards": (before, after)}
        self.stretch = Stretch(
            loop.start.title,
            call,
            self._verdict(call, after) if recorder else "",
            loop.state.tick,
            loop.first_state,
            loop.events,
            loop.referee.entries,
            recorder.finish() if recorder else [],
            b"",
            loop.start.flipped,
            physics=PHYSICS,
            setup_version=setups.VERSION,
            matchup=crc32(msgpack.encode([loop.start.seed, home.recipe, away.recipe])),
            reads=self._paid,
            **boards,  # type: ignore[arg-type]
        )
        if recorder:
            self._errands.add_steps(self._add_setup(self.stretch, replace(setup, rosters=(home, away))))

    def _add_setup(self, stretch: Stretch, setup: Setup) -> Iterator[None]:
        """With a full memory in it, it takes longer to deflate than a frame can spare."""
        self.stretch = replace(stretch, setup=(yield from deflate_in_steps(setup)))

    def _verdict(self, call: str, board: Tally | Scoreboard) -> str:
        start = self.loop.start
        if call == "period" and isinstance(board, Scoreboard) and board.stage != "shootout":
            is_last = round(start.standing.clock * TICK_RATE) <= start.ticks
            return at_the_horn(board, is_last, self.overtime)
        return verdict(call, self.loop.events, board, start.flipped, self._paid)

    def frame(self) -> Frame:
        loop, line = self.loop, self.stretch.verdict if self.stretch else ""
        board, start = self._board.at(loop.state, loop.call), loop.start
        return Frame.of(
            loop.state, self._minds, start.title, board, start.flipped, loop.call, line, self._paid
        )
