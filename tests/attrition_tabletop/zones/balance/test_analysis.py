"""`benchmarks/zones_balance.py` measures the detection of mispriced cards at full size."""

import json
from dataclasses import replace
from xml.etree import ElementTree

from click.testing import CliRunner

from attrition_tabletop.cli import main
from attrition_tabletop.zones.balance.analysis import AnalysisPlan
from attrition_tabletop.zones.balance.paired_games import PairedSample
from attrition_tabletop.zones.cards import Deck
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.sheet import STARTER_SHEET
from tests.attrition_tabletop.zones.builders import create_unit, edit_starter_sheet

SHORT_GAMES = HouseRules(points_to_win=3, max_copies=50)


def analyse_deck(discount, pair_count, id=4):
    """Every unit costs its id and is on one cost curve, except that unit `id` costs `discount` less."""
    cards = [
        replace(create_unit(cost, cost + 1, id=cost, cost=cost - discount * (cost == id)), copies=10)
        for cost in range(1, 6)
    ]
    return AnalysisPlan(
        [Deck("Test", {card.id: card for card in cards})], pair_count, rules=SHORT_GAMES
    ).run()


def test_card_that_is_two_supply_too_cheap_ranks_first_and_is_the_only_alarm():
    analysis = analyse_deck(discount=2, pair_count=80)
    first = analysis.effects[0]
    assert (first.card.id, analysis.alarms) == (4, [first])
    assert (first.surcharged.card.cost, first.surcharged.effect > 0) == (3, True)


def test_card_that_is_one_supply_too_cheap_is_neutral_at_a_higher_cost():
    analysis = analyse_deck(discount=1, pair_count=60, id=3)
    first = analysis.effects[0]
    assert (first.card.id, first.surcharged.effect, analysis.alarms) == (3, 0, [])


def test_cards_on_the_curve_have_no_effect_and_raise_no_alarm():
    analysis = analyse_deck(discount=0, pair_count=2)
    assert ([effect.effect for effect in analysis.effects], analysis.alarms) == ([0] * 5, [])


def test_interval_has_a_width_without_discordant_pairs():
    assert PairedSample(1000).compute_margin() < 0.01 < PairedSample(10).compute_margin()


def test_command_compares_versions_and_writes_plots_with_escaped_names(tmp_path):
    sheet, report = tmp_path / "cards.csv", tmp_path / "report.html"
    sheet.write_bytes(edit_starter_sheet(name="<script>", ability="Sing"))
    options = [
        "--games=1",
        "--jobs=1",
        "--points-to-win=1",
        "--compare",
        STARTER_SHEET,
        "--html",
        report,
        "--json",
    ]
    result = json.loads(CliRunner().invoke(main, ["zones", "balance", *map(str, [sheet, *options])]).stdout)
    assert [card["id"] for card in result["changed_cards"]] == [3]
    assert {name: deck["free_text_share"] for name, deck in result["decks"].items()} == {
        "Affineurs": 4 / 50,
        "Alpine Guild": 0,
    }
    html = report.read_text(encoding="utf-8")
    plots = [
        ElementTree.fromstring(f"<svg{part.partition('</svg>')[0]}</svg>") for part in html.split("<svg")[1:]
    ]
    assert [len(plot.findall("circle")) for plot in plots] == [28, 0, 0, 28]
    assert ("<script>" in html, "&lt;script&gt;" in html, "Matchups" in html) == (False, True, True)
