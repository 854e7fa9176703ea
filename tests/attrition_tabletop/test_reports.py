import pytest

from attrition_tabletop import Card, Ending, Phase, RuleError, Side, read_war, write_war
from attrition_tabletop.notation import play
from attrition_tabletop.reports import unexplained
from tests.attrition_tabletop.wars import build_war, parse_cards


def test_reported_result_requires_no_cards():
    war = build_war("reserves red 5 black 5", "reserve red", "result black 7", "reserve red", "rescue KD 6H")
    assert (war.finished, war.outcome.get_signed_margin(Side.RED), war.reserves) == (True, -7, (3, 5))
    assert read_war(write_war(war)) == war


def test_abandoned_war_has_no_result_and_keeps_reserve_spent():
    war = play(build_war("reserves red 5", "6H QS QD ..."), "abandon")
    assert (war.finished, war.outcome.ending, war.reserves.red) == (False, Ending.ABANDONED, 4)
    assert write_war(war) == "reserves red 5\nreserve red\nabandon\n"


BATTLE = "9D 9C 4H JS"


def test_unknown_casualties_can_be_identified_later():
    war = build_war(BATTLE, "KH 3S", "boneyard 9D 3S 7D")
    assert (war.boneyard, war.decks) == ((*parse_cards("9D 4H 3S 7D"), None), (22, 25))


def test_card_shown_later_is_not_an_unknown_casualty():
    war = build_war(BATTLE, "KH 3S")
    assert unexplained(war, parse_cards("KH 7D 8D 2D 5C")) == parse_cards("KH 2D 5C")
    with pytest.raises(RuleError, match="KH cannot be an unknown casualty"):
        play(war, "boneyard KH")


def test_identifying_casualties_preserves_open_turn():
    war = play(build_war(BATTLE, "3H 8S ..."), "boneyard 7D 2H")
    assert (war.may_challenge, war.unknown) == (Side.RED, (0, 0))


def test_resync_identifies_unknown_casualties_then_reduces_decks():
    war = play(build_war(BATTLE, "3H 8S ..."), "resync 9D 4H 7D 2H 3H 5C")
    assert (war.phase, war.decks, war.unknown) == (Phase.CLASH, (21, 25), (0, 0))


def test_resync_deck_counts_add_unknown_casualties():
    war = build_war("resync red 20 black 24 5C")
    assert (war.decks, war.unknown, war.dead) == ((20, 24), (6, 1), {Card("5C")})


def test_resync_can_end_the_war():
    assert build_war("resync red 0 black 9").outcome.get_signed_margin(Side.BLACK) == 9


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("KH 10S\nresult black 26", "1 to 25 cards left"),
        ("result red 0", "1 to 26 cards left"),
        ("result tie\nresult red 3", "already over"),
        ("abandon\nreserve red", "already over"),
        ("reserves red 1\nreserve red\nreserve red", "no reserves left"),
        ("assassination 3H AS", "a Two, then the enemy Ace"),
        ("2H AS\nassassination 2D AS", "already been assassinated"),
        ("2H AS\nassassination 2D\nassassination 2D", "only two Aces"),
        ("rescue KD 6S", "its own army"),
        ("resync red 26 5H", "at most 25 cards"),
        ("resync red 0 black 0", "both armies"),
        ("reserve red\n" * 500, "at most 200 entries"),
    ],
)
def test_impossible_report_is_rejected(record, message):
    with pytest.raises(RuleError, match=message):
        read_war(record)
