"""`hockey duel`: a shootout, the mind reader or Blocky, with a human or an AI on either side."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from hockey.cli.output import Json, print_json, print_table, progress
from hockey.errors import InputError

PLAYER = "human, random, pattern, or a predictor such as ngram, shannon or mixture"


def command(
    game: Annotated[str, typer.Argument(help="shootout, mindreader or blocky.")] = "shootout",
    first: Annotated[
        str, typer.Option("--first", "--shooter", metavar="PLAYER", help=f"The first side: {PLAYER}.")
    ] = "human",
    second: Annotated[
        str | None,
        typer.Option("--second", "--goalie", metavar="PLAYER", help="The second side; by default an AI."),
    ] = None,
    points: Annotated[int | None, typer.Option(min=1, max=1_000, help="Points that win the game.")] = None,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="Games to play between two AIs.")] = 1,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**63 - 1, help="Repeats a game. By default 0 between AIs, else a new one."),
    ] = None,
    window: Annotated[bool, typer.Option("--window", help="Play in the window, not the terminal.")] = False,
    json: Json = False,
) -> None:
    """Outguess an AI that learns your habits: a penalty shootout, the mind reader or Blocky."""
    import secrets

    from hockey.cli.duel_terminal import Terminal
    from hockey.game.duel import Duel
    from hockey.game.duel_rules import find

    rules = find(game)
    players = first.lower(), (second or rules.opponent).lower()
    human = "human" in players
    if human and games > 1:
        raise InputError("--games needs an AI on both sides: add, for example, --first ngram")
    if window and games > 1:
        raise InputError("--window shows one game: leave out --games")
    if seed is None:  # with a fixed seed, a person could learn the AI's coin flips by heart
        seed = secrets.randbits(31) if human else 0

    results = []
    for number in range(games) if games == 1 else progress(range(games), "Playing", games):
        duel = Duel(rules, players, seed + number, points)
        screen = Terminal(duel, err=json)
        if window:
            from hockey.view import app

            app.duel(duel)
        elif human:
            screen.play()
        while not (human or window or duel.over):
            duel.play()
        results.append(duel.summary())
    wins = [sum(result["winner"] == side for result in results) for side in (0, 1)]
    if json:
        if games == 1:
            results[0]["tells"] = [[asdict(tell) for tell in duel.tells(side)] for side in (0, 1)]
        print_json({"game": rules.name, "players": players, "seed": seed, "wins": wins, "games": results})
    elif games == 1:
        screen.finish()
    else:
        columns = ["Player", "Games won", "Points", "Rounds won", "Bonus", "Right guesses"]
        rows = [[screen.labels[side], f"{wins[side] / games:.1%}", *_means(results, side)] for side in (0, 1)]
        print_table(f"{rules.name.capitalize()}: means of {games:,} games", columns, rows)


def _means(results: list[dict[str, Any]], side: int) -> list[str]:
    def total(key: str) -> int:
        return sum(result[key][side] for result in results)

    right = f"{total('right_guesses') / total('guesses'):.1%}" if total("guesses") else "-"
    return [*(f"{total(key) / len(results):.1f}" for key in ("score", "rounds_won", "bonus")), right]
