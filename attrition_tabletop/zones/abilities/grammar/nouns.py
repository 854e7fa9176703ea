"""Numbers, players, and the noun phrases that name pieces: "another friendly unit with cost 2 or less"."""

from typing import NamedTuple

from attrition_tabletop.zones.abilities.grammar.notation import Symbol
from attrition_tabletop.zones.abilities.grammar.terminals import (
    Subtype,
    card_name,
    number,
    open_keyword,
    subtype,
    unit_ability,
)
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import Ability
from attrition_tabletop.zones.cards.card_type import PIECE_TYPES
from attrition_tabletop.zones.cards.queries import (
    ANY_CARD,
    ANY_UNIT,
    ENEMY_UNIT,
    FRIENDLY_UNIT,
    OPPOSING,
    SELF,
    SOURCE,
    UNBOUNDED,
    Bound,
    Extreme,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)

IMPLICIT = Target(Scope.IMPLICIT)
IT = Target(Scope.IT)
ATTACKER = Target(Scope.ATTACKER)
DEFENDER = Target(Scope.DEFENDER)

ZONE = "[combat] zone"
HOLD = "(hold|control|occupy|occupies)"
HOLDING = "(holding|controlling|occupying)"
STAGING = "staging [zone|area]"
THAT = "(that|which|who)"
THIS_ZONE = f"(this|that|its|the same|the) {ZONE}"
THIS_TURN = "this turn"


class Range(NamedTuple):
    minimum: int = -UNBOUNDED
    maximum: int = UNBOUNDED


class Noun(NamedTuple):
    """`scope` is set by a word that implies one: "random" or "target"."""

    filter: Filter
    is_plural: bool = False
    scope: Scope | None = None

    def restrict(self, filter: Filter) -> Noun:
        return self._replace(filter=self.filter.intersect(filter))


def create_trait_filter(*traits: Trait) -> Filter:
    return Filter(traits=frozenset(traits))


count = Symbol()
count.add(t"{number} [extra|more]")
count.add(t"a [extra|single]|another", 1)

limit = Symbol()
limit.add(
    t"{number} or (less|lower|below|under)|(at most|up to|no more than) {number}",
    lambda number: Range(maximum=number),
)
limit.add(t"{number} (or (more|greater|higher|above)|+)|at least {number}", lambda number: Range(number))
limit.add(t"(less than|lower than|under|below) {number}", lambda number: Range(maximum=number - 1))
limit.add(t"((more|greater|higher) than|over|above) {number}", lambda number: Range(number + 1))
limit.add(t"(exactly|only) {number}", lambda number: Range(number, number))

stat = Symbol()
stat.add(t"[current] (attack [value|power]|power|strength)", Metric.ATTACK)
stat.add(t"[current|remaining] (health|defense|defence) [remaining|left]", Metric.HEALTH)
stat.add(t"[supply] cost|supply value", Metric.COST)

player = Symbol()
player.add(t"you", Side.FRIENDLY)
player.add(t"[your|the|a|target|each] opponent|(the|your) (enemy|opposing|other) player", Side.ENEMY)
player.add(t"(each|both|all|every) player", Side.BOTH)
player.add(t"(its|their|that unit 's) (controller|owner)|that player", Side.CONTROLLER)
player.add(t"the (defending|attacking) player|the (defender|attacker) 's (controller|owner)", Side.ENEMY)

owner = Symbol()
owner.add(t"your", Side.FRIENDLY)
owner.add(t"{player} ('s|')")
owner.add(t"(the|your|a) enemy ['s]|[the] opposing", Side.ENEMY)

measure = Symbol()
"""A number in the game: "its attack", "the number of zones you hold". `conditions` adds the rules."""
target = Symbol()

