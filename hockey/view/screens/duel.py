"""The duel screen: shootout, mind reader or Blocky, and at the end the patterns that gave each side away."""

from functools import partial
from secrets import randbits

from hockey.game.duel import Duel
from hockey.game.duel_players import HUMAN
from hockey.view.canvas import Canvas, Rect
from hockey.view.keys import cap
from hockey.view.render import duel_art, theme, widgets
from hockey.view.render.board import draw_card
from hockey.view.render.duel_art import FLIGHT, REVEAL
from hockey.view.render.kits import PLAIN, Kits
from hockey.view.render.theme import FAINT, MUTED, TEXT
from hockey.view.render.widgets import Hint
from hockey.view.screen import Screen

_PACE = 0.7  # seconds a round between two AIs
_COLORS = (theme.SKY, theme.AMBER)


def _first_up(text: str) -> str:
    """`capitalize` would lower the rest: "The ai"."""
    return text[:1].upper() + text[1:]


class DuelScreen(Screen):
    kits: Kits = PLAIN

    def __init__(self, duel: Duel) -> None:
        self.humans = [side for side in (0, 1) if duel.names[side] == HUMAN]
        self.names = [
            duel.rules.roles[side] if len(self.humans) == 2 else duel.called(side) for side in (0, 1)
        ]
        self._begin(duel)

    def _begin(self, duel: Duel) -> None:
        self.duel, self.ended = duel, False
        self._age = REVEAL  # seconds since the last round
        self._cursor: int | None = None  # only for those who choose with arrows or a gamepad

    @property
    def _needs_cursor(self) -> bool:
        """On a gamepad, unless the arrows themselves pick."""
        return self.stage.keys.on_gamepad[0] and not self.duel.rules.choice_for("LEFT")

    def pick(self, choice: str | None) -> None:
        if self.duel.over:
            return
        self._cursor = None if len(self.humans) == 2 else self._cursor
        if self.duel.play(choice):
            self._age = 0.0
        self.stage.sound("shot" if self._age == 0 and not self.duel.rules.combos else "tick")

    def _end(self) -> None:
        self.ended = True
        self._tells = [self.duel.tells(side) for side in (0, 1)]

    def update(self, seconds: float) -> None:
        duel = self.duel
        if self._age < FLIGHT <= self._age + seconds and (winner := duel.rounds[-1].winner) is not None:
            self.stage.sound("goal" if duel.over else "saved" if winner else "received")
        self._age += seconds
        if self._cursor is None and self._needs_cursor:
            self._cursor = 0
        if duel.over and self._age > REVEAL and not self.ended:
            self._end()
        elif not self.humans and not self.ended and self._age > _PACE:
            self.pick(None)

    def press(self, key: str) -> None:
        duel, choices = self.duel, self.duel.rules.choices
        if key == "ESCAPE":
            self.stage.pop() if self.ended or not duel.rounds else self._end()
        elif self.ended:
            if key == "ENTER":
                self._begin(Duel(duel.rules, (duel.names[0], duel.names[1]), randbits(31), duel.target))
        elif not self.humans:
            while key == "ENTER" and not duel.over:
                duel.play()
        elif choice := duel.rules.choice_for(key.removeprefix("NUM_")):
            self.pick(choice)
        elif key in ("LEFT", "RIGHT", "UP", "DOWN"):
            step = 1 if key in ("RIGHT", "DOWN") else -1
            self._cursor = 0 if self._cursor is None else (self._cursor + step) % len(choices)
        elif key == "ENTER" and self._cursor is not None:
            self.pick(choices[self._cursor])
        elif self.stage.keys.action(key) == "mute":
            self.stage.toggle_sound()

    def draw(self, canvas: Canvas) -> None:
        if self.ended:
            self._draw_end(canvas)
            return
        duel, rules = self.duel, self.duel.rules
        area = Rect((canvas.width - 1240) / 2, (canvas.height - 720) / 2, 1240, 720)
        canvas.text(rules.name.capitalize(), area.x, area.y + 34, 28, TEXT, "BlackIt")
        canvas.text(f"First to {duel.target}", area.right, area.y + 34, 16, MUTED, align=1)
        self._draw_score(canvas, area.center[0], area.y + 32)
        scene, played = Rect(area.x, area.y + 68, 840, 560), duel.rounds[-1] if duel.rounds else None
        if rules.combos:
            side = self.humans[0] if duel.turn is None and self.humans else duel.turn or 0
            spots = duel_art.blocks(canvas, scene, rules, played, side, self.names)
        else:
            spots = duel_art.net(canvas, scene, rules, played, self._age, self.kits[1])
        for index, (choice, (x, y)) in enumerate(spots.items() if self.humans else ()):
            key = cap(rules.keys[choice][0].upper())
            puck_is_there = not rules.combos and played and self._age < REVEAL and played.picks[0] == choice
            if not (puck_is_there or self._needs_cursor):
                widgets.keycap(
                    canvas, key, x - widgets.cap_width(key, 17) / 2, y + 16 * bool(rules.combos), 17
                )
            if index == self._cursor:
                canvas.box(Rect(x - 48, y - 48, 96, 96), theme.GOLD, 18, 3)
            canvas.buttons.append((Rect(x - 44, y - 44, 88, 88), partial(self.pick, choice)))
        line, color = self._result()
        canvas.text(line, scene.center[0], scene.bottom + 28, 24, color, "BlackIt", 0.5, scene.w)
        self._draw_side(canvas, Rect(scene.right + 12, scene.y, area.right - scene.right - 12, scene.h))
        keys = " ".join(cap(own[0].upper()) for own in rules.keys.values())
        second = Hint(keys, "pick") if self.humans else Hint("Enter", "skip to the end")
        if self.humans and self._needs_cursor:
            second = Hint("← →", "choose")
        hints = [Hint("Esc", "stop", partial(self.press, "ESCAPE")), second]
        if self.humans and self._cursor is not None:
            hints.append(Hint("Enter", "pick the marked one", partial(self.press, "ENTER")))
        self.stage.hints(canvas, hints)

    def _result(self) -> tuple[str, int]:
        duel, rules = self.duel, self.duel.rules
        if len(self.humans) == 2 and (duel.turn == 1 or not duel.rounds):
            return f"{rules.roles[duel.turn or 0].capitalize()} picks; the other looks away", MUTED
        if not duel.rounds:
            return "Their pick is made. Your turn.", MUTED
        played = duel.rounds[-1]
        if self._age < FLIGHT and not rules.combos:
            return "", TEXT
        if played.winner is None:
            return "Draw", MUTED
        cheer = rules.cheers[played.winner]
        if rules.combos:
            cheer = f"{played.picks[played.winner].capitalize()} beats {played.picks[1 - played.winner]}."
        who = f"+{played.points[played.winner]} for {self.names[played.winner]}"
        return f"{cheer}  {who}{', with a combo' * bool(played.bonus)}", _COLORS[played.winner]

    def _draw_score(self, canvas: Canvas, x: float, y: float) -> None:
        duel = self.duel
        for side, way in enumerate((-1, 1)):
            canvas.box(Rect(x + way * 38 - 35, y - 20, 70, 40), self.kits[side].jersey, 8)
            canvas.text(str(duel.score[side]), x + way * 38, y, 27, self.kits[side].ink, "BlackIt", 0.5)
            role = duel.rules.roles[side]
            label = role if role == self.names[side] else f"{role}: {self.names[side]}"
            canvas.text(label.upper(), x + way * 88, y - 8, 13, MUTED, "Semibold", 1 - side)
            track = Rect(x + 88 if side else x - 308, y + 7, 220, 7)
            widgets.bar(canvas, track, duel.score[side] / duel.target, _COLORS[side])

    def _draw_side(self, canvas: Canvas, rect: Rect) -> None:
        duel, rules = self.duel, self.duel.rules
        inside = draw_card(canvas, rect._replace(h=150 if rules.combos else 84), "Rules")
        canvas.paragraph(rules.summary, inside, 14)
        y = inside.bottom + 18
        if len(self.humans) < 2:
            side = 0 if self.humans == [1] else 1
            title = "Their last guess" if self.humans else f"Inside {self.names[side]}"
            inside = draw_card(canvas, Rect(rect.x, y, rect.w, 186), title)
            widgets.pill(canvas, "next pick is locked in", inside.right, y + 16, theme.EDGE, TEXT, 11, 1)
            move = duel.rounds[-1].moves[side] if duel.rounds else None
            guess = "No guess" if move else "No guess to show yet"
            if move and move.guess:
                guess = f"{'They' if self.humans else 'It'} expected {move.guess}"
            canvas.text(
                guess, inside.x, inside.y + 16, 22, _COLORS[side] if move and move.guess else FAINT, "BlackIt"
            )
            why = move.why if move else ""
            canvas.paragraph(_first_up(why), Rect(inside.x, inside.y + 36, inside.w, 76), 14)
            self._draw_guesses(canvas, Rect(inside.x, inside.bottom - 30, inside.w, 30), side)
            y = inside.bottom + 18
        inside = draw_card(canvas, Rect(rect.x, y, rect.w, rect.bottom - y), "Last rounds")
        for row, played in enumerate(duel.rounds[: -int(inside.h / 22) - 1 : -1]):
            y = inside.y + 12 + row * 22
            canvas.text(str(played.number), inside.x + 28, y, 13, FAINT, align=1)
            for side, pick in enumerate(played.picks):
                won = played.winner == side
                text = f"{pick}  +{played.points[side]}" if won else pick
                color = _COLORS[side] if won else MUTED
                canvas.text(text, inside.x + 52 + 160 * side, y, 15, color, "Semibold" if won else "Regular")

    def _draw_guesses(self, canvas: Canvas, rect: Rect, side: int) -> None:
        (right, made), chance = self.duel.guessed(side), 1 / len(self.duel.rules.choices)
        text = f"{_first_up(self.names[side])} guessed {right} of {made}" + (
            f" ({right / made:.0%})" if made else ""
        )
        canvas.text(text, rect.x, rect.y + 8, 14)
        canvas.text(f"chance: {chance:.0%}", rect.right, rect.y + 8, 13, FAINT, align=1)
        widgets.bar(canvas, Rect(rect.x, rect.y + 22, rect.w, 7), right / (made or 1), _COLORS[side])
        canvas.box(Rect(rect.x + rect.w * chance - 1, rect.y + 19, 2, 13), TEXT, 1)

    def _draw_end(self, canvas: Canvas) -> None:
        duel = self.duel
        winner = None if duel.winner is None else self.names[duel.winner]
        title = "You win!" if winner == "you" else f"{_first_up(winner)} wins" if winner else "A draw"
        rounds = f"{len(duel.rounds)} round{'s' * (len(duel.rounds) != 1)}"
        area = widgets.page(
            canvas, title if duel.over else "Stopped", f"{duel.score[0]} to {duel.score[1]} after {rounds}."
        )
        sides = self.humans or [0, 1]
        width = (area.w + 12) / len(sides) - 12
        for place, side in enumerate(sides):
            card = Rect(area.x + place * (width + 12), area.y, width, area.h)
            inside = draw_card(canvas, card, f"What gave {self.names[side]} away").inset(12, 12)
            for row, tell in enumerate(self._tells[side]):
                y, share = inside.y + 16 + row * 76, tell.times / tell.out_of
                canvas.text(f"{share:.0%}", inside.x, y + 16, 38, theme.GOLD, "BlackIt")
                x, room = inside.x + 112, inside.w - 112
                canvas.text(tell.habit, x, y, 20 if len(sides) == 1 else 15, TEXT, "Semibold", room=room)
                counts = f"{tell.times} of {tell.out_of} times; chance gives {tell.chance:.0%}"
                canvas.text(counts, x, y + 23, 14, MUTED)
                widgets.bar(canvas, Rect(x, y + 38, room, 7), share, theme.GOLD)
                canvas.box(Rect(x + room * tell.chance - 1, y + 35, 2, 13), TEXT, 1)
            if not self._tells[side]:
                canvas.text("No pattern stands out from chance.", inside.x, inside.y + 20, 20)
            duel_art.picks(canvas, Rect(inside.x, inside.bottom - 184, inside.w, 136), duel, side)
            if duel.guessed(1 - side)[1]:
                self._draw_guesses(canvas, Rect(inside.x, inside.bottom - 34, inside.w, 30), 1 - side)
        self.stage.hints(
            canvas,
            [Hint("Esc", "leave", self.stage.pop), Hint("Enter", "again", partial(self.press, "ENTER"))],
        )
