import csv
import io
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hockey.errors import InputError
from hockey.game.log import Event, Game
from hockey.game.log_csv import read_log, write_log
from hockey.lab.scouting import scout

# One short game in each layout. The Owls enter on their left, pass to the slot and score.
Y2021 = """\
game_date,Home Team,Away Team,Period,Clock,Home Team Skaters,Away Team Skaters,Team,Player,Event,\
X Coordinate,Y Coordinate,Detail 1,Detail 2,Player 2,X Coordinate 2,Y Coordinate 2
2020-02-08,Bears,Owls,1,20:00,4,5,Owls,4,Zone Entry,125,10,Carried,,,,
2020-02-08,Bears,Owls,1,19:53,4,5,Owls,4,Play,140,12.5,Direct,,7,170,40
2020-02-08,Bears,Owls,1,19:52,4,5,Owls,7,Goal,171,40,Wristshot,On Net,,,
2020-02-08,Bears,Owls,1,0:09,5,5,Bears,9,Incomplete Play,30,80,Direct,,8,60,80
2020-02-08,Bears,Owls,2,8:05,5,5,Owls,7,Shot,150,60,Slapshot,Blocked,,,
"""
Y2022 = """\
game_date,team_name,opp_team_name,venue,period,clock_seconds,situation_type,player_name,event,\
event_successful,x_coord,y_coord,event_type,player_name_2,x_coord_2,y_coord_2,event_detail_1
8/2/2020,Owls,Bears,away,1,1200,5 on 4,4,Zone Entry,t,125,10,Carried,,,,
8/2/2020,Owls,Bears,away,1,1193,5 on 4,4,Play,t,140,12.5,Direct,7,170,40,
8/2/2020,Owls,Bears,away,1,1192,5 on 4,7,Shot,t,171,40,Wristshot,,,,On Net
8/2/2020,Bears,Owls,home,1,9,5 on 5,9,Play,f,30,80,Direct,8,60,80,
8/2/2020,Owls,Bears,away,2,485,5 on 5,7,Shot,f,150,60,Slapshot,,NA,NA,Blocked
"""
Y2025 = """\
Date,Home_Team,Away_Team,Period,Clock,Home_Team_Skaters,Away_Team_Skaters,Team,Player_Id,Event,\
X_Coordinate,Y_Coordinate,Detail_1,Detail_2,Player_Id_2,X_Coordinate_2,Y_Coordinate_2
2/8/2020,Bears,Owls,1,20:00,4,5,Owls,4,Zone Entry,-25,-32.5,Carried,,,,
2/8/2020,Bears,Owls,1,19:53,4,5,Owls,4,Play,-40,-30,Direct,,7.0,-70.0,-2.5
2/8/2020,Bears,Owls,1,19:52,4,5,Owls,7,Goal,-71,-2.5,Wristshot,On Net,,,
2/8/2020,Bears,Owls,1,0:09,5,5,Bears,9,Incomplete Play,-70,-37.5,Direct,,8.0,-40,-37.5
2/8/2020,Bears,Owls,2,8:05,5,5,Owls,7,Shot,50,-17.5,Slapshot,Blocked,,,
"""
LAYOUTS = [Y2021, Y2022, Y2025]
EVENTS = [
    Event("entry", "Owls", 1, 1200, 25, 32.5, player="4", opponents=4, detail="Carried"),
    Event("pass", "Owls", 1, 1193, 40, 30, True, 70, 2.5, "4", "7", opponents=4, detail="Direct"),
    Event(
        "shot", "Owls", 1, 1192, 71, 2.5, True, player="7", opponents=4, detail="Wristshot", result="On Net"
    ),
    Event("pass", "Bears", 1, 9, -70, -37.5, False, -40, -37.5, "9", "8", detail="Direct"),
    Event("shot", "Owls", 2, 485, 50, -17.5, player="7", detail="Slapshot", result="Blocked"),
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "log.csv").write_bytes(text.encode(encoding))
        return read_log(tmp_path / "log.csv")

    return read


