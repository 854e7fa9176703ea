"""The wordings of keywords: "can attack the turn it is played", "enemies must attack this unit first"."""

from attrition_tabletop.zones.abilities.grammar.notation import Symbol
from attrition_tabletop.zones.abilities.grammar.nouns import HOLD, IMPLICIT, STAGING, ZONE, target
from attrition_tabletop.zones.abilities.grammar.terminals import number, open_keyword
from attrition_tabletop.zones.cards.ability import Bonus, Effect, EffectType, Grant
from attrition_tabletop.zones.cards.keywords import Keyword
from attrition_tabletop.zones.cards.queries import FRIENDLY_UNIT, SELF, Scope, Target

ENTER = f"(enter|come into|arrive [in]) [play|[the|your] {STAGING}|the (battlefield|board|field)]"
DAMAGE = "[its] [combat] damage"
_CAN = "(can|may)"
_CANNOT = "(can not|can never|may not)"
_IT = "(it|this [unit]|they|them|itself)"
_ENEMY = "(enemy|opposing|[your|the|a] opponent ('s|'))"
_ENEMIES = f"(enemies|{_ENEMY} (units|attackers|attack)|attackers|[your|the] opponent|the enemy|attack)"
_ABILITIES = (
    f"[{_ENEMY}] [(actions|card|cards) (or|and)] (ability|abilities|effect|cards) [or actions]"
    " [your opponent control]"
)
_ACTIONS = f"[{_ENEMY}] (actions|action cards) [your opponent play]"
_COUNTERS = f"[{_ENEMY}] (counters|counter cards)"
_OTHER_UNIT = (
    "(the (other|enemy|opposing) unit|the (enemy|defender|attacker)|its opponent|other units|enemies"
    "|enemy units)"
)
_ANY_UNIT = "(any|a|each|every) [enemy] unit"
_WHILE_EXHAUSTED = f"[even] (while|when|if) [{_IT} is] exhausted"
_WITHOUT_EXHAUSTING = f"without (exhausting [{_IT}]|(becoming|being) exhausted)"
_WHEN_ATTACKING = f"(when|while) ({_IT} attack|attacking)"
_IF_ABLE = f"[first] [if (able|possible|{_IT} can)] [first]"
_BEFORE_OTHERS = f"before [attacking] (any other|[your] other|another) ({ZONE}|unit|units) [you {HOLD}]"
_FIRST_TIME = "the (first|next) time"
_EACH_TURN = "(each|every|per|a|in a) turn"
_NO_COUNTERS = (
    f"(counters {_CANNOT} be played|(your opponent|the defender|the defending player) {_CANNOT} play"
    f" {_COUNTERS})"
)
_IGNORE = "(prevent|ignore|negate)"


def create_modification(grant: Grant, target: Target = IMPLICIT) -> tuple[Effect]:
    return (Effect(EffectType.MODIFY, target, grant=grant),)


def _grant_keywords(*keywords: Keyword) -> Grant:
    return Grant(keywords=frozenset(keywords))


