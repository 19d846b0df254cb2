"""The large card on a round: a lesson played by a simulated person, a duel's rules, or the scouting report."""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from hockey.errors import InputError
from hockey.game import duel_rules
from hockey.game.defenders import recipe_of
from hockey.game.duel import Duel
from hockey.game.ladder import Climb
from hockey.game.ladder.rounds import Round
from hockey.game.session import Session
from hockey.offense.people import Repeater
from hockey.offense.people.fingers import LEVELS
from hockey.view.canvas import Canvas, Rect
from hockey.view.keys import Keys, cap
from hockey.view.render import duel_art, theme, widgets
from hockey.view.render.board import draw_card
from hockey.view.screens.demo import Demo
from hockey.view.screens.ladder import art
from hockey.view.screens.ladder.scouting import draw_report

_REHEARSALS = 6  # attacks played unseen, to find one worth showing...
_PACE = 30  # ...at this many ticks in a frame: about a millisecond


class Briefing:
    def __init__(self, climb: Climb, number: int, duel: Duel | None = None) -> None:
        """After a `duel`, it tells what gave the player away."""
        self.round = round = climb.rounds[number]
        self._kits = art.kits(round.opponent)
        self._demo = self._demo_of(0) if round.lesson and round.lesson.demo else None
        self._rehearsing = self._rehearse()
        self._duel, self._tells, self._error = duel, duel.tells(0) if duel else [], ""
        try:
            self._favorites = climb.report(number)
        except InputError as error:
            self._error = str(error)

    def _demo_of(self, seed: int) -> Demo:
        return Demo(partial(_line_up, self.round, seed), self._kits)

    def _rehearse(self) -> Iterator[bool]:
        """Look for an attack that scores, while the line-up is on show. Yields True after each frame's share."""
        for seed in range(_REHEARSALS):
            yield True
            session = _line_up(self.round, seed, watched=False)
            while session.running:
                yield True
                for _ in range(_PACE):
                    session.step()
            if session.drill.goals:
                self._demo = self._demo_of(seed)
                return

    def update(self, seconds: float) -> None:
        if self._demo and not next(self._rehearsing, False):
            self._demo.update(seconds)

    def draw(self, canvas: Canvas, card: Rect, keys: Keys) -> None:
        round = self.round
        if self._error:
            canvas.paragraph(self._error, draw_card(canvas, card, "No scouting report"), 16, theme.ALARM)
        elif round.lesson:
            self._draw_lesson(canvas, draw_card(canvas, card, "How it goes"), keys)
        elif self._duel:
            self._draw_tells(canvas, draw_card(canvas, card, "What gave you away").inset(12, 8), self._duel)
        elif round.duel:
            inside = draw_card(canvas, card, "The duel")
            self._draw_duel(canvas, inside, duel_rules.find(round.duel.game), keys.on_gamepad[0])
        else:
            inside = draw_card(canvas, card, f"Scouting report: what the {round.opponent.name} have on you")
            canvas.keep((self, inside), lambda: draw_report(canvas, inside, self._favorites, self._kits[1]))

    def _draw_duel(self, canvas: Canvas, rect: Rect, rules: duel_rules.Rules, on_gamepad: bool) -> None:
        if not rules.combos:
            picture = rect._replace(w=rect.w * 0.66)
            spots = duel_art.net(canvas, picture, rules, None, duel_art.REVEAL, self._kits[1])
            for choice, (x, y) in () if on_gamepad else spots.items():
                key = cap(rules.keys[choice][0].upper())
                widgets.keycap(canvas, key, x - widgets.cap_width(key, 17) / 2, y, 17)
            rect = Rect(picture.right + 8, rect.y, rect.right - picture.right - 8, rect.h)
        canvas.paragraph(rules.summary, rect.inset(12, 8), 18, theme.TEXT)

    def _draw_tells(self, canvas: Canvas, rect: Rect, duel: Duel) -> None:
        if not self._tells:
            canvas.text("No pattern stood out from chance.", rect.x, rect.y + 16, 20)
        for row, tell in enumerate(self._tells):
            top = rect.y + 16 + row * 60
            canvas.text(tell.habit, rect.x, top, 20, theme.GOLD, "Semibold", room=rect.w)
            evidence = f"{tell.times} of {tell.out_of} times; chance gives {tell.chance:.0%}"
            canvas.text(evidence, rect.x, top + 24, 14, theme.MUTED)
        below = rect.y + 20 + max(len(self._tells), 1) * 60
        duel_art.picks(canvas, Rect(rect.x, below, rect.w, min(rect.bottom - below, 320)), duel, 0)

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


def _line_up(round: Round, seed: int, watched: bool = True) -> Session:
    """A lesson's attack, by a simulated person."""
    assert round.lesson
    play, person = round.play(0), Repeater(LEVELS["skilled"], Random(seed), round.lesson.demo)
    person.habit = replace(person.habit, wing=1 if play.attackers[play.carrier].start[1] >= 0 else -1)
    defense, bodies = recipe_of(round.opponent.defense), round.opponent.bodies()
    session = Session(defense, seed=seed, difficulty=bodies, watched=watched)
    session.begin(play, person)
    return session
