"""The events that enter, correct and clear a result."""

from collections.abc import Sequence

from pydantic import Field

from attrition_tabletop.core.cards import ARMY_SIZE
from attrition_tabletop.errors import InputError
from companion_api.common.errors import ConflictError, ForbiddenError
from companion_api.common.limits import MAX_TITLE_LENGTH
from companion_api.common.models import Model
from companion_api.tournaments.events import ChangePairings, SetResults, TournamentEvent
from companion_api.tournaments.matches import Match, Pairing, Result, ResultSource
from companion_api.tournaments.state import Terms
from companion_api.tournaments.tournament import Tournament


class ResultEntry(Model):
    winner: str | None = Field(max_length=MAX_TITLE_LENGTH, description="A name, or null for a draw.")
    margin: int | None = Field(default=0, description="The winner's cards left, summed over the Wars.")
    forfeit: bool = Field(default=False, description="The loser did not play. With no winner, neither did.")


def get_margin_range(terms: Terms) -> tuple[int, int]:
    """Return the least and the greatest margin. A Campaign can be won by two narrow Wars to one."""
    is_margin_decisive = terms.war_count == 1 or terms.modifiers.total_war
    return 0 if is_margin_decisive else 2 - ARMY_SIZE, terms.war_count * ARMY_SIZE


def plan_result(
    tournament: Tournament, match: Match, entry: ResultEntry | None, source: ResultSource
) -> list[TournamentEvent]:
    """An `entry` of None clears the entered result, so that the table's result applies."""
    if match.is_bye:
        raise ConflictError("A bye has no result.")
    result = _parse_entry(tournament, match, entry, source) if entry else None
    if source == "player":
        _check_player_access(tournament, match, result)
    if result == tournament.state.get_round(match.round_number).results[match.slot]:
        return []
    events: list[TournamentEvent] = [
        SetResults(round_number=match.round_number, results={match.slot: result})
    ]
    if tournament.format == "knockout" and match.round_number < tournament.round_number:
        events += _replace_winner(tournament, match, match._replace(result=result).winner)
    return events


def plan_confirmation(matches: Sequence[Match]) -> list[TournamentEvent]:
    """Make the results of `matches`, which are of one round, the organiser's. They then outlast a table."""
    results: dict[int, Result | None] = {
        match.slot: match.result.model_copy(update={"source": "organiser"})
        for match in matches
        if match.result and match.result.source != "organiser"
    }
    return [SetResults(round_number=matches[0].round_number, results=results)] if results else []


def _parse_entry(tournament: Tournament, match: Match, entry: ResultEntry, source: ResultSource) -> Result:
    margin, (least, greatest) = entry.margin or 0, get_margin_range(tournament.state.setup)
    if margin and (entry.winner is None or entry.forfeit):
        raise InputError(f"A {'forfeit' if entry.forfeit else 'draw'} has no margin, not {margin}.")
    if not least <= margin <= greatest:
        raise InputError(f"The winner's margin is from {least} to {greatest}, not {margin}.")
    if entry.winner is None:
        if tournament.format == "knockout" and not entry.forfeit:
            raise InputError("A knockout match needs a winner. After a draw, play the match again.")
        return Result(winner_seat=None, is_forfeit=entry.forfeit, source=source)
    if (winner := tournament.find_player(entry.winner, match.players)) is None:
        raise InputError(f"{entry.winner} is not in the match {tournament.describe_match(match)}.")
    return Result(
        winner_seat=0 if winner == match.players[0] else 1,
        margin=margin,
        is_forfeit=entry.forfeit,
        source=source,
    )


def _check_player_access(tournament: Tournament, match: Match, result: Result | None) -> None:
    if match.round_number < tournament.round_number:
        raise ForbiddenError(f"Round {match.round_number} is closed. Ask the organiser to correct it.")
    if result and result.is_forfeit:
        raise ForbiddenError("Only the organiser can enter a forfeit.")
    if match.result and match.result.source == "organiser":
        raise ForbiddenError("The organiser has entered this result. Ask the organiser to correct it.")
    if match.table_result:
        raise ConflictError("The table has reported this result. Correct it at the table.")


def _replace_winner(tournament: Tournament, match: Match, new_winner: int | None) -> list[TournamentEvent]:
    """Seat a knockout match's new winner in place of the old one, through any byes, up to the next match."""
    old_winner = match.winner
    if new_winner == old_winner:
        return []
    old_matches = [] if old_winner is None else tournament.matches_by_player[old_winner]
    later_matches = [later for later in old_matches if later.round_number > match.round_number]
    if new_winner is None or not later_matches:
        raise ConflictError(f"That changes who plays in round {match.round_number + 1}. Take it back first.")
    events: list[TournamentEvent] = []
    for later in later_matches:
        if later.result:
            raise ConflictError(
                f"That changes who plays {tournament.describe_match(later)}, which has a result. "
                "Clear that result first."
            )
        players = tuple(new_winner if player == old_winner else player for player in later.players)
        pairing = Pairing(slot=later.slot, table_number=later.table_number, players=players)
        events.append(ChangePairings(round_number=later.round_number, pairings=(pairing,)))
    return events
