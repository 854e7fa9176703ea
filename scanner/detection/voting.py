"""Groups the detections that belong to one card, and combines their probabilities."""

import math
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

import numpy as np

from attrition_tabletop.core.cards import Card
from scanner.backend import Floats
from scanner.detection.deck_estimate import CARDS, DeckEstimate
from scanner.detection.labels import LABEL_COUNT, OTHER_SYMBOL, SUIT_CLASS_COUNT, SUITS
from scanner.detection.poses import (
    compute_angles,
    compute_deltas,
    compute_relative_poses,
    compute_sizes,
    compute_skews,
)
from scanner.detection.reader import CERTAIN_CONFIDENCE, Detections, softmax
from scanner.results import Corner, Doubt, Sighting

MIN_SIGHTING_CONFIDENCE = 0.85
MIN_DOUBT_PRESENCE, OUTVOTED_PRESENCE = 0.4, 0.5
# The least total chance of a doubt's candidates. Artwork above a pip reads as an unknown symbol.
MIN_DOUBT_CHANCE, MIN_UNKNOWN_SYMBOL_DOUBT_CHANCE = 0.15, 0.25
# A card is unsure if its chance of error, times the odds that it is a corner of another, exceeds the risk.
MAX_CONTEST_RISK, CONTESTED_FACTOR = 0.0075, 0.6
# The highest odds that geometry alone gives for two detections belonging to one card.
OPPOSITE_CORNER_ODDS, OTHER_CORNER_ODDS, MARK_AND_INDEX_ODDS = 3, 0.15, 60
# The odds for a lone detection that is within this many index lengths of a third corner of a card.
THIRD_CORNER_ODDS, THIRD_CORNER_TOLERANCE = 60, 0.5
# A certain index may differ more in size, because its card may be held up to the camera.
MAX_SIZE_RATIO, MAX_CERTAIN_SIZE_RATIO, SIZE_OUTLIER_ODDS = 1.7, 2.3, 0.03

type Vote = tuple[tuple[Sighting, ...], tuple[Doubt, ...]]


class Group(NamedTuple):
    """The detections of one card."""

    members: list[int]
    presence: float
    probabilities: Floats


