"""Panels on what the defense has learned, how it decides, and what that costs."""

from hockey.defense.memory import Zone
from hockey.defense.mind import Knowledge, Outline
from hockey.predict import Explanation
from hockey.sim import zones
from hockey.view.canvas import Canvas, Rect
from hockey.view.render import theme, widgets
from hockey.view.render.moment import Moment
from hockey.view.render.overlay import WORDS
from hockey.view.render.theme import FAINT, MUTED, TEXT, fade

_NO_REASONS = "This defense does not show its reasons."
TREE_ROW = 15
_WORDS_ROW = 21
_SMALLEST_ROW = 13.5  # any less, and its words could not be read in a 1280x720 window


def read(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """The carrier's zone: heat, history and the prediction with its evidence."""
    now = moment
    if moment.knowledge and any(zone.history for zone in moment.knowledge.zones):  # else it was just wiped
        moment = moment.at_release  # the read that a pass or shot was made against stays up until it is over
    mind, knowledge, decision = moment.mind, moment.knowledge, moment.decision
    if not mind or not knowledge or not (settings := mind.design.settings):
        _own_words(canvas, rect, now)
        return
    number = decision.zone if decision else 0
    zone, evidence = knowledge.zones[number], knowledge.evidence if number else None
    expected, plan = (decision.expected, decision.plan) if decision else (None, None)
    guards = bool(decision and decision.guarded)
    x, y, threshold = rect.x, rect.y, settings.heat.threshold
    if expected:
        canvas.text(
            f"Expects a {WORDS.get(expected)}", x, y + 13, 24, theme.ACTIONS.get(expected, TEXT), "BlackIt"
        )
        if decision and decision.answer:
            canvas.text(decision.answer.capitalize(), rect.right, y + 16, 13, theme.GOLD, "Semibold", align=1)
    elif plan or guards:
        canvas.text("Has seen this play" if plan else "Guards a spot", x, y + 13, 24, theme.GOLD, "BlackIt")
    else:
        canvas.text("No read yet" if number else "Waiting", x, y + 13, 24, FAINT, "BlackIt")
    canvas.text(zones.NAMES.get(number, "outside the zone").capitalize(), x, y + 42, 13, TEXT, "Semibold")
    canvas.text(f"heat {zone.heat:.2f}", rect.right, y + 42, 13, MUTED, align=1)
    widgets.bar(canvas, Rect(x, y + 55, rect.w, 6), zone.heat, theme.HEAT)
    canvas.box(Rect(x + rect.w * max(threshold, 0) - 1, y + 52, 2, 12), TEXT, 1)
    size = min(rect.w / 11.4, 26)
    matched = len(evidence.matched) if evidence else 0
    widgets.history(canvas, zone.history, x + 2, y + 84, size, matched)
    missed_step = moment.carrier_zone if moment is not now and moment.carrier_zone != number else 0
    if settings.predictor == "none" and not settings.recall:
        why = "This defense does not predict."
    elif plan:
        why = "They have seen this play before, and head for where the puck went then."
    elif guards:
        why = (
            "Most of the latest shots came from the ring. One defender waits there, and is missed elsewhere."
        )
    elif settings.recall:
        why = "This defense remembers how each attack went, and gets in the way of the next one like it."
    elif decision and missed_step and zone.heat <= threshold:  # a hot one may have been looked ahead to
        why = f"They see the play a moment late, and missed the step into the {zones.NAMES[missed_step]}."
    elif not number:
        why = (
            "Each shot (S) and pass (P) heats its zone. Past the mark, the defense acts on your habits there."
        )
    elif evidence and zone.history:
        too_cold = evidence.prediction and not expected and zone.heat <= threshold
        why = _habit(zone, evidence) + " Too cold to act on." * bool(too_cold)
    else:
        why = "No shot or pass from here yet." if moment is now else "No earlier shot or pass from here."
    canvas.paragraph(why, Rect(x, y + 104, rect.w, rect.h - 104), 12.5)


def _habit(zone: Zone, evidence: Explanation) -> str:
    if not (evidence.fallback and evidence.prediction and evidence.method == "frequency"):
        return evidence.sentence
    if zone.shots == zone.passes:
        return "Too early to see a pattern. With as many of each, they guard against the shot."
    return f"Too early to see a pattern. You mostly {'shoot' if evidence.prediction == 'S' else 'pass'} from here."


def _own_words(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """What a user's `explain` has said. Each reason is cut short to leave a line for those after it."""
    reasons = moment.mind.reasons if moment.mind else ()
    lines = [f"{number}: {each}" for number, each in enumerate(reasons, 1)] if len(reasons) > 1 else reasons
    for index, line in enumerate(lines or [_NO_REASONS]):
        room = rect.h - _WORDS_ROW * max(len(lines) - index - 1, 0)
        used = canvas.paragraph(line, rect._replace(h=room), 13) + 4
        rect = rect._replace(y=rect.y + used, h=rect.h - used)


def memory(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """Every zone's last ten actions and prediction, and how often the predictions came true."""
    knowledge, decision = moment.knowledge, moment.decision
    if not knowledge:
        canvas.paragraph("This defense shows no zone memory.", rect, 13)
        return
    here, step = decision.zone if decision else 0, (rect.h - 34) / len(zones.ZONES)
    for number in zones.ZONES:
        zone, y = knowledge.zones[number], rect.y + (number - 0.5) * step
        if number == here:
            canvas.box(Rect(rect.x - 5, y - step / 2, rect.w + 10, step), theme.EDGE, 4)
        canvas.text(zones.NAMES[number], rect.x, y, 11.5, TEXT if zone.history else FAINT)
        matched = len(knowledge.evidence.matched) if knowledge.evidence and number == here else 0
        size = min((rect.w - 98) / 11.4, step - 5)
        widgets.history(canvas, zone.history, rect.x + 70, y, size, matched)
        if expected := knowledge.expected[number]:
            canvas.text(f"→ {expected}", rect.right, y, 12, theme.ACTIONS.get(expected, TEXT), "Semibold", 1)
    accuracy(canvas, Rect(rect.x, rect.bottom - 28, rect.w, 28), knowledge)


def accuracy(canvas: Canvas, rect: Rect, knowledge: Knowledge) -> None:
    right, guessed = knowledge.right, knowledge.guessed
    canvas.text("Predictions right", rect.x, rect.y + 8, 12.5, MUTED)
    score = f"{right} of {guessed} ({right / guessed:.0%})" if guessed else "none made yet"
    canvas.text(score, rect.right, rect.y + 8, 12.5, TEXT, "Semibold", 1)
    widgets.bar(canvas, Rect(rect.x, rect.y + 21, rect.w, 6), right / (guessed or 1), theme.MINT)


def tree(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """The tree as an outline. Each defender's path is lit, and their number stands at its leaf."""
    outline = moment.mind.design.tree if moment.mind else ()
    if not outline:
        _own_words(canvas, rect, moment)
        return
    paths = moment.decision.paths if moment.decision else ()
    canvas.keep(("tree", rect, outline, paths), lambda: _tree(canvas, rect, outline, paths))


def _folded(outline: Outline, live: set[tuple[bool, ...]], rows: int) -> Outline:
    """Close the branches that nobody is in, the largest first, until the rest fits."""
    idle = [path for path, _ in outline if path not in live and path[:-1] in live]
    sizes = {branch: sum(path[: len(branch)] == branch for path, _ in outline) - 1 for branch in idle}
    for branch in sorted(idle, key=lambda branch: -sizes[branch]):
        if len(outline) > rows and sizes[branch]:
            outline = tuple(
                (path, f"{label}  +{sizes[branch]}" if path == branch else label)
                for path, label in outline
                if path == branch or path[: len(branch)] != branch
            )
    return outline


def _tree(
    canvas: Canvas,
    rect: Rect,
    outline: Outline,
    paths: tuple[tuple[bool, ...], ...],
) -> None:
    live = {path[:length] for path in paths for length in range(len(path) + 1)}
    outline = _folded(outline, live | {()}, int(rect.h / _SMALLEST_ROW))
    step = min(rect.h / len(outline), 1.5 * TREE_ROW)
    size, indent = min(12.5, step * 0.88), min(12, (rect.w - 150) / max(len(path) + 1 for path, _ in outline))
    rows = {path: rect.y + (row + 0.5) * step for row, (path, _) in enumerate(outline)}
    for path in sorted(rows, key=live.__contains__):  # lit branches last, so that they lie on top
        if path and path[:-1] in rows:
            x, y = rect.x + (len(path) - 1) * indent + 3, rows[path]
            elbow = [(x, rows[path[:-1]] + step * 0.45), (x, y), (x + indent - 6, y)]
            canvas.path(elbow, *((1.8, theme.GOLD) if path in live else (1, 0x3A4A68FF)))
    for path, label in outline:
        x, y, lit = rect.x + len(path) * indent, rows[path], path in live
        who = [str(index + 1) for index, each in enumerate(paths) if each == path]
        if who:
            canvas.box(
                Rect(x - 2, y - step / 2 + 0.5, rect.right - x + 4, step - 1), fade(theme.AMBER, 0.2), 4
            )
            canvas.text(" ".join(who), rect.right - 3, y, size, theme.AMBER, "Semibold", 1)
        if path:
            x += canvas.text("yes" if path[-1] else "no", x, y, size - 1.5, theme.GOLD if lit else FAINT) + 4
        room = rect.right - x - 9 * len(who)
        canvas.text(label, x, y, size, TEXT if lit else FAINT, "Semibold" if lit else "Regular", room=room)


def timing(canvas: Canvas, rect: Rect, moment: Moment) -> None:
    """Median time per call of each part."""
    if not moment.timings:
        canvas.paragraph("Measured during live play.", rect, 13)
        return

    def draw() -> None:
        step = min(rect.h / len(moment.timings), 20)
        longest = moment.timings.get("tick", 0.0)
        for row, (name, time) in enumerate(moment.timings.items()):
            y = rect.y + (row + 0.5) * step
            canvas.text(name, rect.x + 8 * (name in ("offset", "prediction")), y, 12, MUTED)
            if name != "frame":
                widgets.bar(
                    canvas, Rect(rect.x + 70, y - 2.5, rect.w - 124, 5), time / (longest or 1), theme.MINT
                )
            canvas.text(
                f"{time:.1f} µs" if time < 1000 else f"{time / 1000:.1f} ms", rect.right, y, 12, align=1
            )

    canvas.keep(("timing", rect, *moment.timings.items()), draw)
