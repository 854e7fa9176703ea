"""Many rollouts at once: sampled decks are played to the end of the War through the referee's table."""

from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from attrition_tabletop.analysis.policy import CARD_BITS, TREE_BITS, Integers, Policy
from attrition_tabletop.analysis.sampling import draw_integers
from attrition_tabletop.analysis.transition_table import CONCEDE_COLUMN, build_transition_table
from attrition_tabletop.core.cards import DECK, BySide
from attrition_tabletop.core.rules import Result, Rules
from attrition_tabletop.dealer import order_survivors
from attrition_tabletop.war import War

UNLIMITED_RESERVES = 1000
_HASH_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


class Decisions(NamedTuple):
    """The decisions of one turn, with one element for each rollout that had one."""

    rollouts: Integers
    sides: Integers
    tree_nodes: Integers
    choices: NDArray[np.bool]


@cache
def _tabulate_results(rules: Rules) -> Integers:
    """Return the `Result` of each pair of opposing card numbers."""
    return np.array(
        [[rules.results[card].get(other, Result.TIE) for other in DECK] for card in DECK], np.intp
    )


@cache
def _tabulate_return_orders(army_size: int) -> Integers:
    """Return the order of the survivors for each number of stakes, padded with zeros."""
    orders = [[*order_survivors(range(count)), *[0] * (army_size - count)] for count in range(army_size + 1)]
    return np.array(orders, np.intp)


