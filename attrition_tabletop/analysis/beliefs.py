"""A probability distribution over the order of one army's cards, and its updates as cards move.

Cards are their `Card.number`. During a turn, the stakes stay at the top of the order, as they were drawn.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import combinations
from math import comb, perm
from typing import NamedTuple

from attrition_tabletop.dealer import order_survivors

UNPLACED = -1
"""A slot that holds any card of the pool, with equal probability."""


class Arrangement(NamedTuple):
    slots: tuple[int, ...]
    """The army's cards, top first."""
    pool: tuple[int, ...]
    """The candidates for the `UNPLACED` slots, sorted. Those in excess are unknown casualties."""

    def place_card(self, index: int, card: int) -> Arrangement:
        """Return this arrangement with `card` moved from the pool to slot `index`."""
        return Arrangement(
            (*self.slots[:index], card, *self.slots[index + 1 :]), _remove_card(self.pool, card)
        )


type Belief = dict[Arrangement, float]
"""The weight of each possible arrangement. It is empty if the observations contradict each other."""


def merge_arrangements(weighted_arrangements: Iterable[tuple[Arrangement, float]]) -> Belief:
    belief: Belief = {}
    for arrangement, weight in weighted_arrangements:
        belief[arrangement] = belief.get(arrangement, 0.0) + weight
    return belief


def normalize_belief(belief: Belief) -> Belief:
    total = sum(belief.values())
    return {arrangement: weight / total for arrangement, weight in belief.items()}


def split_by_card(belief: Belief, indices: range) -> dict[int, Belief]:
    """Turn one of the slots at `indices`, chosen at random. Return the part of `belief` for each card."""
    parts = defaultdict[int, Belief](dict)
    for arrangement, weight in belief.items():
        for index in indices:
            for revealed, probability in _reveal_slot(arrangement, index):
                part = parts[revealed.slots[index]]
                part[revealed] = part.get(revealed, 0.0) + weight * probability / len(indices)
    return parts


def observe_card(belief: Belief, indices: range, card: int) -> Belief:
    """Return the part of `belief` in which one of the slots at `indices` turned out to hold `card`."""
    return merge_arrangements(
        (arrangement, weight)
        if arrangement.slots[index] == card
        else (arrangement.place_card(index, card), weight / len(arrangement.pool))
        for arrangement, weight in belief.items()
        for index in indices
        if arrangement.slots[index] == card
        or (arrangement.slots[index] == UNPLACED and card in arrangement.pool)
    )


def observe_casualty(belief: Belief, card: int) -> Belief:
    """Return the part of `belief` in which `card` is one of the unknown casualties."""
    return merge_arrangements(
        (Arrangement(slots, _remove_card(pool, card)), weight * (1 - slots.count(UNPLACED) / len(pool)))
        if card in pool
        else (Arrangement(slots, pool), weight)
        for (slots, pool), weight in belief.items()
        if card not in slots and (card not in pool or len(pool) > slots.count(UNPLACED))
    )


def split_by_casualties(belief: Belief, stake_count: int) -> list[Belief]:
    """Show all the stakes and remove them. Return the part of `belief` for each set of casualties."""
    parts = defaultdict[frozenset[int], Belief](dict)
    for (slots, pool), weight in belief.items():
        stakes = slots[:stake_count]
        unplaced_count = stakes.count(UNPLACED)
        weight /= comb(len(pool), unplaced_count)
        for drawn_cards in combinations(pool, unplaced_count):
            part = parts[frozenset((*stakes, *drawn_cards)) - {UNPLACED}]
            remaining_pool = tuple([card for card in pool if card not in drawn_cards])
            survivors = Arrangement(slots[stake_count:], remaining_pool)
            part[survivors] = part.get(survivors, 0.0) + weight
    return list(parts.values())


def remove_stakes(belief: Belief, stake_count: int, shown_cards: Set[int] = frozenset()) -> Belief:
    """Return the part of `belief` whose stakes include `shown_cards`, in any order, without its stakes."""
    remaining = []
    for (slots, pool), weight in belief.items():
        stakes = slots[:stake_count]
        if new_cards := {card for card in shown_cards if card not in stakes}:
            if len(new_cards) > stakes.count(UNPLACED) or not new_cards.issubset(pool):
                continue
            weight *= perm(stakes.count(UNPLACED), len(new_cards)) / perm(len(pool), len(new_cards))
            pool = tuple([card for card in pool if card not in new_cards])
        remaining.append((Arrangement(slots[stake_count:], pool), weight))
    return merge_arrangements(remaining)


def return_stakes(belief: Belief, stake_count: int) -> Belief:
    return {
        Arrangement((*slots[stake_count:], *order_survivors(slots[:stake_count])), pool): weight
        for (slots, pool), weight in belief.items()
    }


def forget_positions(belief: Belief, remembered_cards: Set[int]) -> Belief:
    """Return `belief` with each card that is not in `remembered_cards` moved to the pool."""
    return merge_arrangements(
        (
            Arrangement(
                tuple([card if card in remembered_cards else UNPLACED for card in slots]),
                tuple(
                    sorted({*pool, *(card for card in slots if card not in remembered_cards)} - {UNPLACED})
                ),
            ),
            weight,
        )
        for (slots, pool), weight in belief.items()
    )


def list_certain_slots(belief: Belief) -> list[int]:
    """Return the card in each slot, top first, with `UNPLACED` where it is not certain."""
    columns = zip(*(arrangement.slots for arrangement in belief), strict=True)
    return [column[0] if len(set(column)) == 1 else UNPLACED for column in columns]


def list_possible_cards(belief: Belief) -> set[int]:
    """Return the cards that may be alive."""
    return {card for slots, pool in belief for card in (slots + pool if UNPLACED in slots else slots)} - {
        UNPLACED
    }


def _reveal_slot(arrangement: Arrangement, index: int) -> Iterator[tuple[Arrangement, float]]:
    if arrangement.slots[index] != UNPLACED:
        yield arrangement, 1.0
        return
    for card in arrangement.pool:
        yield arrangement.place_card(index, card), 1 / len(arrangement.pool)


def _remove_card(cards: tuple[int, ...], card: int) -> tuple[int, ...]:
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]
