"""The physical movements of cards and hands. Red is to the left of the camera, until the players swap."""

import cmath
import math
from random import Random

from attrition_tabletop.core.cards import RED, Card, Side
from attrition_tabletop.war import War
from benchmarks.synthetic.play_style import PlayStyle
from benchmarks.synthetic.scene import Camera, Pose, Scenario, Segment

OFF_TABLE_MM = 520


class PhysicalCard:
    """One card, from entering the view until leaving it."""

    def __init__(self, side: Side, card: Card | None, start_time: float, pose: Pose) -> None:
        self.side, self.card, self.start_time, self.pose, self.height = side, card, start_time, pose, 0


class TableSimulator:
    def __init__(self, style: PlayStyle, random: Random, size: tuple[int, int]) -> None:
        self.style, self.random = style, random
        self.scenario = Scenario(War(), [(0, Camera(style.tilt, size=size))])
        self.time = 1.0
        self.signs = {RED: -1, RED.enemy: 1}
        """The direction of each side's player along the x axis."""
        self._height = 0

    def create_card(self, side: Side, card: Card | None, start_time: float) -> PhysicalCard:
        return PhysicalCard(side, card, start_time, self.get_outside_pose(side))

    def get_outside_pose(self, side: Side) -> Pose:
        return Pose(self.signs[side] * OFF_TABLE_MM + 0j)

    def take_away(self, item: PhysicalCard, start: float) -> float:
        return self.move_card(item, self.get_outside_pose(item.side), start, needs_reach=True)

    def hold_up(self, item: PhysicalCard, position: complex, start: float) -> float:
        """Raise `item` towards the camera in an unsteady hand. Return when it has been taken away again."""
        random, scale = self.random, self.random.uniform(1.2, 2.2)
        angle = random.gauss(0, 0.2)
        time = self.move_card(item, Pose(position, angle, scale), start, hold_seconds=0, has_hand=False)
        shown_time = time
        for _ in range(random.randint(6, 12)):
            position += complex(random.gauss(0, 2), random.gauss(0, 2))
            target = Pose(position, angle + random.gauss(0, 0.02), scale)
            self.scenario.cards.append(Segment(time, time + 0.13, item.pose, target, item.card, item.height))
            item.pose, item.start_time, time = target, time + 0.13, time + 0.13
        grip = position + complex(self.signs[item.side] * (30 + 24 * scale), 0)
        self.move_hand(item.side, grip, shown_time, grip, time, 0)
        return self.move_card(item, self.get_outside_pose(item.side), time, has_hand=False)

    def move_card(
        self,
        item: PhysicalCard,
        target: Pose,
        start: float,
        *,
        needs_reach: bool = False,
        lift: bool = True,
        face: Card | None = None,
        hold_seconds: float | None = None,
        has_hand: bool = True,
    ) -> float:
        start += 0.25 * needs_reach
        self.add_stationary_segment(item, start)
        item.card = face or item.card
        if lift:
            self._height = item.height = self._height + 1
        end = start + self.random.uniform(0.25, 0.4)
        self.scenario.cards.append(Segment(start, end, item.pose, target, item.card, item.height))
        grip = self.signs[item.side] * self.random.uniform(25, 50) + self.random.uniform(-20, 20) * 1j
        hold_seconds = self.sample_seconds(0, 0.2) if hold_seconds is None else hold_seconds
        if has_hand:
            self.move_hand(
                item.side, item.pose.position + grip, start, target.position + grip, end, hold_seconds
            )
        item.pose, item.start_time = target, end
        return end + hold_seconds

    def move_hand(
        self, side: Side, source: complex, start: float, target: complex, end: float, hold_seconds: float
    ) -> None:
        angle = (math.pi if self.signs[side] < 0 else 0) + self.random.uniform(-0.4, 0.4)
        poses = [Pose(position, angle) for position in (source, target, target + 2 - 1j)]
        outside_pose = Pose(cmath.rect(OFF_TABLE_MM, angle), angle)
        times = [start - 0.25, start, end, end + hold_seconds, end + hold_seconds + 0.3]
        path = zip(times, times[1:], [outside_pose, *poses], [*poses, outside_pose], strict=False)
        self.scenario.hands += [Segment(*step) for step in path if step[1] > step[0]]

    def add_stationary_segment(self, item: PhysicalCard, end_time: float) -> None:
        if end_time > item.start_time and abs(item.pose.position) < OFF_TABLE_MM:
            segment = Segment(item.start_time, end_time, item.pose, item.pose, item.card, item.height)
            self.scenario.cards.append(segment)

    def sample_pose(self, position: complex) -> Pose:
        style, random = self.style, self.random
        position += complex(random.uniform(-1, 1), random.uniform(-1, 1)) * style.position_jitter_mm
        angle = random.choice([0, math.pi]) + style.is_sideways * math.pi / 2
        return Pose(position, angle + random.uniform(-style.angle_jitter, style.angle_jitter))

    def sample_seconds(self, low: float, high: float) -> float:
        return self.random.uniform(low, high) * self.style.time_scale

    def sample_event(self, probability: float) -> bool:
        return self.random.random() < probability
