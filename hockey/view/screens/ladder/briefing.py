"""The large card on a round: a lesson played by a simulated person, a duel's rules, or the scouting report."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from hockey.errors import InputError
from hockey.game import duel_rules
from hockey.game.duel.tells import Tell
from hockey.game.ladder import Climb
from hockey.game.ladder.rounds import Round
from hockey.game.session import Session
from hockey.offense.people import Repeater
from hockey.offense.people.fingers import LEVELS
from hockey.view.canvas import Canvas, Rect
from hockey.view.keys import Keys, cap
from hockey.view.render import theme, widgets
from hockey.view.render.board import draw_card
from hockey.view.screens.demo import Demo
from hockey.view.screens.ladder import art
from hockey.view.screens.ladder.scouting import draw_report

_REHEARSALS = 6  # attacks played unseen, to find one worth showing: each takes about 5 ms


class Briefing:
    def __init__(self, climb: Climb, number: int, tells: Sequence[Tell] | None = None) -> None:
        """`tells` are what gave the player away, after a duel."""
        self.round = round = climb.rounds[number]
        self._kits = art.kits(round.opponent)
        self._demo = _demo(round) if round.lesson and round.lesson.demo else None
        self._tells, self._error = tells, ""
        try:
            self._favorites = climb.report(number)
        except InputError as error:
            self._error = str(error)

    def update(self, seconds: float) -> None:
        if self._demo:
            self._demo.update(seconds)

    def draw(self, canvas: Canvas, card: Rect, keys: Keys) -> None:
        round = self.round
        if self._error:
            canvas.paragraph(self._error, draw_card(canvas, card, "No scouting report"), 16, theme.ALARM)
        elif round.lesson:
            self._draw_lesson(canvas, draw_card(canvas, card, "How it goes"), keys)
        elif round.duel:
            inside = draw_card(canvas, card, "The duel").inset(12, 8)
            self._draw_duel(canvas, inside, duel_rules.find(round.duel.game), keys.on_gamepad[0])
        else:
            inside = draw_card(canvas, card, f"Scouting report: what the {round.opponent.name} have on you")
            canvas.keep((self, inside), lambda: draw_report(canvas, inside, self._favorites, self._kits[1]))

    def _draw_duel(self, canvas: Canvas, rect: Rect, rules: duel_rules.Rules, on_gamepad: bool) -> None:
        y = rect.y + canvas.paragraph(rules.summary, rect, 18, theme.TEXT) + 16
        step = rect.w / len(rules.keys)
        for place, (choice, keys) in enumerate(rules.keys.items()):
            tile, key = Rect(rect.x + place * step, y, step - 8, 104), cap(keys[0].upper())
            canvas.box(tile, theme.WELL, 8)
            if not on_gamepad:  # there, a cursor picks
                widgets.keycap(canvas, key, tile.center[0] - widgets.cap_width(key, 24) / 2, y + 38, 24)
            canvas.text(choice, tile.center[0], y + (52 if on_gamepad else 82), 17, theme.MUTED, align=0.5)
        y += 140
        if self._tells is None:
            return
        canvas.text("What gave you away", rect.x, y, 22, theme.TEXT, "BlackIt")
        if not self._tells:
            canvas.text("No pattern stood out from chance.", rect.x, y + 36, 17, theme.MUTED)
        for row, tell in enumerate(self._tells):
            top = y + 40 + row * 56
            canvas.text(tell.habit, rect.x, top, 18, theme.GOLD, "Semibold", room=rect.w)
            evidence = f"{tell.times} of {tell.out_of} times; chance gives {tell.chance:.0%}"
            canvas.text(evidence, rect.x, top + 22, 14, theme.MUTED)

    def _draw_lesson(self, canvas: Canvas, rect: Rect, keys: Keys) -> None:
        assert self.round.lesson
        view, now = rect._replace(w=0), -1
        if self._demo and (live := self._demo.session.live):
            view = rect._replace(w=min(rect.h, rect.w * 0.5))
            self._demo.draw(canvas, view, from_x=15.0)
            now = self.round.lesson.step(live.loop)
        steps = self.round.lesson.prompts
        top = rect.center[1] - len(steps) * art.STEP / 2
        art.prompts(
            canvas, Rect(view.right + 16, top, rect.right - view.right - 16, rect.h), steps, now, keys
        )


def _demo(round: Round) -> Demo:
    """The same attack again and again: one that scores, if a few rehearsals find one."""
    assert round.lesson
    way, play = round.lesson.demo, round.play(0)
    wing = 1 if play.attackers[play.carrier].start[1] >= 0 else -1

    def line_up(seed: int, watched: bool = True) -> Session:
        person = Repeater(LEVELS["skilled"], Random(seed), way)
        person.habit = replace(person.habit, wing=wing)
        session = Session(
            round.opponent.defense, seed=seed, difficulty=round.opponent.bodies(), watched=watched
        )
        session.begin(play, person)
        return session

    def scores(seed: int) -> bool:
        session = line_up(seed, watched=False)
        while session.running:
            session.step()
        return session.drill.goals > 0

    best = next(filter(scores, range(_REHEARSALS)), 0)
    return Demo(lambda: line_up(best), art.kits(round.opponent))
