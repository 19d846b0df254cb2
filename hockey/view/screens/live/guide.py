"""The card that says which key does what in play."""

from collections.abc import Mapping

from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.keys import Keys
from hockey.view.render import widgets

ROW = 21.5
IN_A_DRILL = {"shoot": "shoot", "pass": "pass", "burst": "burst, lift", "deke": "deke", "switch": "switch"}
_SKATING = ("up", "left", "down", "right")


def draw_keys(canvas: Canvas, rect: Rect, keys: Keys, buttons: Mapping[str, str], players: int = 1) -> float:
    """A row for skating and one for each of `buttons`, with both players' keys or buttons. Returns the height used."""
    rows = {"skate, aim": _SKATING} | {job: (button,) for button, job in buttons.items()}
    first = rect.x + max(measure(job, 14) for job in rows) + 16
    columns = {"": first, "2": (first + rect.right) / 2}
    if players == 1 and keys.on_gamepad[0]:
        del columns["2"]
    for row, (job, actions) in enumerate(rows.items()):
        y = rect.y + (row + 0.45) * ROW
        canvas.text(job.capitalize(), rect.x, y, 14)
        for player, (suffix, x) in enumerate(columns.items()):
            stick = actions is _SKATING and keys.on_gamepad[player]
            for cap in ["Stick"] if stick else [keys.shown(action + suffix) for action in actions]:
                x += widgets.keycap(canvas, cap, x, y, 11) + 2
    return len(rows) * ROW
