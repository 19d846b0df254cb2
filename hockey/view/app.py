"""Ways into the window. Each raises `NoDisplay` if none can be opened."""

from hockey.defense import Recipe
from hockey.game.duel import Duel
from hockey.game.ladder.rounds import Round
from hockey.game.recording import Recording
from hockey.game.session import Session
from hockey.view.keys import Keys
from hockey.view.lobby import Lobby
from hockey.view.render.reel import Reel
from hockey.view.screen import Screen, Stage
from hockey.view.screens.duel import DuelScreen
from hockey.view.screens.live import Fixture
from hockey.view.screens.menu import MenuScreen
from hockey.view.screens.replay import ReplayScreen
from hockey.view.window import NoDisplay, Window

__all__ = ["NoDisplay", "duel", "open_game", "show", "watch"]


def show(screen: Screen, size: tuple[int, int] | None = None) -> None:
    stage = Stage(Keys.of_user())
    stage.push(screen)
    Window(stage, size).run()


def open_game(
    session: Session,
    first: Fixture | dict[str, Round] | None = None,
    size: tuple[int, int] | None = None,
    workbench: bool = False,
) -> Window:
    """The menu, perhaps at its `workbench`; over it, a fixture or a ladder's rounds. Call `run` on the result."""
    stage, lobby = Stage(Keys.of_user()), Lobby(session)
    # A damaged file is told of before a window opens.
    climb = lobby.climb(first) if isinstance(first, dict) else None
    window = Window(stage, size)
    stage.push(menu := MenuScreen(lobby))
    if workbench:
        menu.open_workbench()
    if isinstance(first, Fixture):
        menu.play(first)
    elif climb:
        menu.open_ladder(climb)
    return window


def watch(recording: Recording, against: Recipe | None = None) -> None:
    """A recording on a timeline. `against` is a defense to show as ghosts."""
    show(ReplayScreen(Reel(recording, against=against)))


def duel(game: Duel) -> None:
    show(DuelScreen(game))
