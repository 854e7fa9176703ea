"""The geometry of a card's corners. Distances are in index lengths: a card is about 4 by 5.5."""

import cmath
import math
from functools import lru_cache

from scanner.results import Corner

INDEX_TO_CENTRE_DISTANCE = 2
MAX_DIAGONAL_DISTANCE = 9

Corners = tuple[Corner, ...]


def estimate_centre(corners: Corners) -> complex:
    """An index may be left or right of its card's centre, but is always above it."""
    return sum(
        corner.position + cmath.rect(INDEX_TO_CENTRE_DISTANCE * corner.size, math.radians(corner.angle + 90))
        for corner in corners
    ) / len(corners)


def compute_angle_difference(first: Corner, second: Corner) -> float:
    return abs((first.angle - second.angle + 180) % 360 - 180)


def are_on_one_card(first: Corner, second: Corner) -> bool:
    """Whether they face each other from the two ends of a card, or are side by side at one end."""
    offset = (second.position - first.position) * cmath.rect(1 / first.size, -math.radians(first.angle))
    angle = compute_angle_difference(first, second)
    if abs(offset) > MAX_DIAGONAL_DISTANCE:
        return False
    if angle > 140:
        return offset.imag > 0.5 and abs(offset) > 1.5
    return angle < 30 and abs(offset.real) > max(1.3, 1.2 * abs(offset.imag))


def have_common_corner(corners: Corners, others: Corners, max_distance: float) -> bool:
    if corners is others:
        return True
    for first in corners:
        for second in others:
            is_near = abs(first.position - second.position) < max_distance * first.size
            if is_near and compute_angle_difference(first, second) < 20:
                return True
    return False


def _fits_group(group: list[Corner], corner: Corner) -> bool:
    same_end_count = sum(compute_angle_difference(member, corner) < 90 for member in group)
    return same_end_count < 2 and all(are_on_one_card(member, corner) for member in group)


@lru_cache(256)
def split_into_cards(corners: Corners) -> list[Corners]:
    """Split by geometry the corners that detection grouped by label. The most confident group is first."""
    groups: list[list[Corner]] = []
    for corner in corners:
        if fitting := [group for group in groups if _fits_group(group, corner)]:
            min(fitting, key=lambda group: abs(group[0].position - corner.position)).append(corner)
        else:
            groups.append([corner])
    first, *others = map(tuple, groups)
    return [first, *(group for group in others if len(group) > 1)]
