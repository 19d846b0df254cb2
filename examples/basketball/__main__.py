"""Score all you can in a minute, against a defense that learns your moves: python -m examples.basketball"""

from itertools import count
from math import pi, sin
from random import Random

import pyglet
from pyglet import shapes
from pyglet.text import Label
from pyglet.window import key
from pymunk import Vec2d

from .court import BASELINE, DT, HALFWAY, HOOP, RADIUS, SHOT_CLOCK, SIDELINE, STILL, Possession
from .defense import ZONES, Defense

SCALE, BAR = 15, 70  # pixels to a foot, and of the scoreboard
GAME, PAUSE = 60.0, 0.7  # seconds of a game, and between possessions
WAYS = {key.UP: (0, 1), key.DOWN: (0, -1), key.LEFT: (-1, 0), key.RIGHT: (1, 0)}
BUTTONS = {key.SPACE: "shoot", key.X: "pass"}
INK, WHITE, BLUE, RED, ORANGE = (25, 28, 36), (255, 255, 255), (30, 90, 200), (140, 15, 40), (255, 130, 20)
GREEN = 20, 170, 70
SMALL, MEDIUM, LARGE = 11, 18, 30  # points
HELP = "Arrows run    Space shoots    X passes    R new game    M memory: {}"
# Where each zone says what it has learned
NOTES = {"paint": (0, -12.5), "left post": (-13, -8), "right post": (13, -8), "top": (0, -35)}
NOTES |= {"left wing": (-19, -24), "right wing": (19, -24), "left corner": (-21, 3), "right corner": (21, 3)}


def pixels(x: float, y: float) -> tuple[float, float]:
    return (x + SIDELINE) * SCALE, (y - HALFWAY) * SCALE + BAR


class Game(pyglet.window.Window):
    def __init__(self) -> None:
        super().__init__(*map(int, pixels(SIDELINE, BASELINE)), "Basketball")
        self.held, self.rng, self.best = key.KeyStateHandler(), Random(), 0
        self.push_handlers(self.held)
        self.labels = {size: Label(anchor_x="center", font_size=size) for size in (SMALL, MEDIUM, LARGE)}
        self.new_game(learns=True)

    def new_game(self, learns: bool) -> None:
        self.defense, self.score, self.left = Defense(learns), 0, GAME
        self.new_possession()

    def new_possession(self) -> None:
        self.play, self.button, self.pause, self.lag = Possession(self.defense, self.rng), "", PAUSE, 0.0
        self.paint_floor()

    def paint_floor(self) -> None:
        """What the defense knows: each zone's heat, its last actions or its guess, and a star for each shot."""
        self.floor, self.paint = pyglet.graphics.Batch(), []
        layers = ({"batch": self.floor, "group": pyglet.graphics.Group(order)} for order in count())
        for name, shape in reversed(ZONES.items()):  # where two overlap, the first is on top
            heat, outline = self.defense.zones.tallies[name].heat, [pixels(*p) for p in shape.outline()]
            color = 230, int(195 - 105 * heat), int(145 - 85 * heat)  # from bare wood to red
            self.paint.append(shapes.Polygon(*outline, color=color, **next(layers)))
            self.paint.append(shapes.MultiLine(*outline, closed=True, thickness=2, **next(layers)))
        top = next(layers)
        for shot in self.defense.shots.kept:
            self.paint.append(shapes.Star(*pixels(*shot.spot), 7, 3, 5, color=(*RED, 150), **top))
        for name, (x, y) in NOTES.items():
            guess, history = self.defense.zones.expected[name], self.defense.zones.tallies[name].history
            text = f"expects: {guess}" if guess else " ".join(action[0].upper() for action in history[-5:])
            self.paint.append(Label(text, *pixels(x, y), anchor_x="center", font_size=10, color=INK, **top))
        self.paint.append(shapes.Arc(*pixels(*HOOP), 0.9 * SCALE, thickness=4, color=INK, **top))

    def on_key_press(self, symbol: int, modifiers: int) -> None:
        self.button = BUTTONS.get(symbol, self.button) if self.play.clock else ""
        if symbol in (key.R, key.M):
            self.new_game(self.defense.learns != (symbol == key.M))
        super().on_key_press(symbol, modifiers)  # Escape quits

    def update(self, elapsed: float) -> None:
        self.lag += min(elapsed, 0.1)  # a stall is not caught up on
        while self.lag >= DT:
            self.lag -= DT
            play, keys = self.play, sum((way for symbol, way in WAYS.items() if self.held[symbol]), STILL)
            if play.result:
                self.pause -= DT
                if self.pause <= 0 and self.left > 0:
                    self.new_possession()
            elif play.clock or keys != STILL:  # the clocks wait for the first step
                waiting = self.button if play.doing == "pass" else ""  # so that you can shoot off the catch
                play.step(keys, self.button)
                self.button, self.left = waiting, max(self.left - DT, 0)
                self.score += play.points if play.result else 0
                self.best = max(self.best, self.score)

    def write(self, size: int, text: str, x: float, y: float, color: tuple[int, ...]) -> None:
        label = self.labels[size]
        label.text, label.position, label.color = text, (x, y, 0), color
        label.draw()

    def on_draw(self) -> None:
        self.clear()
        self.floor.draw()
        play, plan, middle = self.play, self.defense.plan, self.width / 2
        if plan and not play.result:  # the remembered run, and the shot that it is expected to end in
            for x, y, *_ in plan.match.buildup.glimpses[plan.match.moment :]:
                shapes.Circle(*pixels(x * plan.match.side, y), 3, color=RED).draw()
            shapes.Arc(*pixels(*plan.spot), 2.5 * SCALE, thickness=3, color=RED).draw()
        holder, height = play.attackers[play.holder].position, 0.0
        if play.doing == "shoot":
            height = sin(pi * min(play.ball.get_distance(play.target) / (holder.length or 1), 1))
        else:  # the green share of the ring is the chance of a shot
            shapes.Circle(*pixels(*holder), 1.7 * SCALE).draw()
            shapes.Sector(*pixels(*holder), 1.7 * SCALE, angle=360 * play.chance(), color=GREEN).draw()
        for body in play.attackers + play.defenders:
            shapes.Circle(
                *pixels(*body.position), RADIUS * SCALE, color=BLUE if body in play.attackers else RED
            ).draw()
        for body, job in zip(play.defenders, self.defense.jobs, strict=True):
            self.write(SMALL, job.replace("_", " "), *pixels(*body.position + Vec2d(0, 1.8)), INK)
        shapes.Circle(*pixels(*play.ball), (0.55 + 0.6 * height) * SCALE, color=ORANGE).draw()
        shapes.Rectangle(0, 0, self.width, BAR, color=INK).draw()
        board = f"Score {self.score}     Best {self.best}     Time {self.left:.0f}     "
        self.write(MEDIUM, board + f"Shot clock {max(SHOT_CLOCK - play.clock, 0):.0f}", middle, 38, WHITE)
        self.write(SMALL, HELP.format("on" if self.defense.learns else "off"), middle, 12, WHITE)
        if play.result:
            over = self.left <= 0 and self.pause <= 0
            self.write(
                LARGE,
                f"Full time: {self.score} points. R plays again" if over else play.result,
                middle,
                330,
                INK,
            )


if __name__ == "__main__":
    pyglet.clock.schedule_interval(Game().update, DT)
    pyglet.app.run()
