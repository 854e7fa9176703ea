"""Imperatives whose object is in play: "deal 2 damage to an enemy unit", "destroy an item"."""

from typing import NamedTuple

from attrition_tabletop.zones.abilities.grammar.conditions import multiplier, possessor
from attrition_tabletop.zones.abilities.grammar.notation import Symbol
from attrition_tabletop.zones.abilities.grammar.nouns import (
    IMPLICIT,
    IT,
    STAGING,
    THIS_ZONE,
    ZONE,
    measure,
    noun,
    stat,
    target,
)
from attrition_tabletop.zones.abilities.grammar.predicates import (
    OWNERS,
    amount,
    bonus,
    create_bonus,
    create_effect,
    create_removal,
    create_stat_assignment,
    duration,
    modification,
    statement,
)
from attrition_tabletop.zones.abilities.grammar.properties import (
    ENTER,
    create_modification,
    property_sentence,
)
from attrition_tabletop.zones.abilities.grammar.steps import (
    Amount,
    Effects,
    repeat_effects,
    set_duration,
    set_scale,
    set_subject,
)
from attrition_tabletop.zones.abilities.grammar.terminals import name_word, named_token, number, unit_ability
from attrition_tabletop.zones.cards.ability import (
    OWN_ZONE,
    Ability,
    Bonus,
    Branch,
    Duration,
    Effect,
    EffectType,
    Grant,
    Pile,
    Token,
)
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.cards.queries import (
    ANY_UNIT,
    CHOICE_SCOPES,
    CHOSEN,
    SOURCE,
    Condition,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)
from attrition_tabletop.zones.game import ZONE_NAMES

EMPTY_ZONE = f"(a|any|another) (empty|unoccupied|open) {ZONE}"
_ALL_DAMAGE = Amount(99)
_DEAL = "(deal|do|inflict)"

piece_effect = Symbol()
piece_effect.add(
    t"{property_sentence} [{duration}]",
    lambda property_sentence, duration=None: set_duration(property_sentence, duration),
)

targets = target.sep_by(Symbol.from_rule(t"and [to]"), min=1, max=2)


def _deal_damage(
    amount: Amount, target: Target = IMPLICIT, multiplier: Measure | None = None
) -> Effects | None:
    return set_scale(create_effect(EffectType.DAMAGE, target, amount), multiplier)


def _deal_measured_damage(measure: Measure, target: Target = IMPLICIT) -> Effects:
    return create_effect(EffectType.DAMAGE, target, Amount(1, measure))


damage = Symbol()
damage.add(
    t"{amount} [damage] [to {target}] [{multiplier}]|{amount} damage {multiplier} to {target}", _deal_damage
)
damage.add(t"{amount} damage (each to {target}|to each of {target}|to {target} each)", _deal_damage)
damage.add(
    t"damage equal to {measure} [to {target}]|damage to {target} equal to {measure}", _deal_measured_damage
)
damage.add(
    t"{amount} damage to {target} and [to] {target:other}",
    lambda amount, target, other: (
        create_effect(EffectType.DAMAGE, target, amount) + create_effect(EffectType.DAMAGE, other, amount)
    ),
)
damage.add(
    t"{amount} damage [,] (divided|split) [as you (choose|like|wish)] (among|between) [any number of] {noun}"
    t" [as you (choose|like|wish)]",
    lambda amount, noun: repeat_effects(
        create_effect(EffectType.DAMAGE, Target(Scope.CHOICE, noun.filter), Amount(1)), amount
    ),
)
damage.add(
    t"{amount} damage (randomly (split|divided)|(split|divided) randomly) (among|between) [all] {noun}",
    lambda amount, noun: repeat_effects(
        create_effect(EffectType.DAMAGE, Target(Scope.RANDOM, noun.filter), Amount(1)), amount
    ),
)
damage.add(
    t"[the] excess damage to {target}",
    lambda target: create_effect(EffectType.DAMAGE, target, Amount(1, Measure(Metric.EVENT_AMOUNT))),
)

damages = Symbol()
damages.add(t"{damage}")
damages.add(
    t"{damage} [,] and {number} [damage] to {target}",
    lambda damage, number, target: damage + create_effect(EffectType.DAMAGE, target, Amount(number)),
)


def _attribute_damage(source: Target, damages: Effects) -> Effects | None:
    """A source matters only if the amount refers to it, as in "deals damage equal to its attack"."""
    if source.scope is Scope.EACH or (source.scope in CHOICE_SCOPES and not damages[0].scale):
        return None
    return (
        create_effect(EffectType.SELECT, source) + damages
        if damages[0].scale and source != SOURCE
        else damages
    )


