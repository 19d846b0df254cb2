"""Any scenario as a reinforcement learning environment, against an opponent that adapts; see docs/rl.md."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise ImportError("hockey.env needs the rl extra: pip install '.[rl]'") from error

from hockey.env.parallel import ParallelHockey
from hockey.env.policy import controller
from hockey.env.single import HockeyEnv

__all__ = ["HockeyEnv", "ParallelHockey", "controller", "parallel_env"]

parallel_env = ParallelHockey
gymnasium.register("AdaptiveHockey-v0", "hockey.env:HockeyEnv")
