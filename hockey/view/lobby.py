"""What lasts from one game in the window to the next: the session, the coach, and the opponents to choose from."""

from hockey import defense as defenses
from hockey.game.coach.sideline import Sideline
from hockey.game.difficulty import NAMES, Difficulty
from hockey.game.session import Session


class Lobby:
    """The choices are the built-in defenses and difficulties, and those that the command line asked for."""

    def __init__(self, session: Session) -> None:
        self.session, self.sideline = session, Sideline()
        asked = session.difficulty
        self._difficulties = list(({name: Difficulty(name) for name in NAMES} | {asked.name: asked}).values())
        built_in = [(name, None, None) for name in defenses.NAMES]
        self._defenses = built_in if session.wanted in built_in else [*built_in, session.wanted]
        self._index = self._defenses.index(session.wanted)  # type: ignore[arg-type]

    def turn_defense(self, step: int = 1) -> None:
        self._index = (self._index + step) % len(
            self._defenses
        )  # first, so that a broken file can be passed by
        self.session.switch(*self._defenses[self._index])

    def turn_difficulty(self, step: int = 1) -> None:
        """One that steers keeps its level until it is chosen again."""
        every, session = self._difficulties, self.session
        session.difficulty = every[(every.index(session.difficulty) + step) % len(every)]
