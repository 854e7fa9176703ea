"""One War after another."""

import pytest

from attrition_tabletop.core.cards import BySide
from attrition_tabletop.notation import read_war, read_wars
from scanner.tracking import TrackerOptions
from scanner.tracking.transcript import Transcript
from tests.scanner.tracking.scene import BELOW, LEFT, RIGHT, Scene

ENDGAME = ["3H KS", "4H QS", "5H JS", "6H 10S"]
OPENING = ["KH 9S", "3H 8C", "JD 4C", "5H 7S", "AD 6C"]


def finish_first_war(record="resync red 4 black 9"):
    return Scene(read_war(record), options=TrackerOptions(war_count=None)).play_turns(ENDGAME)


def write_transcript(scene):
    return "\n".join(Transcript(scene.tracker).take_final_lines())


def test_the_next_war_starts_at_its_first_clash_and_not_during_sorting():
    scene = finish_first_war()
    moves = scene.tracker.moves
    scene.sort_cards(
        "3H 2S 4H 9C 5H 6H 8S 7D KC", on_card=lambda: moves == scene.tracker.moves or pytest.fail()
    )
    assert scene.play_cards("KH 9S").wait(1).record == ["KH 9S ..."]
    first, second = read_wars(text := write_transcript(scene.clear_table().play_turns(OPENING[1:])))
    assert (first.outcome.margin, second, scene.question_texts) == (9, read_war("\n".join(OPENING)), [])
    assert "# Black wins the War, with 9 cards left. Wars won: Red 0, Black 1. Red's margins: -9." in text


def test_an_open_question_about_an_earlier_turn_does_not_delay_the_end_of_the_war():
    scene = Scene(read_war("resync red 2 black 9"), options=TrackerOptions(war_count=None))
    scene.ambiguous_cards = {"QS": "QC"}
    scene.play_turns(["4H QS", "5H JS"]).wait(1)
    assert scene.tracker.war.outcome.margin == 9
    scene.wait(7)
    assert [question.text for question in scene.tracker.questions] == ["Which card was that?"]


def test_sorting_after_the_last_war_adds_nothing_to_the_transcript():
    scene = finish_first_war().sort_cards("3H 2S 4H 9C 5H 6H 8S 7D KC")
    assert write_transcript(scene).splitlines()[1:] == ENDGAME


@pytest.mark.parametrize("code", ["7D", "7S"])
def test_a_card_sorted_just_after_a_final_battle_is_no_hidden_casualty(code):
    scene = Scene(read_war("resync red 4 black 9"), options=TrackerOptions(war_count=None))
    scene.play_cards("9D 9C").wait(2).play_cards("4H JS", BELOW).clear_table().sort_cards(f"{code} 2S 3H 8C")
    assert (write_transcript(scene).splitlines()[1:], scene.question_texts) == (["9D 9C 4H JS ? ?"], [])


def test_the_casualties_of_a_final_battle_may_be_turned_after_its_result():
    scene = Scene(read_war("resync red 4 black 9"), options=TrackerOptions(war_count=None))
    assert scene.play_cards("9D 9C").wait(2).play_cards("4H JS", BELOW).wait(5).tracker.war.outcome
    scene.put_card("7D", LEFT - 200).put_card("2H", LEFT - 200 + BELOW)
    assert write_transcript(scene).splitlines()[1:] == ["9D 9C 4H JS 7D 2H"]


@pytest.mark.parametrize(("is_swapped", "expected"), [(False, BySide(2, 5)), (True, BySide(5, 2))])
def test_the_reserves_follow_the_players_who_may_swap_colours(is_swapped, expected):
    scene = finish_first_war("reserves red 2 black 5\nresync red 4 black 9").wait(8)
    for red, black in map(str.split, OPENING):
        scene.put_card(red, RIGHT if is_swapped else LEFT).put_card(black, LEFT if is_swapped else RIGHT)
        scene.clear_table()
    assert read_wars(write_transcript(scene))[1].reserves == expected


def test_a_new_war_is_followed_although_a_missed_turn_left_the_last_unfinished():
    scene = finish_first_war("resync red 8 black 9 2H 7H 8H 9H").play_turns(["10H KC", "JH AS"])
    scene.sort_cards("3H 4H 5H 6H 2H 7H 8H 9H 10H").play_turns(OPENING)
    first, second = read_wars(write_transcript(scene))
    assert (first.decks, second) == (BySide(2, 9), read_war("\n".join(OPENING)))


def test_a_new_war_is_followed_after_an_unfinished_one_whose_cards_are_sorted_out_of_view():
    scene = finish_first_war("resync red 8 black 9 2H 7H 8H 9H").play_turns(["10H KC", "JH AS"]).wait(5)
    turns = ["4H 9S", "3H 8C", "JD 4C", "5H 7S", "AD 6C"]
    first, second = read_wars(write_transcript(scene.play_turns(turns)))
    assert (first.decks, second) == (BySide(2, 9), read_war("\n".join(turns)))


def test_turns_that_continue_a_war_whose_record_ended_too_early_are_no_new_war():
    scene = Scene(read_war("resync red 9 black 3"), options=TrackerOptions(war_count=None))
    scene.play_turns(["3H AS", "4H KS", "5H QS", "6H KS", "7H QS", "8H AS", "9H KS", "3D QS", "4D AS"])
    assert scene.tracker.war.outcome
    scene.play_turns(["5D KS", "6D QS", "7D AS", "8D KC", "9D QC"]).tracker.finish()
    assert scene.tracker.earlier_wars == []
