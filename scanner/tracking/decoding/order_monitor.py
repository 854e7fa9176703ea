"""Compares the committed draws with the deck order. A missed or a false card displaces all later draws."""

from collections import Counter, deque

from attrition_tabletop.core.cards import Side
from scanner.tracking.decoding.deck_order import measure_displacement, measure_order_error
from scanner.tracking.decoding.hypothesis import Step
from scanner.tracking.parameters import OrderParameters


class DeckMonitor:
    """The draws of one side."""

    def __init__(self, parameters: OrderParameters) -> None:
        self._parameters = parameters
        self.errors: list[Step] = []
        self.outlier_count = 0
        self._draw_count = 0
        """The draws since the first of the `errors`."""
        self.displacements = Counter[int]()
        """Those of the same draws, where they are known."""
        self._ordered_turn_indices = deque([0], maxlen=parameters.verifying_draw_count)

    @property
    def verified_turn_count(self) -> int:
        """The turns before this index have the right number of this side's cards."""
        return self._ordered_turn_indices[0]

    @property
    def has_full_window(self) -> bool:
        return self._draw_count >= self._parameters.window_draw_count

    def add_draw(self, step: Step) -> None:
        assert step.role
        war, card = step.war_at_play, step.role.card
        if error := measure_order_error(war, card):
            self.errors.append(step)
            self.outlier_count += error > self._parameters.max_missed_draw_count
        displacement = measure_displacement(war, card)
        if self.errors:
            self._draw_count += 1
            if displacement is not None:
                self.displacements[displacement] += 1
        elif displacement == 0:
            self._ordered_turn_indices.append(step.turn_index)


class OrderMonitor:
    def __init__(self, parameters: OrderParameters) -> None:
        self._parameters = parameters
        self.decks = {side: DeckMonitor(parameters) for side in Side}

    @property
    def is_order_kept(self) -> bool:
        """Whether no survivor has returned much too early."""
        return not any(deck.outlier_count for deck in self.decks.values())

    @property
    def is_shuffled(self) -> bool:
        decks = self.decks.values()
        has_outliers = sum(deck.outlier_count for deck in decks) >= self._parameters.shuffle_outlier_count
        # Draws with one displacement have kept their relative order.
        counts = [max(deck.displacements.values(), default=0) for deck in decks]
        repeat_count = sum(max(0, count - 1) for count in counts)
        is_majority = 2 * sum(counts) > sum(deck.displacements.total() for deck in decks)
        return has_outliers and not (
            is_majority and repeat_count >= self._parameters.repeated_displacement_count
        )

    @property
    def error_turn_indices(self) -> list[int]:
        """The turn of each draw that was out of order."""
        return [step.turn_index for deck in self.decks.values() for step in deck.errors]

    def is_verified(self, turn_index: int) -> bool:
        """Whether later draws have confirmed the number of cards in this turn."""
        return all(turn_index < deck.verified_turn_count for deck in self.decks.values())