_PREDICATES = {
    Keyword.ACTION_UNTARGETABLE: (f"{_CANNOT} be (targeted by|chosen by|the target of) {_ACTIONS}",),
    Keyword.ACTION_IMMUNE: (
        f"({_CANNOT} be (damaged|dealt damage) by|(take no|{_CANNOT} take) damage from) {_ACTIONS}",
    ),
    Keyword.COUNTER_PROOF: (
        f"({_CANNOT} be (targeted|affected|damaged) by|is (immune to|unaffected by|not affected by)"
        f"|take no damage from) {_COUNTERS}",
    ),
    Keyword.HASTE: (
        f"{_CAN} attack (immediately|right away|at once|as soon as {_IT} (is played|{ENTER}))",
        f"{_CAN} attack [immediately] [on|in|during] the [same] turn [that]"
        f" ({_IT} ((is|was) (played|summoned)|{ENTER})|you play {_IT})",
        f"({ENTER}|is played) ready [[,] (instead of|rather than|not) exhausted]",
        f"do not {ENTER} exhausted",
    ),
    Keyword.VIGILANCE: (
        f"(do not (exhaust|become exhausted)|is not exhausted|(stay|remain) ready) ({_WHEN_ATTACKING}"
        f"|to attack|(after|by|from) attacking|after {_IT} attack)",
        f"[{_CAN}] attack {_WITHOUT_EXHAUSTING}",
    ),
    Keyword.EXTRA_ATTACK: (f"{_CAN} attack (twice|2 time|a (second|extra) time|again) [{_EACH_TURN}]",),
    Keyword.TAUNT: (f"must be attacked {_IF_ABLE} [{_BEFORE_OTHERS}]",),
    Keyword.IGNORES_TAUNT: ("[can] ignore (taunt|guard)",),
    Keyword.FIRST_STRIKE: (
        f"(deal {DAMAGE}|strike) first [in combat]",
        f"deal {DAMAGE} before ({_OTHER_UNIT} [do|can (retaliate|strike back)]"
        "|(units|a unit) without (first strike|it)) [in combat]",
    ),
    Keyword.DOUBLE_STRIKE: (f"(deal {DAMAGE}|strike) twice [in combat]",),
    Keyword.DEATHTOUCH: (
        f"(destroy|kill) {_ANY_UNIT} ([that] {_IT} (damage|deal [combat] damage to)|(damaged|dealt damage) by"
        f" {_IT}) [in combat]",
    ),
    Keyword.LIFESTEAL: (f"heal [itself] (by|for|equal to) the damage [that] {_IT} deal",),
    Keyword.DEALS_NO_DAMAGE: ("deal no [combat] damage", "do not deal [combat] damage"),
    Keyword.CANNOT_ATTACK: (f"{_CANNOT} attack",),
    Keyword.CANNOT_CAPTURE: (f"{_CANNOT} (capture|take|{HOLD}) [a] {ZONE}",),
    Keyword.CANNOT_RETALIATE: (f"({_CANNOT}|do not|never) (retaliate|block|(strike|hit|fight) back)",),
    Keyword.CANNOT_READY: (
        f"({_CANNOT}|do not|never) [be] ready [during (your|its (controller|owner) 's|their|its|the) ready"
        " (step|phase)]",
    ),
    Keyword.PREVENTS_RETALIATION: (
        f"{_CANNOT} be (retaliated against|blocked) [{_WHEN_ATTACKING}]",
        f"(take no|do not take|ignore) (retaliation [damage]|damage from retaliation) [{_WHEN_ATTACKING}]",
        f"take no [combat] damage {_WHEN_ATTACKING}",
    ),
    Keyword.PREVENTS_COUNTERS: (f"{_CANNOT} be countered",),
    Keyword.REACH: (f"{_CAN} (retaliate against|block) (units with flying|flying units|flyers)",),
    Keyword.RETALIATES_EXHAUSTED: (
        f"[{_CAN}|always] [still] retaliate [,] {_WHILE_EXHAUSTED}",
        "[can] always retaliate",
    ),
    Keyword.RETALIATES_FREELY: (
        f"[{_CAN}] retaliate {_WITHOUT_EXHAUSTING}",
        f"(do not (exhaust|become exhausted)|(stay|remain) ready) (to retaliate|when {_IT} retaliate"
        "|(when|after) retaliating)",
    ),
    Keyword.UNTARGETABLE: (
        f"{_CANNOT} be (targeted|chosen|the target) [(by|of) ({_ABILITIES}|[your] opponent|enemies)]",
    ),
    Keyword.UNATTACKABLE: (f"{_CANNOT} be attacked",),
    Keyword.STEALTH: (
        f"{_CANNOT} be (attacked [or targeted]|targeted [or attacked]) [by {_ABILITIES}] until {_IT} (attack"
        "|have attacked)",
    ),
    Keyword.IMMOVABLE: (
        f"{_CANNOT} be (moved|(sent|returned) [back] to (staging|[its owner 's] hand))"
        f" [or returned to [its owner 's] hand] [by ({_ABILITIES}|{_ACTIONS})]",
    ),
    Keyword.INDESTRUCTIBLE: (f"{_CANNOT} (be (destroyed|killed)|die)",),
    Keyword.IMMUNE: (
        f"{_CANNOT} (be (damaged|dealt damage)|take damage)",
        "take no damage",
        "is immune [to [all] damage]",
    ),
    Keyword.ABILITY_IMMUNE: (
        f"{_CANNOT} be (damaged|dealt damage) by {_ABILITIES}",
        f"(take no|is immune to|{_CANNOT} take) damage from {_ABILITIES}",
    ),
    Keyword.BARRIER: (f"ignore the (first|next) [instance of] damage ({_IT} [would] take|dealt to {_IT})",),
    Keyword.TURN_BARRIER: (
        f"ignore the first [instance of] damage ({_IT} [would] take|dealt to {_IT}) {_EACH_TURN}",
    ),
    Keyword.DOUBLE_ZONE: (f"count as 2 {ZONE} [(for|when) scoring]",),
}

