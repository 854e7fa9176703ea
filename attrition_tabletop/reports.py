"""Moves that report events whose cards were not entered one by one."""

from collections.abc import Iterable

from attrition_tabletop.core.boneyard import Boneyard
from attrition_tabletop.core.cards import BLACK, RED, BySide, Card, Rank, Side
from attrition_tabletop.core.notes import (
    CasualtiesNamed,
    Deed,
    Ending,
    Feat,
    Note,
    Outcome,
    ReserveSpent,
    Resync,
)
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import Phase, RuleError, War

MAX_NOTES = 200
"""The maximum length of a War's history. A War has at most 51 turns."""


class DuplicateDeedError(RuleError):
    """The War's history already accounts for the Ace in a reported assassination."""


def report_result(war: War, winner: Side | None, cards_left: int = 0) -> War:
    """End the War with a reported result. The Boneyard keeps only the cards that were entered."""
    war = _discard_open_turn(war)
    army_sizes = BySide(0, 0)
    if winner is None and cards_left:
        raise RuleError("a tie has no margin", code="invalid_margin")
    if winner is not None:
        winner = Side(winner)
        max_count = war.army_sizes.of(winner)
        if not 1 <= cards_left <= max_count:
            raise RuleError(
                t"{winner.label} must have won with 1 to {max_count} cards left, not {cards_left}",
                code="invalid_margin",
            )
        army_sizes = army_sizes.with_value(winner, cards_left)
    return war._replace(
        phase=Phase.OVER, army_sizes=army_sizes, outcome=Outcome(winner, cards_left, Ending.REPORTED)
    )


def abandon(war: War) -> War:
    """End the War with no result."""
    return _discard_open_turn(war)._replace(phase=Phase.OVER, outcome=Outcome(None, 0, Ending.ABANDONED))


def spend_reserve(war: War, side: Side) -> War:
    """Count a Challenge whose cards were not entered."""
    _require_unrecorded_turns_possible(war)
    if war.turn.cards:
        raise RuleError(
            "a turn is open: enter the Reinforcement, which spends the reserve", code="wrong_phase"
        )
    reserve_count = war.reserves.of(side)
    if reserve_count == 0:
        raise RuleError(f"{side.label} cannot challenge with no reserves left", code="no_reserves")
    if reserve_count is not None:
        war = war._replace(reserves=war.reserves.with_value(side, reserve_count - 1))
    return _append_note(war, ReserveSpent(side))


def note_deed(war: War, feat: Feat, hero: Card, other: Card | None = None) -> War:
    """Credit `hero` with an assassination or a Rescue from a turn that was not entered."""
    _require_unrecorded_turns_possible(war)
    _require_cards_in_deck(war, (hero, other) if other else (hero,))
    if feat is Feat.ASSASSINATION:
        if not war.rules.has_assassinations:
            raise RuleError("a Two does not beat an Ace under these rules", code="invalid_deed")
        if hero.rank is not Rank.TWO or (other and (other.rank is not Rank.ACE or other.side is hero.side)):
            raise RuleError("an assassination is a Two, then the enemy Ace that it beat", code="invalid_deed")
        assassinated_aces = [
            note.other
            for note in war.history
            if isinstance(note, Deed) and note.feat is feat and note.hero.side is hero.side
        ]
        assassinated_aces += [
            turn.comparisons[-1].card(hero.side.enemy)
            for turn in war.turns
            if turn.is_assassination and turn.winner is hero.side
        ]
        if other and other in assassinated_aces:
            raise DuplicateDeedError(
                t"{other} has already been assassinated in this War", code="duplicate_deed"
            )
        if len(assassinated_aces) >= 2:
            raise DuplicateDeedError(
                f"{hero.side.enemy.label} has only two Aces to lose", code="duplicate_deed"
            )
    elif other and (other is hero or other.side is not hero.side):
        raise RuleError(
            "a Rescue is the Reinforcement, then another card of its own army that it saved",
            code="invalid_deed",
        )
    return _append_note(war, Deed(feat, hero, other))


def unexplained(war: War, cards: Iterable[Card]) -> tuple[Card, ...]:
    """Return those of the Boneyard's `cards` that can only have died in turns that were not entered."""
    war = _settle_hidden_casualties(war)
    new_cards = _exclude_dead_cards(war, cards)
    _, unmatched_cards = _identify_casualties(war.boneyard_state.exclude_cards(war.table), new_cards)
    return unmatched_cards


