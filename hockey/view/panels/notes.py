"""The cards shown on the ice: the coach's tip, what the difficulty changed, and a fault."""

from hockey.game.difficulty import Difficulty, describe_change
from hockey.view.canvas import Canvas, Rect, wrap
from hockey.view.render import theme
from hockey.view.render.labels import Labels

_WIDTH, _PAD, _SIZE = 400, 14, 14
_SEE_THROUGH = 0.3  # the opacity of a card that a skater is under


def label(difficulty: Difficulty) -> str:
    """For beside the clock."""
    if difficulty.steers:
        return f"level {difficulty.level:+.1f}"
    return "" if difficulty.name == "normal" else difficulty.name


def draw_notes(canvas: Canvas, labels: Labels, difficulty: Difficulty, tip: tuple[str, str] | None) -> None:
    """From the right, since a drill lines up on the left."""
    rink, notes = labels.camera.view, []
    if tip:
        notes.append((*tip, theme.MINT))
    for last in difficulty.adjustments[-1:]:
        change = describe_change(last.before, last.level) if last.level != last.before else ""
        notes.append((last.headline, change and f"{change.capitalize()}.", theme.GOLD))
    width = min((rink.w - 16) / 2 - 12, _WIDTH) - 2 * _PAD
    for index, (title, text, color) in enumerate(reversed(notes)):
        head, body = (_SIZE * 1.3 * len(wrap(each, _SIZE, width)) if each else 0 for each in (title, text))
        height = head + body + 22
        right = rink.right - 16 - index * (width + 2 * _PAD + 12)
        card = Rect(right - width - 2 * _PAD, rink.bottom - 16 - height, width + 2 * _PAD, height)
        opacity = _SEE_THROUGH if labels.hides_somebody(card) else 1.0
        color, ink = theme.fade(color, opacity), theme.fade(theme.TEXT, opacity)
        canvas.box(card, theme.fade(theme.NIGHT, 0.93 * opacity), 10)
        canvas.paragraph(title, Rect(card.x + _PAD, card.y + 10, width, head + 1), _SIZE, color)
        canvas.paragraph(text, Rect(card.x + _PAD, card.y + 12 + head, width, body + 1), _SIZE, ink)


def draw_error(canvas: Canvas, rink: Rect, error: str) -> None:
    width = min(rink.w - 60, 460)
    height = 36 + 17 * len(wrap(error, 13, width, 5))
    rect = Rect(16, rink.bottom - 12 - height, width + 28, height)
    canvas.box(rect, 0x3A1118F8, 10)
    canvas.box(rect, theme.ALARM, 10, 1.5)
    canvas.text("Play goes on as it was", rect.x + 14, rect.y + 16, 13, theme.ALARM, "Semibold")
    canvas.paragraph(error, Rect(rect.x + 14, rect.y + 27, width, 86), 13, theme.TEXT)
