"""A Reinforcement that is shown briefly is entered or causes a question, even if only one index is read."""

import pytest

from tests.scanner.tracking.scene import ABOVE, LEFT, Scene, create_corners

QUESTION = "Was the Five of Diamonds played as the Reinforcement?"


def show_briefly(confidence, seconds, position=LEFT + ABOVE, is_single_corner=True):
    scene = Scene().play_turns(["KH 10S", "AH 3C"]).play_cards("6H QS")
    scene.confidences, scene.single_corner_cards = {"5D": confidence}, {"5D"} if is_single_corner else set()
    scene.put_card("5D", position, seconds).clear_table(leave="6H QS").clear_table(wait=6)
    return scene


@pytest.mark.parametrize(("confidence", "seconds"), [(0.975, 0.3), (0.988, 0.2), (0.995, 0.4)])
def test_one_clear_index_in_two_frames_is_entered(confidence, seconds):
    scene = show_briefly(confidence, seconds)
    assert (scene.record[-1], scene.question_texts) == ("6H QS 5D", [])


def test_two_indices_in_one_frame_are_entered():
    scene = show_briefly(0.999, 0.1, is_single_corner=False)
    assert (scene.record[-1], scene.question_texts) == ("6H QS 5D", [])


@pytest.mark.parametrize(
    ("confidence", "seconds", "position"),
    [(0.95, 0.3, LEFT + ABOVE), (0.97, 0.1, LEFT + ABOVE), (0.97, 0.3, LEFT + 30 + 20j)],
)
def test_one_weak_index_causes_a_question(confidence, seconds, position):
    assert show_briefly(confidence, seconds, position).question_texts == [QUESTION]


def test_a_very_weak_index_on_an_object_that_stays_causes_a_question():
    scene = show_briefly(0.86, 1.2).play_turns(["JD 4C", "9H 2S", "8H 3S", "7H 4S"])
    scene.tracker.finish()
    assert (
        scene.tracker.questions[0].text == "Something lay next to the Queen of Spades, and could not be read."
    )
    assert scene.tracker.find_turn_number(scene.tracker.questions[0]) == 3


def test_a_false_index_on_the_bare_table_is_ignored():
    scene = Scene().play_turns(["KH 10S", "AH 3C"]).play_cards("6H QS")
    scene.add_false_detection("5D", 0.96, create_corners(LEFT + ABOVE)[:1], 0.3).wait(1).clear_table(wait=6)
    assert (scene.record[-1], scene.question_texts) == ("6H QS", [])
