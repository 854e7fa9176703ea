"""Detects that the players have swapped colours: they keep their seats, so each colour changes sides."""

from collections.abc import Collection

from attrition_tabletop.core.cards import RED
from scanner.tracking.decoding.hypothesis import Step


def measure_clash_direction(step: Step) -> complex | None:
    """Return the unit vector from Black's card to Red's, if `step` completes a Clash."""
    tracks = step.hypothesis.tracks
    if step.role is None or step.role.layer_count or len(tracks) != 2:
        return None
    offset = tracks[1].position - tracks[0].position
    return (offset if step.role.card.side is RED else -offset) / abs(offset) if offset else None


def are_colours_swapped(old: Collection[complex], new: Collection[complex], min_agreement: float) -> bool:
    """Compare the Clash directions of two Wars. Players without fixed sides give no evidence."""
    if len(old) < 3 or not new:
        return False
    old_mean, new_mean = sum(old) / len(old), sum(new) / len(new)
    return abs(old_mean) >= min_agreement and (new_mean / old_mean).real * abs(old_mean) < -min_agreement / 2
