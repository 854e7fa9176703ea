"""How a simulated pair of players handles the cards, and how often they disturb the view."""

from dataclasses import dataclass, replace
from random import Random
from typing import Literal


@dataclass(frozen=True)
class PlayStyle:
    time_scale: float = 1.0
    """At 1, a turn with no Challenge or Battle takes under three seconds."""
    tilt: float = 30.0
    position_jitter_mm: float = 8.0
    angle_jitter: float = 0.2
    is_sideways: bool = False
    """Cards have their long sides towards the camera."""
    boneyard: Literal["out of view", "pile", "heap", "row"] = "out of view"

    # The probability of each event, at every opportunity.
    together: float = 0.4
    """Both cards of a pair land at once."""
    seconds_apart: float = 0.0
    overlap: float = 0.0
    """The Reinforcement partly covers the beaten card."""
    hover: float = 0.0
    nudge: float = 0.0
    leftover: float = 0.0
    camera_shift: float = 0.0
    unseen: float = 0.0
    """A Battle's casualties are not shown."""
    last_card_stays: float = 0.0
    held_up: float = 0.0
    """The Reinforcement is shown in a hand, and not put down. Only a video can show this."""
    brief: float = 0.0
    """The Reinforcement is taken back after a quarter of a second."""
    spread: float = 0.0
    """The Boneyard is spread out to be looked at."""
    count: float = 0.0
    """A deck is counted."""
    long_break: float = 0.0
    warm_up: float = 0.0
    """Cards are sorted, or laid out and slid about, before the first War."""

    def with_habits(self) -> PlayStyle:
        return replace(self, spread=0.03, count=0.02, long_break=0.005, warm_up=0.4)

    @classmethod
    def create_random(cls, random: Random) -> PlayStyle:
        return cls(
            time_scale=random.choice([1, 1, 1.3, 2]),
            tilt=random.choice([0, 20, 35, 45, 55, 60]),
            position_jitter_mm=random.choice([0, 5, 10]),
            angle_jitter=random.choice([0.03, 0.15, 0.3]),
            is_sideways=random.random() < 0.3,
            boneyard=random.choice(["out of view", "pile", "heap", "row"]),
            together=random.uniform(0.2, 0.6),
            seconds_apart=0.1,
            overlap=random.choice([0.1, 0.6]),
            hover=0.2,
            nudge=0.15,
            leftover=0.1,
            camera_shift=0.04,
            unseen=random.choice([0, 0.3, 1]),
            last_card_stays=random.choice([0, 0.5]),
        )
