import copy
import pickle

import pytest

from hockey.game import recording, scenarios
from hockey.game.session import Outputs, Session


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
@pytest.mark.parametrize("defense", ["static", "elite"])
def test_a_session_copied_in_play_goes_on_alike_and_leaves_the_file_alone(defense, clone, tmp_path):
    play, path = scenarios.load("give-and-go"), tmp_path / "drill.rec"
    session = Session(defense, outputs=Outputs(path))
    session.attack(play)
    session.begin(play)
    for _ in range(60):
        session.step()
    twin = clone(session)
    for each in (session, twin):
        while each.running:
            each.step()
        each.attack(play)
    assert twin.drill.summary() == session.drill.summary()
    twin.attack(play)
    twin.outputs.close()
    session.outputs.close()
    assert len(recording.load(path).stretches) == 3