def joined(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def rows_of(text):
    return list(csv.reader(text.splitlines()))


def swapped(text, *pairs):
    for old, new in pairs:
        text = text.replace(old, new)
    return text


RESAVES = {
    "as it is": lambda text: text,
    "semicolons and decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "title and blank rows": lambda text: (
        "\ufeffSeason 2020, all games\n" + text.replace("\n", "\r\n\r\n,,,\r\n")
    ),
    "columns reversed": lambda text: joined((row[::-1] for row in rows_of(text)), "\t"),
    "other case": lambda text: swapped(text, ("Team", "TEAM"), ("Goal,", "goal,"), ("On Net", "on\xa0net")),
    "one date spelled otherwise": lambda text: text[::-1].replace("0202", "02", 1)[::-1],
    "clock taken for hours": lambda text: swapped(
        text, *((f":{s},", f":{s}:00,") for s in ("00", "53", "52", "09", "05"))
    ),
    "clock taken for a time of day": lambda text: swapped(
        text,
        ("20:00", "8:00:00 PM"),
        ("19:53", "7:53:00 PM"),
        ("19:52", "7:52:00 PM"),
        ("0:09", "12:09:00 AM"),
        ("8:05", "8:05:00 AM"),
    ),
    "clock with hours": lambda text: swapped(text, *((f",{m}:", f",00:{m:02}:") for m in (20, 19, 0, 8))),
}


@pytest.mark.parametrize("resave", RESAVES)
@pytest.mark.parametrize("text", LAYOUTS, ids=["2021", "2022", "2025"])
def test_every_layout_and_resave_gives_the_same_game(read, text, resave):
    [game] = read(RESAVES[resave](text))
    assert (game.home, game.away, game.events) == ("Bears", "Owls", EVENTS)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_windows_encodings(read, encoding):
    assert read(Y2021.replace("Owls", "Kärpät"), encoding)[0].away == "Kärpät"


def test_written_log_reads_back(tmp_path):
    names = {"Owls": "=Owls", "Bears": "Bears, the"}
    game = Game(
        "Bears, the", "=Owls", [replace(event, team=names[event.team]) for event in EVENTS], "2020-02-08"
    )
    game.events[2].one_timer = game.events[4].traffic = True
    games = [game, replace(game, date="2020-08-02")]
    write_log(tmp_path / "out.csv", games)
    assert read_log(tmp_path / "out.csv") == games
    last = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))[-1]
    assert [last[name] for name in ("Team", "Away Team Goals", "Home Team Goals", "Clock")] == [
        "'=Owls",
        "1",
        "0",
        "8:05",
    ]


def test_games_without_a_date_are_written_with_dates_of_their_own(tmp_path):
    write_log(tmp_path / "out.csv", [Game("Bears", "Owls", EVENTS)] * 2)
    first, second = read_log(tmp_path / "out.csv")
    assert first.events == second.events == EVENTS
    assert date.fromisoformat(first.date) != date.fromisoformat(second.date)


@pytest.mark.parametrize(
    "spelling",
    ["2/8/2020", "08.02.20", "8 Feb 2020", "February 8, 2020", "20200208", "43869", "2020-02-08 00:00:00"],
)
def test_a_date_spelled_otherwise_in_the_middle_of_a_game(read, spelling):
    rows = rows_of(Y2021)
    rows[3][0] = spelling
    assert read(joined(rows)) == read(Y2021)


