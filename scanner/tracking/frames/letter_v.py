"""A V is a French Jack or a Dutch Queen. The deck's later letters show which."""

from collections.abc import Iterable

import numpy as np

from attrition_tabletop.core.cards import Card, Rank
from scanner.detection.deck_estimate import CARDS, DeckEstimate
from scanner.detection.labels import LABEL_COUNT, get_label

MIN_RANK_PROBABILITY = 0.95


def is_letter_v(candidates: Iterable[Card]) -> bool:
    """Whether the two most probable `candidates` are the Jack and the Queen of one suit."""
    cards = list(candidates)[:2]
    return {card.rank for card in cards} == {Rank.JACK, Rank.QUEEN} and cards[0].suit is cards[1].suit


def infer_v_rank(deck: DeckEstimate) -> Rank | None:
    """Return the rank of a V, if the letters that `deck` remembers decide it."""
    probabilities = np.eye(1, LABEL_COUNT, get_label("V", "H"))
    (cards,) = deck.convert_to_cards(np.zeros(1), probabilities)
    return CARDS[cards.argmax()].rank if cards.max() > MIN_RANK_PROBABILITY else None
