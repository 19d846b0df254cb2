"""One machine's folder of sittings: a participant signs in with their number, and begins or goes on."""

from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from filelock import FileLock, Timeout

from hockey import files
from hockey.errors import InputError
from hockey.game.recording.stretch import PHYSICS
from hockey.study import sitting as sittings
from hockey.study.proctor import Proctor
from hockey.study.protocol import BlindStudy
from hockey.study.sitting import Sitting


class Desk:
    """No message of its own names a defense."""

    def __init__(self, study: BlindStudy, folder: Path) -> None:
        self.study, self.folder = study, folder
        self.error: str | None = None  # why the latest `save` failed
        self.saved: dict[Path, bool] = {}  # the files of this run, and whether each is finished
        self._proctor: Proctor | None = None
        self._path = folder
        self._lock: FileLock | None = None

    @property
    def proctor(self) -> Proctor:
        assert self._proctor, "nobody has signed in"
        return self._proctor

    def sign_in(self, participant: int) -> None:
        """Nothing is stored of someone new until `save`."""
        self.sign_out()
        self._take_lock(participant)
        try:
            self._open(participant)
        except InputError:
            self.sign_out()
            raise

    def _take_lock(self, participant: int) -> None:
        """Machines may share the folder."""
        self._lock = FileLock(self.folder / f".{participant}.lock")
        with files.writing(self._lock.lock_file):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout as error:
                raise InputError(f"Number {participant} is playing in another window.") from error

    def _open(self, participant: int) -> None:
        protocol = self.study.protocol
        earlier = {
            path: sittings.read(path) for path in self.folder.glob(f"participant-{participant:03}-*.sitting")
        }
        # A trial run with an earlier draft of the study does not use up a number.
        ours = [
            path for path, each in earlier.items() if (each.protocol, each.physics) == (protocol, PHYSICS)
        ]
        if not ours:
            sitting = Sitting.new(protocol, PHYSICS, participant, token_hex(4), None)
            self._proctor, self._path = Proctor(self.study, sitting), self.folder / sitting.file_name
            return
        self._path = max(ours, key=lambda path: earlier[path].progress)
        if earlier[self._path].finished:
            raise InputError(
                f"Number {participant} has finished already. Check your number, or ask for another."
            )
        self._proctor = Proctor.resume(self.study, self._path)

    def save(self) -> None:
        """A failure sets `error` and loses nothing: the next save writes it all."""
        try:
            self.proctor.save(self._path)
        except InputError as error:
            self.error = str(error)
        else:
            self.error, self.saved[self._path] = None, self.proctor.sitting.finished

    def sign_out(self) -> None:
        if self._lock:
            with suppress(OSError):  # the disk has been taken away
                self._lock.release()
        self._proctor = self._lock = self.error = None
