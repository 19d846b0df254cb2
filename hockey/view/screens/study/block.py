"""One block of attacks on the live screen, played blind."""

from collections.abc import Callable
from functools import partial

from hockey.game.recording import Frame
from hockey.game.session import Session
from hockey.study.desk import Desk
from hockey.view.controls import Controls
from hockey.view.keys import Keys
from hockey.view.lobby import Lobby
from hockey.view.render.kits import Kit
from hockey.view.render.moment import Moment
from hockey.view.screen import Screen, Stage
from hockey.view.screens.live import DrillProgram, Fixture, LiveScreen


def live_screen(desk: Desk, keys: Keys, after: Callable[[], Screen], leave: Callable[[], None]) -> LiveScreen:
    """Every team wears the same colors, since a jersey too can be liked or disliked."""
    proctor = desk.proctor
    kits = Kit.of(0, "You"), Kit.of(1, proctor.title if proctor.sitting.place else "Goalie")
    fixture, program = Fixture(proctor.play, kits=kits, blind=True), partial(BlockProgram, desk, after, leave)
    return LiveScreen(Lobby(proctor.open_session()), fixture, keys, program=program)


class BlockProgram(DrillProgram):
    pauses_before_leaving = True

    def __init__(
        self,
        desk: Desk,
        after: Callable[[], Screen],
        leave: Callable[[], None],
        session: Session,
        fixture: Fixture,
        controls: Controls,
    ) -> None:
        super().__init__(session, fixture, controls, desk.proctor.play)
        self._desk, self._after, self._leave = desk, after, leave
        self._sitting, self._place = desk.proctor.sitting, desk.proctor.sitting.place

    def watch(self, frame: Frame) -> None:
        if frame.call:
            self._desk.proctor.note_attack(self.session)
            self._desk.save()

    def ending(self, stage: Stage) -> Screen | None:
        return self._after() if self._desk.error or not self._sitting.attacks_left(self._place) else None

    def leave(self, stage: Stage) -> None:
        self._leave()

    def aim(self, moment: Moment) -> str:
        done = len(self._sitting.blocks[self._place].attacks)
        return f"Attack {done + self.session.running} of {done + self._sitting.attacks_left(self._place)}"
