"""The ladder's page: its rungs from the bottom up and, for the chosen one, the opponent and what they know."""

from functools import partial

from hockey.game.ladder import Climb, aims
from hockey.game.ladder.rounds import Round
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.render import theme, widgets
from hockey.view.render.theme import FAINT, MUTED, TEXT
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen
from hockey.view.screens.choices import ChoiceScreen, Entry
from hockey.view.screens.ladder import art, playing
from hockey.view.screens.ladder.briefing import Briefing
from hockey.view.screens.ladder.result import ResultScreen

_RUNGS = 15  # in view at once


class LadderScreen(ChoiceScreen):
    def __init__(self, climb: Climb) -> None:
        self.climb, self.chosen = climb, climb.next_up
        self._briefings: dict[int, Briefing] = {}

    def entries(self) -> list[Entry]:
        return [Entry(each.name, each.description, self.start) for each in self.climb.rounds]

    def move(self, down: int) -> None:
        super().move(-down)

    def start(self, eased: bool = False) -> None:
        climb, number = self.climb, self.chosen
        if first := climb.waits_for(number):
            self.stage.say(f"Clear {first.name} first")
            return
        attempt = climb.attempt(number, eased)

        def ending() -> Screen:
            return ResultScreen(climb, number, attempt, self.start, partial(self.move, -1))

        self.stage.push(playing.screen_for(attempt, self.stage.keys, ending))

    def suspend(self) -> None:
        self._briefings.clear()  # the scout is about to learn more

    @property
    def _briefing(self) -> Briefing:
        if self.chosen not in self._briefings:
            self._briefings[self.chosen] = Briefing(self.climb, self.chosen)
        return self._briefings[self.chosen]

    def update(self, seconds: float) -> None:
        self._briefing.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        climb = self.climb
        player = widgets.shown_name(climb.progress.name)
        area = widgets.page(
            canvas, "The ladder", f"{player}, with {climb.stars} of {3 * len(climb.rounds)} stars."
        )
        if climb.finished and climb.stars:
            art.cup(canvas, area.x + 300, area.y - 54, 56)
        self._draw_rungs(canvas, area._replace(w=330))
        rest = Rect(area.x + 342, area.y, area.w - 342, area.h)
        self._draw_round(canvas, rest._replace(h=146), climb.rounds[self.chosen])
        self._briefing.draw(canvas, rest._replace(y=rest.y + 158, h=rest.h - 158), self.stage.keys)
        hints = [Hint("Enter", "play", self.start), Hint("↑ ↓", "choose"), Hint("Esc", "menu", self.back)]
        self.stage.hints(canvas, hints)

    def _draw_rungs(self, canvas: Canvas, rect: Rect) -> None:
        climb, step = self.climb, rect.h / _RUNGS
        lowest = max(min(self.chosen - _RUNGS // 2, len(climb.rounds) - _RUNGS), 0)
        shown = climb.rounds[lowest : lowest + _RUNGS]
        for x in (rect.x + 22, rect.right - 22):
            canvas.line((x, rect.y + 8), (x, rect.y + len(shown) * step - 8), 5, theme.EDGE)
        for number, round in enumerate(shown, lowest):
            rung = Rect(rect.x, rect.y + (lowest + len(shown) - 1 - number) * step, rect.w, step - 7)
            y, chosen, locked = rung.center[1], number == self.chosen, climb.waits_for(number) is not None
            canvas.box(rung, theme.JERSEYS[0] if chosen else theme.CARD, 8)
            color = theme.WHITE if chosen else FAINT if locked else TEXT
            canvas.text("∞" if round.endless else str(number + 1), rung.x + 22, y, 16, color, "Semibold", 0.5)
            art.sweater(canvas, art.kits(round.opponent)[1], rung.x + 58, y, 21)
            canvas.text(round.name, rung.x + 84, y, 18, color, "Semibold", room=rung.w - 160)
            if locked:
                art.padlock(canvas, rung.right - 38, y, color)
            else:
                art.stars(
                    canvas,
                    climb.result(number).stars,
                    rung.right - 10,
                    y,
                    9,
                    0x0D3F8AFF if chosen else theme.EDGE,
                )
            canvas.buttons.append((rung, partial(self.click, number, self.start if chosen else lambda: None)))

    def _draw_round(self, canvas: Canvas, card: Rect, round: Round) -> None:
        kit, result = art.kits(round.opponent)[1], self.climb.result(self.chosen)
        canvas.box(card, theme.CARD, 10)
        art.sweater(canvas, kit, card.x + 72, card.center[1], 88)
        x, room = card.x + 148, card.w - 148 - 224
        canvas.text(
            f"{round.opponent.name.upper()}{_legs(round)}",
            x,
            card.y + 24,
            13,
            kit.tint,
            "Semibold",
            room=room,
        )
        canvas.paragraph(round.description, Rect(x, card.y + 72, room, 62), 15)
        size = min(22, int(22 * room / (measure(round.task, 22, "Semibold") + 1)))
        canvas.text(round.task, x, card.y + 51, size, TEXT, "Semibold", room=room)
        x = card.right - 204
        first = aims.plural(round.aim.goals, "goal") if round.endless else "clear it"
        for row, needs in enumerate([first, *map(round.describe_score, round.aim.stars or ())]):
            y, earned = card.y + 26 + row * 25, row < result.stars
            art.star(canvas, x + 9, y, 9, theme.GOLD if earned else theme.EDGE)
            canvas.text(needs.capitalize(), x + 26, y, 15, TEXT if earned else MUTED)
        if result.best is not None:
            canvas.text(
                f"Best: {round.describe_score(result.best)}", x, card.y + 116, 15, theme.GOLD, "Semibold"
            )


def _legs(round: Round) -> str:
    """No team gets help in secret."""
    level = round.opponent.level
    if round.duel:
        return ""
    if not level:
        return "  ·  as quick as you"
    return f"  ·  {'quicker' if level > 0 else 'slower'} than you (level {level:+g})"
