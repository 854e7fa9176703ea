"""Suggests corrections for ability text that fails to parse because of a typo."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import product
from string import ascii_lowercase

from attrition_tabletop.zones.abilities.basic import (
    PHRASES,
    TRIGGERS,
    match_phrases,
    normalize_clause,
    split_trigger,
)
from attrition_tabletop.zones.cards.ability import Trigger

_PATTERN_WORDS = re.findall("[a-z']{2,}", re.sub(r"\?P<\w+>", "", " ".join(phrase for _, phrase in PHRASES)))
# The added words occur in the patterns only with an optional suffix, or as separators.
_WORDS = sorted({*_PATTERN_WORDS, "a", "card", "deal", "gain", "get", "point", "then"})
_SUBSTITUTIONS = {"dmg": "damage", "atk": "attack", "hp": "health", "l": "1", "i": "1", "o": "0"}
_WORD = re.compile("([a-z']+)")
_GRAMMAR_CORRECTIONS = (
    (r"(?<=[a-z])(?=[0-9+])|(?<=[0-9])(?=[a-z])|(?<=[,.])(?=[a-z])", " "),
    (r"(?<=[+-]) (?=[0-9])| (?=[,.])|(?<=[0-9])[.,]0\b", ""),
    (r"\b(deal|prevent) damage", r"\1 1 damage"),
    (r"\b(deal [0-9]+)(?=$| to )", r"\1 damage"),
    (r"^(?=[0-9]+ damage)", "deal "),
    (r"\bdraw card$", "draw a card"),
    (r"\b(gets?|gains?|and) (?=[0-9]+ (attack|health))", r"\1 +"),
    (r"\bto (?=attacker|defender)", "to the "),
    (r"\ba enemy", "an enemy"),
    (r"\b(?<!an )(?<!each )(?<!the )(?<!target )(?=enemy unit\b)", "an "),
    (r"\b(?<!a )(?<!each )(?<!target )(?=friendly unit\b)", "a "),
    (r"(?<=unit) (?=it gets)", ". "),
    (r"\ban (?=friendly|unit)", "a "),
)
_MAX_LABEL_WORDS = 3
_MAX_MISSPELLED_WORDS = 2

# `X` or dice notation is intentional, not a mistyped number.
_VARIABLE_AMOUNT = re.compile(r"(?<![^ /])[+-]?(?:x|[0-9]?d[0-9]+)(?![^ /])")
_EDIT_CHARACTERS = f" 1+:{ascii_lowercase}'/"
_VOCABULARY = "|".join([*_WORDS, *" ".join(TRIGGERS).split()])
_VALID_WORD = rf"(?:{_VOCABULARY}|[0-9]{{1,2}}|[+-][0-9]{{1,2}}(?:/[+-][0-9]{{1,2}})?)"
_VALID_WORDS = re.compile(f" ?{_VALID_WORD}(?:[,.;:]? +{_VALID_WORD})*[,.;:]? ?")
_MAX_TYPO_SPAN_CHARACTERS = 20  # two vocabulary words without the space between them


@lru_cache(maxsize=4096)
def suggest_ability(clause: str) -> str | None:
    """Return the corrected form of an unparsed `clause`, or None if no valid clause is similar."""
    text = normalize_clause(clause)
    trigger, body = split_trigger(text)
    if text.startswith("[") or match_phrases(body) or _VARIABLE_AMOUNT.search(body):
        return None
    if corrected := _correct_body(body):
        return _format_clause(trigger, corrected)
    return (None if trigger else _correct_label(text)) or _correct_single_edit(text)


def _format_clause(trigger: Trigger | None, body: str) -> str:
    return f"{trigger}: {body}" if trigger else body.capitalize()


def _correct_body(body: str) -> str | None:
    """Correct up to two misspelled words and common grammar errors. Return None if that fails."""
    tokens = _WORD.split(body.strip(" ,;:").removeprefix("- "))
    unknown_words = sorted({word for word in tokens[1::2] if word not in _WORDS})
    if len(unknown_words) > _MAX_MISSPELLED_WORDS:
        return None
    for spellings in product(*map(_suggest_spellings, unknown_words)):
        replacements = dict(zip(unknown_words, spellings, strict=True))
        text = "".join(replacements.get(token, token) for token in tokens)
        for pattern, replacement in _GRAMMAR_CORRECTIONS:
            text = re.sub(pattern, replacement, text)
        if match_phrases(text):
            return text
    return None


@lru_cache(maxsize=4096)
def _suggest_spellings(word: str) -> list[str]:
    if word in _SUBSTITUTIONS:
        return [_SUBSTITUTIONS[word]]
    return get_close_matches(word, _WORDS, n=3, cutoff=0.75 if len(word) > 3 else 0.5)


def _correct_label(text: str) -> str | None:
    """Return the corrected clause if `text` starts with a label that is similar to a trigger."""
    label, colon, body = text.partition(":")
    if colon:
        corrected = _correct_body(body)
        # If the body does not parse, the label needs a higher similarity to count as a trigger.
        trigger = _find_similar_trigger(label, min_similarity=0.75 if corrected else 0.88)
        return _format_clause(trigger, corrected or body.strip()) if trigger else None
    words = text.split()
    for word_count in range(1, _MAX_LABEL_WORDS + 1):
        trigger = _find_similar_trigger(" ".join(words[:word_count]), min_similarity=0.8)
        if trigger and (corrected := _correct_body(" ".join(words[word_count:]))):
            return _format_clause(trigger, corrected)
    return None


@lru_cache(maxsize=4096)
def _find_similar_trigger(label: str, min_similarity: float) -> Trigger | None:
    label = re.sub(r"^(when|upon)\b", "on", label.strip(" ,;-."))
    matches = get_close_matches(label, TRIGGERS, n=1, cutoff=min_similarity)
    return TRIGGERS[matches[0]] if matches else None


def _correct_single_edit(text: str) -> str | None:
    for candidate in _generate_corrections(text):
        trigger, body = split_trigger(normalize_clause(candidate))
        if match_phrases(body):
            return _format_clause(trigger, body)
    return None


def _generate_corrections(text: str) -> Iterator[str]:
    """Yield single edits of `text`. A typo invalidates one or two adjacent words, or adds punctuation."""
    invalid_words = [word for word in re.finditer(r"\S+", text) if not _VALID_WORDS.fullmatch(word[0])]
    if not invalid_words:
        yield from (text[: mark.start()] + text[mark.end() :] for mark in re.finditer("[,.;:]", text))
    elif invalid_words[-1].end() - invalid_words[0].start() <= _MAX_TYPO_SPAN_CHARACTERS:
        # Half of a split word may be a valid word, so the adjacent words are included.
        start = text.rfind(" ", 0, max(invalid_words[0].start() - 1, 0)) + 1
        end = f"{text}  ".index(" ", invalid_words[-1].end() + 1)
        indexes = range(max(invalid_words[-1].start() - 2 - start, 0), invalid_words[0].end() + 1 - start)
        for span in filter(_VALID_WORDS.fullmatch, _generate_edits(text[start:end], indexes)):
            yield text[:start] + span + text[end:]


def _generate_edits(text: str, indexes: range) -> Iterator[str]:
    """Yield `text` with one deletion, transposition, substitution or insertion at each of `indexes`."""
    for index in indexes:
        before, current, after = text[:index], text[index : index + 1], text[index + 1 :]
        yield before + after
        yield before + after[:1] + current + after[1:]
        for character in _EDIT_CHARACTERS:
            yield before + character + after
            yield before + character + current + after
