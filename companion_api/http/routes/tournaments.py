"""Routes that create and run tournaments."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request
from pydantic import Field

from companion_api.common import limits
from companion_api.common.errors import ForbiddenError
from companion_api.common.models import Id, Model, Name
from companion_api.http.dependencies import ADMINISTRATOR_ONLY, CurrentApplication, CurrentTournament
from companion_api.http.guests import get_tournament_access
from companion_api.tournaments import entrants, results, rounds, view
from companion_api.tournaments.events import Configure, SetClaim, TournamentEvent
from companion_api.tournaments.matches import Match
from companion_api.tournaments.state import Settings, Terms
from companion_api.tournaments.tournament import Tournament

router = APIRouter(prefix="/tournaments", tags=["tournaments"])

Names = Annotated[list[Name], Field(max_length=limits.MAX_TOURNAMENT_PLAYERS, fail_fast=True)]


class NewTournament(Terms, Settings):
    players: Names = Field(default=[], description="The top seed first.")


class Arrivals(Model):
    players: Names


class Signup(Model):
    name: Name
    id: Id = Field(min_length=8, description="Random and secret. The same id again returns the same key.")


class PlayerKey(Model):
    key: str


class Seating(Model):
    players: list[Annotated[str, Field(max_length=limits.MAX_TITLE_LENGTH)]] = Field(
        min_length=1, max_length=2, description="Red, then Black. One name gets a bye."
    )


class ClockSetting(Model):
    is_running: bool = True
    remaining_seconds: float | None = Field(
        default=None, ge=0, le=60 * limits.MAX_ROUND_MINUTES, description="Null keeps the time."
    )


class OpenedTable(Model):
    table_id: str


async def _get_match(match_id: Annotated[Id, Path()], tournament: CurrentTournament) -> Match:
    return tournament.get_match(match_id)


CurrentMatch = Annotated[Match, Depends(_get_match)]


def _apply_events(
    application: CurrentApplication, tournament: Tournament, events: list[TournamentEvent]
) -> view.TournamentView:
    return _build_view(application, application.club.apply_events(tournament, events))


def _build_view(
    application: CurrentApplication, tournament: Tournament, round_number: int | None = None
) -> view.TournamentView:
    return view.build_view(tournament, application.club.read_scores(tournament), round_number)


@router.get("")
async def list_tournaments(application: CurrentApplication) -> list[view.TournamentRow]:
    """Returns the latest first."""
    return [view.build_row(tournament) for tournament in reversed(application.club.list_tournaments())]


@router.post("", status_code=201)
async def create_tournament(body: NewTournament, application: CurrentApplication) -> view.TournamentView:
    profiles = entrants.find_profiles(application.storage.profiles, body.players)
    terms, settings = Terms.from_model(body), Settings.from_model(body)
    return _build_view(application, application.club.create_tournament(terms, settings, profiles))


@router.get("/{tournament_id}")
async def read_tournament(
    tournament: CurrentTournament,
    application: CurrentApplication,
    round: Annotated[int | None, Query(ge=0, description="Only this round. 0 is the current one.")] = None,
) -> view.TournamentView:
    return _build_view(application, tournament, tournament.round_number if round == 0 else round)


@router.delete("/{tournament_id}", status_code=204, dependencies=ADMINISTRATOR_ONLY)
async def delete_tournament(tournament: CurrentTournament, application: CurrentApplication) -> None:
    """Removes it from seasons and ratings. Its tables stay in the players' careers. Laptop only."""
    application.club.delete_tournament(tournament)


@router.put("/{tournament_id}/settings")
async def replace_settings(
    settings: Settings, tournament: CurrentTournament, application: CurrentApplication
) -> view.TournamentView:
    return _apply_events(application, tournament, [Configure(settings=settings)])


@router.post("/{tournament_id}/players")
async def add_players(
    body: Arrivals, tournament: CurrentTournament, application: CurrentApplication
) -> view.TournamentView:
    """Adds late arrivals, and reinstates players who have dropped."""
    profiles = entrants.find_profiles(application.storage.profiles, body.players)
    events = entrants.plan_arrivals(tournament, profiles)
    return _build_view(application, application.club.apply_events(tournament, events, profiles))


@router.delete("/{tournament_id}/players/{player}")
async def drop_player(
    player: int, tournament: CurrentTournament, application: CurrentApplication, forfeit: bool = False
) -> view.TournamentView:
    """Leaves the player out of later rounds. With `forfeit`, an unfinished match is lost too."""
    return _apply_events(application, tournament, entrants.plan_drop(tournament, player, forfeit))


