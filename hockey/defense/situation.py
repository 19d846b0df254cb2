"""What a defender knows before the carrier acts, as a context for the `situational` predictor.

>>> predictor = shot_or_pass()
>>> one_timer = situation(78, 4, "pass", seconds=1, origin=(92, 20), received=(78, 4))
>>> in_the_corner = situation(92, 35, "recovery", seconds=1, origin=(90, 37))
>>> predictor.predict(one_timer), predictor.predict(in_the_corner)
('S', 'P')
"""

from math import asinh, atan2, hypot, log1p

from hockey.predict.situational import Prior, Situational
from hockey.sim import zones
from hockey.sim.rink import GOAL_LINE, Point

LONG_AGO = 15.0  # seconds; the data says little about longer carries
STRIDE = 3.0  # feet; movement counts linearly up to about this, and by its logarithm beyond
PREVIOUS = ("pass", "recovery", "takeaway", "entry", "shot")
_AFTER = {kind: {f"after {other}": float(other == kind) for other in PREVIOUS} for kind in PREVIOUS}


def shot_or_pass(prior: str | Prior = "shot_or_pass", **options: float) -> Situational:
    """A predictor of "S" or "P" that starts from what real teams do, and goes on learning."""
    return Situational("SP", prior, **options)


def situation(
    x: float,
    y: float,
    previous: str = "entry",
    seconds: float = 1.0,
    origin: Point | None = None,
    received: Point | None = None,
    advantage: int = 0,
    player: str = "",
) -> dict[str, float | str]:
    """The context for a carrier at (x, y), in feet from center ice, attacking +x.

    `previous` is the latest event: a "pass" to the carrier, the "recovery" of a loose puck, a "takeaway",
    the carrier's "entry" over the blue line, or a "shot"; any other counts as a recovery. It happened
    `seconds` ago at `origin`; for a pass, that is its release, and `received` is where it arrived.
    `advantage` is the attackers' skaters less the defenders'. With a `player`, each one's habits are learned.
    """
    from_x, from_y = origin or (x, y)
    got_x, got_y = received or (from_x, from_y)
    side = 1 if y >= 0 else -1  # the prior takes left and right to be alike
    distance = hypot(GOAL_LINE - x, y)
    zone = zones.NAMES.get(zones.zone_at(x, y), "outside")
    context: dict[str, float | str] = {
        "x": x,
        "width": abs(y),
        "distance": distance,
        "log distance": log1p(distance),
        "angle": atan2(abs(y), GOAL_LINE - x),
        "advantage": max(-2, min(advantage, 2)),
        "time": log1p(max(0.0, min(seconds, LONG_AGO))),
        "origin x": from_x,
        "origin y": from_y * side,
        "origin distance": hypot(GOAL_LINE - from_x, from_y),
        "moved": log1p(hypot(x - from_x, y - from_y)),
        "carried": log1p(hypot(x - got_x, y - got_y)),
        "closed": asinh((hypot(GOAL_LINE - got_x, got_y) - distance) / STRIDE),
        "carried forward": asinh((x - got_x) / STRIDE),
        "carried wide": asinh((y - got_y) * side / STRIDE),
        **(_AFTER.get(previous) or _AFTER["recovery"]),
        "zone": zone,
        "play": f"{previous}, {zone}",
    }
    if player:
        context["player"] = player
    return context
