from random import Random

import pytest

from attrition_tabletop.campaign import CHAPTERS, Campaign, Orders, WarResult
from attrition_tabletop.core.cards import BySide, Rank
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.errors import InputError
from attrition_tabletop.order_code import OrderCode
from attrition_tabletop.simulation import play_out
from attrition_tabletop.strategy import AtRandom
from print.report import report_pdf
from tests.support.pdf_reading import (
    decode_qr_codes,
    extract_text,
    load_pages,
    measure_margin,
)


def test_report_has_signed_margins_running_totals_and_the_verdict(paper):
    campaign = Campaign(CHAPTERS[3].orders, results=(WarResult(3, (2, 0)), WarResult(2), WarResult(-10)))
    (page,) = load_pages(report_pdf(campaign, "Ana", "Бен", paper, chapter=4))
    for row in ("War I +3 +3 −3 −3", "War II +2 +5 −2 −5", "War III −10 −5 +10 +5", "Wars won 2 1"):
        assert row in extract_text(page)
    assert "Won by Бен, who earns two tokens." in extract_text(page)
    assert decode_qr_codes(page) == [str(OrderCode.for_chapter(4, "Ana", "Бен"))]
    assert measure_margin(page) >= 5


def test_report_with_wars_shows_the_boneyard_under_fog_of_war():
    campaign, random, wars = Campaign(Orders(fog_of_war=True)), Random(1), []
    while not campaign.finished:
        wars.append(play_out(Dealer.shuffled(random), BySide(AtRandom(0.2), AtRandom(0.2)), random))
        campaign = campaign.after(wars[-1])
    text_without_wars, text_with_wars = (
        extract_text(load_pages(report_pdf(campaign, wars=included_wars))[0]) for included_wars in ((), wars)
    )
    assert "A K Q J" not in text_without_wars
    assert text_with_wars.count("A K Q J") == 3 * 4
    assert text_without_wars.endswith("often to")
    assert not text_with_wars.endswith("often to"), "the Hall of Valor is filled in"


@pytest.mark.parametrize("is_solo", [False, True])
def test_report_states_which_side_has_limited_reserves(is_solo):
    campaign = Campaign(CHAPTERS[3].orders, is_solo, (WarResult(3), WarResult(2), WarResult(-1)))
    report_text = extract_text(load_pages(report_pdf(campaign, chapter=4))[0])
    assert ("The commanders have no limit" in report_text) == is_solo
    assert ("Five Challenges each" in report_text) == (not is_solo)


@pytest.mark.parametrize(("war_count", "expected_page_count"), [(1, 1), (9, 2)])
def test_report_follows_house_rules(war_count, expected_page_count):
    rules = Rules(war_count=war_count, reserve_count=20, lowest_rank=Rank.SEVEN)
    campaign, random, wars = Campaign(CHAPTERS[3].orders, rules=rules), Random(1), []
    while not campaign.finished:
        dealer = Dealer.shuffled(random, campaign.next_war())
        wars.append(play_out(dealer, BySide(AtRandom(0), AtRandom(0)), random))
        campaign = campaign.after(wars[-1])
    pages = load_pages(report_pdf(campaign, "W" * 40, "Ben", "letter", wars=wars))
    text = " ".join(map(extract_text, pages))
    assert len(pages) == expected_page_count
    assert min(map(measure_margin, pages)) >= 5
    assert (text.count("A K Q J 10 9 8 7"), text.count("8 7 6")) == (4 * war_count, 0)
    assert all(phrase in text for phrase in ("20 Challenges each", "32 cards, Seven to Ace", "20 of 20 left"))


def test_unfinished_campaign_is_rejected():
    with pytest.raises(InputError, match="all Wars"):
        report_pdf(Campaign(results=(WarResult(3),)))
