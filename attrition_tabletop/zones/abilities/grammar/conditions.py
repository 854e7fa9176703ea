"""Measures and conditions: "for each zone you hold", "if your opponent has more points than you"."""

from attrition_tabletop.zones.abilities.grammar.notation import Symbol
from attrition_tabletop.zones.abilities.grammar.nouns import (
    HOLD,
    IT,
    THAT,
    THIS_TURN,
    THIS_ZONE,
    ZONE,
    Noun,
    Range,
    adjective,
    comparison,
    create_trait_filter,
    limit,
    location,
    measure,
    noun,
    owner,
    player,
    stat,
    stat_limit,
    state,
    target,
)
from attrition_tabletop.zones.abilities.grammar.terminals import number
from attrition_tabletop.zones.cards.card_type import PIECE_TYPES
from attrition_tabletop.zones.cards.queries import (
    ANY_CARD,
    ANY_UNIT,
    FRIENDLY_UNIT,
    SELF,
    Condition,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)
from attrition_tabletop.zones.game import ZONES

DISCARDS = "discard [pile]"
POINT = "[victory] point"
DIED = "(died|[was|were|have been] (destroyed|killed|defeated)|have died)"
AT_LEAST_ONE = Range(1)
_SCORE = Measure(Metric.SCORE)
_CARD = "(card|cards)"


def count_pieces(filter: Filter) -> Measure:
    return Measure(Metric.PIECES, target=Target(Scope.EACH, filter))


def _count_noun(noun: Noun) -> Measure | None:
    return count_pieces(noun.filter) if noun.filter.types and noun.filter.types <= PIECE_TYPES else None


def _set_side(countable: Measure, side: Side) -> Measure | None:
    if countable.target is None:
        return countable._replace(side=side)
    filter = countable.target.filter
    return count_pieces(filter._replace(side=side)) if filter and side is not Side.CONTROLLER else None


countable = Symbol()
"""What follows "for each" or "the number of". It is the player's own, or in play, unless it says whose."""
countable.add(t"{noun}", _count_noun)
countable.add(t"[friendly] {ZONE}", Measure(Metric.ZONES))
countable.add(t"enemy [held|controlled] {ZONE}", Measure(Metric.ZONES, Side.ENEMY))
countable.add(t"(empty|unoccupied|open) {ZONE}", Measure(Metric.EMPTY_ZONES))
countable.add(
    t"{ZONE} ([that] {player} [currently] {HOLD}|(held|controlled) by {player})",
    lambda player: Measure(Metric.ZONES, player),
)
countable.add(
    t"other {ZONE} you {HOLD}", count_pieces(FRIENDLY_UNIT.intersect(create_trait_filter(Trait.ELSEWHERE)))
)
countable.add(
    t"adjacent {ZONE} you {HOLD}", count_pieces(FRIENDLY_UNIT.intersect(create_trait_filter(Trait.ADJACENT)))
)
for _phrase, _metric in (
    (POINT, Metric.SCORE),
    (f"supply [{_CARD}]", Metric.SUPPLY),
    (f"(ready|unspent|unused) supply [{_CARD}]", Metric.READY_SUPPLY),
):
    countable.add(
        t"{_phrase} [[that] {player} (have [scored]|control)]",
        lambda player=Side.FRIENDLY, metric=_metric: Measure(metric, player),
    )
for _phrase, _metric in (("hand", Metric.HAND), ("deck", Metric.DECK), ("supply", Metric.SUPPLY)):
    countable.add(
        t"[other] {_CARD} [left] in [{owner}|their] {_phrase}",
        lambda owner=Side.FRIENDLY, metric=_metric: Measure(metric, owner),
    )
countable.add(
    t"{noun} in [{owner}|their|the] {DISCARDS}",
    lambda noun, owner=Side.FRIENDLY: Measure(Metric.DISCARD, owner, filter=noun.filter),
)
countable.add(
    t"{noun} [that] [{player} [have]] (played|cast) {THIS_TURN}",
    lambda noun, player=Side.FRIENDLY: Measure(Metric.PLAYED, player, filter=noun.filter),
)
countable.add(
    t"{noun} [{THAT}] {DIED} {THIS_TURN}", lambda noun: Measure(Metric.DEATHS, Side.BOTH, filter=noun.filter)
)
countable.add(
    t"({_CARD}|unit|units|item|items|territory|1) (discarded|returned|exhausted|sacrificed|exiled)"
    t" [this way]",
    Measure(Metric.AFFECTED),
)
countable.add(
    t"{noun} ((destroyed|killed) [this way]|{THAT} (die|died) [this way])",
    lambda noun: Measure(Metric.KILLED, target=Target(Scope.THAT, noun.filter)),
)
countable.add(t"1 (destroyed|killed) [this way]", Measure(Metric.KILLED, target=Target(Scope.THAT)))
countable.add(t"[point of] damage on {target}", lambda target: Measure(Metric.DAMAGE, target=target))

