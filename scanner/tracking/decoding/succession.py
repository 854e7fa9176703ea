"""Follows the War that may come next, in parallel with the current one."""

import math
from collections.abc import Sequence

from attrition_tabletop.core.cards import BySide
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.colour_swap import are_colours_swapped, measure_clash_direction
from scanner.tracking.decoding.handling import HandlingDetector
from scanner.tracking.decoding.hypothesis import count_played
from scanner.tracking.decoding.war_decoder import WarDecoder
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.pipeline import TrackPipeline
from scanner.tracking.tracks.track import Track


def has_sorted_boneyard(decoder: WarDecoder, parameters: DecodingParameters) -> bool:
    """Whether most of the Boneyard has just been handled. If a card was missed, the War may be over."""
    dead, sequence = decoder.war.dead, parameters.sequence
    min_count = max(sequence.min_sorted_card_count, sequence.sorted_boneyard_fraction * len(dead))
    return (
        len(dead.intersection(member.first.card for member in decoder.handling.groups[-1].members))
        >= min_count
    )


def _list_directions(decoder: WarDecoder) -> list[complex]:
    return list(filter(None, map(measure_clash_direction, decoder.best_steps)))


class Successor:
    """The hypothesis that the cards from now on belong to a new War."""

    def __init__(
        self, previous: WarDecoder, pipeline: TrackPipeline, parameters: DecodingParameters, can_swap: bool
    ) -> None:
        self._previous, self._parameters = previous, parameters.sequence
        directions = [*pipeline.layout.clash_directions, *_list_directions(previous)]
        self._old_directions = directions if can_swap else []
        self._old_dead = previous.war.dead
        self.follows_end = previous.war.phase is Phase.OVER
        self.has_swapped_colours = False
        handling = HandlingDetector(parameters.handling, pipeline.manager.active)
        self.decoder = WarDecoder(self._create_war(), pipeline, parameters, handling, previous.can_revise)
        self.decoder.opening.follows_handling = self.decoder.holds_commits = True
        self._pending: list[Track] = []
        self.is_decoding = self.follows_end
        may_go_on = self.follows_end and bool(previous.history.order.error_turn_indices)
        self._late_tracks = list(previous.best_hypothesis.tracks) if may_go_on else []
        """The cards of turns that continue the previous War, whose faulty record has ended too early."""

    def add_tracks(self, reported: Sequence[Track]) -> None:
        """While the previous War goes on, decoding is deferred until one of its casualties is played."""
        reported = [track for track in reported if not self._continues_previous(track)]
        self._pending += reported
        self.is_decoding |= any(map(self._is_revived, reported))
        if self.is_decoding:
            tracks, self._pending = self._pending, []
            self.decoder.add_tracks(tracks)

    def _continues_previous(self, track: Track) -> bool:
        """The previous War is over after a pause, or once its casualties are being sorted."""
        late, parameters = self._late_tracks, self._parameters
        end_time = max((old.end_time for old in late), default=-math.inf)
        revived = {old.card for old in late if self._is_revived(old) and not old.was_played}
        if (
            track.start_time - end_time > parameters.empty_table_seconds
            or len(revived) >= parameters.min_sorted_card_count
        ):
            late.clear()
            return False
        if not track.is_in_boneyard:
            late.append(track)
        return True

    @property
    def is_visible(self) -> bool:
        """Whether its moves are published. They can still be retracted."""
        return self.follows_end and bool(self.decoder.war_moves)

    @property
    def is_confirmed(self) -> bool:
        has_ended = self.follows_end or len(self.list_revived_turns()) > 1
        return has_ended and self.decoder.opening.is_established and bool(self.decoder.war_moves)

    @property
    def is_refuted(self) -> bool:
        if self.follows_end != (self._previous.war.phase is Phase.OVER):
            return True
        if self.follows_end:
            return False
        steps = [
            step for step in self._previous.best_steps if step.track.start_time >= self.decoder.start_time
        ]
        return count_played(steps) >= self._parameters.restart_card_count * max(
            1, len(self.list_revived_turns())
        )

    def list_revived_turns(self) -> set[int]:
        """Return the indices of the turns that have a card of the previous War's Boneyard."""
        steps = (step for step in self.decoder.best_steps if step.track.is_on_top and step.anomaly is None)
        return {step.role.turn_index for step in steps if step.role and self._is_revived(step.track)}

    def _is_revived(self, track: Track) -> bool:
        is_put_down = not track.is_in_boneyard and track.placement.source is None
        return (
            track.card in self._old_dead
            and is_put_down
            and not self._previous.handling.is_probably_handled(track)
        )

    def update_initial_war(self) -> None:
        """The reserves depend on the previous War and on who has which colour."""
        # The previous War may have taken back a casualty.
        self._old_dead &= self._previous.war.dead
        if directions := _list_directions(self.decoder):
            min_agreement = self._parameters.min_direction_agreement
            self.has_swapped_colours = are_colours_swapped(self._old_directions, directions, min_agreement)
        if (war := self._create_war()) != self.decoder.initial_war:
            self.decoder.set_initial_war(war)
            self.decoder.decode_tracks()

    def _create_war(self) -> War:
        reserves, rules = self._previous.war.reserves, self._previous.war.rules
        return War(
            reserves=BySide(*reversed(reserves)) if self.has_swapped_colours else reserves, rules=rules
        )
