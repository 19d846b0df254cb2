import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey.errors import InputError
from hockey.predict import choices


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("choices") / "moves.csv"

    def read(text, **options):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return choices.from_file(path, **options)

    return read


def picks(data):
    return [[symbol for symbol, _ in person] for person in data.people]


@pytest.mark.parametrize("text", ["SSPSSP", "sspSSP", "S S P S S P", "S,S,P,S,S,P", "SSP SSP", "SSPS\nSP\n"])
def test_ways_to_type_letters(text):
    assert choices.split(text) == list("SSPSSP")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Left right LEFT", ["left", "right", "left"]),
        ("rock scissors rock", ["rock", "scissors", "rock"]),
        ("pass pass", ["pass", "pass"]),
        ("10 11 0", ["10", "11", "0"]),
        ("RPSR RRPS", list("RPSRRRPS")),
        ('["up", "down"]', ["up", "down"]),
    ],
)
def test_words_are_told_from_runs_of_letters(text, expected):
    assert choices.split(text) == expected


def test_symbols_settle_how_to_split():
    assert choices.split("RPS RRP", "RPS") == list("RPSRRP")
    assert choices.split("left", ["left", "right"]) == ["left"]


def test_shot_comes_first_and_numbers_in_order():
    assert choices.from_text("PP").symbols == ["S", "P"]
    assert choices.from_text("10 9 2").symbols == ["2", "9", "10"]


def test_other_columns_come_from_the_persons_previous_row(read):
    data = read("person,choice,opponent\na,R,P\nb,P,R\na,S,S\nb,R,P\n")
    assert data.people == [[("R", None), ("S", {"opponent": "P"})], [("P", None), ("R", {"opponent": "R"})]]


def test_columns_known_before_come_from_the_same_row(read):
    data = read("Choice;Zone;context\nS;1;near\nP;2;far\n", before=["zone"])
    assert data.people == [[("S", {"Zone": "1", "context": "near"}), ("P", {"Zone": "2", "context": "far"})]]


@pytest.mark.parametrize(
    "text",
    [
        "choice\nS\nP\nS\n",
        "Tuesday's game\n\nPlayer;MOVE\r\nAda;s\r\n;\r\nada; P\r\nAda;S\r\n",
        "# a comment\nS\nP\nS",
        "choice\tperson\nS\t1\nP\t１\nS\t1\n".encode("utf-16"),  # noqa: RUF001
    ],
)
def test_files_as_people_save_them(read, text):
    assert picks(read(text)) == [["S", "P", "S"]]


def test_a_choice_named_like_a_column_is_no_header(read):
    words = ["wait", "move", "wait", "move", "move", "fire", "wait"]
    assert picks(read("\n".join(words))) == picks(read(",".join(words))) == [words]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "holds no choices"),
        ("RRRR", {}, "only choice is 'R'; list them all with --symbols"),
        ("who,throw\n1,R\n1,P\n", {}, "give its name with --column"),
        ("throw\nR\nP\nR\nS\nR\n", {}, "give its name with --column"),
        ("person,choice\n1,R\n1,\n", {}, 'row 3, column "choice": expected a value'),
        ("choice\nR\nX\n", {"symbols": ["R", "P"]}, 'row 3, column "choice": expected "R" or "P"'),
        ("```\nchoice\nR\nP\n```", {}, "row 5, .* expected a value"),
        ("RPX", {"symbols": ["R", "P"]}, 'choice 3: "X" is not "R" or "P"'),
        ("choice\nR\nP\n", {"before": ["zone"]}, 'no column "zone"'),
        ("choice\nR\nP\n", {"before": ["choice"]}, "must name a context column"),
        (" ".join(map(str, range(101))), {}, "101 different choices"),
    ],
)
def test_faults_are_named(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_too_many_choices_are_refused():
    with pytest.raises(InputError, match="limit of 1,000,000"):
        choices.from_text("SP" * 500_001)


pieces = st.sampled_from(["choice", "person", "context", "S", "p", "left", "1", *',,;\t\n\n\n\r" #'])


@given(st.binary(max_size=40) | st.lists(pieces | st.characters(codec="utf-8"), max_size=40).map("".join))
def test_any_file_gives_choices_or_a_message(read, text):
    try:
        data = read(text)
    except InputError as error:
        assert "moves.csv" in str(error)
    else:
        assert {symbol for person in picks(data) for symbol in person} <= set(data.symbols)
        assert len(set(data.symbols)) == len(data.symbols) > 1


@given(
    st.lists(st.sampled_from(["left", "right", "up"]), min_size=2, max_size=30).filter(
        lambda w: len(set(w)) > 1
    ),
    st.sampled_from([" ", ", ", "\n", ";", "\r\n"]),
)
def test_a_list_of_words_is_read_right_or_questioned(read, words, separator):
    try:
        assert picks(read(separator.join(words))) == [words]
    except InputError as error:
        assert words.count(words[0]) == 1 and "--symbols" in str(error)
