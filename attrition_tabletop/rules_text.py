"""A rule set as text: `layer-size=2 lowest-rank=7` in records and options, and phrases for players."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from attrition_tabletop.core.cards import Rank
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.errors import InputError
from attrition_tabletop.messages import format_count

_FIELDS_BY_NAME = {
    "layer-size": "layer_size",
    "two-beats-ace": "two_beats_ace",
    "lowest-rank": "lowest_rank",
    "reserve-count": "reserve_count",
    "war-count": "war_count",
}
_BOOLEANS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_RANKS_BY_LABEL = {rank.label.lower(): rank for rank in Rank} | {"t": Rank.TEN}
_STANDARD_TEXT = "standard"


def parse_rules(text: str, base: Rules = STANDARD_RULES) -> Rules:
    """Return `base` with the changes in `text`, such as `layer-size=2, two-beats-ace=no`."""
    text = text.lower()
    for name in _FIELDS_BY_NAME:
        # People separate a name's words with a space, an underscore, any dash, or nothing.
        text = re.sub(name.replace("-", r"[\W_]?"), name, text)
    tokens = re.findall(r"[^\s,;=:]+", text)
    if tokens == [_STANDARD_TEXT]:
        return STANDARD_RULES
    if not tokens:
        raise InputError("name a rule and its value, as in layer-size=2", code="invalid_rules")
    changes: dict[str, Any] = {}
    for index in range(0, len(tokens), 2):
        name = tokens[index][:40]
        if name not in _FIELDS_BY_NAME:
            names = ", ".join(_FIELDS_BY_NAME)
            raise InputError(t"{name!r} is not a rule: choose from {names}", code="invalid_rules")
        if _FIELDS_BY_NAME[name] in changes:
            raise InputError(t"{name} is given twice", code="invalid_rules")
        if index + 1 == len(tokens):
            raise InputError(t"{name} has no value", code="invalid_rules")
        changes[_FIELDS_BY_NAME[name]] = _parse_value(name, tokens[index + 1][:40])
    return replace(base, **changes)


def format_rules(rules: Rules) -> str:
    """Return the text that `parse_rules` reads back, with only the values that are not standard."""
    settings = [
        f"{name}={('yes' if value else 'no') if isinstance(value, bool) else int(value)}"
        for name, field in _FIELDS_BY_NAME.items()
        if (value := getattr(rules, field)) != getattr(STANDARD_RULES, field)
    ]
    return " ".join(settings) or _STANDARD_TEXT


def describe_rules(rules: Rules) -> Iterator[str]:
    """Yield a phrase for each difference from the standard game."""
    if rules.war_count != STANDARD_RULES.war_count:
        yield format_count(rules.war_count, "War")
    if rules.lowest_rank != STANDARD_RULES.lowest_rank:
        yield f"{len(rules.deck)} cards, {rules.lowest_rank.label} to Ace"
    elif not rules.two_beats_ace:
        yield "an Ace beats a Two"
    if rules.layer_size != STANDARD_RULES.layer_size:
        yield f"layers of {rules.layer_size}"
    if rules.reserve_count != STANDARD_RULES.reserve_count:
        yield format_count(rules.reserve_count, "reserve")


def _parse_value(name: str, text: str) -> int:
    if name == "two-beats-ace":
        if text not in _BOOLEANS:
            raise InputError(t"{name} is yes or no, not {text!r}", code="invalid_rules")
        return _BOOLEANS[text]
    if name == "lowest-rank" and text in _RANKS_BY_LABEL:
        return _RANKS_BY_LABEL[text].value
    if not re.fullmatch(r"[+-]?[0-9]+", text):
        raise InputError(t"{name} is a whole number, not {text!r}", code="invalid_rules")
    return int(text)
