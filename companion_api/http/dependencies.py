"""Dependencies of the routes. They are coroutines, because FastAPI runs other functions on threads."""

from typing import Annotated

from fastapi import Depends, Request

from companion_api.application import Application
from companion_api.common.errors import ForbiddenError
from companion_api.http.roles import ClientRole, get_role
from companion_api.tables.table import AnyTable
from companion_api.tournaments.tournament import Tournament


async def get_application(request: Request) -> Application:
    application: Application = request.app.state.application
    return application


async def _get_table(table_id: str, request: Request) -> AnyTable:
    return (await get_application(request)).tables.get_table(table_id)


async def _get_tournament(tournament_id: str, request: Request) -> Tournament:
    return (await get_application(request)).club.get_tournament(tournament_id)


async def _require_administrator(request: Request) -> None:
    if get_role(request.scope) is not ClientRole.ADMINISTRATOR:
        raise ForbiddenError("Only the laptop can do that. Open the companion's page there.")


CurrentApplication = Annotated[Application, Depends(get_application)]
CurrentTable = Annotated[AnyTable, Depends(_get_table)]
CurrentTournament = Annotated[Tournament, Depends(_get_tournament)]
ADMINISTRATOR_ONLY = [Depends(_require_administrator)]
