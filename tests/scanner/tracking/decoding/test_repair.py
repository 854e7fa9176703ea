"""The deck order answers questions about a missed or a false card, and names the turn of other faults."""

import pytest

from attrition_tabletop.core.cards import BySide
from attrition_tabletop.war import War
from scanner.tracking import TrackerOptions
from tests.scanner.tracking.scene import ABOVE, BONEYARD, LEFT, RIGHT, Scene

# Each side draws ten cards, of which five survive, and then draws those in the same order.
FIRST_TURNS = ["AH 3S", "3H 8S", "KH 4S", "4H AS", "QH 5S", "5H KS", "JH 6S", "6H QS", "10H 7S", "7H JS"]
LATER_TURNS = ["AH 8S", "KH AS", "QH KS", "JH QS"]


def start_war(red_size=10, can_revise=True):
    """Play five turns, with a face-up Boneyard."""
    scene = Scene(War(army_sizes=BySide(red_size, 10)), options=TrackerOptions(can_revise=can_revise))
    scene.play_cards(FIRST_TURNS[0]).clear_table(wait=0.4).put_card("3S", BONEYARD)
    return play_turns(scene, FIRST_TURNS[1:5])


def play_turns(scene, turns):
    for turn in turns:
        scene.play_cards(turn).clear_table(leave="3S")
    return scene


def finish_war(scene):
    play_turns(scene, [*FIRST_TURNS[6:], *LATER_TURNS]).tracker.finish()
    return scene.record[-9], scene.question_texts, scene.tracker.questions


@pytest.mark.parametrize(("red_size", "turn"), [(10, "5H KS"), (11, "5H KS 9D")], ids=["false", "played"])
@pytest.mark.parametrize("confidence", [0.95, 0.975], ids=["less probable", "more probable"])
def test_the_deck_order_decides_whether_a_weak_index_was_a_reinforcement(red_size, turn, confidence):
    scene = start_war(red_size).play_cards("5H KS")
    scene.single_corner_cards, scene.confidences = {"9D"}, {"9D": confidence}
    scene.put_card("9D", LEFT + ABOVE, wait=0.3).clear_table(leave="5H KS 3S", wait=0.5).clear_table(
        leave="3S"
    )
    assert finish_war(scene) == (turn, [], [])


def put_away_unseen_reinforcement(scene):
    scene.play_cards("5H KS").clear_table(leave="3S", wait=0.5)
    scene.confidences = {"9D": 0.99}
    return scene.put_card("9D", BONEYARD + 40)


def test_a_reinforcement_that_is_seen_only_in_the_boneyard_is_entered():
    assert finish_war(put_away_unseen_reinforcement(start_war(11))) == ("5H KS 9D", [], [])


def test_an_unseen_reinforcement_is_entered_if_the_card_that_it_beat_goes_to_the_boneyard():
    scene = Scene(War(army_sizes=BySide(26, 6))).play_cards("3H 8S").clear_table(wait=0.4)
    scene.put_card("3H", BONEYARD)
    for turn in ["4H AS", "5H KS", "6H QS", "7H JS", "8H 10S", "9H 8S"]:
        scene.play_cards(turn).clear_table(leave="3H", wait=0.5)
    scene.put_card("9H", BONEYARD + 40)
    for turn in ["3D KS", "4D QS", "5D JS", "6D 10S"]:
        scene.play_cards(turn).clear_table(leave="3H 9H")
    scene.tracker.finish()
    assert (scene.record[6], scene.question_texts, scene.tracker.questions) == ("9H 8S AS", [], [])


def test_the_due_card_is_entered_against_a_card_with_no_opponent():
    scene = play_turns(start_war(), [*FIRST_TURNS[5:], "AH", *LATER_TURNS[1:]])
    assert (scene.record[-4:], scene.question_texts) == (LATER_TURNS, [])


def test_an_unseen_clash_card_is_entered_before_a_reinforcement_that_won():
    scene = Scene(War(army_sizes=BySide(26, 5))).play_turns(["3H AS", "4H KS", "5H QS"]).put_card("9H")
    scene.cover_cards("8S", 0).put_card("8S", wait=1.2).put_card("JS", RIGHT + ABOVE).clear_table()
    scene.cover_cards("", 0).play_turns(["6H AS", "7H KS", "3D QS", "4D 8S", "5D JS", "6D AS", "7D KS"])
    scene.tracker.finish()
    assert (scene.record[-8], scene.tracker.questions) == ("9H 8S JS", [])


def test_a_candidate_that_is_drawn_when_the_other_is_due_corrects_it():
    scene = Scene(War(army_sizes=BySide(10, 10))).play_turns(FIRST_TURNS[:2])
    scene.ambiguous_cards = {"9H": "KH"}
    scene.play_turns(["9H 4S"]).ambiguous_cards = {}
    scene.play_turns([*FIRST_TURNS[3:], *LATER_TURNS]).tracker.finish()
    assert (scene.record[-12], scene.tracker.questions) == ("KH 4S", [])


def test_a_card_in_the_boneyard_is_asked_about_if_the_record_cannot_be_revised():
    scene = play_turns(put_away_unseen_reinforcement(start_war(11, can_revise=False)), FIRST_TURNS[6:])
    assert scene.question_texts == [
        "The Nine of Diamonds went to the Boneyard after a Concede, but was not counted."
    ]


def test_a_deferred_reinforcement_is_asked_about_when_the_players_change_the_record():
    scene = play_turns(put_away_unseen_reinforcement(start_war(11)), FIRST_TURNS[6:])
    scene.tracker.restart(scene.tracker.war)
    assert scene.wait(1).question_texts == ["The Nine of Diamonds may be missing in turn 6."]


def test_an_unpaired_card_is_not_made_the_reinforcement_of_the_turn_before():
    scene = play_turns(start_war(11), ["5H KS", "9D"])
    turn, question_texts, _ = finish_war(scene)
    assert turn == "5H KS"
    assert question_texts[0].startswith("The Nine of Diamonds was seen, but no card against it")


def test_the_boneyard_corrects_the_suit_of_a_casualty():
    scene = start_war().play_cards("5D KS").clear_table(leave="3S", wait=0.5).put_card("5H", BONEYARD + 40)
    play_turns(scene, FIRST_TURNS[6:9]).tracker.finish()
    (question,) = scene.tracker.questions
    assert list(question.answers) == ["5♦", "5♥", "Not played"]
    scene.tracker.answer(question, "5♥")
    assert scene.record[-4] == "5H KS"


def test_a_large_constant_displacement_is_not_taken_for_a_shuffle():
    scene = Scene(War(army_sizes=BySide(13, 13))).play_turns([*FIRST_TURNS, *LATER_TURNS])
    scene.tracker.finish()
    assert "came up out of its turn" in scene.tracker.questions[0].text
