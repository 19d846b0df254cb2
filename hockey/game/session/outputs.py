"""A session's recording and event log, written at every whistle so that nothing finished is ever lost."""

from collections import Counter, defaultdict

from hockey import tables
from hockey.files import PathLike
from hockey.game import log_csv
from hockey.game.log.layouts import HEADER_2021
from hockey.game.recording import Recording, Stretch, file
from hockey.game.recording.logbook import Logbook
from hockey.journal import Journal, Layout

LOG = Layout(tables.encode([HEADER_2021]), tables.encode([[tables.CUT_SHORT]]), b"", tables.SIZE_LIMIT)


class Outputs:
    """Without `record`, the recording goes to a temporary file, so that memory stays flat however long play lasts."""

    def __init__(
        self, record: PathLike | None = None, events: PathLike | None = None, force: bool = False
    ) -> None:
        self._recording = Journal(record, file.LAYOUT, force)
        self._log = None if events is None else Journal(events, LOG, force)
        self.named = [each for each in (self._recording, self._log) if each and each.path]
        self._book = Logbook()
        self._goals: defaultdict[int, Counter[str]] = defaultdict(Counter)  # by the id of a game in the book

    @property
    def error(self) -> str | None:
        """Why a file that was asked for takes no more."""
        return next((each.error for each in self.named if each.error), None)

    def add(self, stretch: Stretch) -> None:
        if stretch.chunks:
            self._recording.add(file.record(stretch))
        if self._log:
            game = self._book.add(stretch)
            self._log.add(tables.encode(log_csv.rows(game, self._goals[id(game)])))
            game.events.clear()

    def recording(self) -> Recording:
        data = self._recording.read()
        stretches = file.decode(data, "recording")[0] if data else []
        return Recording(stretches, cut_short=bool(self._recording.error))

    def close(self, complete: bool = True) -> None:
        for journal in self.named:
            journal.close(complete)
