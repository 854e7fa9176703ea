"""The exact value of an endgame: expectiminimax over every card that can be shown and every choice."""

from math import comb

from attrition_tabletop.analysis import beliefs
from attrition_tabletop.analysis.beliefs import Arrangement, Belief
from attrition_tabletop.analysis.knowledge import (
    BATTLE_GAIN,
    FAILURE_GAIN,
    RESCUE_GAIN,
    RESERVE_COST,
    Knowledge,
)
from attrition_tabletop.analysis.objective import Objective
from attrition_tabletop.core.cards import DECK, RED, Card, Side
from attrition_tabletop.core.position import BATTLE, CHALLENGE
from attrition_tabletop.core.rules import Result
from attrition_tabletop.core.transitions import CONCEDE, Node, get_start_node
from attrition_tabletop.war import War

type Reserves = tuple[int | None, int | None]
type _Army = int
"""The index of an interned belief. Objects would form reference cycles, which are slow to collect."""


class SearchLimitError(Exception):
    """The endgame needs more work than the solver's limit."""


class EndgameSolver:
    """Values are Red's, with both sides choosing best from the public history, and blind picks in Battles.

    A `counting_side` does not choose best: it challenges if its living cards promise a gain in casualties.
    A method raises `SearchLimitError` after `work_limit` turns and arrangements in all.
    """

    def __init__(
        self,
        war: War,
        knowledge: Knowledge,
        objective: Objective,
        work_limit: int,
        counting_side: Side | None = None,
    ) -> None:
        self._counting_side = counting_side
        self._results, self._layer_size = war.rules.results, war.rules.layer_size
        self._utilities: list[list[list[float]]] = objective.utilities.tolist()
        self._min_utility, self._max_utility = (
            objective.utilities.min().item(),
            objective.utilities.max().item(),
        )
        self._remaining_work = work_limit
        self._beliefs: list[Belief] = []
        self._armies: dict[frozenset[tuple[Arrangement, float]], _Army] = {}
        self._turned_cards: dict[tuple[_Army, int, int], list[tuple[Card, float, _Army]]] = {}
        self._armies_after_win: dict[tuple[_Army, int], _Army] = {}
        self._armies_after_loss: dict[tuple[_Army, int], list[tuple[float, _Army]]] = {}
        self._values: dict[tuple[_Army, _Army, Reserves], float] = {}
        self._war, self._node = war, get_start_node(war.army_sizes, self._layer_size)
        self._red, self._black = map(self._intern_army, knowledge.beliefs)

    def solve_turn(self) -> float:
        """Return the value of the War, which is between turns."""
        return self._solve_clash(self._node, self._red, self._black, self._war.reserves)

    def solve_choices(self) -> tuple[float, float]:
        """Return the values of a Challenge and of a Concede at the War's lost Clash."""
        first, second = self._war.turn.cards
        node, reserves = self._node[self._results[first][second]], self._war.reserves
        winning_card = first if first.side is node.winner else second
        return (
            self._solve_challenge(node, self._red, self._black, winning_card, reserves),
            self._solve_stakes(node[CONCEDE], self._red, self._black, 1, 1, reserves),
        )

    def _solve_clash(self, node: Node, red: _Army, black: _Army, reserves: Reserves) -> float:
        key = red, black, reserves
        if key in self._values:
            return self._values[key]
        value, black_cards = 0.0, self._turn_card(black, 0, 1)
        for red_card, red_probability, next_red in self._turn_card(red, 0, 1):
            self._spend_work(len(black_cards))
            for black_card, black_probability, next_black in black_cards:
                next_node = node[self._results[red_card][black_card]]
                if next_node.phase is CHALLENGE:
                    winning_card = red_card if next_node.winner is RED else black_card
                    next_value = self._solve_decision(next_node, next_red, next_black, winning_card, reserves)
                else:
                    next_value = self._solve_stakes(next_node, next_red, next_black, 1, 1, reserves)
                value += red_probability * black_probability * next_value
        self._values[key] = value
        return value

    def _solve_decision(self, node: Node, red: _Army, black: _Army, enemy: Card, reserves: Reserves) -> float:
        is_black = node.winner is RED
        if reserves[is_black] == 0:
            return self._solve_stakes(node[CONCEDE], red, black, 1, 1, reserves)
        if enemy.side.enemy is self._counting_side:
            min_gain = 0 if reserves[is_black] is None else RESERVE_COST
            if self._count_gain(node, black if is_black else red, enemy) > min_gain:
                return self._solve_challenge(node, red, black, enemy, reserves)
            return self._solve_stakes(node[CONCEDE], red, black, 1, 1, reserves)
        # The likelier best choice goes first, because a certain win makes the other irrelevant.
        reinforcement = self._turn_card(black if is_black else red, 1, 1)[0][0]
        is_promising = self._results[reinforcement][enemy].winner is reinforcement.side
        values = []
        for is_challenge in (is_promising, not is_promising):
            if is_challenge:
                values.append(self._solve_challenge(node, red, black, enemy, reserves))
            else:
                values.append(self._solve_stakes(node[CONCEDE], red, black, 1, 1, reserves))
            if values[-1] == (self._min_utility if is_black else self._max_utility):
                break
        return min(values) if is_black else max(values)

    def _count_gain(self, node: Node, army: _Army, enemy: Card) -> float:
        """Return the mean gain of a Challenge over the cards that may be in the deck of `army`."""
        slots, pool = next(iter(self._beliefs[army]))
        cards = [DECK[number] for number in slots[1:] + pool if number != beliefs.UNPLACED]
        # A tie that loses by attrition costs the whole deck.
        tie_gain = FAILURE_GAIN * (len(slots) - 1) if node[Result.TIE].winner is enemy.side else BATTLE_GAIN
        gains = {enemy.side: FAILURE_GAIN, enemy.side.enemy: RESCUE_GAIN, None: tie_gain}
        results = self._results[enemy]
        return sum([gains[results[card].winner] for card in cards]) / len(cards)

    def _solve_challenge(
        self, node: Node, red: _Army, black: _Army, enemy: Card, reserves: Reserves
    ) -> float:
        (red_reserves, black_reserves), results, value = reserves, self._results[enemy], 0.0
        if node.winner is RED:
            reserves = red_reserves, black_reserves and black_reserves - 1
            for card, probability, army in self._turn_card(black, 1, 1):
                value += probability * self._solve_stakes(node[results[card]], red, army, 1, 2, reserves)
        else:
            reserves = red_reserves and red_reserves - 1, black_reserves
            for card, probability, army in self._turn_card(red, 1, 1):
                value += probability * self._solve_stakes(node[results[card]], army, black, 2, 1, reserves)
        return value

    def _solve_stakes(
        self, node: Node, red: _Army, black: _Army, red_stakes: int, black_stakes: int, reserves: Reserves
    ) -> float:
        """Return the value after a comparison or a Concede has led to `node`."""
        if node.outcome:
            by_red_reserves = self._utilities[len(self._utilities) // 2 + node.outcome.get_signed_margin(RED)]
            by_black_reserves = by_red_reserves[min(reserves[0] or 0, len(by_red_reserves) - 1)]
            return by_black_reserves[min(reserves[1] or 0, len(by_black_reserves) - 1)]
        if node.phase is BATTLE:
            return self._solve_layer(node, red, black, red_stakes, black_stakes, reserves)
        value = 0.0
        if node.winner is RED:
            red = self._return_stakes(red, red_stakes)
            for probability, army in self._lose_stakes(black, black_stakes):
                value += probability * self._solve_clash(node, red, army, reserves)
        else:
            black = self._return_stakes(black, black_stakes)
            for probability, army in self._lose_stakes(red, red_stakes):
                value += probability * self._solve_clash(node, army, black, reserves)
        return value

    def _solve_layer(
        self, node: Node, red: _Army, black: _Army, red_stakes: int, black_stakes: int, reserves: Reserves
    ) -> float:
        size, value = self._layer_size, 0.0
        black_cards = self._turn_card(black, black_stakes, size)
        for red_card, red_probability, next_red in self._turn_card(red, red_stakes, size):
            self._spend_work(len(black_cards))
            for black_card, black_probability, next_black in black_cards:
                next_node = node[self._results[red_card][black_card]]
                value += (red_probability * black_probability) * self._solve_stakes(
                    next_node, next_red, next_black, red_stakes + size, black_stakes + size, reserves
                )
        return value

    def _turn_card(self, army: _Army, index: int, slot_count: int) -> list[tuple[Card, float, _Army]]:
        """Return each card that a blind pick of `slot_count` slots from `index` can show."""
        key = army, index, slot_count
        if key not in self._turned_cards:
            belief = self._beliefs[army]
            numbers = {slots[index] for slots, _ in belief}
            if len(numbers) == slot_count == 1 and beliefs.UNPLACED not in numbers:
                self._turned_cards[key] = [(DECK[numbers.pop()], 1.0, army)]
            else:
                parts = beliefs.split_by_card(belief, range(index, index + slot_count))
                self._turned_cards[key] = [
                    (DECK[number], sum(part.values()), self._intern_army(beliefs.normalize_belief(part)))
                    for number, part in parts.items()
                ]
        return self._turned_cards[key]

    def _return_stakes(self, army: _Army, stake_count: int) -> _Army:
        key = army, stake_count
        if key not in self._armies_after_win:
            belief = beliefs.return_stakes(self._beliefs[army], stake_count)
            self._armies_after_win[key] = self._intern_army(belief)
        return self._armies_after_win[key]

    def _lose_stakes(self, army: _Army, stake_count: int) -> list[tuple[float, _Army]]:
        key = army, stake_count
        if key not in self._armies_after_loss:
            belief = self._beliefs[army]
            for slots, pool in belief:
                if unplaced_count := slots[:stake_count].count(beliefs.UNPLACED):
                    self._spend_work(comb(len(pool), unplaced_count))
            self._armies_after_loss[key] = [
                (sum(part.values()), self._intern_army(beliefs.normalize_belief(part)))
                for part in beliefs.split_by_casualties(belief, stake_count)
            ]
        return self._armies_after_loss[key]

    def _intern_army(self, belief: Belief) -> _Army:
        """Return the index of `belief`, which must be normalized."""
        self._spend_work(len(belief))
        army = self._armies.setdefault(frozenset(belief.items()), len(self._beliefs))
        if army == len(self._beliefs):
            self._beliefs.append(belief)
        return army

    def _spend_work(self, amount: int) -> None:
        self._remaining_work -= amount
        if self._remaining_work < 0:
            raise SearchLimitError
