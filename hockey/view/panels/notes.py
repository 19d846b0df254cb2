"""The cards shown between attacks: the coach's tip, and what the difficulty changed."""

from hockey.game.difficulty import Difficulty, describe_change
from hockey.view.canvas import Canvas, Rect, wrap
from hockey.view.render import theme

_WIDTH, _PAD, _SIZE = 400, 14, 14


def label(difficulty: Difficulty) -> str:
    """For beside the clock."""
    if difficulty.steers:
        return f"level {difficulty.level:+.1f}"
    return "" if difficulty.name == "normal" else difficulty.name


def draw_notes(canvas: Canvas, rink: Rect, difficulty: Difficulty, tip: tuple[str, str] | None) -> None:
    notes = []
    if tip:
        notes.append((f"Coach: the shots that go in for {tip[0]}", f"{tip[1].capitalize()}.", theme.MINT))
    for last in difficulty.adjustments[-1:]:
        change = describe_change(last.before, last.level) if last.level != last.before else ""
        notes.append((last.headline, change and f"{change.capitalize()}.", theme.GOLD))
    width = min((rink.w - 16) / 2 - 12, _WIDTH) - 2 * _PAD
    for index, (title, text, color) in enumerate(notes):
        head, body = (_SIZE * 1.3 * len(wrap(each, _SIZE, width)) if each else 0 for each in (title, text))
        height = head + body + 22
        card = Rect(16 + index * (width + 2 * _PAD + 12), rink.bottom - 16 - height, width + 2 * _PAD, height)
        canvas.box(card, theme.fade(theme.NIGHT, 0.93), 10)
        canvas.paragraph(title, Rect(card.x + _PAD, card.y + 10, width, head + 1), _SIZE, color)
        canvas.paragraph(text, Rect(card.x + _PAD, card.y + 12 + head, width, body + 1), _SIZE, theme.TEXT)
