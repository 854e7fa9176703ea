"""Resolves an open question about a card's identity from a later card: an army has each card once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.war import Phase, War
from scanner.detection.voting import MIN_SIGHTING_CONFIDENCE
from scanner.tracking.decoding.deck_order import count_cards_above
from scanner.tracking.decoding.hypothesis import Anomaly, Role, Step, collect_moves, get_current_turn
from scanner.tracking.decoding.moves import WarMove, is_legal, show_card
from scanner.tracking.decoding.questions import NOT_PLAYED, WHICH_CARD, Question, ask_about_anomaly
from scanner.tracking.tracks.track import Track

MIN_EARLY_DRAW_COUNT = 3
"""One missed card can make a survivor return earlier by less than this."""


def list_candidates(question: Question) -> list[tuple[str, Card]]:
    """Return the label and the card of each answer, if `question` is about the identity of a played card."""
    default = question.default_role
    if question.text != WHICH_CARD or default is None:
        return []
    roles = ((label, role) for label, role in question.answers.items() if role)
    return [(label, role.card) for label, role in roles if role._replace(card=default.card) == default]


def _list_results(war: War, moves: Iterable[WarMove]) -> Iterator[tuple[Phase, Side | None] | None]:
    """Yield the phase and the winner after each of the turn's `moves`, and None for an illegal one."""
    turn_count = len(war.history)
    for move in moves:
        if not isinstance(move, Card) or len(war.history) > turn_count:
            return
        if not is_legal(war, move):
            yield None
            return
        war = show_card(war, move)
        yield war.phase, get_current_turn(war).winner


def can_defer_identity(steps: Sequence[Step]) -> bool:
    """Whether the uncertain card of `steps[0]` is one of two, with which its turn has the same result.

    The other card is usually drawn later in the War, which resolves the question without the players.
    """
    step, track = steps[0], steps[0].track
    if step.anomaly is not Anomaly.LOW_CONFIDENCE or track.presence < MIN_SIGHTING_CONFIDENCE:
        return False
    cards = [card for _, card in list_candidates(ask_about_anomaly(step))]
    if len(cards) != 2 or steps[-1].hypothesis.war.turn.unpaired_card is cards[0]:
        return False
    first, second = (
        list(_list_results(step.war_at_play, (card, *collect_moves(steps[1:])))) for card in cards
    )
    return first == second


def drop_relabelled(
    alternatives: Iterable[list[Step]], roles: Mapping[Track, Role | None]
) -> list[list[Step]]:
    """Omit the `alternatives` in which a track has its role in `roles`, but as another card."""

    def is_relabelled(step: Step) -> bool:
        role = roles.get(step.track)
        return bool(role and step.role and step.role != role and step.role._replace(card=role.card) == role)

    return [steps for steps in alternatives if not any(map(is_relabelled, steps))]


def _is_unavailable(war: War, card: Card, turn_index: int, is_order_kept: bool) -> bool:
    """Whether `card` cannot be drawn in `war`, because it was played in the turn at `turn_index`."""
    if any(card in turn.cards for turn in war.turns[turn_index + 1 :]):
        return False
    return card in war.dead or (is_order_kept and count_cards_above(war, card, 0) >= MIN_EARLY_DRAW_COUNT)


def find_proven_answer(
    questions: Sequence[Question], step: Step, is_order_kept: bool
) -> tuple[Question, str] | None:
    """Return a question and its answer, if the card of `step` cannot also have been played then.

    `is_order_kept` is false if the players seem to shuffle their survivors.
    """
    track, war = step.track, step.war_at_play
    is_drawn = step.role is not None or step.anomaly is Anomaly.DEAD_CARD
    is_suit_doubtful = track.is_suit_unreliable and track.confidence < track.parameters.max_confidence
    if is_suit_doubtful or not (is_drawn and track.is_confident and track.is_strong):
        return None
    for question in questions:
        role = question.default_role
        if (
            role is None
            or track is question.track
            or not _is_unavailable(war, role.card, role.turn_index, is_order_kept)
        ):
            continue
        if (
            question.affects_order
            and question.answers.get(NOT_PLAYED, role) is None
            and role.card is track.card
        ):
            return question, NOT_PLAYED
        candidates = list_candidates(question)
        others = [label for label, card in candidates if card is not track.card]
        if len(candidates) == 2 and len(others) == 1:
            return question, others[0]
    return None
