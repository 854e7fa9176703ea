"""The events that pair a round, take it back, change it by hand and set its clock."""

import random
import time
from collections.abc import Sequence

from attrition_tabletop.errors import InputError
from attrition_tabletop.messages import format_count
from companion_api.common.errors import ConflictError
from companion_api.tournaments.events import (
    AddRound,
    ChangePairings,
    RemoveRound,
    SetClock,
    SetSeeds,
    TournamentEvent,
)
from companion_api.tournaments.matches import Match
from companion_api.tournaments.pairing import knockout
from companion_api.tournaments.pairing.round_robin import pair_round_robin
from companion_api.tournaments.pairing.seating import assign_tables, seat_together
from companion_api.tournaments.pairing.swiss import pair_swiss
from companion_api.tournaments.results import plan_confirmation
from companion_api.tournaments.state import Clock
from companion_api.tournaments.tournament import Tournament


def get_pairing_refusal(tournament: Tournament) -> str | None:
    """Return why the next round cannot be paired now, or None if it can."""
    if tournament.is_finished:
        return f"The tournament is over after {format_count(tournament.round_number, 'round')}."
    if pending := [match for match in tournament.matches if match.is_pending]:
        others = f", and of {format_count(len(pending) - 1, 'other match', 'other matches')}" * (
            len(pending) > 1
        )
        return f"The result of {tournament.describe_match(pending[0])} is missing{others}."
    return None if tournament.has_next_round else "A round needs at least two players."


def plan_next_round(tournament: Tournament, ratings: Sequence[int] | None) -> list[TournamentEvent]:
    """`ratings` has each entrant's rating, if this round is seeded by rating."""
    if refusal := get_pairing_refusal(tournament):
        raise ConflictError(refusal)
    events: list[TournamentEvent] = []
    seeds = list(tournament.state.seeds)
    if not tournament.rounds and tournament.state.setup.seeding != "list":
        random.shuffle(seeds)
        if ratings:
            seeds.sort(key=lambda player: -ratings[player])
        events.append(SetSeeds(seeds=tuple(seeds)))
    if tournament.rounds and tournament.format == "knockout":
        # An undo at a table must not alter the bracket.
        events += plan_confirmation(tournament.rounds[-1])
    players = [player for player in seeds if not tournament.state.entrants[player].is_dropped]
    minutes = tournament.state.settings.round_minutes
    clock = Clock(remaining_seconds=60 * minutes, started_at=time.time()) if minutes else None
    return [*events, AddRound(pairings=assign_tables(_pair_players(tournament, players)), clock=clock)]


def plan_round_removal(tournament: Tournament, round_number: int) -> list[TournamentEvent]:
    if not tournament.rounds or round_number != tournament.round_number:
        raise ConflictError(f"Round {round_number} is not the current round.")
    _require_no_results(tournament, tournament.rounds[-1])
    return [RemoveRound()]


def plan_seating(tournament: Tournament, players: tuple[int, ...]) -> list[TournamentEvent]:
    """Seat `players` together in the current round, Red first. One player gets a bye."""
    if not tournament.rounds:
        raise ConflictError("Pair the first round before you change a pairing.")
    if len(set(players)) < len(players):
        raise InputError("Choose two different players.")
    old_pairings = tournament.state.rounds[-1].pairings
    seated_players = {player for pairing in old_pairings.values() for player in pairing.players}
    for player in set(players) - seated_players:
        if tournament.format == "knockout" or tournament.state.entrants[player].is_dropped:
            raise ConflictError(f"{tournament.players[player].name} is out of the tournament.")
    pairings = {pairing.slot: pairing for pairing in seat_together([*old_pairings.values()], players)}
    if tournament.format == "knockout" and not pairings.keys() <= old_pairings.keys():
        raise ConflictError("The bracket has no free position for another bye.")
    changed_slots = {
        slot for slot in {*old_pairings, *pairings} if old_pairings.get(slot) != pairings.get(slot)
    }
    _require_no_results(tournament, [match for match in tournament.rounds[-1] if match.slot in changed_slots])
    change = ChangePairings(
        round_number=tournament.round_number,
        pairings=tuple(pairing for slot, pairing in pairings.items() if slot in changed_slots),
        removed_slots=tuple(old_pairings.keys() - pairings.keys()),
    )
    return [change] if changed_slots else []


def plan_clock(
    tournament: Tournament, is_running: bool, remaining_seconds: float | None
) -> list[TournamentEvent]:
    """Without `remaining_seconds`, the clock keeps its time."""
    if not tournament.rounds:
        raise ConflictError("The clock starts when the first round is paired.")
    now = time.time()
    if remaining_seconds is None:
        if (clock := tournament.state.rounds[-1].clock) is None:
            raise InputError("This round has no clock yet: give remaining_seconds.")
        remaining_seconds = clock.get_remaining_seconds(now)
    return [
        SetClock(clock=Clock(remaining_seconds=remaining_seconds, started_at=now if is_running else None))
    ]


def _pair_players(tournament: Tournament, players: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """Return the next round's players by slot. `players` is in seed order."""
    if tournament.format == "knockout":
        if not tournament.rounds:
            return knockout.pair_first_round(players)
        return knockout.pair_winners(tournament.rounds[-1], set(players), tournament.history)
    if tournament.format == "round_robin":
        initial_players = [
            player
            for player, matches in tournament.matches_by_player.items()
            if matches and matches[0].round_number == 1
        ]
        pairs = pair_round_robin(
            players, initial_players or players, tournament.history, tournament.round_number
        )
        return dict(enumerate(pairs))
    points = {standing.player: standing.points for standing in tournament.standings}
    ranked_players = sorted(players, key=lambda player: -points[player])
    later_round_count = max((tournament.state.settings.round_count or 0) - tournament.round_number - 1, 0)
    return dict(enumerate(pair_swiss(ranked_players, points, tournament.history, later_round_count)))


def _require_no_results(tournament: Tournament, matches: Sequence[Match]) -> None:
    for match in matches:
        if match.result:
            remedy = "Undo it at its table" if match.result is match.table_result else "Clear it"
            raise ConflictError(f"{tournament.describe_match(match)} has a result. {remedy} first.")
