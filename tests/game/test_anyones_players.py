"""A user's own classes, on either side of a drill and a match."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from hockey import defense, fuzzy
from hockey.adapt import Branch
from hockey.defense import Defense, Settings, tactics
from hockey.defense.offsets import load_rules
from hockey.errors import InputError
from hockey.game import players, recording, replay, scenarios
from hockey.game.difficulty import Difficulty
from hockey.game.drill import Drill
from hockey.game.match import Match, squads
from hockey.game.match.squad import Squad
from hockey.game.profile import Profile
from hockey.game.recording.possessions import possessions
from hockey.game.session import Session
from hockey.sim import Controller, Intent, steering

SHOT, MATCH = scenarios.load("long-shot"), scenarios.load("3v3").lasting(0.3)


class Rush(Controller):
    def act(self, view):
        return [Intent(steering.seek(me, 80, 0), shoot=0.0 if me.x > 30 else None) for me in view.us]


class Swarm(Controller):
    whole_team = True

    def act(self, view):
        first = view.us[0]  # as anyone would write it
        return [Intent(steering.seek(first, view.puck.x, view.puck.y), shoot=0.0)] * len(view.us)


class Northward(Controller):
    whole_team = True

    def act(self, view):
        return [Intent((1.0, 0.0))] * len(view.us)


class Diarist(Controller):
    """Counts whistles, and goes by the count. Its memory is too large to be stored with every attack for free."""

    defends, whistles = True, 0

    def observe(self, event):
        self.whistles += event.kind == "whistle"

    def act(self, view):
        return [Intent(steering.arrive(me, 80, 3 * self.whistles)) for me in view.us]

    def explain(self):
        return [f"{self.whistles} so far"]

    def export_memory(self):
        return {"whistles": self.whistles, "table": Random(0).randbytes(20_000).hex()}

    def import_memory(self, memory):
        self.whistles = memory["whistles"]


def retreat(play, me):
    return Intent(steering.arrive(me, 80, 0))


class OwnTree(Defense):
    tree = Branch(tactics.puck_in_zone, yes=retreat, no=tactics.hold_blue_line)


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOCKEY_HOME", str(tmp_path))


def steps(session, count):
    for _ in range(count):
        session.step()


def in_a_match(chosen="fuzzy", attacker=None, team=1, **options):
    session = Session(chosen, **options)
    session.open_match(MATCH, (None, attacker and players.load(attacker).build()), team)
    return session


@pytest.mark.parametrize("scenario", [("drill", "--attacks", 2), ("3v3", "--minutes", 0.2)])
@pytest.mark.parametrize("own", [("--attacker", "Rush"), ("--attacker", "Swarm"), ("--defense", "Swarm")])
def test_a_class_changes_the_play_and_is_recorded_and_verified(hockey, scenario, own):
    option, name = own
    theirs = hockey("run", *scenario, option, f"{__name__}:{name}", "--record", "a.rec", "--json")
    assert (
        json.loads(theirs.out)["checksum"] != json.loads(hockey("run", *scenario, "--json").out)["checksum"]
    )
    assert hockey("replay", "a.rec", "--verify").status == 0


@pytest.mark.parametrize("given_as", ["attacker", "defense"])
def test_a_whole_team_class_attacks_toward_plus_x_however_it_is_given(given_as):
    session = in_a_match(Northward) if given_as == "defense" else in_a_match(attacker=Northward)
    session.begin()
    while session.running and not session.frame().state.teams[1][1].vx:  # all wait for the drop
        session.step()
    _, *wings = session.frame().state.teams[1]  # the center runs into the other
    assert all(me.vx < 0 for me in wings)  # the away team's way in the first period


def test_a_team_with_no_skaters_in_a_shootout_is_not_asked():
    match = Match(MATCH, (Swarm(), Swarm()))
    match.board = replace(match.board, stage="shootout")
    match.finish(match.begin())
    assert len(match.board.shootout) == 1


@pytest.mark.parametrize("tick", [60, 61, 62])
@pytest.mark.parametrize(
    ("first", "then", "attacker"),
    [
        (Swarm, "fuzzy", None),
        ("fuzzy", Swarm, None),
        (Diarist, "fuzzy", None),
        ("fuzzy", "crisp", Swarm),
        (Swarm, "fuzzy", "skilled-varied"),
    ],
)
def test_any_defense_can_be_switched_for_any_other_at_any_tick_of_a_match(first, then, attacker, tick):
    session = in_a_match(first, attacker)
    session.begin()
    steps(session, tick)
    session.switch(then)
    steps(session, 60)
    session.abandon()
    assert replay.verify(session.recording()) is None


def test_a_player_has_the_attack_even_before_a_whole_team_defense():
    session = in_a_match(Northward, Rush)
    session.begin()
    assert not session.defenders.whole_team
    session.open_match(MATCH)
    session.begin()
    assert session.defenders.whole_team


def test_a_defense_that_is_not_on_the_ice_shows_no_decision_of_an_earlier_drill():
    session = Session()
    session.begin(SHOT)
    steps(session, 30)
    session.open_match(MATCH, (None, players.load(Swarm).build()))
    session.begin()
    for _ in range(40):
        session.step()
        assert session.defenders.mind(session.frame().state.tick).decision is None


def test_a_classs_words_are_shown_and_recorded():
    session = Session(Diarist)
    session.attack(SHOT)
    session.begin(SHOT)
    steps(session, 5)
    assert session.frame().mind.reasons == ("1 so far",)
    assert session.recording().frame(5).mind.reasons == ("0 so far",)


def test_a_classs_memory_and_the_built_in_one_both_last_through_switches_and_a_profile():
    session = Session(Diarist, profile="ann")
    session.attack(SHOT)
    session.switch("fuzzy")
    session.attack(SHOT)
    learned = session.defenders.defense.export_memory()
    session.switch(Diarist)
    session.attack(SHOT)
    later = Session(Diarist, profile="ann")
    assert later.defenders.defense.whistles == 2
    later.switch("fuzzy")
    assert later.defenders.defense.export_memory() == learned != Defense().export_memory()


def test_a_what_if_from_a_file_gives_a_class_the_memory_that_it_had(tmp_path):
    session = Session(Diarist)
    for _ in range(3):
        session.attack(SHOT)
    session.recording().save(tmp_path / "a.rec")
    saved = recording.load(tmp_path / "a.rec")
    ghost = replay.what_if(saved, 2, defense.load(Diarist))
    assert ghost.frame(5).mind.reasons == ("2 so far",)
    assert ghost.stretches[0].events == saved.stretches[2].events


def test_a_squad_leaves_its_defense_to_drill_as_before():
    used = defense.load("fuzzy").build()
    Match(MATCH.lasting(0.1), (Squad(used), squads(MATCH)[1])).play()
    used.forget()
    drills = Drill(used), Drill(defense.load("fuzzy").build())
    for drill in drills:
        drill.attack(SHOT)
    assert drills[0].checksum == drills[1].checksum


def test_a_users_own_tree_is_part_of_the_teams():
    session = in_a_match(OwnTree)
    session.begin()
    while session.running and not (mind := session.defenders.mind(session.frame().state.tick)).decision:
        session.step()
    assert {"retreat", "forecheck"} <= {label for _, label in mind.design.tree}


@pytest.mark.parametrize(
    "number", [0.25, "0.25", "+25E-2", np.float32(0.25), Fraction(1, 4), Decimal("0.25")]
)
def test_any_number_is_a_fixed_offset(number):
    assert defense.load(number).settings.offset == defense.load("elite", number).settings.offset == 0.25


def test_a_fuzzy_system_is_taken_in_any_form(tmp_path):
    system = load_rules("initial")
    fuzzy.save(system, path := tmp_path / "rules.toml")
    for given in (system, path, str(path), Settings(rules=system), Settings(rules=path)):
        assert defense.load(given).settings == defense.load("fuzzy", "initial").settings
    assert str(path) in defense.load(path).sources  # so that saving it reloads it
    assert defense.load(fuzzy.crisp(system)).settings.offset == "crisp"
    assert defense.load(Settings(offset=np.float64(0.5))).settings.offset == 0.5


def test_an_instance_brings_what_it_knows_and_is_left_as_it_was():
    mine = Diarist()
    mine.whistles = 4
    session = Session(mine)
    session.attack(SHOT)
    assert (session.defenders.defense.whistles, mine.whistles) == (5, 4)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (2, "offset: 2 is not from 0"),
        (float("nan"), "offset: nan is not from 0"),
        (True, "True is no defense"),
        ("", "'' is no defense"),
        (int, "must be a subclass"),
        (Settings(rules=object()), "settings: cannot use"),
    ],
)
def test_what_is_no_defense_is_named(given, cause):
    with pytest.raises(InputError, match=cause):
        defense.load(given)


def test_a_match_reloads_its_defense_in_play(tmp_path):
    (path := Path(tmp_path, "mine.toml")).write_text("offset = 0.1")
    session = in_a_match(path)
    session.begin()
    steps(session, 50)
    path.write_text("offset = 0.875")
    assert session.reload() and session.match_defenses[1].defense.settings.offset == 0.875
    steps(session, 50)
    session.abandon()
    assert replay.verify(session.recording()) is None


def test_a_match_feeds_the_profile_and_the_difficulty_and_has_a_what_if():
    session = Session(profile="ann", difficulty=Difficulty("auto"))
    match = session.open_match(MATCH.lasting(10))
    while len(session.difficulty.adjustments) < 2:
        session.attack()
    played = session.recording()
    attacks = sum(len(possessions(stretch, 0)) for stretch in played.stretches)
    assert Profile("ann").summary().attacks == attacks >= 2
    assert session.what_if("fuzzy").stretches[0].events == played.stretches[-1].events
    assert session.what_if("static").stretches[0].chunks != played.stretches[-1].chunks
    session.begin()
    assert match.skills == session.difficulty.skills()
    assert replay.verify(played) is None
