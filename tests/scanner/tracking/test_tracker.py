"""Ordinary play, which must cause no question."""

import pytest

from attrition_tabletop.core.cards import BySide, Card
from attrition_tabletop.notation import read_war
from attrition_tabletop.war import War
from tests.scanner.tracking.scene import ABOVE, BELOW, BONEYARD, LEFT, RIGHT, Scene

RED_HAS_ONE_CARD = "resync red 1 black 9"


@pytest.fixture
def scene():
    scene = Scene()
    yield scene
    assert scene.wait(10).question_texts == []


def test_a_card_is_entered_after_two_matching_frames(scene):
    assert scene.play_turns(["KH 10S"]).put_card("6H", wait=0.1).record == ["KH 10S"]
    assert scene.wait(0.1).record == ["KH 10S", "6H ..."]


@pytest.mark.parametrize(("gap", "delay"), [(0.1, 0.2), (0.6, 0.2), (1, 2), (2, 3.5)])
def test_the_first_clash_is_entered_when_a_third_laid_out_card_is_overdue(scene, gap, delay):
    assert scene.put_card("6H", wait=gap).put_card("QS", wait=delay - 0.2).record == []
    assert scene.wait(0.2).record == ["6H QS ..."]


@pytest.mark.parametrize("interval", [0.9, 2.5])
def test_cards_that_are_laid_out_are_never_entered(scene, interval):
    for index, code in enumerate(["6H", "QS", "KD", "4C", "9D", "JS"]):
        scene.put_card(code, 200 + 170 * index + 300j, wait=0)
        for _ in range(round(interval * 10)):
            assert scene.wait(0.1).record == []
    assert scene.wait(5).clear_table().record == []


def test_a_concede_is_kept_while_its_casualty_is_occluded_in_the_boneyard(scene):
    scene.play_cards("6H QS").clear_table(wait=0.5).put_card("6H", BONEYARD)
    assert scene.cover_cards("6H", 1).record == ["6H QS"]


def test_a_card_in_a_single_frame_is_not_entered(scene):
    assert scene.put_card("6H", wait=0.1).clear_table().play_cards("KH 10S").clear_table().record == [
        "KH 10S"
    ]


def test_a_cleared_table_is_a_concede(scene):
    assert scene.play_cards("6H QS").wait(20).record == ["6H QS ..."]
    assert scene.clear_table(wait=0.5).record == ["6H QS"]


def test_one_more_card_of_the_losers_colour_is_a_challenge(scene):
    assert scene.play_cards("6H QS").put_card("KD", LEFT + ABOVE, wait=0.2).record == ["6H QS KD"]


def test_a_reinforcement_may_cover_the_beaten_card(scene):
    scene.play_cards("6H QS").cover_cards("6H", 0.3).put_card("KD", LEFT + 10, wait=0.3)
    assert scene.record == ["6H QS KD"]


def test_hands_over_both_cards_are_not_a_concede(scene):
    assert scene.play_cards("6H QS").cover_cards("6H QS", 3).record == ["6H QS ..."]
    assert scene.cover_cards("", 0.5).put_card("KD", LEFT + ABOVE).record == ["6H QS KD"]


def test_a_concede_is_retracted_if_the_cards_were_only_occluded(scene):
    assert scene.play_cards("6H QS").cover_cards("6H QS", 6).record == ["6H QS"]
    assert scene.cover_cards("", 0.5).put_card("KD", LEFT + ABOVE).record == ["6H QS KD"]


@pytest.mark.parametrize("gap", [0, 0.3, 12])
def test_the_cards_of_a_clash_may_land_with_any_gap(scene, gap):
    assert scene.put_card("6H", wait=gap).put_card("QS").clear_table().record == ["6H QS"]


@pytest.mark.parametrize("leftover", ["6H", "QS"])
def test_a_leftover_card_does_not_make_the_next_clash_a_challenge(scene, leftover):
    scene.play_cards("6H QS").clear_table(leave=leftover).play_cards("KD 9C", BELOW).clear_table()
    assert scene.record == ["6H QS", "KD 9C"]


