import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey.errors import InputError
from hockey.predict import choices
from hockey.predict.choice_words import read_symbols
from hockey.predict.choices import Reading


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("choices")

    def read(text, suffix=".csv", **options):
        path = folder / f"moves{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return choices.from_file(path, Reading(**options))

    return read


def picks(data):
    return [[symbol for symbol, _ in person] for person in data.people]


def typed(text, **options):
    assert not choices.is_file_name(text)
    return picks(choices.from_text(text, Reading(**options)))[0]


@pytest.mark.parametrize(
    "text",
    ["SSPSSP", "sspSSP", "S S P S S P", "S, S, P, S, S, P.", "SSP SSP", "SSPS\nSP\n", "S-S-P-S-S-P", "S/S/P/S/S/P", "S -> S -> P -> S -> S -> P", "SSP-SS-P", "S S P\nS S P", "(S, S, P, S, S, P)"],
)  # fmt: skip
def test_ways_to_type_letters(text):
    assert typed(text) == typed(text, symbols=["S", "P"]) == list("SSPSSP")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Left right LEFT", ["left", "right", "left"]),
        ("on off on", ["on", "off", "on"]),
        ("10 11 0", ["10", "11", "0"]),
        ("5\n500\n500\n5", ["5", "500", "500", "5"]),
        ("-1 -2 -1 -2", ["-1", "-2", "-1", "-2"]),
        ("1.0, 2, 1, 2.5", ["1", "2", "1", "2.5"]),
        ("RPSR RRPS", list("RPSRRRPS")),
        ("0110 1001", list("01101001")),
        ("+-++", list("+-++")),
        ("+ - 0", list("+-0")),
        ('["up", "down"]', ["up", "down"]),
        ("rock-paper-rock", ["rock", "paper", "rock"]),
        ("five-hole glove five-hole", ["five-hole", "glove", "five-hole"]),
        ("out-of-play\nin-play", ["out-of-play", "in-play"]),
        ("low glove, low stick", ["low glove", "low stick"]),
        ("low glove > five hole > low glove", ["low glove", "five hole", "low glove"]),
        ("slap shot\npass\nslap shot", ["slap shot", "pass", "slap shot"]),
        ("up down up\ndown down", ["up", "down", "up", "down", "down"]),
        ("L, R, N/A, L, ?", ["L", "R", "L"]),
    ],
)
def test_what_is_one_choice(text, expected):
    assert typed(text) == expected


@pytest.mark.parametrize(
    ("text", "how", "expected"),
    [
        ("RPS RRP", "letters", list("RPSRRP")),
        ("RPS RRP", "words", ["rps", "rrp"]),
        ("11010 10011", "letters", list("1101010011")),
        ("R P\nP R\nR P", "lines", ["r p", "p r", "r p"]),
        ("R P\nP R\nR P", "words", list("RPPRRP")),
        ("L,R\nR,R", "commas", list("LRRR")),
        ("0,5\n1,5", "lines", ["0,5", "1,5"]),
        ("L*RL", "letters", list("L*RL")),
        ("lob\ndrive\nslice\ndrive", "lines", ["lob", "drive", "slice", "drive"]),
        ("none,L,R,L", "words", ["none", "L", "R", "L"]),
    ],
)
def test_two_readings_are_refused_with_the_option_that_settles_them(read, text, how, expected):
    with pytest.raises(InputError, match=f"--split {how}"):
        read(text, ".txt")
    assert picks(read(text, ".txt", split=how)) == [expected]


@pytest.mark.parametrize(
    ("text", "symbols", "expected"),
    [
        ("RPS RRP", "RPS", list("RPSRRP")),
        ("left", "left right", ["left"]),
        ("0 100", "01", list("0100")),
        ("up left\nleft up", "up left,left up", ["up left", "left up"]),
        ("NA,EU,NA", "NA,EU", ["na", "eu", "na"]),
        ("L None R", "L-R-C", ["L", "R"]),
    ],
)
def test_symbols_settle_how_to_split(text, symbols, expected):
    assert typed(text, symbols=read_symbols(symbols)) == expected


def test_shot_comes_first_and_numbers_in_order():
    assert choices.from_text("PP").symbols == ["S", "P"]
    assert choices.from_text("10 9 2").symbols == ["2", "9", "10"]


