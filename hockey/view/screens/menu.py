"""The start menu, beside a rink on which the scripted plays run."""

from collections.abc import Callable
from functools import partial
from itertools import cycle
from secrets import randbits
from typing import Any, NamedTuple

from hockey.game import duel_rules, scenarios
from hockey.game.session import Session
from hockey.sim.figures import DT
from hockey.view.canvas import Canvas, Rect
from hockey.view.lobby import Lobby
from hockey.view.render import theme, widgets
from hockey.view.render.board import Board
from hockey.view.render.moment import Moment
from hockey.view.render.overlay import draw_rink
from hockey.view.render.reel import Reel
from hockey.view.render.widgets import Hint
from hockey.view.rink import Camera
from hockey.view.screen import Screen
from hockey.view.screens.habits import HabitsScreen
from hockey.view.screens.keymap import KeysScreen
from hockey.view.screens.live import Fixture, LiveScreen
from hockey.view.screens.live.drill import LINGER
from hockey.view.screens.replay import ReplayScreen

_SHOWPIECE = "give-and-go"  # the play that scores most, so the one on which the defenses differ most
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


class Entry(NamedTuple):
    label: str
    about: str
    enter: Callable[[], object]
    value: str = ""
    turn: Callable[[int], object] | None = None  # left and right change the value


class MenuScreen(Screen):
    def __init__(self, lobby: Lobby) -> None:
        self.lobby, self.session, self.board = lobby, lobby.session, Board()
        self.chosen = 0
        scripts = scenarios.scripted()
        self._scripts, self._games = (
            [scripts.pop(_SHOWPIECE), *scripts.values()],
            list(duel_rules.GAMES.values()),
        )
        self._matches, self._sides = list(scenarios.matches().values()), list(SIDES)
        self._matches.sort(key=lambda each: each.periods < 3 or each.away.style != "balanced")
        self._demo, self._demo_plays = Session(), cycle(self._scripts)
        self._begin_demo()

    def entries(self) -> list[Entry]:
        script, game, defense = self._scripts[0], self._games[0], self.session.recipe.name
        level, match = self.session.difficulty, self._matches[0]
        steered = f"Adjusts after each attack, so that you score on {level.target:.0%} of them."
        return [
            Entry("Play", "Two on two against a defense that learns your habits.", self._drill),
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
                partial(self.play, Fixture(script)),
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
            Entry("Keys", "See and change them.", lambda: self.stage.push(KeysScreen())),
            Entry("Quit", "", self.stage.close),
        ]

    def play(self, fixture: Fixture) -> None:
        self.stage.push(LiveScreen(self.lobby, fixture, self.stage.keys, self.board))

    def _drill(self, players: int = 1) -> None:
        self.play(Fixture(scenarios.load("drill"), (players, 0)))

    def _match(self) -> None:
        self.play(Fixture(self._matches[0], SIDES[self._sides[0]], seed=randbits(31)))

    def _duel(self) -> None:
        from hockey.game.duel import Duel
        from hockey.view.screens.duel import DuelScreen

        self.stage.push(DuelScreen(Duel(self._games[0], seed=randbits(31))))

    def _replay(self) -> None:
        if len(recording := self.session.recording()):
            self.stage.push(ReplayScreen(Reel(recording), self.board))
        else:
            self.stage.say("Nothing to replay yet: play or watch an attack first")

    def _habits(self) -> None:
        self.stage.push(HabitsScreen(self.session))

    def press(self, key: str) -> None:
        entries = self.entries()
        way = (key.lower() if key in ("UP", "DOWN", "LEFT", "RIGHT") else self.stage.keys.action(key)) or ""
        if way in ("up", "down"):
            self.chosen = (self.chosen + (1 if way == "down" else -1)) % len(entries)
            self.stage.sound("tick")
        elif way in ("left", "right") and (turn := entries[self.chosen].turn):
            turn(1 if way == "right" else -1)
            self.stage.sound("tick")
        elif key in ("ENTER", "SPACE"):
            entries[self.chosen].enter()
        elif (
            key == "ESCAPE"
        ):  # one Esc too many on the way out of a game should not lose the defense's memory
            if self.chosen == len(entries) - 1:
                self.stage.close()
            self.chosen = len(entries) - 1
        elif key == "F1":
            self.stage.push(KeysScreen())
        elif way == "mute":
            self.stage.toggle_sound()

    def _click(self, index: int, action: Callable[[], object]) -> None:
        self.chosen = index
        action()

    def _begin_demo(self) -> None:
        if len(self._demo.drill.attacks) > 50:  # a session keeps every attack
            self._demo = Session()
        self._demo.begin(next(self._demo_plays))
        self._frames, self._owed = [self._demo.frame()], 0.0

    def update(self, seconds: float) -> None:
        self._owed += seconds
        while self._owed >= 0 and self._demo.running:
            self._owed -= DT
            self._demo.step()
            self._frames.append(self._demo.frame())
        if self._owed > LINGER:
            self._begin_demo()

    def draw(self, canvas: Canvas) -> None:
        left, top = max((canvas.width - 1500) / 2, 0) + 56, (canvas.height - 720) / 2
        view = Rect(left + 470, top + 44, canvas.width - 2 * left - 438, 620)
        moment = Moment(self._frames[-1], self._frames.__getitem__, 1 + self._owed / DT, max(self._owed, 0.0))
        draw_rink(canvas, Camera.fit(view, (5.0, 102.2)), moment)
        canvas.box(Rect(view.x - 130, view.y - 60, 170, view.h + 120), theme.NIGHT, blur=40)
        canvas.text("ADAPTIVE", left, top + 66, 34, theme.AMBER, "BlackIt")
        canvas.text("HOCKEY", left - 3, top + 118, 84, theme.TEXT, "BlackIt")
        canvas.text("The defense is learning your habits.", left, top + 174, 18, theme.MUTED)
        entries = self.entries()
        step = min(46, 410 / len(entries))
        for index, entry in enumerate(entries):
            rect = Rect(left - 14, top + 208 + index * step, 420, step - 4)
            y, chosen = rect.center[1], index == self.chosen
            if chosen:
                canvas.box(rect, theme.JERSEYS[0], 9)
            canvas.text(entry.label, left, y, 21, theme.WHITE if chosen else theme.MUTED, "Semibold")
            canvas.buttons.append((rect, partial(self._click, index, entry.enter)))
            if entry.turn:
                color = theme.WHITE if chosen else theme.FAINT
                canvas.text(entry.value, rect.right - 124, y, 17, color, align=0.5, room=176)
                for way, x in ((-1, rect.right - 228), (1, rect.right - 20)):
                    canvas.path([(x - 3 * way, y - 6), (x + 3 * way, y), (x - 3 * way, y + 6)], 2, color)
                    click = partial(self._click, index, partial(entry.turn, way))
                    canvas.buttons.append((Rect(x - 18, rect.y, 36, rect.h), click))
        canvas.paragraph(entries[self.chosen].about, Rect(left, top + 630, 400, 42), 15, theme.GOLD)
        widgets.hints(canvas, [Hint("↑ ↓", "choose"), Hint("← →", "change"), Hint("Enter", "start")])


def _rotate(items: list[Any], step: int) -> None:
    items[:] = items[step:] + items[:step]
