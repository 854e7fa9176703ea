"""Version 1 of the ability language, such as `On Attack: deal 1 damage`.

It must not change: saved games that name this version are replayed with it, and later versions give each
clause that it accepts the same meaning. New wordings belong in `grammar`.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.cards.ability import (
    NO_BONUS,
    Ability,
    Bonus,
    CardMove,
    Duration,
    Effect,
    EffectType,
    Grant,
    Pile,
    Trigger,
    UnparsedClause,
)
from attrition_tabletop.zones.cards.queries import (
    ANY_UNIT,
    CHOSEN,
    ENEMY_UNIT,
    FRIENDLY_UNIT,
    OPPOSING,
    SELF,
    Scope,
    Target,
)

TRIGGERS = {
    "on play": Trigger.PLAY,
    "on attack": Trigger.ATTACK,
    "on defend": Trigger.DEFEND,
    "on capture": Trigger.CAPTURE,
    "on death": Trigger.DEATH,
    "each turn": Trigger.TURN,
    "exhaust": Trigger.EXHAUST,
    "on turn start": Trigger.TURN,
    "start of turn": Trigger.TURN,
    "use": Trigger.EXHAUST,
}
_HOLDER_TRIGGERS = (Trigger.ATTACK, Trigger.DEFEND, Trigger.CAPTURE, Trigger.TURN)
_TRIGGERS_BY_TYPE = {
    CardType.UNIT: (Trigger.PLAY, *_HOLDER_TRIGGERS, Trigger.DEATH),
    CardType.TERRITORY: (Trigger.PLAY, *_HOLDER_TRIGGERS),
    CardType.ITEM: (Trigger.EXHAUST, Trigger.PLAY, Trigger.TURN),
    CardType.ACTION: (Trigger.PLAY,),
    CardType.COUNTER: (Trigger.PLAY,),
}
DEFAULT_TRIGGERS = {
    CardType.ITEM: Trigger.EXHAUST,
    CardType.ACTION: Trigger.PLAY,
    CardType.COUNTER: Trigger.PLAY,
}

# An unparsed clause without a trigger of its own is shown at each of these.
_REMINDER_TRIGGERS = (Trigger.PLAY, Trigger.ATTACK, Trigger.DEFEND)

_ANY_FRIENDLY = Target(Scope.CHOICE, FRIENDLY_UNIT)
_ANY_ENEMY = Target(Scope.CHOICE, ENEMY_UNIT)
_NUMBER_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_TARGET_PHRASES = {
    **dict.fromkeys(["this unit", "itself", "the holder", "the unit here", "its holder"], SELF),
    **dict.fromkeys(["the enemy unit", "the opposing unit", "the enemy"], OPPOSING),
    **dict.fromkeys(["a unit", "any unit", "target unit"], Target(Scope.CHOICE, ANY_UNIT)),
    **dict.fromkeys(["a friendly unit", "one of your units", "target friendly unit"], _ANY_FRIENDLY),
    **dict.fromkeys(["an enemy unit", "an enemy", "target enemy unit"], _ANY_ENEMY),
    **dict.fromkeys(["each unit", "all units"], Target(Scope.EACH, ANY_UNIT)),
    **dict.fromkeys(
        ["each friendly unit", "all friendly units", "your units"], Target(Scope.EACH, FRIENDLY_UNIT)
    ),
    **dict.fromkeys(["each enemy unit", "all enemy units"], Target(Scope.EACH, ENEMY_UNIT)),
}
_COMBATANT_PHRASES = {
    **dict.fromkeys(["the attacker", "the attacking unit"], Trigger.ATTACK),
    **dict.fromkeys(["the defender", "the defending unit", "your defender"], Trigger.DEFEND),
}

_AMOUNT = rf"(?P<amount>[0-9]{{1,2}}|{'|'.join(_NUMBER_WORDS)})"
_TARGET = (
    rf"(?P<target>{'|'.join(sorted([*_TARGET_PHRASES, *_COMBATANT_PHRASES, 'it'], key=len, reverse=True))})"
)
_SIGNED_NUMBER = "[+-][0-9]{1,2}"
_STAT = f"{_SIGNED_NUMBER} (?:attack|health)"
_BONUS = f"(?P<bonus>{_SIGNED_NUMBER}/{_SIGNED_NUMBER}|{_STAT}(?:(?: and|,) {_STAT})?)"
_DURATION = "(?: (?P<duration>this turn|until (?:the )?end of (?:the )?turn|permanently))?"
PHRASES = (
    (EffectType.DAMAGE, f"deals? {_AMOUNT} damage(?: to {_TARGET})?"),
    (EffectType.HEAL, f"heal {_AMOUNT}(?: damage)?(?: (?:from|on) {_TARGET})?"),
    (EffectType.PREVENT, f"prevent (?:the next )?{_AMOUNT} damage(?: to {_TARGET})?(?: this turn)?"),
    (EffectType.MODIFY, f"(?:{_TARGET} )?(?:(?:gets?|gains?|has|have) )?{_BONUS}{_DURATION}"),
    (EffectType.MODIFY, f"give {_TARGET} {_BONUS}{_DURATION}"),
    (EffectType.READY_SUPPLY, f"ready {_AMOUNT} supply"),
    (EffectType.READY, f"ready {_TARGET}"),
    (EffectType.EXHAUST, f"exhaust {_TARGET}"),
    (EffectType.DESTROY, f"destroy {_TARGET}"),
    (EffectType.RETREAT, f"(?:send|return) {_TARGET} (?:back )?to staging"),
    (EffectType.REMOVE, f"return {_TARGET} to (?:its owner's |your )?hand"),
    (EffectType.DRAW, f"draw {_AMOUNT}(?: cards?)?"),
    (EffectType.SCORE, f"(?:score|gain) {_AMOUNT} points?"),
)
_PATTERNS = [
    (effect_type, re.compile(rf"{phrase}(?:$|[,.;] (?:and |then )?| and | then )"))
    for effect_type, phrase in PHRASES
]
_TRIGGER = re.compile(rf"({'|'.join(TRIGGERS)}) ?: ?")
# A clause ends at a line break, or at a full stop before a short label with a colon.
_CLAUSE_SEPARATOR = re.compile(r"\n|(?<=[.;]) (?=[^\W\d][\w ]{1,20}:)")
_ASCII_PUNCTUATION = str.maketrans("−–’", "--'")


class _ClauseError(Exception):
    """The clause is outside the ability language, or is invalid on this card."""


class _ClauseContext(NamedTuple):
    """Determines which units a clause's targets can refer to."""

    has_own_unit: bool
    role: Trigger | None  # ATTACK or DEFEND, in combat


