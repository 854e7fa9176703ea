"""Infers what all cards in view share: the deck's index convention, and whether the image is mirrored."""

import numpy as np

from attrition_tabletop.core.cards import Card, Rank
from attrition_tabletop.core.indices import IndexConvention
from scanner.backend import Floats
from scanner.detection.labels import (
    OTHER_SUIT,
    OTHER_SYMBOL,
    SUITS,
    SYMBOL_CLASS_COUNT,
    get_symbol_class,
    split_labels,
)
from scanner.detection.reader import Detections

CARDS = tuple(Card(rank.symbol + suit) for rank in Rank for suit in SUITS)
# French and Dutch are equal, so that a V alone is as probably a Jack as a Queen.
CONVENTION_PRIORS = {
    IndexConvention.ENGLISH: 0.55,
    IndexConvention.GERMAN: 0.12,
    IndexConvention.FRENCH: 0.09,
    IndexConvention.DUTCH: 0.09,
}
RARE_CONVENTION_PRIOR = 0.0375
# How often a deck shows a symbol, relative to the usual symbol of one of its ranks.
VARIANT_WEIGHT, OTHER_SYMBOL_WEIGHT, FOREIGN_SYMBOL_WEIGHT = 0.05, 0.15, 0.003
# The extra weight of an unknown label on a card that is alone, and its factor for each known card beside it.
UNKNOWN_DECK_ODDS, KNOWN_CARD_FACTOR = 50, 0.1
# A deck with French suits has no other suit, except for the sign under a Joker's J.
OTHER_SUIT_WEIGHT, JOKER_SIGN_WEIGHT = 0.005, 0.1
# No single detection is trusted more than this.
MAX_PRESENCE = 0.99
# A deck has four letters, so a table's memory follows a change of deck within a few cards.
REMEMBERED_LETTER_COUNT, MIN_REMEMBERED_CONFIDENCE = 4, 0.93
INITIAL_MIRROR_LOG_ODDS, MAX_MIRROR_LOG_ODDS = -2.0, 4.0


def _build_weight_tables() -> tuple[Floats, Floats]:
    """Return the weight of each convention and symbol, and its division among the ranks."""
    rank_weights = np.zeros((len(IndexConvention), SYMBOL_CLASS_COUNT, len(Rank)))
    for convention, symbol_weights in zip(IndexConvention, rank_weights, strict=True):
        for rank_index, rank in enumerate(Rank):
            for position, symbol in enumerate(convention.get_symbols(rank)):
                symbol_weights[get_symbol_class(symbol), rank_index] = VARIANT_WEIGHT if position else 1
    weights = rank_weights.sum(2)
    weights[:, OTHER_SYMBOL] = OTHER_SYMBOL_WEIGHT
    # A letter of another convention gives its rank only half of its weight, so it is never a sure card.
    meanings = rank_weights.any(0)
    foreign = FOREIGN_SYMBOL_WEIGHT / 2 * meanings / meanings.sum(1, keepdims=True).clip(1)
    is_foreign = weights == 0
    return weights + is_foreign * FOREIGN_SYMBOL_WEIGHT, rank_weights + is_foreign[..., None] * foreign


SYMBOL_WEIGHTS, RANK_WEIGHTS = _build_weight_tables()
IS_UNKNOWN = np.pad(np.zeros((OTHER_SYMBOL, len(SUITS))), (0, 1), constant_values=1)
KNOWN_DECK_SUIT_WEIGHTS = np.tile([*[1] * len(SUITS), OTHER_SUIT_WEIGHT], (SYMBOL_CLASS_COUNT, 1))
KNOWN_DECK_SUIT_WEIGHTS[get_symbol_class("J"), OTHER_SUIT] = JOKER_SIGN_WEIGHT
IS_LETTER = np.ptp(SYMBOL_WEIGHTS, 0) > 0


def _compute_log_likelihoods(presence: Floats, likelihoods: Floats) -> Floats:
    """Allow for each detection being false. `likelihoods` has a row for each, and a column per hypothesis."""
    presence = np.minimum(presence, MAX_PRESENCE)[:, None]
    return np.log(1 - presence + presence * likelihoods)


