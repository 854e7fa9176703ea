"""What a unit gets, has or does: "gets +1/+1 and Haste until end of turn", "takes 2 damage"."""

from functools import reduce

from attrition_tabletop.zones.abilities.grammar.conditions import count_pieces, multiplier
from attrition_tabletop.zones.abilities.grammar.notation import Symbol
from attrition_tabletop.zones.abilities.grammar.nouns import (
    IMPLICIT,
    STAGING,
    ZONE,
    create_trait_filter,
    location,
    measure,
    stat,
    target,
)
from attrition_tabletop.zones.abilities.grammar.properties import create_modification, unit_property
from attrition_tabletop.zones.abilities.grammar.steps import (
    NO_AMOUNT,
    Amount,
    Effects,
    create_conditional,
    set_duration,
    set_scale,
    set_subject,
)
from attrition_tabletop.zones.abilities.grammar.terminals import convert_to_grant, number, unit_ability
from attrition_tabletop.zones.cards.ability import (
    Bonus,
    CardMove,
    Duration,
    Effect,
    EffectType,
    Grant,
    Pile,
)
from attrition_tabletop.zones.cards.queries import (
    ANY_CARD,
    Condition,
    Filter,
    Measure,
    Metric,
    Side,
    Target,
    Trait,
)

OWNERS = (
    "(its owner 's|their owner ('s|')|(its|their) controller ('s|')|your opponent 's|your|their|the owner 's"
    "|owner 's|its)"
)
NEXT_READY_STEP = (
    f"([during|in|on|at] [the start of] ({OWNERS}|the|your opponent 's) next (ready (step|phase)|turn)"
    "|next turn)"
)
VARIABLE = Measure(Metric.VARIABLE)

duration = Symbol()
duration.add(
    t"[for] this turn|(until|till) [the] end of [the|this] turn|for the [rest of (the|this)] turn",
    Duration.TURN,
)
duration.add(t"until the turn end|until eot", Duration.TURN)
duration.add(
    t"[for|during|in] (this|that) (combat|attack|fight)|(for|during) the [rest of (the|this)] (combat|attack)"
    t"|until [the] end of [the|this] combat",
    Duration.COMBAT,
)
duration.add(
    t"until [the (start|beginning) of] your next turn"
    t"|(during|on|until the end of) your opponent 's next turn",
    Duration.ROUND,
)
duration.add(
    t"(during|on|until the end of) ((its|their) (controller|owner) 's|their|its) next turn|next turn",
    Duration.NEXT_TURN,
)
duration.add(t"permanently|for the rest of the game|for good", Duration.PERMANENT)

amount = Symbol()
amount.add(t"[a extra|up to] {number} [extra|more]", lambda number: Amount(number))
amount.add(t"a [extra]|another", Amount(1))
amount.add(t"x", Amount(1, VARIABLE))
amount.add(t"that (much|many)", Amount(1, Measure(Metric.EVENT_AMOUNT)))

signed = Symbol()
signed.add(t"+ {number}")
signed.add(t"- {number}", lambda number: -number)


def create_bonus(stat: Metric, signed: int) -> Bonus | None:
    return {Metric.ATTACK: Bonus(attack=signed), Metric.HEALTH: Bonus(health=signed)}.get(stat)


bonus = Symbol()
bonus.add(t"{signed:attack} [attack] / {signed:health} [health]", Bonus)
bonus.add(t"{signed} [extra|max|maximum|to [its]] {stat}|{number:signed} [extra|more] {stat}", create_bonus)
bonus.add(t"{number} less {stat}", lambda number, stat: create_bonus(stat, -number))
bonus.add(t"{signed} [to] attack and health", lambda signed: Bonus(signed, signed))
bonus.add(t"[+] {number} armour", lambda number: Bonus(armour=number))

gift = Symbol()
gift.add(t"[a extra|a] {bonus} [extra]", lambda bonus: Grant(bonus))
gift.add(t"{unit_ability}", lambda unit_ability: convert_to_grant(unit_ability))

gifts = gift.sep_by(Symbol.from_rule(t", [and]|and"), min=1).map(lambda grants: reduce(Grant.add, grants))

