"""Fog of War: which data of a sealed War may be read, and which actions and errors would reveal it.

Views, routes and exports read a War's record and Boneyard only through this module.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from attrition_tabletop.core.boneyard import Boneyard
from attrition_tabletop.core.cards import Card
from attrition_tabletop.core.notes import PLAYED_ENDINGS
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.errors import InputError
from attrition_tabletop.reports import DuplicateDeedError
from attrition_tabletop.war import War
from companion_api.common.errors import ForbiddenError
from companion_api.games.campaigns.events import (
    Correct,
    CorrectNote,
    NameCasualties,
    Resync,
    Show,
    SpendReserve,
)
from companion_api.games.campaigns.state import CampaignWar, State

MAX_TURNS_PER_PHOTO = 2
"""One photo can close the open turn and play the next."""


def create_sealed_error(subject: str) -> ForbiddenError:
    return ForbiddenError(f"Fog of War: {subject} is sealed until the War ends")


def require_unsealed(state: State, subject: str) -> None:
    if state.is_sealed:
        raise create_sealed_error(subject)


def get_visible_war(state: State) -> War:
    """Return the current War, without its Boneyard if it is sealed, so that a dry run cannot query it."""
    return state.war._replace(boneyard_state=Boneyard()) if state.is_sealed else state.war


def list_unsealed_wars(state: State) -> tuple[CampaignWar, ...]:
    return state.earlier_wars if state.is_sealed else state.wars


def get_scan_candidates(state: State) -> frozenset[Card]:
    """Return the cards not known to be dead. Excluding a sealed Boneyard would reveal it in the results."""
    return frozenset(state.war.rules.deck) - get_visible_war(state).dead


def check_event_access(state: State, event: object) -> None:
    """Raise `ForbiddenError` if the success or failure of `event` would reveal sealed data."""
    match event:
        case NameCasualties() | Resync(cards=[_, *_]):
            require_unsealed(state, "the Boneyard")
        case Correct(war=position, turn=turn) if position == len(state.wars):
            if turn <= len(state.war.turns):
                require_unsealed(state, "every past turn")
        case CorrectNote(war=position) if position == len(state.wars):
            require_unsealed(state, "every past turn")


def apply_sealed_event(state: State, event: Any) -> State:
    """Apply `event` to a sealed War. An error reveals only that a card which is due is dead."""
    try:
        next_state: State = event.apply(state)
    except DuplicateDeedError:
        # The error would reveal which Aces are dead. The Hall of Valor already counts the deed.
        return replace(state, is_war_unchanged=True)
    except InputError:
        match event:
            case Show(card=card) if violation := get_visible_war(state).find_violation(card):
                raise violation from None
            case Correct(war=position, was=old_card, card=card) if position == len(state.wars):
                raise InputError(t"{card} cannot replace {old_card} in this turn; undo back to it") from None
        raise
    return next_state


@contextmanager
def mask_sealed_errors(state: State, events: Sequence[object]) -> Iterator[None]:
    """Replace the error of a batch of `events` in a sealed War with one that identifies no event.

    Otherwise a card followed by an invalid event would test whether the card is dead, without playing it.
    """
    is_catch_up = all(isinstance(event, Resync | SpendReserve) for event in events)
    if not state.is_sealed or len(events) < 2 or is_catch_up:
        yield
        return
    # These events would remove the card before any snapshot showed that it was played.
    if {Correct, Resync} & (event_types := set(map(type, events))) and Show in event_types:
        raise InputError("Fog of War: send a correction or a resync apart from cards")
    try:
        yield
    except InputError:
        raise InputError(
            "those cards cannot all be played now. If their turn has already been entered, go on to the next"
        ) from None


def is_reported_ending_final(state: State) -> bool:
    """Return whether ending this War without its cards reveals sealed turns, and so cannot be undone."""
    return state.campaign_at_war_start.orders.fog_of_war and bool(state.war.turns)


def rewind_state(state: State, previous: State) -> State:
    """Return `previous` after an undo. Once an ending has opened the Boneyard, the earlier turns are locked.

    Otherwise players could end the War with false cards, read the Boneyard and undo them all.
    """
    if not previous.is_sealed:
        return previous
    is_ending_undone = state.wars[len(previous.earlier_wars)].war.outcome is not None
    is_revealed = is_ending_undone and is_reported_ending_final(previous)
    count = len(previous.war.history) if is_revealed else state.locked_entry_count
    return replace(previous, locked_entry_count=count) if count > previous.locked_entry_count else previous


def get_undo_refusal(state: State, previous: State) -> str | None:
    """Return why undoing to `previous` would resume a War that was ended to reveal its Boneyard, or None.

    An ending by the cards can be undone, because the last card may have been entered wrongly.
    """
    if len(previous.war.history) < previous.locked_entry_count:
        return "Fog of War: the Boneyard has been opened, so only the last turn could be undone"
    if not (previous.is_sealed and is_reported_ending_final(previous)):
        return None
    war = state.wars[len(previous.earlier_wars)].war
    if war.outcome is None:
        return None
    new_items = war.history[len(previous.war.history) :]
    is_last_turn = len(new_items) <= MAX_TURNS_PER_PHOTO and all(isinstance(item, Turn) for item in new_items)
    if war.outcome.ending in PLAYED_ENDINGS and is_last_turn:
        return None
    return "Fog of War: the Boneyard has been opened, so this War cannot be resumed"
