"""A round on the live screen or the duel screen: its aim, its prompts, and the page that comes after it."""

from collections.abc import Callable
from functools import partial

from hockey.game.ladder import aims
from hockey.game.ladder.attempt import DuelAttempt, IceAttempt
from hockey.game.ladder.report import FAVORITES
from hockey.game.ladder.rounds import Prompt
from hockey.game.recording import Frame
from hockey.game.session import Session
from hockey.view.canvas import Canvas, Rect
from hockey.view.controls import Controls
from hockey.view.keys import Keys
from hockey.view.lobby import Lobby
from hockey.view.render import theme
from hockey.view.render.board import draw_card
from hockey.view.render.moment import Moment
from hockey.view.render.overlay import Cue
from hockey.view.screen import Screen, Stage
from hockey.view.screens.duel import DuelScreen
from hockey.view.screens.ladder import art, scouting
from hockey.view.screens.live import DrillProgram, Fixture, LiveScreen, MatchProgram, Program, Result, guide

SLOW_MOTION = 0.35  # of the usual speed, while a lesson's prompt asks for it
_NEWS = 1.2  # seconds more after a whistle, to read that a move has been taken away
_FRAME = 40  # height of a card's heading and margin
_SCORE, _SCORE_IN_A_LESSON = 170, 130  # the score card's height; a lesson's leaves room for the keys
_LOCKED = frozenset({"defense", "wipe", "play"})  # each would change what the round is
_WORTH_TRYING = ("wrist shot", "one-timer", "deke", "saucer", "slap shot", "rebound")  # the rest are rare

Ending = Callable[[], Screen]


def screen_for(attempt: IceAttempt | DuelAttempt, keys: Keys, ending: Ending) -> Screen:
    return (
        DuelRoundScreen(attempt, ending)
        if isinstance(attempt, DuelAttempt)
        else RoundScreen(attempt, keys, ending)
    )


class RoundScreen(LiveScreen):
    def __init__(self, attempt: IceAttempt, keys: Keys, ending: Ending) -> None:
        self.attempt, round = attempt, attempt.round
        fixture = Fixture(round.matchup() if round.match else round.play(0), kits=art.kits(round.opponent))
        program = partial(_Match if round.match else _Attacks, attempt, ending)
        super().__init__(Lobby(attempt.session), fixture, keys, program=program)

    def update(self, seconds: float) -> None:
        prompt = self.program.prompt if isinstance(self.program, _Attacks) else None
        super().update(seconds * (SLOW_MOTION if prompt and prompt.slow else 1.0))


class _Round(Program):
    """How a round ends, whether of attacks or a match."""

    attempt: IceAttempt
    _ending: Ending

    def result(self) -> Result | None:
        attempt = self.attempt
        if not attempt.over:
            return None
        if attempt.round.endless:
            title = "NEW BEST" if attempt.is_record else "END OF THE RUN"
            return Result(attempt.is_record or attempt.cleared, title, attempt.outcome)
        if attempt.round.match and attempt.cleared:
            return Result(True, "YOU WIN", attempt.outcome)
        if attempt.round.match and attempt.score >= 0:  # the opponents have nothing to celebrate either
            return Result(None, "NOT BY ENOUGH" if attempt.score else "A TIE", attempt.outcome)
        return Result(
            attempt.cleared, "ROUND CLEARED" if attempt.cleared else "NOT THIS TIME", attempt.outcome
        )

    def aim(self, moment: Moment) -> str:
        task = self.attempt.round.task
        return f"{task}, against their second line" if self.attempt.eased else task

    def ending(self, stage: Stage) -> Screen | None:
        return self._ending() if self.attempt.over else None


