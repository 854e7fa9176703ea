import pickle

import pytest

from attrition_tabletop import Campaign, Card, Orders, Situation
from attrition_tabletop.campaign import WarResult
from tests.attrition_tabletop.wars import build_war


def test_situation_contains_only_public_information():
    war = build_war("reserves red 2", "KH AS", "QS 6H ...")
    assert Situation.of(war) == Situation(Card("6H"), Card("QS"), 24, 25, 2, {Card("KH")}, war.turns)
    assert (Situation.of(war).boneyard, Situation.of(war).turns) == ({Card("KH")}, war.turns)
    assert (Situation.of(war).win_chance, Situation.of(war).tie_chance) == (3 / 24, 2 / 24)


def test_situation_omits_casualties_under_fog_of_war():
    first_war, second_war = build_war("KH AS", "6H QS ..."), build_war("2H 3S", "6H QS ...")
    assert Situation.of(first_war, fog_of_war=True) == Situation.of(second_war, fog_of_war=True)


def test_situation_has_the_score_and_both_reserves():
    campaign = Campaign(Orders(limited_reserves=True, total_war=True)).after(WarResult(-4, (1, 3)))
    situation = Situation.of(campaign.next_war().compare("QH", "6S"), score=campaign.get_score(1))
    assert (situation.reserves, situation.enemy_reserves) == (2, 4)
    assert (situation.score, situation.score.lead) == (((4,), 1, True), 4)


def test_replacing_a_field_recomputes_the_chances():
    situation = Situation(Card("6H"), Card("QS"))._replace(enemy=Card("KS"), boneyard={Card("AH")})
    assert (situation.win_chance, situation.boneyard) == (1 / 24, {Card("AH")})
    assert pickle.loads(pickle.dumps(situation)) == situation


@pytest.mark.parametrize(
    ("rules_line", "expected_chance"),
    [("standard", 2 / 25), ("two-beats-ace=no", 0), ("lowest-rank=7", 0)],
)
def test_chances_follow_the_rules(rules_line, expected_chance):
    assert Situation.of(build_war(f"rules {rules_line}", "9H AS ...")).win_chance == expected_chance
