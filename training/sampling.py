"""The scene generator's only source of randomness. Seed it with `set_seed`."""

import math
import random

import cv2

_random = random.Random()
uniform = _random.uniform
randint = _random.randint
choice = _random.choice
choices = _random.choices
gauss = _random.gauss
sample = _random.sample


def set_seed(value: int | str) -> None:
    _random.seed(value)
    cv2.setRNGSeed(_random.getrandbits(31))


def bernoulli(probability: float) -> bool:
    return _random.random() < probability


def log_uniform(low: float, high: float) -> float:
    """Sample a value whose logarithm is uniform."""
    return math.exp(uniform(math.log(low), math.log(high)))


def sample_colour(low: float = 0, high: float = 255) -> tuple[float, ...]:
    return tuple(uniform(low, high) for _ in range(3))
