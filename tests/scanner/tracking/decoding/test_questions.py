"""The tracker asks about ambiguities and rule violations."""

from dataclasses import replace

import pytest

from attrition_tabletop.core.cards import BySide, Card
from attrition_tabletop.notation import read_war
from attrition_tabletop.war import War
from scanner.results import Sighting
from scanner.tracking import TrackerOptions
from tests.scanner.tracking.scene import ABOVE, BELOW, BONEYARD, LEFT, RIGHT, Scene


def answer_question(scene, label):
    (question,) = scene.tracker.questions
    scene.tracker.answer(question, label)
    assert scene.wait(6).tracker.questions == []
    return scene


def create_scene_with_layout(war=None):
    """Play three turns, from which the tracker learns the play area."""
    return (
        Scene(war)
        .play_cards("KH 10S")
        .clear_table()
        .play_cards("AH 3C")
        .clear_table()
        .play_cards("JD 4C")
        .clear_table()
    )


def test_an_ambiguous_card_is_withheld_and_causes_a_question():
    scene = Scene()
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_cards("6H QS").wait(3)
    assert scene.record == ["6H ..."]
    assert scene.question_texts == ["Which card was that?"]
    assert list(scene.tracker.questions[0].answers) == ["Q♠", "Q♣", "Not played"]
    assert answer_question(scene, "Q♣").record == ["6H QC ..."]


def test_an_ambiguous_card_causes_no_question_if_one_candidate_is_dead():
    scene = Scene(read_war("KH QS"))
    scene.ambiguous_cards = {"QS": "QC"}
    assert scene.play_cards("6H QS").clear_table().wait(8).record == ["KH QS", "6H QC"]
    assert scene.question_texts == []


def test_play_continues_past_a_question_and_a_late_answer_is_applied():
    scene = Scene()
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_cards("6H QS").wait(3).clear_table().play_turns(["KH 10S", "AH 3C", "JD 4C", "9D 5C", "8D 2S"])
    assert scene.record[0] == "6H QS"
    assert answer_question(scene, "Q♣").record == ["6H QC", "KH 10S", "AH 3C", "JD 4C", "9D 5C", "8D 2S"]


def test_a_dead_card_is_reported():
    scene = create_scene_with_layout(read_war("AD 7S\nQH 7C")).put_card("7S").wait(3)
    assert scene.question_texts == [
        "The Seven of Spades is already in the Boneyard, so it was not counted. It died in turn 1."
    ]
    assert answer_question(scene.clear_table(), "Taken off").play_cards("5H 9S").clear_table().record[
        -2:
    ] == ["JD 4C", "5H 9S"]


def test_a_dead_card_in_a_clash_may_be_the_other_suit():
    scene = (
        create_scene_with_layout(read_war("AD 7S"))
        .play_cards("5H 7S")
        .clear_table()
        .play_cards("9H 2S")
        .clear_table()
        .wait(4)
    )
    assert scene.question_texts[-1].endswith("Was it the Seven of Clubs?")
    assert answer_question(scene, "7♣").record[-2:] == ["5H 7C", "9H 2S"]


def test_a_challenge_with_no_reserves_is_reported():
    scene = Scene(War(reserves=BySide(0, 5))).play_cards("6H QS").put_card("KD", LEFT + ABOVE).wait(2)
    assert scene.question_texts == [
        "The King of Diamonds looks like a Challenge, but Red cannot challenge with no reserves left."
    ]
    assert answer_question(scene, "It starts the next Clash").record[-2:] == ["6H QS", "KD ..."]


def test_a_challenge_after_two_over_ace_is_reported():
    scene = Scene().play_cards("AH 2S").put_card("KD", LEFT + ABOVE).wait(2)
    assert "no Challenge after a Two beats an Ace" in scene.question_texts[0]
    assert answer_question(scene, "Taken back").record == ["AH 2S"]


@pytest.mark.parametrize("next_clash", ["9H 2S", "2S 9H"])
def test_a_card_whose_opponent_was_missed_is_reported_and_affects_no_other_turn(next_clash):
    scene = (
        Scene()
        .play_cards("KH 10S")
        .clear_table()
        .play_cards("6H")
        .clear_table()
        .play_cards(next_clash)
        .clear_table()
    )
    scene.play_cards("8H 3S").clear_table().play_cards("7H 4S").clear_table().wait(6)
    assert scene.record == ["KH 10S", next_clash, "8H 3S", "7H 4S"]
    assert [question.text for question in scene.tracker.questions] == [
        "The Six of Hearts was seen, but no card against it, so it was not counted."
    ]


