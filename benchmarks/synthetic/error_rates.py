"""Measures the scanner's error rates on video frames, for use in simulated detection streams."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from attrition_tabletop.core.cards import Card
from benchmarks.synthetic.scene import Scenario, Segment
from benchmarks.synthetic.stream import ErrorRates, VisibilityModel
from scanner.results import Corner
from scanner.tracking import Look

MIN_VISIBLE_SECONDS = 0.3
ERROR_KINDS = ("missed", "unsure", "misclassified")


def _have_common_corner(corners: tuple[Corner, ...], others: tuple[Corner, ...]) -> bool:
    return any(abs(corner.position - other.position) < corner.size for corner in corners for other in others)


def _classify_error(card: Card | None, corners: tuple[Corner, ...], look: Look) -> str | None:
    if any(sighting.card is card for sighting in look.cards):
        return None
    if any(_have_common_corner(corners, sighting.corners) for sighting in look.cards):
        return "misclassified"
    return "unsure" if any(_have_common_corner(corners, doubt.corners) for doubt in look.unsure) else "missed"


def count_errors(scenario: Scenario, looks: Iterable[Look], counts: Counter[str]) -> Iterator[Look]:
    """Yield `looks` unchanged. A card counts once both indices have been visible for a moment."""
    visibility, latest_time = VisibilityModel(scenario), -1.0
    start_times: dict[Segment, float] = {}
    landings = {time for _, _, time in scenario.plays}
    outcomes: dict[Segment, list[str | None]] = defaultdict(list)
    for look in looks:
        yield look
        if look.time <= latest_time:
            continue
        latest_time, in_view = look.time, visibility.advance_to(look.time)
        unoccluded = {key: corners for key, corners in in_view if len(corners) == 2 and key.start in landings}
        start_times = {segment: start_times.get(segment, look.time) for segment in unoccluded}
        counted = {key for key in unoccluded if look.time - start_times[key] >= MIN_VISIBLE_SECONDS}
        errors = {key: kind for key in counted if (kind := _classify_error(key.card, unoccluded[key], look))}
        face_up = {key.card for key in scenario.cards if key.start <= look.time < key.end + 0.3}
        counts["false_positive"] += sum(sighting.card not in face_up for sighting in look.cards)
        counts.update(in_view=len(in_view))
        for segment in counted:
            outcomes[segment].append(errors.get(segment))
    for kinds in outcomes.values():
        _count_card_errors(kinds, counts)


def _count_card_errors(kinds: list[str | None], counts: Counter[str]) -> None:
    """`kinds` has one played card's error, or None, in each frame."""
    counts.update(plays=1)
    if set(kinds) == {"unsure"}:
        counts.update(always_unsure=1)
        return
    counts.update(filter(None, kinds), cards=len(kinds))
    following = [new for old, new in pairwise(kinds) if old]
    counts.update(errors_followed=len(following), repeated=sum(map(bool, following)))


def compute_error_rates(counts: Counter[str]) -> ErrorRates:
    totals = dict.fromkeys(ERROR_KINDS, counts["cards"])
    totals |= {"false_positive": counts["in_view"], "always_unsure": counts["plays"]}
    rates = {kind: counts[kind] / max(1, total) for kind, total in totals.items()}
    return ErrorRates(**rates, repeat=counts["repeated"] / (counts["errors_followed"] + 1))
