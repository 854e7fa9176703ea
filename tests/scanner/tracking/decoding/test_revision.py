"""A later card resolves an open question about which of two cards was played."""

import pytest

from attrition_tabletop.core.cards import Card
from attrition_tabletop.notation import read_war
from scanner.tracking import TrackerOptions
from scanner.tracking.transcript import Transcript
from tests.scanner.tracking.scene import ABOVE, BELOW, BONEYARD, LEFT, RIGHT, Scene, create_corners

LATER_TURNS = ["KH 10S", "AH 3C", "JD 4C", "9D 5C"]
LAST_TURNS = ["8D 2S", "7D 3S", "10D 4S", "9H 5S"]


def play_ambiguous_queen(opponent, later_turn, can_revise=True):
    """Return the scene and its transcript. The first turn has Q♠ or, less probably, Q♣."""
    scene = Scene(options=TrackerOptions(can_revise=can_revise))
    transcript, lines = Transcript(scene.tracker), []
    scene.ambiguous_cards = {"QS": "QC"}
    for turn in (f"{opponent} QS", *LATER_TURNS, later_turn, *LAST_TURNS):
        scene.play_turns([turn]).ambiguous_cards = {}
        lines += transcript.take_new_lines()
    return scene, [*lines, *transcript.take_final_lines()][:-1]


@pytest.mark.parametrize("opponent", ["KD", "6H"], ids=["casualty", "survivor"])
@pytest.mark.parametrize(("later", "first"), [("QS", "QC"), ("QC", "QS")])
def test_a_later_card_excludes_one_candidate(opponent, later, first):
    scene, lines = play_ambiguous_queen(opponent, f"7H {later}")
    assert lines == [f"{opponent} {first}", *LATER_TURNS, f"7H {later}", *LAST_TURNS]
    assert scene.tracker.questions == []


@pytest.mark.parametrize(("later_turn", "can_revise"), [("7H JS", True), ("7H QC", False)])
def test_an_unresolved_question_is_written(later_turn, can_revise):
    _, lines = play_ambiguous_queen("KD", later_turn, can_revise)
    assert [line for line in lines if line[0] != "#"] == ["KD QS", *LATER_TURNS, later_turn, *LAST_TURNS]
    assert sum("Which card was that?" in line for line in lines) == 1


def play_cleared_queen(opponent, other_card):
    """Q♠ or `other_card` meets `opponent`, and is cleared before a question is due. Black has five cards."""
    scene = Scene(read_war("resync red 20 black 5")).play_turns(["AD 6S"])
    scene.ambiguous_cards = {"QS": other_card}
    scene.play_turns([f"{opponent} QS"]).ambiguous_cards = {}
    return scene


def test_a_cleared_card_that_does_not_change_the_result_is_asked_about_when_the_war_ends():
    scene = play_cleared_queen("KD", "QC")
    assert scene.record[-1] == "KD QS"
    assert scene.play_turns(["AH 3C", "JD 4C"]).wait(8).question_texts == []
    scene.play_turns(["9D 5C"]).wait(8)
    assert list(scene.tracker.questions[0].answers) == ["Q♠", "Q♣", "Not played"]


def test_a_cleared_card_that_changes_the_result_is_asked_about_at_once():
    assert play_cleared_queen("JH", "10S").wait(4).question_texts == ["Which card was that?"]


@pytest.mark.parametrize("later", ["QS", "QC"])
def test_a_deferred_question_is_resolved_without_being_asked(later):
    scene = Scene()
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_turns(["KD QS"]).ambiguous_cards = {}
    scene.play_turns([*LATER_TURNS, f"7H {later}", *LAST_TURNS]).tracker.finish()
    assert (scene.tracker.questions, scene.question_texts) == ([], [])
    assert scene.record[0] == ("KD QC" if later == "QS" else "KD QS")


def test_a_deferred_question_is_asked_when_the_players_change_the_record():
    scene = play_cleared_queen("KD", "QC")
    scene.tracker.restart(scene.tracker.war.show(Card("AH")))
    assert scene.wait(1).question_texts == ["Turn 2 has Q♠, but that card may have been Q♣."]


@pytest.mark.parametrize("position", [RIGHT + 60, BONEYARD], ids=["pushed", "boneyard"])
def test_a_card_is_identified_where_it_is_moved_to(position):
    scene = Scene().play_turns(["2H 6C"]).put_card("2H", BONEYARD + BELOW / 4)
    for turn in LAST_TURNS:
        scene.play_cards(turn).clear_table(leave="2H")
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_cards("KD QS").cover_cards("QS", 0.4).positions.pop("QS")
    scene.put_card("QC", position).clear_table(leave="2H").tracker.finish()
    assert (scene.record[-1], scene.tracker.questions, scene.question_texts) == ("KD QC", [], [])


def test_a_candidate_that_is_visible_elsewhere_is_excluded():
    scene = Scene()
    scene.ambiguous_cards = {"3H": "3D"}
    scene.play_cards("9C 3H")
    scene.add_false_detection(
        "3H", 0.999, create_corners(LEFT + ABOVE), wait=1
    ).clear_table().tracker.finish()
    assert (scene.record, scene.tracker.questions) == (["9C 3D 3H"], [])


@pytest.mark.parametrize(("first_turn", "question_count"), [("5H 7S", 2), ("5H 7C", 0)])
def test_an_unsteady_suit_is_doubted_after_a_contradiction(first_turn, question_count):
    scene = Scene(read_war("AD 7S")).play_turns([*LATER_TURNS, first_turn]).put_card("8H")
    scene.confidences = {"JS": 0.996}
    scene.add_false_detection("JC", 0.9, create_corners(RIGHT), wait=0.1).put_card("JS").clear_table()
    scene.play_turns(["8D 2S"]).tracker.finish()
    assert scene.record[-3:-1] == ["5H 7C", "8H JS"]
    assert len(scene.tracker.questions) == question_count
