"""What lasts from one game in the window to the next: the session, the player, the coach, and the choice of opponents."""

from copy import deepcopy
from functools import cached_property

from hockey import defense as defenses
from hockey.game.coach.sideline import Sideline
from hockey.game.difficulty import NAMES, Difficulty
from hockey.game.ladder import Climb, progress
from hockey.game.ladder.rounds import Round
from hockey.game.profile import Profile
from hockey.game.session import Session


class Lobby:
    """The choices are the built-in defenses and difficulties, and those that the command line asked for."""

    def __init__(self, session: Session) -> None:
        self.session, self.sideline = session, Sideline()
        self._named = session.profile and session.profile.name  # by the command line
        self._pretrained = None if session.profile else session.defenders.memory
        asked = session.difficulty
        self._difficulties = list(({name: Difficulty(name) for name in NAMES} | {asked.name: asked}).values())
        self._unplayed = deepcopy(self._difficulties)  # for each new player
        self._benched: dict[str, tuple[Sideline, list[Difficulty]]] = {}  # of those who played before
        built_in = [(name, None, None) for name in defenses.NAMES]
        self._defenses = built_in if session.wanted in built_in else [*built_in, session.wanted]
        self._index = self._defenses.index(session.wanted)  # type: ignore[arg-type]

    @cached_property
    def player(self) -> str:
        """Whom the ladder and the menu's drills and matches remember."""
        return self._named or progress.latest_player()

    def remember_player(self, alone: bool = True) -> None:
        """Ready the session for a game from the menu, in which the player is `alone` against the AI, or not.

        Other play says nothing of them, and goes to their profile only if the command line asked for that.
        """
        if self._pretrained:
            return
        named = self.player == self._named
        self.session.remember(None)  # first, so that a damaged file leaves nobody else's in place
        if alone or named:
            self.session.remember(Profile(self.player, borrowed=not named))

    def wipe(self) -> None:
        """One key must not cost a player what the ladder knows of them, so a borrowed profile is given back first."""
        if self.session.profile and self.session.profile.borrowed:
            self.session.profile = None
        self.session.wipe()

    def pick(self, name: str) -> None:
        """They are the player at the next start too. One whose file is damaged is still picked, to be forgotten."""
        if name != self.player:
            self._benched[self.player] = self.sideline, self._difficulties
            self._change_to(name)
        progress.Progress(name).save()

    def _change_to(self, name: str) -> None:
        """The menu's choices stay. Whatever comes of play, such as the level of `auto`, is each player's own."""
        chosen = self._difficulties.index(self.session.difficulty)
        own = self._benched.pop(name, None) or (Sideline(), deepcopy(self._unplayed))
        self.player, (self.sideline, self._difficulties) = name, own
        self.session.difficulty = self._difficulties[chosen]
        self.session.start_afresh(self._pretrained)

    def forget_player(self) -> None:
        self.session.remember(None)  # first, since it may still save the profile
        progress.forget(self.player)
        self._change_to(progress.latest_player())

    def climb(self, rounds: dict[str, Round]) -> Climb:
        return Climb(rounds, self.player, self.session.drill.seed, self.session.outputs)

    def turn_defense(self, step: int = 1) -> None:
        # First, so that a broken file can be passed by.
        self._index = (self._index + step) % len(self._defenses)
        self.session.switch(*self._defenses[self._index])

    def turn_difficulty(self, step: int = 1) -> None:
        """One that steers keeps its level until it is chosen again."""
        every, session = self._difficulties, self.session
        session.difficulty = every[(every.index(session.difficulty) + step) % len(every)]
