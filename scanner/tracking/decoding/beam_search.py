"""Beam search for the lowest-cost hypotheses about a sequence of tracks."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from attrition_tabletop.war import Phase
from scanner.tracking.decoding.expansion import HypothesisExpander
from scanner.tracking.decoding.handling import HandlingDetector
from scanner.tracking.decoding.hypothesis import Hypothesis, Role
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.track import Track


class BeamSearch:
    def __init__(self, parameters: DecodingParameters, handling: HandlingDetector) -> None:
        self._parameters, self.expander = parameters, HypothesisExpander(parameters, handling)
        self._best_cost = 0.0
        self.answers: dict[Track, Role | None] = {}
        """The roles that the players have confirmed."""

    def postpone_answers(self, tracks: Iterable[Track]) -> None:
        """Move the confirmed roles of `tracks` by one turn, because a turn is inserted before them."""
        for track in tracks:
            if role := self.answers.get(track):
                self.answers[track] = role._replace(turn_index=role.turn_index + 1)

    def find_close_hypotheses(
        self, root: Hypothesis, tracks: Sequence[Track], time: float
    ) -> list[Hypothesis]:
        """Return at least those within `ambiguity_cost` of the best. It is faster than a full search."""
        parameters = self._parameters
        max_best_cost = max(root.cost, self._best_cost) + parameters.search_slack_cost
        leaves = self.find_hypotheses(root, tracks, time, max_best_cost + parameters.ambiguity_cost)
        if not leaves or leaves[0].cost > max_best_cost:
            leaves = self.find_hypotheses(root, tracks, time)
        self._best_cost = leaves[0].cost
        return leaves

    def find_hypotheses(
        self, root: Hypothesis, tracks: Sequence[Track], time: float, cost_limit: float = math.inf
    ) -> list[Hypothesis]:
        """Return hypotheses with distinct sets of roles, in ascending cost below `cost_limit`."""
        parameters, beam = self._parameters, [root]
        if not tracks:
            return beam
        for track, following in zip_longest(tracks, tracks[1:]):
            if not track.is_in_play_area and root.war.dead.issuperset(track.probabilities):
                beam = [parent.skip_track(track, 0) for parent in beam]
                continue
            children: list[Hypothesis] = []
            max_cost = cost_limit
            for parent in beam:
                children += self._extend(parent, track, max_cost)
                best_cost = min((child.cost for child in children if not child.deferred), default=max_cost)
                max_cost = min(max_cost, best_cost + parameters.beam_cost)
            # A hand can occlude a card until after the next one has been detected.
            gap = following.start_time - track.start_time if following else math.inf
            if gap < parameters.max_swap_seconds and track.log_odds > 0:
                children += [
                    parent.defer_track(track, parameters.swap_cost)
                    for parent in beam
                    if not (
                        parent.deferred or track.card in parent.war.dead or track.card in parent.war.table
                    )
                ]
            beam = self._prune([child for child in children if child.cost < cost_limit])
        leaves = (leaf for leaf in beam if not leaf.deferred)
        return self._prune([leaf.add_cost(self._compute_unpaired_cost(leaf, time)) for leaf in leaves])

    def _assign(self, parent: Hypothesis, track: Track, max_cost: float) -> Iterator[Hypothesis]:
        if track not in self.answers:
            yield from self.expander.expand_hypothesis(parent, track, max_cost)
            return
        role = self.answers[track]
        for child in self.expander.expand_hypothesis(parent, track, math.inf, role.card if role else None):
            cost = self._parameters.contradicted_answer_cost * (child.list_steps(parent)[0].role != role)
            yield child.set_anomaly(None)._replace(cost=parent.cost + cost)

    def _extend(self, parent: Hypothesis, track: Track, max_cost: float) -> Iterator[Hypothesis]:
        deferred = parent.deferred
        if deferred is None:
            if parent.cost < max_cost:
                yield from self._assign(parent, track, max_cost)
            return
        gap = track.start_time - deferred.start_time
        gap_cost = self._parameters.swap_cost_per_second * gap
        if gap >= self._parameters.max_swap_seconds or parent.cost + gap_cost >= max_cost:
            return
        for child in self._assign(parent, track, max_cost - gap_cost):
            if child.assignment_hash == parent.assignment_hash:
                yield child
            elif child.war.phase is not Phase.OVER and child.cost + gap_cost < max_cost:
                leaves = self._assign(child.add_cost(gap_cost)._replace(deferred=None), deferred, max_cost)
                yield from (leaf for leaf in leaves if leaf.assignment_hash != child.assignment_hash)

    def _compute_unpaired_cost(self, leaf: Hypothesis, time: float) -> float:
        if not leaf.tracks or leaf.tracks[-1].card is not leaf.war.turn.unpaired_card:
            return 0
        track = leaf.tracks[-1].latest
        removal_time = (leaf.tracks[-1].latest_unmoved if track.is_in_boneyard else track).bare_time
        if time - removal_time > self._parameters.abandoned_seconds:
            return self._parameters.abandoned_cost
        return 0 if track.is_visible or track.is_strong else self._parameters.weak_unpaired_cost

    def _prune(self, hypotheses: list[Hypothesis]) -> list[Hypothesis]:
        hypotheses.sort(key=lambda hypothesis: hypothesis.cost)
        if (best := next((hypothesis for hypothesis in hypotheses if not hypothesis.deferred), None)) is None:
            return hypotheses
        kept: dict[tuple[int, Track | None], Hypothesis] = {(best.assignment_hash, None): best}
        for hypothesis in hypotheses:
            is_full = len(kept) == self._parameters.max_hypothesis_count
            if is_full or hypothesis.cost > best.cost + self._parameters.beam_cost:
                break
            kept.setdefault((hypothesis.assignment_hash, hypothesis.deferred), hypothesis)
        return list(kept.values())