def _split_relative_poses(relative: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the absolute x, the y and the absolute angle of poses in another's index coordinates."""
    return np.abs(relative[..., 0, 2]), relative[..., 1, 2], np.abs(compute_angles(relative))


def _compute_same_card_odds(poses: Floats, mark_count: int, is_mirrored: bool) -> Floats:
    """Return the odds for each pair of poses, from geometry alone. The first `mark_count` poses are marks."""
    relative = compute_relative_poses(poses)
    x, y, angle = _split_relative_poses(relative)
    is_same_size = np.abs(np.log(compute_sizes(relative))) < 0.45
    is_facing = is_same_size & (angle > 2.6) & (y > 1.2) & (y < 7)
    is_opposite = is_facing & (y > x * 0.9) & (y < x * 2.2)
    is_beside = is_same_size & (angle < 0.4) & (np.abs(y) < x * 0.2) & (x > 1.2) & (x < 5)
    # Every deck has an index top left and bottom right. Only some have the other two.
    odds = np.where(is_opposite | is_beside | (is_facing & (x < y * 0.2)), OTHER_CORNER_ODDS, 0.004)
    odds = np.where(is_opposite & ((relative[..., 0, 2] < 0) == is_mirrored), OPPOSITE_CORNER_ODDS, odds)
    odds = np.minimum(odds, odds.T)
    # On a printed card an index is about 3.8 mark sides across from the mark, or 5.8 below it.
    is_mark_offset = (np.hypot(x - 3.8, y) < 1) | (np.hypot(x, y - 5.8) < 1)
    mark_odds = np.where(is_mark_offset, MARK_AND_INDEX_ODDS, 0.004)[:mark_count, mark_count:]
    odds[:mark_count, mark_count:], odds[mark_count:, :mark_count] = mark_odds, mark_odds.T
    return odds


def _is_third_corner(pose: Floats, corners: Floats) -> bool:
    """Whether `pose` is beside one of `corners` and faces another, as on a card with four indices."""
    x, y, angle = _split_relative_poses(compute_deltas(pose, corners) + np.eye(2, 3))
    is_beside = (angle < 0.3) & (np.abs(y) < THIRD_CORNER_TOLERANCE) & (x > 1.2)
    is_facing = (angle > np.pi - 0.3) & (x < THIRD_CORNER_TOLERANCE) & (y > 1.2)
    return bool(is_beside.any() and is_facing.any())


def _create_group(detections: Detections, members: list[int], mark_count: int) -> Group:
    presence = detections.presence[members]
    if len(members) == 1:
        return Group(members, float(presence[0]), detections.probabilities[members[0]])
    weights = presence / presence.max()
    # Corners of one card share glyphs and lighting, so each adds less evidence than an independent sample.
    evidence = weights @ np.log(detections.probabilities[members] + 1e-30) / weights.sum() ** 0.4
    absence = math.prod((1 - presence).tolist())
    if sum(member < mark_count for member in members) > 1:
        absence /= 400
    return Group(members, 1 - absence, softmax(evidence))


def _group_detections(detections: Detections, mark_count: int, is_mirrored: bool) -> list[Group]:
    """Group by confident label, as a deck has each card once. Then merge groups by geometry."""
    by_label = defaultdict(list)
    for index, label in enumerate(detections.probabilities.argmax(1).tolist()):
        is_confident = detections.probabilities[index, label] > MIN_SIGHTING_CONFIDENCE
        by_label[label if is_confident else -1 - index].append(index)
    get_geometry_odds = cache(lambda: _compute_same_card_odds(detections.poses, mark_count, is_mirrored))
    groups: list[Group] = []
    probabilities = np.empty((len(by_label), LABEL_COUNT))
    for members in by_label.values():
        group, target, best_odds = _create_group(detections, members, mark_count), len(groups), 1.0
        for index, agreement in enumerate((probabilities[:target] @ group.probabilities).tolist()):
            label_odds = len(CARDS) * agreement / (1.0001 - agreement)
            if label_odds * max(MARK_AND_INDEX_ODDS, THIRD_CORNER_ODDS) > best_odds:
                fewer, more = sorted((members, groups[index].members), key=len)
                if len(fewer) == 1 and _is_third_corner(detections.poses[fewer[0]], detections.poses[more]):
                    odds = label_odds * THIRD_CORNER_ODDS
                else:
                    odds = label_odds * get_geometry_odds()[members][:, groups[index].members].max()
                target, best_odds = (index, odds) if odds > best_odds else (target, best_odds)
        if target < len(groups):
            group = _create_group(detections, groups[target].members + members, mark_count)
        groups[target : target + 1], probabilities[target] = [group], group.probabilities
    return groups


def _find_outvoted(detections: Detections, groups: list[Group], mark_count: int) -> list[int]:
    """Return the confident detections that disagree with their group. Each may be a separate card."""
    is_confident = (detections.confidence > CERTAIN_CONFIDENCE).tolist()
    labels = detections.probabilities.argmax(1)
    return [
        member
        for group in groups
        if len({labels[member] for member in group.members}) > 1 and min(group.members) >= mark_count
        for member in group.members
        if is_confident[member] and labels[member] != group.probabilities.argmax()
    ]


def _compute_contest_odds(group: Group, groups: list[Group], poses: Floats, is_mirrored: bool) -> float:
    """Return the odds, from geometry, that a black `group` is a corner of another card with its symbol.

    A half-covered or blurred suit of any kind is a dark blob, which reads as a spade or a club.
    """
    symbol, suit = divmod(group.probabilities.argmax(), SUIT_CLASS_COUNT)
    if SUITS[suit : suit + 1] not in ("C", "S"):
        return 0
    rivals = [
        member
        for other in groups
        if other is not group and other.presence > MIN_SIGHTING_CONFIDENCE
        if other.probabilities.argmax() // SUIT_CLASS_COUNT == symbol
        for member in other.members
    ]
    if not rivals:
        return 0
    odds = _compute_same_card_odds(poses[group.members + rivals], 0, is_mirrored)
    return float(odds[: len(group.members), len(group.members) :].max())


def _penalize_size_outliers(indices: Detections) -> Detections:
    """Indices on one table have similar sizes. An outlier is more likely part of a card's artwork."""
    sizes, is_certain = compute_sizes(indices.poses), indices.confidence > CERTAIN_CONFIDENCE
    known = sorted(sizes[is_certain].tolist())
    if len(known) < 2:
        return indices
    # A certain index is compared with the others, if there are two.
    is_excluded = is_certain & (len(known) > 2)
    smallest = np.where(is_excluded & (sizes == known[0]), known[1], known[0])
    largest = np.where(is_excluded & (sizes == known[-1]), known[-2], known[-1])
    max_ratios = np.where(is_certain, MAX_CERTAIN_SIZE_RATIO, MAX_SIZE_RATIO)
    is_outlier = (sizes < smallest / max_ratios) | (sizes > largest * max_ratios)
    return indices.weigh_presence(np.where(is_outlier, SIZE_OUTLIER_ODDS, 1))


def _apply_prior(probabilities: Floats, possible: Collection[Card]) -> Floats:
    """Resolve an ambiguous detection in favour of a card in `possible`. A confident one is unchanged."""
    weighted: Floats = probabilities * [1 if card in possible else 0.03 for card in CARDS]
    is_ambiguous = probabilities.max() < MIN_SIGHTING_CONFIDENCE and probabilities[weighted.argmax()] > 0.15
    return weighted * probabilities.sum() / weighted.sum() if is_ambiguous else probabilities


def _convert_to_corners(poses: Floats) -> list[Corner]:
    foreshortening = np.exp(-2 * np.arcsinh(np.hypot(*compute_skews(poses).T)))
    angles, tilts = np.degrees(compute_angles(poses)), np.degrees(np.arccos(foreshortening))
    rows = np.column_stack([poses[:, :, 2], compute_sizes(poses), angles, tilts])
    return [Corner(*row) for row in rows.round(1).tolist()]


def vote_on_cards(
    marks: Detections,
    indices: Detections,
    possible: Collection[Card] | None = None,
    deck: DeckEstimate | None = None,
) -> Vote:
    """Return the sure and the unsure cards, and add what they show of the deck to `deck`."""
    deck, mark_count = deck or DeckEstimate(), len(marks.poses)
    detections = marks.concatenate(deck.resolve_mirroring(_penalize_size_outliers(indices)))
    corners, presence = _convert_to_corners(detections.poses), detections.presence.tolist()
    groups = _group_detections(detections, mark_count, deck.is_mirrored)
    groups.sort(key=lambda group: -group.presence * group.probabilities.max())
    # An outvoted detection may be a separate card, so it forms a group that can only be a doubt.
    for member in _find_outvoted(detections, groups, mark_count):
        groups.append(Group([member], OUTVOTED_PRESENCE, detections.probabilities[member]))
    card_probabilities = deck.convert_to_cards(
        np.array([group.presence for group in groups]), np.array([group.probabilities for group in groups])
    )
    sightings: dict[Card, Sighting] = {}
    doubts: list[Doubt] = []
    for group, probabilities in zip(groups, card_probabilities, strict=True):
        # A clear V is ambiguous only in its meaning, which `possible` must not decide.
        if possible is not None and group.probabilities.max() < MIN_SIGHTING_CONFIDENCE:
            probabilities = _apply_prior(probabilities, possible)
        scores = group.presence * probabilities
        if MIN_SIGHTING_CONFIDENCE <= (score := scores.max()) < 1 - MAX_CONTEST_RISK / OPPOSITE_CORNER_ODDS:
            contest_odds = _compute_contest_odds(group, groups, detections.poses, deck.is_mirrored)
            scores *= CONTESTED_FACTOR if contest_odds * (1 - score) > MAX_CONTEST_RISK else 1
        min_presence = min(0.5, max(presence[member] for member in group.members))
        group_corners = tuple(corners[member] for member in group.members if presence[member] >= min_presence)
        best = int(scores.argmax())
        if scores[best] >= MIN_SIGHTING_CONFIDENCE and CARDS[best] not in sightings:
            sightings[CARDS[best]] = Sighting(CARDS[best], round(float(scores[best]), 4), group_corners)
            continue
        labels = np.argsort(-scores, kind="stable")[:4].tolist()
        labels = [label for label in labels if CARDS[label] not in sightings and scores[label] > 0.01]
        candidates = tuple(CARDS[label] for label in labels)
        is_repeated = group.presence == OUTVOTED_PRESENCE and any(
            CARDS[best] in doubt.candidates for doubt in doubts
        )
        is_unknown = group.probabilities.argmax() // SUIT_CLASS_COUNT == OTHER_SYMBOL
        min_chance = MIN_UNKNOWN_SYMBOL_DOUBT_CHANCE if is_unknown else MIN_DOUBT_CHANCE
        if group.presence >= MIN_DOUBT_PRESENCE and scores[labels].sum() > min_chance and not is_repeated:
            doubts.append(Doubt(candidates, tuple(scores[labels].round(4).tolist()), group_corners))
    left_to_right = sorted(sightings.values(), key=lambda card: min(corner.x for corner in card.corners))
    return tuple(left_to_right), tuple(doubts)