comparison = Symbol()
comparison.add(t"(less|lower) than", Range(maximum=-1))
comparison.add(
    t"(less|lower) than or equal to|equal to or (less|lower) than|no (greater|more|higher) than",
    Range(maximum=0),
)
comparison.add(t"(greater|more|higher) than", Range(1))
comparison.add(t"(greater|more|higher) than or equal to|equal to or (greater|more|higher) than", Range(0))
comparison.add(t"equal to", Range(0, 0))

stat_limit = Symbol()
stat_limit.add(t"{limit}")
stat_limit.add(t"{number}", lambda number: Range(number, number))

bound = Symbol()
bound.add(
    t"[a] {stat} [of|is] {stat_limit}|{stat_limit} {stat}", lambda stat, stat_limit: Bound(stat, *stat_limit)
)
bound.add(t"{number} {stat} or (less|lower)", lambda number, stat: Bound(stat, maximum=number))
bound.add(t"{number} {stat} or (more|greater|higher)", lambda number, stat: Bound(stat, number))
bound.add(
    t"[a] {stat} {comparison} {measure}",
    lambda stat, comparison, measure: Bound(stat, *comparison)._replace(baseline=measure),
)
bound.add(
    t"[a] (less|lower) {stat} than {target} ['s]",
    lambda stat, target: Bound(stat, maximum=-1, baseline=Measure(stat, target=target)),
)
bound.add(
    t"[a] (more|greater|higher) {stat} than {target} ['s]",
    lambda stat, target: Bound(stat, 1, baseline=Measure(stat, target=target)),
)


def _create_keyword_filter(unit_ability: Ability) -> Filter | None:
    is_keyword = unit_ability.keywords and unit_ability == Ability(
        unit_ability.text, keywords=unit_ability.keywords
    )
    return Filter(keywords=unit_ability.keywords) if is_keyword else None


keyword_filter = Symbol()
keyword_filter.add(t"{unit_ability}", _create_keyword_filter)

adjective = Symbol()
adjective.add(t"friendly|ally|your [own]", Filter(side=Side.FRIENDLY))
adjective.add(t"enemy ['s]|opposing|[your|the|a] opponent ('s|')", Filter(side=Side.ENEMY))
adjective.add(t"other|another|different", create_trait_filter(Trait.OTHER))
adjective.add(t"ready", create_trait_filter(Trait.READY))
adjective.add(t"exhausted", create_trait_filter(Trait.EXHAUSTED))
adjective.add(t"damaged|wounded|injured", create_trait_filter(Trait.DAMAGED))
adjective.add(t"undamaged|unwounded", create_trait_filter(Trait.UNDAMAGED))
adjective.add(t"attacking", create_trait_filter(Trait.ATTACKING))
adjective.add(t"defending|blocking", create_trait_filter(Trait.DEFENDING))
adjective.add(t"staging|staged", create_trait_filter(Trait.IN_STAGING))
adjective.add(t"adjacent|neighbouring|neighboring", create_trait_filter(Trait.ADJACENT))
adjective.add(t"token", create_trait_filter(Trait.TOKEN))
adjective.add(t"non token|nontoken", create_trait_filter(Trait.NON_TOKEN))
adjective.add(t"{stat_limit} {stat}", lambda stat_limit, stat: Filter(bounds=(Bound(stat, *stat_limit),)))
adjective.add(t"{number} {stat} or less", lambda number, stat: Filter(bounds=(Bound(stat, maximum=number),)))
adjective.add(t"highest {stat}", lambda stat: Filter(extreme=Extreme(stat, is_highest=True)))
adjective.add(t"lowest {stat}", lambda stat: Filter(extreme=Extreme(stat, is_highest=False)))
adjective.add(t"strongest", Filter(extreme=Extreme(Metric.ATTACK, is_highest=True)))
adjective.add(t"weakest", Filter(extreme=Extreme(Metric.ATTACK, is_highest=False)))
adjective.add(t"most expensive", Filter(extreme=Extreme(Metric.COST, is_highest=True)))
adjective.add(t"cheapest", Filter(extreme=Extreme(Metric.COST, is_highest=False)))
adjective.add(t"{subtype}", lambda subtype: None if subtype.is_plural else Filter(subtype=subtype.name))
adjective.add(t"{keyword_filter}")

