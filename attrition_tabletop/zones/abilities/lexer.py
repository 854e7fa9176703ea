"""Splits ability text into words, and replaces each synonym with the word that the grammar uses."""

import re
from collections.abc import Container
from typing import Self

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SYNONYMS_BY_WORD = {
    "unit": "minion creature character follower",
    "units": "minions creatures characters followers",
    "item": "artifact artefact relic equipment",
    "items": "artifacts artefacts relics",
    "action": "spell sorcery instant",
    "actions": "spells sorceries instants",
    "territory": "terrain",
    "friendly": "allied",
    "enemy": "foe hostile",
    "enemies": "foes",
    "attack": "atk",
    "health": "hp toughness",
    "damage": "dmg",
    "armour": "armor",
    "supply": "mana supplies",
    "deck": "library",
    "discard pile": "graveyard",
    "exhaust": "tap taps",
    "exhausted": "tapped",
    "ready": "untap untaps untapped readies readied unexhausted",
    "retaliate": "counterattack counterattacks",
    "zone": "lane",
    "exile": "banish banishes",
    "combat": "battle",
    "when": "whenever",
    "have": "has",
    "do": "does",
    "can not": "cannot can't cant",
    "do not": "doesn't don't won't",
    "is not": "isn't aren't",
    "have not": "hasn't haven't",
    "did not": "didn't",
    "it is": "it's",
    "that is": "that's",
    "there is": "there's",
    "you is": "you're",
    "they is": "they're",
    "you have": "you've",
    "is": "are",
    "a": "an",
    "less": "fewer",
    "extra": "additional bonus",
    "and": "&",
    "this": "~ cardname",
    "at most": "≤ <=",
    "at least": "≥ >=",
    "less than": "<",
    "more than": ">",
}
_SYNONYMS = {
    **{synonym: word for word, synonyms in _SYNONYMS_BY_WORD.items() for synonym in synonyms.split()},
    **{word: str(number) for number, word in enumerate(_NUMBER_WORDS)},
    "!": ".",
}
_PLURAL_SUFFIXES = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"), ("ice", "ouse"))
_PUNCTUATION = str.maketrans(
    {"−": "-", "＋": "+", "／": "/", "：": ":", "’": "'", "‘": "'", "“": '"', "”": '"', "·": "•", "●": "•"}
)
_TOKEN = re.compile(
    r"""
    \{ (?P<symbol> [0-9]+ | t ) \}
    | (?P<markup> </?[biu]> | [*_()] | (?<=\w)-(?=[^\W\d]) )
    | (?P<minus> [-–] (?=[0-9] | x\b) )
    | (?P<dash> [-–—]+ )
    | [^\W\d_]+n't | (?:it|that|there)'s | (?:you|they)'[rv]e | 's\b | [^\W\d_]+ | [0-9]+ | [<>]= | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Word(str):
    """A normalized token. `start` and `end` locate its original in the text."""

    start: int
    end: int

    def __new__(cls, value: str, start: int, end: int) -> Self:
        word = super().__new__(cls, value)
        word.start, word.end = start, end
        return word


def list_singulars(word: str) -> list[str]:
    """Return the words of which a casefolded `word` could be the plural."""
    return [
        word.removesuffix(plural) + singular for plural, singular in _PLURAL_SUFFIXES if word.endswith(plural)
    ]


def normalize_text(text: str) -> str:
    return text.translate(_PUNCTUATION)


def split_words(text: str, vocabulary: Container[str] = ()) -> list[Word]:
    """`text` must be normalized. A final `s` is dropped if only the stem is in `vocabulary`."""
    words = []
    for match in _TOKEN.finditer(text):
        if match["markup"]:
            continue
        value = "-" if match["minus"] else "—" if match["dash"] else (match["symbol"] or match[0]).casefold()
        value = "exhaust" if match["symbol"] and value == "t" else _SYNONYMS.get(value, value)
        if value not in vocabulary and value.removesuffix("s") in vocabulary:
            value = value.removesuffix("s")
        words += [Word(part, *match.span()) for part in value.split()]
    return words
