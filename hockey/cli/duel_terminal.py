"""Play a duel in the terminal: one key a round, one line a round."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator

import typer

from hockey.game.duel import Duel, Round
from hockey.game.duel_players import HUMAN
from hockey.streams import for_styles, visible

# One read may bring several keys, and an arrow is several characters (Windows has its own).
KEY = re.compile(r"\x1b[\[O][0-9;]*.|[\x00\xe0].|.", re.DOTALL)
ARROWS = dict.fromkeys(["\x1b[D", "\x1bOD", "\xe0K", "\x00K"], "left")
ARROWS |= dict.fromkeys(["\x1b[C", "\x1bOC", "\xe0M", "\x00M"], "right")
QUIT = ("\x1b", "x", "X")


def keys() -> Iterator[str]:
    """Key presses, or the characters of piped input, until the player stops."""
    reads = iter(typer.getchar, "") if sys.stdin.isatty() else sys.stdin
    try:
        for read in reads:
            for key in KEY.findall(read):
                if key in QUIT:
                    return
                yield ARROWS.get(key, key)
    except (KeyboardInterrupt, EOFError, UnicodeError):
        return


class Terminal:
    def __init__(self, duel: Duel, err: bool = False) -> None:
        self.duel, self.err = duel, err
        self.humans = [side for side in (0, 1) if duel.names[side] == HUMAN]
        self.labels = [f"{role} ({duel.called(side)})" for side, role in enumerate(duel.rules.roles)]

    def say(self, text: str = "", indent: int = 0, color: str | None = None, bold: bool = False) -> None:
        margin = " " * indent
        width = max(40, shutil.get_terminal_size().columns - 1)
        text = textwrap.fill(visible(text), width, initial_indent=margin, subsequent_indent=margin)
        typer.secho(text, for_styles(sys.stderr if self.err else sys.stdout), fg=color, bold=bold or None)

    def play(self) -> None:
        duel, rules = self.duel, self.duel.rules
        legend = [
            f"{' or '.join(f'{key} arrow' if len(key) > 1 else key.upper() for key in own)}: {choice}"
            for choice, own in rules.keys.items()
        ]
        key_line = f"Keys  {'   '.join(legend)}   Esc: stop"
        self.say(f"{rules.name.capitalize()}: {' against '.join(self.labels)}", bold=True)
        self.say(f"{rules.summary} First to {duel.target} wins.")
        self.say(key_line, color="cyan")
        two = len(self.humans) == 2
        self.say(f"Take turns, {rules.roles[0]} first." if two else "The AI has made its pick. Your turn.")
        for key in keys():
            if (choice := rules.choice_for(key)) is None:
                if key.strip():
                    self.say(key_line, color="cyan")
            elif played := duel.play(choice):
                self.show(played)
            else:
                self.say(f"Picked. Now {rules.roles[1]}.", indent=5)
            if duel.over:
                break

    def show(self, played: Round) -> None:
        duel, rules = self.duel, self.duel.rules
        width = max(map(len, rules.choices))
        picks = "  ".join(
            f"{role} {pick:{width}}" for role, pick in zip(rules.roles, played.picks, strict=True)
        )
        result, color = "Draw.", None
        if played.winner is not None:
            result = rules.cheers[played.winner] + (f" Combo +{played.bonus}" if played.bonus else "")
            color = "green" if played.winner in self.humans else "red"
        self.say(f"{played.number:3}  {picks}  {duel.score[0]:3} : {duel.score[1]:<3}  {result}", color=color)
        for move in played.moves:
            if move.why:
                self.say(f"{f'Expected {move.guess}. ' if move.guess else ''}{move.why}", indent=5)

    def finish(self) -> None:
        duel = self.duel
        ending = "A draw"
        if (side := duel.winner) is not None:
            ending = f"{duel.rules.roles[side].capitalize()} ({duel.called(side)}) wins"
        self.say()
        self.say(
            f"{ending if duel.over else 'Stopped'}: {duel.score[0]} to {duel.score[1]} "
            f"after {len(duel.rounds)} round{'s' * (len(duel.rounds) != 1)}.",
            bold=True,
        )
        for side in self.humans or (0, 1):
            right, made = duel.guessed(1 - side)
            tells = duel.tells(side)
            self.say()
            self.say(f"What gave away {self.labels[side]}", bold=True)
            for tell in tells:
                self.say(tell.sentence, indent=2)
            if not tells:
                self.say("No pattern stands out from chance.", indent=2)
            if made:
                shares = f"{right / made:.0%}; chance: {1 / len(duel.rules.choices):.0%}"
                self.say(f"The other side guessed {right} of {made} picks ({shares}).", indent=2)
