"""A card that was not detected in its turn is entered from later evidence."""

import pytest

from attrition_tabletop.core.cards import BySide, Card
from attrition_tabletop.war import War
from scanner.results import Sighting
from tests.scanner.tracking.scene import ABOVE, BONEYARD, LEFT, RIGHT, Scene, create_corners

OPENING = ["KD 9C", "5H 3C", "JH 7C", "QD 4S"]


def create_scene_with_boneyard():
    scene = Scene().play_cards("6H QS").clear_table(wait=0.4).put_card("6H", BONEYARD)
    for turn in OPENING:
        scene.play_cards(turn).clear_table(leave="6H")
    return scene


@pytest.mark.parametrize(("turn", "question_count"), [("AH 8S", 0), ("AH 5S 8S", 1)])
def test_an_undetected_casualty_is_entered_when_it_reaches_the_boneyard(turn, question_count):
    """With two black cards, their order is uncertain."""
    scene = create_scene_with_boneyard().play_cards(turn.removesuffix(" 8S")).wait(1)
    scene.clear_table(leave="6H", wait=0.5).put_card("8S", BONEYARD + 40)
    scene.play_cards("9H 2S").clear_table(leave="6H 8S").tracker.finish()
    assert (scene.record[-2:], len(scene.tracker.questions)) == ([turn, "9H 2S"], question_count)


def test_a_card_with_no_opponent_is_not_paired_after_it_has_gone_to_the_boneyard():
    scene = create_scene_with_boneyard().play_cards("2D").clear_table(leave="6H", wait=0.5)
    scene.put_card("2D", BONEYARD + 40).play_cards("5S 9H").clear_table(leave="6H 2D").tracker.finish()
    assert scene.record[-2:] == [OPENING[-1], "5S 9H"]
    assert [question.text for question in scene.tracker.questions] == [
        "The Two of Diamonds was seen, but no card against it, so it was not counted."
    ]


def test_an_undetected_survivor_is_entered_when_it_is_drawn_again():
    turns = ["3H AS", "4H AC", "5H KS", "6H KC", "7H QS", "8H QC"]
    later_turns = ["3D AS", "4D AC", "5D KS", "6D KC", "7D QS", "8D QC", "9D AS", "9H AC"]
    scene = Scene(War(army_sizes=BySide(26, 6))).play_turns([*turns[:4], "7H", *turns[5:], *later_turns])
    assert scene.question_texts[0].startswith("The Seven of Hearts was seen, but no card against it")
    assert (scene.record[-14:], scene.tracker.questions) == (turns + later_turns, [])


def test_a_clash_card_that_is_detected_only_as_the_turn_ends_is_entered_before_its_reinforcement():
    scene = Scene().play_turns(OPENING).cover_cards("5D", 0).put_card("5D", LEFT + 30)
    scene.single_corner_cards, scene.confidences = {"5D"}, {"5D": 0.996}
    scene.put_card("7S").put_card("QH", LEFT - 30).cover_cards("", 0.9).clear_table()
    assert scene.play_turns(["9H 2S", "8H 3S", "7H 6S"]).record[4] == "7S 5D QH"


def test_a_clash_card_that_is_detected_late_at_its_usual_position_precedes_the_reinforcement():
    scene = Scene().play_turns(OPENING).cover_cards("5C", 0).play_cards("5C AD")
    scene.put_card("QS", RIGHT + ABOVE, wait=1.5).cover_cards("", 1).clear_table().tracker.finish()
    assert (scene.record[-1], scene.tracker.questions) == ("5C AD QS", [])


def test_a_casualty_that_is_seen_only_in_the_boneyard_may_have_been_a_champion():
    scene = create_scene_with_boneyard().play_cards("8D 8C").wait(1).play_cards("AH 6C", 200j)
    scene.put_card("5S", RIGHT + ABOVE).clear_table(leave="6H", wait=0.5).put_card("JS", BONEYARD + 40)
    scene.tracker.finish()
    assert [question.text for question in scene.tracker.questions] == [
        "The Jack of Spades was seen only in the Boneyard, and was entered as a hidden casualty."
    ]


def test_two_casualties_that_are_laid_out_together_cause_no_question():
    scene = Scene().play_turns(OPENING)
    scene.put_card("9C", RIGHT, wait=0).put_card("3C", LEFT, wait=5).clear_table(wait=5)
    assert (scene.record, scene.question_texts) == (OPENING, [])


def test_a_turn_with_an_undetected_card_is_not_taken_for_a_counted_deck():
    scene = Scene().play_turns(OPENING).play_cards("2D").put_card("AH", LEFT + ABOVE, wait=1).clear_table()
    scene.play_turns(["7D 9S", "8H 3S"]).tracker.finish()
    assert scene.record == [*OPENING, "7D 9S", "8H 3S"]
    assert scene.tracker.questions[0].text.startswith("The Two of Diamonds was seen, but no card against it")


def test_an_uncertain_card_of_an_open_clash_is_no_part_of_a_spread():
    scene = Scene().play_turns(OPENING).put_card("AD")
    scene.ambiguous_cards = {"9C": "9S"}
    scene.put_card("9C")
    for index, code in enumerate(["3C", "7C", "4S"]):
        scene.put_card(code, 150 + 110 * index + 550j, wait=0)
    scene.wait(3).clear_table(leave="AD 9C").clear_table().tracker.finish()
    assert scene.record == [*OPENING, "AD 9S"]


def test_a_false_detection_of_a_clash_card_in_the_boneyard_does_not_end_its_turn():
    scene = create_scene_with_boneyard().play_cards("AH 8S")
    scene.add_false_detection("8S", 0.9, create_corners(BONEYARD + 30)[:1], wait=0.3)
    scene.false_sightings = [Sighting(Card("8S"), 0.9, create_corners(BONEYARD + 30)[:1])]
    scene.cover_cards("8S", 1).cover_cards("", 0.3).put_card("5S", RIGHT + ABOVE).false_sightings = []
    scene.clear_table(leave="6H").tracker.finish()
    assert (scene.record[-1], scene.tracker.questions) == ("AH 8S 5S", [])


def test_the_deck_order_decides_between_the_candidates_of_an_uncertain_card():
    scene = Scene().play_turns(["2H JS", *OPENING])
    scene.ambiguous_cards = {"JS": "10S"}
    scene.play_cards("7D JS").wait(3).clear_table()
    assert (scene.record[-1], scene.question_texts) == ("7D 10S", [])
