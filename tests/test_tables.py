import csv

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hockey import tables
from hockey.errors import InputError

PARSERS = {"Team": tables.text, "X Coordinate": tables.number}
shares_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def read(tmp_path, content):
    path = tmp_path / "t.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return tables.Table(path, PARSERS).read(PARSERS)


@pytest.mark.parametrize(
    "content",
    [
        "Team,X Coordinate\nLuleå,1.5\nBears,-2\n",
        "Team;X Coordinate\r\nLuleå;1,5\r\nBears;-2\r\n".encode("cp1252"),
        "Team\tX Coordinate\nLuleå\t1.5\nBears\t-2".encode("utf-16"),
        "\ufeffx_coordinate,note,TEAM\r1.5,,Luleå\r−2,,Bears\r",
        'Shots, by team\n\nTeam, X Coordinate\n\n Luleå , "1,5"\n,\nBears,-2,,\n',
        "sep=;\nTeam;X Coordinate\nLuleå;1.5\nTeam;X Coordinate\nBears;-2\n",
    ],
)
def test_resaved_files_read_the_same(tmp_path, content):
    assert read(tmp_path, content) == {"Team": ["Luleå", "Bears"], "X Coordinate": [1.5, -2]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        pytest.param("Team" + "," * 20_000, "more than 20,000 columns", id="wide"),
        ("a,b\n1,2\n", "found no header row"),
        ("title\nTeam,Y\n", 'row 2: no column "X Coordinate"'),
        ("Team,team,X Coordinate\n", 'more than one column "Team"'),
        (
            "Team,X Coordinate\n\nA,1\nB,far\n",
            "row 4, column \"X Coordinate\": expected a number, found 'far'",
        ),
        ("Team,X Coordinate\n" + "A,1\n" * 1234 + "B\n", "row 1236, .* found an empty cell"),
        ("Team,X Coordinate\nA,nan\n", "expected a number"),
        ("Team,X Coordinate\nA,1,5\n", "row 2: 3 cells under a header of 2"),
        ('X Coordinate,Team\n1,"A\n2,B\n', "broken quoting"),
    ],
)
def test_errors_name_the_place(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize(
    "cell", ["1200", "1200.0", "1200,00", "1,200", "1.200", "1 200", "1,200.00", "1.2E+03"]
)
def test_whole_numbers_in_any_format(cell):
    assert tables.whole(cell) == 1200


@shares_folder
@given(st.text("=+-@'\",;\nab", min_size=1).map(str.strip), st.floats(allow_nan=False, allow_infinity=False))
def test_written_text_is_no_formula_and_reads_back(tmp_path, name, x):
    path = tmp_path / "t.csv"
    tables.write(path, list(PARSERS), [[name, x]])
    with path.open(newline="") as file:
        assert not list(csv.reader(file))[1][0].startswith(("=", "+", "-", "@"))
    assert tables.Table(path, PARSERS).read(PARSERS) == {"Team": [name], "X Coordinate": [x]}


@shares_folder
@given(st.sampled_from([b"", b"Team,X Coordinate\n"]), st.binary() | st.text('a1,;"\n\r.\0').map(str.encode))
def test_any_bytes_are_read_or_refused(tmp_path, header, body):
    try:
        columns = read(tmp_path, header + body)
    except InputError as error:
        assert str(error).startswith(str(tmp_path))
    else:
        assert len(columns["Team"]) == len(columns["X Coordinate"])
