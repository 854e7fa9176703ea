"""When an ability happens: "On Attack:", "Whenever another friendly unit dies,"."""

from typing import NamedTuple

from attrition_tabletop.zones.abilities.grammar.conditions import POINT, require_state
from attrition_tabletop.zones.abilities.grammar.notation import Symbol
from attrition_tabletop.zones.abilities.grammar.nouns import (
    IT,
    STAGING,
    THIS_ZONE,
    ZONE,
    create_trait_filter,
    owner,
    player,
    target,
)
from attrition_tabletop.zones.abilities.grammar.properties import ENTER
from attrition_tabletop.zones.cards.ability import Trigger
from attrition_tabletop.zones.cards.queries import (
    ANY_CARD,
    ANY_UNIT,
    OPPOSING,
    SELF,
    Bound,
    Condition,
    Filter,
    Measure,
    Metric,
    Scope,
    Side,
    Target,
    Trait,
)

WHEN = "(when|after|each time|every time|as|once)"
EACH_TURN = "(each|every|per|a|in a|during your|on your) turn"
_CAPTURE = "(capture|take [control of]|conquer|claim|seize|win|gain control of|move (into|to)|enter|occupies)"
_START = "[at|on] [the] (start|beginning) of"
_END = "[at|on] [the] end of"


class Header(NamedTuple):
    """The event of a piece in `subject` or, without one, of a player in `side`."""

    trigger: Trigger
    subject: Target | None = SELF
    side: Side = Side.FRIENDLY
    conditions: tuple[Condition, ...] = ()
    names_opponent: bool = False  # so "it" can mean the other unit in the combat
    is_basic_label: bool = False


class Event(NamedTuple):
    """What the subject of a trigger does. `filter` restricts the subject."""

    trigger: Trigger
    filter: Filter | None = None
    opponent: Target | None = None


event = Symbol()
for _rule, _trigger in (
    (t"attack [a [enemy] {ZONE}|{target}]", Trigger.ATTACK),
    (t"(defend [a {ZONE}]|block) [[against] {target}]|is attacked [by {target}]", Trigger.DEFEND),
    (t"retaliate [against {target}]", Trigger.RETALIATE),
    (t"deal [combat] damage [to {target}] [in combat]|(damage|hit|strike) {target} [in combat]", Trigger.HIT),
    (
        t"(destroy|kill|defeat) {target} [in combat]|attack and (kill|destroy) {target}|win a combat",
        Trigger.KILL,
    ),
    (t"survive [a|the] (combat|attack|fight)", Trigger.SURVIVE),
    (t"{_CAPTURE} a [enemy|empty] {ZONE}|capture", Trigger.CAPTURE),
    (t"(die|is (destroyed|killed|defeated|put into (your|the|a) discard pile)) [in combat]", Trigger.DEATH),
    (t"take [combat] damage|is (damaged|dealt damage)", Trigger.DAMAGED),
    (t"is (played|cast|deployed)", Trigger.PLAY),
    (t"{ENTER}|is summoned", Trigger.ENTER),
):
    event.add(_rule, lambda target=None, trigger=_trigger: Event(trigger, opponent=target))
event.add(t"{ENTER} under your control", Event(Trigger.ENTER, Filter(side=Side.FRIENDLY)))
event.add(
    t"attack (here|[into] this {ZONE})", Event(Trigger.ATTACK, create_trait_filter(Trait.ATTACKING_HERE))
)
event.add(t"attack from {STAGING}", Event(Trigger.ATTACK, create_trait_filter(Trait.IN_STAGING)))
event.add(t"attack from (here|this {ZONE})", Event(Trigger.ATTACK, create_trait_filter(Trait.HERE)))
event.add(
    t"(defend|is attacked) (here|[in] this {ZONE})", Event(Trigger.DEFEND, create_trait_filter(Trait.HERE))
)
event.add(t"{_CAPTURE} {THIS_ZONE}|move here", Event(Trigger.CAPTURE, create_trait_filter(Trait.HERE)))
event.add(t"(die|is destroyed) (here|in this {ZONE})", Event(Trigger.DEATH, create_trait_filter(Trait.HERE)))
event.add(
    t"(die|is destroyed) (in|while holding) a {ZONE}",
    Event(Trigger.DEATH, create_trait_filter(Trait.IN_ZONE)),
)
event.add(
    t"survive damage|(take damage|is damaged|is dealt damage) and survive",
    Event(Trigger.DAMAGED, Filter(bounds=(Bound(Metric.HEALTH, 1),))),
)

