from attrition_tabletop.zones.cards.changes import list_changes, select_changed_cards
from attrition_tabletop.zones.sheet import parse_sheet
from tests.attrition_tabletop.zones.builders import build_csv


def create_set(definition):
    rows = [
        ["id", "name", "type", "cost", "attack", "health", "ability"],
        [1, "Ida", "unit", 1, 1, 1, "Ripe"],
        [2, "Bo", "unit", 1, 1, 1, "Haste"],
        ["", "Ripe", "keyword", "", "", "", definition],
    ]
    return parse_sheet(build_csv(rows)).card_set()


def test_redefined_keyword_changes_play_but_needs_no_reprint():
    old_set, new_set = create_set("On Defend: deal 1 damage"), create_set("On Attack: deal 1 damage")
    (change,) = list_changes(old_set, new_set)
    assert (change.card.id, change.affects_play) == (1, True)
    assert str(change) == "a keyword or token that it uses has changed"
    assert select_changed_cards(old_set, new_set).cards == ()
