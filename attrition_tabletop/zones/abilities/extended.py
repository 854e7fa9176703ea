"""Reads one clause with the grammar, and finds when to remind the players of a clause that it rejects."""

from dataclasses import replace
from difflib import get_close_matches

from parsy import ParseError

from attrition_tabletop.zones.abilities.assembly import assemble_ability, create_observer, locate_header
from attrition_tabletop.zones.abilities.basic import DEFAULT_TRIGGERS
from attrition_tabletop.zones.abilities.binding import ClauseError
from attrition_tabletop.zones.abilities.glossary import Glossary, extract_reminders
from attrition_tabletop.zones.abilities.grammar import sentences
from attrition_tabletop.zones.abilities.grammar.notation import VOCABULARY, Context, TokenStream
from attrition_tabletop.zones.abilities.grammar.triggers import Header, header
from attrition_tabletop.zones.abilities.lexer import normalize_text
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import (
    Ability,
    Activation,
    Effect,
    EffectType,
    Trigger,
    UnparsedClause,
)
from attrition_tabletop.zones.cards.card_type import PIECE_TYPES
from attrition_tabletop.zones.cards.queries import SELF

_MAX_NESTING = 4
_COMBAT_WORDS = {
    Trigger.ATTACK: {
        "attacking",
        "attacker",
        "defender",
        "retaliated",
        "blocked",
        "combat",
        "damage",
        "deal",
    },
    Trigger.DEFEND: {
        "defending",
        "defend",
        "attacked",
        "attacker",
        "attackers",
        "retaliate",
        "block",
        "combat",
        "damage",
    },
}


def parse_clause(clause: str, type: CardType, card_name: str, glossary: Glossary) -> Ability:
    """Return a reminder unless the whole clause is in the language and valid on this type of card."""
    if clause.startswith("["):
        return build_reminder(clause, "it is in square brackets", type, card_name, glossary)
    try:
        return _parse_text(normalize_text(clause), type, Context(card_name, glossary, _parse_unit_ability))
    except ClauseError as error:
        return build_reminder(clause, str(error), type, card_name, glossary)


def _create_stream(clause: str, context: Context) -> TokenStream:
    text, definitions = extract_reminders(clause)
    if definitions:
        # The clause's own definitions are first, and the first definition of a name applies.
        keywords = {**definitions, **context.glossary.keywords, **definitions}
        context = replace(context, glossary=replace(context.glossary, keywords=keywords))
    return TokenStream(text, context)


def _parse_text(text: str, type: CardType, context: Context) -> Ability:
    stream = _create_stream(text, context)
    try:
        parsed_sentences = sentences.clause.parse(stream)
    except ParseError:
        raise ClauseError(_describe_failure(stream)) from None
    # In the games that call a unit a minion, a bonus is permanent unless it says otherwise.
    ability = assemble_ability(parsed_sentences, type, are_bonuses_permanent="minion" in text.casefold())
    return replace(ability, text=text)


def _parse_unit_ability(text: str, context: Context) -> Ability | None:
    try:
        return (
            _parse_text(_join_lines(normalize_text(text)), CardType.UNIT, context)
            if len(context.open_keywords) < _MAX_NESTING
            else None
        )
    except ClauseError:
        return None


def _join_lines(text: str) -> str:
    return ". ".join(line.rstrip(". ") for line in text.splitlines()) if "\n" in text else text


def _describe_failure(stream: TokenStream) -> str:
    glossary, name_words = stream.context.glossary, stream.context.card_name.casefold().split()
    known_words = {*VOCABULARY, *name_words, *glossary.subtypes, *" ".join(glossary.keywords).split()}
    for word in stream:
        if (
            word.isalpha()
            and word not in known_words
            and word not in glossary
            and word[:-1] not in known_words
        ):
            matches = get_close_matches(word, VOCABULARY, n=1, cutoff=0.82)
            hint = f" (did you mean {matches[0]!r}?)" if matches else ""
            original = stream.text[word.start : word.end]
            return f"it is not in the ability language, which has no word {original!r}{hint}"
    return "it is not in the ability language"


def build_reminder(clause: str, reason: str, type: CardType, card_name: str, glossary: Glossary) -> Ability:
    """Return an ability that only shows `clause` to the players, at the moments that its text names."""
    text = normalize_text(clause).replace("[", "").replace("]", "")
    context = Context(card_name, glossary, _parse_unit_ability)
    stream = TokenStream(text, context)
    headers = _find_headers(stream)
    for name in glossary.keywords:
        if stream[: len(name.split())] == name.split():
            headers += _find_headers(TokenStream(glossary.keywords[name], context))
    triggers, observers = [], []
    for found_header in headers:
        try:
            located = locate_header(found_header, type)
            if located.subject == SELF:
                triggers.append(located.trigger)
            else:
                observers.append(create_observer(located, (Effect(EffectType.REMIND, text=clause),), type))
        except ClauseError:
            continue
    is_activated = type in PIECE_TYPES and stream[:1] in (["exhaust"], ["use"]) and ":" in stream[:6]
    if is_activated:
        triggers = [Trigger.EXHAUST]
    elif not (triggers or observers):
        triggers = _list_default_triggers(stream, type)
    unparsed_clause = UnparsedClause(clause, tuple(dict.fromkeys(triggers)), reason)
    activation = Activation() if Trigger.EXHAUST in triggers else None
    return Ability(
        clause,
        observers=tuple(dict.fromkeys(observers)),
        activation=activation,
        unparsed_clauses=(unparsed_clause,),
    )


def _find_headers(stream: TokenStream) -> list[Header]:
    headers = []
    for index, word in enumerate(stream):
        result = header(stream, index)
        if not result.status:
            continue
        is_at_start = index == 0 or stream[index - 1] in (".", ";", "—", ":")
        is_label = is_at_start and stream[result.index : result.index + 1] in ([":"], ["—"], [","])
        if is_label or word in ("when", "after", "at"):
            headers += result.value
    return headers


def _list_default_triggers(stream: TokenStream, type: CardType) -> list[Trigger]:
    """Text without a known trigger is shown when it takes effect, and in combat if it concerns combat."""
    has_unknown_trigger = stream[:1] in (["when"], ["at"], ["while"], ["after"])
    if type in DEFAULT_TRIGGERS:
        return [Trigger.PLAY if has_unknown_trigger else DEFAULT_TRIGGERS[type]]
    is_bare_keyword = len(stream) <= 3
    combat_triggers = [
        trigger for trigger, words in _COMBAT_WORDS.items() if is_bare_keyword or not words.isdisjoint(stream)
    ]
    return [Trigger.PLAY, *combat_triggers]