class DeckEstimate:
    """What is known of one table's deck and camera. Pass the same instance to each scan of that table."""

    def __init__(self, convention: IndexConvention | None = None) -> None:
        self.convention = convention
        """The deck's convention, or None to infer it."""
        self._letters: list[int] = []
        self._mirror_log_odds = INITIAL_MIRROR_LOG_ODDS

    @property
    def is_mirrored(self) -> bool:
        return self._mirror_log_odds > 0

    def resolve_mirroring(self, indices: Detections) -> Detections:
        """Reweight the symbols of each index by the other indices' evidence of a mirrored image."""
        probabilities = split_labels(indices.probabilities)
        mirrored = (probabilities.sum(2) * indices.mirrored).sum(1, keepdims=True)
        log_likelihoods = _compute_log_likelihoods(indices.presence, 2 * np.hstack([1 - mirrored, mirrored]))
        # The corners of one card are not independent samples.
        evidence = 0.6 * (log_likelihoods[:, 1:] - log_likelihoods[:, :1])
        total = float(evidence.sum())
        odds = np.exp(
            (self._mirror_log_odds + total - evidence).clip(-MAX_MIRROR_LOG_ODDS, MAX_MIRROR_LOG_ODDS)
        )
        if abs(total) > MAX_MIRROR_LOG_ODDS:
            self._mirror_log_odds = MAX_MIRROR_LOG_ODDS if total > 0 else -MAX_MIRROR_LOG_ODDS
        weighted = probabilities * (1 + (odds - 1) * indices.mirrored)[..., None]
        weighted /= weighted.sum((1, 2), keepdims=True)
        return indices._replace(probabilities=weighted.reshape(indices.probabilities.shape))

    def convert_to_cards(self, presence: Floats, label_probabilities: Floats) -> Floats:
        """Return the probability of each of `CARDS` for each card in view, given all the others.

        A row sums to less than 1 by the probability that its symbol or suit belongs to no card.
        """
        probabilities = self._weigh_unknown_labels(presence, split_labels(label_probabilities))
        symbols = probabilities.sum(2)
        likelihoods = symbols @ SYMBOL_WEIGHTS.T
        log_likelihoods = _compute_log_likelihoods(presence, likelihoods)
        evidence = log_likelihoods.sum(0) + self._update_letters(presence[:, None] * symbols)
        conventions = self._get_priors() * np.exp(evidence - evidence.max() - log_likelihoods)
        conventions /= (conventions * likelihoods).sum(1, keepdims=True)
        rank_weights = conventions @ RANK_WEIGHTS.reshape(len(IndexConvention), -1)
        rank_weights = rank_weights.reshape(-1, SYMBOL_CLASS_COUNT, len(Rank))
        cards: Floats = rank_weights.transpose(0, 2, 1) @ probabilities[..., : len(SUITS)]
        return cards.reshape(-1, len(CARDS))

    def _weigh_unknown_labels(self, presence: Floats, probabilities: Floats) -> Floats:
        """Raise the odds of an unknown symbol or suit, unless other cards show a known deck."""
        known = presence * probabilities[:, :OTHER_SYMBOL, : len(SUITS)].max((1, 2), initial=0)
        factors = 1 - (1 - KNOWN_CARD_FACTOR) * known**8
        lack_of_evidence = factors.prod() / factors * KNOWN_CARD_FACTOR ** len(self._letters)
        unknown_deck_weights = UNKNOWN_DECK_ODDS * lack_of_evidence[:, None, None] * IS_UNKNOWN
        weighted = probabilities * (KNOWN_DECK_SUIT_WEIGHTS + unknown_deck_weights)
        return np.asarray(weighted / weighted.sum((1, 2), keepdims=True))

    def _get_priors(self) -> list[float]:
        if self.convention:
            return [float(convention == self.convention) for convention in IndexConvention]
        return [CONVENTION_PRIORS.get(convention, RARE_CONVENTION_PRIOR) for convention in IndexConvention]

    def _update_letters(self, confidences: Floats) -> Floats:
        """Remember the letters in view. Return each convention's log likelihood from those out of view."""
        in_view = np.flatnonzero(IS_LETTER & (confidences > MIN_REMEMBERED_CONFIDENCE).any(0)).tolist()
        earlier = [letter for letter in self._letters if letter not in in_view]
        self._letters = (earlier + in_view)[-REMEMBERED_LETTER_COUNT:]
        return np.asarray(_compute_log_likelihoods(np.ones(len(earlier)), SYMBOL_WEIGHTS.T[earlier]).sum(0))
