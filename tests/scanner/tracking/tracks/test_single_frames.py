"""A weak false detection of a card elsewhere, such as in the Boneyard, does not hide the card itself."""

from attrition_tabletop.core.cards import Card
from scanner.results import Doubt
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.pipeline import TrackPipeline
from tests.scanner.tracking.scene import ABOVE, BONEYARD, LEFT, RIGHT, Scene, create_corners

OPENING = ["KH 10S", "AH 3C"]


def create_scene(false_code, position, see=None):
    scene = Scene(see=see)
    scene.false_doubts = [Doubt((Card(false_code),), (0.5,), create_corners(position)[:1])]
    return scene.play_turns(OPENING).wait(2)


def test_a_card_in_one_frame_is_entered_although_a_false_positive_has_its_label():
    scene = create_scene("5D", BONEYARD).play_cards("6H QS").put_card("5D", LEFT + ABOVE, 0.1)
    assert scene.clear_table(leave="6H QS").clear_table(wait=6).record[-1] == "6H QS 5D"


def test_a_card_is_not_taken_for_a_lasting_false_positive_beside_it():
    pipeline, tracks = TrackPipeline(TrackParameters()), []
    create_scene("QS", RIGHT + 180, see=lambda look: tracks.extend(pipeline.update(look, ()))).put_card("QS")
    assert (tracks[-1].card, tracks[-1].is_static, tracks[-1].is_newly_placed) == (Card("QS"), False, True)


def test_two_weak_indices_in_one_frame_are_not_ignored():
    scene = Scene().play_turns(OPENING).play_cards("6H QS")
    scene.confidences = {"5D": 0.92}
    scene.put_card("5D", LEFT + ABOVE, 0.1).clear_table(leave="6H QS").clear_table(wait=6)
    assert scene.question_texts == ["Was the Five of Diamonds played as the Reinforcement?"]
