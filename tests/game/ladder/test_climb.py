"""Tries at rounds, played by simulated people, and what is kept of them."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from hockey.cli.sessions import keeping
from hockey.errors import InputError
from hockey.game import profile as profiles
from hockey.game import replay
from hockey.game.ladder import Climb, progress, rounds
from hockey.game.ladder.progress import Progress, Result
from hockey.game.profile import Profile
from hockey.game.session import Outputs, Session
from hockey.offense.people import PEOPLE

STORED = Path(__file__).parents[2] / "stored"
LONG = "aim = { stops = 40 }"
LESSON = 'lesson = { prompts = [{ text = "Go" }] }'


def test_a_cleared_round_is_saved_unasked_and_opens_the_next(write, play, tmp_path):
    write("1"), write("2"), write("3", aim=LONG)
    climb = Climb(rounds.load(tmp_path), "Ana")
    assert [climb.waits_for(n) and climb.waits_for(n).name for n in range(3)] == [None, "1", None]
    attempt = play(climb.attempt(0))
    later = Climb(rounds.load(tmp_path), "ana")
    assert later.result(0) == Result(tries=1, stars=3, best=12 - len(attempt.marks))
    assert (later.next_up, later.waits_for(1), later.finished) == (1, None, False)


def test_the_second_line_is_slower_and_earns_one_star_and_no_score(climb, play):
    ladder = climb(opponent='opponent = { defense = "static", level = -6 }')
    attempt = play(ladder.attempt(0, eased=True))
    assert attempt.session.difficulty.level == -9 and ladder.result(0) == Result(1, 1, None)


def test_an_endless_run_that_is_left_keeps_its_score(climb, play):
    attempt = play(climb(aim=LONG).attempt(0), whistles=6)
    assert not attempt.over and climb(aim=LONG).result(0).best == attempt.session.drill.goals > 0


@pytest.mark.parametrize(
    "kind", [{}, {"starts": "match = { minutes = 0.5, overtime = false }", "aim": "aim = {}"}]
)
def test_the_scout_learns_just_what_elite_learns_on_the_ice(climb, play, kind):
    lines = {"starts": "starts = [{ attackers = [[11, 14], [8, -16]] }]", "aim": LONG} | kind
    ladder = climb(opponent='opponent = { defense = "elite", level = -5 }', **lines)
    on_the_ice = play(ladder.attempt(0), whistles=4).session.defenders.export_memory()
    assert on_the_ice["buildups"]["kept"] and Profile("ana").memory == json.loads(json.dumps(on_the_ice))


def test_what_the_scout_saw_against_static_is_known_to_the_teams_above(write, play, tmp_path):
    write("1", aim=LONG, starts="starts = [{ attackers = [[11, 14], [8, -16]] }]")
    for name in ("fuzzy", "elite"):
        write(f"2-{name}", opponent=f'opponent = {{ defense = "{name}" }}')
    climb = Climb(rounds.load(tmp_path), "ana", watched=False)
    play(climb.attempt(0), "skilled-snipe", whistles=8)
    static, elite, fuzzy = (climb.report(number)[0] for number in range(3))
    assert (static.status, fuzzy.status, elite.status) == ("open", "expected", "expected")
    assert Profile("ana").memory["answers"] == {"scores": {}}  # static gave none that could be beaten
    assert "on film" in elite.why and climb.attempt(1).report() == climb.report(1)


def test_a_team_starts_from_the_answers_that_the_last_one_gave(climb, play):
    lines = {"starts": "starts = [{ attackers = [[11, 14], [8, -16]] }]", "aim": LONG}
    ladder = climb(opponent='opponent = { defense = "fuzzy" }', **lines)
    first = play(ladder.attempt(0), "skilled-snipe", whistles=8).session.defenders.defense.memory.answers
    second = ladder.attempt(0).session.defenders.defense.memory.answers
    assert second.scores["S"] == first.scores["S"] and first.scores["S"]["block"].attacks > 1


@pytest.mark.parametrize("number", [5, 6])
def test_the_first_adaptive_teams_count_any_goal_and_take_a_move_away_by_learning(number):
    def goals(seed, forgetful):
        attempt = Climb(rounds.load(), f"ana {seed} {forgetful}", seed, watched=False).attempt(number)
        session, person = attempt.session, PEOPLE["skilled-wraparound"](Random(seed))
        assert attempt.round.aim.counts == "any"
        attempt.scout = None
        for attack in range(12):
            if forgetful:
                session.wipe()
            session.attack(attempt.round.play(attack), person)
        return session.drill.goals

    learning, forgetful = (sum(goals(seed, forgetful) for seed in (1, 2, 3)) for forgetful in (False, True))
    assert learning < forgetful


def test_a_lesson_is_closed_to_the_scout(climb, play):
    assert play(climb(more=LESSON).attempt(0)).cleared
    assert not Progress("ana").book and not Profile("ana").path.exists()


def test_a_duel_is_lost_by_one_pick_and_counts_as_a_try(climb):
    ladder = climb(starts="duel = { points = 20 }", aim="aim = {}")
    attempt = ladder.attempt(0)
    while not attempt.over:
        attempt.duel.play("five-hole")
        attempt.settle()
    assert not attempt.cleared and Progress("ana").result(attempt.key) == Result(tries=1)


def test_a_recording_of_several_tries_verifies(write, play):
    outputs, opponent = Outputs(), 'opponent = { defense = "elite" }'
    climb = Climb(rounds.load(write(aim=LONG, opponent=opponent)), "ana", outputs=outputs)
    for _ in range(2):
        play(climb.attempt(0), whistles=2)
    assert len(outputs.recording().stretches) == 4 and replay.verify(outputs.recording()) is None


def test_two_copies_of_the_game_both_add_and_the_best_stays():
    one, other = Progress("ana"), Progress("ana")
    for copy, key, stars, score in ((one, "a", 3, 1), (other, "a", 1, 5), (one, "b", 2, 0)):
        copy.count_try(key)
        copy.award(key, stars, score)
        copy.save()
    assert (Progress("ana").result("a"), Progress("ana").result("b")) == (Result(2, 3, 5), Result(1, 2, 0))


def test_a_drill_that_was_opened_earlier_leaves_the_scouts_film_alone(climb, play):
    play(climb(aim=LONG).attempt(0), whistles=1)
    drill = Session("fuzzy", profile="ana")
    play(climb(aim=LONG).attempt(0), whistles=2)
    film = Profile("ana").memory["buildups"]
    drill.attack(climb().rounds[0].play(0))
    assert Profile("ana").memory["buildups"] == film


@pytest.mark.parametrize("damage", ['{"version": 1, "rou', '{"version": 2}', '{"version": 1, "rounds": {"a": {"stars": 4}}}'])  # fmt: skip
def test_a_damaged_file_is_never_written_to_and_what_was_earned_waits(climb, play, damage):
    ladder = climb()
    (path := ladder.progress.path).parent.mkdir(parents=True)
    path.write_text(damage)
    attempt = play(ladder.attempt(0))
    assert path.read_text() == damage and "is left as it is" in attempt.session.error
    with pytest.raises(InputError, match=r"ana\.ladder\.json"):
        climb()
    path.unlink()
    ladder.progress.save()
    assert climb().result(0).stars == 3


def test_a_released_profile_goes_on_whole(write, play):
    profiles.folder().mkdir(parents=True)
    shutil.copy(STORED / "eli.profile.json", profiles.folder())
    before = Profile("eli")
    play(Climb(rounds.load(write()), "eli").attempt(0), whistles=1)
    after, film = Profile("eli"), before.memory["buildups"]["kept"]
    assert after.summary().attacks == before.summary().attacks + 1
    assert [each["start"] for each in after.memory["buildups"]["kept"][-3:]] == [
        each["start"] for each in film
    ]


def test_progress_and_a_round_of_version_1_open_whole():
    profiles.folder().mkdir(parents=True)
    shutil.copy(STORED / "ann.ladder.json", profiles.folder())
    climb = Climb(rounds.load(), "ann")
    assert (climb.result(0), climb.result(4), climb.next_up) == (Result(1, 3, 6), Result(2, 0, None), 1)
    assert [(each.opening, each.goal, each.denied) for each in climb.progress.book] == [("saucer", "saucer", False), ("deke", None, True)]  # fmt: skip
    (lesson,) = rounds.load(STORED / "round.toml").values()
    assert (lesson.task, lesson.opponent.level, lesson.lesson.prompts[2].after) == ("2 goals with a saucer in 8 attacks", -7, "pass")  # fmt: skip


def test_forgetting_a_player_leaves_nothing_of_them_and_all_of_the_others(climb, play):
    Progress("ana.b").save()
    play(climb().attempt(0), whistles=1)
    assert (progress.players(), progress.latest_player()) == (["ana", "ana.b"], "ana")
    progress.forget("Ana")
    assert {path.name.partition(".ladder")[0] for path in profiles.folder().iterdir()} == {"ana.b"}


def test_a_crash_just_after_a_whistle_still_saves_the_try_and_the_scouts_notes(write):
    session = Session()
    attempt = Climb(rounds.load(write()), "ana", outputs=session.outputs).attempt(0)
    attempt.begin(PEOPLE["skilled-one-timer"](Random(1)))
    with pytest.raises(RuntimeError), keeping(session), session.outputs.errands.put_off():
        while attempt.session.running:
            attempt.session.step()
        assert not Progress("ana").result(attempt.key).tries
        raise RuntimeError
    assert Progress("ana").result(attempt.key).tries == Profile("ana").summary().attacks == 1
