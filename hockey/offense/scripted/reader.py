"""An attacker who skates a play's routes, but shoots or passes by what the defenders leave open."""

from random import Random

from hockey.offense import odds
from hockey.offense.scripted.script import Script
from hockey.sim import Intent, Skill, View, geometry
from hockey.sim.handling import lead
from hockey.sim.referees import ENTRY

TEMPTING = 0.2  # a chance worth leaving the route for
PATIENCE = 0.6  # what is left of the appeal of passing after each pass, or two open players would never shoot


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
        worth, intent = max(_options(view, self._patience), key=lambda option: option[0])
        if due or worth > TEMPTING:
            intents[puck.carrier], self.receiver = intent, intent.pass_to
            self._patience *= PATIENCE
        return intents


def _options(view: View, patience: float) -> list[tuple[float, Intent]]:
    puck, them = view.puck, geometry.forecast(view.them, view.delay)
    shot = Intent(shoot=odds.open_corner(puck.x, puck.y, view.goalie), lift=True)
    options = [(odds.shot_chance(puck.x, puck.y, them, view.goalie), shot)]
    for mate in view.us:
        if mate.index != puck.carrier:
            x, y, _ = lead(puck.x, puck.y, mate)
            arrives = geometry.pass_chance(puck.x, puck.y, x, y, them)
            chance = arrives * odds.one_timer_chance(puck.y, x, y, them)
            options.append((patience * chance, Intent(pass_to=mate.index)))
    return options
