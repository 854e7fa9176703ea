"""Corrections of a card or a reported result. Each rewrites the War's record and replays it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from attrition_tabletop import reports
from attrition_tabletop.campaign import WarResult
from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.core.notes import CasualtiesNamed, Deed, Ending, Note, Resync, get_note_cards
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.errors import InputError
from attrition_tabletop.notation import read_war, write_war
from attrition_tabletop.war import War
from companion_api.games.campaigns.state import CampaignWar, State


def correct_card(state: State, war_number: int, turn_number: int, old_card: Card, new_card: Card) -> State:
    return _rewrite_war(
        state, war_number, new_card, lambda war: _replace_turn_card(war, turn_number, old_card, new_card)
    )


def correct_note(state: State, war_number: int, index: int, old_card: Card, new_card: Card) -> State:
    """Replace `old_card` with `new_card` in the note at `index` of the War's history."""
    return _rewrite_war(
        state, war_number, new_card, lambda war: _replace_note_card(war, index, old_card, new_card)
    )


def correct_result(war: War, winner: Side | None, cards_left: int) -> War:
    """Replace the reported result of `war`."""
    if war.outcome is None or war.outcome.ending is not Ending.REPORTED:
        raise InputError("only a result that was entered without its cards can be changed")
    return reports.report_result(read_war(write_war(war._replace(outcome=None))), winner, cards_left)


def _rewrite_war(state: State, war_number: int, new_card: Card, rewrite: Callable[[War], War]) -> State:
    if war_number > len(state.wars):
        raise InputError(f"there has been no War number {war_number}")
    if war_number == len(state.wars):
        return state.with_war(rewrite(state.war))
    index = war_number - 1
    old_entry = state.earlier_wars[index]
    new_entry = CampaignWar(rewrite(old_entry.war), old_entry.first_side)
    if (
        new_entry.war.finished != old_entry.war.finished
        or new_entry.war.challenges != old_entry.war.challenges
    ):
        raise InputError(
            t"with {new_card} there, that War would not have ended as it did; undo back to it instead"
        )
    results = list(state.campaign_at_war_start.results)
    results[index] = WarResult.of(new_entry.war, new_entry.first_side)
    return replace(
        state,
        campaign_at_war_start=replace(state.campaign_at_war_start, results=tuple(results)),
        earlier_wars=(*state.earlier_wars[:index], new_entry, *state.earlier_wars[index + 1 :]),
        is_war_unchanged=True,
    )


def _replace_turn_card(war: War, turn_number: int, old_card: Card, new_card: Card) -> War:
    items = [*war.history, war.turn] if war.outcome is None else list(war.history)
    turns = [(index, item) for index, item in enumerate(items) if isinstance(item, Turn)]
    index, turn = turns[turn_number - 1] if turn_number <= len(turns) else (0, Turn())
    if old_card not in (*turn.cards, *turn.hidden):
        raise InputError(t"{old_card} was not shown in turn {turn_number}")
    turn = turn._replace(
        cards=tuple(new_card if card is old_card else card for card in turn.cards),
        hidden=tuple(new_card if card is old_card else card for card in turn.hidden),
    )
    if index == len(war.history):
        return _replay_war(war._replace(turn=turn), new_card)
    return _replay_war(_replace_history_item(war, index, turn), new_card)


def _replace_note_card(war: War, index: int, old_card: Card, new_card: Card) -> War:
    note = war.history[index] if index < len(war.history) else None
    if not isinstance(note, Deed | CasualtiesNamed | Resync) or old_card not in get_note_cards(note):
        raise InputError(t"{old_card} is not in that entry of the Chronicle")
    cards = tuple(new_card if card is old_card else card for card in get_note_cards(note))
    if isinstance(note, Deed):
        return _replay_war(_replace_history_item(war, index, Deed(note.feat, *cards)), new_card)
    preceding_war = read_war(write_war(War(history=war.history[:index], rules=war.rules)))
    if new_card in preceding_war.dead or cards.count(new_card) > 1:
        raise InputError(t"{new_card} was already in the Boneyard")
    note = replace(note, cards=cards)
    if isinstance(note, Resync) and new_card.side is not old_card.side:
        with suppress(InputError):
            return _replay_war(_replace_history_item(war, index, note), new_card)
        # The deck counts do not fit the corrected cards, so they were derived from the wrong one.
        decks = note.decks.with_value(old_card.side, note.decks.of(old_card.side) + 1)
        note = replace(note, decks=decks.with_value(new_card.side, max(0, decks.of(new_card.side) - 1)))
    return _replay_war(_replace_history_item(war, index, note), new_card)


def _replace_history_item(war: War, index: int, item: Turn | Note) -> War:
    return war._replace(history=(*war.history[:index], item, *war.history[index + 1 :]))


def _replay_war(war: War, new_card: Card) -> War:
    try:
        return read_war(write_war(war))
    except InputError as error:
        raise InputError(
            t"with {new_card} there, what was entered after it cannot have happened: " + error.template,
            code=error.code,
        ) from error
