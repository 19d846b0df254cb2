"""The one loop. The window, headless runs, replays and experiments all call `Loop.step`."""

from collections import deque
from random import Random
from zlib import crc32

from msgspec import msgpack

from hockey.game.guard import guarded
from hockey.sim import Controller, Event, Intent, State, View
from hockey.sim.figures import DT
from hockey.sim.referee import Referee
from hockey.sim.world import World


class _Seat:
    """One team's controller, with what it is allowed to see."""

    def __init__(self, controller: Controller, team: int, world: World, seed: str) -> None:
        self.controller, self.team = guarded(controller), team
        skill = world.sides[team].skill
        self.lag = round(skill.reaction / DT)
        self.turned = (world.ends[team] > 0) == controller.defends
        self.seen = deque([world.state], maxlen=self.lag + 1)
        self.controller.start(team, Random(f"{seed}/side/{team}"), skill)

    def view(self, now: State) -> View:
        team, seen = self.team, self.seen[0]
        puck = now.puck if now.puck.team == team else seen.puck
        delay = (now.tick - seen.tick) * DT
        view = View(now.tick, now.teams[team], seen.teams[1 - team], puck, seen.goalies[1 - team], delay)
        return view.turned() if self.turned else view

    def act(self, now: State) -> list[Intent]:
        if events := self.seen[0].events:
            self.tell(events)
        intents = self.controller.act(self.view(now))
        return [intent.turned() for intent in intents] if self.turned else intents  # type: ignore[return-value]

    def tell(self, events: tuple[Event, ...]) -> None:
        for event in events:
            self.controller.observe(event.turned() if self.turned else event)


class Loop:
    """One stretch of play, from the drop of the puck to the referee's call."""

    def __init__(
        self,
        world: World,
        controllers: tuple[Controller, Controller],
        referee: Referee,
        seed: str,
        checksum: int = 0,
    ) -> None:
        self.world, self.state, self._referee = world, world.state, referee
        self._seats = [_Seat(controller, team, world, seed) for team, controller in enumerate(controllers)]
        self._encode = msgpack.Encoder().encode
        self.intents: list[Intent] = []  # of the latest tick, team 0 first, in the rink's frame
        self.events: list[Event] = []
        self.call: str | None = None
        self.checksum = checksum  # of every state so far

    def step(self) -> State:
        first, second = self._seats
        self.intents = intents = [*first.act(self.state), *second.act(self.state)]
        self.state = state = self.world.step(intents)
        first.seen.append(state)
        second.seen.append(state)
        self.checksum = crc32(self._encode(state), self.checksum)
        if state.events:
            self.events += state.events
        if call := self._referee.call(state):
            self.whistle(call)
        return state

    def view(self, team: int) -> View:
        """What a team's controller will be shown in the next step."""
        return self._seats[team].view(self.state)

    def whistle(self, call: str) -> None:
        """Stop play. Both teams now get to see whatever their reaction time still hid."""
        self.call, puck = call, self.state.puck
        whistle = Event(self.state.tick, "whistle", puck.team, -1, puck.x, puck.y, detail=call)
        self.events.append(whistle)
        for seat in self._seats:
            for state in seat.seen:
                seat.tell(state.events)
            seat.tell((whistle,))

    def run(self) -> str:
        while self.call is None:
            self.step()
        return self.call
