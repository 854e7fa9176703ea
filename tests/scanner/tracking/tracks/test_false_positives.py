"""False and misclassified detections are skipped without a question."""

from attrition_tabletop.core.cards import Card
from scanner.results import Corner, Doubt, Sighting
from scanner.tracking.tracks.geometry import split_into_cards
from tests.scanner.tracking.scene import ABOVE, BONEYARD, INDEX_PIXELS, LEFT, RIGHT, Scene, create_corners


def create_mirrored_corners(position):
    return tuple(
        Corner(2 * position.real - corner.x, corner.y, corner.size, corner.angle)
        for corner in create_corners(position)
    )


def create_top_corners(position):
    return create_corners(position)[0], create_mirrored_corners(position)[0]


def test_symmetric_artwork_is_not_a_reinforcement():
    scene = (
        Scene()
        .play_cards("4D KC")
        .add_false_detection("AH", 0.95, create_mirrored_corners(RIGHT), wait=2)
        .clear_table()
        .play_cards("10D 8C")
    )
    assert (scene.clear_table(wait=10).record, scene.question_texts) == (["4D KC", "10D 8C"], [])


def test_a_confident_card_exactly_on_another_is_played():
    scene = (
        Scene().play_cards("4D KC").add_false_detection("AH", 0.999, create_mirrored_corners(RIGHT), wait=2)
    )
    assert scene.record == ["4D KC AH"]


def test_a_partly_occluded_heart_does_not_become_a_diamond():
    scene = (
        Scene()
        .play_cards("10H QS")
        .cover_cards("10H", 0.4)
        .add_false_detection("10D", 0.985, create_corners(LEFT), wait=0.8)
    )
    scene.cover_cards("", 1).clear_table().play_cards("9D 8C")
    assert (scene.clear_table(wait=10).record, scene.question_texts) == (["10H QS", "9D 8C"], [])


def test_a_casualty_with_the_wrong_suit_in_the_boneyard_is_skipped():
    scene = Scene().play_cards("AD 6S").clear_table(wait=0.4)
    scene.false_sightings = [Sighting(Card("6C"), 0.97, create_corners(BONEYARD))]
    scene.wait(1).play_cards("QS 10H").wait(5).clear_table().play_cards("9D 8C")
    assert (scene.clear_table(wait=10).record, scene.question_texts) == (["AD 6S", "QS 10H", "9D 8C"], [])


def test_one_end_of_a_card_in_the_boneyard_is_not_a_second_challenge():
    scene = Scene().play_cards("6H QS").clear_table(wait=0.4).put_card("6H", BONEYARD)
    for turn in ("KD 9C", "5H 3C", "JH 7C"):
        scene.play_cards(turn).clear_table(leave="6H")
    scene.play_cards("3D JS").put_card("4H", LEFT + ABOVE).add_false_detection(
        "8H", 0.995, create_top_corners(BONEYARD + 40j), wait=3
    )
    assert (scene.clear_table(leave="6H", wait=10).record[-1], scene.question_texts) == ("3D JS 4H", [])


def test_corners_with_one_label_are_split_into_cards_by_geometry():
    misread, real = create_top_corners(RIGHT + 4 * INDEX_PIXELS - 3j * INDEX_PIXELS), create_corners(RIGHT)
    assert split_into_cards((*misread, *real)) == [misread, real]
    assert split_into_cards(real + create_mirrored_corners(RIGHT)) == [real + create_mirrored_corners(RIGHT)]


def test_a_champion_on_a_weak_false_positive_starts_its_own_track():
    scene = Scene().play_cards("JH JC").wait(2).put_card("KH", LEFT + ABOVE)
    candidates = tuple(map(Card, ("4H", "AH", "QH")))
    scene.false_doubts = [Doubt(candidates, (0.25, 0.2, 0.02), create_corners(LEFT + ABOVE - 60)[:1])]
    scene.wait(1).put_card("KC", RIGHT + ABOVE).wait(3).false_doubts = []
    del scene.positions["KH"]
    scene.play_cards("QH 9C", ABOVE - 60).clear_table()
    assert (scene.wait(10).record, scene.question_texts) == (["JH JC KH KC QH 9C ? ? ? ?"], [])


def test_a_weak_casualty_is_kept_when_the_next_is_put_exactly_on_it():
    scene, position = Scene().play_cards("9D 9C").wait(2).play_cards("AH 3S", ABOVE), RIGHT + 200
    scene.add_false_detection("QS", 0.96, create_corners(position), wait=2).put_card(
        "10C", position
    ).clear_table()
    assert (scene.wait(10).record, scene.question_texts) == (["9D 9C AH 3S QS 10C"], [])
