"""A session's recording and event log, written at every whistle so that nothing finished is ever lost."""

from collections import Counter, defaultdict

from hockey import tables
from hockey.files import PathLike
from hockey.game import log_csv
from hockey.game.log.layouts import HEADER_2021
from hockey.game.recording import Recording, file
from hockey.game.recording.errands import Errands
from hockey.game.recording.live import LiveStretch
from hockey.game.recording.logbook import Logbook
from hockey.game.recording.setup import Roster
from hockey.journal import Journal, Layout

LOG = Layout(tables.encode([HEADER_2021]), tables.encode([[tables.CUT_SHORT]]), b"", tables.SIZE_LIMIT)
_MEMORY_BUDGET = 10  # bytes for each tick that a recording may spend on copies of the defenses' memories


class Outputs:
    """Without `record`, the recording goes to a temporary file, so that memory stays flat however long play lasts."""

    def __init__(
        self, record: PathLike | None = None, events: PathLike | None = None, force: bool = False
    ) -> None:
        self._recording = Journal(record, file.LAYOUT, force)
        self._log = None if events is None else Journal(events, LOG, force)
        self.named = [each for each in (self._recording, self._log) if each and each.path]
        self.errands = Errands()  # all the writing, also that of a player's files
        self._book = Logbook()
        self._goals: defaultdict[int, Counter[str]] = defaultdict(Counter)  # by the id of a game in the book
        self._left: list[object] = []  # the defenses, as a rerun of the latest stretch leaves them
        self._owed = 0  # ticks until their memories are stored again

    @property
    def error(self) -> str | None:
        """Why a file that was asked for takes no more."""
        return next((each.error for each in self.named if each.error), None)

    def can_work_out(self, rosters: tuple[Roster, Roster]) -> bool:
        """Whether the next stretch can leave its memories out of the recording, and inherit them."""
        return self._owed > 0 and self._left == [
            (each.recipe, each.memory) for each in rosters if each.recipe
        ]

    def add(self, live: LiveStretch) -> None:
        """Call it once the defenses have exported their memories."""
        self.errands.add(lambda: self._write(live))
        self._left = [  # a rerun never runs a user's own class, which so learns nothing in it
            (each.recipe.stored(), each.memory if each.recipe.settings else roster.memory)
            for each, roster in zip(live.defenses, live.setup.rosters, strict=True)
            if each
        ]

    def _write(self, live: LiveStretch) -> None:
        stretch = live.stretch
        assert stretch
        self._owed = (self._owed if live.inherits else len(stretch.setup) // _MEMORY_BUDGET) - stretch.ticks
        if stretch.chunks:
            self._recording.add(file.record(stretch))
        if self._log:
            game = self._book.add(stretch)
            self._log.add(tables.encode(log_csv.rows(game, self._goals[id(game)])))
            game.events.clear()

    def recording(self) -> Recording:
        self.errands.finish()
        data = self._recording.read()
        stretches = file.decode(data, "recording")[0] if data else []
        return Recording(stretches, cut_short=bool(self._recording.error))

    def close(self, complete: bool = True) -> None:
        self.errands.finish()
        for journal in self.named:
            journal.close(complete)