@pytest.mark.parametrize(
    ("text", "header", "expected"),
    [
        ("Stroke\nlob\ndrive\nlob", "Stroke", ["lob", "drive", "lob"]),
        ("side,\nL,\nR,", "side", ["L", "R"]),
        ('"x"\n"L"\n"R"', "x", ["L", "R"]),
        ("bet\n0\n50", "bet", ["0", "50"]),
        ("lob\ndrive\ndrive\ndrive\ndrive\ndrive", None, ["lob", *["drive"] * 5]),
        ("Lob\ndrive\nlob", None, ["lob", "drive", "lob"]),
    ],
)
def test_a_first_line_is_a_header_if_it_stands_out(read, text, header, expected):
    data = read(text)
    assert (data.column, picks(data)) == (header, [expected])


@pytest.mark.parametrize("gap", ["", " ", "NA", "n/a", "NaN", "#N/A", "NULL", "-", "#DIV/0!"])
def test_a_gap_is_skipped_and_counted(read, gap):
    data = read(f"wind,side\nlow,L\nhigh,{gap}\nlow,R\n", column="side")
    assert (data.people, data.skipped) == ([[("L", None), ("R", {"wind": "high"})]], 1)


@pytest.mark.parametrize("name", ["ID", "subject_id", "ParticipantID", "Player Name", "subj", "user no."])
def test_people_are_kept_apart(read, name):
    assert picks(read(f"{name},choice\n7,L\n9,R\n7,L\n9,R\nTotal,4\n")) == [["L", "L"], ["R", "R"]]


def test_an_id_of_each_row_is_no_person(read):
    assert picks(read("id,choice\n1,L\n2,R\n3,L\n")) == [["L", "R", "L"]]


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("kicker,choice", "Ada,L\n" * 6 + "Bo,R\n" * 6),
        ("kicker,choice", "Ada,L\nBo,R\n" * 6),
        ("kicker,kick,choice", "7,1,L\n7,2,L\n9,1,R\n7,3,L\n9,2,R\n9,3,R\n"),
        ("workerId,choice", "7,L\n7,L\n9,R\n7,L\n9,R\n9,R\n"),
    ],
    ids=["in blocks", "in turns", "numbered anew", "an id"],
)
def test_a_column_that_may_be_people_is_questioned(read, header, rows):
    text, name, count = f"{header}\n{rows}", header.split(",")[0], rows.count("L")
    with pytest.raises(InputError, match=f'--person "{name}" if so, or --person none'):
        read(text)
    assert picks(read(text, person=name)) == [["L"] * count, ["R"] * count]
    assert len(read(text, person="none").people) == len(read(text, before=[name]).people) == 1


def test_periods_and_an_opponent_with_a_cycle_are_context(read):
    rows = [
        f"{period},{theirs},{ours}\n" for period in ("1st", "2nd") for theirs, ours in ["RP", "PR", "SS"] * 2
    ]
    assert read("period,opponent,choice\n" + "".join(rows)).previous_row == ["period", "opponent"]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ('["up", "down", null, "up"]', {}),
        ('{"game": {"picks": ["up", "down", "up"]}}', {}),
        ('[{"move": "up", "at": [1, 2]}, {"move": "down"}, {}, {"move": "up"}]', {}),
        ('{"move": "up"}\n{"move": "down"}\n{"move": "up"}\n', {}),
        ('{"players": ["a", "b"], "rounds": [{"pick": "up"}, {"pick": "down"}, {"pick": "up"}]}', {}),
        ('{"turn": [1, 2, 3], "Choice": ["up", "down", "up"]}', {}),
        ('{"mine": ["up", "down", "up"], "theirs": ["up"]}', {"column": "mine"}),
    ],
)
@pytest.mark.parametrize("suffix", [".json", ".txt"])
def test_json(read, text, options, suffix):
    assert picks(read(text, suffix, **options)) == [["up", "down", "up"]]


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
        "```\nchoice\nS\n# half time\nP\nS\n```",
        "move\nS\nP\nmove\nS\n",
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
        ("hand\nrock\npaper\nrock\n", {}, "name it with --column if it is a header"),
        ("action,event\nL,a\nR,b\n", {}, 'may be in "action" or "event"; name one with --column'),
        ("person,choice\n", {}, "holds no choices"),
        ("person,choice\n1,R\n,P\n", {}, 'row 3, column "person": expected who chose'),
        ("person,choices\nAda,SSPSSP\nBo,PPSPSS\n", {}, "looks like several choices"),
        ("Ada: SSP\nBo: PPS", {}, "'Ada:' looks like a label"),
        ("1 up\n2 down\n3 up", {}, "may be one choice or several"),
        ("L\nR\nNone\nL", {}, 'choice 3: "None" may be a choice or a gap'),
        ('{"mine": [1, 2], "theirs": [2, 1]}', {}, 'may be in "mine" or "theirs"'),
        ('[{"name": "Ada", "choices": [1, 2]}]', {}, "one record for each choice"),
        ('[{"move": "up"}, ', {}, "not valid JSON"),
        ('[{"move": "\\u001b[2J"}]', {}, "item 1, .* holds a control character"),
        ("<?xml?><moves>L R</moves>", {}, "not plain text"),
        (b"PK\x03\x04", {}, "not plain text"),
        ("choice\nR\nX\n", {"symbols": ["R", "P"]}, 'row 3, column "choice": "X" is not "R" or "P"'),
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


