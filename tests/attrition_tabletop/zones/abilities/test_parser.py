import pytest

from attrition_tabletop.zones.abilities import parse_ability
from attrition_tabletop.zones.cards import CardType


@pytest.mark.parametrize(
    ("text", "type", "reason"),
    [
        ("Draw a card", "unit", "does not say when"),
        ("On Attack: draw a card", "action", "no On Attack ability"),
        ("Deal 1 damage to the attacker", "action", "outside combat"),
        ("On Death: ready this unit", "unit", "no unit is"),
        ("The unit here gets +1 attack this turn", "territory", "does not say when"),
    ],
)
def test_clause_invalid_for_its_card_is_unparsed_with_a_reason(text, type, reason):
    ability = parse_ability(text, CardType(type))
    assert not ability.effects
    assert reason in ability.unparsed_clauses[0].reason
