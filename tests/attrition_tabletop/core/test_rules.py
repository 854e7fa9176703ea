import pytest

from attrition_tabletop import (
    Campaign,
    Card,
    Ending,
    InputError,
    Orders,
    Phase,
    Rank,
    Rules,
    Side,
    War,
)
from attrition_tabletop.campaign import WarResult
from attrition_tabletop.chronicle import announce, chronicle, next_step
from tests.attrition_tabletop.wars import build_war, parse_cards


@pytest.mark.parametrize(
    "changes",
    [
        {"layer_size": 0},
        {"layer_size": 2.0},
        {"layer_size": True},
        {"lowest_rank": Rank.JACK},
        {"reserve_count": -1},
        {"war_count": 10},
        {"two_beats_ace": "no"},
    ],
)
def test_invalid_parameter_is_rejected(changes):
    with pytest.raises(InputError) as caught:
        Rules(**changes)
    assert caught.value.code == "invalid_rules"


def test_layer_size_sets_the_stakes_and_the_hidden_casualties():
    war = War(rules=Rules(layer_size=2)).compare("9D", "9C")
    assert (war.stakes, war.decks) == ((3, 3), (23, 23))
    assert next_step(war) == "Battle: two cards face down each. Pick one of the other side's."
    war = war.compare("4H", "JS")
    assert war.hidden_due == 1
    assert war.show("5H").boneyard == parse_cards("9D 4H 5H")


def test_layer_of_one_card_has_no_hidden_casualties():
    war = War(rules=Rules(layer_size=1)).compare("9D", "9C")
    assert announce(war) == "Nine ties Nine. Battle: one card face down each."
    assert war.compare("4H", "JS")[:1] == (Phase.CLASH,)


@pytest.mark.parametrize(("layer_size", "expected_ending"), [(4, None), (5, Ending.ATTRITION)])
def test_layer_size_sets_the_point_of_attrition(layer_size, expected_ending):
    war = build_war(f"rules layer-size={layer_size}", "resync red 5").compare("9D", "9C")
    assert (war.outcome and war.outcome.ending) is expected_ending


def test_ace_beats_two_without_the_exception():
    war = War(rules=Rules(two_beats_ace=False)).compare("2H", "AS")
    assert war.may_challenge is Side.RED
    war = war.show("2D")
    assert war.boneyard == parse_cards("2H 2D")
    assert not war.turns[0].is_assassination
    assert chronicle(war)[0].text.startswith("A♠ beats 2♥. Red challenges in vain")


def test_shorter_deck_has_fewer_cards():
    war = War(rules=Rules(lowest_rank=Rank.SEVEN))
    assert (war.decks, len(war.possible)) == ((16, 16), 32)
    assert chronicle(war.compare("7H", "8S").concede())[0].decks == (15, 16)
    assert war.find_violation(Card("6H")).code == "card_not_in_deck"


@pytest.mark.parametrize("line", ["resync 6H", "boneyard 6H", "rescue KD 6H", "assassination 2H AS"])
def test_keyword_line_rejects_a_card_outside_the_deck(line):
    with pytest.raises(InputError, match="is not in this deck"):
        build_war("rules lowest-rank=7", line)


@pytest.mark.parametrize("war_count", [1, 2, 5])
def test_campaign_has_its_length_and_reserves(war_count):
    rules = Rules(layer_size=2, reserve_count=7, war_count=war_count)
    campaign = Campaign(Orders(limited_reserves=True), rules=rules)
    assert (campaign.next_war().reserves, campaign.next_war().rules) == ((7, 7), rules)
    for index in range(war_count):
        assert (campaign.finished, campaign.get_score().wars_left) == (False, war_count - index - 1)
        campaign = campaign.after(WarResult(2))
    assert campaign.verdict() == "victory"
