import cv2
import numpy as np
import pytest

from attrition_tabletop.core.cards import DECK, Card
from attrition_tabletop.errors import InputError
from attrition_tabletop.marks import get_card_by_mark, get_card_mark, get_zones_id_by_mark, get_zones_mark
from benchmarks.scan_accuracy import measure_accuracy
from scanner import scan
from tests.scanner.images import FOUR_COLOURS, draw_card, draw_row, draw_table, get_codes, paste_card

HAND = ["QS", "6H", "9C", "10D"]


def draw_mark(number, side=76):
    pattern = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_1000).generateImageMarker(number, side)
    return np.pad(pattern, 12, constant_values=255)[..., None].repeat(3, 2)


def add_marks(card, number):
    card[12:112, -112:-12], card[-112:-12, 12:112] = draw_mark(number), draw_mark(number)[::-1, ::-1]
    return card


@pytest.mark.parametrize("style", [{}, {"corners": 4}, {"inks": FOUR_COLOURS}])
def test_cards_are_reported_once_from_left_to_right_at_any_rotation(style):
    result = scan(draw_row(HAND, **style))
    assert get_codes(result) == HAND
    assert result.unsure == ()


@pytest.mark.parametrize("is_mirrored", [False, True])
@pytest.mark.parametrize("letters", ["J Q K A", "B D K A", "V D R 1", "B V H A", "Kn D K E", "W D K A"])
def test_the_letters_of_each_convention_are_read_also_in_a_mirror(letters, is_mirrored):
    indices = [letter + suit for letter, suit in zip(letters.split(), "SHCD", strict=True)]
    image, expected = draw_row([*indices, "8C", "10H"], corners=4), ["JS", "QH", "KC", "AD", "8C", "10H"]
    step = -1 if is_mirrored else 1
    assert get_codes(scan(image[:, ::step].copy())) == expected[::step]


def test_a_letter_of_no_convention_is_not_a_card():
    assert scan(draw_row(["XS", "MH", "CD", "UC"])).cards == ()


def test_mirrored_marks_identify_the_same_card():
    for card in DECK:
        image = paste_card(
            draw_table(320, 400),
            add_marks(np.full((560, 400, 3), 245, np.uint8), get_card_mark(card)),
            160,
            200,
            330,
        )
        assert get_codes(scan(image[:, ::-1].copy())) == [card.code]


def test_corner_position_and_angle_are_reported():
    (sighting,) = scan(paste_card(draw_table(), draw_card("KD"), 640, 360, height=560)).cards
    top = min(sighting.corners, key=lambda corner: corner.y)
    assert (top.x, top.y, top.angle) == pytest.approx((640 - 154, 360 - 198, 0), abs=8)


def test_all_52_cards_in_one_photo():
    image = draw_table(3000, 2250, (200, 215, 225))
    for index, card in enumerate(DECK):
        paste_card(
            image, draw_card(card.code), 170 + index % 10 * 295, 200 + index // 10 * 370, 320, index % 7 - 3
        )
    assert sorted(get_codes(scan(image))) == sorted(card.code for card in DECK)


def test_fanned_cards_are_detected():
    image, fan = draw_table(), [card.code for card in DECK[::4]]
    for index, code in enumerate(fan):
        paste_card(image, draw_card(code), 250 + index * 62, 330 + (index - 6) ** 2, 330, 12 - 2 * index)
    assert sorted(get_codes(scan(image))) == sorted(fan)


def test_one_card_filling_the_frame():
    assert get_codes(scan(cv2.resize(draw_card("3S"), (1400, 1960)))) == ["3S"]


def test_cards_are_detected_at_a_tilt_of_sixty_degrees():
    flat = np.float32([(0, 0), (1280, 0), (1280, 720), (0, 720)])
    tilted = np.float32([(190, 300), (1730, 300), (2020, 840), (-100, 840)])
    assert (
        get_codes(
            scan(cv2.warpPerspective(draw_row(HAND), cv2.getPerspectiveTransform(flat, tilted), (1920, 1080)))
        )
        == HAND
    )


@pytest.mark.parametrize("shape", [(1, 1), (16, 16), (20, 4000), (3000, 17), (720, 1280)])
def test_noise_of_any_shape_has_no_cards(shape):
    result = scan(np.random.default_rng(1).integers(0, 256, (*shape, 3), np.uint8))
    assert (result.cards, result.marks, result.size) == ((), (), shape[::-1])


