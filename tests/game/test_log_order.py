"""Logs that were sorted, cut up or exported twice give the games that were played, or are refused."""

import csv
from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hockey.errors import InputError
from hockey.game import log_csv
from hockey.game.log import Event, Game
from hockey.game.log.layouts import HEADER_2021
from hockey.game.log.sources import gather

pytestmark = pytest.mark.filterwarnings("ignore:.*(count once|repeat others)")


def game(seed=0, date="2020-02-08"):
    """Three periods of a hundred events, often several to a second, with a power play in each."""
    rng, events = Random(seed), []
    for period in (1, 2, 3):
        clock = 1200
        events += [
            Event("faceoff", "Bears", period, clock, 0, 0),
            Event("recovery", "Owls", period, clock, -5, 0),
        ]
        for number in range(98):
            clock -= rng.choice((0, 0, 9, 20))
            kind, team = rng.choice(("pass", "shot", "recovery", "faceoff")), rng.choice(("Bears", "Owls"))
            event = Event(kind, team, period, clock, rng.randint(-90, 90), rng.randint(-40, 40))
            event.player, event.success = str(rng.randrange(4)), kind == "pass" and rng.random() < 0.7
            if 40 < number < 60:
                event.skaters, event.opponents = (5, 4) if team == "Bears" else (4, 5)
            events.append(event)
    return Game("Bears", "Owls", events, date)


def rows(game):
    return list(log_csv.rows(game, Counter()))


GAME = game()
ROWS = rows(GAME)


@pytest.fixture
def read(tmp_path):
    """The games in files that hold these rows."""

    def read(*files):
        paths = [tmp_path / f"{number}.csv" for number in range(len(files))]
        for path, body in zip(paths, files, strict=True):
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([HEADER_2021, *body])
        return gather(paths)[0]

    return read


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize(
    "column", ["Event", "Team", "Player", "Clock", "X Coordinate", "Detail 3", "Away Team Skaters"]
)
def test_a_log_sorted_by_a_column_is_refused(read, column, descending):
    index = HEADER_2021.index(column)
    with pytest.raises(InputError, match="the rows are out of order"):
        read(sorted(ROWS, key=lambda row: row[index], reverse=descending))


@pytest.mark.parametrize("descending", [False, True])
def test_games_sorted_by_period_lose_nothing(read, descending):
    other = game(1, "2020-02-09")
    assert read(sorted(ROWS + rows(other), key=lambda row: row[3], reverse=descending)) == [GAME, other]


def test_a_mistyped_clock_costs_no_game_and_no_row(read):
    slipped = game()
    slipped.events[20].clock = 5
    [found] = read(rows(slipped))
    assert found.events == [
        *slipped.events[:20],
        *slipped.events[21:100],
        slipped.events[20],
        *slipped.events[100:],
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(1, 299), st.integers(1, 299), st.booleans(), st.booleans(), st.booleans())
@example(1, 1, True, False, False)  # all within one second
def test_exports_that_overlap_make_one_game(read, one, other, within, backward, one_file):
    start, end = sorted((one, other))
    exports = [ROWS[start : end + 1], ROWS] if within else [ROWS[:end], ROWS[start:]]
    first, second = exports[::-1] if backward else exports
    assert (read(first + second) if one_file else read(first, second)) == [GAME]


def test_a_file_for_each_period_makes_one_game(read):
    assert read(ROWS[200:], ROWS[:100], ROWS[100:200]) == [GAME]


def test_exports_merged_by_time_count_once_but_a_double_minor_stays(read):
    penalty = Event("penalty", "Owls", 3, 0, 0, 0)
    whole = replace(GAME, events=[*GAME.events, penalty, penalty])
    with pytest.warns(UserWarning, match="left out 200 rows"):
        assert read(
            rows(replace(GAME, events=sorted(whole.events + GAME.events[:200], key=lambda e: e.time)))
        ) == [whole]


def test_a_copy_with_other_spellings_or_only_the_shots_adds_nothing(read):
    resaved = [["2/8/2020", *(cell.upper() if cell == "Owls" else cell for cell in row[1:])] for row in ROWS]
    assert read(ROWS[:200], resaved[150:]) == read([row for row in ROWS if "Shot" in row], ROWS) == [GAME]


def test_a_corrected_copy_is_the_same_game(read):
    corrected = game()
    corrected.events[50].x += 3
    with pytest.warns(UserWarning, match="two copies differ; left out 1 "):
        assert read(ROWS, rows(corrected)) == [GAME]


def test_a_file_for_each_team_is_refused(read):
    with pytest.raises(InputError, match="split by team or by event"):
        read(*([row for row in ROWS if row[9] == team] for team in ("Bears", "Owls")))


def test_two_games_on_one_day_stay_two(read):
    assert read(ROWS + rows(game(1))) == read(ROWS, rows(game(1))) == [GAME, game(1)]


@pytest.mark.parametrize("date", ["undated", "2150-01-01"])
def test_simulated_games_that_differ_in_one_event_stay_two(read, date):
    first, second = game(date=date), game(date=date)
    second.events[-1].x += 1
    assert read(rows(first), rows(second)) == read(rows(first) + rows(second)) == [first, second]
    assert read(rows(first), rows(second), rows(first)[:200]) == [first, second]


def test_undated_matches_in_one_file_all_count(read):
    match, shorter = game(date="undated"), game(1, "undated")
    for event in shorter.events:
        event.clock -= 100
    assert read(rows(match) + rows(match) + rows(shorter)) == [match, match, shorter]


def test_a_log_filtered_to_its_shots_is_read_with_a_warning(read):
    shots = [row for row in ROWS + rows(game(1, "2020-02-09")) if "Shot" in row]
    with pytest.warns(UserWarning, match="holds no passes"):
        assert len(read(shots)) == 2


@pytest.mark.parametrize("origin", [(0, 0), (100, 42.5)], ids=["corner", "center"])
def test_a_log_in_meters_is_refused(read, origin):
    x = HEADER_2021.index("X Coordinate")
    in_meters = [list(row) for row in ROWS]
    for row in in_meters:
        row[x : x + 2] = [(feet - zero) * 0.3048 for feet, zero in zip(row[x : x + 2], origin, strict=True)]
    with pytest.raises(InputError, match="look like meters"):
        read(in_meters)
