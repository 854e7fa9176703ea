"""Associates each observation's detections with tracks, and starts and ends tracks."""

import math
from collections.abc import Container, Iterator
from itertools import chain
from operator import attrgetter

from attrition_tabletop.core.cards import Card, Rank
from scanner.tracking.frames.letter_v import is_letter_v
from scanner.tracking.frames.look import Look
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.geometry import Corners, split_into_cards
from scanner.tracking.tracks.identity import find_remaining_candidates
from scanner.tracking.tracks.overlaps import mark_false_positives, mark_overlaps
from scanner.tracking.tracks.track import Probabilities, Track, swap_suit


def _find_match(tracks: list[Track], scores: Probabilities, corners: Corners) -> Track | None:
    same_label = [old for old in tracks if old.card in scores]
    same_label.sort(key=attrgetter("presence"), reverse=True)
    for track in chain(same_label, tracks):
        if track.matches_detection(scores, corners):
            return track
    return None


def _has_reappeared(track: Track) -> bool:
    """Whether a later track of its card is visible at the same position, so that the table is not bare."""
    return track.next is not None and track.next.is_visible and track.coincides_with(track.next)


class TrackManager:
    def __init__(self, parameters: TrackParameters) -> None:
        self._parameters = parameters
        self.active: list[Track] = []
        self.latest_by_card: dict[Card, Track | None] = {}
        self.change_time = -math.inf  # When a track last started, ended or resumed.
        self.improvement_time = -math.inf  # When the evidence about an existing track last changed much.
        self._start_time: float | None = None
        self._ended: list[Track] = []
        self._has_resolved_v = False

    def update(self, look: Look) -> list[Track]:
        """Return the tracks that have just been confirmed, and strong single-frame ones that have ended."""
        if self._start_time is None:
            self._start_time = look.time
        if look.v_rank and not self._has_resolved_v:
            self._resolve_letter_v(look.v_rank, look.time)
        unmatched, confirmed = self.active.copy(), []
        # The most confident detection of a card is matched first.
        for scores, corners in sorted(self._list_detections(look), key=lambda pair: -max(pair[0].values())):
            if track := _find_match(unmatched, scores, corners):
                unmatched.remove(track)
                if look.time > track.end_time:
                    self._extend_track(track, look, scores, corners)
                    if track.frame_count == self._parameters.confirmation_frame_count:
                        confirmed.append(track)
            else:
                self.active.append(track := Track(look.time, scores, corners, self._parameters))
                track.is_initial = look.time < self._start_time + self._parameters.startup_seconds
        ended = self._end_tracks(unmatched, look.time)
        self._update_bare_times(unmatched, look)
        mark_overlaps(self.active, self._parameters)
        if any(not track.is_visible for track in mark_false_positives(self.active, self._ended)):
            self.improvement_time = look.time
        return confirmed + [track for track in ended if track.is_tentative]

    def _resolve_letter_v(self, rank: Rank, time: float) -> None:
        self._has_resolved_v, tracks = True, []
        for track in self.latest_by_card.values():
            while track:
                tracks.append(track)
                track = track.previous
        for track in sorted(tracks, key=lambda track: track.start_time):
            shares = track.probabilities
            if not track.is_confident and is_letter_v(sorted(shares, key=shares.__getitem__, reverse=True)):
                self._restrict_candidates(track, [card for card in shares if card.rank is rank], time)

    def resolve_identities(self, time: float) -> None:
        """Narrow the candidates of uncertain tracks by the confident tracks that are visible."""
        for track in (*self.active, *self._ended):
            if cards := find_remaining_candidates(track, self.active):
                self._restrict_candidates(track, cards, time)

    def _restrict_candidates(self, track: Track, cards: Container[Card], time: float) -> None:
        old_card = track.card
        track.restrict_candidates(cards)
        self.improvement_time = time
        if track.card is not old_card:
            self._relink_track(track, old_card)

    def _list_detections(self, look: Look) -> Iterator[tuple[Probabilities, Corners]]:
        for sighting in look.cards:
            card, score = sighting.card, sighting.confidence
            for corners in split_into_cards(sighting.corners):
                # If two corners agree that a card is present, the remaining uncertainty is about its suit.
                if score < self._parameters.suit_confidence and len(corners) > 1:
                    yield {card: score * score, swap_suit(card): score * (1 - score)}, corners
                else:
                    yield {card: score}, corners
        for doubt in look.unsure:
            yield dict(zip(doubt.candidates, doubt.chances, strict=True)), split_into_cards(doubt.corners)[0]

    def _extend_track(self, track: Track, look: Look, scores: Probabilities, corners: Corners) -> None:
        parameters, time, old_card, old_log_odds = self._parameters, look.time, track.card, track.log_odds
        if not track.is_visible:
            self.change_time = time
        track.add_detection(time, scores, corners)
        if len(corners) > 1:
            track.is_on_bare_table = False
        elif not (track.is_confident or track.is_in_boneyard or track.is_on_bare_table):
            track.is_on_bare_table = look.is_bare(corners[0].position, corners[0].size)
        is_weak = old_log_odds < parameters.strong_log_odds
        if is_weak and track.log_odds > old_log_odds + parameters.improvement_log_odds:
            self.improvement_time = self.change_time = time
        is_relabelled = not track.is_tentative and track.card is not old_card
        if is_relabelled or track.frame_count == parameters.confirmation_frame_count:
            self._relink_track(track, old_card)
            self.change_time = time

    def _relink_track(self, track: Track, old_card: Card) -> None:
        """Remove `track` from the chain of `old_card`, and insert it in the chain of its current card."""
        if track.previous:
            track.previous.next = track.next
        if track.next:
            track.next.previous = track.previous
        if self.latest_by_card.get(old_card) is track:
            self.latest_by_card[old_card] = track.previous
        track.previous, track.next = self.latest_by_card.get(track.card), None
        while not track.is_visible and track.previous and track.previous.start_time > track.end_time:
            track.previous, track.next = track.previous.previous, track.previous
        if track.previous:
            track.previous.next = track
        if track.next:
            track.next.previous = track
        self.latest_by_card[track.card] = oldest = track.latest
        for _ in range(self._parameters.max_chain_length):
            oldest = oldest.previous or oldest
        oldest.previous = None

    def _end_tracks(self, unmatched: list[Track], time: float) -> list[Track]:
        ended = []
        for track in unmatched:
            if track.miss_time is None:
                track.miss_time = time
            elif time - track.miss_time >= self._parameters.max_gap_seconds:
                self.active.remove(track)
                if not track.is_tentative or self._is_only_evidence(track):
                    ended.append(track)
                    self.change_time = time
        retention = self._parameters.ended_retention_seconds
        self._ended = [track for track in self._ended if time - track.end_time < retention] + ended
        return ended

    def _is_only_evidence(self, tentative: Track) -> bool:
        latest = self.latest_by_card.get(tentative.card)
        is_recent = latest and tentative.starts_soon_after(latest)
        # A false positive elsewhere, such as a covered index in the Boneyard, is no earlier detection.
        is_repeat = latest and is_recent and (latest.log_odds > 0 or tentative.is_near(latest))
        is_plausible = (
            tentative.log_odds > self._parameters.single_frame_log_odds
            or tentative.brief_log_odds > self._parameters.min_brief_log_odds
        )
        return is_plausible and not is_repeat

    def _update_bare_times(self, unmatched: list[Track], look: Look) -> None:
        for track in (*unmatched, *self._ended):
            if track.bare_time == math.inf and not _has_reappeared(track):
                is_bare = [look.is_bare(corner.position, corner.size) for corner in track.corners]
                if any(is_bare):
                    track.partly_bare_time = min(track.partly_bare_time, look.time)
                    track.bare_time = look.time if all(is_bare) else math.inf
        removed = [old.start_time for old in self._ended if look.time - old.bare_time > 1 and not old.next]
        for track in self.active if removed else ():
            is_older = track.start_time + self._parameters.startup_seconds < max(removed)
            track.has_outlasted_turn |= track.is_visible and is_older
