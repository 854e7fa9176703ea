"""The cost of skipping a track: of the hypothesis that it is not a card being played."""

import math

from attrition_tabletop.core.cards import Card
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.deck_order import count_cards_above
from scanner.tracking.decoding.hypothesis import Anomaly, Hypothesis, get_last_turn
from scanner.tracking.parameters import Costs
from scanner.tracking.tracks.status import TrackStatus, find_concurrent, get_statuses
from scanner.tracking.tracks.track import Track, swap_suit


def _compute_wrong_suit_cost(parent: Hypothesis, track: Track) -> float:
    """Return the cost of its being a card of the latest turn that has been moved and misclassified."""
    if track.is_in_play_area or track.confidence >= track.parameters.max_confidence:
        return math.inf
    sources = (old for old in parent.tracks if old.card is swap_suit(track.card))
    has_left = any(track.starts_soon_after(old.latest) and not find_concurrent(old, track) for old in sources)
    return -math.log(1 - track.confidence) if has_left else math.inf


def _is_in_play(parent: Hypothesis, track: Track) -> bool:
    """Whether `track` is where cards are played. The position of the Boneyard may not be known yet."""
    distances = map(track.measure_distance, parent.tracks)
    is_near_turn = min(distances, default=math.inf) < track.parameters.pair_distance
    return track.is_in_play_area or (is_near_turn and not track.is_in_boneyard)


def _has_living_alternative(parent: Hypothesis, track: Track, previous: Track | None) -> bool:
    """Whether `track` is a whole card that was put down among a turn's cards, and may be an unplayed one."""
    if track.is_confident or not track.has_both_ends or not _is_in_play(parent, track):
        return False
    if previous and track.start_time - previous.end_time < track.parameters.slide_seconds:
        return False
    war = parent.war
    return bool(track.probabilities.keys() - war.dead - {*war.table, *get_last_turn(war).cards})


def _resembles_challenge(parent: Hypothesis, track: Track, card: Card) -> bool:
    """Whether the loser has added a card to a turn that the rules have already ended."""
    turn = get_last_turn(parent.war)
    if track.is_in_boneyard or parent.war.turn.cards:
        return False
    if turn.layers or turn.conceded or turn.winner is not card.side.enemy:
        return False
    return len(parent.tracks) > 1 and set(get_statuses(parent.tracks, track)) == {TrackStatus.PRESENT}


def _reappeared_with_reinforcement(parent: Hypothesis, track: Track) -> bool:
    """Whether `track` is a Clash card of the Challenge that has just ended, whose cost has included it."""
    if parent.war.turn.cards or not get_last_turn(parent.war).challenger:
        return False
    return any(find_concurrent(old, parent.tracks[-1]) is track for old in parent.tracks[:-1])