piece_effect.add(t"{target:source} [also] deal {damages}", _attribute_damage)
piece_effect.add(t"{_DEAL} {damages}")
piece_effect.add(t"{statement}")
piece_effect.add(
    t"(heal|restore|repair) {amount} [damage|health] [(from|on|to) {target}] [{multiplier}]"
    t"|remove {amount} damage from {target}"
    t"|heal {target} (for|by) {amount} [health|damage]",
    lambda amount, target=IMPLICIT, multiplier=None: set_scale(
        create_effect(EffectType.HEAL, target, amount), multiplier
    ),
)
piece_effect.add(
    t"(heal|remove|clear) all damage [(from|on) {target}]|[fully] heal {target} [fully|completely]|fully heal"
    t"|(heal|restore) {target} to full [health]",
    lambda target=IMPLICIT: create_effect(EffectType.HEAL, target, _ALL_DAMAGE),
)
piece_effect.add(
    t"prevent [the (next|first)] {amount} [combat] damage"
    t" [[that would be] [dealt] to {target}|[that] {target} would take|[that would be] dealt] [{duration}]",
    lambda amount, target=IMPLICIT, duration=Duration.TURN: (
        create_effect(EffectType.PREVENT, target, amount)
        if duration in (Duration.TURN, Duration.COMBAT)
        else None
    ),
)
piece_effect.add(
    t"prevent all (combat damage [[that would be] dealt] [[in] this combat]|damage [[that would be] dealt]"
    t" [in] this combat)"
    t"|(no damage is dealt|neither unit deal damage) [in] this combat",
    set_duration(
        create_modification(
            Grant(keywords=frozenset({Keyword.DEALS_NO_DAMAGE})),
            Target(Scope.EACH, ANY_UNIT._replace(traits=frozenset({Trait.ENGAGED}))),
        ),
        Duration.COMBAT,
    ),
)
piece_effect.add(
    t"prevent all combat damage [[that would be] dealt] this turn",
    set_duration(
        create_modification(
            Grant(keywords=frozenset({Keyword.DEALS_NO_DAMAGE})), Target(Scope.EACH, ANY_UNIT)
        ),
        Duration.TURN,
    ),
)
piece_effect.add(
    t"(give|grant) {target} {modification}|(give|grant) {modification} to {target} [{duration}]",
    lambda target, modification, duration=None: set_duration(set_subject(modification, target), duration),
)
piece_effect.add(
    t"permanently give {target} {modification}",
    lambda target, modification: set_duration(set_subject(modification, target), Duration.PERMANENT),
)
piece_effect.add(
    t"(put|place) (a|{number}) {bonus} (counter|counters|marker) on {target} [{multiplier}]",
    lambda bonus, target, number=1, multiplier=None: set_scale(
        set_duration(create_modification(Grant(bonus.multiply(number)), target), Duration.PERMANENT),
        multiplier,
    ),
)

stat_change = Symbol()
"""An effect that changes attack or health, without its duration."""
_STAT_OF = t"({possessor:target} {stat}|the {stat} of {target})"


def _change_stat(stat: Metric, target: Target, change: int) -> Effects | None:
    bonus = create_bonus(stat, change)
    return bonus and create_modification(Grant(bonus), target)


def _set_stat(
    stat: Metric, target: Target, number: int = 1, measure: Measure | None = None
) -> Effects | None:
    type = {Metric.ATTACK: EffectType.SET_ATTACK, Metric.HEALTH: EffectType.SET_HEALTH}.get(stat)
    return create_effect(type, target, Amount(number, measure)) if type else None


def _double_stat(stat: Metric, target: Target) -> Effects | None:
    bonus = create_bonus(stat, 1)
    return bonus and (Effect(EffectType.MULTIPLY_STATS, target, grant=Grant(bonus)),)


stat_change.add(
    t"(increase|raise) " + _STAT_OF + t" by {number}",
    lambda stat, target, number: _change_stat(stat, target, number),
)
stat_change.add(
    t"(reduce|lower|decrease) " + _STAT_OF + t" by {number}",
    lambda stat, target, number: _change_stat(stat, target, -number),
)
stat_change.add(t"(set|change|reduce) " + _STAT_OF + t" to {number}", _set_stat)
stat_change.add(_STAT_OF + t" (become {number}|(is|become) [always] equal to {measure})", _set_stat)
stat_change.add(t"double " + _STAT_OF, _double_stat)
stat_change.add(
    t"double {possessor:target} attack and health",
    lambda target: (Effect(EffectType.MULTIPLY_STATS, target, grant=Grant(Bonus(1, 1))),),
)
stat_change.add(
    t"(set|change) {possessor:target} attack and health to {number}",
    lambda target, number: set_subject(create_stat_assignment(number, number), target),
)
stat_change.add(
    t"(swap|switch|exchange) ({possessor:target} attack and health|the attack and health of {target})",
    lambda target: create_effect(EffectType.SWAP_STATS, target),
)
piece_effect.add(
    t"{stat_change} [{duration}]", lambda stat_change, duration=None: set_duration(stat_change, duration)
)

