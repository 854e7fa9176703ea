import pytest

from attrition_tabletop import Orders, Side, simulate
from benchmarks.monte_carlo import PUBLISHED_STATISTICS, compare_with_published


@pytest.mark.parametrize("rate", PUBLISHED_STATISTICS)
def test_simulation_reproduces_published_monte_carlo_table(rate):
    tally = simulate(f"random:{rate}", f"random:{rate}", 3000)
    assert all(abs(error) < 3 for _, _, error in compare_with_published(rate, tally).values())


def test_limited_reserves_applies_to_both_sides_unless_solo():
    options = {"campaigns": True, "orders": Orders(limited_reserves=True)}
    assert simulate("random:1", "random:1", 10, **options).challenges == {Side.RED: 50, Side.BLACK: 50}
    solo = simulate("random:1", "random:1", 10, solo=True, **options)
    assert (solo.wars, solo.campaigns, solo.challenges[Side.RED]) == (30, 10, 50)
    assert solo.challenges[Side.BLACK] > 100


def test_fog_of_war_hides_boneyard_from_strategies():
    def count_challenges(has_fog):
        tally = simulate(
            lambda situation: bool(situation.boneyard), "random:0", 5, orders=Orders(fog_of_war=has_fog)
        )
        return tally.challenges[Side.RED]

    assert count_challenges(True) == 0 < count_challenges(False)
