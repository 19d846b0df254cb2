"""An attacker who skates a play's routes, but shoots or passes by what the defenders leave open."""

from math import atan2, hypot
from random import Random

from hockey.offense.scripted.script import Script
from hockey.sim import Intent, Skater, Skill, View
from hockey.sim.figures import CORNER_AIM
from hockey.sim.geometry import lane_width
from hockey.sim.handling import lead
from hockey.sim.referees import ENTRY
from hockey.sim.rink import GOAL_LINE, NET_HALF_WIDTH, Point

TEMPTING = 0.3  # a chance worth leaving the route for
CROSSING = 1.6  # how much better a shot is for the goalie having to move with the pass
PATIENCE = 0.6  # what is left of the appeal of passing after each pass, or two open players would never shoot
_GLANCE = 4  # ticks


class Reader(Script):
    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self._patience = 1.0

    def act(self, view: View) -> list[Intent]:
        intents = super().act(view)
        puck = view.puck
        if puck.carrier is None or puck.team != self.team or puck.x <= ENTRY:
            return intents
        planned = intents[puck.carrier]
        # Where the script releases the puck, or has run out, something must be done with it.
        due = planned.skate in (None, (0.0, 0.0))
        if due or not view.tick % _GLANCE:
            worth, intent = max(_options(view, self._patience), key=lambda option: option[0])
            if due or worth > TEMPTING:
                intents[puck.carrier], self.receiver = intent, intent.pass_to
                self._patience *= PATIENCE
        return intents


def _options(view: View, patience: float) -> list[tuple[float, Intent]]:
    puck = view.puck
    them = [(each.x + each.vx * view.delay, each.y + each.vy * view.delay) for each in view.them]
    start = puck.x, puck.y
    options = [
        (_shot(start, aim, them) * _uncovered(start, aim, view.goalie), Intent(shoot=aim))
        for aim in (CORNER_AIM, -CORNER_AIM)
    ]
    for mate in view.us:
        if mate.index != puck.carrier:
            x, y, _ = lead(*start, mate)
            gets_through = _ramp(lane_width(start, (x, y), them), 1.0, 4.0)
            options.append(
                (patience * CROSSING * gets_through * _shot((x, y), 0.0, them), Intent(pass_to=mate.index))
            )
    return options


def _shot(start: Point, aim: float, them: list[Point]) -> float:
    """A rough 0..1 worth: how large the net looks, if nobody is in the way."""
    dx, y = GOAL_LINE - start[0], start[1]
    if dx < 3:
        return 0.0
    opening = atan2(y + NET_HALF_WIDTH, dx) - atan2(y - NET_HALF_WIDTH, dx)
    return min(opening, 0.5) * (0.15 + 0.85 * _ramp(lane_width(start, (GOAL_LINE, aim), them), 1.0, 3.0))


def _uncovered(start: Point, aim: float, goalie: Skater | None) -> float:
    if goalie is None or hypot(goalie.x - start[0], goalie.y - start[1]) < 1:
        return CROSSING
    return 0.6 + _ramp(lane_width(start, (GOAL_LINE, aim), [(goalie.x, goalie.y)]), 1.0, 3.5)


def _ramp(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0.0), 1.0)
