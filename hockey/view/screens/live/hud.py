"""Draw the live screen: the board, and around it what the program has to tell."""

from functools import partial
from typing import TYPE_CHECKING

from hockey.game.match.matchup import Matchup
from hockey.sim.rink import BLUE_LINE
from hockey.view.canvas import Canvas, Rect
from hockey.view.panels import notes
from hockey.view.render import ceremony, follow, notices, theme, widgets
from hockey.view.render.board import QUIET, VERDICT, Board, draw_card, draw_verdict
from hockey.view.render.moment import Moment
from hockey.view.render.notices import Notice
from hockey.view.render.widgets import Hint
from hockey.view.screens.live import guide

if TYPE_CHECKING:
    from hockey.view.screens.live import LiveScreen

_GUIDE = 200  # canvas units of height that a guide needs
_WIPE = 0.3  # seconds in which a replay is uncovered


def draw(canvas: Canvas, live: "LiveScreen") -> None:
    after = live.aftermath
    if after and after.result and after.part == "ceremony":
        _ceremony(canvas, live, after.result, after.seconds)
    elif after and after.part == "replay":
        _replay(canvas, live, after.seconds)
    else:
        _play(canvas, live)


def _ceremony(canvas: Canvas, live: "LiveScreen", result: ceremony.Result, seconds: float) -> None:
    fixture = live.program.fixture
    if isinstance(fixture.scenario, Matchup):  # a shootout ends with one skater on the ice
        sizes = [team.skaters for team in fixture.scenario.teams]
    else:
        sizes = list(map(len, live.moment().frame.state.teams))
    ceremony.draw(canvas, sizes, fixture.kits, result, seconds)
    canvas.box(Rect(0, canvas.height - widgets.HINTS, canvas.width, widgets.HINTS), theme.NIGHT)
    key = live.stage.keys.shown("pass") if live.stage.keys.on_gamepad[0] else "Enter"
    widgets.hints(canvas, [Hint(key, "go on", partial(live.press, "ENTER"))])


def _replay(canvas: Canvas, live: "LiveScreen", seconds: float) -> None:
    keys, board, moment = live.stage.keys, Board(()), live.moment()
    board.follows, board.lens = live.close_view, follow.CLOSE_UP
    board.draw(canvas, moment, aim=live.program.aim(moment))
    rink = board.rink
    if live.previous:
        draw_verdict(canvas, live.previous, rink.bottom + VERDICT / 2 + 2)
    canvas.box(rink, theme.GOLD, 0, 3)
    label = "PAUSED" if live.paused else "REPLAY"
    left = moment.picture.puck.x > 0  # away from the net
    x = rink.x + 16 if left else rink.right - 16
    widgets.pill(canvas, label, x, rink.y + 32, theme.GOLD, size=20, align=not left)
    if seconds < _WIPE:
        covered = rink.w * (1 - seconds / _WIPE) ** 2
        canvas.box(rink._replace(x=rink.right - covered, w=covered), theme.NIGHT)
    widgets.hints(canvas, [Hint(keys.shown("shoot"), "skip", partial(live.press, "ENTER"))])


def _play(canvas: Canvas, live: "LiveScreen") -> None:
    moment, board, program, session = live.moment(), live.board, live.program, live.session
    frame, level = moment.frame, "" if live.blind else notes.label(session.difficulty)
    status = f"{program.status(moment)}   {level}".strip()
    cue = program.cue(moment) if live.started else None
    board.draw(canvas, moment, status=status, aim=program.aim(moment), notice=_notice(live, moment), cue=cue)
    lull = (
        live.paused or frame.call or (frame.state.puck.x < BLUE_LINE if frame.tally else not frame.state.tick)
    )
    if (error := session.error) and not live.blind:
        notes.draw_error(canvas, board.rink, error)
    elif lull and session.rated and program.coached and not live.stage.is_saying:  # they share a place
        notes.draw_notes(canvas, board.labels, session.difficulty, live.lobby.sideline.tip)
    if _has_guide(live):
        program.guide(canvas, board.spare)
    elif not (program.watching or live.started):
        _keys(canvas, live)
    y = canvas.height - widgets.HINTS - VERDICT / 2 + 2
    if live.previous and live.previous.verdict and program.waits_each_time and not frame.call:
        draw_verdict(canvas, live.previous, y, opacity=0.45 if live.started else 1.0)
    elif not frame.call:
        line = program.advice(moment, live.started)
        canvas.text(line, canvas.width / 2, y, 17, theme.MUTED, align=0.5, room=canvas.width - 40)
    if live.paused:
        _paused(canvas, live)
    widgets.hints(canvas, _hints(live))


def _has_guide(live: "LiveScreen") -> bool:
    if live.program.sidebar:
        return live.board.spare.h >= _GUIDE
    return live.board.shown == set(QUIET) and live.program.waits_each_time


def _keys(canvas: Canvas, live: "LiveScreen") -> None:
    """On the ice, while nobody is playing."""
    rink, buttons = live.board.rink, live.program.buttons
    height = (len(buttons) + 1) * guide.ROW + 42
    card = Rect(rink.right - 326, rink.bottom - 16 - height, 310, height)
    players = len(live.controls.pads)
    title = "Player 1 and player 2" if players == 2 else "How to play"
    guide.draw_keys(canvas, draw_card(canvas, card, title), live.stage.keys, buttons, players)


def _notice(live: "LiveScreen", moment: Moment) -> Notice | None:
    if live.paused:
        return None
    if not (live.started or live.program.watching):
        return Notice("READY", "Skate to start")
    if not moment.frame.state.tick and (banner := live.program.banner()):
        return Notice(banner)
    return notices.of_call(moment)


def _paused(canvas: Canvas, live: "LiveScreen") -> None:
    """Small, since a pause is when people study the ice."""
    cap = live.stage.keys.shown
    text = f"PAUSED   {cap('pause')} goes on" + f", {cap('menu')} leaves" * live.program.pauses_before_leaving
    width, height = widgets.pill_size(text, 20)
    spot = live.board.labels.place((20 + width / 2, live.board.rink.y + 40), 0, width, height)
    widgets.pill(canvas, text, *spot.center, theme.GOLD, size=20)


def _hints(live: "LiveScreen") -> list[Hint]:
    cap, program = live.stage.keys.shown, live.program
    labels = {"pause": "pause", "camera": "whole rink" if live.board.follows else "close view"}
    labels |= {"replay": "replay", "ghost": "what if", "defense": "defense", **program.hints}
    labels |= {"explain": "explain", "wipe": "wipe memory", "keep": "keep play"}
    hints = [
        Hint(cap(action), label, partial(live.do, action))
        for action, label in labels.items()
        if live.allows(action) and cap(action)
    ]
    if not _has_guide(live) and not program.watching:
        sets = ("", "2")[: len(live.controls.pads)]
        hints[:0] = [
            Hint(" ".join(cap(button + n) for n in sets), job) for button, job in program.buttons.items()
        ]
    if not (live.blind or live.stage.keys.on_gamepad[0]):
        hints.append(Hint("F1", "all keys", partial(live.press, "F1")))
    return [Hint(cap("menu"), "leave", partial(live.press, "ESCAPE")), *hints]
