"""The events that add, drop and reinstate players, and that let a phone take a name."""

from collections.abc import Sequence

from attrition_tabletop.errors import InputError
from companion_api.common.errors import ConflictError, ForbiddenError, NotFoundError
from companion_api.common.models import derive_id, generate_id
from companion_api.common.profiles import Profile, ProfileRepository, make_name_key
from companion_api.tournaments.events import (
    AddEntrants,
    ChangePairings,
    SetClaim,
    SetDropped,
    SetResults,
    TournamentEvent,
)
from companion_api.tournaments.matches import Result
from companion_api.tournaments.pairing.seating import assign_tables
from companion_api.tournaments.tournament import Tournament


def find_profiles(repository: ProfileRepository, names: Sequence[str]) -> list[Profile]:
    """Return the profile of each name. A new one is not saved, because the request can still be refused."""
    keys = set()
    for name in names:
        if (key := make_name_key(name)) in keys:
            raise InputError(f"{name} is in the list twice. Two players need different names.")
        keys.add(key)
    return [repository.find_by_name(name) or Profile(id=generate_id(), name=name) for name in names]


def plan_arrivals(tournament: Tournament, profiles: Sequence[Profile]) -> list[TournamentEvent]:
    """Add each player who is not entered yet, and reinstate each who has dropped."""
    indices = {player.profile: index for index, player in enumerate(tournament.players)}
    entered = [indices[profile.id] for profile in profiles if profile.id in indices]
    dropped = [player for player in entered if tournament.state.entrants[player].is_dropped]
    new_ids = tuple(profile.id for profile in profiles if profile.id not in indices)
    events: list[TournamentEvent] = [AddEntrants(profile_ids=new_ids)] if new_ids else []
    if dropped:
        events.append(SetDropped(players=tuple(dropped), is_dropped=False))
    unpaired = [player for player in dropped if player not in tournament.matches_by_player]
    unpaired += range(len(tournament.players), len(tournament.players) + len(new_ids))
    if unpaired and tournament.rounds and tournament.format == "knockout":
        events.append(_fill_byes(tournament, unpaired))
    return events


def plan_drop(tournament: Tournament, player: int, should_forfeit: bool) -> list[TournamentEvent]:
    """Leave the player out of later rounds. With `should_forfeit`, an unfinished match is lost too."""
    require_player(tournament, player)
    events: list[TournamentEvent] = [SetDropped(players=(player,), is_dropped=True)]
    for match in tournament.matches_by_player[player][-1:]:
        if should_forfeit and match.is_pending:
            result = Result(winner_seat=1 if match.players[0] == player else 0, is_forfeit=True)
            events.append(SetResults(round_number=match.round_number, results={match.slot: result}))
    return events


def plan_signup(tournament: Tournament, profile: Profile, request_id: str) -> list[TournamentEvent]:
    """Give the name to the first phone that asks. The same `request_id` again changes nothing."""
    token, indices = derive_id(request_id), [player.profile for player in tournament.players]
    player = indices.index(profile.id) if profile.id in indices else len(indices)
    events: list[TournamentEvent] = []
    if player == len(indices):
        if not tournament.state.settings.is_signup_open or tournament.is_finished:
            raise ForbiddenError(f"Sign-up is closed, and {profile.name} is not listed. Ask the organiser.")
        events = plan_arrivals(tournament, [profile])
    elif player not in tournament.matches_by_player:
        raise ForbiddenError(f"{profile.name} has been removed from the list. Ask the organiser.")
    elif claim_token := tournament.state.entrants[player].claim_token:
        if claim_token == token:
            return []
        raise ConflictError(
            f"Another phone has signed up as {profile.name}. If that was you, ask the organiser to release "
            "the name. Otherwise add your surname."
        )
    return [*events, SetClaim(player=player, token=token)]


def require_player(tournament: Tournament, player: int) -> None:
    if player not in tournament.matches_by_player:
        raise NotFoundError(f"The tournament has no player {player}.")


def _fill_byes(tournament: Tournament, players: Sequence[int]) -> ChangePairings:
    """Seat late arrivals in a knockout against the lowest seeds who have a bye."""
    pairings = tournament.state.rounds[0].pairings.values()
    byes = [pairing for pairing in pairings if len(pairing.players) == 1]
    if tournament.round_number > 1 or len(byes) < len(players):
        raise ConflictError(
            "A late arrival in a knockout takes a bye of the first round, and there is none left. "
            "Take the rounds back to draw a new bracket."
        )
    byes.sort(key=lambda pairing: -tournament.state.seeds.index(pairing.players[0]))
    players_by_slot = {pairing.slot: pairing.players for pairing in pairings}
    for bye, player in zip(byes, players, strict=False):
        players_by_slot[bye.slot] += (player,)
    changed = (pairing for pairing in assign_tables(players_by_slot, pairings) if pairing not in pairings)
    return ChangePairings(round_number=1, pairings=tuple(changed))
