"""What keeps a frame short: garbage collection and letters are seen to at moments of our choosing."""

import gc
import weakref

from hockey.view.canvas import Canvas
from hockey.view.collector import Collector


class Knot:
    def __init__(self):
        self.end = self


def test_a_frames_garbage_goes_at_once_and_older_garbage_at_the_next_cut():
    collector = Collector()
    try:
        knot = Knot()
        young, old = weakref.ref(Knot()), weakref.ref(knot)
        collector.after_frame(0.02, cut=False)
        del knot
        collector.after_frame(0.02, cut=False)
        assert young() is None and old() is not None
        collector.after_frame(0.02, cut=True)
        assert old() is None
    finally:
        collector.close()
    assert gc.isenabled()


def test_expected_text_needs_no_new_letters_and_leaves_room_on_the_sheet():
    canvas = Canvas()
    for size in range(19, 200):
        canvas.expect(size, "Regular")
    while canvas.glyphs.draw_one_ahead():
        pass
    glyphs = canvas.glyphs
    glyphs.fresh.clear()
    canvas.render(lambda _: canvas.text("Saved. They expected a shot, 3 times!", 10.3, 10, 19))
    assert not glyphs.fresh
    canvas.render(lambda _: canvas.text("GOAL", 10, 10, 90, weight="BlackIt"))
    assert canvas.glyphs is glyphs and len(glyphs.fresh) == 4
