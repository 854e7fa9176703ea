"""Simulates the players' movements for one War or several."""

import cmath
import math
from collections.abc import Sequence
from random import Random

from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import Phase, War
from benchmarks.synthetic.habits import HabitSimulator
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.scene import HALF_VIEW, Pose, Scenario, rewind_war
from benchmarks.synthetic.table_simulator import PhysicalCard, TableSimulator

ROW_MM = 97


class PlayerSimulator(TableSimulator):
    def __init__(self, style: PlayStyle, random: Random, size: tuple[int, int]) -> None:
        super().__init__(style, random, size)
        self._habits = HabitSimulator(self)
        self._table: list[PhysicalCard] = []
        self._leftovers: list[tuple[PhysicalCard, bool]] = []
        """The cards left on the table from the last turn, and whether each is dead."""
        self._boneyard: list[PhysicalCard] = []
        self._boneyard_side = random.choice([-1, 1])

    def play_wars(self, wars: Sequence[War], swaps: Sequence[bool] = ()) -> Scenario:
        """`swaps` tells, for each War after the first, whether the players swap colours before it."""
        self._habits.prepare_first_war()
        for index, war in enumerate(wars):
            if index:
                self._prepare_next_war(index <= len(swaps) and swaps[index - 1])
            self.scenario.war = rewind_war(war)
            for turn in war.turns:
                self._play_turn(turn, is_last=turn is war.turns[-1])
        self.scenario.duration = self.time + 1
        for item in self._list_cards_in_view():
            self.add_stationary_segment(item, math.inf)
        return self.scenario

    def _list_cards_in_view(self) -> list[PhysicalCard]:
        return [*self._table, *self._boneyard, *(item for item, _ in self._leftovers)]

    def _prepare_next_war(self, is_swapped: bool) -> None:
        self._habits.prepare_next_war(self._list_cards_in_view())
        self._table, self._boneyard, self._leftovers = [], [], []
        self.scenario.earlier_wars.append(self.scenario.war)
        if is_swapped:
            self.signs = {side: -sign for side, sign in self.signs.items()}

    def _play_turn(self, turn: Turn, is_last: bool) -> None:
        self._play_pair(turn.cards[:2], 0)
        if self.scenario.war.may_challenge and self.style.spread and self.sample_event(self.style.spread):
            self._habits.spread_boneyard(self._boneyard, is_clash_open=True)
        if turn.reinforcement:
            self._play_reinforcement(turn.reinforcement)
        for layer in range(turn.layers):
            self._deal_layer(layer)
            self._play_pair(turn.champions[2 * layer : 2 * layer + 2], layer + 1)
        if turn.hidden and not self.sample_event(self.style.unseen):
            self._show_casualties([card for card in turn.hidden if card])
        war = self.scenario.war
        if war.phase is Phase.CASUALTIES:
            self.scenario.war = war.leave_unseen()
        elif war.phase is Phase.CHALLENGE:
            self.scenario.war = war.concede()
        self._habits.casualties += filter(None, turn.casualties)
        if not is_last or self.sample_event(0.5):
            self._clear_table(turn)
        if not is_last and not self._leftovers:
            self._habits.pause_between_turns(self.scenario.war, self._boneyard)

    def _play_pair(self, cards: tuple[Card, ...], layer: int) -> None:
        gap = 0 if self.sample_event(self.style.together) else self.sample_seconds(0.1, 0.6)
        if self.sample_event(self.style.seconds_apart):
            gap = self.random.uniform(1.5, 4)
        start = self.time
        for card, delay in zip(cards, (0, gap), strict=True):
            position = self.signs[card.side] * (50 + 6 * max(0, layer - 1)) + (ROW_MM * 1j if layer else 0)
            item = self._pick_face_down(card.side, newest=True) if layer else None
            if leftover := next((item for item, _ in self._leftovers if item.card is card), None):
                self._leftovers = [pair for pair in self._leftovers if pair[0] is not leftover]
                self._table.append(leftover)
                self.scenario.war = self.scenario.war.show(card)
            else:
                position = self._avoid_leftovers(position)
                self.time = max(self.time, self._reveal_card(card, item, position, start + delay))
        self._pause()

    def _play_reinforcement(self, card: Card) -> None:
        beaten = next(item for item in self._table if item.side is card.side)
        origin, sign = beaten.pose.position, self.signs[card.side]
        behind, beside = origin - ROW_MM * 1j, origin + sign * 85
        position = self._avoid_leftovers(self.random.choice([behind, beside]))
        if position.imag < -HALF_VIEW.imag:
            # A position behind the back row is outside the frame.
            position = beside
        if self.sample_event(self.style.overlap):
            position = origin + complex(sign * 22, self.random.uniform(-30, 30))
        if self.style.held_up and self.sample_event(self.style.held_up):
            self.scenario.plays.append((self.scenario.turn_count, card, self.time + 0.25))
            item = self.create_card(card.side, card, self.time)
            self.time = self.hold_up(item, complex(sign * 150, -20), self.time)
            self.scenario.war = self.scenario.war.show(card)
        else:
            self.time = self._reveal_card(card, None, position, self.time)
            if self.style.brief and self.sample_event(self.style.brief):
                self.time = self.move_card(
                    self._table.pop(), self.get_outside_pose(card.side), self.time + 0.25
                )
        self._pause()

    def _deal_layer(self, layer: int) -> None:
        for row in range(self.scenario.war.rules.layer_size):
            for side in Side:
                self._table.append(item := self.create_card(side, None, self.time))
                position = complex(self.signs[side] * (140 + 5 * layer), (row - 1) * ROW_MM)
                self.move_card(item, self.sample_pose(position), self.time, hold_seconds=0)
            self.time += self.sample_seconds(0.3, 0.4)
        self.time += self.sample_seconds(0.3, 0.6)

    def _show_casualties(self, cards: list[Card]) -> None:
        for index, card in enumerate(cards):
            item = self._pick_face_down(card.side)
            position = complex(self.signs[card.side] * 140, (index % 3 - 1) * ROW_MM)
            self.time = self._reveal_card(card, item, position, self.time) + self.sample_seconds(0.4, 0.6)
        self._pause()

    def _clear_table(self, turn: Turn) -> None:
        removed = self._leftovers + [(item, item.side is not turn.winner) for item in self._table]
        self._leftovers, war = [], self.scenario.war
        if war.outcome is None:
            for item in self._table:
                is_dead, is_only_card = item.side is not turn.winner, war.army_sizes.of(item.side) == 1
                if not is_dead and is_only_card and self.sample_event(self.style.last_card_stays):
                    self._leftovers.append((item, False))
            # Players would notice a leftover survivor that is due to be drawn soon.
            candidates = [
                item
                for item in self._table
                if item.card and (item.side is not turn.winner or war.army_sizes.of(item.side) > 12)
            ]
            if candidates and not (turn.layers or self._leftovers) and self.sample_event(self.style.leftover):
                item = self.random.choice(candidates)
                self._leftovers.append((item, item.side is not turn.winner))
        self._table = []
        starts = {side: self.time + self.sample_seconds(0, 0.25) for side in Side}
        for item, is_dead in removed:
            if (item, is_dead) not in self._leftovers:
                self._remove_card(item, is_dead, starts[item.side])
        self.time = max(starts.values()) + self.sample_seconds(0.75, 1)

    def _remove_card(self, item: PhysicalCard, is_dead: bool, start: float) -> None:
        kind, index = self.style.boneyard, len(self._boneyard)
        if not (is_dead and item.card) or kind == "out of view":
            self.take_away(item, start)
            return
        jitter = {"pile": 2, "heap": 18, "row": 1}[kind]
        position = complex(self._boneyard_side * 228, index * 17 % 200 - 100 if kind == "row" else -60)
        position += complex(self.random.uniform(-jitter, jitter), self.random.uniform(-jitter, jitter))
        self.move_card(item, Pose(position, self.random.gauss(0, jitter / 30)), start, needs_reach=True)
        self._boneyard.append(item)

    def _pause(self) -> None:
        """Wait, then maybe hover a hand, push a card or shift the camera."""
        self.time += self.sample_seconds(0.6, 0.9)
        style, random = self.style, self.random
        if self.sample_event(style.hover):
            hover_position = random.choice([self._table[0].pose.position, self._table[-1].pose.position, 0j])
            hold_seconds = self.sample_seconds(0.2, 1.2)
            side, time = random.choice(list(Side)), self.time + 0.25
            self.move_hand(side, hover_position, time, hover_position, time, hold_seconds)
            self.time += hold_seconds + 0.5 * random.random()
        if self.sample_event(style.nudge):
            item = random.choice(self._table)
            pushed = item.pose.position + cmath.rect(random.uniform(4, 22), random.uniform(0, math.tau))
            target = Pose(pushed, item.pose.angle + random.gauss(0, 0.15))
            self.time = self.move_card(item, target, self.time, needs_reach=True, lift=False)
            self.time += self.sample_seconds(0, 0.5)
        if self.sample_event(style.camera_shift):
            shift = complex(random.uniform(-0.04, 0.04), random.uniform(-0.015, 0.015))
            camera = self.scenario.cameras[-1][1]
            for step, overshoot in enumerate((1.5, 0.7, 1.1, 1)):
                moved = camera._replace(shift=shift * overshoot, roll=random.uniform(-2, 2))
                self.scenario.cameras.append((self.time + step * 0.08, moved))
            self.time += self.sample_seconds(0.25, 0.7)

    def _reveal_card(self, card: Card, item: PhysicalCard | None, position: complex, start: float) -> float:
        """Return the time at which the hand releases the card."""
        needs_reach = item is not None
        if item is None:
            self._table.append(item := self.create_card(card.side, card, start))
        release_time = self.move_card(
            item, self.sample_pose(position), start, needs_reach=needs_reach, face=card
        )
        self.scenario.plays.append((self.scenario.turn_count, card, item.start_time))
        self.scenario.war = self.scenario.war.show(card)
        return release_time

    def _pick_face_down(self, side: Side, newest: bool = False) -> PhysicalCard:
        items = [item for item in self._table if item.side is side and item.card is None]
        return self.random.choice(items[-self.scenario.war.rules.layer_size :]) if newest else items[-1]

    def _avoid_leftovers(self, position: complex) -> complex:
        """Return a position beside or partly on any leftover card at `position`."""
        if any(abs(item.pose.position - position) < 40 for item, _ in self._leftovers):
            return position + self.random.choice([-ROW_MM * 1j, -45j])
        return position


def simulate_play(
    war: War, style: PlayStyle, random: Random, size: tuple[int, int] = (1280, 720)
) -> Scenario:
    return PlayerSimulator(style, random, size).play_wars([war])