unit_property = Symbol()
"""A predicate that gives its subject a keyword or armour. The result is a `Grant`."""
for _keyword, _phrases in _PREDICATES.items():
    for _phrase in _phrases:
        unit_property.add(t"{_phrase}", _grant_keywords(_keyword))
unit_property.add(
    t"{_CANNOT} (attack or (retaliate|block)|(retaliate|block) or attack)",
    _grant_keywords(Keyword.CANNOT_ATTACK, Keyword.CANNOT_RETALIATE),
)
unit_property.add(
    t"{_CANNOT} be targeted by ({_ACTIONS} (or|and) counters|{_COUNTERS} (or|and) actions)",
    _grant_keywords(Keyword.ACTION_UNTARGETABLE, Keyword.COUNTER_PROOF),
)
unit_property.add(
    t"{_CAN} retaliate {_WHILE_EXHAUSTED} [,] [and] {_WITHOUT_EXHAUSTING}",
    _grant_keywords(Keyword.RETALIATES_EXHAUSTED, Keyword.RETALIATES_FREELY),
)
_FLYERS = "(units with (flying|reach) [or (flying|reach)]|[other] flying units|a unit with flying [or reach])"
unit_property.add(
    t"(can only be (retaliated against|blocked)|can be (retaliated against|blocked) only"
    t"|{_CANNOT} be (retaliated against|blocked) except) by ({_FLYERS}|[other] units with {open_keyword})",
    _grant_keywords(Keyword.FLYING),
)
_ANY_SOURCE = f"[from (all|each|any|every) (source|hit)|each time {_IT} is (damaged|dealt damage)]"
unit_property.add(t"take {number} less damage {_ANY_SOURCE}", lambda number: Grant(Bonus(armour=number)))

