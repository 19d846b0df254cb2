from hockey.game.attacks import VARIANTS, Move, attacks, describe
from hockey.game.log import Event, Game
from hockey.game.log.actions import actions, context

GAME = Game(
    "A",
    "B",
    [
        Event("entry", "A", 1, 100, 24, 30, detail="Carried"),
        Event("pass", "A", 1, 97, 60, 30, True, 70, 0),
        Event("shot", "A", 1, 96, 72, 0, result="On Net"),
        Event("recovery", "B", 1, 95, -90, 30),
        Event("takeaway", "A", 1, 93, 85, -30),
        Event("shot", "A", 1, 89, 84, -28, True, result="On Net"),
        Event("faceoff", "B", 1, 89, 0, 0),
        Event("pass", "B", 1, 80, 10, 0, True, 40, -30),
        Event("entry", "B", 1, 80, 25, -15, detail="Played"),
        Event("pass", "B", 1, 78, 45, -30, False, 30, 0),
        Event("recovery", "A", 1, 77, 0, 0),
        Event("entry", "A", 1, 75, 25, 0, detail="Dumped"),
        Event("recovery", "B", 1, 70, -95, 0),
    ],
)


def test_a_game_is_cut_into_attacks():
    first, second = attacks(GAME)
    assert (first.team, first.scored, second.team, second.scored) == ("A", True, "B", False)
    assert describe(first.moves) == (
        "left point, carry to the left circle, pass to the slot, shoot at once, saved, they get the puck, "
        "get it back at the right corner, shoot"
    )
    assert [step.linked for step in first.steps] == [False, True, True, False]
    assert second.moves == [Move("pass", "right point", "center point")]


def test_eight_variants_encode_finer_or_coarser_and_one_side_or_both():
    assert set(VARIANTS) == {"FD1", "FD2", "FS1", "FS2", "NFD1", "NFD2", "NFS1", "NFS2"}
    moves = [Move("shoot", "left circle", at_once=True), Move("save")]
    assert VARIANTS["FD1"].encode(moves) == moves
    assert VARIANTS["NFS1"].encode(moves) == moves[:1]
    assert VARIANTS["FD2"].encode(moves) == [Move("shoot", "circle"), Move("save")]


def test_an_entry_by_pass_is_not_the_event_before_an_action():
    assert [before.kind for _, before in actions(GAME)] == ["entry", "pass", "takeaway", "pass"]


def test_the_context_does_not_give_the_action_away():
    shot = Event("shot", "A", 1, 96, 72, 0, True, detail="Deflection", result="On Net")
    passed = Event("pass", "A", 1, 96, 72, 0, False, 30, 0, other="7", detail="Direct")
    assert context(shot, GAME.events[1]) == context(passed, GAME.events[1])
