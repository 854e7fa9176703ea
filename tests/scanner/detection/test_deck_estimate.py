import pytest

from attrition_tabletop.core.cards import Card
from attrition_tabletop.core.indices import LETTER_RANKS
from scanner import DeckEstimate, IndexConvention
from tests.scanner.detection.readings import OPPOSITE, TOP, run_vote

JACK_OR_QUEEN = ([], [["JH", "QH"]])


def read_row(*indices, **options):
    """Each of `indices` is on a card of its own: a clear index, or the probabilities of several."""
    scores = [{index: 0.9999} if isinstance(index, str) else index for index in indices]
    return run_vote(*(((1000 * column, 0, 0), score) for column, score in enumerate(scores)), **options)


@pytest.mark.parametrize("convention", IndexConvention)
def test_each_convention_is_inferred_from_its_letters(convention):
    indices = [convention.get_symbols(rank)[0] + "S" for rank in LETTER_RANKS]
    assert read_row(*indices) == (["JS", "QS", "KS", "AS"], [])


@pytest.mark.parametrize(
    ("index", "expected"),
    [("BH", "JH"), ("DH", "QH"), ("RH", "KH"), ("1H", "AH"), ("HH", "KH"), ("ДH", "QH")],
)
def test_a_letter_with_one_meaning_is_sure_alone(index, expected):
    assert read_row(index) == ([expected], [])


def test_a_v_alone_is_unsure_whatever_its_corners_and_the_possible_cards():
    assert read_row("VH") == JACK_OR_QUEEN
    assert run_vote((TOP, {"VH": 0.9999}), (OPPOSITE, {"VH": 0.9999})) == JACK_OR_QUEEN
    assert read_row("VH", possible={Card("QH")}) == JACK_OR_QUEEN


@pytest.mark.parametrize(
    ("other", "expected"), [("RS", "JH"), ("DS", "JH"), ("1S", "JH"), ("HS", "QH"), ("BS", "QH")]
)
def test_another_letter_decides_a_v_in_the_same_or_an_earlier_image(other, expected):
    assert read_row("VH", other)[0][0] == expected
    deck = DeckEstimate()
    read_row(other, deck=deck)
    for _ in range(20):
        assert read_row("VH", "7C", deck=deck) == ([expected, "7C"], [])


@pytest.mark.parametrize(("convention", "expected"), [("french", "JH"), ("dutch", "QH")])
def test_a_fixed_convention_decides_a_v(convention, expected):
    assert read_row("VH", deck=DeckEstimate(IndexConvention(convention))) == ([expected], [])


def test_a_letter_of_another_convention_is_unsure():
    assert read_row("JS", "QS", "DH") == (["JS", "QS"], [["QH"]])
    assert read_row("DH", deck=DeckEstimate(IndexConvention.ENGLISH)) == ([], [["QH"]])


def test_english_letters_resolve_a_blurred_eight():
    blurred = {"8H": 0.4, "BH": 0.6}
    assert read_row(blurred) == ([], [["8H", "JH"]])
    assert read_row("QS", blurred) == (["QS", "8H"], [])


def test_a_possibly_unknown_symbol_is_sure_only_beside_known_cards():
    doubtful = {"7H": 0.9, "?H": 0.1}
    assert read_row(doubtful) == ([], [["7H"]])
    assert read_row("4S", "5S", doubtful) == (["4S", "5S", "7H"], [])


def test_a_possibly_unknown_suit_is_sure_only_beside_known_cards():
    doubtful = {"7H": 0.7, "7?": 0.3}
    assert read_row(doubtful)[0] == []
    assert read_row("4S", "5S", "6S", doubtful) == (["4S", "5S", "6S", "7H"], [])


def test_a_possibly_unknown_suit_stays_unsure_under_a_j_because_of_jokers():
    known = "4S", "5S", "6S", "8S", "9S"
    assert read_row(*known, {"7H": 0.3, "7?": 0.7})[0] == [*known, "7H"]
    assert read_row(*known, {"JH": 0.3, "J?": 0.7}) == ([*known], [["JH"]])


def test_a_table_follows_a_change_of_deck():
    deck = DeckEstimate()
    read_row("JS", "QS", "KS", "AS", deck=deck)
    for index in ("RS", "DS", "1S"):
        read_row(index, deck=deck)
    assert read_row("VH", deck=deck) == (["JH"], [])


def test_other_indices_decide_between_an_e_and_a_mirrored_three():
    ambiguous = {"EH": 0.5, "3H~": 0.5}
    assert read_row("7S~", "4S~", "5S~", ambiguous)[0][-1] == "3H"
    assert read_row("KnS", "4S", "5S", ambiguous)[0][-1] == "AH"
