import pytest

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
