"""People on a match team: they steer one skater each, with or without the puck, and the AI steers the rest."""

from collections.abc import Sequence
from math import hypot
from random import Random

from hockey.offense.human import Human, Pad
from hockey.offense.player import Bench, Player
from hockey.offense.scripted.play import Play
from hockey.sim import Controller, Event, Intent, Skater, Skill, View, steering
from hockey.sim.geometry import nearest

_FACE_WITHIN = 30.0  # feet; a defender this near the puck, on the side of the net, skates backward


class People(Player):
    """One or two people on a team. `human` is what they steer now."""

    def __init__(self, pads: Sequence[Pad]) -> None:
        self.human = Human(pads)

    def next(self, play: Play) -> tuple[Play, Controller | None]:
        return play, self.human

    def join(self, bench: Bench) -> Controller:
        self.human = Crew(self.human.pads, bench)
        return self.human


class Crew(Human):
    """Without the puck, shoot pokes, pass blocks while it is held, deke checks, and switch takes the nearest skater.

    With no direction held, a skater without the puck goes where the AI would, but uses neither stick nor body.
    """

    def __init__(self, pads: Sequence[Pad], bench: Bench) -> None:
        super().__init__(pads)
        self._bench = bench

    def start(self, team: int, rng: Random, skill: Skill) -> None:
        super().start(team, rng, skill)
        self._bench.start(team, rng, skill)
        self._defending = False

    def observe(self, event: Event) -> None:
        self._bench.observe(event)

    def act(self, view: View) -> list[Intent]:
        bench, puck = self._bench, view.puck
        self._advice = advice = bench.act(view)
        if not view.us:
            return []
        lost = puck.team != self.team and puck.flight != "loose"
        if not self.hands:
            self.hands = self.line_up(len(view.us), None)
        if lost and not self._defending and len(self.hands) == 1:
            self.hands[0].skater = _best_placed(view, view.us).index
        self._defending = lost
        if lost:
            return self._defend(view, list(advice))
        if bench.facing_off:
            return self._draw(view, list(advice))
        intents = super().act(view)
        for intent in intents:
            if intent.pass_to is not None:
                bench.offense.passed(intent.pass_to)
        return intents

    def unsteered(self, me: Skater, view: View, chosen: bool) -> Intent:
        advice = self._advice[me.index]
        return (
            Intent(advice.skate, burst=advice.burst, tip=advice.tip, face=advice.face) if chosen else advice
        )

    def _draw(self, view: View, intents: list[Intent]) -> list[Intent]:
        """Whoever steers the center takes the face-off, with either button."""
        for hand in self.hands:
            swipes = {"shoot", "pass"} & self.steer(hand, view)
            intents[hand.skater] = Intent((0.0, 0.0), poke=(view.puck.x, view.puck.y) if swipes else None)
        return intents

    def _defend(self, view: View, intents: list[Intent]) -> list[Intent]:
        spot = view.puck_in()
        self._carrier = self._receiver = None
        self.let_go()
        for hand in self.hands:
            pressed = self.steer(hand, view)
            taken = {each.skater for each in self.hands}
            if "switch" in pressed and (free := [me for me in view.us if me.index not in taken]):
                hand.skater = _best_placed(view, free).index
            poke = spot if "shoot" in pressed else None
            me, advice, burst = view.us[hand.skater], intents[hand.skater], hand.pad.holds("burst")
            backs_off = me.x < spot[0] and hypot(me.x - spot[0], me.y - spot[1]) < _FACE_WITHIN and not burst
            face = (spot if backs_off else None) if hand.direction else advice.face
            skate = hand.direction or (steering.seek(me, *spot) if hand.dekes else advice.skate)
            block, burst = hand.pad.holds("pass"), burst or (advice.burst and not hand.direction)
            intents[me.index] = Intent(
                skate, block=block, poke=poke, burst=burst, check=hand.dekes, face=face
            )
        return intents


def _best_placed(view: View, skaters: Sequence[Skater]) -> Skater:
    """To where the puck is going, which favors those between it and our net."""
    x, y = view.puck_in(0.3)
    return nearest(skaters, x - 4, y)
