"""The properties of a unit that change a rule. The value completes the sentence "The unit ..."."""

from enum import StrEnum


class Keyword(StrEnum):
    HASTE = "may attack on the turn that it enters play"
    VIGILANCE = "attacks without exhausting"
    EXTRA_ATTACK = "may attack twice a turn"
    TAUNT = "must be attacked first"
    IGNORES_TAUNT = "ignores units that must be attacked first"
    FIRST_STRIKE = "deals its damage first"
    DOUBLE_STRIKE = "deals its damage twice"
    DEATHTOUCH = "destroys a unit that it damages"
    LIFESTEAL = "heals by the damage that it deals"
    DEALS_NO_DAMAGE = "deals no combat damage"
    CANNOT_ATTACK = "cannot attack"
    CANNOT_CAPTURE = "cannot take a zone"
    CANNOT_RETALIATE = "cannot retaliate"
    CANNOT_READY = "does not ready"
    PREVENTS_RETALIATION = "cannot be retaliated against"
    PREVENTS_COUNTERS = "allows no counters when it attacks"
    FLYING = "flies"
    REACH = "may retaliate against a unit that flies"
    RETALIATES_EXHAUSTED = "may retaliate while exhausted"
    RETALIATES_FREELY = "retaliates without exhausting"
    UNTARGETABLE = "cannot be chosen by enemy abilities"
    ACTION_UNTARGETABLE = "cannot be chosen by enemy actions"
    COUNTER_PROOF = "is not affected by enemy counters"
    ACTION_IMMUNE = "takes no damage from actions"
    UNATTACKABLE = "cannot be attacked"
    STEALTH = "cannot be attacked or chosen until it attacks"
    IMMOVABLE = "cannot be moved by enemy abilities"
    INDESTRUCTIBLE = "cannot be destroyed"
    IMMUNE = "takes no damage"
    ABILITY_IMMUNE = "takes damage only in combat"
    BARRIER = "ignores the next damage that it would take"
    TURN_BARRIER = "ignores the first damage of each turn"
    REVIVED = "has already returned from death"
    DOUBLE_ZONE = "makes its zone count as two"


DRAWBACKS = frozenset(
    {
        Keyword.DEALS_NO_DAMAGE,
        Keyword.CANNOT_ATTACK,
        Keyword.CANNOT_CAPTURE,
        Keyword.CANNOT_RETALIATE,
        Keyword.CANNOT_READY,
    }
)
EARLY_STRIKES = frozenset({Keyword.FIRST_STRIKE, Keyword.DOUBLE_STRIKE})
BARRIERS = frozenset({Keyword.BARRIER, Keyword.TURN_BARRIER})
