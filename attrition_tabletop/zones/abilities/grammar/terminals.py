"""The words whose meaning comes from the sheet: names, subtypes, keywords and quoted abilities."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from parsy import ParseError, Parser, test_item

from attrition_tabletop.zones.abilities.grammar.notation import VOCABULARY, TokenStream, create_terminal
from attrition_tabletop.zones.abilities.lexer import list_singulars, normalize_text, split_words
from attrition_tabletop.zones.cards.ability import Ability, Grant, Token
from attrition_tabletop.zones.cards.queries import SELF

_MAX_KEYWORD_WORDS = 2
_MAX_NAME_WORDS = 4
_MAX_KEYWORD_NESTING = 3

number = test_item(lambda word: word.isascii() and word.isdecimal() and len(word) <= 2, "a number").map(int)


class KeywordUse(NamedTuple):
    name: str
    amount: int | None


class Subtype(NamedTuple):
    name: str
    is_plural: bool


def _match_words(stream: TokenStream, index: int, text: str) -> tuple[int, str] | None:
    words = split_words(normalize_text(text), VOCABULARY)
    return (index + len(words), text) if words and stream[index : index + len(words)] == words else None


def _match_card_name(stream: TokenStream, index: int) -> tuple[int, str] | None:
    name = stream.context.card_name
    if not stream.text[stream[index].start].isupper():
        return None
    return _match_words(stream, index, name) or _match_words(stream, index, name.partition(",")[0])


def _match_open_keyword(stream: TokenStream, index: int) -> tuple[int, str] | None:
    return _match_words(stream, index, "".join(stream.context.open_keywords[-1:]))


def _match_subtype(stream: TokenStream, index: int) -> tuple[int, Subtype] | None:
    word, subtypes = stream.get_text(index, index + 1).casefold(), stream.context.glossary.subtypes
    if stream[index] in VOCABULARY or stream[index] in stream.context.glossary:
        return None
    for singular in list_singulars(word):
        if singular in subtypes:
            return index + 1, Subtype(singular, is_plural=True)
    return (index + 1, Subtype(word, is_plural=False)) if word in subtypes else None


def _match_name_word(stream: TokenStream, index: int) -> tuple[int, str] | None:
    """Match a word of a token's name: a capitalized word, or one that is not in the grammar."""
    text = stream.get_text(index, index + 1)
    is_name = text.isalpha() and (stream[index] not in VOCABULARY or text.istitle())
    return (index + 1, text) if is_name and stream[index] != "token" else None


def _match_keyword_use(stream: TokenStream, index: int) -> tuple[int, KeywordUse] | None:
    context = stream.context
    for end in range(min(index + _MAX_KEYWORD_WORDS, len(stream)), index, -1):
        name = " ".join(split_words(stream.get_text(index, end)))
        if name not in context.glossary or name in context.open_keywords or stream[end - 1] == "—":
            continue
        amount_index = end + (stream[end : end + 1] == ["+"])
        amount = number(stream, amount_index)
        return (
            (amount.index, KeywordUse(name, amount.value)) if amount.status else (end, KeywordUse(name, None))
        )
    return None


def _generate_definition_streams(stream: TokenStream, use: KeywordUse) -> Iterator[TokenStream]:
    if len(stream.context.open_keywords) < _MAX_KEYWORD_NESTING:
        for text in stream.context.glossary.list_meanings(*use):
            yield TokenStream(text, stream.create_inner_context(use.name))


def expand_keyword(parser: Parser) -> Parser:
    """Return a parser of a keyword, whose result is that of `parser` for the keyword's definition."""

    def match(stream: TokenStream, index: int) -> tuple[int, object] | None:
        if end_and_use := _match_keyword_use(stream, index):
            for definition in _generate_definition_streams(stream, end_and_use[1]):
                try:
                    return end_and_use[0], parser.parse(definition)
                except ParseError:
                    continue
        return None

    return create_terminal(match)


def _match_ability(stream: TokenStream, index: int) -> tuple[int, Ability] | None:
    """Match a keyword or an ability in quotation marks, as a unit would have it."""
    if stream[index] == '"' and '"' in stream[index + 2 :]:
        end = stream.index('"', index + 2) + 1  # type: ignore[arg-type]
        text = stream.get_text(index + 1, end - 1)
    elif end_and_use := _match_keyword_use(stream, index):
        end = end_and_use[0]
        text = stream.get_text(index, end)
    else:
        return None
    ability = stream.context.parse_unit_ability(text, stream.create_inner_context())
    return (end, ability) if ability else None


def _match_named_token(stream: TokenStream, index: int) -> tuple[int, Token] | None:
    """Match the name of a unit that the sheet describes elsewhere."""
    context = stream.create_inner_context()
    for end in range(min(index + _MAX_NAME_WORDS, len(stream)), index, -1):
        name = stream.get_text(index, end).casefold()
        for unit in filter(None, map(context.glossary.units.get, [name, *list_singulars(name)])):
            ability = (
                context.parse_unit_ability(unit.ability, replace(context, card_name=unit.name))
                if unit.ability
                else Ability()
            )
            return (end, Token(unit.name, unit.attack, unit.health, ability)) if ability else None
    return None


def convert_to_grant(ability: Ability) -> Grant | None:
    """Return None if `ability` has a part that a unit cannot receive from another card."""
    if ability.observers or ability.discounts or ability.activation or ability.play_conditions:
        return None
    grant = Grant(keywords=ability.keywords, abilities=tuple(ability.effects.items()))
    for aura in ability.auras:
        if aura.target != SELF or aura.scale or aura.conditions:
            return None
        grant = grant.add(aura.grant)
    return grant


card_name = create_terminal(_match_card_name)
open_keyword = create_terminal(_match_open_keyword)
"""The keyword that the text defines, as in "Guard (Enemies must attack units with Guard first)"."""
subtype = create_terminal(_match_subtype)
name_word = create_terminal(_match_name_word)
unit_ability = create_terminal(_match_ability)
named_token = create_terminal(_match_named_token)
