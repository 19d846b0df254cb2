"""Rehearse a kept play, and find the luck with which a kept goal scores again."""

from itertools import cycle, product

from msgspec.structs import replace

from hockey import defense
from hockey.defense import Recipe, Settings
from hockey.game.defenders import Defenders
from hockey.game.drill import start_of
from hockey.game.loop import Loop
from hockey.game.recording.setup import Setup
from hockey.game.start import Skills
from hockey.offense.scripted.play import Attacker, Play
from hockey.offense.scripted.script import Script
from hockey.sim import State
from hockey.sim.control import Memory
from hockey.sim.geometry import toward

Opponent = tuple[Recipe, Memory | None, Skills]
_PATIENCE = 25_000  # ticks of rehearsal: a second or so
_LINE_UP = 50  # ticks that take as long as lining up, which is all the cost of a play that fails at once
_STRIDE, _SLOT = 4.0, (75.0, 0.0)  # feet


def rehearse(play: Play, setup: Setup) -> list[State]:
    """Against the recorded defense, as it was then."""
    loop = _line_up(play, _recorded(setup))
    states = [loop.state]
    while not loop.call:
        states.append(loop.step())
    return states


def scoring(drafts: list[Play], setup: Setup) -> Play | None:
    """The draft and seed that score against most of those whom the play is likely to meet first, if any.

    A traced play is a foot or so off, which is enough to spoil the attack's own luck. That is tried first.
    """
    recipe, _, skills = recorded = _recorded(setup)
    likely: list[Opponent] = [(recipe, None, skills), (defense.load().stored(), None, Skills()), recorded]
    opponents = [each for number, each in enumerate(likely) if each not in likely[:number]]
    best, most, ticks = None, 0, 0
    for number, draft in enumerate(cycle(drafts)):
        turn = number // len(drafts)
        play, goals = replace(draft, seed=f"{draft.seed}/{turn}") if turn else draft, 0
        for opponent in opponents:
            loop = _line_up(play, opponent)
            scored, ticks = loop.run() == "goal", ticks + _LINE_UP + loop.state.tick
            if not scored:
                break
            goals += 1
        if goals > most:
            best, most = play, goals
        if most == len(opponents) or ticks > _PATIENCE:
            break
    return best


def reaimed(play: Play) -> list[Play]:
    """With shots at each corner, also from a stride nearer the slot: traced a foot off, the real aim may not be open."""
    return [
        replace(play, attackers=tuple(_aimed(each, side, high, stride) for each in play.attackers))
        for stride, side, high in product((0.0, _STRIDE), ("left", "right"), (True, False))
    ]


def _aimed(attacker: Attacker, side: str, high: bool, stride: float) -> Attacker:
    steps = list(attacker.steps)
    for index, step in enumerate(attacker.steps):
        if step.shoot is not None:
            steps[index] = replace(step, shoot=side, high=high)
            if index and (spot := steps[index - 1].skate):
                x, y = toward(spot, _SLOT, stride)
                steps[index - 1] = replace(steps[index - 1], skate=(round(x, 1), round(y, 1)))
    return replace(attacker, steps=tuple(steps))


def _recorded(setup: Setup) -> Opponent:
    roster, sides = setup.rosters[setup.chosen], setup.start.sides
    us, them = sides[1 - setup.chosen], sides[setup.chosen]
    # A named class is never imported.
    recipe = roster.recipe if roster.recipe and roster.recipe.settings else Recipe("", Settings())
    return recipe, roster.memory, Skills((us.skill, them.skill), (us.skill, them.goalie or them.skill))


def _line_up(play: Play, opponent: Opponent) -> Loop:
    recipe, memory, skills = opponent
    return Loop(start_of(play, str(play.seed), skills), (Script(play), Defenders(recipe, memory)))
