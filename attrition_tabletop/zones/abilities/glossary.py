"""The words that a sheet defines for all of its cards: keywords, subtypes and tokens."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from attrition_tabletop.zones.abilities.basic import TRIGGERS, split_clauses
from attrition_tabletop.zones.abilities.lexer import list_singulars, normalize_text, split_words

_NAME = r"[^\W\d_]+(?:[ -][^\W\d_]+)?"
_KEYWORD = rf"{_NAME}(?: \+?[0-9]{{1,2}})?"
_MAX_LABEL_LENGTH = 30
_REMINDER = re.compile(r" ?\((?![0-9]+(?:/| attack))([^()]*[^\W\d_]{2}[^()]*)\)")
_STANDALONE_KEYWORD = re.compile(rf"(?:^|[.,;)] |: )({_KEYWORD})\.?$")
_GRANTED_KEYWORD = re.compile(
    r"\b(?:ha(?:s|ve)|gains?|gets?|with|and|unit|minion|it) "
    r"([A-Z][a-z]+(?: [A-Z][a-z]+)?(?: [0-9]{1,2})?)\b[^.]*\.?$"
)
_VERB_KEYWORD = re.compile(r"(?:^|[.:,] )([^\W\d_]+) (?:an?|the|each|all|target|up to|that|it)\b[^.:,]*\.?$")
_LABEL = re.compile(rf"({_KEYWORD}) ?(?::|[-–—] )(.+)", re.DOTALL)
_TOKEN = re.compile(r"([0-9]{1,2})/([0-9]{1,2})((?: [A-Z][\w-]+)+)( (?:unit )?(?:tokens? )?with)?")
_CREATION = re.compile(r"(?i)\b(?:create|summon|spawn)s? \w+ ([^\W\d][^.,;]*)")
# Words that begin an ordinary effect or trigger. Text in brackets after one is part of the ability.
_RESERVED_WORDS = frozenset(
    {
        "deal",
        "draw",
        "heal",
        "ready",
        "exhaust",
        "destroy",
        "return",
        "send",
        "give",
        "prevent",
        "score",
        "gain",
        "discard",
        "create",
        "summon",
        "put",
        "restore",
        "choose",
        "move",
        "take",
        "on",
        "when",
        "at",
        "each",
        "if",
        "you",
        "it",
        "this",
        "use",
        "once",
    }
)
_WORDS_BEFORE_KEYWORD = (".", ":", ",", "have", "gain", "gains", "with")
_QUALIFYING_WORDS = frozenset(
    {"unless", "but", "except", "also", "then", "draw", "score", "discard", "+", "-"}
)


class BuiltInKeyword(NamedTuple):
    """`cues` are words of which a reminder that restates `text` contains at least one."""

    text: str
    cues: tuple[str, ...]


@cache
def load_built_in_keywords() -> dict[str, BuiltInKeyword]:
    entries = tomllib.loads(Path(__file__).with_name("keywords.toml").read_text(encoding="utf-8"))["keyword"]
    return {
        name: BuiltInKeyword(entry["text"], tuple(entry.get("cues", ())))
        for entry in entries
        for name in entry["names"]
    }


class UnitText(NamedTuple):
    """A unit that a sheet describes, in a row or as a token."""

    name: str
    attack: int
    health: int
    ability: str = ""


@dataclass(frozen=True)
class Glossary:
    keywords: Mapping[str, str] = field(default_factory=dict)
    """The text that defines each keyword. A key can end with the number that the text uses: `armour 1`."""
    subtypes: frozenset[str] = frozenset()
    units: Mapping[str, UnitText] = field(default_factory=dict)
    """By casefolded name: the units that an ability can create as tokens without repeating their values."""

    def __hash__(self) -> int:
        return hash((len(self.keywords), self.subtypes, len(self.units)))

    def __contains__(self, name: str) -> bool:
        return name in load_built_in_keywords() or self._find_definition(name) is not None

    @cached_property
    def _labels_by_name(self) -> dict[str, str]:
        return {_strip_amount(label): label for label in reversed(list(self.keywords))}

    def _find_definition(self, name: str) -> tuple[str, str] | None:
        """Return the number in the keyword's label, if any, and its text."""
        label = self._labels_by_name.get(name)
        return (label.removeprefix(name).strip(), self.keywords[label]) if label else None

    def list_meanings(self, name: str, amount: int | None) -> Iterator[str]:
        """Yield the sheet's definition of a keyword, then the built-in one unless they differ."""
        built_in = load_built_in_keywords().get(name)
        if definition := self._find_definition(name):
            defined_amount, text = definition
            yield _substitute_amount(text, defined_amount, amount)
            if built_in and not _is_restatement(text, defined_amount, built_in):
                return
        if built_in and (amount is None or "N" in built_in.text.replace("+N", "N").split()):
            yield _substitute_amount(built_in.text, "", 1 if amount is None else amount)

    def list_definitions(self, text: str) -> tuple[tuple[str, str], ...]:
        """Return the label and the defining text of each keyword that a normalized ability `text` uses."""
        words = split_words(text)
        definitions: dict[str, tuple[str, str]] = {}
        for index, word in enumerate(words):
            previous = words[index - 1] if index else "."
            if previous == "the" or not (text[word.start].isupper() or previous in _WORDS_BEFORE_KEYWORD):
                continue
            for name_words in (words[index : index + 2], [word]):
                if (name := " ".join(name_words)) in self:
                    amount, definition = self._describe_keyword(name)
                    label = f"{text[word.start : name_words[-1].end].title()} {amount}".rstrip()
                    definitions.setdefault(name, (label, definition))
                    break
        return tuple(definitions.values())

    def _describe_keyword(self, name: str) -> tuple[str, str]:
        """Return the number or the `N` that follows the keyword's name, if any, and its text."""
        amount, text = self._find_definition(name) or ("", load_built_in_keywords()[name].text)
        return amount or ("N" if "n" in split_words(text) else ""), text


