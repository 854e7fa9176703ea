from collections import Counter
from itertools import permutations
from random import Random

import pytest

from attrition_tabletop import DECK, Card, Side, War, read_war, write_war
from attrition_tabletop.analysis.beliefs import UNPLACED, list_certain_slots, list_possible_cards
from attrition_tabletop.analysis.knowledge import compute_reinforcement_odds, infer_knowledge
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.sampling import sample_decks
from attrition_tabletop.core.rules import Rules
from tests.attrition_tabletop.analysis.brute_force import deal_snapshots, enumerate_decks, list_open_indices
from tests.attrition_tabletop.wars import build_war


def expand_belief(belief):
    probabilities = Counter()
    for (slots, pool), weight in belief.items():
        fillings = list(permutations(pool, slots.count(UNPLACED)))
        for filling in map(iter, fillings):
            deck = tuple(DECK[next(filling) if slot == UNPLACED else slot] for slot in slots)
            probabilities[deck] += weight / len(fillings)
    return probabilities


def hide_casualties(war, random):
    """Return `war` as if the players had named about half of the hidden casualties."""
    lines = write_war(war).splitlines()[: -len(war.turns) or None]
    for turn in war.turns:
        lines.append(
            " ".join(map(str, [*turn.cards, *(card for card in turn.hidden if random.random() < 0.5)]))
        )
    return read_war("\n".join(lines))


@pytest.mark.parametrize("rules", [Rules(), Rules(lowest_rank=9), Rules(lowest_rank=8, layer_size=2)])
@pytest.mark.parametrize("has_unknown_casualties", [False, True])
def test_belief_equals_enumeration_of_shuffles(rules, has_unknown_casualties):
    uncertain_count = 0
    for seed in range(25):
        snapshot = deal_snapshots(seed, War(rules=rules))[0][-3:][0]
        if has_unknown_casualties:
            snapshot = snapshot._replace(war=hide_casualties(snapshot.war, Random(seed)))
        for side, belief in zip(Side, infer_knowledge(snapshot.war).beliefs, strict=True):
            if len(list_open_indices(snapshot.war, side)) <= 6:
                decks = enumerate_decks(snapshot, side)
                expected = {deck: count / decks.total() for deck, count in decks.items()}
                assert expand_belief(belief) == pytest.approx(expected)
                uncertain_count += len(decks) > 1
    assert uncertain_count >= 3


def test_certain_cards_are_where_the_dealer_has_them():
    for seed in range(15):
        for war, decks, _ in deal_snapshots(seed)[0][::3]:
            knowledge = infer_knowledge(war)
            assert knowledge.is_order_known
            for belief, deck in zip(knowledge.beliefs, decks, strict=True):
                assert all(
                    slot in (UNPLACED, card.number)
                    for slot, card in zip(list_certain_slots(belief), deck, strict=True)
                )


@pytest.mark.parametrize("memory", [Memory.PERFECT, Memory.HIGH_CARDS])
def test_samples_follow_the_belief(memory):
    war = build_war("rules lowest-rank=9", "9H 9S AH 10S", "KH QS", "10H JS", "QH KS", "JH JC KD AS")
    belief = infer_knowledge(war, memory).beliefs.red
    expected = expand_belief(belief)
    samples = Counter(
        tuple(DECK[number] for number in row) for row in sample_decks(belief, 20_000, Random(1)).tolist()
    )
    assert len(expected) > 5
    assert {deck: count / 20_000 for deck, count in samples.items()} == pytest.approx(expected, abs=0.01)


def test_survivor_that_comes_up_too_early_leaves_only_counting():
    assert infer_knowledge(build_war("KH 10S", "QH 9S")).is_order_known
    knowledge = infer_knowledge(build_war("KH 10S", "KH 9S"))
    assert not knowledge.is_order_known
    assert list_certain_slots(knowledge.beliefs.red) == [UNPLACED] * 26
    assert len(list_possible_cards(knowledge.beliefs.black)) == 24


@pytest.mark.parametrize("note", ["resync red 20 black 20", "reserve red", "rescue KD 6H"])
def test_unrecorded_turns_leave_only_counting(note):
    assert not infer_knowledge(build_war("KH 10S", note, "QH 9S")).is_order_known


def test_counting_knows_that_a_card_seen_after_an_unknown_casualty_is_alive():
    war = build_war("9D 9C 4H JS", "AH 3S", "AH 4S", "2H KS ...")
    odds = compute_reinforcement_odds(war, infer_knowledge(war))
    # Two of 22 unseen cards are dead. A♥ is alive, and A♦ is with probability 20/22.
    assert odds.win == pytest.approx((1 + 20 / 22) / 21, abs=0.004)


def test_named_casualty_is_excluded_from_the_deck():
    knowledge = infer_knowledge(build_war("9D 9C 4H JS", "boneyard AH AD"))
    assert knowledge.is_order_known
    assert not {Card("AH").number, Card("AD").number} & list_possible_cards(knowledge.beliefs.red)


@pytest.mark.parametrize(
    ("memory", "expected"),
    [(1, []), (2, ["KH"]), (3, ["KH", "10H"]), (4, ["KH", "10H", "5H"])],
)
def test_each_level_remembers_its_ranks(memory, expected):
    belief = infer_knowledge(build_war("KH 10S", "10H 9S", "5H 3S"), Memory(memory)).beliefs.red
    assert [DECK[slot].code for slot in list_certain_slots(belief) if slot != UNPLACED] == expected


def test_deepest_battle_has_few_arrangements():
    ties = " ".join(f"{rank}H {rank}S" for rank in range(2, 10))
    hidden = "10S JS QS AS 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC"
    red, black = infer_knowledge(build_war(f"{ties} AH KS {hidden}")).beliefs
    assert (len(red), expand_belief(black)) == (3**8, {(Card("AC"),): pytest.approx(1)})