class SkipCosts:
    def __init__(self, costs: Costs) -> None:
        self._costs = costs

    def compute(
        self, parent: Hypothesis, track: Track, log_odds: float, card: Card, label_cost: float
    ) -> tuple[float, Anomaly | None]:
        """Return the lower cost of two cases: `track` is `card` but is not played, or it is no card."""
        war, costs, last_turn = parent.war, self._costs, get_last_turn(parent.war)
        previous = track.previous if card is track.card else None
        max_cost = costs.single_frame if track.is_tentative else costs.unexplained
        no_card_cost = max(0.0, min(log_odds, max_cost))
        if card in last_turn.cards and _has_living_alternative(parent, track, previous):
            # The last turn has been cleared, so its cards are as improbable here as any casualty.
            return min(label_cost + costs.dead_card, no_card_cost), None
        if card in war.dead:
            is_recent = previous and track.starts_soon_after(previous)
            was_left = previous and is_recent and (track.is_near(previous) or not previous.is_in_boneyard)
            is_expected = was_left or card in last_turn.casualties
            if not (is_expected or war.dead.issuperset(track.probabilities)) and _is_in_play(parent, track):
                # A casualty is rarely among the cards of a turn, so a living candidate is more probable.
                return min(label_cost + costs.dead_card, no_card_cost), None
            is_misread = not track.is_confident and track.duration < track.parameters.brief_seconds
            if is_expected or is_misread or not track.is_in_play_area or no_card_cost < costs.dead_card:
                return min(label_cost, no_card_cost), None
            return label_cost + costs.dead_card, Anomaly.DEAD_CARD
        if card in last_turn.cards and _reappeared_with_reinforcement(parent, track):
            return min(label_cost, no_card_cost), None
        if card in war.table or card in last_turn.cards:
            return min(
                label_cost + self.compute_survivor_cost(war, track, card, previous), no_card_cost
            ), None
        if track.is_static:
            return 0, None
        cost = self._compute_stray_cost(war, track, card, previous, no_card_cost)
        cost = min(cost, _compute_wrong_suit_cost(parent, track))
        is_reportable = cost > costs.illegal_challenge and no_card_cost >= costs.reportable
        if is_reportable and _resembles_challenge(parent, track, card):
            cost = costs.second_challenge if last_turn.challenger else costs.illegal_challenge
            return label_cost + cost, Anomaly.ILLEGAL_CHALLENGE
        return cost, Anomaly.UNEXPLAINED if cost >= costs.reportable else None

    def compute_survivor_cost(self, war: War, track: Track, card: Card, previous: Track | None) -> float:
        """A card of this turn or the last reappears. That is free unless it could have been drawn again."""
        if card in war.table:
            has_won_battle = war.phase is Phase.CASUALTIES and card.side is war.turn.winner
            can_return = war.army_sizes.of(card.side) == 1 or (has_won_battle and not war.decks.of(card.side))
        else:
            can_return = not count_cards_above(war, card, 0)
            is_new = (
                previous is None or track.start_time - previous.end_time > track.parameters.forgotten_seconds
            )
            if is_new and track.is_on_top and track.is_in_play_area:
                # It was not seen in that turn, which has it only as a candidate of an uncertain track.
                return self._costs.put_down_again
        if previous is None or not can_return or war.phase is Phase.OVER:
            return 0
        # A small push can uncover one corner's position, but does not return the card to the same position.
        costs, is_unmoved = self._costs, track.coincides_with(previous)
        bare_time = previous.partly_bare_time if is_unmoved else previous.bare_time
        was_removed = bare_time < track.start_time or not track.starts_soon_after(previous)
        if is_unmoved:
            # A hand of the table's colour can make a position briefly appear bare.
            is_brief = card in war.table and track.start_time - bare_time < track.parameters.hand_seconds
            return was_removed * (costs.moved if is_brief else costs.put_down_again)
        if (was_removed and track.follows_gap) or not track.is_near(previous):
            return costs.put_down_again
        return costs.nudged if card in war.table and not was_removed else costs.moved

    def _compute_stray_cost(
        self, war: War, track: Track, card: Card, previous: Track | None, cost: float
    ) -> float:
        """Reduce `cost` for a living card that has a reason to be in view."""
        costs = self._costs
        if previous:
            is_unmoved = track.coincides_with(previous)
            if track.continues(previous) or (
                is_unmoved and not previous.is_strong and not previous.was_played
            ):
                # The cost of `previous` has been counted already.
                cost = min(cost, max(0.0, cost - previous.log_odds) + costs.moved * (not is_unmoved))
            elif track.is_in_boneyard and track.placement.source and not previous.is_in_boneyard:
                # It has lost to a card that was not detected.
                cost = max(0.0, cost - max(0.0, previous.log_odds))
        if track.is_in_boneyard:
            cost = min(cost, self._compute_boneyard_cost(war, track, card))
        if track.is_initial:
            cost = min(cost, costs.initial)
        return min(cost, costs.after_war) if war.phase is Phase.OVER else cost

    def _compute_boneyard_cost(self, war: War, track: Track, card: Card) -> float:
        """Cards in a pile are partly occluded and often misclassified. Only the top one shows both ends."""
        costs = self._costs
        may_be_other_suit = swap_suit(card) in war.dead or swap_suit(card) in war.table
        if not track.is_on_top:
            return 0 if may_be_other_suit else costs.boneyard_covered
        may_be_unknown_casualty = any(
            card in suspects for suspects in war.boneyard_state.list_candidate_sets(card.side)
        )
        is_certain = track.log_odds > costs.unexplained - 0.5
        if is_certain and not (may_be_unknown_casualty or may_be_other_suit):
            return math.inf
        if track.has_outlasted_turn:
            return costs.boneyard_covered
        return costs.boneyard_certain if is_certain else costs.boneyard_top