@router.delete("/{tournament_id}/players/{player}/key")
async def release_name(
    player: int, tournament: CurrentTournament, application: CurrentApplication
) -> view.TournamentView:
    """Revokes the player's key, so that another phone can sign up with the name."""
    entrants.require_player(tournament, player)
    return _apply_events(application, tournament, [SetClaim(player=player, token=None)])


@router.post("/{tournament_id}/signup")
async def sign_up(body: Signup, tournament: CurrentTournament, application: CurrentApplication) -> PlayerKey:
    """Enters the tournament, or takes a listed name. The key changes only that player's matches."""
    (profile,) = entrants.find_profiles(application.storage.profiles, [body.name])
    events = entrants.plan_signup(tournament, profile, body.id)
    tournament = application.club.apply_events(tournament, events, [profile])
    key = application.tournament_keys.issue_player_key(tournament, tournament.get_player(profile.name))
    return PlayerKey(key=key)


@router.get("/{tournament_id}/me")
async def read_own_matches(request: Request, tournament: CurrentTournament) -> view.PlayerView:
    """Returns the matches of a player's key, or the match of a pairing slip's key."""
    access = get_tournament_access(request)
    if access is None or (access.player is None and not access.matches):
        raise ForbiddenError("This key is not a player's. Sign up first.")
    return view.build_player_view(tournament, access)


@router.post("/{tournament_id}/rounds", status_code=201)
async def pair_round(tournament: CurrentTournament, application: CurrentApplication) -> view.TournamentView:
    """Pairs the next round. Every earlier match must have a result."""
    events = rounds.plan_next_round(tournament, application.ratings.get_seeding_ratings(tournament))
    return _apply_events(application, tournament, events)


@router.delete("/{tournament_id}/rounds/{round_number}")
async def remove_round(
    round_number: int, tournament: CurrentTournament, application: CurrentApplication
) -> view.TournamentView:
    """Takes back the current round, if it has no result."""
    return _apply_events(application, tournament, rounds.plan_round_removal(tournament, round_number))


@router.post("/{tournament_id}/matches")
async def seat_players(
    body: Seating, tournament: CurrentTournament, application: CurrentApplication
) -> view.TournamentView:
    """Pairs two players by hand in the current round. Their former opponents meet each other."""
    players = tuple(map(tournament.get_player, body.players))
    return _apply_events(application, tournament, rounds.plan_seating(tournament, players))


@router.put("/{tournament_id}/clock")
async def set_clock(
    body: ClockSetting, tournament: CurrentTournament, application: CurrentApplication
) -> view.TournamentView:
    events = rounds.plan_clock(tournament, body.is_running, body.remaining_seconds)
    return _apply_events(application, tournament, events)


@router.post("/{tournament_id}/matches/{match_id}/table")
async def open_match_table(
    match: CurrentMatch, tournament: CurrentTournament, application: CurrentApplication
) -> OpenedTable:
    """Returns the match's Campaign table, and opens it if necessary. It reports its result by itself."""
    return OpenedTable(table_id=application.club.open_match_table(tournament, match))


@router.put("/{tournament_id}/matches/{match_id}/result")
async def enter_result(
    entry: results.ResultEntry,
    request: Request,
    match: CurrentMatch,
    tournament: CurrentTournament,
    application: CurrentApplication,
) -> view.MatchView:
    """Enters or corrects a result. The organiser's takes precedence over the table's."""
    return _save_result(entry, request, match, tournament, application)


@router.delete("/{tournament_id}/matches/{match_id}/result")
async def clear_result(
    request: Request, match: CurrentMatch, tournament: CurrentTournament, application: CurrentApplication
) -> view.MatchView:
    """Removes the entered result. The table's then applies, if it has one."""
    return _save_result(None, request, match, tournament, application)


def _save_result(
    entry: results.ResultEntry | None,
    request: Request,
    match: Match,
    tournament: Tournament,
    application: CurrentApplication,
) -> view.MatchView:
    is_player = get_tournament_access(request) is not None
    events = results.plan_result(tournament, match, entry, "player" if is_player else "organiser")
    tournament = application.club.apply_events(tournament, events)
    return view.build_match_view(tournament, tournament.get_match(match.id))
