"""The page on a player's habits by zone: from their profile, or else from this run."""

from collections import Counter

from hockey.defense.memory import Zone
from hockey.game.profile import Summary, ZoneSummary
from hockey.game.session import Session
from hockey.sim import zones
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.board import draw_card
from hockey.view.render.theme import FAINT, MUTED, TEXT, fade
from hockey.view.render.widgets import Hint
from hockey.view.rink import Camera, draw_ice, draw_markings
from hockey.view.screen import Screen


def _this_run(session: Session) -> Summary:
    """With no profile, all that is known is in the defense's own memory."""
    drill = session.drill
    knowledge = session.defenders.mind().knowledge
    known = knowledge.zones if knowledge else (Zone(),) * 10
    plays = (
        [e for e in a.events if e.kind in ("shot", "pass")] for a in drill.attacks if a.outcome == "goal"
    )
    goals = Counter(zones.zone_at(actions[-1].x, actions[-1].y) for actions in plays if actions)
    rows = [
        ZoneSummary(
            n,
            zones.NAMES[n],
            z.shots,
            z.passes,
            goals[n],
            z.history,
            z.right / z.guessed if z.guessed else None,
        )
        for n, z in enumerate(known[1:], 1)
    ]
    right, guessed = sum(zone.right for zone in known), sum(zone.guessed for zone in known)
    return Summary("", len(drill.attacks), drill.goals, right / guessed if guessed else None, rows)


class HabitsScreen(Screen):
    def __init__(self, session: Session) -> None:
        self.kept = session.profile is not None
        if session.profile:
            self.summary = session.profile.summary()
        else:
            self.summary = _this_run(session)

    def press(self, key: str) -> None:
        super().press("ESCAPE" if key == "ENTER" or self.stage.keys.action(key) == "habits" else key)

    def draw(self, canvas: Canvas) -> None:
        summary = self.summary
        scope = (
            "over all runs"
            if self.kept
            else "in this run. Play alone from the menu, or with --profile NAME, to be remembered next time"
        )
        title = f"The book on {widgets.shown_name(summary.name)}" if self.kept else "Your habits"
        area = widgets.page(
            canvas,
            title,
            f"Scored on {summary.goals:,} of {summary.attacks:,} attack{'s' * (summary.attacks != 1)} {scope}.",
        )
        self._map(canvas, Rect(area.x, area.y, 520, area.h))
        x = area.x + 540
        inside = draw_card(canvas, Rect(x, area.y, area.right - x, 118), "How predictable")
        share = summary.predictability
        if share is None:
            canvas.paragraph(
                "Shoot or pass a few times from one zone, and this will tell.", inside.inset(0, 8), 16
            )
        else:
            canvas.text(f"{share:.0%}", inside.x, inside.y + 26, 44, theme.GOLD, "BlackIt")
            line = "of your shots and passes could be called from the ones before them in that zone. A coin gets 50%."
            line = line if self.kept else "of the defense's predictions came true. A coin gets 50%."
            canvas.paragraph(line, Rect(inside.x + 124, inside.y + 6, inside.w - 124, 44), 15)
            widgets.bar(canvas, Rect(inside.x, inside.bottom - 12, inside.w, 8), share, theme.GOLD)
            canvas.box(Rect(inside.center[0] - 1, inside.bottom - 16, 2, 16), TEXT, 1)
        self._table(canvas, draw_card(canvas, Rect(x, area.y + 130, area.right - x, area.h - 130), "By zone"))
        self.stage.hints(canvas, [Hint("Esc", "back", self.stage.pop)])

    def _map(self, canvas: Canvas, view: Rect) -> None:
        camera = Camera.fit(view, (20.0, 102.2))
        most = max(zone.shots + zone.passes for zone in self.summary.zones) or 1
        draw_ice(canvas, camera)
        for zone in self.summary.zones:
            canvas.clip(camera.within(*zones.bounds(zone.zone)))
            camera.ice(canvas, fade(theme.HEAT, 0.5 * (zone.shots + zone.passes) / most))
        draw_markings(canvas, camera)
        for zone in self.summary.zones:
            if total := zone.shots + zone.passes:
                x, y = camera.rect(*zones.bounds(zone.zone)).center
                x, y = (x - 14, y + (40 if zone.zone < 9 else -40)) if zone.zone > 6 else (x, y)
                action, count = ("S", zone.shots) if zone.shots >= zone.passes else ("P", zone.passes)
                label = f"{'shoots' if action == 'S' else 'passes'} {count / total:.0%}"
                widgets.pill(canvas, label, x, y, theme.INK, theme.ACTIONS[action], 15)
        canvas.clip()

    def _table(self, canvas: Canvas, rect: Rect) -> None:
        step, columns = rect.h / 10, (150, 208, 262, rect.w)
        for x, heading in zip(columns, ("Shots", "Passes", "Goals", "Predictable"), strict=True):
            canvas.text(heading, rect.x + x, rect.y + step / 2, 13, FAINT, "Semibold", 1)
        canvas.text("Last ten", rect.x + 290, rect.y + step / 2, 13, FAINT, "Semibold")
        for zone in self.summary.zones:
            y, color = rect.y + (zone.zone + 0.5) * step, TEXT if zone.last else FAINT
            canvas.box(Rect(rect.x, y - step / 2, rect.w, 1), theme.EDGE)
            canvas.text(zone.name.capitalize(), rect.x, y, 15, color)
            share = "–" if zone.predictability is None else f"{zone.predictability:.0%}"
            for x, cell in zip(columns, (zone.shots, zone.passes, zone.goals, share), strict=True):
                canvas.text(str(cell), rect.x + x, y, 15, color if zone.last else fade(MUTED, 0.5), align=1)
            widgets.history(canvas, zone.last, rect.x + 290, y, 19)