location = Symbol()
location.add(t"in [a|the|either|any|its|their] {STAGING}", create_trait_filter(Trait.IN_STAGING))
location.add(
    t"in {owner} {STAGING}", lambda owner: create_trait_filter(Trait.IN_STAGING)._replace(side=owner)
)
location.add(t"(in|on|at|{HOLDING}) [a|any|the|target|1] {ZONE}", create_trait_filter(Trait.IN_ZONE))
location.add(
    t"here|there|(in|on|at|{HOLDING}) (this|that|its|the same|the chosen) ({ZONE}|territory)",
    create_trait_filter(Trait.HERE),
)
location.add(
    t"(in|on|{HOLDING}) (another|[the|each] other|a different) {ZONE}", create_trait_filter(Trait.ELSEWHERE)
)
location.add(
    t"(in|on|{HOLDING}) [a|each|the] (adjacent|neighbouring|neighboring) {ZONE}"
    t"|in [a|the|each] {ZONE} (adjacent|next) to (this [1|zone|unit]|it)|(adjacent|next) to (this [zone|unit]"
    t"|it)",
    create_trait_filter(Trait.ADJACENT),
)
location.add(
    t"(in|{HOLDING}) a {ZONE} with a territory|on a territory", create_trait_filter(Trait.ON_TERRITORY)
)
location.add(t"attacking (here|[into] this {ZONE})", create_trait_filter(Trait.ATTACKING_HERE))
location.add(t"defending (here|[in] this {ZONE})", create_trait_filter(Trait.DEFENDING, Trait.HERE))
location.add(t"attacking from {STAGING}", create_trait_filter(Trait.ATTACKING, Trait.IN_STAGING))
location.add(
    t"(in|on) [a] {ZONE} [that] {player} {HOLD}",
    lambda player: create_trait_filter(
        Trait.IN_FRIENDLY_ZONE if player is Side.FRIENDLY else Trait.IN_ENEMY_ZONE
    ),
)
location.add(t"in play|on the (battlefield|board|field|table)", ANY_CARD)

state = Symbol()
"""What a piece is or has: "is damaged", "holds a zone", "costs 3 or more"."""
state.add(t"(is|was) [already|still] ({adjective}|{location})")
state.add(t"{HOLD} a {ZONE}|is not in {STAGING}", create_trait_filter(Trait.IN_ZONE))
state.add(t"{HOLD} (this|that) {ZONE}", create_trait_filter(Trait.HERE))
state.add(t"(is not (in|{HOLDING})|do not {HOLD}) a {ZONE}", create_trait_filter(Trait.IN_STAGING))
state.add(t"(have|had) {bound}", lambda bound: Filter(bounds=(bound,)))
state.add(t"have {keyword_filter}")
state.add(t"cost {stat_limit} [supply]", lambda stat_limit: Filter(bounds=(Bound(Metric.COST, *stat_limit),)))
state.add(
    t"have [taken] damage [on it|{THIS_TURN}]|(took|was dealt) damage {THIS_TURN}",
    create_trait_filter(Trait.DAMAGED),
)
state.add(t"is at full health|have no damage [on it]", create_trait_filter(Trait.UNDAMAGED))
state.add(t"[have] attacked {THIS_TURN}", create_trait_filter(Trait.HAS_ATTACKED))
state.add(t"(was played|entered [play]) {THIS_TURN}", create_trait_filter(Trait.NEW))