multiplier = Symbol()
multiplier.add(t"(for (each|every)|per) {countable}")
multiplier.add(
    t"(for (each|every)|per) {number} {countable}",
    lambda number, countable: countable._replace(divisor=number) if number else None,
)

possessor = Symbol()
possessor.add(t"its|their|his|her", IT)
possessor.add(t"my", SELF)
possessor.add(t"{target} ('s|')")

measure.add(t"[the] (number|amount) of {countable}|the {countable}")
measure.add(
    t"{possessor:target} {stat}|the {stat} of {target}", lambda target, stat: Measure(stat, target=target)
)
measure.add(t"{owner} (score|{POINT})", lambda owner: Measure(Metric.SCORE, owner))
measure.add(t"{owner} hand size", lambda owner: Measure(Metric.HAND, owner))
measure.add(t"{owner} supply", lambda owner: Measure(Metric.SUPPLY, owner))
measure.add(t"the damage [it] (dealt|taken|took)", Measure(Metric.EVENT_AMOUNT))

quantity = Symbol()
"""A plain number means at least that many: "if you hold two zones"."""
quantity.add(t"{limit}")
quantity.add(t"[all] {number} [of the [3]]", lambda number: Range(number) if number else Range(maximum=0))
quantity.add(t"a|any", Range(1))
quantity.add(t"no", Range(maximum=0))

condition = Symbol()
HAVE = f"[already|currently|still] (have|own|{HOLD})"


def _require_count(
    countable: Measure, quantity: Range = AT_LEAST_ONE, player: Side | None = None
) -> Condition | None:
    counted = _set_side(countable, player) if player else countable
    return counted and Condition(counted, *quantity)


def _compare_players(
    countable: Measure, player: Side, other: Side | None, difference: Range
) -> Condition | None:
    other = other or (Side.ENEMY if player is Side.FRIENDLY else Side.FRIENDLY)
    counted, baseline = _set_side(countable, player), _set_side(countable, other)
    return counted and baseline and Condition(counted, *difference, baseline)


def negate_condition(condition: Condition | None) -> Condition | None:
    return condition and condition._replace(is_negated=not condition.is_negated)


def require_state(target: Target, state: Filter) -> Condition:
    filter = (target.filter or ANY_CARD).intersect(state)
    scope = Scope.EACH if target.scope is Scope.CHOICE else target.scope
    return Condition(Measure(Metric.PIECES, target=Target(scope, filter)), target.size)


condition.add(t"{player} {HAVE} [{quantity}] {countable}", _require_count)
condition.add(
    t"{player} do not {HAVE} [{quantity}] {countable}",
    lambda **values: negate_condition(_require_count(**values)),
)
condition.add(t"there is [{quantity}] {countable}", _require_count)
condition.add(
    t"{player} {HAVE} {number} {countable} or (more|greater)",
    lambda player, number, countable: _require_count(countable, Range(number), player),
)
condition.add(
    t"{player} {HAVE} {number} {countable} or less",
    lambda player, number, countable: _require_count(countable, Range(maximum=number), player),
)
condition.add(
    t"{player} {HOLD} (all [the]|every) {ZONE}|{player} {HOLD} all 3",
    lambda player: Condition(Measure(Metric.ZONES, player), len(ZONES)),
)
condition.add(
    t"{player} {HOLD} (most|the most|(a|the) majority of [the]) {ZONE}",
    lambda player: _compare_players(Measure(Metric.ZONES), player, None, Range(1)),
)
for _phrase, _trait in (
    (f"({THIS_ZONE}|it)", Trait.HERE),
    (f"a adjacent {ZONE}", Trait.ADJACENT),
    (f"another {ZONE}", Trait.ELSEWHERE),
):
    _holders = count_pieces(ANY_UNIT.intersect(create_trait_filter(_trait)))
    condition.add(
        t"{player} {HOLD} {_phrase}", lambda player, holders=_holders: _require_count(holders, player=player)
    )
    condition.add(
        t"{player} do not {HOLD} {_phrase}",
        lambda player, holders=_holders: _require_count(holders, Range(maximum=0), player),
    )
