"""Parses a card's ability text, in any version of the language."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from attrition_tabletop.zones.abilities.basic import parse_basic_ability, split_clauses
from attrition_tabletop.zones.abilities.glossary import Glossary
from attrition_tabletop.zones.abilities.lexer import normalize_text
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import Ability, Activation, Effect, EffectType, Trigger
from attrition_tabletop.zones.cards.queries import ENEMY_UNIT, FRIENDLY_UNIT, Scope, Target

LANGUAGE_VERSION = 2

# A line that continues the one before it, and a line that needs the next one.
_CONTINUATION = re.compile(r"(?i)[-–—•·●*(]|(?:otherwise|then|or|it|they|if (?:you do|it|that|they))\b")
_UNFINISHED = re.compile(r"(?i)(?:[-–—:,]|\bor|choose one\.?)$")
_MODAL_HEADING = re.compile(r"(?i)choose one[^.\w]*$")


def parse_ability(
    text: str,
    type: CardType,
    card_name: str = "",
    glossary: Glossary | None = None,
    version: int = LANGUAGE_VERSION,
) -> Ability:
    """Parse `text` clause by clause. A clause that does not parse completely becomes an `UnparsedClause`."""
    ability = parse_basic_ability(text, type)
    if version == 1 or not ability.unparsed_clauses:
        return ability
    is_name_used = card_name[:3].casefold() in text.casefold()
    card = _CardContext(type, card_name if is_name_used else "", glossary or Glossary())
    parts: list[Ability] = []
    for lines in _group_lines(text):
        for part in _parse_lines(lines, card):
            parts.append(_reject_second_activation(part, parts, card))
    definitions = card.glossary.list_definitions(normalize_text(text))
    return replace(_add_attachment(Ability.combine(parts)), text=text, definitions=definitions)


def _group_lines(text: str) -> list[list[str]]:
    groups: list[list[str]] = []
    for line in split_clauses(text):
        if groups and (
            _CONTINUATION.match(line)
            or _UNFINISHED.search(groups[-1][-1])
            or _MODAL_HEADING.search(groups[-1][0])
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


class _CardContext(NamedTuple):
    type: CardType
    name: str
    glossary: Glossary


def _parse_lines(lines: list[str], card: _CardContext) -> list[Ability]:
    """Parse `lines` as one clause or, failing that, each on its own."""
    if len(lines) > 1 and any(parse_basic_ability(line, card.type).unparsed_clauses for line in lines):
        ability = _parse_clause(_join_lines(lines), card)
        if not ability.unparsed_clauses or _MODAL_HEADING.search(lines[0]) or lines[1].startswith("("):
            return [ability]
    return [_parse_clause(line, card) for line in lines]


@lru_cache(maxsize=4096)  # a set's cards are parsed again for each game that is opened
def _parse_clause(clause: str, card: _CardContext) -> Ability:
    ability = parse_basic_ability(clause, card.type)
    if not ability.unparsed_clauses:
        return replace(ability, activation=Activation()) if Trigger.EXHAUST in ability.effects else ability
    # Building the grammar takes as long as starting the command, and many sheets do not need it.
    from attrition_tabletop.zones.abilities import extended

    return extended.parse_clause(clause, *card)


def _reject_second_activation(part: Ability, earlier_parts: list[Ability], card: _CardContext) -> Ability:
    """A `Use` move names no ability, so a card can have only one set of costs."""
    earlier_activations = {other.activation for other in earlier_parts if other.activation}
    if part.unparsed_clauses or not (part.activation and earlier_activations):
        return part
    if earlier_activations | {part.activation} == {Activation()}:
        return part
    from attrition_tabletop.zones.abilities import extended

    return extended.build_reminder(
        part.text, "the referee runs only one ability with a cost on a card", *card
    )


def _join_lines(lines: list[str]) -> str:
    text = lines[0]
    for line in lines[1:]:
        needs_full_stop = text[-1].isalnum() and not _UNFINISHED.search(text) and not line.startswith("(")
        text += (". " if needs_full_stop else " ") + re.sub(r"^[-–*] ?", "• ", line)
    return text


def _add_attachment(ability: Ability) -> Ability:
    """An item that refers to its equipped unit is attached when played, unless it says otherwise."""
    auras = [aura for aura in ability.auras if aura.target.scope is Scope.ATTACHED]
    observers = [
        entry for entry in ability.observers if entry.subject and entry.subject.scope is Scope.ATTACHED
    ]
    effects = [effect for group in ability.effects.values() for effect in group]
    if not (auras or observers) or any(effect.type is EffectType.ATTACH for effect in effects):
        return ability
    is_penalty = auras and all(aura.grant.is_harmful for aura in auras)
    attachment = Effect(EffectType.ATTACH, Target(Scope.CHOICE, ENEMY_UNIT if is_penalty else FRIENDLY_UNIT))
    return Ability.combine([Ability(effects={Trigger.PLAY: (attachment,)}), ability])