def test_a_clash_beside_an_uncleared_turn_is_not_a_challenge(scene):
    scene.play_cards("6H QS").play_cards("KD 9C", BELOW).clear_table().play_cards(
        "5H 3C"
    ).clear_table().play_cards("8H 4C").clear_table()
    assert scene.record == ["6H QS", "KD 9C", "5H 3C", "8H 4C"]


def test_a_nudged_card_is_not_played_twice(scene):
    scene.play_cards("6H QS").cover_cards("6H", 0.6).put_card("6H", LEFT + 50, wait=0).cover_cards("", 1)
    assert scene.put_card("KD", LEFT + ABOVE).record == ["6H QS KD"]


@pytest.mark.parametrize("shift", [40 + 10j, 250 - 90j])
def test_a_camera_shift_loses_no_card(scene, shift):
    assert scene.play_cards("6H QS").shift_camera(shift).put_card("KD", LEFT + ABOVE + shift).record == [
        "6H QS KD"
    ]


def test_a_last_card_tracked_through_a_camera_shift_is_not_replayed_by_a_nudge():
    scene = Scene(War(army_sizes=BySide(5, 1))).play_cards("KD AS")
    scene.positions = {code: position - 80 for code, position in scene.positions.items()}
    scene.wait(1).clear_table(leave="AS").put_card("QH", LEFT - 80).cover_cards("AS", 0.6)
    scene.put_card("AS", RIGHT - 110, wait=0).cover_cards("", 1).put_card(
        "KH", LEFT - 80 + ABOVE
    ).clear_table(leave="AS", wait=6)
    assert (scene.record, scene.question_texts) == (["KD AS", "QH AS KH"], [])


def test_cards_in_a_face_up_boneyard_are_not_played(scene):
    scene.play_cards("6H QS").clear_table(wait=0.4).put_card("6H", BONEYARD).play_cards("KD 9C").clear_table(
        leave="6H", wait=0.4
    )
    scene.put_card("9C", BONEYARD + 40).cover_cards("6H 9C", 5).cover_cards("", 1).play_cards(
        "5H 3C"
    ).clear_table(leave="6H 9C")
    assert scene.record == ["6H QS", "KD 9C", "5H 3C"]


def test_a_battle_is_tracked_through_its_layers_and_casualties(scene):
    scene.play_cards("8D 8C").wait(2).play_cards("5H 5S", BELOW).wait(2).play_cards("AD 3C", ABOVE)
    for index, code in enumerate(["2C", "9S", "JC", "4S"]):
        scene.put_card(code, RIGHT + 200 + 70j * index)
    assert scene.record == ["8D 8C 5H 5S AD 3C 2C 9S JC 4S"]


def test_casualties_may_be_shown_all_at_once_in_a_fan(scene):
    scene.play_cards("9D 9C").wait(2).play_cards("4H JS", BELOW)
    scene.single_corner_cards = {"7D"}
    scene.put_card("7D", LEFT - 200, wait=0).put_card("2H", LEFT - 170, wait=0.5).clear_table()
    assert scene.record == ["9D 9C 4H JS 7D 2H"]


def test_casualties_that_are_never_shown_stay_unknown(scene):
    scene.play_cards("9D 9C").wait(2).play_cards("4H JS", BELOW).clear_table().play_cards(
        "KH 10S"
    ).clear_table()
    assert scene.record == ["9D 9C 4H JS ? ?", "KH 10S"]


@pytest.mark.parametrize("picked_up", ["", "KH"])
def test_a_one_card_deck_plays_the_same_card_again(picked_up):
    scene = Scene(read_war(RED_HAS_ONE_CARD))
    scene.play_cards("KH 5S").clear_table(leave="" if picked_up else "KH").wait(1).play_cards(
        f"{picked_up} 7S"
    ).clear_table()
    assert [set(turn.cards) for turn in scene.tracker.war.turns] == [
        {Card("KH"), Card("5S")},
        {Card("KH"), Card("7S")},
    ]
    assert scene.wait(10).question_texts == []


