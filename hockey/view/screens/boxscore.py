"""A match's box score and shot map."""

from collections.abc import Callable

from hockey.game import log
from hockey.game.match import Match
from hockey.game.recording import Recording
from hockey.game.scorer import box_score
from hockey.game.session import Session
from hockey.sim.rink import Point
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.board import draw_card
from hockey.view.render.kits import PLAIN, Kits
from hockey.view.render.reel import Reel
from hockey.view.render.widgets import Hint
from hockey.view.rink import Camera, draw_ice, draw_markings
from hockey.view.screen import Screen
from hockey.view.screens.replay import ReplayScreen

_KINDS = ("Missed", "Blocked", "On Net", "Goal")  # in the order of drawing


class BoxScoreScreen(Screen):
    """Up to the latest whistle. Once the match is over, give `rematch` and `leave`."""

    def __init__(
        self,
        session: Session,
        match: Match,
        rematch: Callable[[], object] | None = None,
        leave: Callable[[], object] | None = None,
        kits: Kits = PLAIN,
    ) -> None:
        self.session, self._rematch, self._leave = session, rematch, leave
        self.match, self._kits = match, kits
        self._lines = box_score(match.game)
        shots = (event for event in match.game.events if event.kind == "shot")
        self._shots = sorted(shots, key=lambda shot: _KINDS.index(_kind(shot)))

    def pad_keys(self) -> dict[str, str]:
        return super().pad_keys() | {"Y": self.stage.keys.bound["replay"]}

    def press(self, key: str) -> None:
        action = self.stage.keys.action(key)
        if key == "ENTER" and self._rematch:
            self._rematch()
        elif action == "replay" and self.match.board.stretch:
            stretches = self.session.recording().stretches[-self.match.board.stretch :]
            self.stage.push(ReplayScreen(Reel(Recording(stretches), kits=self._kits)))
        elif key == "ESCAPE" or (action == "habits" and not self._leave):
            (self._leave or self.stage.pop)()

    def draw(self, canvas: Canvas) -> None:
        match, keys = self.match, self.stage.keys
        note = f"Final{match.ending}." if match.over else "Up to the latest whistle."
        area = widgets.page(canvas, match.result, f"{match.matchup.name}. {note}")
        self._table(canvas, draw_card(canvas, area._replace(w=380), "Box score"))
        rest = Rect(area.x + 392, area.y, area.w - 392, area.h)
        self._map(canvas, draw_card(canvas, rest, "Shot map"))
        hints = [
            Hint("Esc", "menu" if self._leave else "back", lambda: self.press("ESCAPE")),
            Hint(keys.cap("replay"), "replay the match", lambda: self.press(keys.bound["replay"])),
        ]
        self.stage.hints(
            canvas, [*hints, Hint("Enter", "rematch", self._rematch)] if self._rematch else hints
        )

    def _table(self, canvas: Canvas, rect: Rect) -> None:
        columns = rect.right - 165, rect.right - 50
        for team, (line, x) in enumerate(zip(self._lines, columns, strict=True)):
            canvas.text(line.name, x, rect.y + 20, 18, self._kits[team].tint, "BlackIt", 0.5, room=108)
        for row, (label, *cells) in enumerate(self.match.rows()):
            y = rect.y + 68 + row * 46
            canvas.line((rect.x, y - 23), (rect.right, y - 23), 1, theme.EDGE)
            canvas.text(label, rect.x + 4, y, 16, theme.MUTED)
            for cell, x in zip(cells, columns, strict=True):
                canvas.text(cell, x, y, 18, theme.TEXT, "Semibold", 0.5)

    def _map(self, canvas: Canvas, rect: Rect) -> None:
        """Each team's shots at one end, whichever period they came in."""
        camera = Camera.fit(Rect(rect.x, rect.y + 60, rect.w, rect.h - 130))
        draw_ice(canvas, camera)
        draw_markings(canvas, camera)

        def shots() -> None:
            for shot in self._shots:
                team = int(shot.team != self.match.game.home)
                end = 1 - 2 * team
                _mark(canvas, camera.at(end * shot.x, end * shot.y), _kind(shot), self._kits[team].jersey)

        canvas.keep(("shots", camera, self), shots)
        canvas.clip()
        for team, line in enumerate(self._lines):
            x, color = camera.at(62 - 124 * team, 0)[0], self._kits[team].tint
            canvas.text(f"Shots by {line.name}", x, rect.y + 50, 17, color, "Semibold", 0.5, room=260)
        for place, kind in enumerate(reversed(_KINDS)):
            x, y = rect.center[0] - 215 + place * 120, rect.bottom - 40
            _mark(canvas, (x, y), kind, theme.MUTED)
            canvas.text(kind.capitalize(), x + 16, y, 15, theme.MUTED)


def _kind(shot: log.Event) -> str:
    return "Goal" if shot.success else shot.result


def _mark(canvas: Canvas, spot: Point, kind: str, color: int) -> None:
    """Each kind has a shape of its own."""
    x, y = spot
    if kind == "Goal":
        canvas.disc(x, y, 9.5, theme.INK)
        canvas.disc(x, y, 8, theme.GOLD)
    if kind == "Blocked":
        for way in (3.5, -3.5):
            canvas.line((x - 3.5, y - way), (x + 3.5, y + way), 2, color)
    else:
        canvas.disc(x, y, 4.5, color, 1.5 if kind == "Missed" else 0)