def test_text_is_not_a_card():
    page = draw_table(colour=(240, 240, 240))
    for line, text in enumerate(["JOKER  A K Q J 10", "9 8 7 6 5 4 3 2", "Queen 6, King 9"]):
        cv2.putText(page, text, (60, 150 + 130 * line), cv2.FONT_HERSHEY_DUPLEX, 2, (20, 20, 160), 3)
    assert scan(page).cards == ()


def test_blur_never_causes_a_wrong_card():
    for blur in (2, 3, 4, 5, 7):
        assert set(get_codes(scan(cv2.GaussianBlur(draw_row(HAND), (0, 0), blur)))) <= set(HAND)


def test_possible_cards_do_not_override_a_confident_detection():
    assert get_codes(scan(draw_row(["QS"]), possible={Card("QC"), Card("9S")})) == ["QS"]


def test_two_marks_identify_a_card_without_an_index():
    blank = add_marks(np.full((560, 400, 3), 245, np.uint8), get_card_mark(Card("7D")))
    assert get_codes(scan(paste_card(draw_table(), blank, 600, 360, 330, 30))) == ["7D"]


def test_marks_determine_the_suit_of_a_card_printed_in_black():
    card = add_marks(draw_card("8H", inks={"H": "#151515"}), get_card_mark(Card("8H")))
    assert get_codes(scan(paste_card(draw_table(), card, 600, 360, 300, -50))) == ["8H"]


def test_a_single_mark_is_unsure():
    result = scan(paste_card(draw_table(), draw_mark(get_card_mark(Card("7D"))), 600, 360, 70, 20))
    assert result.cards == ()
    assert [doubt.candidates for doubt in result.unsure] == [(Card("7D"),)]


def test_a_random_pattern_of_squares_is_not_a_mark():
    image, generator = draw_table(colour=(245, 245, 245)), np.random.default_rng(2)
    for index in range(32):
        pattern = np.pad(generator.integers(0, 2, (5, 5), np.uint8) * 255, 1).repeat(8, 0).repeat(8, 1)
        paste_card(image, pattern[..., None].repeat(3, 2), 80 + index % 8 * 160, 90 + index // 8 * 180, 56)
    assert scan(image).marks == ()


def test_the_numbers_of_printed_marks_never_change():
    assert [get_card_mark(Card(code)) for code in ("2H", "AH", "2D", "10C", "AS")] == [0, 12, 13, 34, 51]
    assert [get_card_by_mark(get_card_mark(card)) for card in DECK] == list(DECK)
    assert [get_zones_mark(1), get_zones_mark(900)] == [100, 999]
    assert [get_zones_id_by_mark(51), get_zones_id_by_mark(100), get_card_by_mark(100)] == [None, 1, None]


def test_an_array_of_the_wrong_shape_is_rejected():
    with pytest.raises(InputError, match="rows x columns x 3"):
        scan(np.zeros((50, 50)))


@pytest.mark.parametrize(
    ("name", "is_mirrored", "recall", "precision"),
    [("table", False, 0.99, 0.995), ("table", True, 0.99, 0.995), ("spread", False, 0.99, 0.995)],
)
def test_real_photos_meet_the_stated_accuracy(reference_data, name, is_mirrored, recall, precision):
    count = measure_accuracy(reference_data / "photos" / name, is_mirrored=is_mirrored)[0]["all"]
    assert count["right"] / count["cards"] >= recall
    assert count["right"] / (count["right"] + count["wrong"]) >= precision


def test_real_german_and_french_cards_are_named_or_offered(reference_data):
    count = measure_accuracy(reference_data / "photos" / "european")[0]["all"]
    assert (count["right"] + count["offered"]) / count["cards"] >= 0.98
    assert count["right"] / count["cards"] >= 0.94
    assert count["wrong"] == 0


@pytest.mark.parametrize("card_height", [200, 240, 280, 320, 370, 420])
def test_a_card_is_read_at_each_size_between_two_passes_of_the_finder(card_height):
    image = paste_card(draw_table(), draw_card("7D"), 640, 360, card_height, 25)
    assert get_codes(scan(image)) == ["7D"]
