"""People on a match team: they steer one skater each, with or without the puck, and the AI steers the rest."""

from collections.abc import Sequence
from math import hypot
from random import Random

from hockey.offense.human import Hand, Human, Pad
from hockey.offense.player import Bench, Player
from hockey.offense.scripted.play import Play
from hockey.sim import Controller, Event, Intent, Skater, Skill, View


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
    """Without the puck, shoot pokes, pass blocks while it is held, and switch takes the skater nearest the puck.

    With no direction held, a skater without the puck goes where the AI would.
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
            self.hands = [
                Hand(pad, index) for pad, index in zip(self.pads, range(len(view.us)), strict=False)
            ]
        if lost and not self._defending and len(self.hands) == 1:
            self.hands[0].skater = _nearest(view, view.us).index
        self._defending = lost
        if lost:
            return self._defend(view, list(advice))
        intents = super().act(view)
        for hand in self.hands:
            if not hand.direction and hand.skater not in (self._carrier, self._receiver):
                intents[hand.skater] = Intent(advice[hand.skater].skate)
        for intent in intents:
            if intent.pass_to is not None:
                bench.offense.passed(intent.pass_to)
        return intents

    def unsteered(self, me: Skater, view: View) -> Intent:
        return self._advice[me.index]

    def _defend(self, view: View, intents: list[Intent]) -> list[Intent]:
        puck = view.puck
        self._carrier = self._receiver = None
        self.let_go()
        for hand in self.hands:
            pressed = self.steer(hand, view)
            taken = {each.skater for each in self.hands}
            if "switch" in pressed and (free := [me for me in view.us if me.index not in taken]):
                hand.skater = _nearest(view, free).index
            spot = puck.x + puck.vx * view.puck_delay, puck.y + puck.vy * view.puck_delay
            poke = spot if "shoot" in pressed else None
            skate = hand.direction or intents[hand.skater].skate
            intents[hand.skater] = Intent(skate, block=hand.pad.holds("pass"), poke=poke)
        return intents


def _nearest(view: View, skaters: Sequence[Skater]) -> Skater:
    """To where the puck is going, which favors those between it and our net."""
    puck = view.puck
    x, y = puck.x + puck.vx * (view.puck_delay + 0.3) - 4, puck.y + puck.vy * (view.puck_delay + 0.3)
    return min(skaters, key=lambda me: hypot(me.x - x, me.y - y))
