"""Names in any script, whatever fonts the machine has."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import features

from hockey.view.canvas import Canvas
from hockey.view.raster import Raster
from hockey.view.render import typefaces


@pytest.mark.parametrize("names", [("राहुल", "रोहित"), ("王伟", "李娜"), ("שרה", "דוד"), ("Анна", "Иван")])
def test_two_names_of_one_length_look_different(names):
    first, second = (
        Raster(320, 180).picture(lambda canvas, name=name: canvas.text(name, 40, 200, 120, weight="BlackIt"))
        for name in names
    )
    assert first != second


def test_with_no_font_for_it_a_name_is_spelled_in_latin_letters(monkeypatch):
    monkeypatch.setattr(typefaces, "_borrowed", lambda run: None)
    assert (
        "".join(typefaces.pieces.__wrapped__("O\u2019Neil, Анна and राहुल")) == "O\u2019Neil, Анна and rahul"
    )


@pytest.mark.skipif(not features.check("raqm"), reason="this Pillow cannot join letters")
def test_words_that_are_read_from_the_right_stay_together():
    assert typefaces.pieces("by שרה לוי!") == (*"by ", "שרה לוי", "!")  # matplotlib brings a font with Hebrew


@settings(max_examples=25, deadline=None)
@given(st.text(max_size=40), st.integers(30, 300))
def test_any_text_is_drawn_within_its_room(text, room):
    assert Canvas().text(text, 0, 20, 16, room=room) <= room
