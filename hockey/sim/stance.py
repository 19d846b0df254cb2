"""What a skater's body is busy with besides skating: kneeling, a burst, a lunge, or getting its balance back."""

from hockey.sim import figures
from hockey.sim.figures import DT, KNEEL_GRIP
from hockey.sim.state import Intent, Skater

_KNEEL, _RISE = DT / figures.KNEEL_TIME, DT / figures.RISE_TIME
_SPEND, _REGAIN = DT / figures.BURST_TIME, DT / figures.BREATH_TIME


def is_ready(me: Skater) -> bool:
    """Upright and in balance: able to poke, check, or take the puck."""
    return not (me.block or me.recovery or me.lunge)


def next_stance(
    me: Skater, intent: Intent, has_puck: bool
) -> tuple[float, float, float, float, float, float, float]:
    """The next tick's block, recovery, breath and lunge; then what they leave of top speed, push and grip."""
    block, recovery, breath, lunge = me.block, me.recovery, me.breath, me.lunge
    top = push = grip = 1.0
    if intent.block and not has_puck:
        block = min(block + _KNEEL, 1.0)
    elif block:
        block = max(block - _RISE, 0.0)
    elif not (has_puck or recovery or lunge):
        if intent.check and breath >= figures.LUNGE_BREATH:
            lunge, breath = figures.LUNGE_TIME, breath - figures.LUNGE_BREATH
        elif intent.poke:
            recovery = figures.POKE_RECOVERY
    if lunge:
        lunge -= DT
        top, grip = figures.BURST_SPEED, figures.LUNGE_GRIP
        if lunge <= 0:
            lunge, recovery = 0.0, figures.MISS_RECOVERY
    elif recovery:
        recovery, push, grip = max(recovery - DT, 0.0), KNEEL_GRIP, KNEEL_GRIP
    elif block:
        push = grip = 1 - (1 - KNEEL_GRIP) * block
    elif intent.burst and breath:
        breath, top, push = max(breath - _SPEND, 0.0), figures.BURST_SPEED, figures.BURST_PUSH
    if breath < 1.0 and not intent.burst:
        breath = breath + _REGAIN if breath + _REGAIN < 1.0 else 1.0
    return block, recovery, breath, lunge, top, push, grip
