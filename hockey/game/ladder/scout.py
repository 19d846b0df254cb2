"""The scout in the stands, who learns from every round as `elite` would, whichever team is on the ice."""

from copy import deepcopy

from hockey.defense import Defense
from hockey.game.defenders import Defenders, Idle, recipe_of
from hockey.game.loop import Loop
from hockey.game.match.squad import Squad
from hockey.game.profile import Profile
from hockey.game.start import Start


class Scout:
    """The scout's memory is the profile's. Each team starts from it, and uses as much as its defense can."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self._defenders = Defenders(recipe_of("elite"), profile.memory, f"{profile.path}: memory")

    def line_up(self, start: Start) -> None:
        in_a_drill = start.referee == "drill"
        self._loop = Loop(start, (Idle(), self._defenders if in_a_drill else Squad(self._defenders)))

    def follow(self, played: Loop) -> None:
        """Think along with the tick that has just been played, in a copy of the game that is given the same inputs."""
        self._loop.step(played.inputs)

    def write_up(self, team: Defenders) -> None:
        """With the answers of the `team` on the ice, since only they can tell which were beaten."""
        ours, theirs = self._defenders.defense, team.defense
        if isinstance(ours, Defense) and isinstance(theirs, Defense):
            ours.memory.answers = deepcopy(theirs.memory.answers)
        self._defenders.export_memory()

    def save(self) -> None:
        """Store the latest `write_up`."""
        self.profile.save(self._defenders.memory, self._defenders.recipe.settings)
