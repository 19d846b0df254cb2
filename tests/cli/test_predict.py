import json
import math
import random
from pathlib import Path

import pytest


def test_says_what_and_why(hockey):
    lines = [" ".join(line.split()) for line in hockey("predict", "SSSSSSSSSP").out.splitlines()]
    assert "ngram none Nothing has followed SP." in lines
    assert "combined S Nothing has followed SP. S was chosen most: 9 of 10." in lines


def test_scores_by_hand(hockey):
    ngram = json.loads(hockey("predict", "SSSSP", "--json").out)["predictors"]["ngram"]
    # No answer three times, then S rightly at 2/3, then S wrongly at 3/4.
    assert (ngram["accuracy"], ngram["coverage"]) == (1 / 5, 2 / 5)
    assert ngram["log_loss"] == pytest.approx(-math.log(1 / 8 * 2 / 3 * 1 / 4) / 5)


def test_each_person_meets_a_fresh_predictor(hockey):
    Path("two.csv").write_text("person,choice\n" + "1,S\n2,P\n" * 5)
    result = json.loads(hockey("predict", "two.csv", "--predictor", "frequency", "--json").out)
    assert (result["people"], result["predictors"]["frequency"]["accuracy"]) == (2, 0.9)


def test_says_how_it_read_a_table(hockey):
    Path("kicks.csv").write_text("ID,side\n1,L\n1,\n2,R\n")
    assert hockey("predict", "kicks.csv", "--column", "Side").out.splitlines()[:3] == [
        '2 choices by 2 people among "L" and "R".',
        "Skipped 1 blank or missing.",
        'Choices from "side", people from "ID".',
    ]


def test_split_settles_a_doubt(hockey):
    assert "--split letters" in hockey("predict", "RPS RRP").err
    assert json.loads(hockey("predict", "RPS RRP", "--split", "letters", "--json").out)["choices"] == 6


def test_a_column_gives_the_choice_away_only_if_declared_known(hockey):
    rows = [f"{pick},{pick}\n" for pick in random.Random(0).choices("LR", k=300)]
    Path("leak.csv").write_text("choice,result\n" + "".join(rows))

    def accuracy(*options):
        return json.loads(hockey("predict", "leak.csv", "--json", *options).out)["predictors"]["mixture"][
            "accuracy"
        ]

    assert accuracy() < 0.6 and accuracy("--before", "result") > 0.95


def test_a_long_window_keeps_all_history(hockey):
    history = ("S" * 11 + "P") * 2 + "S" * 11
    assert (
        json.loads(hockey("predict", history, "--lookback", 11, "--json").out)["predictors"]["ngram"][
            "prediction"
        ]
        == "P"
    )


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.csv"], "missing.csv: cannot read it"),
        (["SP", "--memory", 2], "more than the window of 2"),
        ([""], "holds no choices"),
        (["SSX", "--symbols", "SP"], 'choice 3: "X"'),
        (["SP", "--predictor", "oracle"], 'unknown predictor "oracle"'),
    ],
)
def test_bad_input(hockey, args, message):
    result = hockey("predict", *args)
    assert result.status == 2 and message in result.err
