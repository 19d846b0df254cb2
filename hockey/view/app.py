"""Ways into the window. Each returns when it closes, and raises `NoDisplay` if none can be opened."""

from typing import TYPE_CHECKING

from hockey.defense import Recipe
from hockey.game.recording import Recording
from hockey.game.recording.match_session import MatchSetup
from hockey.offense.scripted.play import Play
from hockey.sim import Controller
from hockey.view.keys import Keys
from hockey.view.render.reel import Reel
from hockey.view.screen import Screen, Stage
from hockey.view.screens.drill import Rivals
from hockey.view.screens.menu import MenuScreen
from hockey.view.screens.replay import ReplayScreen
from hockey.view.window import NoDisplay, Window

if TYPE_CHECKING:
    from hockey.game.duel import Duel

__all__ = ["NoDisplay", "duel", "play", "show", "watch"]


def show(screen: Screen, size: tuple[int, int] | None = None) -> None:
    stage = Stage(Keys.of_user())
    stage.push(screen)
    Window(stage, size).run()


def play(
    rivals: Rivals,
    scenario: Play | MatchSetup | None = None,
    players: int = 1,
    size: tuple[int, int] | None = None,
    offense: Controller | None = None,
) -> None:
    """The menu or, given a scenario, that at once, with `offense` attacking in place of the player."""
    stage = Stage(Keys.of_user())
    window = Window(stage, size)
    stage.push(menu := MenuScreen(rivals))
    if isinstance(scenario, MatchSetup):
        menu.match(scenario)
    elif scenario:
        menu.drill(scenario, players, offense)
    window.run()


def watch(recording: Recording, against: Recipe | None = None) -> None:
    """A recording on a timeline. `against` is a defense to show as ghosts."""
    show(ReplayScreen(Reel(recording, against=against)))


def duel(game: "Duel") -> None:
    from hockey.view.screens.duel import DuelScreen

    show(DuelScreen(game))