pieces = st.sampled_from(
    ["choice", "person", "context", "S", "p", "left", "1", "NA", "move", *',,;\t\n\n\n\r" #-.:[]{}']
)


@given(st.binary(max_size=40) | st.lists(pieces | st.characters(codec="utf-8"), max_size=40).map("".join))
def test_any_file_gives_choices_or_a_message(read, text):
    try:
        data = read(text)
    except InputError as error:
        assert "moves.csv" in str(error)
    else:
        assert {symbol for person in picks(data) for symbol in person} <= set(data.symbols)
        assert len(set(data.symbols)) == len(data.symbols) > 1


@st.composite
def histories(draw):
    kinds = draw(
        st.sampled_from([["left", "right", "up"], ["0", "10", "100"], ["top left", "top right", "low"]])
    )
    return draw(st.lists(st.sampled_from(kinds), min_size=2, max_size=30).filter(lambda w: len(set(w)) > 1))


@given(histories(), st.sampled_from([", ", "\n", ";", "\r\n", "\t"]))
def test_a_list_is_read_right_or_questioned(read, history, separator):
    text = separator.join(history)
    try:
        assert picks(read(text, ".txt")) == [history]
    except InputError as error:
        assert "--split" in str(error)
        assert picks(read(text, ".txt", split="commas")) == [history]


@pytest.mark.parametrize(
    "text",
    [
        "- left\n- right\n- left\n",
        "1. left\n2. right\n3. left\n",
        "choices:\n  - left\n  - right\n  - left\n",
        "| round | choice |\n|:--|--:|\n| 1 | left |\n| 2 | right |\n| 3 | left |\n",
        " round | choice\n-------+-------\n 1 | left\n 2 | right\n 3 | left\n",
    ],
)
def test_bullets_and_ruled_lines_are_no_choices(read, text):
    data = read(text, ".txt")
    assert (picks(data), data.skipped) == ([["left", "right", "left"]], 0)


def test_what_only_looks_like_a_bullet_is_kept(read):
    assert picks(read("- + -\n- - +\n- + +\n", ".txt", split="words")) == [list("-+---+-++")]
    assert picks(read("name,choice\n1. team,L\n1. team,R\n2. team,L\n2. team,L\n")) == [
        ["L", "R"],
        ["L", "L"],
    ]


def test_an_emoji_is_one_choice_however_it_is_drawn():
    assert typed("✊✌\ufe0f✋\U0001f3fd✌") == ["✊", "✌", "✋\U0001f3fd", "✌"]


@pytest.mark.parametrize("rows", ["1,L\n3,L\n2,R\n", "4,L\n3,R\n2,L\n"], ids=["by choice", "newest first"])
def test_rounds_out_of_order_are_refused(read, rows):
    with pytest.raises(InputError, match=r'column "Trial No": \d comes after \d; sort the rows'):
        read(f"Trial No,choice\n{rows}")


def test_rounds_may_start_anew_for_a_person_or_a_game(read):
    assert picks(read("round,choice\n1,L\n2,R\n1,R\n2,R\n")) == [list("LRRR")]
    assert picks(read("player,round,choice\na,3,L\na,4,R\nb,1,R\nb,2,R\n")) == [list("LR"), list("RR")]
