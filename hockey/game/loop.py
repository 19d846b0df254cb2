"""The one loop. The window, headless runs, replays and experiments all call `Loop.step`."""

from collections.abc import Sequence
from random import Random
from typing import Any
from zlib import crc32

from msgspec import msgpack

from hockey.game.start import Start
from hockey.sim import Controller, Event, Intent, State, View
from hockey.sim.guard import guarded
from hockey.sim.perception import Perception
from hockey.sim.referees import REFEREES
from hockey.sim.world import World

Inputs = tuple[list[Intent] | None, list[Intent] | None]  # by team, in the rink's frame
_encode = msgpack.Encoder().encode


class _Seat(Perception):
    """One team's controller, with what it is allowed to see."""

    def __init__(self, controller: Controller, team: int, world: World, start: Start) -> None:
        skill, turned = start.sides[team].skill, (world.ends[team] > 0) == controller.defends
        super().__init__(team, world.state, skill.reaction, turned, start.standing)
        self.controller = guarded(controller)
        self.controller.holds_until = 0
        self.controller.start(team, Random(f"{start.seed}/side/{team}"), skill)
        self._intents: Sequence[Intent] = []
        # Against a shootout attempt, a team has only its goalie.
        self._has_skaters = bool(start.sides[team].starts)

    def act(self, tick: int) -> Sequence[Intent]:
        if events := self.recent[0].events:
            self.tell(events)
        if tick >= self.controller.holds_until and self._has_skaters:
            intents = self.controller.act(self.view())
            self._intents = [intent.turned() for intent in intents] if self.turned else intents
        return self._intents

    def tell(self, events: tuple[Event, ...]) -> None:
        for event in events:
            self.controller.observe(self.shown(event))


class _Played(list[list[Intent]]):
    """The intents of each tick so far."""

    def __deepcopy__(self, memo: object) -> "_Played":
        return _Played(self)  # they never change, and there can be thousands


def _world_at(start: Start) -> World:
    return World(start.sides, start.puck, start.seed, start.flipped)


class Loop:
    """One stretch of play, from the drop of the puck to the referee's call. It can be copied and pickled."""

    def __init__(self, start: Start, controllers: tuple[Controller, Controller]) -> None:
        self.start = start
        self.world = world = _world_at(start)
        self.first_state = self.state = world.state
        self.referee = REFEREES[start.referee](world.state, world.ends, start.ticks)
        self._seats = [_Seat(controller, team, world, start) for team, controller in enumerate(controllers)]
        self.intents: list[Intent] = []  # of the latest tick, team 0 first, in the rink's frame
        self.events: list[Event] = []
        self.call: str | None = None
        self.checksum = start.checksum  # of all the bodies' motion so far, and of each state with an event
        self._played = _Played()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"world": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copied pymunk space drifts from its original; a new one that is given the same intents does not."""
        vars(self).update(state)
        self.world = _world_at(self.start)
        for intents in self._played:
            self.world.step(intents)

    def step(self, inputs: Inputs | None = None) -> State:
        """A team that has `inputs` does those. Its controller still thinks along, and goes on learning."""
        first, second = self._seats
        before = self.state
        home, away = first.act(before.tick), second.act(before.tick)
        if inputs:
            home, away = inputs[0] or home, inputs[1] or away
        self.intents = intents = [*home, *away]
        self.state = state = self.world.step(intents)
        self._played.append(intents)
        first.recent.append(state)
        second.recent.append(state)
        self.checksum = crc32(self.world.bodies.motion, self.checksum)
        if state.events:
            self.events += state.events
            self.checksum = crc32(_encode(state), self.checksum)
            if state.puck.team != before.puck.team:
                self._seats[before.puck.team].last_touch = before
        if call := self.referee.call(state):
            self.whistle(call)
        return state

    @property
    def inputs(self) -> tuple[list[Intent], list[Intent]]:
        """The latest intents, by team."""
        split = len(self.state.teams[0])
        return self.intents[:split], self.intents[split:]

    def view(self, team: int) -> View:
        """What a team's controller will be shown in the next step."""
        return self._seats[team].view()

    def whistle(self, call: str) -> None:
        """Stop play. Both teams now get to see whatever their reaction time still hid."""
        self.call, puck = call, self.state.puck
        whistle = Event(self.state.tick, "whistle", puck.team, -1, puck.x, puck.y, detail=call)
        self.events.append(whistle)
        for seat in self._seats:
            for state in seat.recent:
                seat.tell(state.events)
            seat.tell((whistle,))

    def run(self) -> str:
        while self.call is None:
            self.step()
        return self.call