def test_parts_of_games_on_two_dates_stay_apart(read):
    assert [len(game.events) for game in read(Y2021.replace("08,Bears,Owls,2", "09,Bears,Owls,2"))] == [4, 1]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('{"id": 7, "plays": [{"typeDescKey": "hit"}]}', "NHL's feed, which has no passes"),
        ('{\n  "gamePk": 7,\n  "liveData": {}\n}', "NHL's feed, which has no passes"),
        ("Date,Period,Event,Ev_Team,Home_Team,Away_Team,xC,yC\n", "NHL's feed, which has no passes"),
        ("period,details.xCoord,details.yCoord\n1,3,4\n", "NHL's feed, which has no passes"),
        ("<html><title>Play By Play</title><img src='nhl.gif'>", "NHL's play-by-play report"),
        ("#;period;team;type;x;y\n1;2;Home;Shot;3;4\n", "shot plotter, which has no passes"),
        ("frame_id,period,track_id,x_ft,y_ft\n", "player tracking"),
        ('[{"Event": "Shot"}]', "looks like JSON"),
        ("team,wins\nOwls,3\n", "not an event log in a Big Data Cup layout"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_another_kind_of_file_is_refused_by_what_it_is(read, text, kind, encoding):
    with pytest.raises(InputError, match=kind):
        read(text, encoding)


def test_in_overtime_both_teams_may_shoot_the_same_way(read):
    overtime = "".join(
        f"2/8/2020,Bears,Owls,4,4:00,3,3,{team},9,Shot,60,5,,,,,\n" for team in ("Bears", "Owls")
    )
    assert [event.x for event in read(Y2025 + overtime)[0].events[-2:]] == [60, 60]


def test_the_same_teams_on_another_date_are_another_game(read):
    again = Y2021.split("\n", 1)[1].replace("02-08", "02-09")
    assert [game.events for game in read(Y2021 + again)] == [EVENTS, EVENTS]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (Y2021.replace("Clock", "Time"), 'row 1: no column "Clock"'),
        (Y2022.replace("x_coord,", "x,"), 'row 1: no column "x_coord"'),
        (Y2025.replace("Y_Coordinate,", "Y,"), 'row 1: no column "Y_Coordinate"'),
        (Y2021.replace("171", "17l"), "row 4, column \"X Coordinate\": expected a number, found '17l'"),
        (Y2021.replace("171", ""), 'row 4, column "X Coordinate": expected a number'),
        (Y2021.replace("171", "1710"), 'row 4, column "X Coordinate": 1710 is off the rink'),
        (Y2021.replace("171", "-71"), 'row 4, column "X Coordinate": -71 is off the rink'),
        (Y2021.replace("19:53", "19:73"), 'row 3, column "Clock": expected minutes and seconds'),
        (Y2021.replace("Goal,", "Gaol,"), 'row 4, column "Event": expected "Faceoff Win"'),
        (Y2021.replace("5,Bears", "5,Beers"), 'row 5, column "Team": "Beers" is not playing'),
        (Y2022.replace("5 on 5", "even"), 'row 5, column "situation_type"'),
        (Y2021.split("\n")[0], "no events"),
        (joined(rows_of(Y2021)[:1] + rows_of(Y2021)[:0:-1]), 'row 3, column "Clock": time runs backward'),
    ],
    ids=lambda value: value[:40],
)
def test_faults_are_named_with_their_row(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


ODD = [
    "",
    "0",
    "-1",
    "1e308",
    "9" * 400,
    "99999:59",
    "OT",
    "Owls",
    "Bears",
    "Goal",
    "Shot",
    "Play",
    "Penalty Taken",
]
cells = st.sampled_from([*ODD, "Faceoff Win", "Takeaway", "Dumped", "home", "125", "200"]) | st.text(
    max_size=6
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(LAYOUTS), st.lists(st.tuples(st.integers(0, 5), st.integers(0, 16), cells), max_size=4)
)
def test_a_log_with_any_cells_is_scouted_or_refused(read, text, changes):
    rows = rows_of(text)
    for row, column, cell in changes:
        rows[row][column] = cell
    try:
        games = read(joined(rows))
        result = scout(games)
    except InputError:
        return
    assert result.actions == sum(event.is_action for game in games for event in game.events)
    assert result.predictors["situational"].actions == result.actions
