"""The reader's classes, and the layout of its output."""

import numpy as np

from scanner.backend import Floats

# The Cyrillic letters for the Jack, King and Ace have the shapes of B, K and T, and share their classes.
SYMBOLS = (*map(str, range(1, 11)), "J", "Q", "K", "A", "B", "D", "V", "R", "H", "Kn", "E", "W", "Д", "T")
# How often the reader was trained on each of `SYMBOLS`. Queens vary most between decks.
_UNUSUAL_FREQUENCIES = {"Q": 1.5, "8": 1.2, "10": 1.2, "V": 0.7, "H": 0.5, "E": 0.5}
_UNUSUAL_FREQUENCIES |= dict.fromkeys(("Kn", "W", "Д", "T"), 0.35)
TRAINING_FREQUENCIES = tuple(_UNUSUAL_FREQUENCIES.get(symbol, 1) for symbol in SYMBOLS)
CYRILLIC_TO_LATIN = str.maketrans("ВКТ", "BKT")
SUITS = "CDHS"
# The last class of each kind stands for everything else.
OTHER_SYMBOL, OTHER_SUIT = len(SYMBOLS), len(SUITS)
SYMBOL_CLASS_COUNT, SUIT_CLASS_COUNT = OTHER_SYMBOL + 1, OTHER_SUIT + 1
LABEL_COUNT = SYMBOL_CLASS_COUNT * SUIT_CLASS_COUNT

# The symbol logits come twice: for an ordinary image, then for a mirrored one.
SYMBOL_LOGITS = np.s_[: 2 * SYMBOL_CLASS_COUNT]
SUIT_LOGITS = np.s_[SYMBOL_LOGITS.stop : SYMBOL_LOGITS.stop + SUIT_CLASS_COUNT]
PRESENCE_LOGIT: int = SUIT_LOGITS.stop
POSE_DELTA = np.s_[PRESENCE_LOGIT + 1 : PRESENCE_LOGIT + 7]

# The finder reports a mark's size as that of the index on the same card: this multiple of the mark's side.
MARK_SIZE_RATIO = 1.4


def get_symbol_class(symbol: str) -> int:
    return SYMBOLS.index(symbol.translate(CYRILLIC_TO_LATIN))


def get_label(symbol: str, suit: str) -> int:
    return get_symbol_class(symbol) * SUIT_CLASS_COUNT + SUITS.index(suit)


def split_labels(probabilities: Floats) -> Floats:
    """Return a view of rows of `LABEL_COUNT` values, with one axis for the symbol and one for the suit."""
    return probabilities.reshape(-1, SYMBOL_CLASS_COUNT, SUIT_CLASS_COUNT)
