"""One stretch of play, from a puck drop on: intents go in, the next state comes out."""

from collections.abc import Sequence
from math import pi
from random import Random

from hockey.sim import figures, handling
from hockey.sim.bodies import Bodies
from hockey.sim.figures import CARRY_SPEED, DT, KNEEL_GRIP, PUCK_RADIUS, TOP_SPEED, WINDUP_GRIP
from hockey.sim.flight import fly
from hockey.sim.goalie import Goalie
from hockey.sim.puck import LivePuck, seen_of
from hockey.sim.rink import GOAL_LINE, in_net
from hockey.sim.skating import stride
from hockey.sim.state import Event, Intent, Puck, Side, Skater, State

_KNEEL, _RISE = DT / figures.KNEEL_TIME, DT / figures.RISE_TIME


class World:
    """Team 0 attacks +x, or -x if `flipped`. `seed` names the random streams of aim and goalies."""

    def __init__(self, sides: tuple[Side, Side], puck: Puck, seed: str, flipped: bool = False) -> None:
        self.sides = sides
        self.ends = (-1, 1) if flipped else (1, -1)
        self._rngs = [Random(f"{seed}/aim/{team}") for team in (0, 1)]
        self._tops = [TOP_SPEED * side.skill.speed for side in sides]
        self._reactions = [side.skill.reaction for side in sides]
        self._goalies = {
            team: Goalie(-self.ends[team], side.goalie, puck, Random(f"{seed}/goalie/{team}"))
            for team, side in enumerate(sides)
            if side.goalie
        }
        self._split = len(sides[0].starts)
        self._count = self._split + len(sides[1].starts)
        self._players = [
            Skater(team, index, *start) for team in (0, 1) for index, start in enumerate(sides[team].starts)
        ] + [Skater(team, -1, *goalie.spot) for team, goalie in self._goalies.items()]
        self._bodies = Bodies(
            self._players, {team: self.ends[team] for team in (0, 1) if sides[team].attacks}
        )
        self._puck = live = LivePuck.of(puck)
        if puck.carrier is not None:
            live.angle = 0.0 if self.ends[puck.team] > 0 else pi
            handling.carry(live, self._players[self._carrier()], self.ends[puck.team])
        self.state = self._snapshot(self._players)

    def _carrier(self) -> int:
        """The carrier's place among all players, or -1."""
        puck = self._puck
        return -1 if puck.carrier is None else puck.carrier + puck.team * self._split

    def step(self, intents: Sequence[Intent]) -> State:
        """One intent per skater, team 0 first."""
        puck, players, velocities, tops = self._puck, self._players, self._bodies.velocities, self._tops
        puck.tick += 1
        carrier = self._carrier()
        stances = []
        number = 0
        for intent in intents:
            skater = players[number]
            block, recovery, top, grip = skater.block, skater.recovery, tops[skater.team], 1.0
            if number == carrier:
                top *= CARRY_SPEED
                if puck.windup:
                    grip = WINDUP_GRIP
            elif intent.block:
                block = min(block + _KNEEL, 1.0)
            elif intent.poke and not (block or recovery):
                self._poke(skater, intent.poke)
                recovery = figures.POKE_RECOVERY
            if block:
                if number == carrier or not intent.block:
                    block = max(block - _RISE, 0.0)
                grip = 1 - (1 - KNEEL_GRIP) * block
            if recovery:
                recovery, grip = max(recovery - DT, 0.0), KNEEL_GRIP
            velocities[2 * number], velocities[2 * number + 1] = stride(
                skater.vx, skater.vy, intent.skate, top, grip
            )
            stances.append((skater.team, skater.index, block, recovery))
            number += 1
        if carrier >= 0 and puck.carrier is not None:
            self._play_puck(players[carrier], intents[carrier])
        for team, goalie in self._goalies.items():
            velocities[2 * number], velocities[2 * number + 1] = goalie.move(players[number], self.state.puck)
            stances.append((team, -1, goalie.reach, 0.0))
            number += 1

        read = iter(self._bodies.step())
        self._players = players = [
            Skater(team, index, x, y, vx, vy, block, recovery, zones)
            for (team, index, block, recovery), x, y, vx, vy, zones in zip(  # noqa: B905  (the keyword costs 1% of a tick)
                stances, read, read, read, read, self._bodies.zones
            )
        ]
        self._move_puck(players)
        self.state = state = self._snapshot(players)
        return state

    def _poke(self, skater: Skater, at: tuple[float, float]) -> None:
        carrier = self._players[self._carrier()] if self._puck.carrier is not None else None
        error = self.sides[skater.team].skill.error
        handling.poke(self._puck, skater, at, carrier, self._rngs[skater.team], error)

    def _play_puck(self, skater: Skater, intent: Intent) -> None:
        puck, team = self._puck, skater.team
        if intent.shoot is not None:
            error = self.sides[team].skill.error
            handling.shoot(puck, skater, intent.shoot, self.ends[team], self._rngs[team], error)
            if goalie := self._goalies.get(1 - team):
                goalie.face_shot(puck.on_target, self.state.puck.windup)
        elif intent.pass_at or (intent.pass_to is not None and intent.pass_to != skater.index):
            to = None if intent.pass_to is None else self.state.teams[team][intent.pass_to]
            handling.send(puck, skater, to, intent.pass_at, self._rngs[team], self.sides[team].skill.error)
        else:
            puck.windup = min(puck.windup + DT / figures.WINDUP_TIME, 1.0) if intent.windup else 0.0

    def _move_puck(self, players: list[Skater]) -> None:
        puck = self._puck
        team = puck.team
        if puck.carrier is None:
            fly(puck, players, self._reactions, self.ends[team])
        else:
            carrier = players[self._carrier()]
            handling.carry(puck, carrier, self.ends[team])
            opponents = players[: self._split] if team else players[self._split : self._count]
            handling.check(puck, carrier, opponents, self.state.goalies[1 - team])
        if abs(puck.x) > GOAL_LINE + PUCK_RADIUS and in_net(puck.x, puck.y):
            scorer = self.ends.index(1 if puck.x > 0 else -1)
            last = (puck.team, puck.carrier) if puck.carrier is not None else puck.last
            skater = last[1] if last and last[0] == scorer else -1
            puck.events.append(Event(puck.tick, "goal", scorer, skater, puck.x, puck.y))
            puck.flight, puck.carrier, puck.vx, puck.vy = "loose", None, 0.0, 0.0

    def _snapshot(self, players: list[Skater]) -> State:
        puck, split, count = self._puck, self._split, self._count
        events: tuple[Event, ...] = ()
        if puck.events:
            events, puck.events = tuple(puck.events), []
        return State(
            puck.tick,
            (tuple(players[:split]), tuple(players[split:count])),
            (players[count] if 0 in self._goalies else None, players[-1] if 1 in self._goalies else None),
            Puck(*seen_of(puck)),
            events,
        )
