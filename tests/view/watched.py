"""Run `hockey` as it is, but note after each frame what is on the screen, in status.json."""

import json
import os
from itertools import count
from pathlib import Path

from hockey.cli import main
from hockey.offense.human import BUTTONS
from hockey.sim.figures import DT
from hockey.view import window as window_module
from hockey.view.window import Window

frames, frame = count(), Window.frame


def watched(window, *args):
    frame(window, *args)
    if not window.stage.screens:
        return
    top = window.stage.top
    status = {"frames": next(frames), "screen": type(top).__name__, "pixels": window.canvas.pixels}
    if status["screen"] in ("LiveScreen", "RoundScreen"):
        moment, pads = top.moment(), top.controls.pads
        now = moment.frame
        events = top.session.live.loop.events
        status |= {
            "tick": now.state.tick,
            "x": now.state.puck.x,
            "carrier": [now.state.puck.team, now.state.puck.carrier],
            "paused": top.paused,
            "running": top.session.running,
            "held": pads[0].direction,
            "buttons": [[button for button in BUTTONS if pad.holds(button)] for pad in pads],
            "panels": sorted(top.board.shown),
            "events": [event.kind + " lifted" * event.lifted for event in events if event.team == 0],
            "attacks": now.tally and now.tally.attacks,
            "cue": (top.program.cue(moment) or [""])[0],
        }
    elif status["screen"] in ("LadderScreen", "ResultScreen"):
        status |= {"stars": top.climb.stars, "chosen": top.entries()[top.chosen].label}
    elif status["screen"] == "ReplayScreen":
        status |= {"index": top.index, "length": len(top.recording), "playing": top.playing}
    elif status["screen"] == "NameScreen":
        status |= {"typed": top.typed}
    elif status["screen"] == "DuelScreen":
        status |= {"rounds": len(top.duel.rounds), "ended": top.ended}
    Path("status.new").write_text(json.dumps(status))
    Path("status.new").replace("status.json")


Window.frame = watched
if os.environ.get("SLOW_MOTION"):
    window_module.LONGEST_FRAME = DT / 2
main()
