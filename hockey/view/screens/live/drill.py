"""A drill on the live screen: one attack after another, by hand or by script."""

from hockey.game import scenarios
from hockey.game.session import Session
from hockey.offense.human import BUTTONS
from hockey.offense.scripted.play import Play
from hockey.sim.figures import DT
from hockey.view.canvas import Canvas, Rect
from hockey.view.controls import Controls
from hockey.view.render.board import draw_card
from hockey.view.render.moment import Moment
from hockey.view.screen import Screen
from hockey.view.screens.habits import HabitsScreen
from hockey.view.screens.live import guide
from hockey.view.screens.live.program import Fixture, Program

LINGER = 1.6  # seconds from the whistle to the next line-up
TIPS = (  # one for each attack, in turn
    "Pass across, and press {shoot} while the puck is on its way for a one-timer.",
    "Hold {burst} as you pass, to float a saucer over the defender's stick.",
    "A defender who stands close can be beaten wide: burst with {burst}. Mind your breath.",
    "{deke} pulls the puck across. Hold up or down to pick the side, then shoot.",
    "Hold {shoot} for a slap shot, once your teammate is in front to screen or tip it.",
    "A low shot at the far pad leaves a rebound for your teammate.",
)


class DrillProgram(Program):
    line_up_time, waits_each_time, pauses_before_leaving = 0.5, True, False

    def __init__(self, session: Session, fixture: Fixture, controls: Controls, play: Play) -> None:
        super().__init__(session, fixture, controls)
        self.hints = {"play": "next play", "habits": "habits"}
        self.buttons = guide.IN_A_DRILL
        self._plays = sorted(scenarios.plays().values(), key=lambda each: each.scripted)
        if play not in self._plays:
            self._plays.insert(0, play)
        self.play = play

    @property
    def watching(self) -> bool:
        return self.play.scripted or self.fixture.attacker is not None

    def begin(self) -> None:
        self.session.begin(self.play, self.fixture.attacker if self.watching else self.people[0])

    def next_scenario(self) -> bool:
        self.play = self._plays[(self._plays.index(self.play) + 1) % len(self._plays)]
        self.session.drill.clear_board()
        return True

    def linger(self, call: str) -> float:
        return LINGER

    def statistics(self) -> Screen:
        return HabitsScreen(self.session)

    def status(self, moment: Moment) -> str:
        assert self.session.live
        return f"{max(self.session.live.setup.start.ticks - moment.frame.state.tick, 0) * DT:.1f} s"

    def advice(self, moment: Moment, started: bool) -> str:
        if self.watching:
            return "" if self.fixture.attacker else self.play.description
        cap = self.controls.keys.shown
        advice = (
            f"Score on the right. Close in, the goalie drops: hold {cap('burst')} and shoot high, "
            f"or deke across with {cap('deke')}."
        )
        return advice if self.fixture.blind else f"{advice} Then mix it up: they learn."

    def guide(self, canvas: Canvas, card: Rect) -> None:
        keys, two = self.controls.keys, len(self.controls.pads) == 2
        if self.fixture.attacker:
            text = "The attackers that you asked for are playing. See what the defense makes of them."
            canvas.paragraph(text, draw_card(canvas, card, "Watching"), 14)
            return
        if self.watching:
            inside = draw_card(canvas, card, "A scripted play")
            text = "The same play, again and again. Its zones heat up, and the defense starts to call it."
            used = canvas.paragraph(text, inside, 14)
            cap = keys.cap  # a gamepad has no button for either
            text = f"{cap('defense')} tries the next defense: elite learns the most. {cap('play')} picks the next play."
            canvas.paragraph(text, inside._replace(y=inside.y + used + 10, h=inside.h - used - 10), 14)
            return
        inside = draw_card(canvas, card, "Player 1 and player 2" if two else "How to play")
        used = guide.draw_keys(canvas, inside, keys, self.buttons, len(self.controls.pads)) + 2
        tip = TIPS[len(self.session.drill.attacks) % len(TIPS)].format_map(
            {each: keys.shown(each) for each in BUTTONS}
        )
        canvas.paragraph(tip, inside._replace(y=inside.y + used, h=inside.h - used + 4), 12.5)
