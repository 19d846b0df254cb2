"""The layout that play, replay and export share: score on top, the rink, panels beside it, the verdict below."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from hockey.game.boards import Scoreboard
from hockey.game.recording import Recording
from hockey.game.recording.frame import Frame
from hockey.game.replay import NO_MEMORY
from hockey.view.canvas import Canvas, Rect, measure
from hockey.view.panels import learning, offset
from hockey.view.render import follow, theme, widgets
from hockey.view.render.crowd import draw_crowd
from hockey.view.render.labels import Labels
from hockey.view.render.moment import Moment
from hockey.view.render.notices import Notice
from hockey.view.render.overlay import Cue, draw_rink
from hockey.view.render.theme import FAINT, MUTED, TEXT, fade
from hockey.view.render.widgets import GUTTER
from hockey.view.rink import ATTACKING_END, WHOLE, Camera

TOP = 54
VERDICT = 42
_VERDICT_SIZE = 19
_AIM = 26
_HEADING, _GAP = 30, 8


class Panel(NamedTuple):
    title: str
    height: float  # the least that its content needs
    stretch: float  # how much more it can use
    draw: Callable[[Canvas, Rect, Moment], None]


PANELS = {
    "1": Panel("Their read on you", 154, 16, learning.read),
    "2": Panel("Offset: how far they stand off", 80, 40, offset.gap),
    "3": Panel("Zone memory", 180, 50, learning.memory),
    "4": Panel("Decision tree", 0, 90, learning.tree),
    "5": Panel("Time per call", 126, 50, learning.timing),
    "6": Panel("Fuzzy inference", 250, 90, offset.inference),
    "7": Panel("Control surface", 120, 70, offset.surface),
}
QUIET = ("1", "2")
FOR_A_MATCH = ("1", "2", "3", "4")  # as many as leave room for the whole rink
_LEAST_ROWS = 7  # of the tree's panel
_NARROW = 600  # canvas units of rink, below which a whole one would be too small to make out
_GLIDE = 0.0, 0.15, 0.4, 0.8, 2.0  # seconds after a whistle; by the last, all is at rest
_LONGEST_NAME = 130  # canvas units, on the scoreboard


class Board:
    def __init__(self, shown: Iterable[str] = QUIET, sidebar: bool = False) -> None:
        """A `sidebar` is a column that stays when it has no panels."""
        self.shown, self._sidebar = set(shown), sidebar
        self._all = set(PANELS)
        self.rink = Rect(0, 0, 0, 0)  # where the last `draw` put the rink...
        self.spare = Rect(0, 0, 0, 0)  # ...and the room that it left below the last panel
        self.camera = Camera(self.rink, 0, 0, 1)
        self.labels: Labels  # of the last `draw`, for adding to
        self.follows = False  # the play, from close by...
        self.lens: follow.Lens | None = None  # ...and not through the usual lens
        self._placed: tuple[object, Rect] | None = None  # the latest notice's room, and what that depended on

    def toggle(self, key: str) -> None:
        """A digit turns its panel on or off; 0 turns all off, or the quiet ones back on."""
        if key in PANELS:
            self.shown ^= {key}
        elif key == "0":
            self.shown = set() if self.shown else set(QUIET)

    def toggle_all(self) -> None:
        self.shown = set(QUIET) if self.shown >= self._all else set(self._all)

    def draw(
        self,
        canvas: Canvas,
        moment: Moment,
        below: float = widgets.HINTS,
        status: str = "",
        aim: str = "",
        notice: Notice | None = None,
        cue: Cue | None = None,
    ) -> None:
        """`below` is the height left free along the bottom. `status` stands beside the score, and `aim` under it."""
        frame, top = moment.frame, TOP + _AIM * bool(aim)
        canvas.expect(_VERDICT_SIZE, "Regular")
        canvas.expect(_VERDICT_SIZE, "BlackIt")
        area = Rect(0, top, canvas.width, canvas.height - top - VERDICT - below)
        columns = self._columns(moment, area.h) or [[]] * self._sidebar
        area = area._replace(w=area.w - GUTTER * bool(columns))
        span = WHOLE if frame.scoreboard else ATTACKING_END
        self._all = set(FOR_A_MATCH if frame.scoreboard else PANELS)
        needed = (span[1] - span[0]) * area.h / 89.4
        width = min(max((area.w - needed) / (len(columns) or 1), 248), 340) if len(columns) > 1 else 340
        self.rink = area._replace(w=area.w - width * len(columns))
        self.camera = self._camera(moment, span)
        if self.follows:
            draw_crowd(canvas, self.camera, moment.kits, moment.scorers, moment.stopped)
        # A match's ice is busy enough, unless a panel speaks of every zone or every defender.
        annotated = not frame.scoreboard or bool(self.shown & {"3", "4"})
        covered = [self._room_for(notice, moment, span)] if notice else []
        self.labels = draw_rink(canvas, self.camera, moment, "4" in self.shown, annotated, covered, cue)
        if notice:
            notice.draw(canvas, self.rink, *covered)
        self.spare = Rect(0, 0, 0, 0)
        for index, column in enumerate(columns):
            rect = Rect(self.rink.right + index * width + _GAP, area.y, width - _GAP, area.h)
            self._column(canvas, rect, column, moment)
        _heading(canvas, moment, status)
        canvas.text(aim, canvas.width / 2, TOP + 8, 18, theme.GOLD, "Semibold", 0.5, room=canvas.width - 40)
        _verdict(canvas, moment, area.bottom + VERDICT / 2 + 2)

    def _camera(self, moment: Moment, span: tuple[float, float]) -> Camera:
        match = bool(moment.frame.scoreboard)
        if self.follows or (match and self.rink.w < _NARROW):
            lens = self.lens or (follow.MATCH if match else follow.DRILL)
            return follow.camera(self.rink, moment, lens)
        rear = min(me.x for team in (*moment.picture.teams, [moment.picture.puck]) for me in team) - 5
        return Camera.fit(self.rink, (max(min(span[0], rear), WHOLE[0]), span[1]))

    def _room_for(self, notice: Notice, moment: Moment, span: tuple[float, float]) -> Rect:
        """After a whistle, skaters and camera glide on. A spot that is clear all the while does not hop about."""
        scene = notice.title, notice.detail, self.rink, self.follows, moment.frame.state
        if self._placed and self._placed[0] == scene:
            return self._placed[1]
        glide = [replace(moment, stopped=each, shake=(0.0, 0.0)) for each in _GLIDE if moment.frame.call]
        pictures = [Labels(self._camera(each, span), each.picture) for each in glide or [moment]]
        self._placed = scene, notice.place(self.rink, pictures)
        return self._placed[1]

    def _columns(self, moment: Moment, room: float) -> list[list[tuple[str, float]]]:
        """Each panel with its height: in the order of their keys, unless tallest first saves a column."""
        rows = max(len(moment.mind.design.tree) if moment.mind else 0, _LEAST_ROWS)
        # In a match a defense changes trees in play, and the rink must not jump each time.
        tree = room if moment.frame.scoreboard else rows * learning.TREE_ROW
        panels = [
            (key, min((PANELS[key].height or tree) + _HEADING + 10, room)) for key in sorted(self.shown)
        ]
        orders = panels, sorted(panels, key=lambda panel: -panel[1])
        return min((_packed(order, room) for order in orders), key=len)

    def _column(self, canvas: Canvas, rect: Rect, column: list[tuple[str, float]], moment: Moment) -> None:
        spare = rect.h + _GAP - sum(height + _GAP for _, height in column)
        wanted = sum(PANELS[key].stretch for key, _ in column)
        share = spare / wanted if spare < 1.5 * wanted else 1.0
        y = rect.y
        for key, height in column:
            panel = PANELS[key]
            card = Rect(rect.x, y, rect.w, height + panel.stretch * share)
            title = panel.title
            if key == "1" and (board := moment.frame.scoreboard):  # the defense shown may be the player's own
                title = f"{board.whose(moment.defenders)} read on {board.whom(1 - moment.defenders)}"
            panel.draw(canvas, draw_card(canvas, card, title, key), moment)
            y = card.bottom + _GAP
        self.spare = Rect(rect.x, y, rect.w, rect.bottom - y)


def _packed(panels: list[tuple[str, float]], room: float) -> list[list[tuple[str, float]]]:
    columns: list[list[tuple[str, float]]] = []
    for key, height in panels:
        column = next((each for each in columns if sum(h + _GAP for _, h in each) + height <= room), None)
        if column is None:
            columns.append(column := [])
        column.append((key, height))
    return sorted(map(sorted, columns))


def draw_card(canvas: Canvas, card: Rect, title: str, key: str = "") -> Rect:
    """Returns the room inside."""

    def draw() -> None:
        canvas.box(card, theme.CARD, 10)
        canvas.text(title.upper(), card.x + 12, card.y + 16, 11, FAINT, "Semibold", room=card.w - 44)
        if key:
            widgets.keycap(canvas, key, card.right - 27, card.y + 15, 10, MUTED)

    canvas.keep(("card", card, title, key), draw)
    return Rect(card.x + 12, card.y + _HEADING, card.w - 24, card.h - _HEADING - 10)


def period_name(board: Scoreboard) -> str:
    return f"Period {board.period}" if board.stage == "regulation" else board.stage.capitalize()


def _heading(canvas: Canvas, moment: Moment, status: str) -> None:
    frame, middle, y = moment.frame, canvas.width / 2, TOP / 2
    names, score = ("GOALS", "STOPS"), (0, 0)
    if board := frame.scoreboard:
        minutes, seconds = divmod(ceil(board.clock), 60)
        home, away = (kit.name or name for kit, name in zip(moment.kits, board.names, strict=True))
        names, score = (home.upper(), away.upper()), board.score
        clock = f"{minutes}:{seconds:02}"
        if board.stage == "shootout":
            clock = f"{sum(board.shootout[::2])}–{sum(board.shootout[1::2])}"
        status = f"{period_name(board)}   {clock}   {status}".strip()
    elif frame.tally:
        score = frame.tally.goals, frame.tally.attacks - frame.tally.goals
    room = min(max(70, *(measure(name, 13, "Semibold") for name in names)), _LONGEST_NAME)
    half = room + 70  # of the scoreboard
    canvas.text(frame.title, 18, y, 22, TEXT, "BlackIt", room=middle - half - 36)
    for team, way in enumerate((-1, 1)):
        canvas.box(Rect(middle + way * (half / 2 + 1) - half / 2 + 1, y - 18, half - 2, 36), theme.CARD, 8)
        canvas.box(Rect(middle + way * 28 - 26, y - 18, 52, 36), moment.kits[team].jersey, 8)
        ink = moment.kits[team].ink
        canvas.text(
            str(score[team]), middle + way * 28, y, 25 if score[team] < 1000 else 17, ink, "BlackIt", 0.5
        )
        canvas.text(names[team], middle + way * (62 + room / 2), y, 13, MUTED, "Semibold", 0.5, room=room)
    canvas.text(status, middle + half + 14, y, 16, MUTED, "Semibold", room=230 if board else 150)
    if moment.ghost or not (opponent := moment.kits[1]).name:
        _defenses(canvas, moment, names, y)
    elif not board:  # a drill's score names no teams
        name = _cut(opponent.name, 24)
        widgets.pill(canvas, name, canvas.width - GUTTER, y, opponent.jersey, opponent.ink, 15, align=1)


def _defenses(canvas: Canvas, moment: Moment, teams: tuple[str, str], y: float) -> None:
    """Who is defending, from the right. In a match, the one whose mind is shown is the brighter."""
    frame, tints = moment.frame, [kit.tint for kit in moment.kits]
    if moment.ghost or not frame.scoreboard:
        whose = teams[moment.defenders].title() if frame.scoreboard else "defense"
        pills = [(moment.ghost.mind, "ghosts", theme.LILAC)] if moment.ghost else []
        pills.append((moment.mind, whose, tints[moment.defenders]))
    else:
        pills = [
            (
                frame.minds[team],
                teams[team].title(),
                fade(tints[team], 1 if team == moment.defenders else 0.55),
            )
            for team in (1, 0)
        ]
    x, most = canvas.width - GUTTER, 30 if len(pills) == 1 else 11
    for mind, label, color in pills:
        if mind:
            x -= widgets.pill(canvas, _cut(mind.design.name, most), x, y, color, size=15, align=1) + 7
            x -= canvas.text(label, x, y, 13, FAINT, align=1, room=52) + 12


def _cut(name: str, most: int) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def _verdict(canvas: Canvas, moment: Moment, y: float) -> None:
    if moment.ghost:
        draw_verdict(canvas, moment.frame, y - 10, 15)
        if (ghost := moment.ghost.frame).call and ghost.mind:
            name = ghost.mind.design.name
            line = f"{'With' if name == NO_MEMORY else 'Against'} {name}: {ghost.verdict}"
            canvas.text(line, canvas.width / 2, y + 10, 15, theme.LILAC, align=0.5, room=canvas.width - 40)
    else:
        draw_verdict(canvas, moment.frame, y)


def draw_verdict(
    canvas: Canvas, frame: Frame, y: float, size: float = _VERDICT_SIZE, opacity: float = 1.0
) -> None:
    """The first word or sentence stands out."""
    if not frame.verdict:
        return
    head, rest = frame.headline, frame.verdict.removeprefix(frame.headline)
    x = max((canvas.width - measure(head, size, "BlackIt") - measure(rest, size)) / 2, 20)
    home_goal = any(event.kind == "goal" and event.team == 0 for event in frame.state.events)
    color = theme.SKY if home_goal else theme.AMBER
    x += canvas.text(head, x, y, size, fade(color, opacity), "BlackIt", room=canvas.width - 40) + 2
    canvas.text(rest, x, y, size, fade(TEXT, opacity), room=canvas.width - x - 20)


def draw_calls(canvas: Canvas, card: Rect, recording: Recording, number: int, over: bool) -> dict[int, Rect]:
    """How each stretch up to `number` ended, if there is room. Returns each one's row."""
    if card.h < 100:
        return {}
    inside, rows = draw_card(canvas, card, "So far"), {}
    for row, each in enumerate(range(max(number + 1 - int(inside.h / 24), 0), number + 1)):
        stretch = recording.stretches[each]
        rows[each] = rect = Rect(inside.x - 5, inside.y + row * 24, inside.w + 10, 24)
        y = rect.center[1]
        if each == number:
            canvas.box(rect, theme.EDGE, 5)
        count = stretch.tallies[0].attacks if stretch.tallies else each
        canvas.text(str(count + 1), inside.x + 22, y, 13, MUTED, align=1)
        if each < number or over:
            color = theme.SKY if stretch.call == "goal" else theme.AMBER
            canvas.text(stretch.call.capitalize(), inside.x + 34, y, 15, color, "Semibold", room=90)
        title = stretch.title
        if boards := stretch.scoreboards:  # at its start and at its whistle
            home, away = boards[each < number or over].score
            title = f"{period_name(boards[0])}, {home}–{away}"
        canvas.text(title, inside.right, y, 13, MUTED, align=1, room=inside.w - 128)
    return rows
