"""Each wording must have the same meaning as the plainest one."""

from dataclasses import replace

import pytest

from attrition_tabletop.zones.abilities import UnitText, build_glossary, parse_ability
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.sheet import parse_sheet
from tests.attrition_tabletop.zones.builders import build_csv


def read_meaning(text, type="unit"):
    glossary = build_glossary([text], [UnitText("Grey Wolf", 2, 2, "Haste")])
    ability = parse_ability(text, CardType(type), "Ida, the Bold", glossary)
    assert not ability.unparsed_clauses
    return replace(ability, text="")


SYNONYMS = [
    ("unit", "Haste", "Charge", "Quick (May attack the turn it's played.)", "This unit enters play ready."),
    ("unit", "Taunt", "Wall (Enemy units must attack this zone if able.)", "Guard (They must attack me!)"),
    ("unit", "Armour 2", "Bulwark 2 (Reduce all damage dealt to this unit by 2.)", "Takes 2 less damage"),
    ("unit", "On Play: draw a card", "When Ida enters the battlefield, draw a card.", "Battlecry: Draw 1"),
    ("unit", "On Death: draw a card", "Draw a card when this dies.", "Epitaph (When this dies): draw a card"),
    (
        "unit",
        "On Attack: deal 1 damage",
        "Whenever Ida, the Bold attacks, it deals 1 damage to the defender.",
    ),
    ("unit", "Other friendly units get +1 attack", "Your other minions have +1 Attack."),
    ("unit", "Exhaust, pay 2 supply: draw a card", "{2}, {T}: Draw a card."),
    ("action", "Destroy a unit with cost 3 or less", "Destroy target creature that costs (3) or less."),
    ("action", "Your opponent discards a card at random", "Target opponent discards a random card."),
    ("action", "Create a 2/2 Grey Wolf token with Haste", "Summon a Grey Wolf."),
    ("action", "Create two 1/1 Wolf tokens", "Summon two 1/1 Wolves."),
    ("action", "Choose one: draw 1; or destroy an item", "Choose one —\n• Draw 1.\n• Destroy an item."),
    ("territory", "The unit here gets +1/+1", "Units in this zone have +1 attack and health."),
]


@pytest.mark.parametrize("row", SYNONYMS, ids=lambda row: row[1])
def test_wordings_have_one_meaning(row):
    type, plain_text, *texts = row
    assert [read_meaning(text, type) for text in texts] == [read_meaning(plain_text, type)] * len(texts)


@pytest.mark.parametrize(
    ("type", "text"),
    [
        ("unit", "Flying"),
        ("unit", "Taunt (Gains a moustache at dawn.)"),
        ("unit", "Haste (Enters ready, but costs you 1 point.)"),
        ("unit", "On Defeat: this unit gets +2 attack"),
        ("unit", "On Play: deal 3 damage to your opponent"),
        ("unit", "Other Dragons get +1 attack"),
        ("action", "Draw 2 (3 on a Sunday)"),
        ("action", "Deal X damage to a unit"),
        ("action", "Deal 2 damage to an item"),
        ("action", "Ready a unit. If it dies, draw a card"),
        ("action", "[Destroy an item]"),
        ("action", "you may " * 49 + "draw 1"),
    ],
)
def test_text_without_a_certain_meaning_is_free_text(type, text):
    ability = parse_ability(text, CardType(type), glossary=build_glossary([text]))
    assert ability.unparsed_clauses
    assert not ability.is_enforced


def test_unknown_word_is_named_with_its_correction():
    (clause,) = parse_ability("Destroy an enemy teritory", CardType.ACTION).unparsed_clauses
    assert "no word 'teritory' (did you mean 'territory'?)" in clause.reason


def test_version_1_reads_later_wordings_as_free_text():
    assert parse_ability("Haste", CardType.UNIT, version=1).unparsed_clauses


def test_sheet_shares_keywords_and_subtypes_between_cards():
    sheet = parse_sheet(
        build_csv(
            [
                ["id", "name", "type", "cost", "attack", "health", "ability", "tribe"],
                [1, "Ida", "unit", 1, 1, 1, "Spiky 1 (On Defend: deal 1 damage.)", "Cheese"],
                [2, "Bo", "Unit — Rind", 1, 1, 1, "Spiky 3\nRipe"],
                [3, "Press", "item", 1, "", "", "Your Cheeses have +1 health. Your Rinds have Spiky 2."],
                ["", "Ripe", "keyword", "", "", "", "This unit cannot attack."],
            ]
        )
    )
    assert (sheet.faults, sheet.notes) == ([], [])
    assert replace(sheet.cards[1].ability, text="") == read_meaning("On Defend: deal 3 damage\nCan't attack")
    assert [aura.target.filter.subtype for aura in sheet.cards[2].ability.auras] == ["cheese", "rind"]