def parse_basic_ability(text: str, type: CardType) -> Ability:
    """Parse `text` clause by clause. A clause that does not parse completely becomes an `UnparsedClause`."""
    effects: dict[Trigger, tuple[Effect, ...]] = {}
    holder_bonus = NO_BONUS
    unparsed = []
    for clause in split_clauses(text):
        trigger, body = split_trigger(normalize_clause(clause))
        role = Trigger.DEFEND if type is CardType.COUNTER else trigger
        if trigger is None or (type is CardType.COUNTER and trigger is Trigger.DEFEND):
            trigger = DEFAULT_TRIGGERS.get(type)
        try:
            clause_effects = _parse_effects(body, type, trigger, role)
            if trigger is None:
                holder_bonus = holder_bonus.add(_sum_holder_bonus(clause_effects, body, type))
            else:
                effects[trigger] = effects.get(trigger, ()) + clause_effects
        except _ClauseError as error:
            triggers = (trigger,) if trigger and trigger in _TRIGGERS_BY_TYPE[type] else _REMINDER_TRIGGERS
            unparsed.append(UnparsedClause(clause, triggers, str(error)))
    return Ability(text, effects, holder_bonus, unparsed_clauses=tuple(unparsed))


def split_clauses(text: str) -> Iterator[str]:
    return filter(None, map(str.strip, _CLAUSE_SEPARATOR.split(text)))