condition.add(
    t"{THIS_ZONE} is (empty|unoccupied)",
    Condition(count_pieces(ANY_UNIT.intersect(create_trait_filter(Trait.HERE))), 0, 0),
)
for _phrase, _difference in (("more", Range(1)), ("less", Range(maximum=-1)), ("at least as many", Range(0))):
    condition.add(
        t"{player} {HAVE} {_phrase} {countable} [(than|as) {player:other} [do|have|{HOLD}]]",
        lambda player, countable, other=None, difference=_difference: _compare_players(
            countable, player, other, difference
        ),
    )
for _phrase, _difference in (
    ("ahead|winning|leading|in the lead", Range(1)),
    ("behind|losing|trailing", Range(maximum=-1)),
):
    condition.add(
        t"{player} is ({_phrase}) [(on|in) (score|{countable})]",
        lambda player, countable=_SCORE, difference=_difference: _compare_players(
            countable, player, None, difference
        ),
    )
condition.add(t"{owner} hand is empty", lambda owner: Condition(Measure(Metric.HAND, owner), 0, 0))
condition.add(t"{measure} is {stat_limit}", lambda measure, stat_limit: Condition(measure, *stat_limit))
condition.add(
    t"{measure} is {comparison} {measure:baseline}",
    lambda measure, comparison, baseline: Condition(measure, *comparison)._replace(baseline=baseline),
)
condition.add(t"it is {owner} turn", lambda owner: Condition(Measure(Metric.IS_ACTIVE, owner)))
condition.add(t"it is not your turn", Condition(Measure(Metric.IS_ACTIVE, Side.ENEMY)))
condition.add(
    t"{player} [have] [already] (played|cast) [{quantity}] {noun} [earlier] {THIS_TURN}",
    lambda player, noun, quantity=AT_LEAST_ONE: Condition(
        Measure(Metric.PLAYED, player, filter=noun.filter), *quantity
    ),
)
condition.add(
    t"{player} [have] (captured|took|taken) a {ZONE} {THIS_TURN}",
    lambda player: Condition(Measure(Metric.CAPTURES, player)),
)
condition.add(
    t"you [have] attacked [with a unit] {THIS_TURN}",
    Condition(count_pieces(FRIENDLY_UNIT.intersect(create_trait_filter(Trait.HAS_ATTACKED)))),
)
condition.add(
    t"[{quantity}|1 of] {noun} {DIED} {THIS_TURN}",
    lambda noun, quantity=AT_LEAST_ONE: Condition(
        Measure(Metric.DEATHS, Side.BOTH, filter=noun.filter), *quantity
    ),
)
condition.add(t"{target} {state}", require_state)
condition.add(t"{target} (is|was) a {noun}", lambda target, noun: require_state(target, noun.filter))
condition.add(
    t"{target} is not ({adjective:state}|{location:state})",
    lambda target, state: negate_condition(require_state(target, state)),
)
condition.add(
    t"{target} (did not attack|have not attacked) [{THIS_TURN}]",
    lambda target: negate_condition(require_state(target, create_trait_filter(Trait.HAS_ATTACKED))),
)
condition.add(
    t"(this [unit]|it) is (your only unit|the only unit you control|the only friendly unit|alone)",
    Condition(count_pieces(FRIENDLY_UNIT), 1, 1),
)
condition.add(
    t"(this [unit|item|card|territory]|it) is in play", Condition(Measure(Metric.IS_ACTIVE, Side.BOTH))
)

_COMBAT = "[this way|as a result|from this [damage]|[in] (this|the) combat]"
condition.add(
    t"{target} (die|is (destroyed|killed|defeated)|{DIED}) {_COMBAT}"
    t"|(this [unit|damage]|that [damage]) (kill|destroy|defeat) {target} {_COMBAT}",
    lambda target: Condition(Measure(Metric.KILLED, target=target)),
)
condition.add(
    t"{target} (survive|survived|is still alive) {_COMBAT}",
    lambda target: Condition(Measure(Metric.KILLED, target=target), is_negated=True),
)

conditions = condition.sep_by(Symbol.from_rule(t"and [if]"), min=1).map(tuple)
