"""The tracker asks about indirect evidence of a card that was never detected."""

from random import Random

import pytest

from attrition_tabletop.core.cards import ARMIES, BySide, Card, Side
from attrition_tabletop.war import War
from benchmarks.synthetic.scenarios import deal_war
from scanner.tracking.decoding.deck_order import measure_order_error
from scanner.tracking.decoding.history import CommittedHistory
from scanner.tracking.decoding.hypothesis import Hypothesis
from scanner.tracking.parameters import DecodingParameters, TrackParameters
from scanner.tracking.tracks.track import Track
from tests.scanner.tracking.scene import ABOVE, BELOW, BONEYARD, LEFT, RIGHT, Scene, create_corners


def list_draws(turns):
    war = War()
    for turn in turns:
        for card in turn.cards + turn.hidden:
            yield war, card
            war = war.show(card)
        war = war.concede() if war.may_challenge else war


@pytest.mark.parametrize("seed", range(20))
def test_a_dealt_war_has_no_order_error(seed):
    assert not any(measure_order_error(*draw) for draw in list_draws(deal_war(Random(seed)).turns))


def play_deck_twice(order, slow_turn_numbers=(), sorted_cards=""):
    """Black's seven cards each win a Clash, and are then drawn again in `order`."""
    black = ["AS", "AC", "KS", "KC", "QS", "QC", "JS"]
    red = [card.code for card in ARMIES.of(Side.RED) if card.code[0] in "3456789"]
    scene = Scene(War(army_sizes=BySide(26, len(black))))
    if sorted_cards:
        scene.sort_cards(sorted_cards)
    for number, clash in enumerate(zip(red, black + [black[index] for index in order], strict=False), 1):
        scene.play_cards(" ".join(clash)).wait(2 * (number in slow_turn_numbers)).clear_table()
    return scene


def test_survivors_drawn_in_order_cause_no_question():
    assert play_deck_twice(range(7)).question_texts == []


def test_a_missed_draw_is_detected_from_the_deck_order():
    scene = play_deck_twice([1, 2, 3, 4, 5, 6, 0], slow_turn_numbers=(2, 4, 5))
    (question,) = scene.tracker.questions
    assert question.text == (
        "The Ace of Clubs came up out of its turn, so a card may have been missed or misread,"
        " most likely in turn 2, 4 or 5."
    )
    record = scene.record
    scene.tracker.answer(question, "All is well")
    assert scene.wait(2).tracker.questions == []
    assert scene.record == record


def test_a_deck_order_question_names_the_turns_since_the_order_was_confirmed():
    scene = play_deck_twice([0, 1, 2, 4, 5, 6, 0])
    scene.tracker.finish()
    (question,) = scene.tracker.questions
    assert question.text.endswith("in turn 9, 10 or 11.")


def test_a_deck_order_question_names_the_first_turn_if_it_followed_sorting():
    scene = play_deck_twice([1, 2, 3, 4, 5, 6, 0], (4, 5), sorted_cards="3H 2S 4H 9C 5H 6H 8S 7D KC")
    assert scene.tracker.questions[0].text.endswith("in turn 1, 4 or 5.")


def test_a_shuffled_deck_causes_no_order_question():
    assert play_deck_twice([4, 5, 0, 2, 1, 6, 3]).question_texts == []


def test_an_undetected_clash_card_is_reported_from_its_covered_position():
    scene = Scene()
    for clash in ("KH 10S", "AH 3C", "JD 4C"):
        scene.play_cards(clash).clear_table()
    scene.cover_cards("5C", 0).play_cards("5C KD").put_card("QS", RIGHT + ABOVE, wait=1.5)
    scene.wait(1).clear_table()
    for clash in ("9H 2S", "8H 3S", "7H 4S"):
        scene.play_cards(clash).clear_table()
    assert scene.question_texts == [
        "Something lay in Black's place before the Queen of Spades, and could not be read."
    ]


def play_with_unread_objects(objects, repeat_count=1):
    """Put undetectable `objects` next to each of the first `repeat_count` Clashes."""
    scene = Scene()
    for index, clash in enumerate(["KH 10S", "AH 3C", "JD 4C", "9H 2S", "8H 3S"]):
        scene.play_cards(clash)
        if index < repeat_count:
            scene.positions |= objects
        scene.cover_cards(" ".join(objects), 1.2).clear_table()
        for question in scene.tracker.questions:
            scene.tracker.answer(question, "It was no card")
    return scene.question_texts


@pytest.mark.parametrize("repeat_count", [1, 2])
def test_an_undetected_reinforcement_is_reported_once(repeat_count):
    assert play_with_unread_objects({"5C": RIGHT + 200}, repeat_count) == [
        "Something lay next to the Ten of Spades, and could not be read."
    ]


def test_an_arm_next_to_a_clash_causes_no_question():
    assert play_with_unread_objects({f"arm{part}": RIGHT + 200 + 80 * part for part in range(12)}) == []


