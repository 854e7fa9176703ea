"""A track groups the consecutive detections of one card at one position."""

import math
from collections import defaultdict
from collections.abc import Container, Iterator
from functools import cache, cached_property
from itertools import combinations

from attrition_tabletop.core.cards import ARMIES, Card
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks import geometry
from scanner.tracking.tracks.geometry import Corners, estimate_centre, have_common_corner

Probabilities = dict[Card, float]


@cache
def swap_suit(card: Card) -> Card:
    """Return the other card of the same rank and colour, which is the most common misclassification."""
    return next(other for other in ARMIES.of(card.side) if other.rank is card.rank and other is not card)


def _compute_logit(probability: float) -> float:
    return math.log(probability / (1 - probability))


class Track:
    """The tracks of one card form a chain through `previous` and `next`."""

    def __init__(
        self, time: float, scores: Probabilities, corners: Corners, parameters: TrackParameters
    ) -> None:
        self.parameters = parameters
        self.start_time = self.end_time = time
        self.corners, self.position, self.size = corners, estimate_centre(corners), corners[0].size
        self._first_corners = corners
        self.card, self.last_position = next(iter(scores)), self.position
        self.frame_count = 0
        self.presence = 0.0  # The highest probability in any frame that it is one of the candidate cards.
        self.miss_time: float | None = None  # When it was first not detected.
        self.bare_time = math.inf  # When the table was first bare at all of its corners.
        self.partly_bare_time = math.inf  # The same for any corner: the others may have been on another card.
        self.covered_time = math.inf  # When its position was first covered, before it was detected.
        self.report_time = math.inf  # When it was passed to the decoder.
        self.previous: Track | None = None
        self.next: Track | None = None
        self.conflicting_track: Track | None = None  # One index on this card that reads as the other suit.
        self.is_on_bare_table = False  # No object was at its only corner while it was detected.
        self.is_initial = False  # It was in view when the camera started.
        self.was_played = self.is_in_boneyard = self.is_in_play_area = self.is_inside_card = False
        self.was_named = False  # It has been reported as a newly turned card.
        self.is_false_positive = False  # It is a misclassified part of another card.
        self.follows_unread_object = False  # Its side's usual position was covered before it started.
        self.has_unread_neighbour = False  # An undetected object was put next to it during its Clash.
        self.is_suit_unreliable = False  # The suits of its colour have been confused at this table.
        self.has_outlasted_turn = False  # Cards that came after it have been removed.
        self._votes: Probabilities = defaultdict(float)
        self._excluded_cards: set[Card] = set()
        self._best_scores: Probabilities = defaultdict(float)
        self._detected_corners: Corners = ()
        self._max_corner_count = 0
        self._has_corner_pair = self.has_both_ends = False
        self.placement = Placement(self)
        self.add_detection(time, scores, corners)

    def add_detection(self, time: float, scores: Probabilities, corners: Corners) -> None:
        self._add_votes(scores, len(corners))
        if corners is not self._detected_corners:
            self._add_corners(corners)
        self.frame_count += 1
        self.is_false_positive &= self.is_visible and not self.is_confident
        self.end_time, self.miss_time = time, None
        self.bare_time = self.partly_bare_time = math.inf

    def _add_votes(self, scores: Probabilities, corner_count: int) -> None:
        # One confident detection outweighs many partly occluded ones.
        weight = corner_count / (1.005 - max(scores.values()))
        for card, score in scores.items():
            if card in self._excluded_cards and score < self.parameters.high_confidence:
                continue
            self._votes[card] += weight * score
            self._best_scores[card] = max(self._best_scores[card], score)
        if len(self._votes) > 1:
            self.card = max(self._votes, key=self._votes.__getitem__)
            self.__dict__.pop("probabilities", None)
        self.confidence = self._best_scores[self.card]
        self.is_confident = self.confidence >= self.parameters.high_confidence
        self.presence = max(self.presence, sum(scores.values()))

    def _add_corners(self, corners: Corners) -> None:
        self._detected_corners = corners
        if not self.has_both_ends:
            pairs = (pair for pair in combinations(corners, 2) if geometry.are_on_one_card(*pair))
            angles = [geometry.compute_angle_difference(*pair) for pair in pairs]
            self._has_corner_pair |= bool(angles)
            self.has_both_ends = max(angles, default=0) > 90
        if len(corners) > self._max_corner_count:
            self._max_corner_count, self.position = len(corners), estimate_centre(corners)
        if len(corners) >= len(self.corners) or not self.shares_corner(corners):
            self.corners, self.last_position = corners, estimate_centre(corners)

    def restrict_candidates(self, cards: Container[Card]) -> None:
        """Give all the evidence to the candidates that are in `cards`."""
        self._excluded_cards.update(card for card in self._votes if card not in cards)
        self._votes = defaultdict(
            float, {card: votes for card, votes in self._votes.items() if card in cards}
        )
        self.card = max(self._votes, key=self._votes.__getitem__)
        self.confidence = self._best_scores[self.card] = self.presence
        self.is_confident = self.confidence >= self.parameters.high_confidence
        self.__dict__.pop("probabilities", None)

    @cached_property
    def probabilities(self) -> Probabilities:
        """The probability of each card, given that the track is a card."""
        # After a confident detection, other labels are more likely errors than alternatives.
        power = 2 if self.is_confident else 1
        total = sum(votes**power for votes in self._votes.values())
        return {card: share for card, votes in self._votes.items() if (share := votes**power / total) > 0.01}

    @property
    def log_odds(self) -> float:
        """The log odds that the track is a card, and not a pattern that resembles an index."""
        parameters, seconds = self.parameters, self.duration
        if self.is_false_positive:
            return -parameters.strong_log_odds
        presence, log_odds, duration_bonus = self.presence, self._presence_logit - 2, min(1.5, 2 * seconds)
        has_vanished = seconds < parameters.brief_seconds and self._has_vanished
        if self._has_corner_pair:
            penalty = 2.0 * (has_vanished and seconds < parameters.brief_seconds / 2)
            return log_odds + parameters.two_corner_log_odds + duration_bonus * (presence > 0.8) - penalty
        penalty = parameters.inside_card_log_odds * self.is_inside_card
        penalty += parameters.vanished_log_odds * has_vanished
        # A card in a fan also shows one index, but with a higher presence than a false positive has.
        if presence > parameters.high_confidence:
            discount = max(0.5, (1 - presence) / (1 - parameters.high_confidence)) ** 2
            return log_odds + duration_bonus - penalty * discount
        penalty += parameters.bare_table_log_odds * self.is_on_bare_table
        return log_odds - parameters.weak_corner_log_odds - penalty - (not self.is_in_play_area)

    @property
    def brief_log_odds(self) -> float:
        """The log odds that the track is a card, where a briefly shown card is expected."""
        parameters = self.parameters
        if self.is_false_positive or self.is_in_boneyard or self.duration >= parameters.brief_seconds:
            return -math.inf
        log_odds = parameters.brief_slope * (self._presence_logit - _compute_logit(parameters.brief_presence))
        log_odds += parameters.two_corner_log_odds * self.has_both_ends
        if self.is_on_bare_table:
            log_odds -= parameters.bare_table_log_odds
        elif self.bare_time - self.end_time < parameters.brief_seconds:
            # A false positive on another card's artwork does not leave bare table when it vanishes.
            log_odds += parameters.brief_removed_log_odds
        return min(log_odds, parameters.strong_log_odds)

    @property
    def was_on_object(self) -> bool:
        """Whether it was on an unknown object, which stayed longer than a hand does and then left."""
        if self.is_inside_card or self.is_on_bare_table or self.is_false_positive or self.is_in_boneyard:
            return False
        covered_seconds = self.end_time - min(self.start_time, self.covered_time)
        return covered_seconds > self.parameters.hand_seconds and self.bare_time < math.inf

    @property
    def _presence_logit(self) -> float:
        return _compute_logit(min(self.presence, self.parameters.max_confidence))

    @property
    def _has_vanished(self) -> bool:
        return not self.is_visible and not (self.next and self.is_near(self.next))

    @property
    def duration(self) -> float:
        return self.end_time - self.start_time

    @property
    def is_strong(self) -> bool:
        return self.log_odds > self.parameters.strong_log_odds

    @property
    def is_on_top(self) -> bool:
        return self.has_both_ends and self.is_strong

    @property
    def is_tentative(self) -> bool:
        return self.frame_count < self.parameters.confirmation_frame_count

    @property
    def needs_confirmation(self) -> bool:
        """Whether it was detected only once. Two indices of one card count as two detections."""
        return self.is_tentative and not (self._has_corner_pair and self.is_confident)

    @property
    def may_be_other_suit(self) -> bool:
        """Whether a detection gave it the other suit, at a table where confidence has not excluded that."""
        is_unsteady = swap_suit(self.card) in self._votes and self.confidence < self.parameters.max_confidence
        return self.is_suit_unreliable and is_unsteady

    @property
    def has_stayed(self) -> bool:
        """Whether it is confident, and an object remained at its position after its last detection."""
        is_covered = self.parameters.hand_seconds < self.partly_bare_time - self.end_time < math.inf
        return is_covered and self.is_confident and not self.is_inside_card

    @property
    def is_visible(self) -> bool:
        return self.miss_time is None

    @property
    def is_static(self) -> bool:
        """Whether its card stayed here through a whole turn of other cards, and has only reappeared."""
        track = self
        while track.previous and track.continues(track.previous, track.previous.get_distance_factor(2)):
            if (track := track.previous).has_outlasted_turn:
                return True
        return self.is_initial and self.has_outlasted_turn

    @property
    def follows_gap(self) -> bool:
        """Whether its card was undetected just before, for long enough to be played again."""
        gap = self.start_time - self.previous.end_time if self.previous else 0
        return gap > self.parameters.replay_seconds

    @property
    def is_newly_placed(self) -> bool:
        """Whether its card was put here, rather than uncovered."""
        previous = self.previous
        if previous is None or previous.bare_time < self.start_time:
            return True
        # The centre that one corner implies is imprecise.
        is_imprecise = not (self.has_both_ends and previous.has_both_ends)
        is_unmoved = self.shares_corner(previous.corners) or previous.shares_corner(self._first_corners)
        return not (
            is_unmoved or (is_imprecise and self.is_near(previous, previous.get_distance_factor(1.6)))
        )

    @property
    def was_put_down_again(self) -> bool:
        return self.follows_gap and self.previous is not None and self.previous.bare_time < self.start_time

    @property
    def latest(self) -> Track:
        track = self
        while track.next:
            track = track.next
        return track

    @property
    def latest_unmoved(self) -> Track:
        """The last track before its card was moved away from this position."""
        track = self
        while (following := track.next) and self.is_near(following):
            if following.start_time - track.bare_time > self.parameters.slide_seconds:
                break
            track = following
        return track

    def iterate_chain(self) -> Iterator[Track]:
        """Yield this track and the later tracks of its card."""
        track: Track | None = self
        while track:
            yield track
            track = track.next

    def starts_soon_after(self, earlier: Track) -> bool:
        return self.start_time - earlier.end_time < self.parameters.reappearance_seconds

    def continues(self, earlier: Track, distance_factor: float = 1) -> bool:
        """Whether the card of `earlier` was only occluded, and has reappeared as this track."""
        is_unremoved = self.starts_soon_after(earlier) and earlier.bare_time > self.start_time
        return is_unremoved and self.is_near(earlier, distance_factor)

    def measure_distance(self, other: Track) -> float:
        """In index lengths, from either end of the older track: it may have lasted through a camera shift."""
        older, newer = (self, other) if self.start_time < other.start_time else (other, self)
        first, last = abs(older.position - newer.position), abs(older.last_position - newer.position)
        return (first if first < last else last) / self.size

    def get_distance_factor(self, max_factor: float) -> float:
        """Return how far its card may reappear. A false positive does not explain a card at a distance."""
        return max_factor if self.log_odds > 0 else 1

    def is_near(self, other: Track, distance_factor: float = 1) -> bool:
        return self.measure_distance(other) < distance_factor * self.parameters.near_distance

    def coincides_with(self, other: Track) -> bool:
        return have_common_corner(self.corners, other.corners, self.parameters.unmoved_distance)

    def shares_corner(self, corners: Corners) -> bool:
        return have_common_corner(corners, self.corners, self.parameters.same_corner_distance)

    def matches_detection(self, scores: Probabilities, corners: Corners) -> bool:
        parameters, card = self.parameters, max(scores, key=scores.__getitem__)
        if not self.shares_corner(corners):
            # One weak, stationary index is a false positive, and not the card that is put down next to it.
            can_move = self._has_corner_pair or self.is_confident or self.duration < parameters.brief_seconds
            offset = abs(estimate_centre(corners) - self.position)
            return card is self.card and can_move and offset < parameters.near_distance * self.size
        if card is self.card or (self.is_visible and scores[card] < parameters.high_confidence):
            return True
        # An established track does not change its label: another card has been put exactly on top of it.
        return not (self.is_confident or (self.duration > 1 and self.probabilities.get(card, 0) < 0.05))

    def __repr__(self) -> str:
        return f"<Track {self.card} {self.start_time:.1f}-{self.end_time:.1f} s, {self.log_odds=:.1f}>"


