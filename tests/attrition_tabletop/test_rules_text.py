import pytest

from attrition_tabletop import BySide, InputError, Rank, Rules, War, read_war, write_war
from attrition_tabletop.rules_text import describe_rules, format_rules, parse_rules
from tests.attrition_tabletop.wars import RULE_SETS


@pytest.mark.parametrize("rules", RULE_SETS)
def test_rules_survive_a_round_trip(rules):
    assert parse_rules(format_rules(rules)) == rules
    war = War(reserves=BySide(2, None), rules=rules).show("KH")
    assert read_war(write_war(war)) == war


@pytest.mark.parametrize(
    "text",
    [
        "lowest-rank=7,two-beats-ace=no",
        "Two_Beats_Ace = False; LOWEST-RANK: seven",
        "lowest-rank 7 two-beats-ace off",
        "lowest rank 7, two beats ace no",
        "LowestRank=7 two\N{EN DASH}beats\N{EN DASH}ace=no",
    ],
)
def test_spelling_variants_are_equal(text):
    assert parse_rules(text) == read_war(f"Rules {text}").rules == Rules(3, False, Rank.SEVEN)


def test_keyword_may_end_in_a_colon_and_ten_may_be_a_letter():
    war = read_war("Rules: lowest-rank=T\nReserves: red: 2")
    assert war == War(reserves=BySide(2, None), rules=Rules(lowest_rank=Rank.TEN))


@pytest.mark.parametrize(
    ("text", "expected_message"),
    [
        ("layers=2", "'layers' is not a rule: choose from layer-size"),
        ("layer-size", "layer-size has no value"),
        ("layer-size=big", "layer-size is a whole number, not 'big'"),
        ("layer-size=7", "the size of a layer is a whole number from 1 to 6, not 7"),
        ("war-count=1 war-count=2", "war-count is given twice"),
        ("two-beats-ace=2", "two-beats-ace is yes or no"),
        ("", "name a rule"),
    ],
)
def test_error_names_the_cause(text, expected_message):
    with pytest.raises(InputError, match=expected_message):
        parse_rules(text)


def test_rules_line_comes_once_before_the_turns():
    assert read_war("reserves red 1\nrules layer-size=2") == read_war("rules layer-size=2\nreserves red 1")
    for text in ("KH 4S\nrules layer-size=2", "rules layer-size=1\nrules war-count=2"):
        with pytest.raises(InputError, match="line 2: the rules are given once"):
            read_war(text)


def test_description_lists_only_the_differences():
    assert list(describe_rules(Rules())) == []
    expected = ["1 War", "32 cards, Seven to Ace", "layers of 2", "2 reserves"]
    assert list(describe_rules(RULE_SETS[3])) == expected
