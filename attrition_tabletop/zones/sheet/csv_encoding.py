"""Decodes a CSV sheet, and raises EncodingError if several encodings are plausible."""

import codecs
import re
from itertools import islice
from typing import NamedTuple

from attrition_tabletop.errors import InputError

_UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# If several code pages decode a sheet to the same text, the first is reported.
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "mac-roman": "Western European, Mac",
    "cp850": "Western European, DOS",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
}
# A code page with at least this fraction of the best confidence makes the sheet ambiguous.
_AMBIGUITY_RATIO = 0.1
# The template's only non-ASCII word. A code page that decodes it excludes those that do not.
_TEMPLATE_WORD = "Gruyère"
_WORD = re.compile(rb'[^\s,;"]+')
_MAX_SCORED_WORDS = 20_000
_SAMPLE_WORD_COUNT = 3
_SAMPLE_LENGTH = 40


class Decoding(NamedTuple):
    """A code page, and a few of the sheet's words as it decodes them."""

    encoding: str
    label: str
    sample: str

    def __str__(self) -> str:
        return f"{self.sample!r} ({self.encoding}, {self.label})"


class EncodingError(InputError):
    """The sheet's encoding must be chosen. `decodings` lists the candidates, the most probable first."""

    def __init__(self, message: str, decodings: list[Decoding]) -> None:
        super().__init__(message)
        self.decodings = decodings


def decode_csv(data: bytes, encoding: str | None = None) -> tuple[str, list[Decoding]]:
    """Return the text and, if a code page was detected, the candidates with the detected one first."""
    decodings: list[Decoding] = []
    if encoding is None:
        encoding, decodings = _detect_encoding(data)
    try:
        return data.decode(encoding), decodings
    except LookupError:
        raise InputError(f"{encoding!r} is not a text encoding; try utf-8, {', '.join(CODE_PAGES)}") from None
    except UnicodeError as error:
        raise InputError(f"it is not valid in the encoding {encoding}: {error}") from None


def _detect_encoding(data: bytes) -> tuple[str, list[Decoding]]:
    if data.isascii():
        return "ascii", []
    # The English headings and abilities would outweigh a few non-ASCII names.
    non_ascii_words = (word[0] for word in _WORD.finditer(data) if not word[0].isascii())
    sample = b" ".join(dict.fromkeys(islice(non_ascii_words, _MAX_SCORED_WORDS)))
    scores = _score_encodings(sample)
    if (best := next(iter(scores), "")).startswith("utf"):
        return best, []
    texts: dict[str, str] = {}
    for name in CODE_PAGES:
        if "\ufffd" not in (text := sample.decode(name, "replace")):
            name_of_text = texts.setdefault(text, name)
            scores[name_of_text] = max(scores.get(name_of_text, 0), scores.get(name, 0))
    if not texts:
        raise InputError("its encoding is not recognised; save it as XLSX or as CSV UTF-8")
    ranked = sorted(texts, key=lambda text: (_TEMPLATE_WORD not in text, -scores[texts[text]]))
    threshold = _AMBIGUITY_RATIO * scores[texts[ranked[0]]]
    candidates = [text for text in ranked if _TEMPLATE_WORD in text] or ranked
    plausible = [text for text in candidates if scores[texts[text]] >= threshold]
    indexes = _find_differing_words(plausible[:2] if len(plausible) > 1 else ranked[:2])
    decodings = []
    for text in ranked:
        words = text.split(" ")
        excerpt = " ".join(words[index][:_SAMPLE_LENGTH] for index in indexes)
        decodings.append(Decoding(texts[text], CODE_PAGES[texts[text]], excerpt))
    if len(plausible) > 1:
        alternatives = " or ".join(map(str, decodings[: min(len(plausible), 4)]))
        raise EncodingError(f"its encoding is ambiguous: it may read {alternatives}", decodings)
    return decodings[0].encoding, decodings if len(candidates) > 1 else []


def _score_encodings(data: bytes) -> dict[str, float]:
    """Return chardet's confidence in each Unicode encoding or code page that fits `data`, highest first.

    The keys are Python's canonical codec names. Binary data gives no entry.
    """
    import chardet  # slow to import

    results = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=[*_UNICODE_ENCODINGS, *CODE_PAGES],
        no_match_encoding=None,
    )
    return {
        codecs.lookup(name).name: result["confidence"] for result in results if (name := result["encoding"])
    }


def _find_differing_words(texts: list[str]) -> list[int]:
    """Return the indexes of the first words that differ between decodings of one sample."""
    words = zip(*(text.split(" ") for text in texts), strict=True)
    return [index for index, forms in enumerate(words) if len(set(forms)) > 1][:_SAMPLE_WORD_COUNT]
