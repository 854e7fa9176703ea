"""Cards that are handled, not played, enter nothing and cause no question."""

from random import Random

import pytest

from attrition_tabletop.core.cards import DECK
from attrition_tabletop.notation import read_war
from benchmarks.synthetic.evaluation import evaluate_tracker
from benchmarks.synthetic.habits import SORTING_METHODS, HabitSimulator
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.player_simulator import PlayerSimulator
from benchmarks.synthetic.stream import ErrorRates, simulate_looks
from tests.scanner.tracking.scene import ABOVE, BELOW, BONEYARD, LEFT, RIGHT, Scene

OPENING = ["KH 10S", "AH 3C", "JD 4C", "5H 9S"]


def evaluate_handling(handle, seed, record=""):
    random = Random(seed)
    table = PlayerSimulator(PlayStyle(), random, (1280, 720))
    handle(HabitSimulator(table))
    table.time += 2
    scenario = table.play_wars([read_war(record)])
    return evaluate_tracker(scenario, simulate_looks(scenario, 5, ErrorRates(), random))


@pytest.mark.parametrize("method", SORTING_METHODS)
def test_sorting_before_a_war_is_not_play(method):
    cards = Random(0).sample(DECK, 16)
    evaluation = evaluate_handling(
        lambda habits: habits.sort_cards(cards, method), 1, "\n".join([*OPENING, "AD 2S"])
    )
    assert (evaluation.is_exact, evaluation.questions) == (True, ())


@pytest.mark.parametrize("seed", range(12))
def test_laying_out_and_sliding_cards_is_not_play(seed):
    evaluation = evaluate_handling(HabitSimulator.lay_out_and_slide, seed)
    assert (evaluation.is_exact, evaluation.questions) == (True, ())


@pytest.mark.parametrize("codes", ["6H QS KD 9C", "6H QS 3C", "6H 5D QS", "6H QS KD 4H 9C"])
def test_a_video_that_ends_with_cards_laid_out_has_no_turn(codes):
    scene = Scene()
    for index, code in enumerate(codes.split()):
        scene.put_card(code, 150 + 190 * index + 300j, wait=1.5)
    scene.put_card("6H", 200 + 550j).tracker.finish()
    assert (scene.record, scene.question_texts, scene.tracker.questions) == ([], [], [])


def test_a_card_shown_to_check_the_framing_causes_no_question():
    scene = Scene().put_card("7D", wait=3).clear_table(wait=8).play_turns(OPENING)
    assert (scene.record, scene.question_texts) == (OPENING, [])


@pytest.mark.parametrize("interval", [0, 0.8])
@pytest.mark.parametrize("codes", ["10S 3C 4C 5H 8D", "7H 10S 3C 2H 4C"], ids=["known", "with unknown"])
def test_a_boneyard_spread_before_a_challenge_changes_nothing(codes, interval):
    scene = Scene(read_war("8D 8C 3D KC")).play_turns(OPENING).play_cards("6H QS").wait(1)
    for index, code in enumerate(codes.split()):
        scene.put_card(code, 200 + 110 * index + 600j, wait=interval)
    scene.wait(6).clear_table(leave="6H QS").put_card("KD", LEFT + ABOVE).clear_table(wait=10)
    assert (scene.record[1:], scene.question_texts) == ([*OPENING, "6H QS KD"], [])


def lay_out_row(scene, codes, interval=1.0):
    for index, code in enumerate(codes.split()):
        scene.put_card(code, 200 + 110 * index + 600j, wait=interval)
    return scene


def start_with_unknown_casualties():
    """Any card that has not been seen may be one of the casualties."""
    return Scene(read_war("8D 8C 3D KC\n9D 9C KD 2S")).play_turns(OPENING)