def test_a_reinforcement_detected_late_causes_no_question():
    scene = (
        Scene()
        .play_cards("KH 10S")
        .cover_cards("5C", 0)
        .put_card("5C", RIGHT + 200, wait=1.2)
        .cover_cards("", 1)
        .clear_table()
    )
    for clash in ("AH 3C", "JD 4C", "9H 2S"):
        scene.play_cards(clash).clear_table()
    assert (scene.record[0], scene.question_texts) == ("KH 10S 5C", [])


@pytest.mark.parametrize(("shown_cards", "question_count"), [("", 0), ("7D", 1), ("7D 2H", 0)])
def test_partly_detected_casualties_cause_a_question(shown_cards, question_count):
    scene = Scene().play_cards("9D 9C").wait(1).play_cards("4H JS", BELOW)
    for index, code in enumerate(shown_cards.split()):
        scene.put_card(code, LEFT - 200 + index * ABOVE)
    for clash in ("KH 10S", "AH 3C", "JD 4C", "8D 5C"):
        scene.clear_table().play_cards(clash)
    assert (
        scene.question_texts == ["Only 1 of the Battle's 2 hidden casualties could be read."] * question_count
    )


def test_stalling_one_card_before_the_end_causes_a_question_until_play_resumes():
    scene = Scene(War(army_sizes=BySide(2, 9))).play_cards("6H QS").clear_table().wait(21)
    assert scene.question_texts == [
        "Is the War over? By the count Red holds 1 and Black 9, so a card may have been missed."
    ]
    assert scene.play_cards("5H KS").tracker.questions == []


def create_scene_with_boneyard():
    scene = Scene().play_cards("6H QS").clear_table(wait=0.4).put_card("6H", BONEYARD)
    for turn in ("KD 9C", "5H 3C", "JH 7C", "QD 4S"):
        scene.play_cards(turn).clear_table(leave="6H")
    return scene


def test_a_challenge_for_a_card_in_the_boneyard_causes_a_question():
    scene = (
        create_scene_with_boneyard().play_cards("AH 8C").put_card("8C", BONEYARD + 40).put_card("5C", RIGHT)
    )
    scene.clear_table(leave="6H 8C").put_card("5C", BONEYARD + 80).play_cards("KH AS").clear_table(
        leave="6H 8C 5C"
    )
    assert scene.question_texts == ["Was the Five of Clubs played as the Reinforcement?"]


def test_a_clash_card_detected_only_in_the_boneyard_causes_a_question():
    scene = create_scene_with_boneyard().put_card("AH", wait=2).put_card("8S", BONEYARD + 40, wait=6)
    assert scene.question_texts == [
        "Did the Eight of Spades meet the Ace of Hearts? They were not seen together."
    ]


def test_a_clash_card_detected_after_its_reinforcement_causes_a_question():
    scene = (
        Scene()
        .put_card("JD")
        .cover_cards("7C", 0)
        .put_card("7C", wait=1.5)
        .put_card("6C", RIGHT + ABOVE)
        .cover_cards("", 1)
        .clear_table()
    )
    scene.tracker.finish()
    assert [question.text for question in scene.tracker.questions] == [
        "The Seven of Clubs was entered as the Reinforcement, but may have lain there first."
    ]


def test_a_clash_card_that_is_read_only_as_the_turn_ends_causes_a_question():
    scene = Scene().play_turns(["KH 10S", "AH 3C", "JD 4C"]).cover_cards("5D", 0).put_card("5D", LEFT + 30)
    scene.single_corner_cards, scene.confidences = {"5D"}, {"5D": 0.992}
    scene.put_card("7C").put_card("QH", LEFT - 30).cover_cards("", 0.9).clear_table()
    scene.play_turns(["9H 2S", "8H 3S", "7H 4S", "6H 5S"])
    assert scene.question_texts[-1:] == ["Was the Five of Diamonds played in the Clash?"]
    assert scene.tracker.find_turn_number(scene.tracker.questions[-1]) == 4


def test_reopening_discards_the_findings_about_the_corrected_card():
    def commit_cards(codes):
        for card in map(Card, codes.split()):
            parent, track = history.hypothesis, Track(0, {card: 1}, create_corners(LEFT), TrackParameters())
            ended = parent.war.concede() if parent.war.may_challenge else None
            history.commit_step(*parent.play_track(track, card, 0, ended).list_steps(parent), None)
        return track

    history = CommittedHistory(Hypothesis(War(army_sizes=BySide(26, 3))), DecodingParameters())
    commit_cards("3H AS 4H KS 5H QS 6H")
    history.reopen(commit_cards("KS"))
    commit_cards("AS 7H KS 8H QS")
    history.check_end(history.hypothesis.war)
    assert history.questions == []


def test_a_reinforcement_on_a_clash_card_that_a_hand_covered_causes_no_question():
    scene = Scene().play_turns(["KH 10S", "AH 3C", "JD 4C"])
    scene.positions["hand"] = RIGHT + 90
    scene.cover_cards("hand", 1).put_card("AD", wait=0).put_card("QC", wait=0.2).cover_cards("hand QC", 1.5)
    scene.put_card("KS", RIGHT + 90).cover_cards("hand", 0.5).clear_table().tracker.finish()
    assert (scene.record[-1], scene.tracker.questions) == ("AD QC KS", [])