modification = Symbol()
"""What follows "gets" or "give a unit". The result is effects."""
modification.add(
    t"{gifts} [{duration}] [{multiplier}] [{duration}]",
    lambda gifts, duration=None, multiplier=None: set_scale(
        set_duration(create_modification(gifts), duration), multiplier
    ),
)
for _phrase, _bonus in (
    ("+ x / + x", Bonus(1, 1)),
    ("- x / - x", Bonus(-1, -1)),
    ("+ x (/ + 0|attack)", Bonus(attack=1)),
    ("- x (/ - 0|attack)", Bonus(attack=-1)),
    ("+ 0 / + x|+ x health", Bonus(health=1)),
):
    modification.add(
        t"({_phrase}) [{duration}]",
        lambda duration=None, bonus=_bonus: set_scale(
            set_duration(create_modification(Grant(bonus)), duration), VARIABLE
        ),
    )


def _modify_by_measure(stat: Metric, measure: Measure, duration: Duration | None = None) -> Effects | None:
    bonus = create_bonus(stat, 1)
    return bonus and set_scale(set_duration(create_modification(Grant(bonus)), duration), measure)


modification.add(t"[extra|+] {stat} [{duration}] equal to {measure} [{duration}]", _modify_by_measure)
modification.add(
    t"(a|{number}) {bonus} (counter|counters|marker) [{multiplier}]",
    lambda bonus, number=1, multiplier=None: set_scale(
        set_duration(create_modification(Grant(bonus.multiply(number))), Duration.PERMANENT), multiplier
    ),
)


def create_effect(type: EffectType, target: Target = IMPLICIT, amount: Amount = NO_AMOUNT) -> Effects:
    return (Effect(type, target, amount.value, scale=amount.scale),)


def create_removal(destination: Pile, target: Target = IMPLICIT) -> Effects:
    return (Effect(EffectType.REMOVE, target, move=CardMove(Pile.PLAY, destination)),)


def create_stat_assignment(attack: int, health: int) -> Effects:
    return create_effect(EffectType.SET_ATTACK, amount=Amount(attack)) + create_effect(
        EffectType.SET_HEALTH, amount=Amount(health)
    )


def _reduce_stat(number: int, stat: Metric, duration: Duration | None = None) -> Effects | None:
    bonus = create_bonus(stat, -number)
    return bonus and set_duration(create_modification(Grant(bonus)), duration)


predicate = Symbol()
predicate.add(
    t"(do not ready|can not [be] ready|(stay|remain) exhausted) {NEXT_READY_STEP}|skip (its|their) next ready"
    t" [step|phase]",
    create_effect(EffectType.FREEZE),
)
predicate.add(t"(get|gain|have|receive) {modification}")
predicate.add(
    t"permanently (get|gain) {modification}",
    lambda modification: set_duration(modification, Duration.PERMANENT),
)
predicate.add(t"lose {number} {stat} [{duration}]", _reduce_stat)
predicate.add(
    t"deal [a extra|+] {number} (extra|more) [combat] damage [in combat] [{duration}]"
    t"|deal (a extra|+) {number} [combat] damage [in combat] [{duration}]",
    lambda number, duration=None: set_duration(create_modification(Grant(Bonus(attack=number))), duration),
)
predicate.add(
    t"deal {number} less [combat] damage [{duration}]",
    lambda number, duration=None: _reduce_stat(number, Metric.ATTACK, duration),
)
predicate.add(
    t"{unit_property} [{duration}]",
    lambda unit_property, duration=None: set_duration(create_modification(unit_property), duration),
)
predicate.add(
    t"become a {number:attack} / {number:health} [unit] [{duration}]",
    lambda attack, health, duration=None: set_duration(create_stat_assignment(attack, health), duration),
)
predicate.add(
    t"(take|suffer|is dealt) {amount} damage [{multiplier}]",
    lambda amount, multiplier=None: set_scale(create_effect(EffectType.DAMAGE, amount=amount), multiplier),
)
predicate.add(
    t"(heal|recover|regain) {amount} [damage|health]",
    lambda amount: create_effect(EffectType.HEAL, amount=amount),
)
predicate.add(
    t"heal (fully|completely|all [its] damage)|is fully healed",
    create_effect(EffectType.HEAL, amount=Amount(99)),
)
predicate.add(t"is (destroyed|killed)|die", create_effect(EffectType.DESTROY))
predicate.add(t"(is|become) exhausted|exhaust", create_effect(EffectType.EXHAUST))
predicate.add(t"become ready|ready", create_effect(EffectType.READY))
predicate.add(t"lose all [its] (abilities|text|keywords)|is silenced", create_effect(EffectType.SILENCE))
predicate.add(
    t"(return|go|retreat|is (sent|returned)) [back] to [{OWNERS}] {STAGING}|retreat",
    create_effect(EffectType.RETREAT),
)
predicate.add(t"(return|go|is returned) [back] to [{OWNERS}] hand", create_removal(Pile.HAND))

