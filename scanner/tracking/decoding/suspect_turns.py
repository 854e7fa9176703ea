"""Ranks the turns in which the record may be wrong, once the deck order has shown that it is.

A turn is suspect if cards near it in time have no role, if it has a long pause, and if one more card in it
would restore the order.
"""

import math
from collections.abc import Container, Iterator, Sequence
from heapq import nlargest
from itertools import combinations, pairwise

from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.war import Phase
from scanner.tracking.decoding.hypothesis import get_last_turn
from scanner.tracking.decoding.record import RecordedTurn, get_start_time, is_consistent
from scanner.tracking.parameters import OrderParameters
from scanner.tracking.tracks.track import Track


def _weigh_pauses(turn: RecordedTurn, side: Side, parameters: OrderParameters) -> Iterator[float]:
    """Yield the weighted seconds after each card of `turn`. An undetected card lengthens a pause."""
    end_time = min(track.latest_unmoved.end_time for track in turn.tracks[-2:])
    times = [*(track.start_time for track in turn.tracks), end_time]
    for step, (start, end) in zip(turn.steps, pairwise(times), strict=True):
        war = step.hypothesis.war
        can_play = war.turn.cards and side in war.awaiting
        is_dealing = war.phase is Phase.BATTLE and not war.turn.unpaired_card
        yield (end - start) * (1 if can_play and not is_dealing else parameters.unlikely_pause_weight)


def _resemble_clash(
    first: Track, second: Track, others: Sequence[Track], parameters: OrderParameters
) -> bool:
    """Whether a red and a black card were on the table together, while hardly any of the `others` came."""
    start_time, end_time = second.start_time, min(first.end_time, second.end_time)
    if first.card.side is second.card.side or end_time - start_time < first.parameters.brief_seconds:
        return False
    margin = parameters.quiet_seconds
    arrival_count = sum(
        first.start_time - margin < other.start_time < start_time + margin for other in others
    )
    return arrival_count == 2


def _weigh_unused_tracks(turn: RecordedTurn, tracks: Sequence[Track], parameters: OrderParameters) -> float:
    """Return the log odds that `tracks`, which have no role, include a played card."""
    war = turn.war_before
    known = {*war.dead, *get_last_turn(war).cards, *turn.cards}
    placed = [track for track in tracks if track.is_newly_placed and track.log_odds > 0]
    living = [track for track in placed if track.card not in known]
    pairs = combinations((track for track in living if track.is_on_top), 2)
    if any(_resemble_clash(*pair, placed, parameters) for pair in pairs):
        return parameters.unused_clash_log_odds
    return parameters.unused_card_log_odds * bool(living)


def _weigh_doubt(
    turn: RecordedTurn,
    later: Sequence[RecordedTurn],
    nearby: Sequence[Track],
    doubted: Container[Track],
    parameters: OrderParameters,
) -> float:
    """Return the log odds from a question, an uncertain card or a high cost, in `turn` or as it ended."""
    has_question = any(track in doubted for track in (*turn.tracks, *nearby))
    if has_question or not all(track.is_confident for track in turn.tracks):
        return parameters.doubt_log_odds
    cost = max(step.cost for step in (*turn.steps, *(following.steps[0] for following in later[:1])))
    return min(parameters.doubt_log_odds, max(0, cost - parameters.usual_cost))


def _can_restore_order(turn: RecordedTurn, later: Sequence[RecordedTurn], cards: Sequence[Card]) -> bool:
    """Whether one of `cards` fits before or after the two Clash cards of `turn`, if it has no Challenge."""
    if len(turn.cards) < 2 or turn.result.challenger:
        return False
    first, second, *others = turn.cards
    for card in cards:
        ally, opponent = (first, second) if first.side is card.side else (second, first)
        for order in ((opponent, ally, card), (opponent, card, ally)):
            if is_consistent(turn.war_before, (*order, *others), later):
                return True
    return False


def find_suspect_turns(
    turns: Sequence[RecordedTurn],
    side: Side,
    indices: range,
    unused: Sequence[Track],
    doubted: Container[Track],
    parameters: OrderParameters,
) -> list[int]:
    """Return the turns of `indices` that may have displaced the deck of `side`, the most probable first.

    The `unused` tracks have no role, and are in the order of their start. The `doubted` ones have a question.
    """
    log_odds = {}
    previous_time = -math.inf
    for count, turn in enumerate(turns, 1):
        later = turns[count:]
        if turn.turn_index in indices:
            nearby = [track for track in unused if previous_time < track.start_time < get_start_time(later)]
            # A card that is drawn before the first error cannot also have been played in this turn.
            drawn = {card for other in later if other.turn_index < indices[-1] - 1 for card in other.cards}
            cards = [card for card in turn.war_before.rules.armies.of(side) if card not in drawn]
            pause_seconds = max(parameters.min_pause_seconds, *_weigh_pauses(turn, side, parameters))
            log_odds[turn.turn_index] = (
                parameters.pause_exponent * math.log(min(pause_seconds, parameters.max_pause_seconds))
                + _weigh_unused_tracks(turn, nearby, parameters)
                + _weigh_doubt(turn, later, nearby, doubted, parameters)
                + parameters.first_turn_log_odds * (turn.turn_index == 0 and bool(nearby))
                + parameters.restoring_log_odds * _can_restore_order(turn, later, cards)
            )
        previous_time = turn.tracks[-1].start_time
    return nlargest(parameters.suspect_turn_count, log_odds, key=log_odds.__getitem__)