for _verb, _type in (
    ("ready|refresh", EffectType.READY),
    ("exhaust", EffectType.EXHAUST),
    ("destroy|kill|slay|defeat", EffectType.DESTROY),
    ("choose|select|pick", EffectType.SELECT),
):
    piece_effect.add(
        t"({_verb}) {targets}",
        lambda targets, type=_type: tuple(Effect(type, target) for target in targets),
    )
piece_effect.add(
    t"choose a {ZONE}",
    create_effect(
        EffectType.SELECT, Target(Scope.CHOICE, ANY_UNIT._replace(traits=frozenset({Trait.IN_ZONE})))
    ),
)
piece_effect.add(t"ready it again", create_effect(EffectType.READY, IT))


def create_sacrifice(target: Target) -> Effects:
    own_target = (
        target._replace(filter=target.filter._replace(side=Side.FRIENDLY)) if target.filter else target
    )
    return create_effect(EffectType.SACRIFICE, own_target)


piece_effect.add(t"sacrifice {target}", create_sacrifice)
piece_effect.add(t"discard (this [item|unit|territory|card])", create_sacrifice(SOURCE))
piece_effect.add(
    t"(send|return|move|push|put|force|knock|pull) {target} [back] [from (a|its|the) {ZONE}] (to|into|in)"
    t" [{OWNERS}|the] {STAGING}"
    t"|(retreat|withdraw|push back) {target} [to staging]|force {target} to retreat [to staging]"
    t"|remove {target} from (its|a|the) {ZONE} [,] and (return|send|put) it [back] (to|into|in) [{OWNERS}]"
    t" {STAGING}",
    lambda target: create_effect(EffectType.RETREAT, target),
)
for _rule, _pile in (
    (t"(return|send|put|bounce) {target} [back] (to|into) [{OWNERS}] hand|bounce {target}", Pile.HAND),
    (t"shuffle {target} [back] into [{OWNERS}] deck", Pile.DECK),
    (t"(put|return|place) {target} (on|to) [the] top of [{OWNERS}] deck", Pile.DECK_TOP),
    (t"(put|return|place) {target} (on|to|at) the bottom of [{OWNERS}] deck", Pile.DECK_BOTTOM),
    (t"(put|place) {target} [face down] into [{OWNERS}] supply [face down]", Pile.SUPPLY),
    (t"exile {target}|remove {target} from (the game|play)", Pile.EXILE),
    (
        t"return {target} to (play|the battlefield|life) [exhausted]|(resummon|revive|resurrect) {target}",
        Pile.PLAY,
    ),
):
    piece_effect.add(_rule, lambda target, pile=_pile: create_removal(pile, target))
piece_effect.add(
    t"(gain|take) control of {target} [{duration}]|steal {target} [{duration}]",
    lambda target, duration=Duration.PERMANENT: (Effect(EffectType.TAKE_CONTROL, target, duration=duration),),
)
piece_effect.add(
    t"remove all (abilities|text) from {target}", lambda target: create_effect(EffectType.SILENCE, target)
)
piece_effect.add(
    t"[have] {target} fight {target:other}|[force] {target} (and {target:other} fight [each other]"
    t"|to fight {target:other})",
    lambda target, other: create_effect(EffectType.SELECT, target) + create_effect(EffectType.FIGHT, other),
)
piece_effect.add(
    t"fight {target}",
    lambda target: create_effect(EffectType.SELECT, IT) + create_effect(EffectType.FIGHT, target),
)
piece_effect.add(
    t"(swap|switch|exchange) [the (position|place|{ZONE}) of] {target} (and|with) {target:other}",
    lambda target, other: (
        create_effect(EffectType.SELECT, target) + create_effect(EffectType.SWAP_ZONES, other)
    ),
)
piece_effect.add(
    t"(swap|switch|exchange) [the (position|place|{ZONE}) of] 2 [of] {noun}",
    lambda noun: (
        create_effect(EffectType.SELECT, Target(Scope.CHOICE, noun.filter))
        + create_effect(
            EffectType.SWAP_ZONES,
            Target(Scope.CHOICE, noun.filter._replace(traits=noun.filter.traits | {Trait.UNCHOSEN})),
        )
    ),
)
piece_effect.add(
    t"(attach|equip) [this [item|card]|it] [to] {target}",
    lambda target: create_effect(EffectType.ATTACH, target),
)
piece_effect.add(
    t"(cancel|end|stop|negate) (the|this|that|a|a enemy) (attack|combat)"
    t"|the (attack|combat) (end|is (cancelled|canceled))",
    (Effect(EffectType.END_COMBAT),),
)