predicates = predicate.sep_by(Symbol.from_rule(t"(,|[,] (and|but|so)) [also]"), min=1).map(
    lambda groups: set_duration(sum(groups, ()), groups[-1][-1].duration)
)

circumstance = Symbol()
"""A restriction on the subject: "while attacking". The result is a `Filter`."""
circumstance.add(t"(while|when) (attacking|(it|they) attack)|on attack", create_trait_filter(Trait.ATTACKING))
circumstance.add(
    t"(while|when) (defending [a {ZONE}]|retaliating|blocking|(it|they) (defend|retaliate))"
    t"|on (defense|defence)",
    create_trait_filter(Trait.DEFENDING),
)
circumstance.add(t"while damaged", create_trait_filter(Trait.DAMAGED))
circumstance.add(t"while ready", create_trait_filter(Trait.READY))
circumstance.add(t"while exhausted", create_trait_filter(Trait.EXHAUSTED))
circumstance.add(t"(while|when) [they is] {location}")
circumstance.add(t"while they (hold|control) a {ZONE}", create_trait_filter(Trait.IN_ZONE))
circumstance.add(t"while they is attacking", create_trait_filter(Trait.ATTACKING))
circumstance.add(t"while they is defending", create_trait_filter(Trait.DEFENDING))


def _create_statement(
    predicates: Effects, target: Target = IMPLICIT, circumstance: Filter | None = None
) -> Effects | None:
    if circumstance is None:
        return set_subject(predicates, target) if target != IMPLICIT else predicates
    if any(effect.type is not EffectType.MODIFY or effect.duration for effect in predicates):
        return None
    return set_subject(
        predicates, target._replace(filter=(target.filter or ANY_CARD).intersect(circumstance))
    )


statement = Symbol()
"""A subject and its predicates. The result is effects."""
statement.add(t"{target} [also|each|instead] {predicates} [{circumstance}]", _create_statement)
statement.add(t"{circumstance} , {target} {predicates}", _create_statement)
statement.add(t"({modification:predicates}|{predicates}) [{circumstance}]", _create_statement)


def _restrict_to_opponent(
    predicates: Effects, opponent: Target, trait: Trait, target: Target = IMPLICIT
) -> Effects | None:
    effects = _create_statement(predicates, target, create_trait_filter(trait))
    is_friendly = target.filter.side is Side.FRIENDLY if target.filter else True
    if effects is None or opponent.filter is None or not is_friendly:
        return None
    filter = opponent.filter.intersect(create_trait_filter(Trait.ENGAGED))._replace(side=Side.ENEMY)
    return create_conditional([Condition(count_pieces(filter))], effects)


for _phrase, _trait in (
    ("(when|while) (attacking|it attack)", Trait.ATTACKING),
    ("(when|while) (defending against|attacked by)", Trait.DEFENDING),
    ("against|(when|while) fighting|in combat with", Trait.ENGAGED),
):
    statement.add(
        t"([{target}] {predicates}|{modification:predicates}) ({_phrase}) {target:opponent}",
        lambda trait=_trait, **values: _restrict_to_opponent(trait=trait, **values),
    )