def _substitute_amount(text: str, defined_amount: str, amount: int | None) -> str:
    if amount is None:
        return text
    for word in reversed(split_words(text)):
        if word in ("n", "x", defined_amount):
            text = f"{text[: word.start]}{amount}{text[word.end :]}"
    return text


def _is_restatement(reminder: str, defined_amount: str, built_in: BuiltInKeyword) -> bool:
    """Whether a reminder that the grammar rejects has a cue of the keyword, and nothing that adds a rule."""
    words = {*split_words(reminder)} - {*split_words(built_in.text), defined_amount, "1"}
    has_addition = any(word in _QUALIFYING_WORDS or word.isdecimal() for word in words)
    return not has_addition and any(cue in reminder.casefold() for cue in built_in.cues)


def _normalize_label(label: str) -> str:
    return " ".join(word for word in split_words(label) if word != "+")


def extract_reminders(clause: str) -> tuple[str, dict[str, str]]:
    """Return a normalized `clause` without its reminder text, and the keywords that this text defines.

    Text in brackets that defines no keyword becomes a sentence.
    """
    text, definitions, position = "", {}, 0
    for match in _REMINDER.finditer(clause):
        text += clause[position : match.start()]
        position = match.end()
        if label := _find_defined_keyword(text, match[1]):
            definitions[label] = match[1].strip()
            text += "." if clause[position : position + 2].istitle() else ""
        else:
            text += f". {match[1]}."
    return text + clause[position:], definitions


def _find_defined_keyword(preceding_text: str, reminder: str) -> str | None:
    matches = [pattern.search(preceding_text) for pattern in (_STANDALONE_KEYWORD, _GRANTED_KEYWORD)]
    names = [match[1] for match in matches if match]
    names += [name for name in load_built_in_keywords() if re.search(rf"(?i)\b{name}\.?$", preceding_text)]
    if (label := _LABEL.match(preceding_text)) and re.search(rf"(?i)^when|trigger|{label[1]}", reminder):
        names.append(label[1])
    if verb := _VERB_KEYWORD.search(preceding_text):
        names.append(verb[1])
    labels = map(_normalize_label, names)
    return next((label for label in labels if label.split()[0] not in _RESERVED_WORDS), None)


def build_glossary(
    ability_texts: Iterable[str],
    units: Iterable[UnitText] = (),
    subtypes: Iterable[str] = (),
    keywords: Mapping[str, str] | None = None,
) -> Glossary:
    """`keywords` are defined apart from any card. Subtypes and units that no ability names are omitted."""
    texts = list(map(normalize_text, ability_texts))
    all_units = list(units)
    names = [*subtypes, *(unit.name for unit in all_units)]
    for text in texts:
        for attack, health, name, has_ability in _TOKEN.findall(text):
            names += [name, *list_singulars(name.casefold())]
            if not has_ability and int(health):
                all_units.append(UnitText(name.strip(), int(attack), int(health)))
    used_words = {form for word in _split_names(texts) for form in (word, *list_singulars(word))}
    created_words = [phrase.casefold().split() for text in texts for phrase in _CREATION.findall(text)]
    created_names = {" ".join(words[:length]) for words in created_words for length in range(1, 5)}
    created_names |= {singular for name in created_names for singular in list_singulars(name)}
    return Glossary(
        _collect_definitions(texts)
        | {
            _normalize_label(normalize_text(name)): normalize_text(text)
            for name, text in (keywords or {}).items()
        },
        frozenset(_split_names(names) & used_words),
        {unit.name.casefold(): unit for unit in reversed(all_units) if unit.name.casefold() in created_names},
    )


def _split_names(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", " ".join(texts).casefold()))


def _collect_definitions(texts: Sequence[str]) -> dict[str, str]:
    """Return the first definition of each keyword."""
    reminders: dict[str, str] = {}
    labelled_texts: dict[str, str] = {}
    for text in texts:
        for clause in split_clauses(text.replace("\n(", " (")):
            if "(" in clause:
                for label, reminder in extract_reminders(clause)[1].items():
                    reminders.setdefault(label, reminder)
            elif (match := _LABEL.fullmatch(clause)) and match[1].casefold() not in TRIGGERS:
                labelled_texts.setdefault(_normalize_label(match[1]), match[2].strip())
    if not labelled_texts:
        return reminders
    # `Name: text` defines a keyword only if another card has the bare name.
    parts = {part for text in texts for part in re.split(r"[.,;\n]", text) if len(part) <= _MAX_LABEL_LENGTH}
    bare_names = {_strip_amount(_normalize_label(part)) for part in parts}
    return reminders | {
        label: text
        for label, text in labelled_texts.items()
        if _strip_amount(label) in bare_names and label not in reminders
    }


def _strip_amount(label: str) -> str:
    return label.rstrip("0123456789 ").removesuffix(" x").removesuffix(" n")
