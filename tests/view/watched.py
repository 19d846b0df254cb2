"""Run `hockey` as it is, but note after each frame what is on the screen, in status.json."""

import json
from itertools import count
from pathlib import Path

from hockey.cli import main
from hockey.view.window import Window

frames, frame = count(), Window.frame


def watched(window, *args):
    frame(window, *args)
    if not window.stage.screens:
        return
    top = window.stage.top
    status = {"frames": next(frames), "screen": type(top).__name__, "pixels": window.canvas.pixels}
    if status["screen"] == "LiveScreen":
        now = top.moment().frame
        status |= {
            "tick": now.state.tick,
            "x": now.state.puck.x,
            "paused": top.paused,
            "held": top.controls.pads[0].direction,
            "events": [
                event.kind
                for tick in range(now.state.tick + 1)
                for event in top.moment().earlier(tick).state.events
            ],
            "attacks": now.tally.attacks,
        }
    elif status["screen"] == "ReplayScreen":
        status |= {"index": top.index, "length": len(top.recording), "playing": top.playing}
    elif status["screen"] == "DuelScreen":
        status |= {"rounds": len(top.duel.rounds), "ended": top.ended}
    Path("status.new").write_text(json.dumps(status))
    Path("status.new").replace("status.json")


Window.frame = watched
main()