property_sentence = Symbol()
"""A sentence that gives a keyword or armour to a unit that is not its subject. The result is effects."""
_SENTENCES = {
    Keyword.VIGILANCE: (t"attacking do not (exhaust {target}|cause {target} to exhaust)",),
    Keyword.RETALIATES_FREELY: (t"retaliating do not (exhaust {target}|cause {target} to exhaust)",),
    Keyword.TAUNT: (
        t"{_ENEMIES} must (attack|target) ({target} ['s {ZONE}]|(this|its|their) {ZONE}) {_IF_ABLE}"
        t" [{_BEFORE_OTHERS}] {_IF_ABLE}",
        t"{_ENEMIES} {_CANNOT} attack ([your|any] other|another) ({ZONE}|unit|units)",
        t"{_ENEMIES} can (only attack|attack only) ({target} ['s {ZONE}]|(this|its) {ZONE})",
    ),
    Keyword.UNATTACKABLE: (t"{_ENEMIES} {_CANNOT} attack ({target}|this {ZONE})",),
    Keyword.PREVENTS_RETALIATION: (
        t"(the (defender|defending unit|enemy)|defenders|defending units|enemies|enemy units|units)"
        t" ({_CANNOT}|do not) retaliate (against {target} ['s attack]|against its attack"
        t"|when {target} attack)",
        t"(units|enemies|enemy units|a unit|the unit) ({target} attack|attacked by {target}) {_CANNOT}"
        t" retaliate",
    ),
    Keyword.FLYING: (
        t"only ({_FLYERS}|[other] units with {open_keyword}) can (retaliate against|block) {target}",
        t"units without (flying [or reach]|{open_keyword}) {_CANNOT} (retaliate against|block) {target}",
    ),
    Keyword.PREVENTS_COUNTERS: (
        t"{_NO_COUNTERS} (against {target} ['s attack]|(when|while) {target} (attack|is attacking))",
    ),
    Keyword.UNTARGETABLE: (t"{_ABILITIES} {_CANNOT} target {target}",),
    Keyword.DEATHTOUCH: (
        t"any [amount of] [combat] damage ([that] {target} deal|dealt by {target}|from {target}) [to a unit]"
        t" (is (lethal|enough to (destroy|kill) (it|that unit|a unit))"
        t"|(destroy|kill) (it|that unit|the [other] unit|a unit))",
        t"{_ANY_UNIT} ((damaged|dealt damage) by {target}|[that] {target} (damage|deal damage to))"
        t" [in combat] (is destroyed|die)",
    ),
    Keyword.LIFESTEAL: (
        t"[combat] damage ([that] {target} deal|dealt by {target}) [also] heal (it|this unit|itself)"
        t" [for that much|by the same amount]",
    ),
    Keyword.IMMUNE: (t"prevent all [combat] damage [that would be] [dealt] to {target}",),
    Keyword.DEALS_NO_DAMAGE: (
        t"prevent all [combat] damage ([that would be] dealt by {target}|from {target}"
        t"|[that] {target} would deal)",
    ),
    Keyword.BARRIER: (
        t"{_IGNORE} the (first|next) [instance of] damage ([that] {target} [would] take"
        t"|[that would be] dealt to {target})",
        t"{_FIRST_TIME} {target} (would (take|be dealt)|take|is dealt) damage , {_IGNORE} (it|that damage"
        t"|all of it)",
    ),
    Keyword.TURN_BARRIER: (
        t"{_IGNORE} the first [instance of] damage ([that] {target} [would] take"
        t"|[that would be] dealt to {target}) {_EACH_TURN}",
        t"the first time ({_EACH_TURN} [that] {target} (would (take|be dealt)|take) damage"
        t"|{target} (would (take|be dealt)|take) damage {_EACH_TURN}) , {_IGNORE} (it|that damage)",
    ),
    Keyword.DOUBLE_ZONE: (
        t"this {ZONE} count (as 2 [{ZONE}]|twice|double) [(for|when) (scoring|you score)]",
    ),
}
for _keyword, _rules in _SENTENCES.items():
    for _rule in _rules:
        property_sentence.add(
            _rule,
            lambda target=SELF, keyword=_keyword, **_: create_modification(_grant_keywords(keyword), target),
        )
property_sentence.add(
    t"(reduce [all|any|each] [instance of] [incoming] damage [dealt to {target}"
    t"|[that] {target} (take|would take)|taken]"
    t"|[all] damage (dealt to {target}|[that] {target} take) is reduced) by {number}"
    t"|prevent {number} damage (from each source|each time {target} (is dealt|take|would take) damage)"
    t"|when {target} (would (take|be dealt)|is dealt|take) damage , (prevent {number} of (it|that damage)"
    t"|reduce (it|that damage) by {number})",
    lambda number, target=SELF: create_modification(Grant(Bonus(armour=number)), target),
)
property_sentence.add(
    t"{_NO_COUNTERS}",
    create_modification(_grant_keywords(Keyword.PREVENTS_COUNTERS), Target(Scope.EACH, FRIENDLY_UNIT)),
)
property_sentence.add(
    t"your (actions|action cards) deal [a extra|+] {number} [extra|more] damage",
    lambda number: create_modification(Grant(Bonus(action_damage=number)), SELF),
)
