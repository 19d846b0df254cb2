"""What a team is called and what it wears."""

from typing import NamedTuple

from hockey.view.render import theme
from hockey.view.render.theme import Color, mix

_PALE = 0.55  # brightness from which white is hard to read on a color
_ON_NIGHT = 0.62  # brightness that text needs on the window's dark ground


class Kit(NamedTuple):
    name: str  # empty for the scenario's own
    jersey: Color
    trim: Color  # sleeves
    edge: Color  # dark, so that pale colors stand out from the ice
    helmet: Color
    ink: Color  # for writing on the jersey
    tint: Color  # for writing about the team, off the ice

    @staticmethod
    def of(team: int, name: str = "", jersey: Color | None = None, trim: Color | None = None) -> "Kit":
        """The helmet goes by `team`, so that the sides can be told apart whatever the colors."""
        tint = (theme.SKY, theme.AMBER)[team] if jersey is None else _lightened(jersey)
        jersey = theme.JERSEYS[team] if jersey is None else jersey
        ink = theme.INK if _brightness(jersey) > _PALE else theme.WHITE
        edge = mix(jersey, theme.INK, 0.5)
        return Kit(name, jersey, trim or edge, edge, theme.HELMETS[team], ink, tint)


def _brightness(color: Color) -> float:
    """From 0 to 1, with the weights of ITU-R BT.601."""
    red, green, blue, _ = color.to_bytes(4)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _lightened(color: Color) -> Color:
    brightness = _brightness(color)
    if brightness >= _ON_NIGHT:
        return color
    return mix(color, theme.WHITE, (_ON_NIGHT - brightness) / (1 - brightness))


Kits = tuple[Kit, Kit]  # by team
PLAIN: Kits = Kit.of(0), Kit.of(1)
