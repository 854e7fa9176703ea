"""What players do with their cards besides playing: sorting, shuffling, counting, spreading and sliding."""

import cmath
import math
from collections.abc import Sequence
from itertools import chain, zip_longest

from attrition_tabletop.core.cards import BLACK, DECK, RED, Card, Side
from attrition_tabletop.war import War
from benchmarks.synthetic.scene import Pose
from benchmarks.synthetic.table_simulator import PhysicalCard, TableSimulator

SORTING_METHODS = ("piles", "show and pile", "columns", "scatter", "show and remove", "out of view")


class HabitSimulator:
    def __init__(self, table: TableSimulator) -> None:
        self._table, self._random = table, table.random
        self.casualties: list[Card] = []
        """The current War's casualties, those that were not shown included."""

    def prepare_first_war(self) -> None:
        if self._occurs(self._table.style.warm_up):
            if self._random.random() < 0.5:
                self.sort_cards(list(DECK), self._random.choice(SORTING_METHODS))
            else:
                self.lay_out_and_slide()
            self._shuffle_decks()

    def prepare_next_war(self, in_view: list[PhysicalCard]) -> None:
        table, random = self._table, self._random
        table.time += random.choice([0.5, 2, 6])
        self._gather(in_view)
        self.sort_cards(random.choice([list(DECK), self.casualties]), random.choice(SORTING_METHODS))
        self._shuffle_decks()
        self.casualties = []

    def pause_between_turns(self, war: War, boneyard: list[PhysicalCard]) -> None:
        style = self._table.style
        if self._occurs(style.spread):
            self.spread_boneyard(boneyard, is_clash_open=False)
        if self._occurs(style.count):
            self._count_deck(war, self._random.choice(list(Side)))
        if self._occurs(style.long_break):
            self._table.time += self._random.uniform(10, 30)

    def sort_cards(self, cards: list[Card], method: str) -> None:
        """Separate the colours face up."""
        table, random = self._table, self._random
        cards = random.sample(cards, len(cards))
        if random.random() < 0.2:
            by_side = ([card for card in cards if card.side is side] for side in (RED, BLACK))
            cards = [card for card in chain.from_iterable(zip_longest(*by_side)) if card]
        if method == "scatter":
            return self._scatter(cards)
        interval, distance_mm = random.choice([0.35, 0.6, 1.0]), random.choice([50, 50, 110, 190])
        row_mm, jitter_mm, has_hand = (
            random.choice([0, 0, -70, 80]),
            random.choice([2, 12]),
            random.random() < 0.7,
        )
        items: list[PhysicalCard] = []
        for card in cards if method != "out of view" else ():
            item, start = table.create_card(card.side, card, table.time), table.time
            position = complex(table.signs[card.side] * distance_mm, row_mm)
            if method == "columns":
                index = sum(other.side is card.side for other in items)
                position = complex(table.signs[card.side] * (50 + index // 9 * 80), index % 9 * 26 - 100)
            if method.startswith("show"):
                start = table.move_card(item, table.sample_pose(-20j), start, has_hand=has_hand) + interval
                position = complex(table.signs[card.side] * max(110, distance_mm), row_mm)
            if method == "show and remove":
                table.take_away(item, start)
            else:
                table.move_card(item, self._sample_pose(position, jitter_mm), start, has_hand=has_hand)
                items.append(item)
            table.time = start + interval * random.uniform(0.8, 1.3)
        table.time += random.uniform(0.6, 2)
        return self._gather(items)

    def lay_out_and_slide(self) -> None:
        """Put a few cards side by side, and push some of them about."""
        table, random = self._table, self._random
        slots = [complex(x, y) for y in (-55, 55) for x in range(-180, 181, 90)]
        items, interval = [], random.uniform(0.6, 2.5)
        for card, slot in zip(random.sample(DECK, random.randint(4, 7)), slots, strict=False):
            items.append(item := table.create_card(card.side, card, table.time))
            table.time = table.move_card(item, self._sample_pose(slot, 8), table.time) + interval
        for _ in range(random.randint(2, 6)):
            item = random.choice(items)
            position = item.pose.position + cmath.rect(random.uniform(20, 110), random.uniform(0.3, 2.8))
            target = self._sample_pose(
                complex(max(-220, min(220, position.real)), min(100, position.imag)), 0
            )
            table.time = table.move_card(item, target, table.time, needs_reach=True) + random.uniform(0.3, 2)
        self._gather(items)

    def spread_boneyard(
        self, in_view: list[PhysicalCard], is_clash_open: bool, is_for_camera: bool = False
    ) -> None:
        """`in_view` is the face-up Boneyard, whose cards return to their positions.

        If `is_for_camera`, every casualty is shown for at least three seconds.
        """
        table, random = self._table, self._random
        if len(self.casualties) < 3:
            return
        sources = {item.card: (item, item.pose) for item in in_view}
        steps_mm = [19] if is_for_camera else [19, 30, 70]
        step_mm, interval = random.choice(steps_mm), random.choice([0, 0, 0.15, 0.5, 1.0])
        row_length = 330 // step_mm + 1
        rows = [-105, 105] if is_clash_open else random.choice([[0, 100, -100], [-100, 0, 100]])
        items = []
        for index, card in enumerate(self.casualties[::-1][: row_length * len(rows)]):
            item = sources[card][0] if card in sources else table.create_card(card.side, card, table.time)
            position = complex(-165 + index % row_length * step_mm, rows[index // row_length])
            table.move_card(item, Pose(position, random.gauss(0, 0.03)), table.time, has_hand=interval > 0.2)
            table.time += interval
            items.append(item)
        table.time += random.uniform(3.5 if is_for_camera else 2, 6)
        for item in items[::-1]:
            target = sources[item.card][1] if item.card in sources else table.get_outside_pose(item.side)
            table.move_card(item, target, table.time, has_hand=item is items[0])
        table.time += random.uniform(1, 2.5)

    def _count_deck(self, war: War, side: Side) -> None:
        table, random = self._table, self._random
        deck = [card for card in war.rules.armies.of(side) if card not in self.casualties]
        is_face_up = len(deck) > 4 and random.random() < 0.5
        position, interval = (
            complex(table.signs[side] * random.choice([50, 130]), 0),
            random.uniform(0.35, 0.9),
        )
        items = []
        for card in random.sample(deck, len(deck)):
            items.append(item := table.create_card(side, card if is_face_up else None, table.time))
            table.move_card(item, self._sample_pose(position, 6), table.time)
            table.time += interval
        table.time += 1
        self._gather(items)

    def _scatter(self, cards: list[Card]) -> None:
        """Drop all cards on the table, and pick them up one at a time."""
        table, random = self._table, self._random
        items = [table.create_card(card.side, card, table.time) for card in cards]
        for item in items:
            position = complex(random.uniform(-210, 210), random.uniform(-100, 100))
            table.move_card(item, Pose(position, random.uniform(0, math.tau)), table.time, has_hand=False)
        table.time += 1.5
        for item in items[::-1]:
            table.take_away(item, table.time)
            table.time += random.uniform(0.2, 0.6)
        table.time += 0.5

    def _shuffle_decks(self) -> None:
        """Each player moves a face-down deck about, unless both shuffle out of view."""
        table, random = self._table, self._random
        items = [table.create_card(side, None, table.time) for side in Side if random.random() < 0.6]
        for _ in range(random.choice([1, 4, 10])):
            for item in items:
                table.move_card(item, self._sample_pose(table.signs[item.side] * 110, 30), table.time)
            table.time += 0.7
        self._gather(items)

    def _gather(self, items: Sequence[PhysicalCard]) -> None:
        table = self._table
        for item in items:
            table.move_card(item, table.get_outside_pose(item.side), table.time, has_hand=item in items[-2:])
        table.time += self._random.uniform(0.8, 1.5)

    def _sample_pose(self, position: complex, jitter_mm: float) -> Pose:
        offset = complex(self._random.uniform(-1, 1), self._random.uniform(-1, 1)) * jitter_mm
        return Pose(position + offset, self._random.gauss(0, 0.02 + jitter_mm / 80))

    def _occurs(self, probability: float) -> bool:
        return probability > 0 and self._table.sample_event(probability)
