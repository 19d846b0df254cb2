"""The start menu, beside a rink on which the scripted plays run: the ladder first, and the workbench behind it."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import cycle
from secrets import randbits
from typing import Any, NamedTuple

from hockey.errors import InputError
from hockey.game import duel_rules, scenarios
from hockey.game.duel import Duel
from hockey.game.ladder import Climb, progress, rounds
from hockey.game.session import Session
from hockey.view.canvas import Canvas, Rect
from hockey.view.lobby import Lobby
from hockey.view.render import theme, widgets
from hockey.view.render.board import Board
from hockey.view.render.reel import Reel
from hockey.view.render.widgets import Hint
from hockey.view.screens.choices import ChoiceScreen, Entry
from hockey.view.screens.demo import Demo
from hockey.view.screens.duel import DuelScreen
from hockey.view.screens.habits import HabitsScreen
from hockey.view.screens.keymap import KeysScreen
from hockey.view.screens.ladder import LadderScreen, art
from hockey.view.screens.ladder.naming import NameScreen
from hockey.view.screens.live import Fixture, LiveScreen
from hockey.view.screens.replay import ReplayScreen

_SHOWPIECE = "give-and-go"  # the play that scores most, so the one on which the defenses differ most
_USUAL_PRINT = range(10, 19)  # sizes of text on the other screens
# The people on the home team and on the away team.
SIDES = {"You against the AI": (1, 0), "Two together": (2, 0), "One against one": (1, 1), "Watch": (0, 0)}
_DEFENSES = {
    "static": "Keeps one gap and never learns.",
    "crisp": "Learns your habits, and changes its gap in steps.",
    "fuzzy": "Learns your habits, and changes its gap smoothly.",
    "elite": "Learns where and when you release the puck, and gets there first.",
}
_DIFFICULTIES = {
    "easy": "Slower defenders and goalie, who react later and make more mistakes.",
    "normal": "Defenders as quick as you are.",
    "hard": "Faster defenders and goalie, who react sooner and make fewer mistakes.",
}


class _Standing(NamedTuple):
    """Where the player is on the ladder."""

    round: str = ""
    news: str = "This player's files cannot be read. Choose Play to see why."
    stars: str = ""

    @staticmethod
    def of(climb: Climb) -> "_Standing":
        up = climb.rounds[climb.next_up]
        news = "Climb the ladder, against teams that learn your best moves and take them away."
        if known := [each for each in climb.report(climb.next_up) if each.status != "open"]:
            news = f"The {up.opponent.name} are waiting for your {known[0].name.lower()}."
        stars = f"{climb.stars} of {3 * len(climb.rounds)}" if climb.stars else ""
        return _Standing("Champion" if climb.finished else up.name, news, stars)


class MenuScreen(ChoiceScreen):
    """It has several pages, each a method that lists its entries."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby, self.session, self.board = lobby, lobby.session, Board()
        self._page = self._front
        self._known: _Standing | None = None  # read when it is first needed
        scripts = scenarios.scripted()
        self._scripts, self._games = (
            [scripts.pop(_SHOWPIECE), *scripts.values()],
            list(duel_rules.GAMES.values()),
        )
        self._matches, self._sides = list(scenarios.matches().values()), list(SIDES)
        self._matches.sort(key=lambda each: each.periods < 3 or each.away.style != "balanced")
        self._demo_session, self._demo_plays = Session(), cycle(self._scripts)
        self._demo = Demo(self._line_up_demo)

    def entries(self) -> list[Entry]:
        return self._page()

    def _turn_to(self, page: Callable[[], list[Entry]]) -> None:
        self._page, self.chosen = page, 0

    def open_workbench(self) -> None:
        self._turn_to(self._workbench)

    def back(self) -> None:
        """One Esc too many on the way out of a game should not close the window."""
        last = len(self.entries()) - 1
        if self._page != self._front:
            self._turn_to(self._front)
        elif self.chosen == last:
            self.stage.close()
        else:
            self.chosen = last

    def _front(self) -> list[Entry]:
        standing = self._standing
        return [
            Entry("Play", standing.news, self.open_ladder, standing.round),
            self._player_entry(partial(self._turn_to, self._players), "Change, add or forget a player."),
            Entry(
                "Workbench",
                "Drills, matches, two players, duels, and a look inside the defense.",
                self.open_workbench,
            ),
            Entry("Keys", "See and change them.", lambda: self.stage.push(KeysScreen())),
            Entry("Quit", "", self.stage.close),
        ]

    def _players(self) -> list[Entry]:
        name = widgets.shown_name(self.lobby.player)
        return [
            self._player_entry(self.back, "Each has stars of their own, and is remembered by the opponents."),
            Entry("New player", "Start at the foot of the ladder, unknown.", self._ask_name),
            Entry(f"Forget {name}", "It asks once more.", partial(self._turn_to, self._forgetting)),
            Entry("Back", "", self.back),
        ]

    def _forgetting(self) -> list[Entry]:
        name = widgets.shown_name(self.lobby.player)
        return [
            Entry(f"Keep {name}", "Nothing is deleted.", self.back),
            Entry(
                "Forget for good",
                "Deletes their stars and scores, and all that the opponents have learned of them.",
                self._forget,
            ),
        ]

    def _player_entry(self, enter: Callable[[], object], about: str) -> Entry:
        return Entry("Player", about, enter, widgets.shown_name(self.lobby.player), self._turn_player)

    def _workbench(self) -> list[Entry]:
        script, game, defense = self._scripts[0], self._games[0], self.session.recipe.name
        level, match = self.session.difficulty, self._matches[0]
        steered = f"Adjusts after each attack, so that you score on {level.target:.0%} of them."
        return [
            Entry("Drill", "Two on two without end, against a defense that learns your habits.", self._drill),
            Entry(
                "Two players",
                "One attacker each, on one keyboard or with gamepads.",
                partial(self._drill, players=2),
            ),
            Entry("Match", match.description, self._match, match.name, partial(_rotate, self._matches)),
            Entry(
                "Sides", "Who plays in a match.", self._match, self._sides[0], partial(_rotate, self._sides)
            ),
            Entry(
                "Defense",
                _DEFENSES.get(defense, "Your own."),
                self.lobby.turn_defense,
                defense,
                self.lobby.turn_defense,
            ),
            Entry(
                "Difficulty",
                _DIFFICULTIES.get(level.name, steered),
                self.lobby.turn_difficulty,
                level.name,
                self.lobby.turn_difficulty,
            ),
            Entry(
                "Watch",
                script.description,
                partial(self.play, Fixture(script, from_menu=True)),
                script.name,
                partial(_rotate, self._scripts),
            ),
            Entry(
                "Duel",
                "Outguess an AI that studies your picks.",
                self._duel,
                game.name,
                partial(_rotate, self._games),
            ),
            Entry("Replay", "Every attack and match of this run, with the defense's reasons.", self._replay),
            Entry("Your habits", "What you do from each zone, and how easy it is to call.", self._habits),
            Entry("Back", "", self.back),
        ]

    @cached_property
    def _rounds(self) -> dict[str, rounds.Round]:
        return rounds.load()

    @property
    def _standing(self) -> _Standing:
        if self._known is None:
            try:
                self._known = _Standing.of(self.lobby.climb(self._rounds))
            except InputError:
                self._known = _Standing()
        return self._known

    def open_ladder(self, climb: Climb | None = None) -> None:
        """The player's own on the built-in ladder, unless another is given."""
        self.stage.push(LadderScreen(climb or self.lobby.climb(self._rounds)))

    def suspend(self) -> None:
        self._known = None

    def _pick(self, name: str) -> None:
        self._known = None
        self.lobby.pick(name)

    def _turn_player(self, step: int) -> None:
        names = sorted({*progress.players(), self.lobby.player})
        self._pick(names[(names.index(self.lobby.player) + step) % len(names)])

    def _ask_name(self) -> None:
        def named(name: str) -> None:
            self._pick(name)
            self.back()

        self.stage.push(NameScreen(named))

    def _forget(self) -> None:
        name, self._known = widgets.shown_name(self.lobby.player), None
        self.lobby.forget_player()
        self.back()
        self.stage.say(f"{name} is forgotten")

    def play(self, fixture: Fixture) -> None:
        self.session.drill.clear_board()
        self.stage.push(LiveScreen(self.lobby, fixture, self.stage.keys, self.board))

    def _drill(self, players: int = 1) -> None:
        self.play(Fixture(scenarios.load("drill"), (players, 0), from_menu=True))

    def _match(self) -> None:
        self.play(Fixture(self._matches[0], SIDES[self._sides[0]], seed=randbits(31), from_menu=True))

    def _duel(self) -> None:
        self.stage.push(DuelScreen(Duel(self._games[0], seed=randbits(31))))

    def _replay(self) -> None:
        if len(recording := self.session.recording()):
            self.stage.push(ReplayScreen(Reel(recording), self.board))
        else:
            self.stage.say("Nothing to replay yet: play or watch an attack first")

    def _habits(self) -> None:
        self.lobby.remember_player()
        self.stage.push(HabitsScreen(self.session))

    def _line_up_demo(self) -> Session:
        if len(self._demo_session.drill.attacks) > 50:  # a session keeps every attack
            self._demo_session = Session()
        self._demo_session.begin(next(self._demo_plays))
        return self._demo_session

    def update(self, seconds: float) -> None:
        self._demo.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        for size in _USUAL_PRINT:  # so that the next screen's first frame has few letters to make
            canvas.expect(size, "Regular")
            canvas.expect(size, "Semibold")
        left, top = max((canvas.width - 1500) / 2, 0) + 56, (canvas.height - 720) / 2
        view = Rect(left + 470, top + 44, canvas.width - 2 * left - 438, 620)
        self._demo.draw(canvas, view, from_x=5.0)
        canvas.box(Rect(view.x - 130, view.y - 60, 170, view.h + 120), theme.NIGHT, blur=40)
        canvas.text("ADAPTIVE", left, top + 66, 34, theme.AMBER, "BlackIt")
        canvas.text("HOCKEY", left - 3, top + 118, 84, theme.TEXT, "BlackIt")
        canvas.text("The defense is learning your habits.", left, top + 174, 18, theme.MUTED)
        entries = self.entries()
        area = Rect(left - 14, top + 208, 420, min(54 * len(entries), 410))
        self.draw_entries(canvas, area, 54)
        canvas.paragraph(entries[self.chosen].about, Rect(left, area.bottom + 12, 400, 42), 15, theme.GOLD)
        if self._page == self._front and (stars := self._standing.stars):
            art.star(canvas, left + 13, top + 600, 14, theme.GOLD)
            canvas.text(stars, left + 36, top + 601, 21, theme.TEXT, "Semibold")
        changes = [Hint("← →", "change")] if any(each.turn for each in entries) else []
        hints = [Hint("↑ ↓", "choose"), *changes, Hint("Enter", "go")]
        self.stage.hints(
            canvas, hints if self._page == self._front else [*hints, Hint("Esc", "back", self.back)]
        )


def _rotate(items: list[Any], step: int) -> None:
    items[:] = items[step:] + items[:step]