def test_a_missed_champion_is_reported():
    scene = (
        create_scene_with_layout()
        .play_cards("9D 9C")
        .wait(2)
        .play_cards("4H", BELOW)
        .clear_table()
        .play_cards("2S 9H")
        .clear_table()
        .wait(8)
    )
    assert scene.question_texts


def test_one_index_in_a_single_frame_causes_a_question_and_is_not_entered():
    scene = Scene().play_cards("6H QS")
    scene.single_corner_cards = {"KD"}
    scene.put_card("KD", LEFT + ABOVE, wait=0.1).cover_cards("KD", 1).clear_table().wait(6)
    assert scene.record == ["6H QS ..."]
    assert scene.question_texts == ["Was the King of Diamonds played as the Reinforcement?"]
    assert answer_question(scene, "K♦").record == ["6H QS KD"]


@pytest.mark.parametrize("label", ["Q♠", "Q♣"])
def test_a_low_confidence_card_causes_a_question(label):
    scene = Scene(options=TrackerOptions(can_revise=False))
    scene.confidences = {"QS": 0.88}
    for clash in ("6H QS", "KH 10S", "AH 3C", "JD 4C"):
        scene.play_cards(clash).clear_table()
    assert scene.question_texts == ["Which card was that?"]
    assert answer_question(scene, label).tracker.war.turns[0].cards[1].symbol == label


@pytest.mark.parametrize(
    ("confidence", "expected_questions"), [(0.99, ["Which card was that?"]), (0.9999, [])]
)
def test_a_conflicting_corner_causes_a_question_below_the_maximum_confidence(confidence, expected_questions):
    def add_conflicting_corner(look):
        cards = [sighting for sighting in look.cards if sighting.card is not Card("3C")]
        for club in set(look.cards) - set(cards):
            corner = replace(club.corners[0], x=club.corners[1].x)
            cards += [replace(club, confidence=confidence), Sighting(Card("3S"), 0.96, (corner,))]
        scene.tracker.see(look._replace(cards=tuple(cards)))

    scene = Scene(options=TrackerOptions(can_revise=False))
    scene.see = add_conflicting_corner
    for clash in ("8D 3C", "KH 10S", "AH 4C", "JD 5C"):
        scene.play_cards(clash).clear_table()
    assert scene.question_texts == expected_questions


@pytest.mark.parametrize(("position", "turn"), [(LEFT + ABOVE, "6H QS KD"), (BONEYARD, "6H QS")])
def test_a_dead_candidate_is_improbable_only_among_the_cards_of_a_turn(position, turn):
    scene = Scene(read_war("2H 9S\nAD 8S")).play_cards("6H QS")
    scene.ambiguous_cards = {"2H": "KD"}
    scene.put_card("2H", position, wait=1.5).clear_table().tracker.finish()
    assert scene.record[-1] == turn


def test_an_uncertain_card_is_not_taken_for_the_last_survivor():
    scene = create_scene_with_layout().play_turns(["5H QC"]).play_cards("JH 5C")
    scene.ambiguous_cards = {"QC": "QS"}
    scene.put_card("QC", RIGHT + ABOVE, wait=1.5).clear_table().tracker.finish()
    assert (scene.record[-1], scene.tracker.questions) == ("JH 5C QS", [])


def test_an_uncertain_card_that_does_not_change_the_result_is_not_asked_about_while_play_goes_on():
    scene = create_scene_with_layout()
    scene.ambiguous_cards = {"6H": "6D"}
    scene.put_card("6H", wait=1.5).put_card("QS", wait=1.5).put_card("KD", LEFT + ABOVE).clear_table()
    assert (scene.record[-1], scene.question_texts) == ("6H QS KD", [])


def test_a_clear_glimpse_is_kept_when_its_card_is_put_away():
    scene = Scene().play_cards("4D 10S").put_card("9D", LEFT + ABOVE, wait=0.1).cover_cards("9D", 1)
    scene.clear_table(wait=0.4).cover_cards("", 0).put_card("9D", BONEYARD).play_cards("QH KS")
    scene.clear_table(leave="9D").tracker.finish()
    assert (scene.record, scene.tracker.questions) == (["4D 10S 9D", "QH KS"], [])


def test_a_video_that_ends_one_card_early_asks_about_that_besides_other_questions():
    scene = Scene(War(army_sizes=BySide(4, 9))).play_turns(["6H QS", "7H KS", "8H", "5H AS"])
    scene.tracker.finish()
    assert scene.tracker.questions[-1].text.startswith("Is the War over?")
