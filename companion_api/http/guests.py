"""Authorization of guests: clients whose key is valid for one table and its sequels, or one tournament."""

import re

from fastapi import Request

from companion_api.common.errors import ForbiddenError
from companion_api.common.storage import CareerRepository
from companion_api.http.dependencies import get_application
from companion_api.http.roles import GUEST_TABLE_IDS_KEY, TOURNAMENT_ACCESS_KEY
from companion_api.tournaments.access import TournamentAccess

# Routes that name no table and change nothing. The two lists are filtered by their handlers.
_GUEST_ROUTES = re.compile(
    r"GET /api/(device|tables|profiles(/.*)?|kit|print|manual/.*|story(/.*)?)"
    r"|POST /api/(scanner|manual/order-sheet|print/(file|preview))"
)
# The method, and the path after the tournament's id.
_TOURNAMENT_ROUTES = re.compile(r"GET (|/me|/standings\.(csv|pdf)|/bracket\.pdf)|POST /signup")
_OWN_MATCH_ROUTES = re.compile(r"POST /matches/\w+/table|(PUT|DELETE) /matches/\w+/result")


def get_tournament_access(request: Request) -> TournamentAccess | None:
    """Return None unless the client's key is one of a tournament's."""
    access: TournamentAccess | None = request.scope.get(TOURNAMENT_ACCESS_KEY)
    return access


def get_guest_table_ids(request: Request) -> set[str] | None:
    """Return the ids of the tables that a guest may use, or None if the client has the laptop-wide key."""
    table_ids: set[str] | None = request.scope.get(GUEST_TABLE_IDS_KEY)
    return table_ids


def get_seated_profile_ids(careers: CareerRepository, table_ids: set[str]) -> set[str]:
    return {summary.profile_id for table_id in table_ids for summary in careers.list_summaries(table_id)}


async def authorize_guest(request: Request) -> None:
    """Raise `ForbiddenError` if the client is a guest and the route is outside its invitation."""
    table_ids = get_guest_table_ids(request)
    if table_ids is not None and not await _is_allowed(request, table_ids):
        if get_tournament_access(request):
            raise ForbiddenError("A player can change only their own match. Ask the organiser.")
        raise ForbiddenError(
            "This invitation is for one table. For anything else, scan the code on the laptop."
        )


async def _is_allowed(request: Request, table_ids: set[str]) -> bool:
    path = request.scope["path"]
    access = get_tournament_access(request)
    if "tournament_id" in request.path_params:
        return access is not None and _is_tournament_route_allowed(request, access)
    if table_id := request.path_params.get("table_id"):
        if access and table_id == access.tournament_id:
            # The other routes of a table would undo the tournament's steps.
            return bool(path == f"/api/tables/{table_id}/events")
        return table_id in table_ids
    if path == "/api/invitation":
        return request.query_params.get("table") in table_ids
    profile_id = request.path_params.get("profile_id") or request.query_params.get("profile")
    careers = (await get_application(request)).storage.careers
    if profile_id and profile_id not in get_seated_profile_ids(careers, table_ids):
        return False
    return bool(_GUEST_ROUTES.fullmatch(f"{request.method} {path}"))


def _is_tournament_route_allowed(request: Request, access: TournamentAccess) -> bool:
    if request.path_params["tournament_id"] != access.tournament_id:
        return False
    route = (
        f"{request.method} {request.scope['path'].removeprefix(f'/api/tournaments/{access.tournament_id}')}"
    )
    is_own_match = any(match.id == request.path_params.get("match_id") for match in access.matches)
    return bool((_OWN_MATCH_ROUTES if is_own_match else _TOURNAMENT_ROUTES).fullmatch(route))