qualifier = Symbol()
qualifier.add(t"{location}")
qualifier.add(t"{THAT} {state}")
qualifier.add(
    t"[that] {player} (control|own|have)|controlled by {player}", lambda player: Filter(side=player)
)
qualifier.add(t"[that] you do not control", Filter(side=Side.ENEMY))
qualifier.add(t"(with|of|and) {bound}", lambda bound: Filter(bounds=(bound,)))
qualifier.add(
    t"costing {stat_limit} [supply]", lambda stat_limit: Filter(bounds=(Bound(Metric.COST, *stat_limit),))
)
qualifier.add(t"with the (highest|most|greatest) {stat}", lambda stat: Filter(extreme=Extreme(stat, True)))
qualifier.add(t"with the (lowest|least) {stat}", lambda stat: Filter(extreme=Extreme(stat, False)))
qualifier.add(t"{THAT} cost the most", Filter(extreme=Extreme(Metric.COST, is_highest=True)))
qualifier.add(t"{THAT} cost the least", Filter(extreme=Extreme(Metric.COST, is_highest=False)))
qualifier.add(t"with {keyword_filter}")
qualifier.add(
    t"without {keyword_filter}", lambda keyword_filter: Filter(excluded_keywords=keyword_filter.keywords)
)
qualifier.add(t"with damage on (it|them)", create_trait_filter(Trait.DAMAGED))
qualifier.add(t"(other than|except|besides) (this [unit|1]|itself)", create_trait_filter(Trait.OTHER))
qualifier.add(t"of your choice", ANY_CARD)

head = Symbol()
for _type, _plural in zip(CardType, ("units", "actions", "territories", "items", "counters"), strict=True):
    head.add(t"{_type.value} [card]", Noun(Filter(frozenset({_type}))))
    head.add(t"{_plural}|{_type.value} cards", Noun(Filter(frozenset({_type})), is_plural=True))
for _singular, _plural, _filter in (
    ("card", "cards", ANY_CARD),
    ("permanent", "permanents", Filter(PIECE_TYPES)),
    ("ally", "allies", FRIENDLY_UNIT),
    ("enemy", "enemies", ENEMY_UNIT),
    ("[unit] token", "[unit] tokens", ANY_UNIT._replace(traits=frozenset({Trait.TOKEN}))),
):
    head.add(t"{_singular}", Noun(_filter))
    head.add(t"{_plural}", Noun(_filter, is_plural=True))
head.add(t"attacker", Noun(ANY_UNIT._replace(traits=frozenset({Trait.ATTACKING}))))
head.add(t"defender", Noun(ANY_UNIT._replace(traits=frozenset({Trait.DEFENDING}))))
head.add(t"attackers", Noun(ANY_UNIT._replace(traits=frozenset({Trait.ATTACKING})), is_plural=True))
head.add(t"defenders", Noun(ANY_UNIT._replace(traits=frozenset({Trait.DEFENDING})), is_plural=True))


def _create_subtype_noun(subtype: Subtype) -> Noun:
    return Noun(ANY_UNIT._replace(subtype=subtype.name), subtype.is_plural)


def _unite_types(head: Noun, other: Noun) -> Noun | None:
    """Combine "item or territory". The nouns may differ only in type."""
    types, other_types = head.filter.types, other.filter.types
    if not (types and other_types) or head.filter != Filter(types) or other.filter != Filter(other_types):
        return None
    return other._replace(filter=Filter(types | other_types))


head.add(t"{subtype}", _create_subtype_noun)

heads = Symbol()
heads.add(t"{head}")
heads.add(t"{head} (,|[,] (or|and / or) [a|target]) {heads:other}", _unite_types)
heads.add(
    t"{head} and {heads:other}", lambda head, other: _unite_types(head, other) if other.is_plural else None
)

described_noun = Symbol()
described_noun.add(t"{heads}")
described_noun.add(t"{adjective} {described_noun:noun}", lambda adjective, noun: noun.restrict(adjective))
described_noun.add(t"friendly 1", Noun(FRIENDLY_UNIT))
described_noun.add(t"enemy 1", Noun(ENEMY_UNIT))
described_noun.add(t"random {described_noun:noun}", lambda noun: noun._replace(scope=Scope.RANDOM))
described_noun.add(t"(target|chosen) {described_noun:noun}", lambda noun: noun._replace(scope=Scope.CHOICE))

