"""The sentences of a clause. `clause` is the start symbol."""

from typing import NamedTuple

from parsy import eof, peek

from attrition_tabletop.zones.abilities.grammar.conditions import conditions, count_pieces
from attrition_tabletop.zones.abilities.grammar.notation import Symbol, capture_text
from attrition_tabletop.zones.abilities.grammar.nouns import STAGING, ZONE, target
from attrition_tabletop.zones.abilities.grammar.player_effects import discount, discounted_cards
from attrition_tabletop.zones.abilities.grammar.predicates import create_effect, create_removal
from attrition_tabletop.zones.abilities.grammar.properties import ENTER, create_modification
from attrition_tabletop.zones.abilities.grammar.sequences import IF, effects, simple_effect, steps
from attrition_tabletop.zones.abilities.grammar.steps import Effects, Step, create_conditional
from attrition_tabletop.zones.abilities.grammar.terminals import (
    card_name,
    expand_keyword,
    name_word,
    number,
    open_keyword,
)
from attrition_tabletop.zones.abilities.grammar.triggers import EACH_TURN, Header, header, occurrence
from attrition_tabletop.zones.cards.ability import Discount, Effect, EffectType, Grant, Pile, Trigger
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.cards.queries import (
    ANY_UNIT,
    CHOSEN,
    SELF,
    SOURCE,
    Condition,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Trait,
)


class Plain(NamedTuple):
    """Effects without a trigger. `is_stative` if it has a word such as "has" or "while"."""

    steps: tuple[Step, ...]
    is_stative: bool = False
    is_separate: bool = False  # it cannot continue the ability before it


class Triggered(NamedTuple):
    headers: list[Header]
    steps: tuple[Step, ...]
    is_once_per_turn: bool = False


class Activated(NamedTuple):
    """`costs` include the exhaustion of the card itself, if it is required."""

    costs: Effects
    steps: tuple[Step, ...]
    is_once_per_turn: bool = False


class Restriction(NamedTuple):
    """Limits the ability before it, or the playing of the card."""

    conditions: tuple[Condition, ...] = ()
    is_once_per_turn: bool = False


class ExtraCost(NamedTuple):
    effects: Effects


type Sentence = Plain | Triggered | Activated | Restriction | ExtraCost | Discount

EXHAUST_SOURCE = Effect(EffectType.EXHAUST, SOURCE)
_COLON = "(:|—)"
_ONCE = f"[only] once {EACH_TURN}"
_STATIVE_WORDS = frozenset(
    {"has", "have", "while", "long", "can", "can't", "cannot", "must", "takes", "enters"}
)
_PAYMENT_TYPES = (
    EffectType.EXHAUST,
    EffectType.EXHAUST_SUPPLY,
    EffectType.SACRIFICE,
    EffectType.DESTROY,
    EffectType.MOVE_CARDS,
    EffectType.LOSE_POINTS,
    EffectType.REMOVE,
)


def _check_payment(simple_effect: Effects) -> Effects | None:
    if any(effect.type not in _PAYMENT_TYPES for effect in simple_effect):
        return None
    (first, *rest), target = simple_effect, simple_effect[0].target
    if first.type is EffectType.EXHAUST and target:
        if target.filter is None:
            return (
                (EXHAUST_SOURCE, *rest)
                if target.scope in (Scope.IMPLICIT, Scope.SOURCE, Scope.IT, Scope.SELF)
                else None
            )
        payable = Filter(side=Side.FRIENDLY, traits=frozenset({Trait.READY}))
        first = first._replace(target=target._replace(filter=target.filter.intersect(payable)))
    return (first, *rest)


payment = Symbol()
payment.add(t"exhaust|use|activate", (EXHAUST_SOURCE,))
payment.add(t"sacrifice", create_effect(EffectType.SACRIFICE, SOURCE))
payment.add(t"{number} [supply]", lambda number: (Effect(EffectType.EXHAUST_SUPPLY, amount=number),))
payment.add(
    t"exhaust and (sacrifice|destroy|discard) this [item|unit|card]",
    (EXHAUST_SOURCE, *create_effect(EffectType.SACRIFICE, SOURCE)),
)
payment.add(t"{simple_effect}", _check_payment)
costs = payment.sep_by(Symbol.from_rule(t", [and]|and|+"), min=1).map(lambda groups: sum(groups, ()))

once = Symbol.from_rule(t"{_ONCE}|once (on|during) each of your turn")


def _create_plain(steps: tuple[tuple[Step, ...], str]) -> Plain:
    return Plain(steps[0], is_stative=not _STATIVE_WORDS.isdisjoint(steps[1].casefold().split()))


