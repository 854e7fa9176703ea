"""Turns that were played while the camera could not see are recovered from a spread Boneyard."""

import pytest

from attrition_tabletop.core.cards import BySide, Card
from tests.scanner.tracking.scene import ABOVE, BELOW, LEFT, Scene

OPENING = ["KH 10S", "AH 3C", "JD 4C", "5H 9S"]


@pytest.mark.parametrize("interval", [0, 0.6])
def test_missed_casualties_are_entered_and_play_continues(interval):
    scene = Scene().play_turns(OPENING).interrupt(40)
    assert scene.tracker.is_awaiting_boneyard
    scene.spread_cards("7D 2C 8S 10S 3C 4C 5H", interval).play_turns(["QD 6S"]).wait(8)
    assert {*scene.record[-2].split()} == {"resync", "red", "24", "black", "21", "7D", "2C", "8S"}
    assert (scene.record[-1], scene.question_texts) == ("QD 6S", [])
    assert not scene.tracker.is_awaiting_boneyard


def test_a_spread_with_nothing_new_enters_nothing():
    scene = Scene().play_turns(OPENING).interrupt(40).spread_cards("10S 3C 4C 5H")
    assert (scene.record, scene.tracker.is_awaiting_boneyard) == (OPENING, False)


def test_a_turn_that_is_still_on_the_table_continues():
    scene = Scene().play_turns(OPENING).play_cards("6H QS").interrupt(40).put_card("KD", LEFT + ABOVE)
    assert scene.clear_table().record == [*OPENING, "6H QS KD"]


def test_an_assumed_concede_is_retracted_if_its_loser_is_not_in_the_boneyard():
    scene = Scene().play_turns(OPENING).play_cards("6H QS").clear_table(wait=0).interrupt(40)
    war = scene.spread_cards("10S 3C 4C 5H QS").tracker.war
    assert (Card("6H") in war.dead, war.decks) == (False, BySide(25, 22))


def test_an_undecided_battle_that_has_gone_does_not_absorb_the_next_clash():
    scene = Scene().play_turns(OPENING).play_cards("6H 6S").play_cards("2D", BELOW).clear_table(wait=0)
    assert scene.interrupt(40).wait(1).play_turns(["QD 7S"]).record == [*OPENING, "QD 7S"]


def test_a_living_card_near_a_spread_is_no_casualty_without_an_interruption():
    assert Scene().play_turns(OPENING).spread_cards("10S 3C 4C 5H 7D").tracker.war.army_sizes == (25, 23)


def test_a_fanned_boneyard_that_shows_one_index_of_each_card_is_read():
    scene, codes = Scene().play_turns(OPENING).interrupt(40), "7D 2C 8S 10S 3C 4C 5H"
    scene.single_corner_cards, scene.confidences = set(codes.split()), dict.fromkeys(codes.split(), 0.988)
    assert scene.spread_cards(codes).tracker.war.army_sizes == (24, 21)