def normalize_clause(clause: str) -> str:
    return " ".join(clause.lower().translate(_ASCII_PUNCTUATION).split()).rstrip(".;! ")


def split_trigger(clause: str) -> tuple[Trigger | None, str]:
    match = _TRIGGER.match(clause)
    return (TRIGGERS[match[1]], clause[match.end() :]) if match else (None, clause)


def match_phrases(body: str) -> list[tuple[EffectType, dict[str, str]]]:
    """Return each phrase's effect type and regex groups, or [] unless they cover all of `body`."""
    phrases = []
    position = 0
    while position < len(body):
        for effect_type, pattern in _PATTERNS:
            if match := pattern.match(body, position):
                phrases.append((effect_type, match.groupdict("")))
                position = match.end()
                break
        else:
            return []
    return phrases


def _parse_effects(
    body: str, type: CardType, trigger: Trigger | None, role: Trigger | None
) -> tuple[Effect, ...]:
    phrases = match_phrases(body)
    if not phrases:
        raise _ClauseError("it is not in the ability language")
    if trigger is not None and trigger not in _TRIGGERS_BY_TYPE[type]:
        raise _ClauseError(f"the referee runs no {trigger} ability on this type of card")
    context = _ClauseContext(
        has_own_unit=type is CardType.COUNTER
        or (type is CardType.UNIT and trigger is not Trigger.DEATH)
        or (type is CardType.TERRITORY and trigger is not Trigger.PLAY),
        role=role if role in (Trigger.ATTACK, Trigger.DEFEND) else None,
    )
    effects = []
    previous_target = None
    for effect_type, groups in phrases:
        number = groups.get("amount") or "0"
        bonus = _parse_bonus(groups.get("bonus", ""))
        effect = Effect(
            effect_type,
            None,
            _NUMBER_WORDS.get(number) or int(number),
            Grant(bonus),
            Duration.PERMANENT if groups.get("duration") == "permanently" else None,
            move=CardMove(Pile.PLAY, Pile.HAND) if effect_type is EffectType.REMOVE else None,
        )
        if "target" in groups:
            previous_target = _resolve_target(groups["target"], effect, context, previous_target)
            effect = effect._replace(target=previous_target)
        effects.append(effect)
    return tuple(effects)


def _parse_bonus(text: str) -> Bonus:
    if "/" in text:
        return Bonus(*map(int, text.split("/")))
    stats = re.findall(rf"({_SIGNED_NUMBER}) (\w+)", text)
    return Bonus(*(sum(int(amount) for amount, stat in stats if stat == name) for name in Bonus._fields))


def _resolve_target(
    target_text: str, effect: Effect, context: _ClauseContext, previous_target: Target | None
) -> Target:
    if target_text == "it" and previous_target:
        return CHOSEN if previous_target.scope is Scope.CHOICE else previous_target
    if not target_text and effect.type is EffectType.DAMAGE:
        return OPPOSING if context.role else _ANY_ENEMY
    if not target_text and not context.has_own_unit:
        return _ANY_FRIENDLY if sum(effect.grant.bonus) >= 0 else _ANY_ENEMY
    if target_text in _COMBATANT_PHRASES:
        target = SELF if _COMBATANT_PHRASES[target_text] is context.role else OPPOSING
    else:
        target = _TARGET_PHRASES.get(target_text, SELF)
    if target is OPPOSING and not context.role:
        raise _ClauseError(f"outside combat, no unit is {target_text!r}")
    if target is SELF and not context.has_own_unit:
        raise _ClauseError(f"no unit is {target_text!r} at that moment")
    return target


def _sum_holder_bonus(effects: tuple[Effect, ...], body: str, type: CardType) -> Bonus:
    is_temporary = "turn" in body
    if (
        type is not CardType.TERRITORY
        or is_temporary
        or any(effect[:2] != (EffectType.MODIFY, SELF) for effect in effects)
    ):
        raise _ClauseError(f"it does not say when, as '{Trigger.ATTACK}:' or '{Trigger.CAPTURE}:' would")
    return Bonus(*map(sum, zip(*(effect.grant.bonus for effect in effects), strict=True)))
