import pytest

from attrition_tabletop import Campaign, Orders, Rules, Side
from attrition_tabletop.campaign import WarResult
from attrition_tabletop.simulation.rule_comparison import Estimate, measure_rules
from attrition_tabletop.simulation.tally import Tally
from tests.attrition_tabletop.wars import build_war


def test_skill_is_one_half_when_there_is_no_decision():
    rules, orders = Rules(reserve_count=0, war_count=1), Orders(limited_reserves=True)
    estimates = measure_rules(rules, games=1000, campaigns=True, orders=orders)
    low, high = estimates["skill"].interval
    assert low < 0.5 < high
    assert estimates["campaign_draws"] == estimates["ties"]
    assert estimates["campaign_comebacks"] == (0, 0)


def test_skill_is_above_one_half_in_the_standard_game():
    assert measure_rules(Rules(), games=1000)["skill"].interval[0] > 0.5


@pytest.mark.parametrize(
    ("turn_lines", "expected_count"), [(["9D 9C 4H JS", "5H 6S 2H"], 1), (["9D 9C 4H JS", "5H 6S"], 0)]
)
def test_comeback_needs_a_deficit_of_a_quarter_of_the_army(turn_lines, expected_count):
    tally = Tally()
    tally.record_comeback(build_war(*turn_lines, "result red 3"))
    assert tally.comebacks[Side.RED] == expected_count


def test_campaign_comeback_follows_a_lost_first_war():
    tally = Tally()
    for margins in ((-1, 2, 2), (1, 2, -2), (3, -1, -1)):
        tally.record_campaign(Campaign(results=tuple(map(WarResult, margins))))
    assert tally.campaign_comebacks == {Side.RED: 1, Side.BLACK: 1}


def test_errors_of_a_difference_add_in_quadrature():
    assert Estimate(10, 3).subtract(Estimate(4, 4)) == (6, 5)
