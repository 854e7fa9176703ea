"""A War's casualties, and deductions about the unknown ones."""

from collections.abc import Iterable
from typing import NamedTuple, cast

from attrition_tabletop.core.cards import Card, Side


class UnknownCasualty(NamedTuple):
    """A casualty that was not shown."""

    side: Side
    candidates: frozenset[Card]
    """The cards that it can be: not known to be dead, and not shown since it died."""


class Boneyard(NamedTuple):
    known: tuple[Card, ...] = ()
    """The identified casualties, in input order."""
    dead: frozenset[Card] = frozenset()
    """`known` as a set."""
    unknown: tuple[UnknownCasualty, ...] = ()
    """Oldest first, so each candidate set contains the earlier sets of the same army."""

    def add_casualties(
        self, casualties: tuple[Card | None, ...], army: tuple[Card, ...], seen_cards: tuple[Card, ...]
    ) -> Boneyard:
        """Add the `casualties` of `army`, where None is unknown. No unknown one is in `seen_cards`."""
        known, dead, unknown = self
        if not unknown and all(casualties):
            identified = cast("tuple[Card, ...]", casualties)
            return tuple.__new__(Boneyard, (known + identified, dead.union(identified), ()))
        identified = tuple(filter(None, casualties))
        dead, unknown = dead.union(identified), self.exclude_cards(seen_cards + identified).unknown
        if unknown_count := len(casualties) - len(identified):
            candidates = frozenset(army).difference(dead, seen_cards)
            unknown += (UnknownCasualty(army[0].side, candidates),) * unknown_count
        return Boneyard(known + identified, dead, unknown)

    def exclude_cards(self, cards: tuple[Card, ...]) -> Boneyard:
        """Return this Boneyard with `cards` removed from every candidate set."""
        unknown = tuple(
            UnknownCasualty(side, candidates.difference(cards)) for side, candidates in self.unknown
        )
        return Boneyard(self.known, self.dead, unknown)

    def list_candidate_sets(self, side: Side) -> list[frozenset[Card]]:
        return [casualty.candidates for casualty in self.unknown if casualty.side is side]

    def deduce_dead_cards(self, side: Side) -> frozenset[Card]:
        """Return the cards that must be dead: the first n unknown casualties have only n candidates."""
        exhausted_sets = [
            cards for count, cards in enumerate(self.list_candidate_sets(side), 1) if len(cards) <= count
        ]
        return exhausted_sets[-1] if exhausted_sets else frozenset()

    def count_max_unknown(self, side: Side, cards: Iterable[Card]) -> int:
        """Return the maximum number of unknown casualties of `side` that can be in `cards` at once."""
        card_set, count = frozenset(cards), 0
        for candidates in self.list_candidate_sets(side):
            count += len(candidates & card_set) > count
        return count

    def identify_casualty(self, card: Card) -> Boneyard | None:
        """Return this Boneyard with one unknown casualty identified as `card`, or None if none can be."""
        # The oldest has the fewest candidates, so identifying it constrains the others least.
        for index, casualty in enumerate(self.unknown):
            if card in casualty.candidates:
                others = self._replace(unknown=self.unknown[:index] + self.unknown[index + 1 :])
                return others.add_casualties((card,), (), ())
        return None