qualifiers = qualifier.many()


def _qualify_noun(noun: Noun, qualifiers: list[Filter]) -> Noun | None:
    for filter in qualifiers:
        noun = noun.restrict(filter)
    return None if noun.filter.side is Side.CONTROLLER else noun


noun = Symbol()
noun.add(t"{described_noun:noun} {qualifiers}", _qualify_noun)


def _create_choice(noun: Noun, number: int = 1, is_optional: bool = False) -> Target:
    return Target(noun.scope or Scope.CHOICE, noun.filter, number, is_optional)


def _create_group(noun: Noun) -> Target | None:
    return None if noun.scope else Target(Scope.EACH, noun.filter)


def _create_definite_target(noun: Noun) -> Target | None:
    """Read "the ...", which must identify its pieces without a choice, except to break a tie."""
    identifying_traits = {Trait.HERE, Trait.ATTACKING, Trait.ATTACKING_HERE, Trait.DEFENDING, Trait.ADJACENT}
    if noun.filter.extreme and not noun.is_plural:
        return _create_choice(noun)
    return _create_group(noun) if noun.is_plural or noun.filter.traits & identifying_traits else None


def _create_bare_target(noun: Noun) -> Target | None:
    if noun.is_plural or Trait.HERE in noun.filter.traits:
        return _create_group(noun)
    traits = noun.filter.traits
    is_choice = noun.scope or noun.filter.side is not Side.BOTH or Trait.OTHER in traits
    return _create_choice(noun) if is_choice else None


target.add(t"this unit|itself|[the|its|this zone 's] (holder|occupant)|the unit here|me|i", SELF)
target.add(t"this [card|item|territory|action|counter]", SOURCE)
target.add(t"[a|any|each] (unit|units) with {open_keyword}|[a] {open_keyword} (unit|units)", SELF)
target.add(t"it|he|she|him|her|they", IT)
target.add(
    t"them|each of them|(that|those|each of those) (unit|units|token|tokens|enemy|item|card)"
    t"|the (target|token|tokens|[chosen|same|destroyed|sacrificed|returned|discarded] (unit|item))",
    Target(Scope.THAT),
)
target.add(t"[the] (attacker|attacking [enemy] unit|attacking enemy|enemy attacker)", ATTACKER)
target.add(t"[the|your] (defender|blocker|defending [enemy|friendly] unit|defending enemy)", DEFENDER)
target.add(
    t"(the|its) (enemy [unit]|opposing unit|other unit) [in (this|the) combat]|its (killer|opponent)"
    t"|the [enemy] unit [that] it (is fighting|fight|attack|is attacking|attacked)"
    t"|the [enemy] unit that (killed|destroyed|attacked|damaged) (it|this [unit])",
    OPPOSING,
)
target.add(
    t"[the] (equipped|attached|enchanted) unit|(the|its) (bearer|wielder|wearer)", Target(Scope.ATTACHED)
)
target.add(t"{card_name}", SOURCE)
target.add(t"any target", Target(Scope.CHOICE, ANY_UNIT))
target.add(t"(a|any|[any] 1 of [the]) {noun}", _create_choice)
target.add(t"(a|1) {noun} [chosen] at random", lambda noun: Target(Scope.RANDOM, noun.filter))
target.add(t"{number} [of] {noun}", _create_choice)
target.add(t"up to {number} [of] {noun}", lambda number, noun: _create_choice(noun, number, is_optional=True))
target.add(t"(each|every|all) [of] [the] {noun}", _create_group)
target.add(
    t"both (units|combatants) [in (this|the) combat]",
    Target(Scope.EACH, ANY_UNIT._replace(traits=frozenset({Trait.ENGAGED}))),
)
target.add(t"the {noun}", _create_definite_target)
target.add(t"{noun}", _create_bare_target)
