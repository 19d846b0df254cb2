"""One stretch of play, from a puck drop on: intents go in, the next state comes out."""

from collections.abc import Sequence
from random import Random

from hockey.sim import checking, faceoff, figures, handling
from hockey.sim.bodies import Bodies
from hockey.sim.figures import CARRY_DISTANCE, CARRY_SPEED, DT, PUCK_RADIUS, TOP_SPEED, WINDUP_GRIP
from hockey.sim.flight import fly
from hockey.sim.goalie import Goalie, screen
from hockey.sim.handling import Aim
from hockey.sim.puck import LONG_AGO, LivePuck, seen_of
from hockey.sim.rink import GOAL_LINE, NET_HEIGHT, in_net
from hockey.sim.skating import stride
from hockey.sim.stance import is_ready, next_stance
from hockey.sim.state import Event, Intent, Puck, Side, Skater, State

_POSTURE = ("block", "recovery", "facing_x", "facing_y", "breath", "lunge", "hands")
_OVER_THE_LINE = GOAL_LINE + PUCK_RADIUS
_ONE_BURST = 60  # ticks; spurts that follow each other within this are reported as one


class World:
    """Team 0 attacks +x, or -x if `flipped`. `seed` names the random streams of aim and goalies.

    A `puck` that stands still above the ice is in the referee's hand, for a face-off.
    """

    def __init__(self, sides: tuple[Side, Side], puck: Puck, seed: str, flipped: bool = False) -> None:
        self.sides = sides
        self.ends = ends = (-1, 1) if flipped else (1, -1)
        self._aims = [Aim(ends[n], Random(f"{seed}/aim/{n}"), sides[n].skill.error) for n in (0, 1)]
        self._tops = [TOP_SPEED * side.skill.speed for side in sides]
        self._reactions = [side.skill.reaction for side in sides]
        self._goalies = [
            (team, Goalie(-ends[team], side.goalie, puck, Random(f"{seed}/goalie/{team}")))
            for team, side in enumerate(sides)
            if side.goalie
        ]
        self._split = len(sides[0].starts)
        self._count = self._split + len(sides[1].starts)
        self._players: tuple[Skater, ...] = (
            *(
                Skater(team, index, *start, facing_x=float(ends[team]))
                for team in (0, 1)
                for index, start in enumerate(sides[team].starts)
            ),
            *(Skater(team, -1, *goalie.spot, facing_x=0.0) for team, goalie in self._goalies),
        )
        self.bodies = Bodies(self._players, {team: ends[team] for team in (0, 1) if sides[team].attacks})
        self._teams, self._indexes = [me.team for me in self._players], [me.index for me in self._players]
        self._postures = [[getattr(me, field) for me in self._players] for field in _POSTURE]
        self._last_burst = [LONG_AGO] * self._count
        self._puck = live = LivePuck.of(puck)
        if puck.carrier is not None:
            live.stick_x = CARRY_DISTANCE * ends[puck.team]
            handling.carry(live, self._players[self._carrier()], ends[puck.team])
        elif puck.z and not (puck.vx or puck.vy):
            self._referee = Random(f"{seed}/draw")
            live.drop = round(self._referee.uniform(*figures.DROP_WAIT) / DT)
        self.state = self._snapshot(self._players)

    def _carrier(self) -> int:
        """The carrier's place among all players, or -1."""
        puck = self._puck
        return -1 if puck.carrier is None else puck.carrier + puck.team * self._split

    def step(self, intents: Sequence[Intent]) -> State:
        """One intent per skater, team 0 first."""
        puck, players, tops = self._puck, self._players, self._tops
        puck.tick += 1
        if puck.drop:
            intents = self._draw(intents)
        carrier = -1 if puck.carrier is None else puck.carrier + puck.team * self._split
        blocks, recoveries, facings_x, facings_y, breaths, lunges, hands = self._postures
        velocities: list[float] = []
        number, lunging = 0, False
        for intent in intents:
            me = players[number]
            busy = me.block or me.recovery or me.breath < 1.0 or me.lunge
            if busy or intent.block or intent.poke or intent.burst or intent.check:
                block, recovery, breath, lunge, top, push, grip = next_stance(me, intent, number == carrier)
                me = self._begin_move(number, intent, recovery, breath, lunge)
                blocks[number], recoveries[number] = block, recovery
                breaths[number], lunges[number] = breath, lunge
                lunging = lunging or lunge > 0
            else:
                top = push = grip = 1.0
            if number == carrier:
                top *= CARRY_SPEED
                if puck.windup:
                    push = grip = WINDUP_GRIP
            vx, vy, facings_x[number], facings_y[number] = stride(me, intent, top * tops[me.team], push, grip)
            velocities += vx, vy
            number += 1
        if carrier >= 0 and puck.carrier is not None:
            self._play_puck(players[carrier], intents[carrier])
        for team, goalie in self._goalies:
            if self.sides[team].starts and (lean := intents[team * self._split].lean) != goalie.asked:
                goalie.lean(lean)
            velocities += goalie.move(players[number], self.state.puck, puck, players)
            blocks[number], hands[number] = goalie.down, goalie.hands
            number += 1

        # One column for each field of a Skater, which builds them all without a loop in Python.
        motion = iter(self.bodies.step(velocities))  # read four times over: x, y, vx and vy
        self._players = players = tuple(map(
            Skater, self._teams, self._indexes, motion, motion, motion, motion, blocks, recoveries,
            self.bodies.zones, facings_x, facings_y, breaths, lunges, hands,
        ))  # fmt: skip
        if lunging:
            self._players = players = self._land_checks(list(players))
        if not puck.drop:
            self._move_puck(players, intents)
        self.state = state = self._snapshot(players)
        return state

    def _draw(self, intents: Sequence[Intent]) -> list[Intent]:
        """Until a face-off is won nobody moves, and a poke is a swipe at the puck."""
        pairs = list(zip(self._players, intents, strict=False))
        faceoff.draw(self._puck, [me for me, intent in pairs if intent.poke and is_ready(me)], self._referee)
        return [Intent((0.0, 0.0), poke=intent.poke if self._puck.drop else None) for intent in intents]

    def _begin_move(
        self, number: int, intent: Intent, recovery: float, breath: float, lunge: float
    ) -> Skater:
        """Carry out the poke, check or burst that a skater's next stance shows to have begun."""
        me, puck = self._players[number], self._puck
        if breath < me.breath and not lunge:
            if puck.tick - self._last_burst[number] > _ONE_BURST:
                puck.announce("burst", me)
            self._last_burst[number] = puck.tick
        if lunge and not me.lunge:
            return checking.lunge(puck, me, intent)
        if intent.poke and recovery and is_ready(me):
            carrier = self._players[self._carrier()] if puck.carrier is not None else None
            checking.poke(puck, me, intent.poke, carrier, self._aims[me.team])
        return me

    def _land_checks(self, players: list[Skater]) -> tuple[Skater, ...]:
        for number, me in enumerate(players):
            for other, speed in self.bodies.collisions(number) if me.lunge else ():
                if other < self._count and players[other].team != me.team and speed > figures.HIT_SPEED:
                    players[number], players[other] = checking.hit(self._puck, me, players[other])
                    break
        return tuple(players)

    def _play_puck(self, skater: Skater, intent: Intent) -> None:
        puck, team = self._puck, skater.team
        if intent.shoot is not None:
            goalie = self.state.goalies[1 - team]
            screened = bool(goalie and screen(puck, goalie, self._players))
            handling.shoot(puck, skater, intent.shoot, intent.lift, self._aims[team], screened)
        elif intent.pass_at or (intent.pass_to is not None and intent.pass_to != skater.index):
            to = None if intent.pass_to is None else self.state.teams[team][intent.pass_to]
            handling.send(puck, skater, to, intent, self._aims[team])
        elif intent.windup:
            puck.windup = min(puck.windup + DT / figures.WINDUP_TIME, 1.0)
        else:
            puck.windup = 0.0
            if intent.deke:
                handling.deke(puck, skater, intent.deke)

    def _move_puck(self, players: tuple[Skater, ...], intents: Sequence[Intent]) -> None:
        puck, split = self._puck, self._split
        team = puck.team
        if puck.carrier is None:
            fly(puck, players, intents, self._reactions, self._aims[team])
        else:
            carrier = players[puck.carrier + team * split]
            handling.carry(puck, carrier, self.ends[team])
            opponents = players[:split] if team else players[split : self._count]
            checking.run_into(puck, carrier, opponents, self.state.goalies[1 - team])
        if abs(puck.x) > _OVER_THE_LINE and in_net(puck.x, puck.y) and puck.z < NET_HEIGHT:
            scorer = self.ends.index(1 if puck.x > 0 else -1)
            last = (puck.team, puck.carrier) if puck.carrier is not None else puck.last
            skater = last[1] if last and last[0] == scorer else -1
            puck.events.append(
                Event(puck.tick, "goal", scorer, skater, puck.x, puck.y, lifted=puck.z > figures.PAD_HEIGHT)
            )
            puck.flight, puck.carrier = "loose", None
            puck.vx = puck.vy = puck.vz = 0.0

    def _snapshot(self, players: tuple[Skater, ...]) -> State:
        puck, split, count = self._puck, self._split, self._count
        events: tuple[Event, ...] = ()
        if puck.events:
            events, puck.events = tuple(puck.events), []
        home, away = self.sides
        return State(
            puck.tick,
            (players[:split], players[split:count]),
            (players[count] if home.goalie else None, players[-1] if away.goalie else None),
            Puck(*seen_of(puck)),
            events,
        )
