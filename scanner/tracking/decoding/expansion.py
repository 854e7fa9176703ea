"""Extends a hypothesis by one track in every legal way, and computes the cost of playing the track."""

import math
from collections.abc import Iterator
from operator import itemgetter

from attrition_tabletop.core.cards import Card
from attrition_tabletop.war import Phase, War
from scanner.detection.voting import MIN_SIGHTING_CONFIDENCE
from scanner.tracking.decoding.deck_order import count_cards_above, measure_order_error
from scanner.tracking.decoding.handling import HandlingDetector
from scanner.tracking.decoding.hypothesis import Anomaly, Hypothesis, get_last_turn
from scanner.tracking.decoding.moves import TURN_END_BY_PHASE, end_turn, is_legal
from scanner.tracking.decoding.skip_costs import SkipCosts
from scanner.tracking.decoding.weak_reinforcement import compute_log_odds
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.status import TrackStatus, find_concurrent, get_statuses
from scanner.tracking.tracks.track import Track, swap_suit

PRESENT, MOVED, OCCLUDED, LOST, REMOVED = TrackStatus


def _can_be_drawn(war: War, card: Card) -> bool:
    return card not in war.dead and not measure_order_error(war, card)


def _has_low_confidence(war: War, track: Track, card: Card) -> bool:
    """Whether `track` may be another card, after excluding the cards that cannot be drawn in `war`."""
    chain = [new for new in track.iterate_chain() if new.card is card and new.starts_soon_after(track)]
    has_conflict = track.conflicting_track and not track.conflicting_track.has_both_ends
    is_conflicted = has_conflict and all(other.presence < track.parameters.max_confidence for other in chain)
    if is_conflicted or track.may_be_other_suit:
        alternative = swap_suit(card)
        if alternative not in war.table and _can_be_drawn(war, alternative):
            return True
    if any(other.is_confident for other in chain):
        return False
    total = sum(p for other, p in track.probabilities.items() if other is card or _can_be_drawn(war, other))
    return track.presence * track.probabilities[card] / total < MIN_SIGHTING_CONFIDENCE


def _was_in_boneyard(track: Track, new: Track) -> bool:
    """Whether the card of `track` had been moved to the Boneyard before `new` started."""
    current = find_concurrent(track, new) if track.is_in_play_area else None
    return current is not None and current.is_in_boneyard and current.start_time < new.start_time


