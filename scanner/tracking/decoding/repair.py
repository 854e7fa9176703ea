"""Answers a question about a missed, false or misread card, once the deck order allows only one answer."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from attrition_tabletop.core.cards import Card
from attrition_tabletop.war import Phase
from scanner.tracking.decoding.hypothesis import Anomaly, Role, Step
from scanner.tracking.decoding.moves import begin_next_clash
from scanner.tracking.decoding.record import RecordedTurn, get_start_time, is_consistent, split_into_turns
from scanner.tracking.parameters import DecodingParameters
from scanner.tracking.tracks.track import InferredTrack, Track


class Repair(NamedTuple):
    first_track: Track
    """The steps from this track on must be decoded again."""
    track: Track
    """The missed card, which is inferred, or the false or misread one."""
    role: Role | None
    """The correct role of `track`."""
    adds_turn: bool = False


def is_clue(step: Step) -> bool:
    """Whether `step` plays a weak track, or shows in the Boneyard the card that has just won a Clash."""
    track, war = step.track, step.war_before
    if step.role:
        return track.log_odds < 0
    has_won = war.may_challenge is track.card.side.enemy and track.card in war.table
    return has_won and track.is_in_boneyard and track.is_on_top


def _relabel_card(step: Step, turn: RecordedTurn, later: Sequence[RecordedTurn]) -> Repair | None:
    assert step.role
    old = step.role.card
    cards = [
        new
        for new in step.track.probabilities
        if new is not old
        and is_consistent(turn.war_before, [new if card is old else card for card in turn.cards], later)
    ]
    return Repair(step.track, step.track, step.role._replace(card=cards[0])) if len(cards) == 1 else None


def _remove_reinforcement(step: Step, turn: RecordedTurn, later: Sequence[RecordedTurn]) -> Repair | None:
    is_last_card = step.role and step.role.phase is Phase.CHALLENGE and step is turn.steps[-1]
    if is_last_card and is_consistent(turn.war_before, turn.cards[:-1], later):
        return Repair(step.track, step.track, None)
    return None


def _list_insertions(turn: RecordedTurn, clash_seconds: float) -> Iterator[tuple[int, Card]]:
    """Yield the index and the card of each third card that a turn of two may lack."""
    war, (first, second) = turn.war_after, turn.tracks
    if second.start_time - first.start_time > clash_seconds:
        # `second` may be the Reinforcement.
        yield from ((1, card) for card in war.rules.armies.of(second.card.side))
    if (loser := war.may_challenge) and not second.follows_unread_object:
        yield from ((2, card) for card in war.rules.armies.of(loser))


def _add_third_card(
    step: Step, turn: RecordedTurn, later: Sequence[RecordedTurn], clash_seconds: float
) -> Repair | None:
    """The card of `step` is preferred. Any other must be the only one that fits."""
    cards, tracks = turn.cards, turn.tracks
    if len(cards) != 2 or turn.war_before.turn.cards or not all(track.is_confident for track in tracks):
        return None
    is_later = step.track.start_time > tracks[-1].latest_unmoved.end_time
    if is_later and any(step.track.is_near(track, 2) for track in tracks):
        # It came to the same position after the turn was cleared, so it belongs to another turn.
        return None
    insertions = [
        (index, card)
        for index, card in _list_insertions(turn, clash_seconds)
        if is_consistent(turn.war_before, (*cards[:index], card, *cards[index:]), later)
    ]
    insertions = [(index, card) for index, card in insertions if card is step.track.card] or insertions
    if len(insertions) != 1:
        return None
    ((index, card),) = insertions
    times = [*(track.start_time for track in tracks), min(tracks[-1].end_time, get_start_time(later))]
    inferred = InferredTrack(card, tracks[1], (times[index - 1] + times[index]) / 2, cost=0)
    phase = Phase.CHALLENGE if index == 2 else Phase.CLASH
    return Repair(tracks[1], inferred, Role(card, turn.turn_index, phase, 0))


def _add_opponent(step: Step, later: Sequence[RecordedTurn]) -> Repair | None:
    track, war = step.track, begin_next_clash(step.war_before)
    if step.anomaly is not Anomaly.UNEXPLAINED or track.is_in_boneyard or not track.is_confident:
        return None
    if war is None:
        return None
    army = war.rules.armies.of(track.card.side.enemy)
    cards = [card for card in army if is_consistent(war, (track.card, card), later)]
    if len(cards) != 1:
        return None
    inferred = InferredTrack(cards[0], track, (track.start_time + track.end_time) / 2, cost=0)
    return Repair(track, inferred, Role(cards[0], len(war.history), Phase.CLASH, 0), adds_turn=True)


def find_repair(step: Step, turns: Sequence[RecordedTurn], parameters: DecodingParameters) -> Repair | None:
    """Return the change at `step` that makes the later `turns` follow the deck order, if there is one."""
    count = sum(turn.start_time <= step.track.start_time for turn in turns)
    later = turns[count:]
    if repair := _add_opponent(step, later):
        return repair
    if not count or turns[count - 1].turn_index != step.turn_index:
        return None
    turn = turns[count - 1]
    if step.role and not step.track.is_confident:
        return _relabel_card(step, turn, later) or _remove_reinforcement(step, turn, later)
    return _remove_reinforcement(step, turn, later) or _add_third_card(
        step, turn, later, parameters.handling.clash_seconds
    )


def may_have_extra_card(steps: Sequence[Step], turn_index: int) -> bool:
    """Whether this turn may include the previous turn's Reinforcement, seen only where it was put away.

    The deck order does not show that, because the same cards are drawn.
    """
    turns = (turn for turn in split_into_turns(steps) if turn.turn_index == turn_index)
    return any(
        turn.result.challenger is track.card.side and not track.is_in_play_area
        for turn in turns
        for track in turn.tracks[:2]
    )