class InferredTrack(Track):
    """A card that was never detected, but may have been on the table with `neighbour` from `start_time`."""

    def __init__(self, card: Card, neighbour: Track, start_time: float, cost: float) -> None:
        """`cost` is that of playing it. Skipping it is free."""
        parameters, last = neighbour.parameters, neighbour.latest_unmoved
        super().__init__(start_time, {card: parameters.max_confidence}, neighbour.corners, parameters)
        self.end_time = self.miss_time = max(start_time, last.end_time)
        self.bare_time = self.partly_bare_time = last.bare_time
        self.frame_count, self.report_time = parameters.confirmation_frame_count, neighbour.report_time
        self._cost = cost

    @property
    def log_odds(self) -> float:
        return -self._cost / 2

    @property
    def brief_log_odds(self) -> float:
        return -math.inf


class Placement:
    """The tracks of one card at one position, across occlusions."""

    def __init__(self, track: Track) -> None:
        self.first = self.last = track
        self.start_time = track.start_time
        self.source: Placement | None = None
        """The placement from which the card was slid here."""
        self.was_handled = False
        """Whether it was probably part of a spread, a count or a sorting when its track was committed."""
        self.slide_time = math.inf
        """When the card appeared at the position to which it was slid."""

    @property
    def removal_time(self) -> float:
        """When the card was first known to have left. It is infinite while the card may only be occluded."""
        return math.inf if self.last.is_visible else min(self.last.bare_time, self.slide_time)

    def __repr__(self) -> str:
        return f"<Placement {self.first.card} {self.start_time:.1f}-{self.last.end_time:.1f} s>"


def link_placement(track: Track) -> None:
    """Merge the placement of the newly reported `track` with that of its predecessor, or link the two."""
    if (previous := track.previous) is None or not track.starts_soon_after(previous):
        return
    if not track.is_newly_placed:
        # A card that was in a pile may have been removed with it, and then put down at the same position.
        if track.follows_gap and previous.partly_bare_time < track.start_time and track.has_both_ends:
            return
        # A false positive nearby would prolong the placement.
        if track.log_odds > 0 or track.shares_corner(previous.corners):
            track.placement = previous.placement
            track.placement.last = track
        return
    is_slid = (
        not previous.is_visible and track.start_time - previous.end_time < track.parameters.slide_seconds
    )
    if is_slid and previous.log_odds > 0:
        track.placement.source, previous.placement.slide_time = previous.placement, track.start_time
