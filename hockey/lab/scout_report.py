"""The scouting report's figures, and the page that holds them."""

from collections.abc import Iterator, Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from hockey.files import PathLike
from hockey.game import coach
from hockey.lab.report import COLORS, image, write_report
from hockey.lab.rink_plot import BOARDS, draw_arrow, draw_rink
from hockey.lab.scout_notes import Progress
from hockey.lab.scouting import Findings, Scouting, TeamFindings
from hockey.sim import rink, zones

PICTURED_TEAMS = 40  # a whole league; drawing hundreds would take longer than scouting them
PICTURED_TIPS = 120
PICTURED_ACTIONS = 90  # at one strength: FEW for each zone
FEW = 10  # actions; a share of fewer is mostly noise
ARROWS = {"carry": (BOARDS, ":"), "pass": (COLORS[0], "-"), "shoot": ("#c62828", "-")}


def write_scouting(
    path: PathLike, result: Scouting, sources: Sequence[str], pooled: bool = False, progress: Progress = iter
) -> None:
    """Each strength has a section of its own, unless they are `pooled`."""
    teams = result.teams[:PICTURED_TEAMS] if len(result.teams) > 1 else []
    overall = {
        title: _pictures(part, len(part.tips))
        | {"calibration": image(_calibration(part), "Predicted against observed chances of a shot")}
        for title, part in _pictured(result, pooled)
    }
    pictures = [
        {title: _pictures(part, PICTURED_TIPS // len(teams)) for title, part in _pictured(team, pooled)}
        for team in progress(teams)
    ]
    subject = f"{result.player}, {result.team}" if result.player else result.team or "all teams"
    write_report(
        path,
        "scout.html",
        f"Scouting report: {subject}",
        result=result,
        sources=sources,
        pooled=pooled,
        rate=coach.FALSE_DISCOVERY_RATE,
        overall=overall,
        pictures=pictures,
    )


def figures(findings: Findings) -> Iterator[tuple[str, Figure]]:
    """One section's, by name. Away from the page, they need titles of their own."""
    yield "zones", _titled(_zone_map(findings), "The share of actions that are shots")
    yield "calibration", _calibration(findings)
    for number, tip in enumerate(findings.tips, 1):
        yield f"tip-{number}", _titled(_diagram(tip), f"Tip {number}")


def _titled(figure: Figure, title: str) -> Figure:
    figure.axes[0].set_position((0, 0, 1, 0.88))
    figure.suptitle(title, size=10)
    return figure


def _pictured(findings: TeamFindings, pooled: bool) -> list[tuple[str, Findings]]:
    """The sections with enough play for a map, and the largest in any case."""
    sections = findings.sections(pooled)
    enough = min(PICTURED_ACTIONS, max(part.actions for part in sections.values()))
    return [(title, part) for title, part in sections.items() if part.actions >= enough]


def _pictures(findings: Findings, tips: int) -> dict[str, object]:
    return {
        "zones": image(
            _zone_map(findings), "The share of shots in each zone; the table of habits has the counts"
        ),
        "tips": [image(_diagram(tip), tip.text) for tip in findings.tips[:tips]],
        "calibration": None,
    }


def _canvas(inches: float) -> tuple[Figure, Axes]:
    figure = Figure((inches, inches * 1.05))
    return figure, figure.add_axes((0, 0, 1, 1))


def _zone_map(findings: Findings) -> Figure:
    figure, axes = _canvas(3.5)
    ice = draw_rink(axes)
    for habit in findings.zones:
        left, low, right, high = zones.bounds(habit.zone)
        count = habit.shots + habit.passes
        share = habit.shots / count if count else 0.0
        color = colormaps["Oranges"](0.7 * share) if count >= FEW else "#eceff2"
        box = Rectangle((left, low), right - left, high - low, facecolor=color, edgecolor="white", zorder=1)
        axes.add_artist(box).set_clip_path(ice)
        x, y = (left + min(right, rink.GOAL_LINE - 1)) / 2, (low + high) / 2
        axes.text(x, y + 1, f"{share:.0%}" if count else "–", ha="center", size=12, weight="bold")
        axes.text(x, y - 5.5, f"of {count:,}", ha="center", size=8)
    return figure


def _diagram(tip: coach.Tip) -> Figure:
    figure, axes = _canvas(2.3)
    draw_rink(axes)
    for number, (action, start, end) in enumerate(tip.arrows, 1):
        color, style = ARROWS[action]
        draw_arrow(axes, start, end, color, style)
        axes.add_artist(Circle(start, 2.7, color=color, zorder=4))
        axes.text(
            *start,
            str(number),
            color="white",
            size=7,
            weight="bold",
            ha="center",
            va="center_baseline",
            zorder=5,
        )
    return figure


def _calibration(findings: Findings) -> Figure:
    figure = Figure((4.6, 3.1))
    axes = figure.add_axes((0.13, 0.16, 0.84, 0.81))
    axes.plot([0, 1], [0, 1], color="#9aa5b1", linestyle="--", linewidth=1, label="perfect")
    for name, color in zip(("situational", "combined", "frequency"), COLORS, strict=False):
        bins = [step for step in findings.predictors[name].calibration if step.actions >= FEW]
        axes.plot(
            [b.predicted for b in bins], [b.observed for b in bins], "o-", color=color, ms=4, label=name
        )
    axes.set(xlim=(0, 1), ylim=(0, 1.02), xlabel="Predicted chance of a shot", ylabel="Share that were shots")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="upper left")
    return figure