events = event.sep_by(Symbol.from_rule(t"(or|and) [when (it|this [unit])]"), min=1, max=2)


def _create_headers(target: Target, events: list[Event]) -> list[Header]:
    headers = []
    for trigger, filter, opponent in events:
        subject = SELF if target == IT else target
        if filter:
            subject = subject._replace(filter=(subject.filter or ANY_CARD).intersect(filter))
        conditions = (require_state(OPPOSING, opponent.filter),) if opponent and opponent.filter else ()
        if opponent and opponent.scope in (Scope.SELF, Scope.SOURCE) and trigger is Trigger.ATTACK:
            headers.append(
                Header(
                    Trigger.DEFEND,
                    conditions=(require_state(OPPOSING, target.filter or ANY_UNIT),),
                    names_opponent=True,
                )
            )
        else:
            headers.append(Header(trigger, subject, conditions=conditions, names_opponent=bool(opponent)))
    return headers


def _create_player_header(trigger: Trigger, player: Side, target: Target) -> list[Header] | None:
    """Read an event that a player causes with a card: "you play a unit"."""
    if target.filter:
        target = target._replace(filter=target.filter.intersect(Filter(side=player)))
    return None if player is Side.CONTROLLER else [Header(trigger, target)]


occurrence = Symbol()
"""What follows "when". The result is a list of `Header`."""
occurrence.add(t"{target} {events}", _create_headers)
occurrence.add(t"{events}", lambda events: _create_headers(SELF, events))
for _phrase, _trigger in (
    ("played|cast|deployed", Trigger.PLAY),
    ("summoned", Trigger.ENTER),
    ("attacking", Trigger.ATTACK),
    ("defending|attacked", Trigger.DEFEND),
    ("destroyed|killed|defeated", Trigger.DEATH),
    ("damaged", Trigger.DAMAGED),
):
    occurrence.add(t"{_phrase}", [Header(_trigger)])

actor = Symbol()
actor.add(t"{player}")
actor.add(t"(a|any|either) player", Side.BOTH)
for _phrase, _trigger in (
    ("play|cast|deploy", Trigger.PLAY),
    ("summon|create", Trigger.ENTER),
    ("attack with", Trigger.ATTACK),
):
    occurrence.add(
        t"{actor} ({_phrase}) {target}",
        lambda actor, target, trigger=_trigger: _create_player_header(trigger, actor, target),
    )
for _phrase, _trigger, _filter in (
    (f"{_CAPTURE} a {ZONE}", Trigger.CAPTURE, ANY_UNIT),
    (f"{_CAPTURE} this {ZONE}", Trigger.CAPTURE, ANY_UNIT.intersect(create_trait_filter(Trait.HERE))),
    ("attack", Trigger.ATTACK, ANY_UNIT),
    (f"attack this {ZONE}", Trigger.ATTACK, ANY_UNIT.intersect(create_trait_filter(Trait.ATTACKING_HERE))),
    (f"defend this {ZONE}", Trigger.DEFEND, ANY_UNIT.intersect(create_trait_filter(Trait.HERE))),
):
    occurrence.add(
        t"{actor} {_phrase}",
        lambda actor, trigger=_trigger, filter=_filter: _create_player_header(
            trigger, actor, Target(Scope.EACH, filter)
        ),
    )
