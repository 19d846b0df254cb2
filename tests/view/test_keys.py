import pytest
from hypothesis import given
from hypothesis import strategies as st

from hockey.errors import InputError
from hockey.view.keys import ACTIONS, Keys


def test_a_taken_key_is_traded_and_the_choice_outlasts_the_run():
    keys = Keys.of_user()
    keys.bind("pass", "SPACE")
    again = Keys.of_user()
    assert (again.bound["pass"], again.bound["shoot"]) == ("SPACE", ACTIONS["pass"][1])
    again.reset()
    assert Keys.of_user().bound == Keys().bound


def test_a_file_may_name_few_keys_in_any_case(tmp_path):
    (path := tmp_path / "window.toml").write_text('[keys]\nPass = "j"')
    assert Keys(path).bound == Keys().bound | {"pass": "J"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[keys]\nfly = "J"', "keys.fly: unknown action"),
        ('[keys]\npass = "J"\nshoot = "J"', 'keys.shoot: "J" is taken by pass'),
        ('[keys]\npass = "escape"', "taken by the menus"),
        ('[keys]\npass = "spacebar"', 'unknown key "SPACEBAR"'),
        ("version = 2", "version"),
    ],
)
def test_a_wrong_file_is_named_with_its_cause(tmp_path, text, cause):
    (path := tmp_path / "window.toml").write_text(text)
    with pytest.raises(InputError, match=f"window.toml: .*{cause}"):
        Keys(path)


FIRST_KEYS = {action: key for action, (_, key) in ACTIONS.items() if action[:4] not in ("burs", "deke")}
FRENCH = {"Q": "A", "W": "Z", "A": "Q", "Z": "W", "SEMICOLON": "M", "M": "COMMA", "COMMA": "SEMICOLON"}
FRENCH |= {"PERIOD": "COLON", "SLASH": "EXCLAMATION"}


def saved(path, keys):
    path.write_text(
        "version = 1\nmuted = true\n[keys]\n" + "".join(f'{a} = "{k}"\n' for a, k in keys.items())
    )
    return Keys(path)


@given(st.permutations([*FIRST_KEYS.values(), "E", "LSHIFT", "RSHIFT", "SEMICOLON", "J"]))
def test_a_file_from_before_burst_and_deke_keeps_every_choice_and_they_get_free_keys(tmp_path_factory, order):
    chosen = dict(zip(FIRST_KEYS, order, strict=False))
    keys = saved(tmp_path_factory.mktemp("keys") / "window.toml", chosen)
    assert chosen.items() <= keys.bound.items() and len(set(keys.bound.values())) == len(ACTIONS)
    keys.save()
    assert (Keys(keys.path).bound, Keys(keys.path).muted) == (keys.bound, True)


def test_on_azerty_the_keys_of_play_keep_their_places_and_a_files_choices_stand(tmp_path):
    (keys := Keys()).fit(FRENCH)
    assert [keys.bound[each] for each in ("up", "left", "switch", "deke2", "mute")] == [*"ZQAMX"]
    keys = saved(tmp_path / "window.toml", FIRST_KEYS | {"up": "E"})
    keys.fit(FRENCH)
    assert [keys.bound[each] for each in ("up", "left", "mute", "shoot2")] == ["E", "A", "M", "COLON"]
    assert len(set(keys.bound.values())) == len(ACTIONS)