class Rollouts:
    """Plays each row of `decks` from the start of the current turn of `war`.

    A side is 0 for Red or 1 for Black. The index of an army is `2 * rollout + side`.
    """

    def __init__(self, war: War, decks: BySide[Integers], policy: Policy, random: Random) -> None:
        self._rules, self._policy, self._random = war.rules, policy, random
        self._table = build_transition_table(war.rules.army_size, war.rules.layer_size)
        self._results = _tabulate_results(war.rules)
        rollout_count = len(decks.red)
        # A turn returns at most two cards for each casualty, and `_settle_turn` writes past the last one.
        capacity = 2 * sum(war.army_sizes) + 2 * max(war.army_sizes)
        cards = np.zeros((rollout_count, 2, capacity), np.uint8)
        for side, deck in enumerate(decks):
            cards[:, side, : deck.shape[1]] = deck
        self._cards = cards.reshape(-1)
        self._tops = np.arange(2 * rollout_count) * capacity
        """The index in `_cards` of each army's top card. The stakes stay there until the turn is settled."""
        self._ends = self._tops + np.tile(war.army_sizes, rollout_count)
        self._stake_counts = np.zeros(2 * rollout_count, np.intp)
        self._stake_masks = np.zeros(2 * rollout_count, np.uint64)
        self._unlocated_masks = np.tile(policy.unlocated_masks, rollout_count)
        self._rollouts = np.arange(rollout_count)
        """The unfinished rollouts. `_nodes` and `_hashes` have one element for each."""
        self._nodes = np.full(rollout_count, self._table.start_rows[war.army_sizes])
        self._hashes = np.zeros(rollout_count, np.uint64)
        reserves = [UNLIMITED_RESERVES if count is None else count for count in war.reserves]
        self.reserves = np.tile(reserves, rollout_count)
        self.margins = np.zeros(rollout_count, np.intp)
        """Red's margin in each finished rollout."""
        self.decisions: list[Decisions] = []
        self.choice_count = 0
        """The number of times that the policy had a choice, in all rollouts together."""

    def play(self, first_choices: NDArray[np.bool] | None = None) -> None:
        """Play every rollout to its end. `first_choices` replaces the policy in the first turn."""
        while len(self._rollouts):
            self._stake_counts.fill(1)
            self._stake_masks.fill(0)
            red_armies = 2 * self._rollouts
            self._compare_cards(
                slice(None), self._turn_cards(red_armies, 0), self._turn_cards(red_armies + 1, 0)
            )
            self._decide_challenges(first_choices)
            while len(battles := self._table.is_battle[self._nodes].nonzero()[0]):
                self._fight_layer(battles)
            self._remove_finished()
            self._settle_turn()
            first_choices = None

    def _turn_cards(self, armies: Integers, depth: int) -> Integers:
        """Return the cards at `depth`, which join the stakes. Their positions are public from now on."""
        cards = self._cards[self._tops[armies] + depth].astype(np.intp)
        bits = CARD_BITS[cards]
        self._stake_masks[armies] |= bits
        self._unlocated_masks[armies] &= ~(bits & self._policy.remembered_mask)
        return cards

    def _compare_cards(self, rows: Integers | slice, first: Integers, second: Integers) -> None:
        pairs = first * len(DECK) + second
        self._nodes[rows] = self._table.successors[self._nodes[rows], self._results.take(pairs)]
        self._hashes[rows] = (self._hashes[rows] + pairs.astype(np.uint64)) * _HASH_MULTIPLIER

    def _decide_challenges(self, forced_choices: NDArray[np.bool] | None) -> None:
        rows = self._table.is_challenge[self._nodes].nonzero()[0]
        rollouts, sides = self._rollouts[rows], 1 - self._table.winners[self._nodes[rows]]
        armies = 2 * rollouts + sides
        enemies = self._cards[self._tops[armies ^ 1]].astype(np.intp)
        if forced_choices is None:
            tree_nodes = (self._hashes[rows] >> (64 - TREE_BITS)).astype(np.intp)
            reinforcements = CARD_BITS[self._cards[self._tops[armies] + 1].astype(np.intp)]
            unlocated = self._unlocated_masks[armies] & ~self._stake_masks[armies]
            candidates = np.where(reinforcements & unlocated, unlocated, reinforcements)
            choices = self._policy.choose(sides, candidates, enemies, tree_nodes, self._random)
            has_reserve = self.reserves[armies] > 0
            choices &= has_reserve
            self.choice_count += int(np.count_nonzero(has_reserve))
            self.decisions.append(Decisions(rollouts, sides, tree_nodes, choices))
        else:
            choices = forced_choices[rollouts]
        conceding_rows, challengers = rows[~choices], armies[choices]
        self._nodes[conceding_rows] = self._table.successors[self._nodes[conceding_rows], CONCEDE_COLUMN]
        self._stake_counts[challengers] += 1
        self.reserves[challengers] -= 1
        self._compare_cards(rows[choices], self._turn_cards(challengers, 1), enemies[choices])

    def _fight_layer(self, rows: Integers) -> None:
        layer_size, red_armies = self._rules.layer_size, 2 * self._rollouts[rows]
        armies = np.concatenate([red_armies, red_armies + 1])
        picks = draw_integers(self._random, len(armies)) % layer_size
        starts = self._tops[armies] + self._stake_counts[armies]
        champions = self._cards[starts + picks].astype(np.intp)
        self._stake_masks[armies] |= CARD_BITS[self._cards[starts + np.arange(layer_size)[:, None]]].sum(
            axis=0
        )
        self._stake_counts[armies] += layer_size
        self._compare_cards(rows, champions[: len(rows)], champions[len(rows) :])

    def _remove_finished(self) -> None:
        is_over = self._table.is_over[self._nodes]
        if is_over.any():
            self.margins[self._rollouts[is_over]] = self._table.margins[self._nodes[is_over]]
            is_running = ~is_over
            self._rollouts, self._nodes = self._rollouts[is_running], self._nodes[is_running]
            self._hashes = self._hashes[is_running]

    def _settle_turn(self) -> None:
        """Copy each winner's stakes under its deck, and move both tops past the stakes."""
        winners = 2 * self._rollouts + self._table.winners[self._nodes]
        losers = winners ^ 1
        self._unlocated_masks[losers] &= ~self._stake_masks[losers]
        counts, tops, ends = self._stake_counts[winners], self._tops[winners], self._ends[winners]
        orders = _tabulate_return_orders(self._rules.army_size)
        self._ends[winners] = ends + counts
        # Most turns return one or two cards, so only the Battles are copied at the greatest width.
        for offset in range(2):
            self._cards[ends + offset] = self._cards[tops + orders[:, offset][counts]]
        if len(battles := (counts > 2).nonzero()[0]):
            width = counts.max()
            sources = tops[battles, None] + orders[counts[battles], :width]
            self._cards[ends[battles, None] + np.arange(width)] = self._cards[sources]
        self._tops += self._stake_counts