def test_a_spread_after_a_battle_does_not_name_its_hidden_casualties():
    scene = Scene().play_cards("8D 8C").wait(1).play_cards("3D KC", BELOW).clear_table()
    lay_out_row(scene, "7H 2H 3D 8D", 0.5).wait(2).clear_table(wait=2).play_turns(OPENING).wait(10)
    assert (scene.record, scene.question_texts) == (["8D 8C 3D KC ? ?", *OPENING], [])


@pytest.mark.parametrize("is_cleared_together", [False, True])
def test_a_clash_of_possible_casualties_is_no_part_of_the_spread_after_it(is_cleared_together):
    scene = lay_out_row(start_with_unknown_casualties().play_cards("6H QS").wait(3), "7H 6S 5H 4C 3C").wait(3)
    scene.clear_table(leave="" if is_cleared_together else "6H QS").clear_table(wait=10)
    assert (scene.record[2:], scene.question_texts) == ([*OPENING, "6H QS"], [])


def test_a_possible_casualty_is_played_as_soon_as_the_spread_is_gathered():
    scene = lay_out_row(start_with_unknown_casualties().play_cards("6H QS"), "5H 4C 3C 10S").wait(1)
    scene.clear_table(leave="6H QS", wait=0.8).put_card("AD", LEFT + BELOW).clear_table(wait=10)
    assert (scene.record[-1], scene.question_texts) == ("6H QS AD", [])


def test_a_boneyard_that_is_spread_twice_in_succession_changes_nothing():
    scene = start_with_unknown_casualties()
    for _ in range(2):
        scene.spread_cards("7H 5H 4C 3C 6S 10S")
    assert (scene.play_turns(["6H QS"]).wait(10).record[2:], scene.question_texts) == (
        [*OPENING, "6H QS"],
        [],
    )


def test_the_first_casualties_in_a_face_up_boneyard_are_no_spread():
    scene, record = Scene(), ["8D 2C 5S", "AD 6C 7S", "KH 10S", "2H JS"]
    for codes, in_boneyard in zip(record, ["5S", "7S", "10S", "2H"], strict=True):
        for index, code in enumerate(codes.split()):
            scene.put_card(code, (LEFT if code[-1] in "HD" else RIGHT) + ABOVE * (index == 2))
        scene.clear_table(wait=0.4).put_card(in_boneyard, BONEYARD, wait=0.5)
        if in_boneyard == "7S":
            scene.clear_table(wait=0.4).spread_cards("7S 6C 5S 2C")
    assert (scene.wait(10).record, scene.question_texts) == (record, [])


def test_a_living_card_in_a_spread_causes_a_question_about_its_turn():
    scene = (
        Scene()
        .play_turns(OPENING)
        .spread_cards("5H 4C AH 10S")
        .play_turns(["6H QS", "7H KS", "8H AS", "9H JS"])
    )
    (question,) = scene.tracker.questions
    assert question.text == "The Ace of Hearts lies among the casualties, but by the record it survived."
    assert scene.tracker.find_turn_number(question) == 2


def test_survivors_that_are_left_for_a_turn_do_not_cancel_the_first_turns():
    scene = Scene().play_cards("2D 9C").clear_table(leave="9C").wait(1).put_card("5H").cover_cards("9C", 0)
    scene.put_card("6S", RIGHT + 20).clear_table(leave="6S").put_card("AH").put_card("3C", RIGHT + ABOVE)
    scene.clear_table().play_turns(["KH 10S", "JD 4C"])
    assert (scene.record, scene.question_texts) == (["2D 9C", "5H 6S", "AH 3C", "KH 10S", "JD 4C"], [])


def test_a_deck_counted_face_up_changes_nothing():
    scene = Scene().play_turns(OPENING)
    for code in ["2D", "3D", "7H", "QD", "8H", "4D"]:
        scene.clear_table(wait=0).put_card(code, LEFT + BELOW, wait=0.6)
    scene.clear_table(wait=2).put_card("QD").put_card("2S", RIGHT).clear_table(wait=10)
    assert (scene.record, scene.question_texts) == ([*OPENING, "QD 2S"], [])