def _create_triggered(
    header: list[Header], steps: tuple[Step, ...], once: bool = False, conditions: tuple[Condition, ...] = ()
) -> Triggered:
    return Triggered(
        [entry._replace(conditions=entry.conditions + conditions) for entry in header], steps, once
    )


sentence = Symbol()
sentence.add(
    t"[{once} (,|:)] {costs} [, {once}] {_COLON} {steps}",
    lambda costs, steps, once=False: Activated(costs, steps, once),
)
sentence.add(
    t"[{once} (,|:)] [you may] {costs} to {steps}",
    lambda costs, steps, once=False: (
        Activated(costs, steps, once) if once or costs[0].target in (SOURCE, SELF) else None
    ),
)
sentence.add(
    t"[{once} (,|:)|{IF} {conditions} ,] {header} [while {conditions}] [[,] {once}] [,|{_COLON}] [{once} ,]"
    t" {steps} [[,] {once}]",
    _create_triggered,
)
sentence.add(
    t"the first time ({EACH_TURN} [that] {occurrence:header}|{occurrence:header} {EACH_TURN}) , {steps}"
    t"|when {occurrence:header} for the first time {EACH_TURN} , {steps}",
    lambda header, steps: Triggered(header, steps, is_once_per_turn=True),
)
sentence.add(t"{capture_text(steps):steps}", _create_plain)
sentence.add(t"{steps} {header}", _create_triggered)
sentence.add(t"{once} (,|:) [you may] {steps}", lambda once, steps: Activated((), steps, once))
sentence.add(
    t"enrage {_COLON} {effects}",
    lambda effects: Plain(
        create_conditional([Condition(Measure(Metric.DAMAGE, target=SELF))], effects),
        is_stative=True,
        is_separate=True,
    ),
)
sentence.add(
    t"[this [item|territory]] {ENTER} exhausted",
    Triggered([Header(Trigger.PLAY, SOURCE)], (EXHAUST_SOURCE,)),
)
sentence.add(
    t"[any] excess [combat] damage [[that] (it|this [unit]) deal] (is dealt|carries over|go|spill over) to"
    t" {target}",
    lambda target: Triggered(
        [Header(Trigger.KILL, conditions=(Condition(Measure(Metric.EVENT_AMOUNT)),))],
        (Effect(EffectType.DAMAGE, target, 1, scale=Measure(Metric.EVENT_AMOUNT)),),
    ),
)
sentence.add(
    t"[{IF} {conditions} ,] [this [card|unit|action|item|counter|territory]|it|{card_name}] {discount}",
    lambda discount, conditions=(), card_name="": discount._replace(
        conditions=discount.conditions + conditions
    ),
)
sentence.add(
    t"[{IF} {conditions} ,] [all] {discounted_cards} {discount}",
    lambda discounted_cards, discount, conditions=(): discount._replace(
        filter=discounted_cards, conditions=discount.conditions + conditions
    ),
)
sentence.add(
    t"the first {discounted_cards} {EACH_TURN} {discount}",
    lambda discounted_cards, discount: discount._replace(
        filter=discounted_cards,
        conditions=(
            *discount.conditions,
            Condition(Measure(Metric.PLAYED, discounted_cards.side, filter=discounted_cards), 0, 0),
        ),
    ),
)
sentence.add(
    t"this {ZONE} (is worth|score|give) (a extra|+ {number}|{number} extra) point"
    t" [when (you score|scoring|scored)]",
    lambda number=1: Triggered(
        [
            Header(
                Trigger.SCORE,
                None,
                side,
                (Condition(count_pieces(Filter(ANY_UNIT.types, side, frozenset({Trait.HERE})))),),
            )
            for side in (Side.FRIENDLY, Side.ENEMY)
        ],
        (Effect(EffectType.SCORE, amount=number, side=Side.HOLDER),),
    ),
)


def _create_rebirth(number: int | None = None) -> Triggered:
    revived = frozenset({Keyword.REVIVED})
    effects = create_removal(Pile.PLAY, SELF) + create_modification(Grant(keywords=revived), CHOSEN)
    if number is not None:
        effects += (Effect(EffectType.SET_HEALTH, CHOSEN, number),)
    return Triggered(
        [Header(Trigger.DEATH, SELF._replace(filter=Filter(excluded_keywords=revived)))], effects
    )