def _create_move_to_empty_zone(target: Target) -> Effects:
    branches = tuple(
        Branch(
            (Effect(EffectType.MOVE, CHOSEN, zone),),
            (Condition(Measure(Metric.HOLDERS, zone=zone), 0, 0),),
            name[0].upper() + name[1:],
        )
        for zone, name in enumerate(ZONE_NAMES)
    )
    return (Effect(EffectType.SELECT, target), Effect(EffectType.MODAL, branches=branches))


piece_effect.add(t"(move|put) {target} (to|into|in|onto) {EMPTY_ZONE}", _create_move_to_empty_zone)


class TokenText(NamedTuple):
    """A token's description before its abilities are combined."""

    name: str
    attack: int
    health: int


token_name = name_word.at_most(3).map(" ".join)
_TOKEN_NOUN = "[unit] [token|tokens|units]"
token_text = Symbol()
token_text.add(
    t"{number:attack} / {number:health} {token_name:name} {_TOKEN_NOUN}"
    t"|{token_name:name} {_TOKEN_NOUN} [,] [each] with {number:attack} attack (and|,) {number:health} health"
    t"|{number:attack} attack [,|and] {number:health} health {token_name:name} {_TOKEN_NOUN}"
    t"|{token_name:name} {_TOKEN_NOUN} ({number:attack} / {number:health}|{number:attack} attack [,|/|and]"
    t" {number:health} health) {_TOKEN_NOUN}",
    TokenText,
)
token_abilities = unit_ability.sep_by(Symbol.from_rule(t", [and]|and"), min=1)


def _create_token(
    token_text: TokenText, token_abilities: list[Ability] | None = None, is_plural: bool = False
) -> Token | None:
    name, attack, health = token_text
    if name.endswith("ves"):
        name = name.removesuffix("ves") + "f"
    elif is_plural and not name.endswith("ss"):
        name = name.removesuffix("s")
    return Token(name or "Token", attack, health, Ability.combine(token_abilities or [])) if health else None


placement = Symbol()
"""The effects that follow the creation of a token, or the return of a card to play."""
placement.add(
    t"(in|into|to) [your|their] {STAGING} [[,] exhausted]|into play|exhausted|under your control", ()
)
placement.add(
    t"[(in|into|to) [your] {STAGING}] [,] (ready|that {ENTER} ready)", create_effect(EffectType.READY, CHOSEN)
)
placement.add(t"here|there|in its place|in {THIS_ZONE}", (Effect(EffectType.MOVE, CHOSEN, OWN_ZONE),))
placement.add(t"(in|into) {EMPTY_ZONE}", _create_move_to_empty_zone(CHOSEN)[1:])


def _create_tokens(
    amount: Amount,
    token_text: TokenText,
    token_abilities: list[Ability] | None = None,
    placement: Effects = (),
    multiplier: Measure | None = None,
) -> Effects | None:
    token = _create_token(token_text, token_abilities, is_plural=amount != Amount(1))
    return token and _place_tokens(token, amount, placement, multiplier)


def _place_tokens(
    token: Token, amount: Amount, placement: Effects = (), multiplier: Measure | None = None
) -> Effects | None:
    effects = set_scale(
        (Effect(EffectType.CREATE_TOKEN, amount=amount.value, scale=amount.scale, token=token),), multiplier
    )
    return effects and effects + placement


CREATE = "(create|summon|spawn|make|put|add|deploy|get|place|recruit)"
token_creation = Symbol()
token_creation.add(
    t"{CREATE} {amount} [exhausted|friendly] {token_text} [{placement}] [([,] [each] (with|that have|and)|,)"
    t" {token_abilities}]"
    t" [{placement}] [{multiplier}]",
    _create_tokens,
)
token_creation.add(
    t"{CREATE} {amount} ready {token_text} [in [your] {STAGING}]",
    lambda amount, token_text: _create_tokens(
        amount, token_text, placement=create_effect(EffectType.READY, CHOSEN)
    ),
)
token_creation.add(
    t"(create|summon|spawn) {amount} {named_token} {_TOKEN_NOUN} [{placement}] [{multiplier}]",
    lambda named_token, **values: _place_tokens(named_token, **values),
)
piece_effect.add(
    t"(create|summon) a [token] [that is a] copy of {target}",
    lambda target: create_effect(EffectType.COPY, target),
)
piece_effect.add(
    t"(transform|turn|polymorph) {target} into a {token_text} [with {token_abilities}|with no abilities]",
    lambda target, **values: (
        (token := _create_token(**values)) and (Effect(EffectType.TRANSFORM, target, token=token),)
    ),
)
