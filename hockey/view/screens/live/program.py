"""What the live screen asks of the kind of play that it shows: what comes after a whistle, and what to tell people."""

from collections.abc import Sequence
from typing import NamedTuple

from hockey.game.match.matchup import Matchup
from hockey.game.recording import Frame
from hockey.game.session import Session
from hockey.offense.human import Hand
from hockey.offense.human.crew import People
from hockey.offense.player import Player
from hockey.offense.scripted.play import Play
from hockey.view.canvas import Canvas, Rect
from hockey.view.controls import Controls
from hockey.view.render.board import QUIET
from hockey.view.render.ceremony import Result
from hockey.view.render.kits import PLAIN, Kits
from hockey.view.render.moment import Moment
from hockey.view.render.overlay import Cue
from hockey.view.screen import Screen, Stage


class Fixture(NamedTuple):
    """What is to be played, and by whom."""

    scenario: Play | Matchup
    people: tuple[int, int] = (1, 0)  # on each team
    attacker: Player | None = None  # in place of a drill's people, or for the away team
    team: int = 1  # of a match: the one that gets the session's defense
    seed: int | None = None  # of a match
    kits: Kits = PLAIN
    blind: bool = False  # nothing but the play itself may tell which defense this is
    from_menu: bool = False  # so the defense remembers the player who is picked there


class Program:
    line_up_time: float  # seconds that everybody stands still first
    waits_each_time: bool  # for a key, before every drop of the puck and not only the first
    pauses_before_leaving: bool
    hints: dict[str, str]  # the label of each action that has one along the bottom
    buttons: dict[str, str]  # the same, for the buttons of play
    locked: frozenset[str] = frozenset()  # actions, of `keys.ACTIONS`, whose keys do nothing
    panels: Sequence[str] = QUIET  # those shown at first
    sidebar = False  # whether `guide` keeps a column, whichever panels are shown
    coached = True  # whether the cards of the coach and the difficulty are shown
    rematches = False  # whether the live screen waits under its `ending`, to begin again

    def __init__(self, session: Session, fixture: Fixture, controls: Controls) -> None:
        self.session, self.fixture, self.controls = session, fixture, controls
        pads, (home, away) = controls.pads, fixture.people
        self.people = People(pads[:home]) if home else None, People(pads[home:]) if away else None

    @property
    def watching(self) -> bool:
        return not any(self.people)

    @property
    def followed(self) -> bool:
        """Whether the camera starts out close to the play."""
        return not self.watching

    def begin(self) -> None:
        """Line up for the next drop of the puck."""
        raise NotImplementedError

    def next_scenario(self) -> bool:
        """Move on to another, if there is any."""
        return False

    def linger(self, call: str) -> float:
        """Seconds from a whistle to the next line-up."""
        raise NotImplementedError

    def watch(self, frame: Frame) -> None:
        """Each tick as it is played. The last of a stretch has the call; `session.abandon` makes it the last."""

    def result(self) -> Result | None:
        """Asked at each whistle, after `watch`. Once there is one, it is celebrated or mourned before the `ending`."""
        return None

    def leave(self, stage: Stage) -> None:
        """The player wants out."""
        stage.pop()

    def ending(self, stage: Stage) -> Screen | None:
        """What to show in place of another line-up, once it is all over."""
        return None

    @property
    def defense(self) -> str:
        """What to call the session's defense."""
        return "The defense"

    def statistics(self) -> Screen:
        raise NotImplementedError

    def status(self, moment: Moment) -> str:
        """For beside the score."""
        return ""

    def aim(self, moment: Moment) -> str:
        """The line under the score: what there is to do."""
        return ""

    def advice(self, moment: Moment, started: bool) -> str:
        """The line under the rink."""
        raise NotImplementedError

    def cue(self, moment: Moment) -> Cue | None:
        """A few words to show at the puck."""
        return None

    def banner(self) -> str:
        """Shown over the line-up."""
        return ""

    def guide(self, canvas: Canvas, card: Rect) -> None:
        """Fill the room that the quiet panels leave."""

    def hands(self, team: int) -> list[Hand]:
        """Who steers whom, also before the first tick."""
        people, state = self.people[team], self.session.frame().state
        if self.watching or not people:
            return []
        return people.human.hands or people.human.line_up(len(state.teams[team]), state.puck.carrier)