def test_a_last_card_that_was_picked_up_and_put_down_again_is_a_new_clash():
    scene = Scene(read_war("resync red 9 black 1")).play_cards("8H KC").clear_table(leave="8H").wait(1)
    scene.put_card("AD", LEFT + ABOVE, wait=1).put_card("KC", RIGHT).wait(1).clear_table().wait(10)
    assert scene.record[-2:] == ["8H KC", "AD KC"]


@pytest.mark.parametrize("overlapping", [False, True])
def test_a_last_card_that_returns_just_after_its_opponent_is_a_new_clash(overlapping):
    """If one corner was on the remaining card, only the other corner's position becomes bare."""
    position = LEFT + 90 + 100j if overlapping else RIGHT
    scene = (
        Scene(read_war("resync red 9 black 1"))
        .play_cards("8H")
        .put_card("KC", position)
        .clear_table(leave="8H", wait=1.5)
    )
    scene.put_card("AD", LEFT + ABOVE, wait=0.1).put_card("KC", position, wait=1.5).clear_table().wait(10)
    assert scene.record[-2:] == ["8H KC", "AD KC"]


@pytest.mark.parametrize(
    ("shift", "question_texts"), [(0, []), (20, ["How was the Ace of Diamonds played?"])]
)
def test_a_last_card_that_reappears_with_another_causes_a_question_only_if_moved(shift, question_texts):
    scene = Scene(read_war("resync red 9 black 1")).play_cards("8H KC").cover_cards("KC", 1.2)
    scene.cover_cards("", 0).put_card("KC", RIGHT + shift, wait=0).put_card("AD", LEFT + ABOVE, wait=8)
    assert scene.question_texts[:1] == question_texts


def test_a_false_positive_does_not_move_the_start_time_of_the_real_card():
    scene = Scene()
    scene.single_corner_cards, scene.confidences = {"2D"}, {"2D": 0.88}
    scene.put_card("2D", LEFT + ABOVE - 40).play_cards("3H KC")
    scene.single_corner_cards, scene.confidences = set(), {}
    assert scene.put_card("2D", LEFT + ABOVE).clear_table().wait(5).record == ["3H KC 2D"]


def test_putting_the_cards_away_after_a_tie_does_not_change_the_result():
    scene = (
        Scene(read_war("resync red 1 black 2")).play_cards("AH KS").clear_table(leave="AH").play_cards("AS")
    )
    scene.clear_table(leave="AH", wait=0.5).put_card("AS", BONEYARD).wait(9)
    assert scene.record[-2:] == ["AH KS", "AS AH"]


def test_a_war_ends_without_its_last_battle_being_cleared():
    scene = Scene(read_war("resync red 4 black 9"))
    scene.play_cards("9D 9C").wait(2).play_cards("4H JS", BELOW).wait(9)
    assert scene.tracker.is_over
    assert scene.tracker.war.outcome.margin == 9


def test_a_card_in_view_from_the_start_is_not_played():
    scene = Scene(initial_cards={"5D": BONEYARD})
    scene.play_cards("KH 10S").clear_table(leave="5D", wait=2)
    scene.play_cards("6H QS").shift_camera(30).clear_table(leave="5D", wait=2)
    assert scene.record == ["KH 10S", "6H QS"]
    assert scene.wait(10).question_texts == []


def test_two_simultaneous_cards_are_a_clash_even_before_the_last_turn_is_cleared():
    scene = (
        Scene()
        .play_cards("6H 3C")
        .put_card("8C", RIGHT + BELOW, wait=0.1)
        .put_card("3H", LEFT + BELOW, wait=0.3)
    )
    assert scene.clear_table(leave="8C 3H").clear_table().play_cards("KH 10S").clear_table().record == [
        "6H 3C",
        "3H 8C",
        "KH 10S",
    ]


def test_a_last_card_that_is_pushed_under_the_hand_with_the_reinforcement_is_no_new_clash():
    scene = Scene(read_war("resync red 9 black 1")).play_cards("7D AC").cover_cards("AC", 2)
    scene.cover_cards("", 0).put_card("AC", RIGHT + 20, wait=0).put_card("QH", LEFT + ABOVE, wait=2)
    scene.clear_table().play_turns(["KD AC"]).tracker.finish()
    assert scene.record[-2:] == ["7D AC QH", "KD AC"]
