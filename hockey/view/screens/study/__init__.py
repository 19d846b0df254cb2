"""A blind study in the window. The next screen follows from the sitting alone, also after an interruption."""

from hockey.study.desk import Desk
from hockey.view.keys import Keys
from hockey.view.screen import Screen, Stage
from hockey.view.screens.study.block import live_screen
from hockey.view.screens.study.pages import BriefingScreen, NoticeScreen
from hockey.view.screens.study.rating import RatingScreen
from hockey.view.screens.study.sign_in import SignInScreen
from hockey.view.window import Window

__all__ = ["Usher", "open_window"]


def open_window(desk: Desk, size: tuple[int, int] | None = None) -> Window:
    """Call `run` on the result."""
    stage = Stage(Keys())  # not the key file of whoever owns the machine
    window = Window(stage, size)
    Usher(desk, stage).start()
    return window


class Usher:
    """Leads each participant from screen to screen. There is only ever one on the stage."""

    def __init__(self, desk: Desk, stage: Stage) -> None:
        self.desk, self.stage, self.protocol = desk, stage, desk.study.protocol

    def start(self) -> None:
        self.stage.push(SignInScreen(self._sign_in))

    def _sign_in(self, participant: int) -> None:
        self.desk.sign_in(participant)
        self.stage.keys.reset()  # whatever the one before has changed
        self.stage.keys.muted = False
        sitting = self.desk.proctor.sitting
        if sitting.progress:
            title, action = f"Welcome back, participant {participant}", "go on"
            text = "You will go on from where you stopped.\nIf you have not played before, press Esc and check your number."
        else:
            title, action = f"Welcome, participant {participant}", "begin"
            text = self.protocol.welcome or "You will attack against several teams in turn."
        self.stage.swap(NoticeScreen(title, text, action, self._save_and_go_on, self._leave))

    def _leave(self) -> None:
        sitting = self.desk.proctor.sitting
        stopped = sitting.progress and not sitting.finished
        self.desk.sign_out()
        message = "Saved. To go on, type the same number on this machine." if stopped else ""
        self.stage.swap(SignInScreen(self._sign_in, message))

    def _save_and_go_on(self) -> None:
        self.desk.save()
        self.stage.swap(self._next())

    def _next(self) -> Screen:
        proctor = self.desk.proctor
        sitting = proctor.sitting
        if self.desk.error:
            text = f"{self.desk.error}\nNothing is lost while this window stays open. Please ask for help."
            return NoticeScreen("Cannot save", text, "try again", self._save_and_go_on)
        if sitting.finished:
            text = f"That was the last team. Your play and your answers are saved as\n{sitting.file_name}"
            return NoticeScreen("Thank you", text, "finish", self._leave, self._leave)
        if sitting.attacks_left(sitting.place):
            return BriefingScreen(proctor, self._play, self._leave)
        return RatingScreen(proctor, self._save_and_go_on, self._leave)

    def _play(self) -> None:
        self.stage.swap(live_screen(self.desk, self.stage.keys, self._next, self._leave_play))

    def _leave_play(self) -> None:
        if self.desk.error:
            self._save_and_go_on()
        else:
            self._leave()
