"""A question is answered by showing its card again."""

import pytest

from scanner.tracking import TrackerOptions
from tests.scanner.tracking.scene import ABOVE, BELOW, LEFT, RIGHT, Scene

OPENING = ["KH 10S", "AH 3C", "JD 4C"]


def ask_which_card():
    scene = Scene(options=TrackerOptions(is_interactive=True)).play_turns(OPENING)
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_cards("6H QS").wait(3).ambiguous_cards = {}
    assert scene.tracker.questions[0].instruction == "Show it to the camera again."
    return scene.clear_table(wait=0).wait(1)


@pytest.mark.parametrize("code", ["QS", "QC", "KC"])
def test_the_shown_card_is_the_answer_and_is_not_played_again(code):
    scene = ask_which_card().put_card(code, RIGHT + BELOW, wait=1.5).clear_table(wait=2)
    assert (scene.record, scene.tracker.questions) == ([*OPENING, f"6H {code}"], [])
    assert scene.play_turns(["9D 2S"]).wait(10).record[-2:] == [f"6H {code}", "9D 2S"]
    assert scene.tracker.questions == []


def test_a_candidate_that_waits_for_its_opponent_is_played():
    scene = (
        ask_which_card().put_card("QC", wait=3).put_card("9D").clear_table().play_turns(["8D 2S", "7D 5S"])
    )
    scene.tracker.finish()
    assert scene.record[3:5] == ["6H QS", "QC 9D"]


def test_showing_a_briefly_seen_reinforcement_confirms_it():
    scene = Scene(options=TrackerOptions(is_interactive=True)).play_turns(OPENING).play_cards("6H QS")
    scene.single_corner_cards = {"KD"}
    scene.put_card("KD", LEFT + ABOVE, wait=0.1).cover_cards("KD", 1).clear_table().cover_cards("", 7)
    assert scene.tracker.questions[0].instruction == "If so, show it to the camera again."
    scene.put_card("KD", LEFT, wait=1.5).clear_table(wait=6)
    assert (scene.record[-1], scene.tracker.questions) == ("6H QS KD", [])
