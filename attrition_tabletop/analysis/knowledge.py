"""What the public history of a War reveals about the order of the two decks."""

from collections import Counter
from random import Random
from typing import NamedTuple

from attrition_tabletop.analysis import beliefs
from attrition_tabletop.analysis.beliefs import UNPLACED, Arrangement, Belief
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.core.cards import BLACK, DECK, RED, BySide, Card, Side
from attrition_tabletop.core.notes import CasualtiesNamed
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import War

MAX_CASUALTY_SET_COUNT = 200
"""If the unknown casualties of an army can be more sets of cards than this, the sets are sampled."""
RESCUE_GAIN, BATTLE_GAIN, FAILURE_GAIN = 2.0, 0.5, -1.0
"""How much better each result of a Challenge leaves the balance of casualties than a Concede does."""
RESERVE_COST = 1.2
"""The gain that a greedy player gives up to keep one of a limited number of reserves."""


class Knowledge(NamedTuple):
    beliefs: BySide[Belief]
    """Normalized. The cards of an open Clash are at the top."""
    is_order_known: bool
    """False if the beliefs come from counting alone."""
    is_complete: bool = True
    """False if the beliefs hold only a sample of the possible arrangements."""


class ReinforcementOdds(NamedTuple):
    win: float
    tie: float
    lose: float
    card: Card | None
    """The Reinforcement, if only one card can be it."""

    @property
    def gain(self) -> float:
        """The expected gain of a Challenge in the balance of casualties."""
        return self.win * RESCUE_GAIN + self.tie * BATTLE_GAIN + self.lose * FAILURE_GAIN


def infer_knowledge(war: War, memory: Memory = Memory.PERFECT) -> Knowledge:
    """Return what a player with `memory` knows of `war`, which is between turns or at a lost Clash.

    If turns are missing from the record, or it contradicts the dealer's order, the result is from counting.
    """
    if memory is Memory.COUNTING or not (tracked := _track_order(war)):
        return _count_cards(war)
    if memory is not Memory.PERFECT:
        remembered_cards = {card.number for card in (*memory.remembered_cards, *war.table)}
        tracked = BySide(*(beliefs.forget_positions(belief, remembered_cards) for belief in tracked))
    return Knowledge(BySide(*map(beliefs.normalize_belief, tracked)), is_order_known=True)


def compute_reinforcement_odds(war: War, knowledge: Knowledge) -> ReinforcementOdds:
    """Return the probabilities of each result of a Challenge at the lost Clash of `war`."""
    side = war.may_challenge
    assert side
    results = war.rules.results[war.turn.get_clash_card(side.enemy)]
    parts = beliefs.split_by_card(knowledge.beliefs.of(side), range(1, 2))
    win, tie, lose = (
        sum(sum(part.values()) for number, part in parts.items() if results[DECK[number]].winner is winner)
        for winner in (side, None, side.enemy)
    )
    return ReinforcementOdds(win, tie, lose, DECK[next(iter(parts))] if len(parts) == 1 else None)


def _track_order(war: War) -> BySide[Belief] | None:
    tracked = BySide(_track_army(war, RED), _track_army(war, BLACK))
    return tracked if all(tracked) else None


def _track_army(war: War, side: Side) -> Belief:
    """Return the exact posterior for a shuffled army and blind picks. It is empty if there is none."""
    army = tuple(card.number for card in war.rules.armies.of(side))
    belief = {Arrangement((UNPLACED,) * len(army), army): 1.0}
    for entry in war.history:
        match entry:
            case Turn():
                belief, stake_count = _observe_turn(belief, entry, side), entry.count_stakes(side)
                if entry.winner is side:
                    belief = beliefs.return_stakes(belief, stake_count)
                else:
                    belief = beliefs.remove_stakes(
                        belief, stake_count, {card.number for card in entry.hidden if card}
                    )
            case CasualtiesNamed(cards):
                for card in cards:
                    belief = beliefs.observe_casualty(belief, card.number)
            case _:
                # Every other note stands for turns whose cards were not entered.
                return {}
    return _observe_turn(belief, war.turn, side)


def _observe_turn(belief: Belief, turn: Turn, side: Side) -> Belief:
    """Return the part of `belief` that agrees with the cards that `side` had compared in `turn`."""
    stake_count, champions = 0, turn.champions
    for card in turn.cards:
        if card.side is side:
            drawn_count = turn.rules.layer_size if card in champions else 1
            belief = beliefs.observe_card(belief, range(stake_count, stake_count + drawn_count), card.number)
            stake_count += drawn_count
    return belief


def _count_cards(war: War) -> Knowledge:
    (red, is_red_complete), (black, is_black_complete) = _count_army(war, RED), _count_army(war, BLACK)
    return Knowledge(
        BySide(red, black), is_order_known=False, is_complete=is_red_complete and is_black_complete
    )


def _count_army(war: War, side: Side) -> tuple[Belief, bool]:
    """Return the uniform belief over the orders of the living cards, and whether it is complete."""
    shown = tuple(card.number for card in war.table if card.side is side)
    slots = shown + (UNPLACED,) * (war.army_sizes.of(side) - len(shown))
    pool = frozenset(war.rules.armies.of(side)).difference(war.dead, war.table)
    weights, is_complete = Counter([pool]), True
    for candidates in war.boneyard_state.list_candidate_sets(side):
        if candidates >= pool:
            # This casualty and the later ones can be any card, which a pool's excess already expresses.
            break
        next_weights = Counter[frozenset[Card]]()
        for cards, weight in weights.items():
            for card in sorted(candidates & cards):
                next_weights[cards - {card}] += weight
        weights = next_weights
        if len(weights) > MAX_CASUALTY_SET_COUNT:
            sample = Random(0).choices(list(weights), list(weights.values()), k=MAX_CASUALTY_SET_COUNT)
            weights, is_complete = Counter(sample), False
    belief = {
        Arrangement(slots, tuple(sorted(card.number for card in cards))): float(weight)
        for cards, weight in weights.items()
    }
    return beliefs.normalize_belief(belief), is_complete
