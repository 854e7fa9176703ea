"""Rank symbols of no convention, from which the reader learns to reject what it does not know."""

import string

import numpy as np

from training.glyphs import crop_to_content, render_symbol
from training.painting import resize_image
from training.sampling import bernoulli, choice, choices, randint, uniform
from training.strokes import SCRIBBLE

# `benchmarks.scan_generated` measures rejection with other characters, which must stay out of these lists.
LIKELY_SYMBOLS = (*"CCCFFGGLLMMNNOOPPSSUUXXYYZZ", "11", "12", "13", "20", "21", "Jo", "JK", "Ca")
RARE_SYMBOLS = (
    *"acefghkmnrstuwxyz#%*+=@$€¶¢¤©®ÞþðµĐĦŁŊŒ{}<>!±",
    *"ГЗЛПЦШЩЭЯЄЂЉЊЋЏЬҐĄÄÖÜÅÇÑŠŽ",
    *"ΓΘΛΞΠξζλπαγδεηθμρστχ",
    *"ԴԸԹԺԻԽԾԿՀՃՄՆՊՎՐՔՖՓѢѲѪѰҒҖҢҰӘƷƩƔƏ₪₤₴₽‡",
)
SECOND_LETTERS = "cdefgiklopstvxyz"
"""Of abbreviated rank names. The letters that resemble the n of Kn are omitted."""
SPLICE_SHAPE = 96, 64
MIN_SPLICE_DIFFERENCE = 0.3
"""The least fraction of its ink by which a spliced symbol differs from each of its two sources."""


def _render_splice() -> np.ndarray:
    """Join the top or left part of one letter or digit to the remainder of another."""
    while True:
        first, second = (
            resize_image(render_symbol(choice(string.ascii_uppercase + string.digits)), *SPLICE_SHAPE[::-1])
            for _ in range(2)
        )
        axis = randint(0, 1)
        is_first = np.indices(SPLICE_SHAPE)[axis] < SPLICE_SHAPE[axis] * uniform(0.35, 0.65)
        splice = np.where(is_first, first, second[::-1] if bernoulli(0.3) else second)
        difference = min(np.abs(splice.astype(int) - source).sum() for source in (first, second))
        if difference > MIN_SPLICE_DIFFERENCE * splice.sum():
            return crop_to_content(splice)


def render_unknown_symbol() -> np.ndarray:
    if bernoulli(0.2):
        return _render_splice()
    if bernoulli(0.1):
        return render_symbol(choice(string.ascii_uppercase) + choice(SECOND_LETTERS))
    return render_symbol(choice(choices([LIKELY_SYMBOLS, RARE_SYMBOLS, [SCRIBBLE]], [4, 4, 2])[0]))
