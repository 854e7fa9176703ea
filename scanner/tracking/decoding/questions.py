"""The text and the answers of each question that the tracker asks the players."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import Phase, War
from scanner.tracking.decoding.hypothesis import Anomaly, Role, Step, get_last_turn
from scanner.tracking.decoding.moves import TURN_END_BY_PHASE
from scanner.tracking.tracks.track import Track, swap_suit

MAX_ANSWER_COUNT = 4
NOT_PLAYED = "Not played"
WHICH_CARD = "Which card was that?"
_UNDO_ADVICE = "undo to that turn and tap it in."
_PHASE_TEXTS = {
    Phase.CLASH: "in the Clash",
    Phase.CHALLENGE: "as the Reinforcement",
    Phase.BATTLE: "as a champion",
    Phase.CASUALTIES: "as a hidden casualty",
}


class Question(NamedTuple):
    text: str
    answers: dict[str, Role | None]
    """The role that each answer assigns to `track`. The first answer is the default."""
    track: Track
    advice: str | None = None
    """How the players can correct the record, if no answer does."""
    suspect_turn_indices: Sequence[int] = ()
    """The turns of the War that the question names, because one of them may be wrong."""
    affects_order: bool = False
    """Whether each other answer changes the number of cards drawn, so that the deck order can refute it."""

    @property
    def instruction(self) -> str:
        """What the players can do about it without the screen."""
        if self.advice is not None:
            return self.advice
        if self.text == WHICH_CARD:
            return "Show it to the camera again."
        roles = [(label, role) for label, role in self.answers.items() if role]
        if len({role.card for _, role in roles}) == len(roles):
            return "If so, show it to the camera again."
        return f"Show it to the camera again if it was {roles[0][0].partition(' ')[2]}."

    @property
    def default_role(self) -> Role | None:
        return next(iter(self.answers.values()))


def _format_answer(role: Role | None, roles: Sequence[Role]) -> str:
    if role is None:
        return NOT_PLAYED
    if len({other.card for other in roles}) == len(roles):
        return role.card.symbol
    is_next_turn = role.phase is Phase.CLASH and any(other.turn_index < role.turn_index for other in roles)
    return f"{role.card.symbol} {'in the next Clash' if is_next_turn else _PHASE_TEXTS[role.phase]}"


def _ask_for_role(track: Track, candidates: Sequence[Role | None]) -> Question:
    candidates = list(dict.fromkeys(candidates))[:MAX_ANSWER_COUNT]
    roles = [role for role in candidates if role]
    if len({role.card for role in roles}) > 1:
        text = WHICH_CARD
    elif len(roles) > 1:
        text = f"How was the {roles[0].card.label} played?"
    else:
        text = f"Was the {roles[0].card.label} played {_PHASE_TEXTS[roles[0].phase]}?"
    answers: dict[str, Role | None] = {}
    for role in (*candidates, None):
        answers.setdefault(_format_answer(role, roles), role)
    return Question(text, answers, track)


def _is_unconfirmed(track: Track, role: Role) -> bool:
    """One detection is enough where the rules expect a card. A Reinforcement is optional."""
    return track.needs_confirmation and (role.phase is Phase.CHALLENGE or not track.has_stayed)


def _count_draws(steps: Sequence[Step], side: Side) -> int:
    return sum(step.role is not None and step.role.card.side is side for step in steps)


def find_first_ambiguity(
    best: Sequence[Step], alternatives: Sequence[Sequence[Step]], answered: Container[Track]
) -> Question | None:
    """Ask about the first track whose role differs in an alternative, or that is played but tentative."""
    best_roles = {step.role for step in best}
    role_maps = [({step.track: step.role for step in steps}, steps) for steps in alternatives]
    for track, role, *_ in best:
        others = [
            (roles.get(track), steps)
            for roles, steps in role_maps
            if (role and role not in roles.values()) or (roles.get(track) and roles[track] not in best_roles)
        ]
        candidates = [role, *(other for other, _ in others)]
        if len(set(candidates)) > 1 or (role and _is_unconfirmed(track, role) and track not in answered):
            is_optional = all(other is None or other.phase is Phase.CHALLENGE for other in candidates)
            counts = [_count_draws(steps, track.card.side) for _, steps in others]
            affects_order = is_optional and _count_draws(best, track.card.side) not in counts
            return _ask_for_role(track, candidates)._replace(affects_order=affects_order)
    return None


def _explain_illegal_challenge(war: War) -> str:
    turn = get_last_turn(war)
    assert turn.winner is not None
    if turn.challenger:
        return "there is no second Challenge in a turn"
    loser = turn.winner.enemy
    before = war._replace(army_sizes=war.army_sizes.with_value(loser, war.army_sizes.of(loser) + 1))
    return before.get_challenge_refusal(loser, *turn.cards) or "that Clash is already settled"


def _list_identities(step: Step, default: Card) -> list[Card]:
    """Return the living cards that the track of `step` may be, in descending probability after `default`."""
    scores, dead = step.track.probabilities, step.war_before.dead
    others = sorted(scores.keys() - dead - {default}, key=lambda card: (-scores[card], card.code))
    others = [card for card in others if card.side is default.side]
    if (not others or step.track.conflicting_track or step.track.may_be_other_suit) and swap_suit(
        default
    ) not in dead:
        others.append(swap_suit(default))
    return [default, *others]


def ask_about_suit(step: Step) -> Question:
    assert step.role
    return _ask_for_role(step.track, [step.role, step.role._replace(card=swap_suit(step.role.card))])


def ask_about_anomaly(step: Step) -> Question:
    track, role, _, anomaly, war, _ = step
    name = track.card.label
    death_indices = [index for index, turn in enumerate(war.turns) if track.card in turn.casualties]
    death_text = "".join(f" It died in turn {index + 1}." for index in death_indices)
    if anomaly is Anomaly.DEAD_CARD:
        text = f"The {name} is already in the Boneyard, so it was not counted.{death_text}"
        answers = dict.fromkeys(("Taken off", "We will correct it"))
        return Question(text, answers, track, "Take it off the table.", death_indices)
    if anomaly is Anomaly.ILLEGAL_CHALLENGE:
        text = f"The {name} looks like a Challenge, but {_explain_illegal_challenge(war)}."
        clash = Role(track.card, len(war.history), Phase.CLASH, 0)
        return Question(text, {"Taken back": None, "It starts the next Clash": clash}, track, "Take it back.")
    if role and anomaly is Anomaly.WRONG_SUIT:
        text = f"That looked like the {name}, which is already in the Boneyard.{death_text}"
        text += f" Was it the {role.card.label}?"
        return Question(text, {role.card.symbol: role, NOT_PLAYED: None}, track, None, death_indices)
    if role and anomaly is Anomaly.IMMEDIATE_RETURN:
        text = f"The {role.card.label} has only just survived. Was it played again?"
        return Question(text, {"Played again": role, NOT_PLAYED: None}, track)
    if role and anomaly is Anomaly.LOW_CONFIDENCE:
        return _ask_for_role(track, [role._replace(card=card) for card in _list_identities(step, role.card)])
    if role and war.turn.unpaired_card:
        text = (
            f"Did the {role.card.label} meet the {war.turn.unpaired_card.label}? They were not seen together."
        )
        return Question(text, {"Yes": role, "No": None}, track)
    if role:
        return _ask_for_role(track, [role])
    text = f"The {name} was seen, but no card against it, so it was not counted."
    if war.phase not in TURN_END_BY_PHASE and (reason := war.refusal(track.card)):
        text = f"The {name} was not counted: {reason}."
    advice = "If a card was missed, lay the turn out again or tap it in."
    return Question(text, {NOT_PLAYED: None, "We will enter it": None}, track, advice)


def _create_notice(text: str, step: Step, dismissal: str, advice: str) -> Question:
    """The suspected error is not in the card of `step`, so both answers keep its role."""
    return Question(text, {dismissal: step.role, "We will correct it": step.role}, step.track, advice)


def _get_turn_number(war: War, turn_index: int) -> int:
    """An index counts every entry of the history, and a number only the turns."""
    return 1 + sum(isinstance(entry, Turn) for entry in war.history[:turn_index])


def convert_to_notice(deferred: Question, war: War, turn_index: int) -> Question:
    """Restate a question for a tracker that can no longer change the turn at `turn_index`."""
    role, (entered, other, *_) = deferred.default_role, deferred.answers
    number = _get_turn_number(war, turn_index)
    if deferred.text == WHICH_CARD:
        text = f"Turn {number} has {entered}, but that card may have been {other}."
        dismissal, advice = f"It was {entered}", f"If it was, {_UNDO_ADVICE}"
    else:
        claim = "may not have been played" if role else "may be missing"
        text = f"The {deferred.track.card.label} {claim} in turn {number}."
        dismissal, advice = "All is well", "If so, undo to that turn and correct it."
    return Question(
        text, {dismissal: role, "We will correct it": role}, deferred.track, advice, (turn_index,)
    )


def ask_about_deck_order(step: Step, indices: Sequence[int]) -> Question:
    """The card of `step` is out of order, most probably because of one of the turns at `indices`."""
    assert step.role
    card, side = step.role.card, step.role.card.side.label
    *others, last = (str(_get_turn_number(step.war_at_play, index)) for index in indices)
    numbers = f"{', '.join(others)} or {last}" if others else last
    text = f"The {card.label} came up out of its turn, so a card may have been missed or misread"
    text += f", most likely in turn {numbers}."
    notice = _create_notice(text, step, "All is well", f"Count {side}'s deck, and check the Boneyard.")
    return notice._replace(suspect_turn_indices=indices)


def ask_about_unread_object(step: Step, location: str) -> Question:
    text = f"Something lay {location} the {step.track.card.label}, and could not be read."
    return _create_notice(text, step, "It was no card", f"If it was a card, {_UNDO_ADVICE}")


def ask_about_uncounted_card(step: Step) -> Question:
    text = f"The {step.track.card.label} was seen among the cards of a turn, but was not counted."
    return _create_notice(text, step, NOT_PLAYED, f"If it was played, {_UNDO_ADVICE}")


def ask_about_uncounted_casualty(step: Step) -> Question:
    text = f"The {step.track.card.label} went to the Boneyard after a Concede, but was not counted."
    notice = _create_notice(text, step, NOT_PLAYED, f"If it was the Reinforcement, {_UNDO_ADVICE}")
    return notice._replace(affects_order=True)


def ask_about_reinforcement_order(step: Step) -> Question:
    text = f"The {step.track.card.label} was entered as the Reinforcement, but may have lain there first."
    return _create_notice(text, step, "It was the Reinforcement", f"If it did, {_UNDO_ADVICE}")


def ask_about_casualty_role(step: Step) -> Question:
    text = f"The {step.track.card.label} was seen only in the Boneyard, and was entered as a hidden casualty."
    return _create_notice(text, step, "It was one", f"If it was a champion, {_UNDO_ADVICE}")


def ask_about_missed_casualty(step: Step, turn: Turn) -> Question:
    count = sum(map(bool, turn.hidden))
    text = f"Only {count} of the Battle's {len(turn.hidden)} hidden casualties could be read."
    return _create_notice(text, step, "Leave the rest unknown", "You can name the rest in the Boneyard.")


def ask_about_living_casualty(step: Step) -> Question:
    """`step` is the card's last play or, if it has none, its appearance in the spread Boneyard."""
    record = "by the record it survived" if step.role else "it was never seen being played"
    text = f"The {step.track.card.label} lies among the casualties, but {record}."
    notice = _create_notice(text, step, "It is no casualty", "If it is one, use Catch up.")
    return notice._replace(suspect_turn_indices=(step.role.turn_index,) if step.role else ())


def ask_whether_over(step: Step, war: War) -> Question:
    red, black = war.decks
    text = f"Is the War over? By the count Red holds {red} and Black {black}, so a card may have been missed."
    return _create_notice(text, step, "It goes on", "Count both decks.")
