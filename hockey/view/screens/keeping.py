"""The key that keeps an attack as a play. The game goes on while it is traced."""

from concurrent.futures import Future
from pathlib import Path

from hockey.game.recording import Recording
from hockey.game.session import sketch_apart
from hockey.view.render import theme
from hockey.view.screen import Stage


def keep(stage: Stage, recording: Recording, number: int) -> None:
    def tell(kept: Future[Path]) -> None:
        if error := kept.exception():
            stage.say(str(error), theme.ALARM)
        else:
            stage.say(f"Saved as {kept.result()}", theme.MINT)

    stage.say("Keeping that attack as a play…")
    sketch_apart.keep(recording, number, Path()).add_done_callback(tell)
