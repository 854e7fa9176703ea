import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from attrition_tabletop import DECK, BySide, Card, Ending, Phase, RuleError, Side, War, read_war, write_war
from attrition_tabletop.chronicle import announce, chronicle
from attrition_tabletop.core.notes import Outcome
from tests.attrition_tabletop.wars import build_war, parse_cards


def test_referee_matches_reference_wars_after_every_turn(reference_data):
    lines = (reference_data / "reference" / "wars.jsonl").read_text("utf-8").splitlines()
    assert lines
    for reference in map(json.loads, lines):
        record = "".join(f"{turn}\n" for turn in reference["record"])
        war, decks = War(), []
        for turn in reference["record"]:
            for card in turn.split():
                war = war.show(card)
            war = war.concede() if war.may_challenge else war
            decks.append(list(war.decks))
        assert decks == reference["decks_after_turn"], record
        assert {
            "winner": war.outcome.winner,
            "margin": war.outcome.margin,
            "turns": len(war.turns),
            "decks": war.decks._asdict(),
            "boneyard": sorted(map(str, war.boneyard)),
        } == reference["expect"] | {"boneyard": sorted(reference["expect"]["boneyard"])}, record
        assert [list(entry.decks) for entry in chronicle(war)[:-1]] == decks
        assert read_war(record) == war
        assert write_war(war) == record


def play_random_move(war, random):
    if war.phase is Phase.CHALLENGE and random.random() < 0.6:
        return war.concede()
    if war.phase is Phase.CASUALTIES and random.random() < 0.5:
        return war.show(None)
    possible = sorted(war.possible)
    ties = [card for card in possible if war.turn.cards and card.rank is war.turn.cards[-1].rank]
    return war.show(random.choice(ties if ties and random.random() < 0.2 else possible))


@given(st.integers(0, 10**6), st.none() | st.integers(0, 5))
def test_card_count_is_conserved(seed, reserves):
    random, war = Random(seed), War(reserves=BySide(reserves, None))
    while war.outcome is None:
        war = play_random_move(war, random)
        assert len(set(war.table) | war.dead) == len(war.table) + len(war.boneyard) - sum(war.unknown)
        for side in Side:
            dead = sum(card.side is side for card in war.dead) + war.unknown.of(side)
            assert war.decks.of(side) >= 0
            assert war.decks.of(side) + war.stakes.of(side) + dead == 26
        assert announce(war)
    assert len(war.turns) <= 51
    assert read_war(write_war(war)) == war


@pytest.mark.parametrize("seed", range(6))
def test_possible_equals_accepted_cards(seed):
    random, war = Random(seed), War()
    while war.outcome is None:
        war = play_random_move(war, random)
        assert war.possible == {card for card in DECK if war.refusal(card) is None}
        assert read_war(write_war(war)) == war


def test_clash_loser_may_challenge():
    war = War().show("6H").show("QS")
    assert (war.may_challenge, war.decks, war.stakes) == (Side.RED, (25, 25), (1, 1))


@pytest.mark.parametrize(
    ("reinforcement", "boneyard", "decks"),
    [("KD", "QS", (26, 25)), ("JD", "6H JD", (24, 26)), ("QD", "", (21, 22))],
)
def test_reinforcement_wins_loses_or_starts_battle(reinforcement, boneyard, decks):
    war = War().show("6H").show("QS").show(reinforcement)
    assert (war.boneyard, war.decks) == (parse_cards(boneyard), decks)


def test_two_over_ace_cannot_be_challenged():
    war = War().show("AS").show("2H")
    assert (war.may_challenge, war.boneyard) == (None, parse_cards("AS"))


def test_reinforcement_two_beats_ace():
    (turn,) = build_war("9H AS 2D").turns
    assert (turn.is_rescue, turn.is_assassination, turn.decisive) == (True, True, Card("2D"))


def test_lost_clash_settles_immediately_without_reserves():
    war = War(reserves=BySide(1, None)).show("6H").show("QS").show("KD")
    assert war.reserves == (0, None)
    assert war.show("3H").show("4S").boneyard == parse_cards("QS 3H")


def test_battle_loser_loses_all_stakes():
    war = build_war("6H QS QD 4H JS 7D 2H")
    assert (war.boneyard, war.decks) == (parse_cards("6H QD 4H 7D 2H"), (21, 26))


@pytest.mark.parametrize(
    ("army_sizes", "outcome", "decks"),
    [
        ("red 3 black 4", Outcome(Side.BLACK, 4, Ending.ATTRITION), (2, 4)),
        ("red 3 black 2", Outcome(Side.RED, 3, Ending.ATTRITION), (3, 1)),
        ("red 1 black 2", Outcome(Side.BLACK, 2, Ending.ATTRITION), (0, 2)),
        ("red 3 black 3", Outcome(None, 0, Ending.TIE), (2, 2)),
        ("red 1 black 1", Outcome(None, 0, Ending.TIE), (0, 0)),
    ],
)
def test_insufficient_cards_for_layer_end_the_war(army_sizes, outcome, decks):
    war = build_war(f"resync {army_sizes}", "7H 7C")
    assert (war.outcome, war.decks) == (outcome, decks)


def test_losing_last_card_ends_the_war():
    war = build_war("resync red 1 black 5").show("3H").show("9S")
    assert war.outcome == Outcome(Side.BLACK, 5, Ending.EXHAUSTION)
    assert (war.outcome.get_signed_margin(Side.RED), war.possible) == (-5, frozenset())


def test_card_dead_by_elimination_is_rejected():
    war = build_war("resync red 2", "KH 3S", "QH 4S")
    assert {card for card in war.possible if card.side is Side.RED} == set(parse_cards("KH QH"))
    with pytest.raises(RuleError, match="JH must be an unknown casualty"):
        war.show("JH")


def test_compare_enforces_same_rules_as_show():
    war = build_war("KH 10S")
    assert war.compare(*parse_cards("3S 4D")) == war.show("3S").show("4D")
    for pair in ("10S 4D", "4D 10S", "4D 5D"):
        with pytest.raises(RuleError):
            war.compare(*parse_cards(pair))


@pytest.mark.parametrize("move", [War.concede, War.leave_unseen, lambda war: war.show("?")])
def test_move_in_wrong_phase_is_rejected(move):
    with pytest.raises(RuleError):
        move(War().show("6H"))


def test_moves_and_queries_accept_card_names():
    war = War().compare("kh", "10♠").concede()
    assert war == War().compare(Card("KH"), Card("10S")).concede()
    assert "already in the Boneyard" in war.refusal("TS")
    assert "must be named" in war.refusal("?")
    assert war.refusal("9S") is None
