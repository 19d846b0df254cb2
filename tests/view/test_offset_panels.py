"""The offset's panels, live and in a replay, with any number of inputs."""

import pytest

from hockey import defense, fuzzy
from hockey.game import recording


def save_rules(names):
    sets = [{"name": "low", "ramp_down": [0, 1]}, {"name": "high", "ramp_up": [0, 1]}]
    variables = [{"name": name, "range": [0, 1], "sets": sets} for name in (*names, "offset")]
    rules = [f"if {names[-1]} is {label} then offset is {label}" for label in ("low", "high")]
    fuzzy.save(
        fuzzy.from_dict({"inputs": variables[:-1], "outputs": variables[-1:], "rules": rules}), "rules.toml"
    )


@pytest.mark.parametrize("count", [1, 3, len(defense.INPUTS)])
def test_each_input_is_shown_with_its_value_and_recorded(player, count):
    names = list(defense.INPUTS)[-count:]
    save_rules(names)
    me = player("pass-and-shot", defense="rules.toml")
    me.tap("6", "7")
    me.wait(2)
    frame, texts = me.session.frame(), [each.text for each in me.look()]
    values = frame.mind.decision.inputs
    assert all(f"{name} {value:.2f}" in texts for name, value in zip(names, values, strict=True))
    me.finish()
    me.session.last.save("played.rec")
    assert recording.load("played.rec").frame(frame.state.tick).mind.decision.inputs == pytest.approx(
        values, abs=1e-6
    )


def test_the_plot_over_time_outlasts_a_reload_with_other_inputs(player):
    save_rules(["speed"])
    me = player("pass-and-shot", defense="rules.toml")
    me.wait(1)
    save_rules(["distance", "heat", "angle"])
    me.wait(1)
    decision = me.session.frame().mind.decision
    assert len(decision.inputs) == 3 and f"fuzzy {decision.offset:.2f}" in me.reads()