class _Attacks(_Round, DrillProgram):
    locked, sidebar, coached, pauses_before_leaving = _LOCKED | {"habits"}, True, False, True

    def __init__(
        self, attempt: IceAttempt, ending: Ending, session: Session, fixture: Fixture, controls: Controls
    ) -> None:
        super().__init__(session, fixture, controls, attempt.round.play(0))
        self.attempt, self._ending, self.lesson = attempt, ending, attempt.round.lesson
        self.panels = ("1",) if attempt.round.aim.counts == aims.SWITCH else ()
        if self.lesson:
            self.locked |= {"ghost", "keep", "explain"}  # one thing at a time
        self._favorites, self._just_taken = attempt.report(), ""

    def begin(self) -> None:
        assert self.people[0]
        self.attempt.begin(self.people[0])

    def watch(self, frame: Frame) -> None:
        if frame.call:
            before = {each.name for each in self._favorites if each.status == "taken away"}
            self._favorites = self.attempt.report()
            taken = (each.name for each in self._favorites if each.status == "taken away")
            self._just_taken = next((name for name in taken if name not in before), "")

    def linger(self, call: str) -> float:
        return super().linger(call) + _NEWS * bool(self._just_taken)

    @property
    def prompt(self) -> Prompt | None:
        """The lesson's step that is due, while the player can still act on it."""
        if not (self.lesson and self.session.running and (live := self.session.live)):
            return None
        puck = live.loop.state.puck
        ours = puck.team == 0 and puck.flight in ("carried", "pass")
        return self.lesson.prompts[self.lesson.step(live.loop)] if ours else None

    def cue(self, moment: Moment) -> Cue | None:
        if prompt := self.prompt:
            return art.spelled(prompt, self.controls.keys), theme.MINT if prompt.slow else theme.GOLD
        if moment.frame.call == "goal" and (mark := self.attempt.marks[-1]).why_not:
            return f"No count. {mark.why_not}", theme.AMBER
        if moment.frame.call and self._just_taken:
            return f"Taken away: your {self._just_taken.lower()}", theme.ALARM
        if moment.frame.call == "goal" and (kind := self.attempt.marks[-1].goal):
            return f"{kind.capitalize()}: {self._tally()}", theme.MINT
        return None

    def advice(self, moment: Moment, started: bool) -> str:
        return self.attempt.round.description

    def guide(self, canvas: Canvas, card: Rect) -> None:
        """The score card and, as far as there is room, the lesson's steps or the scouting report, and the keys."""
        keys, aim = self.controls.keys, self.attempt.round.aim
        heading = f"It ends at {aims.plural(aim.stops, 'stop')} in a row" if aim.stops else "Your attacks"
        cards: list[tuple[str, float, Callable[[Rect], object]]] = [
            (heading, _SCORE_IN_A_LESSON if self.lesson else _SCORE, partial(self._draw_score, canvas))
        ]
        if (lesson := self.lesson) and self.session.live:
            steps, now = lesson.prompts, lesson.step(self.session.live.loop)
            cards.append(
                ("Do this", len(steps) * art.STEP, lambda rect: art.prompts(canvas, rect, steps, now, keys))
            )
        else:
            summary = partial(scouting.draw_summary, canvas, favorites=self._favorites)
            cards.append(("Your moves, as they see them", FAVORITES * scouting.SUMMARY_ROW, summary))
        controls = partial(guide.draw_keys, canvas, keys=keys, buttons=self.buttons)
        cards.append(("How to play", (len(self.buttons) + 1) * guide.ROW, controls))
        y = card.y
        for title, inside, draw in cards:
            if y + inside + _FRAME <= card.bottom:
                draw(draw_card(canvas, Rect(card.x, y, card.w, inside + _FRAME), title))
                y += inside + _FRAME + 8

    def _draw_score(self, canvas: Canvas, rect: Rect) -> None:
        aim, marks = self.attempt.round.aim, self.attempt.marks
        canvas.text(self._tally(), rect.x + 4, rect.y + 20, 38, theme.GOLD, "BlackIt")
        canvas.text(self._standing(), rect.right - 4, rect.y + 26, 16, theme.MUTED, align=1)
        y = rect.y + 50 + art.score_card(canvas, rect._replace(y=rect.y + 46), aim, marks, self.attempt.over)
        canvas.paragraph(self._note(), Rect(rect.x + 4, y, rect.w - 8, rect.bottom - y), 15)

    def _tally(self) -> str:
        aim, goals = self.attempt.round.aim, aims.counted(self.attempt.marks)
        return aims.plural(goals, "goal") if aim.stops else f"{goals} of {aim.goals}"

    def _standing(self) -> str:
        attacks, best = self.attempt.round.aim.attacks, self.attempt.best_before
        if attacks:
            return f"{aims.plural(attacks - len(self.attempt.marks), 'attack')} left"
        return "" if best is None else f"your best: {best}"

    def _note(self) -> str:
        marks = self.attempt.marks
        if marks and marks[-1].why_not:
            return f"No count. {marks[-1].why_not}."
        kinds = dict.fromkeys(each.goal for each in marks if each.counted)
        if self.attempt.round.aim.counts == aims.DIFFERENT:
            untried = [each for each in _WORTH_TRYING if each not in kinds]
            return f"Still to try: {', '.join(untried)}." if untried else ""
        return f"Scored with: {', '.join(map(str, kinds))}." if kinds and not self.lesson else ""


class _Match(_Round, MatchProgram):
    locked, rematches = _LOCKED, False

    def __init__(
        self, attempt: IceAttempt, ending: Ending, session: Session, fixture: Fixture, controls: Controls
    ) -> None:
        self.attempt, self._ending = attempt, ending
        super().__init__(session, fixture, controls, attempt.round.matchup())


class DuelRoundScreen(DuelScreen):
    def __init__(self, attempt: DuelAttempt, ending: Ending) -> None:
        super().__init__(attempt.duel)
        self.attempt, self._ending = attempt, ending
        self.names[1] = attempt.round.opponent.name
        self.kits = art.kits(attempt.round.opponent)

    def pick(self, choice: str | None) -> None:
        super().pick(choice)
        self.attempt.settle()

    def press(self, key: str) -> None:
        self._leave() if key == "ESCAPE" else super().press(key)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.ended:
            self._leave()

    def _leave(self) -> None:
        """The ladder's page takes the place of the duel's own last one."""
        self.stage.swap(self._ending()) if self.attempt.over else self.stage.pop()
