"""The views of a tournament that clients receive."""

import time
from collections.abc import Mapping
from datetime import date
from typing import Literal

from pydantic import Field

from attrition_tabletop.campaign import Orders
from companion_api.common.models import Model
from companion_api.tournaments.access import TournamentAccess
from companion_api.tournaments.matches import FORMAT_TITLES, Format, Match, Result, ResultSource
from companion_api.tournaments.reports import Score
from companion_api.tournaments.results import get_margin_range
from companion_api.tournaments.rounds import get_pairing_refusal
from companion_api.tournaments.standings import TIE_BREAKS, Standing
from companion_api.tournaments.state import Settings, Terms
from companion_api.tournaments.tournament import Tournament


class ResultView(Model):
    winner: str | None = Field(description="Null for a draw or a double forfeit.")
    margin: int
    forfeit: bool
    source: ResultSource


class MatchView(Model):
    id: str
    round: int
    slot: int = Field(description="From 0. In a knockout, the winner goes on to half this slot.")
    players: list[str] = Field(description="Red, then Black. One name for a bye.")
    status: Literal["bye", "waiting", "playing", "finished"]
    table_number: int | None
    table_id: str | None = Field(description="Null until the table is opened.")
    replay_count: int = Field(description="How often this knockout match has been drawn at its table.")
    score: Score | None
    result: ResultView | None
    table_result: ResultView | None = Field(description="Only if the table reports another than `result`.")


class RoundView(Model):
    number: int
    matches: list[MatchView]


class StandingView(Model):
    rank: int
    name: str
    points: float
    wins: int
    draws: int
    losses: int
    byes: int
    opponent_points: float
    margin: int
    head_to_head: float
    dropped: bool


class EntrantView(Model):
    id: int
    name: str
    profile: str | None
    dropped: bool
    has_phone: bool
    is_unpaired: bool = Field(description="Is in the tournament, but has no match or bye in this round.")


class ClockView(Model):
    remaining_seconds: float = Field(description="Negative in overtime.")
    is_running: bool


class TournamentRow(Model):
    id: str
    name: str
    format: Format
    subtitle: str
    season: str
    played_on: date
    player_count: int
    round_number: int = Field(description="The current round, or 0 before the first.")
    finished: bool
    winners: list[str] = Field(description="Empty until the tournament is finished.")


class Overview(TournamentRow):
    revision: int
    terms: Terms
    settings: Settings
    planned_round_count: int
    margin_range: tuple[int, int]
    clock: ClockView | None


class TournamentView(Overview):
    pairing_refusal: str | None = Field(description="Why the next round cannot be paired now.")
    has_next_round: bool
    tie_breaks: list[str]
    players: list[EntrantView]
    rounds: list[RoundView]
    standings: list[StandingView]


class PlayerView(Overview):
    """What the key of a player, or of a pairing slip, is for."""

    standing: StandingView | None = Field(description="Null for a pairing slip.")
    is_eliminated: bool
    matches: list[MatchView]


def build_row(tournament: Tournament) -> TournamentRow:
    setup = tournament.state.setup
    match_length = "One War" if setup.war_count == 1 else "Campaign"
    return TournamentRow(
        id=tournament.id,
        name=tournament.state.settings.name,
        format=setup.format,
        subtitle=" · ".join(
            [FORMAT_TITLES[setup.format], match_length, *Orders(**dict(setup.modifiers)).names]
        ),
        season=tournament.season,
        played_on=setup.played_on,
        player_count=len(tournament.matches_by_player),
        round_number=tournament.round_number,
        finished=tournament.is_finished,
        winners=[tournament.players[player].name for player in tournament.winners],
    )


