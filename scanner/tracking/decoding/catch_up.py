"""Recovers the turns that were played during an interruption, from a Boneyard that is spread face up."""

from attrition_tabletop import reports
from attrition_tabletop.core.cards import Card
from attrition_tabletop.war import RuleError, War
from scanner.tracking.decoding.handled_group import Activity
from scanner.tracking.decoding.moves import TURN_END_BY_PHASE
from scanner.tracking.decoding.war_decoder import WarDecoder
from scanner.tracking.parameters import SequenceParameters
from scanner.tracking.tracks.pipeline import TrackPipeline
from scanner.tracking.tracks.track import Track


class Interruption:
    """Lasts from when the camera can see again until the Boneyard has been read."""

    def __init__(self, decoder: WarDecoder, pipeline: TrackPipeline, parameters: SequenceParameters) -> None:
        self._pipeline, self._parameters, self._resume_time = pipeline, parameters, pipeline.time
        war, tracks, *_ = decoder.best_hypothesis
        self._open_turn = list(tracks) if war.turn.cards else []
        self._is_turn_decided = war.phase in TURN_END_BY_PHASE
        self._has_checked_table = False
        self._spread_time: float | None = None
        self.is_caught_up = False
        decoder.handling.expects_unrecorded_casualties = True

    def update(self, decoder: WarDecoder) -> tuple[Card, ...]:
        """Return the casualties that the record lacks, once the spread has stopped changing."""
        time, handling = self._pipeline.time, decoder.handling
        if not self._has_checked_table and time - self._resume_time > self._parameters.resume_seconds:
            self._check_table(decoder)
            return ()
        spreads = (group for group in reversed(handling.groups) if group.activity is Activity.CATCHING_UP)
        if (spread := next(spreads, None)) is None:
            return ()
        arrival_time = spread.extent.last_arrival_time
        if spread.extent.last_seen_time < self._resume_time or arrival_time == self._spread_time:
            if self.is_caught_up and not spread.is_in_view(time):
                handling.expects_unrecorded_casualties = False
            return ()
        if time - arrival_time < self._parameters.settled_spread_seconds:
            return ()
        self._spread_time = arrival_time
        placements = (placement for placement, log_odds in spread.log_odds.items() if log_odds > 0)
        tracks = (track for placement in placements for track in (placement.first, placement.last))
        cards = {track.card: None for track in tracks if self._is_legible(track)}
        # Other handled cards, such as a deck, do not include most of the known casualties.
        if 2 * len(decoder.war.dead.intersection(cards)) < len(decoder.war.dead) - len(self._open_turn):
            return ()
        self._verify_open_turn(decoder, set(cards))
        new_cards = tuple(card for card in cards if card not in decoder.war.dead)
        if not _can_resync(decoder.war, new_cards):
            return ()
        self.is_caught_up = True
        return new_cards if reports.unexplained(decoder.war, new_cards) else ()

    def _is_legible(self, track: Track) -> bool:
        """A card in a fan shows one index, so its track is never strong."""
        has_lasted = track.duration >= self._parameters.legible_seconds
        return track.is_confident and (track.is_strong or (has_lasted and not track.is_false_positive))

    def _check_table(self, decoder: WarDecoder) -> None:
        """Compare the first frames after the interruption with the last before it."""
        self._has_checked_table = True
        if any(track.latest.is_visible and track.is_near(track.latest) for track in self._open_turn):
            self._open_turn = []
        elif self._open_turn and not self._is_turn_decided:
            self._discard_open_turn(decoder)
        # A Boneyard that is kept face up in view needs no spreading.
        boneyard = [track for track in self._pipeline.manager.active if track.is_in_boneyard]
        if any(track.start_time >= self._resume_time for track in boneyard):
            decoder.handling.add_seeds(Activity.CATCHING_UP, boneyard)
            decoder.decode_tracks()

    def _verify_open_turn(self, decoder: WarDecoder, boneyard: set[Card]) -> None:
        """A Concede was assumed. If its loser is not in the Boneyard, a Challenge was missed."""
        if any(track.card in decoder.war.dead and track.card not in boneyard for track in self._open_turn):
            self._discard_open_turn(decoder)

    def _discard_open_turn(self, decoder: WarDecoder) -> None:
        if all(track in decoder.uncommitted for track in self._open_turn):
            decoder.drop_tracks(self._open_turn)
            decoder.decode_tracks()
        self._open_turn = []


def _can_resync(war: War, cards: tuple[Card, ...]) -> bool:
    try:
        reports.resync(war, cards)
    except RuleError:
        return False
    return True
