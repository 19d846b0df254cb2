"""Colors, as 0xRRGGBBAA. Sides are blue and orange, which every common color blindness keeps apart."""

from functools import lru_cache

Color = int

NIGHT = 0x0B1220FF
CARD = 0x151F33FF
WELL = 0x0E1729FF
EDGE = 0x2A3852FF
TEXT = 0xEEF3FAFF
MUTED = 0xA3B2CAFF
FAINT = 0x6F809CFF
WHITE = 0xFFFFFFFF
INK = 0x10182BFF

SKY = 0x5CB8FFFF  # the attack, and passes
AMBER = 0xFFA23EFF  # the defense, and shots
GOLD = 0xFFD95AFF  # whatever is live or chosen
MINT = 0x62E0C0FF
LILAC = 0xC2A6FFFF  # ghosts
ALARM = 0xFF5A5FFF

ICE = 0xF0F6FBFF
RED_LINE = 0xD8505CFF
BLUE_LINE = 0x3F78CFFF
CREASE = 0xB5DCF7FF
HEAT = 0xFF8A1EFF
GHOST = 0x7040D0FF
JERSEYS = (0x1565D8FF, 0xF07C12FF)
HELMETS = (0xFFFFFFFF, 0x1B2233FF)  # light against dark tells the sides apart without any color
ACTIONS = {"S": AMBER, "P": SKY}


def fade(color: Color, opacity: float) -> Color:
    return color & ~0xFF | int((color & 0xFF) * min(max(opacity, 0.0), 1.0))


@lru_cache(maxsize=1024)
def mix(first: Color, second: Color, share: float) -> Color:
    return sum(
        round((first >> shift & 0xFF) * (1 - share) + (second >> shift & 0xFF) * share) << shift
        for shift in (0, 8, 16, 24)
    )