sentence.add(
    t"the first time (this [unit]|it) (die|is destroyed) , ((return|bring) it [back] to (play|life"
    t"|[your] {STAGING})"
    t"|(resummon|revive|resurrect) it) [with {number} health]",
    _create_rebirth,
)
_THIS_CARD = "[this [card|unit|action|item|counter|ability]]"
sentence.add(
    t"[you (may|can)] [only] (play|use|activate|cast) {_THIS_CARD} [only] (if|while|when) {conditions}"
    t"|{_THIS_CARD} can only be (played|used) (if|while|when) {conditions}",
    Restriction,
)
sentence.add(
    t"[(use|activate|do) {_THIS_CARD}|this [ability] (trigger|can be used)|limit] {_ONCE}",
    Restriction(is_once_per_turn=True),
)
sentence.add(
    t"as a extra cost [to (play|cast) {_THIS_CARD}] [,] {costs:effects}|extra cost {_COLON} {costs:effects}"
    t"|to play {_THIS_CARD} , [you must] {costs:effects}",
    ExtraCost,
)

sentences = Symbol()
"""A sentence, or the sentences that a keyword stands for. The result is a list of `Sentence`."""
_separator = Symbol.from_rule(t"(.|;) [.] [.]")
_boundary = peek(_separator | eof)
clause = Symbol()
_definition = expand_keyword(clause)


def _separate_sentences(definitions: list[list[Sentence]]) -> list[Sentence]:
    """Keep the sentences of each keyword apart from those around them."""
    separated: list[Sentence] = []
    for definition in definitions:
        separated += [Plain((), is_separate=True), *definition]
    return [*separated, Plain((), is_separate=True)]


def _is_self_contained(sentence: Sentence) -> bool:
    """Whether a sentence states its own trigger or condition, so that a name before it adds nothing."""
    if not isinstance(sentence, Plain):
        return True
    first = sentence.steps[0]
    if not isinstance(first, Effect) or first.type is EffectType.CONDITIONAL:
        return isinstance(first, Effect)
    has_subject = first.target and first.target.scope is not Scope.IMPLICIT
    return (
        first.type is EffectType.MODIFY
        and not first.duration
        and bool(
            first.grant.keywords
            or first.grant.bonus.armour
            or first.scale
            or (has_subject and sentence.is_stative)
        )
    )


def _drop_ability_name(name: list[str], sentence: Sentence, number: int = 0) -> list[Sentence] | None:
    is_trigger = name[0].casefold() in ("on", "when", "whenever", "at", "after", "upon")
    return (
        [Plain((), is_separate=True), sentence] if _is_self_contained(sentence) and not is_trigger else None
    )


trigger_definition = Symbol()
trigger_definition.add(
    t"[(this [ability|effect]|it|{open_keyword} [abilities|effect]) ] [trigger|happen|activate|resolve]"
    t" {header} [.]",
    lambda header, **_: header,
)
trigger_definition.add(t"do (this|something) {header} [.]")

sentences.add(
    t"{_definition.sep_by(Symbol.from_rule(t',|and'), min=1).skip(_boundary):definitions}",
    _separate_sentences,
)
sentences.add(
    t"{expand_keyword(trigger_definition):header} {_COLON} {steps}",
    lambda header, steps: [Triggered(header, steps)],
)
sentences.add(t"{sentence}", lambda sentence: [sentence])
sentences.add(
    t"{_definition.sep_by(Symbol.from_rule(t','), min=1):definitions} , {sentence}",
    lambda definitions, sentence: [*_separate_sentences(definitions), sentence],
)
sentences.add(
    t"{name_word.times(1, 3):name} [{number}] {_COLON} {sentence}",
    _drop_ability_name,
)
sentences.add(
    t"(passive|aura|static|ongoing|constant|counter|reaction) {_COLON} {sentence}",
    lambda sentence: [Plain((), is_separate=True), sentence],
)
# Remarks that repeat a rule of the game.
sentences.add(
    t"(it|they|tokens|the token) {ENTER} exhausted [as (usual|normal)]"
    t"|(tokens|a token|it|they) (is not (a card|cards)|(leave|is removed from) the game when (it|they)"
    t" (die|leave play))"
    t"|(play|use) [this [card]] [only] (when|while) (defending|you is attacked|(your|a friendly|1 of your)"
    t" (unit|units) is (attacked|defending))"
    t"|(play|use) [this [card]] only (during|in) (combat|the counter step)"
    t"|if (that|this|it) (kill|destroy) (the (other unit|enemy|defender)|it) , it (take no damage"
    t"|do not (retaliate|strike back))",
    [],
)

clause.add(
    t"[•|—] {sentences.sep_by(_separator, min=1):groups} [.] [.]",
    lambda groups: [sentence for group in groups for sentence in group],
)