def test_a_deck_counted_after_a_long_battle_names_no_hidden_casualty():
    scene = Scene().play_turns(OPENING).play_cards("AD AC").play_cards("9D 9C", BELOW).wait(1)
    scene.play_cards("6H 4S", ABOVE).clear_table()
    for code in ["6C", "KC", "JS", "KS", "5C", "7S", "AS", "7C"]:
        scene.clear_table(wait=0).put_card(code, wait=0.9)
    scene.clear_table(wait=2).play_turns(["QD 2S"]).wait(10)
    assert (scene.record[4:], scene.question_texts) == (["AD AC 9D 9C 6H 4S ? ? ? ?", "QD 2S"], [])


def test_a_deck_counted_after_the_first_turn_does_not_cancel_it():
    scene = Scene().play_turns(OPENING[:1]).sort_cards("2D KH 7H QD 8H 4D 9D").play_turns(OPENING[1:])
    assert (scene.record, scene.question_texts) == (OPENING, [])


def test_a_count_with_pauses_does_not_cancel_the_first_turn():
    scene = Scene().play_turns(OPENING[:1])
    for code, seconds in zip(
        ["2D", "7H", "QD", "8H", "4D", "9D", "6D"], [0.6, 0.6, 3, 3, 3, 3, 1], strict=True
    ):
        scene.clear_table(wait=0).put_card(code, wait=seconds)
    scene.clear_table(wait=4).play_turns(OPENING[1:])
    assert (scene.record, scene.question_texts) == (OPENING, [])


def test_a_casualty_that_is_put_aside_as_the_second_clash_is_turned_is_no_sorting():
    scene = Scene().play_cards("4D 10C").cover_cards("10C", 0).clear_table(leave="10C", wait=0.6)
    scene.put_card("4D", BONEYARD, 0.1).put_card("AH", wait=0).put_card("3C", RIGHT + 20).clear_table(
        leave="4D"
    )
    for codes in ["JD 4C", "5H 9S", "KH 10S"]:
        scene.play_cards(codes).clear_table(leave="4D")
    assert (scene.record, scene.question_texts) == (["4D 10C", "AH 3C", "JD 4C", "5H 9S", "KH 10S"], [])


def test_laid_out_cards_that_resemble_a_battle_and_are_pushed_about_are_no_turn():
    scene = lay_out_row(Scene(), "6S 6H QS JH", 1.8)
    for code, shift in [("QS", ABOVE), ("JH", ABOVE), ("QS", ABOVE), ("6H", ABOVE)]:
        scene.put_card(code, scene.positions[code] + shift, wait=2)
    assert (scene.clear_table(wait=4).play_turns(OPENING).record, scene.question_texts) == (OPENING, [])


def test_laid_out_cards_that_resemble_forbidden_challenges_are_no_turn():
    scene = lay_out_row(Scene(), "2C AH 2H 6D").wait(5).clear_table(wait=3).play_turns(OPENING)
    assert (scene.record, scene.question_texts) == (OPENING, [])


def test_play_is_recognised_although_the_table_is_never_seen_bare():
    scene = Scene()
    scene.see = lambda look: scene.tracker.see(look._replace(occupancy=None))
    scene.play_turns([*OPENING, "AD 2S"])
    assert (scene.record, scene.question_texts) == ([*OPENING, "AD 2S"], [])


def test_a_pair_that_is_gathered_with_laid_out_cards_is_no_clash():
    scene = Scene()
    for index, code in enumerate(["JS", "AC", "10C"]):
        scene.put_card(code, 700 + 190 * index + 100j, wait=2)
    scene.wait(9).put_card("QD", 100 + 550j, wait=2).put_card("3C", 290 + 550j, wait=4).clear_table(wait=5)
    assert (scene.play_turns(OPENING).record, scene.question_texts) == (OPENING, [])