for _phrase, _trigger in (
    ("draw [a card]", Trigger.DRAW),
    ("discard [a card]", Trigger.DISCARD),
    (f"score [[a|1 or more] {POINT}]", Trigger.SCORE),
    ("(put|add|place) a card [face down] (into|to|in) (your|their) supply", Trigger.SUPPLY),
):
    occurrence.add(t"{actor} {_phrase}", lambda actor, trigger=_trigger: [Header(trigger, None, actor)])
occurrence.add(
    t"this {ZONE} is (captured|taken)|this {ZONE} change (hand|control)", [Header(Trigger.CAPTURE)]
)
occurrence.add(t"this {ZONE} is attacked", [Header(Trigger.DEFEND, names_opponent=True)])

label = Symbol()
"""A trigger that is followed by a colon. The result is a list of `Header`."""
for _phrase, _trigger in (
    ("on play", Trigger.PLAY),
    ("on attack", Trigger.ATTACK),
    ("on defend", Trigger.DEFEND),
    ("on capture", Trigger.CAPTURE),
    ("on death", Trigger.DEATH),
    ("each turn|on turn start|start of turn", Trigger.TURN),
):
    label.add(t"{_phrase}", [Header(_trigger, is_basic_label=True)])
for _phrase, _trigger in (
    (
        "battlecry|fanfare|(on|upon) (enter|entry|entering [play]|arrival|deploy|summon|cast)|enter|deploy"
        "|arrival|play|etb",
        Trigger.PLAY,
    ),
    ("deathrattle|last (word|breath)|(on|upon) (destroy|destruction|destroyed|dying)|death", Trigger.DEATH),
    ("attack|upon attacking", Trigger.ATTACK),
    ("defend|on (defense|defence|block)", Trigger.DEFEND),
    ("capture|conquer|on conquer", Trigger.CAPTURE),
    ("on retaliate", Trigger.RETALIATE),
    ("on (kill|slay)", Trigger.KILL),
    ("on hit", Trigger.HIT),
    ("on (damaged|damage taken)", Trigger.DAMAGED),
    ("on survive", Trigger.SURVIVE),
    ("upkeep|turn start|on (start of turn|ready)|every turn", Trigger.TURN),
    ("end of turn|[on] turn end|on end of turn", Trigger.TURN_END),
):
    label.add(t"{_phrase}", [Header(_trigger)])
label.add(t"on attack (or|and|/|,) [on] defend", [Header(Trigger.ATTACK), Header(Trigger.DEFEND)])
label.add(
    t"(on play (or|and|/|,) [on] death)|battlecry and deathrattle",
    [Header(Trigger.PLAY), Header(Trigger.DEATH)],
)
label.add(
    t"on play (or|and|/|,) [on] attack", [Header(Trigger.PLAY, is_basic_label=True), Header(Trigger.ATTACK)]
)
label.add(
    t"combo",
    [
        Header(
            Trigger.PLAY,
            conditions=(Condition(Measure(Metric.PLAYED, filter=create_trait_filter(Trait.OTHER))),),
        )
    ],
)

header = Symbol()
header.add(t"{label}")
header.add(t"{WHEN} {occurrence}")
header.add(
    t"{WHEN} {occurrence} (and|or) {WHEN} {occurrence:other}", lambda occurrence, other: occurrence + other
)
_HOLDERS_TURN = "((its|the|this zone 's) (controller|holder) 's|their) turn"
for _phrase, _trigger in ((_START, Trigger.TURN), (_END, Trigger.TURN_END)):
    header.add(
        t"{_phrase} ([each of] {owner}|the) (turn|upkeep|end step|main phase)",
        lambda owner=Side.FRIENDLY, trigger=_trigger: [Header(trigger, None, owner)],
    )
    header.add(t"{_phrase} turn|{_phrase} {_HOLDERS_TURN}", [Header(_trigger)])
    header.add(t"{_phrase} (each|every) turn", [Header(_trigger, None, Side.BOTH)])
header.add(t"at the beginning of your end step|when your turn end", [Header(Trigger.TURN_END, None)])
header.add(
    t"when your turn (start|begin)|(on|during) each of your turn|(during|in) your (draw|ready) (step|phase)",
    [Header(Trigger.TURN, None)],
)
