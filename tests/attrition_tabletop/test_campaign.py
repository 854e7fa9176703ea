import pytest

from attrition_tabletop import CHAPTERS, Campaign, Orders, RuleError, Side, War
from attrition_tabletop.campaign import WarResult
from attrition_tabletop.notation import play
from attrition_tabletop.reports import report_result


def build_campaign(*margins, **modifiers):
    return Campaign(Orders(**modifiers), results=tuple(map(WarResult, margins)))


@pytest.mark.parametrize(
    ("margins", "total_war", "verdict", "tokens"),
    [
        ((3, 2, -10), False, "victory", (1, 0)),
        ((3, 2, -10), True, "defeat", (0, 2)),
        ((3, 2, -1), False, "victory", (2, 0)),
        ((3, 2, -5), False, "victory", (1, 0)),
        ((3, 2, -5), True, "draw", (0, 0)),
        ((9, 0, -1), False, "draw", (0, 0)),
        ((0, 0, -1), False, "defeat", (0, 2)),
        ((3, 2), False, None, (0, 0)),
    ],
)
def test_verdict_uses_wins_or_total_war_margins(margins, total_war, verdict, tokens):
    campaign = build_campaign(*margins, total_war=total_war)
    assert (campaign.verdict(0), (campaign.tokens(0), campaign.tokens(1))) == (verdict, tokens)


def test_reserves_follow_seat_when_colours_swap():
    campaign = Campaign(Orders(limited_reserves=True))
    war = play(campaign.next_war().show("6H").show("QS").show("KD"), "result red 4")
    assert campaign.after(war).next_war(Side.BLACK).reserves == (5, 4)
    assert campaign.after(war, Side.BLACK).margins() == (-4,)


def test_limited_reserves_does_not_apply_to_commander():
    assert Campaign(CHAPTERS[1].orders, solo=True).next_war().reserves == (5, None)


def test_abandoned_war_is_not_counted_but_spends_reserves():
    campaign = Campaign(Orders(limited_reserves=True))
    campaign = campaign.after(play(play(campaign.next_war(), "reserve black"), "abandon"))
    assert (campaign.margins(), campaign.reserves(1)) == ((), 4)


def test_campaign_rejects_invalid_wars():
    with pytest.raises(RuleError, match="Campaign is over"):
        build_campaign(1, 1, 1).next_war()
    with pytest.raises(RuleError, match="not over yet"):
        Campaign().after(War())
    with pytest.raises(RuleError, match="only 5 reserves"):
        build_campaign(limited_reserves=True).after(WarResult(1, (6, 0)))


def test_fog_of_war_seals_only_a_running_war():
    fog = Orders(fog_of_war=True)
    assert (fog.seals(War()), fog.seals(play(War(), "result tie")), Orders().seals(War())) == (
        True,
        False,
        False,
    )


def test_each_chapter_adds_one_modifier():
    assert [len(chapter.orders.names) for chapter in CHAPTERS] == [0, 1, 2, 3]
    assert str(CHAPTERS[2].orders) == "Limited Reserves + Fog of War"


def test_side_parameters_accept_strings():
    assert War().show("KH").show("3S").concede().decks.of("red") == 26
    assert report_result(War(), "red", 7).outcome.get_signed_margin("red") == 7
    assert Campaign(Orders(limited_reserves=True), solo=True).next_war("red").reserves.red == 5