class HypothesisExpander:
    def __init__(self, parameters: DecodingParameters, handling: HandlingDetector) -> None:
        self._handling = handling
        self._costs, self._skip_costs = parameters.costs, SkipCosts(parameters.costs)
        self._reaction_seconds = parameters.reaction_seconds
        self.is_order_kept = True
        """False once the players seem to shuffle their survivors."""

    def expand_hypothesis(
        self, parent: Hypothesis, track: Track, max_cost: float, answered_card: Card | None = None
    ) -> Iterator[Hypothesis]:
        """Yield the children of `parent`. Those whose total cost exceeds `max_cost` may be omitted."""
        war, probabilities = parent.war, {answered_card: 1.0} if answered_card else track.probabilities
        if not track.is_in_play_area and war.dead.issuperset(probabilities):
            yield parent.skip_track(track, 0)
            return
        labels = [(card, -math.log(probability)) for card, probability in probabilities.items()]
        card_log_odds = compute_log_odds(parent, track)
        skips = [self._skip_costs.compute(parent, track, card_log_odds, *label) for label in labels]
        cost, anomaly = min(skips, key=itemgetter(0))
        if anomaly is Anomaly.DEAD_CARD and self._handling.is_among_casualties(track):
            anomaly = None
        log_odds, group = self._handling.memberships.get(track.placement, (-math.inf, None))
        if group and group.can_include(war, track):
            cost, anomaly = min((cost, anomaly), (max(0, -log_odds), None), key=itemgetter(0))
        elif group and group.is_boneyard and log_odds > 0 and cost > self._costs.living_in_spread:
            anomaly = Anomaly.LIVING_IN_SPREAD
            if track.is_in_play_area and track.is_on_top:
                # It is more probably a card of a Clash that is open during the spread.
                log_odds = -math.inf
            else:
                cost = self._costs.living_in_spread
        else:
            log_odds = -math.inf
        yield parent.skip_track(track, cost, anomaly)
        if war.phase is Phase.OVER:
            return
        track_cost = self._compute_track_cost(parent, track, card_log_odds) + max(0, log_odds)
        for card, prior_cost in labels:
            label_cost = prior_cost + self._costs.other_card_due * self._is_other_card_due(war, track, card)
            if card not in war.dead and parent.cost + label_cost + track_cost < max_cost:
                for child in self._play_card(parent, track, card, label_cost + track_cost):
                    if not answered_card and _has_low_confidence(war, track, card):
                        child = child.set_anomaly(Anomaly.LOW_CONFIDENCE)
                    yield from self._pair_last_card(child, parent.tracks, track)
        if anomaly is Anomaly.DEAD_CARD and (alternative := swap_suit(track.card)) not in probabilities:
            for child in self._play_card(parent, track, alternative, self._costs.wrong_suit):
                yield child.set_anomaly(Anomaly.WRONG_SUIT)

    def _is_other_card_due(self, war: War, track: Track, card: Card) -> bool:
        """Whether the deck order contradicts `card`, but allows another candidate of `track`."""
        if track.is_confident or not self.is_order_kept or not measure_order_error(war, card):
            return False
        return any(other.side is card.side and _can_be_drawn(war, other) for other in track.probabilities)

    def _compute_track_cost(self, parent: Hypothesis, track: Track, log_odds: float) -> float:
        """Return the cost of playing `track` as any card."""
        costs = self._costs
        cost = max(0.0, -2 * log_odds) + costs.static * track.is_static
        # Casualties may be turned straight onto the Boneyard, and a large Battle may extend up to it.
        if track.is_in_boneyard and not (track.is_strong and parent.war.phase is Phase.CASUALTIES):
            is_beside = track.is_on_top and track.is_confident and not track.has_outlasted_turn
            cost += costs.beside_boneyard if is_beside else costs.inside_boneyard
        if not track.is_confident and any(map(track.coincides_with, parent.tracks)):
            cost += costs.stacked
        return cost

    def _play_card(self, parent: Hypothesis, track: Track, card: Card, cost: float) -> Iterator[Hypothesis]:
        """Yield `card` as the next card of the open turn, and as the first card of a new turn."""
        war = parent.war
        if is_legal(war, card):
            if war.turn.unpaired_card:
                yield self._check_order(self._complete_pair(parent, track, card, cost), war, card)
            else:
                compute_cost = self._compute_same_turn_cost if war.turn.cards else self._compute_new_turn_cost
                child = parent.play_track(track, card, cost + compute_cost(parent, track))
                child = self._check_order(child, war, card)
                is_late = war.phase is Phase.CHALLENGE and any(
                    _was_in_boneyard(old, track) for old in parent.tracks
                )
                yield child.set_anomaly(Anomaly.NOT_TOGETHER) if is_late else child
        if war.phase in TURN_END_BY_PHASE and (card not in war.table or card.side is war.turn.winner):
            ended = end_turn(war)
            if is_legal(ended, card):
                partial_cost = self._costs.partial_casualties * bool(war.turn.hidden)
                cost += self._compute_new_turn_cost(parent, track) + partial_cost
                if card in war.table and track.previous and track.continues(track.previous):
                    cost += self._costs.not_picked_up
                yield self._check_order(parent.play_track(track, card, cost, ended), ended, card)

    def _check_order(self, child: Hypothesis, war: War, card: Card) -> Hypothesis:
        if not measure_order_error(war, card):
            return child
        if card in get_last_turn(war).cards and count_cards_above(war, card, 0):
            return child.add_cost(self._costs.immediate_return).set_anomaly(Anomaly.IMMEDIATE_RETURN)
        return child.add_cost(self._costs.out_of_order)

    def _compute_new_turn_cost(self, parent: Hypothesis, track: Track) -> float:
        war, costs, recent = parent.war, self._costs, parent.tracks[-4:]
        # The only card of an army may stay on the table between turns, so its status is no evidence.
        cost = sum(
            costs.turn_cleared[status]
            for old, status in zip(recent, get_statuses(recent, track), strict=True)
            if war.army_sizes.of(old.card.side) > 1 or old.card in war.dead
        )
        is_too_fast = bool(recent) and abs(track.start_time - recent[-1].start_time) < self._reaction_seconds
        return min(cost, 2 * costs.turn_cleared[PRESENT]) + 2 * costs.too_fast * is_too_fast

    def _compute_same_turn_cost(self, parent: Hypothesis, track: Track) -> float:
        """Return the cost of a Reinforcement, a layer's first champion or a hidden casualty."""
        war, costs, tracks = parent.war, self._costs, parent.tracks
        if not tracks:
            return 0
        is_too_fast = track.start_time - tracks[-1].start_time < self._reaction_seconds
        cost = costs.too_fast * (is_too_fast and not war.turn.hidden)
        if war.phase is Phase.CHALLENGE:
            cost += sum(costs.turn_continues[status] for status in get_statuses(tracks, track))
            return cost + self._compute_last_card_return_cost(parent, track)
        if war.phase is Phase.CASUALTIES:
            # Some players show the casualties one at a time, after removing the other cards.
            present_count = get_statuses(tracks, track).count(PRESENT) + bool(war.turn.hidden)
            return cost + costs.casualty[2 if track.is_in_boneyard else min(2, present_count)]
        return cost

    def _compute_last_card_return_cost(self, parent: Hypothesis, reinforcement: Track) -> float:
        """If an army's only card reappears together with another card, the two may be a new Clash."""
        war, costs, cost = parent.war, self._costs, 0.0
        for track in parent.tracks:
            current = find_concurrent(track, reinforcement)
            if not current or current is track or not current.previous:
                continue
            if war.army_sizes.of(current.card.side) == 1:
                is_together = abs(current.start_time - reinforcement.start_time) < 2 * self._reaction_seconds
                if is_together and current.follows_gap and not current.coincides_with(current.previous):
                    # If no corner was bare, a hand may only have covered and pushed it.
                    was_lifted = current.previous.partly_bare_time < current.start_time
                    cost += costs.simultaneous_return * (1 if was_lifted else 0.5)
                # When `current` is assigned, the turn will be over, so its cost is added now.
                if current is parent.deferred or current.start_time >= reinforcement.start_time:
                    cost += self._skip_costs.compute_survivor_cost(
                        war, current, current.card, current.previous
                    )
        return cost

    def _complete_pair(self, parent: Hypothesis, track: Track, card: Card, cost: float) -> Hypothesis:
        """Play the second card of a Clash, or the second champion. Both must be on the table together."""
        if not parent.tracks or parent.war.turn.unpaired_card not in parent.tracks[-1].probabilities:
            return parent.play_track(track, card, cost)
        costs, first = self._costs, parent.tracks[-1]
        cost += costs.far_pair * min(
            1, max(0, first.measure_distance(track) / track.parameters.pair_distance - 1)
        )
        previous = track.previous if track.was_put_down_again else None
        if previous and previous.end_time > first.start_time + 2 * self._reaction_seconds:
            cost += costs.second_attempt
        if current := find_concurrent(first, track):
            cost += costs.second_attempt * (current is not first and current.was_put_down_again)
            child = parent.play_track(track, card, cost)._replace(
                tracks=(*parent.tracks[:-1], current, track)
            )
            was_removed = first.bare_time < track.start_time and not first.is_near(current)
            if current is not first and current.is_in_boneyard and was_removed:
                child = child.add_cost(costs.put_away)
            elif current is not first and (current.is_in_boneyard or was_removed):
                child = child.add_cost(costs.turn_continues[MOVED])
            # A champion of a large Battle may be next to the Boneyard, but a Clash card should not be.
            is_apart = parent.war.phase is Phase.CLASH and current.is_in_boneyard is not track.is_in_boneyard
            child = child.add_cost(costs.inside_boneyard * is_apart)
            is_apart |= current is not first and current.is_in_boneyard
            return child.set_anomaly(Anomaly.NOT_TOGETHER) if is_apart else child
        (status,) = get_statuses([first], track)
        if status is OCCLUDED or (status is LOST and track.is_visible):
            return parent.play_track(track, card, cost + costs.turn_continues[status] + 1)
        cost += costs.not_together_per_second * max(0, track.start_time - first.latest_unmoved.bare_time)
        return parent.play_track(track, card, cost + costs.not_together).set_anomaly(Anomaly.NOT_TOGETHER)

    def _pair_last_card(self, child: Hypothesis, old: tuple[Track, ...], track: Track) -> list[Hypothesis]:
        """An army of one card plays it in every Clash, and its owner may leave it on the table."""
        war, costs = child.war, self._costs
        if war.phase is Phase.CLASH and war.turn.unpaired_card and war.army_sizes.of(war.awaiting[0]) == 1:
            for survivor in old:
                current = find_concurrent(survivor, track)
                if current and current.start_time < track.start_time and is_legal(war, survivor.card):
                    # If the loser's card is also still there, nothing indicates that a new turn has begun.
                    statuses = {
                        status
                        for other, status in zip(old, get_statuses(old, track), strict=True)
                        if other is not survivor
                    }
                    cost = 0 if statuses & {REMOVED, MOVED} else costs.turn_cleared[PRESENT]
                    paired = child.play_track(current, survivor.card, costs.not_picked_up + cost)
                    return [paired, child.add_cost(costs.last_card_unplayed + cost)]
        return [child]