def build_view(
    tournament: Tournament, scores: Mapping[str, Score], round_number: int | None = None
) -> TournamentView:
    """With `round_number`, `rounds` holds only that round."""
    return TournamentView(
        **dict(_build_overview(tournament)),
        pairing_refusal=get_pairing_refusal(tournament),
        has_next_round=tournament.has_next_round,
        tie_breaks=list(TIE_BREAKS),
        players=[_build_entrant_view(tournament, player) for player in tournament.matches_by_player],
        rounds=[
            RoundView(
                number=number,
                matches=[
                    build_match_view(tournament, match, scores.get(match.table_id or "")) for match in matches
                ],
            )
            for number, matches in enumerate(tournament.rounds, 1)
            if round_number in (None, number)
        ],
        standings=[_build_standing_view(tournament, standing) for standing in tournament.standings],
    )


def build_player_view(tournament: Tournament, access: TournamentAccess) -> PlayerView:
    standing = next((row for row in tournament.standings if row.player == access.player), None)
    has_lost = any(not match.is_pending and match.winner != access.player for match in access.matches)
    return PlayerView(
        **dict(_build_overview(tournament)),
        standing=_build_standing_view(tournament, standing) if standing else None,
        is_eliminated=standing is not None and tournament.format == "knockout" and has_lost,
        matches=[build_match_view(tournament, match) for match in access.matches],
    )


def build_match_view(tournament: Tournament, match: Match, score: Score | None = None) -> MatchView:
    names = [tournament.players[player].name for player in match.players]
    result, table_result = match.result, match.table_result
    is_agreed = (
        result
        and table_result
        and (result.winner_seat, result.margin) == (table_result.winner_seat, table_result.margin)
    )
    status: Literal["waiting", "playing"] = "playing" if match.is_table_open else "waiting"
    return MatchView(
        id=match.id,
        round=match.round_number,
        slot=match.slot,
        players=names,
        status="bye" if match.is_bye else "finished" if result else status,
        table_number=match.table_number,
        table_id=match.table_id if match.is_table_open else None,
        replay_count=len(match.drawn_table_ids),
        score=None if result else score,
        result=_build_result_view(result, names),
        table_result=None if is_agreed else _build_result_view(table_result, names),
    )


def _build_overview(tournament: Tournament) -> Overview:
    state = tournament.state
    return Overview(
        **dict(build_row(tournament)),
        revision=tournament.revision,
        terms=Terms.from_model(state.setup),
        settings=state.settings,
        planned_round_count=tournament.planned_round_count,
        margin_range=get_margin_range(state.setup),
        clock=_build_clock_view(tournament),
    )


def _build_clock_view(tournament: Tournament) -> ClockView | None:
    """Return None unless the current round has a clock and an unfinished match."""
    clock = tournament.state.rounds[-1].clock if tournament.rounds else None
    if clock is None or not any(match.is_pending for match in tournament.rounds[-1]):
        return None
    return ClockView(
        remaining_seconds=clock.get_remaining_seconds(time.time()), is_running=clock.started_at is not None
    )


def _build_result_view(result: Result | None, names: list[str]) -> ResultView | None:
    if result is None:
        return None
    return ResultView(
        winner=None if result.winner_seat is None else names[result.winner_seat],
        margin=result.margin,
        forfeit=result.is_forfeit,
        source=result.source,
    )


def _build_entrant_view(tournament: Tournament, player: int) -> EntrantView:
    entrant, matches = tournament.state.entrants[player], tournament.matches_by_player[player]
    last_round_number = matches[-1].round_number if matches else 0
    is_in_tournament = not entrant.is_dropped and tournament.format != "knockout"
    return EntrantView(
        id=player,
        name=tournament.players[player].name,
        profile=tournament.players[player].profile,
        dropped=entrant.is_dropped,
        has_phone=entrant.claim_token is not None,
        is_unpaired=is_in_tournament and last_round_number < tournament.round_number,
    )


def _build_standing_view(tournament: Tournament, standing: Standing) -> StandingView:
    return StandingView(
        rank=standing.rank,
        name=tournament.players[standing.player].name,
        points=standing.points,
        wins=standing.wins,
        draws=standing.draws,
        losses=standing.losses,
        byes=standing.byes,
        opponent_points=standing.opponent_points,
        margin=standing.margin,
        head_to_head=standing.head_to_head,
        dropped=tournament.state.entrants[standing.player].is_dropped,
    )
