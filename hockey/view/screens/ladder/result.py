"""The page after a round: its stars, what the opponents made of the player, and where to go next."""

from collections.abc import Callable
from functools import partial

from hockey.game.ladder import Climb
from hockey.game.ladder.attempt import Attempt, DuelAttempt, IceAttempt
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.board import draw_card
from hockey.view.render.widgets import Hint
from hockey.view.screens.choices import ChoiceScreen, Entry
from hockey.view.screens.ladder import art
from hockey.view.screens.ladder.briefing import Briefing

_STAR_TIME = 0.35  # seconds from one star to the next
_DEAF = 0.5  # seconds in which a key was still meant for the play


class ResultScreen(ChoiceScreen):
    """`again` starts another try, eased or not, and `onward` turns the ladder to the next round."""

    def __init__(
        self,
        climb: Climb,
        number: int,
        attempt: Attempt,
        again: Callable[[bool], object],
        onward: Callable[[], object],
    ) -> None:
        self.climb, self.number, self.attempt = climb, number, attempt
        self._again, self._onward = again, onward
        duel = attempt.duel if isinstance(attempt, DuelAttempt) else None
        self._briefing, self._age = Briefing(climb, number, duel), 0.0
        self._second_line = climb.second_line(number)
        is_first_win = attempt.cleared and not (attempt.stars_before or attempt.round.endless)
        self._crowned = is_first_win and climb.finished and len(climb.rounds) > 1

    def entries(self) -> list[Entry]:
        attempt, ladder = self.attempt, Entry("The ladder", "", self.back)
        label = "Play it again" if attempt.cleared else "Try again"
        again = Entry(label, "", partial(self._play, attempt.eased))
        label = f"Face their {'first' if attempt.eased else 'second'} line"
        other_line = Entry(label, "", partial(self._play, not attempt.eased))
        if self._second_line == "offered":
            return [again, other_line, ladder]
        if attempt.eased:  # it has no more to give, or is withheld
            again = other_line
        if attempt.cleared and not attempt.round.endless and self.number + 1 < len(self.climb.rounds):
            return [Entry(f"Next: {self.climb.rounds[self.number + 1].name}", "", self._go_on), again]
        return [again, ladder]

    def _play(self, eased: bool) -> None:
        self.stage.pop()
        self._again(eased)

    def _go_on(self) -> None:
        self.stage.pop()
        self._onward()

    def press(self, key: str) -> None:
        if self._age > _DEAF or key == "ESCAPE":
            super().press(key)

    @property
    def _lit(self) -> int:
        return min(int(self._age / _STAR_TIME), self.attempt.stars)

    def update(self, seconds: float) -> None:
        before, self._age = self._lit, self._age + seconds
        if self._lit > before:
            self.stage.sound("star")
        self._briefing.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        attempt, round = self.attempt, self.attempt.round
        aim = round.task[:1].lower() + round.task[1:]
        team = (
            f"the second line of the {round.opponent.name}" if attempt.eased else f"the {round.opponent.name}"
        )
        area = widgets.page(canvas, self._title(), f"{round.name}, against {team}. The aim: {aim}.")
        card = area._replace(w=330)
        inside = draw_card(canvas, card, "Result")
        middle, y = inside.center[0], inside.y + 52
        if self._crowned:
            art.cup(canvas, middle, y, 96)
        else:
            art.sweater(canvas, art.kits(round.opponent)[1], middle, y, 84)
        art.stars(canvas, self._lit, middle + 3.2 * 30, y + 92, 30)
        canvas.text(attempt.outcome, middle, y + 150, 20, theme.TEXT, "Semibold", 0.5, inside.w)
        y += 170
        if isinstance(attempt, IceAttempt) and round.starts and not round.endless:
            y += (
                art.score_card(canvas, Rect(middle - 120, y, 240, 0), round.aim, attempt.marks, over=True) + 4
            )
        entries = self.entries()
        buttons = Rect(inside.x, inside.bottom - 44 * len(entries) + 4, inside.w, 44 * len(entries))
        for row, line in enumerate(self._standing()):
            canvas.text(line, middle, y + 14 + row * 21, 15, theme.GOLD, align=0.5, room=inside.w)
        self.draw_entries(canvas, buttons)
        rest = Rect(card.right + 12, area.y, area.w - card.w - 12, area.h)
        if attempt.save_error:
            used = canvas.paragraph(f"Not saved yet. {attempt.save_error}", rest, 15, theme.ALARM) + 8
            rest = rest._replace(y=rest.y + used, h=rest.h - used)
        self._briefing.draw(canvas, rest, self.stage.keys)
        self.stage.hints(
            canvas, [Hint("↑ ↓", "choose"), Hint("Enter", "go"), Hint("Esc", "the ladder", self.back)]
        )

    def _title(self) -> str:
        if self.attempt.round.endless:
            return "A new best!" if self.attempt.is_record else "The run is over"
        if self._crowned:
            return "Champion!"
        return "Round cleared" if self.attempt.cleared else "Not this time"

    def _standing(self) -> list[str]:
        attempt, round, result = self.attempt, self.attempt.round, self.climb.result(self.number)
        words = []
        if (
            isinstance(attempt, IceAttempt)
            and not attempt.cleared
            and len(attempt.marks) < (round.aim.attacks or 0)
        ):
            words.append("Too few attacks were left.")
        if attempt.round.match and not attempt.cleared and attempt.score >= 0:
            needed = f"{round.describe_score(round.aim.goals)} or more" if round.aim.goals > 1 else "a win"
            words.append(f"It takes {needed}.")
        if self._second_line == "offered":
            return [*words, "Their second line is slower, for one star."]
        if self._second_line == "withheld":
            return [*words, "You keep making the same move.", "Vary it, and they offer a slower line."]
        if attempt.eased:
            return [*words, "Their second line is worth one star.", "For more, beat their first."]
        if result.best is not None and result.stars + result.best:
            words.append(
                f"{'New best' if attempt.is_record else 'Your best'}: {round.describe_score(result.best)}."
            )
        if round.aim.stars and 0 < result.stars < 3:
            words.append(f"Next star: {round.describe_score(round.aim.stars[result.stars - 1])}.")
        return words