def name_casualties(war: War, cards: Iterable[Card]) -> War:
    """Identify unknown casualties as `cards`. Cards already known to be dead are skipped."""
    war = _settle_hidden_casualties(war)
    new_cards = _exclude_dead_cards(war, cards)
    if unmatched_cards := unexplained(war, new_cards):
        card = unmatched_cards[0]
        raise RuleError(
            t"{card} cannot be an unknown casualty; if turns were missed, resync the War",
            code="not_unknown_casualty",
        )
    boneyard, _ = _identify_casualties(war.boneyard_state, new_cards)
    return (
        _append_note(war._replace(boneyard_state=boneyard), CasualtiesNamed(new_cards)) if new_cards else war
    )


def resync(war: War, cards: Iterable[Card], decks: BySide[int | None] = BySide(None, None)) -> War:  # noqa: B008
    """Resynchronize the War with the Boneyard's `cards` after turns that were not entered.

    A count in `decks` adds unknown casualties until the deck has that size. An open turn is discarded.
    """
    war = _discard_open_turn(war)
    new_cards = _exclude_dead_cards(war, cards)
    boneyard, unmatched_cards = _identify_casualties(war.boneyard_state, new_cards)
    army_sizes = war.army_sizes
    for side in Side:
        casualties = tuple(card for card in unmatched_cards if card.side is side)
        max_count = army_sizes.of(side) - len(casualties)
        count = decks.of(side)
        if count is None:
            count = max_count
        if not 0 <= count <= max_count:
            raise RuleError(
                t"with those casualties {side.label} has at most {max_count} cards, not {count}",
                code="invalid_deck_size",
            )
        boneyard = boneyard.add_casualties(
            casualties + (None,) * (max_count - count), war.rules.armies.of(side), ()
        )
        army_sizes = army_sizes.with_value(side, count)
    if not any(army_sizes):
        raise RuleError(
            "both armies cannot be in the Boneyard: the winner of a turn keeps its cards",
            code="invalid_deck_size",
        )
    war = _append_note(
        war._replace(army_sizes=army_sizes, boneyard_state=boneyard), Resync(new_cards, army_sizes)
    )
    if all(army_sizes):
        return war
    winner = RED if army_sizes.red else BLACK
    return war._replace(phase=Phase.OVER, outcome=Outcome(winner, army_sizes.of(winner), Ending.EXHAUSTION))


def _exclude_dead_cards(war: War, cards: Iterable[Card]) -> tuple[Card, ...]:
    new_cards = tuple(card for card in dict.fromkeys(cards) if card not in war.dead)
    _require_cards_in_deck(war, new_cards)
    return new_cards


def _require_cards_in_deck(war: War, cards: Iterable[Card]) -> None:
    for card in cards:
        if error := war.find_deck_violation(card):
            raise error


def _identify_casualties(boneyard: Boneyard, cards: tuple[Card, ...]) -> tuple[Boneyard, tuple[Card, ...]]:
    """Identify as many unknown casualties as possible. Return the Boneyard and the unmatched cards."""
    unmatched_cards = []
    for card in cards:
        if updated := boneyard.identify_casualty(card):
            boneyard = updated
        else:
            unmatched_cards.append(card)
    return boneyard, tuple(unmatched_cards)


def _settle_hidden_casualties(war: War) -> War:
    return war.leave_unseen() if war.phase is Phase.CASUALTIES else war


def _discard_open_turn(war: War) -> War:
    """Return an open turn's cards to the decks. A reserve that it used stays spent."""
    if war.phase is Phase.CASUALTIES and (settled_war := war.leave_unseen()).phase is not Phase.OVER:
        return settled_war
    if war.phase is Phase.OVER:
        raise RuleError("the War is already over", code="war_over")
    if war.turn.challenger:
        war = _append_note(war, ReserveSpent(war.turn.challenger))
    return war._replace(phase=Phase.CLASH, turn=Turn())


def _require_unrecorded_turns_possible(war: War) -> None:
    has_resync = any(isinstance(entry, Resync) for entry in war.history)
    if war.outcome and war.outcome.ending is not Ending.REPORTED and not has_resync:
        raise RuleError("the War is already over", code="war_over")


def _append_note(war: War, note: Note) -> War:
    if len(war.history) >= MAX_NOTES:
        raise RuleError(f"a War's record holds at most {MAX_NOTES} entries", code="record_too_long")
    return war._replace(history=(*war.history, note))