def test_a_card_played_where_it_was_counted_is_entered():
    """Only one of its corners' positions is bare between the count and the Clash."""
    scene = Scene().play_turns(OPENING)
    for code in ("2D", "3D", "4D", "5D", "QD", "6D", "7D", "8D", "9D"):
        scene.positions = {}
        scene.put_card(code, wait=0.6)
    scene.positions = {"hand": LEFT + 90 + 120j}
    scene.cover_cards("hand", 0.6).clear_table(wait=0).put_card("QD", wait=3).play_turns(["7S", "8H 3S"])
    assert (scene.record[len(OPENING) :], scene.question_texts) == (["QD 7S", "8H 3S"], [])


def test_cards_laid_out_in_a_row_cause_no_question_about_a_second_challenge():
    scene = Scene()
    for index, code in enumerate(["5S", "JD", "9S", "KS"]):
        scene.put_card(code, 150 + 190 * index + 300j, wait=1.2)
    assert scene.wait(3).question_texts == []


def test_a_counted_deck_may_consist_mostly_of_the_last_survivors():
    scene = Scene().play_turns(OPENING).play_cards("8D 8C").wait(1).play_cards("3D KC", BELOW).clear_table()
    for code in ["JS", "8C", "QC", "KC"]:
        scene.clear_table(wait=0).put_card(code, wait=0.9)
    scene.clear_table().play_turns(["QD 2S"]).wait(10)
    assert (scene.record[5:], scene.question_texts) == (["QD 2S"], [])


def test_a_clash_just_before_a_slow_spread_is_no_part_of_it():
    scene = start_with_unknown_casualties().play_turns(["7D QS", "8H 6C"]).play_cards("4D 9S")
    lay_out_row(scene, "7H 5H 4C 3C 10S", 1).wait(2).clear_table(wait=4).tracker.finish()
    assert scene.record[-1] == "4D 9S"


def test_a_misread_card_does_not_make_sorting_of_the_turns_before_a_count():
    scene = (
        Scene().play_turns(["AD 6S"]).play_cards("QD 3C").clear_table(wait=0.4).put_card("QD", BONEYARD, 2.5)
    )
    for code in ["4S", "KC", "JS", "JC", "KS", "5C"]:
        scene.clear_table(leave="QD", wait=0).put_card(code, wait=0.8)
    assert scene.clear_table(wait=2).play_turns(OPENING).record[:2] == ["AD 6S", "QD 3C"]


@pytest.mark.parametrize("codes", ["6H QS KD 9C", "AD AS QH 7C"], ids=["two turns", "a Battle"])
def test_laid_out_cards_that_form_legal_turns_are_dropped_after_a_pause(codes):
    scene = lay_out_row(Scene(), codes, 2.2)
    card = codes.split()[1]
    scene.put_card(card, scene.positions[card] + ABOVE, wait=1).clear_table(wait=5).play_turns(OPENING)
    assert (scene.record, scene.question_texts) == (OPENING, [])


def test_a_slow_first_turn_is_kept_after_a_pause():
    scene = Scene().put_card("6H", wait=3).put_card("QS").clear_table(wait=20).play_turns(OPENING)
    assert (scene.record, scene.question_texts) == (["6H QS", *OPENING], [])


@pytest.mark.parametrize(("codes", "hidden"), [("7D KD QD AD", "? ?"), ("7D KD", "7D KD")])
def test_a_small_deck_that_is_counted_after_a_battle_differs_from_its_casualties(codes, hidden):
    scene = Scene().play_turns(OPENING).play_cards("8D 8C").wait(1).play_cards("3D KC", BELOW).clear_table()
    for code in codes.split():
        scene.clear_table(wait=0).put_card(code, wait=0.7)
    scene.clear_table(wait=2).play_turns(["9H 2S"]).wait(10)
    assert (scene.record[4:], scene.question_texts) == ([f"8D 8C 3D KC {hidden}", "9H 2S"], [])
