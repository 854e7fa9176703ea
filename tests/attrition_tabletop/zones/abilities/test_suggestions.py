from random import Random
from string import ascii_lowercase, digits

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attrition_tabletop.zones.abilities import parse_ability
from attrition_tabletop.zones.abilities.suggestions import suggest_ability
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.sheet import starter_set


@pytest.mark.parametrize(
    "typo",
    [
        "On Atack: deal 1 damage",
        "On Attack: deal 1 dammage",
        "On Attack: dael 1 damage",
        "On Attack deal 1 damage",
        "OnAttack: deal 1 damage",
        "On Attack - deal 1 dmg",
        "On Attack, deal 1damage",
        "On Attack; deal 1 damage",
        "When attacks: deal 1 damage",
        "Attack: deal 1 damage",
        "On Attack: deal damage",
        "On Attack: deal l damage",
        "On Attack: deal 1",
        "On Attack: 1 damage",
    ],
)
def test_suggestion_corrects_a_typo(typo):
    assert suggest_ability(typo) == "On Attack: deal 1 damage"


@pytest.mark.parametrize(
    "text",
    [
        "Flying",
        "Your opponent discards a card",
        "Discard a card",
        "On Attack: sing the anthem",
        "On Defeat: shake hands",
        "Deal 1 damage for each item you control",
        "Destroy an item",
        "Steal 1 supply",
        "Reveal a card",
        "Lose 1 point",
        "Gain 2 coins",
        "Heal 2 allies",
        "Draw a map",
        "Ready to go",
        "[Draw a cart]",
    ],
)
def test_free_text_gets_no_suggestion(text):
    assert suggest_ability(text) is None


@pytest.mark.parametrize(
    ("typo", "expected"),
    [
        ("Deal 3 da4mage", "Deal 3 damage"),
        ("Deal 3 damaget o the attacker", "Deal 3 damage to the attacker"),
        ("Deal 3 damage to a enemy unit", "Deal 3 damage to an enemy unit"),
        ("On Play: draw,a card", "On Play: draw a card"),
        ("On Play: ready, this unit", "On Play: ready this unit"),
        ("On Play:d raw a card", "On Play: draw a card"),
        ("The unit here gets +2 he lth", "The unit here gets +2 health"),
    ],
)
def test_suggestion_corrects_a_stray_digit_punctuation_or_space(typo, expected):
    assert suggest_ability(typo) == expected


def test_suggestions_cover_99_percent_of_single_edit_typos():
    random, typos = Random(1), []
    for card in starter_set().cards:
        text = card.ability.text
        for index, character in enumerate(text):
            other_character = random.choice(ascii_lowercase + digits + " .,;:+-=/'")
            for typed in ("", other_character, other_character + character, character * 2):
                typos.append(parse_ability(text[:index] + typed + text[index + 1 :], card.type, version=1))
    undetected = [
        typo
        for typo in typos
        if typo.unparsed_clauses and not any(suggest_ability(clause.text) for clause in typo.unparsed_clauses)
    ]
    assert len(undetected) < len(typos) / 100


@pytest.mark.parametrize("effect", ["deal X damage", "deal 1d6 damage", "this unit gets +X/+X"])
def test_variable_amount_is_unparsed_without_a_suggestion(effect):
    (clause,) = parse_ability(f"On Attack: {effect}", CardType.UNIT).unparsed_clauses
    assert suggest_ability(clause.text) is None


WORDS = "On Attack: Exhaust: deal 1 99 damage to it a unit the attacker gets +1/+1 -2 health and . , \n ٣"


@given(
    st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=3)).map(" ".join), st.sampled_from(CardType)
)
def test_arbitrary_text_is_preserved_and_suggestions_are_final(text, type):
    ability = parse_ability(text, type)
    assert ability.text == text
    for clause in ability.unparsed_clauses:
        suggestion = suggest_ability(clause.text)
        assert suggestion is None or suggest_ability(suggestion) is None
