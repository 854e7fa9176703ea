"""Client roles. The host assigns one to each listener, and a guest key lowers it."""

from enum import Enum, auto

from starlette.types import ASGIApp, Receive, Scope, Send

ROLE_KEY = "attrition.role"
GUEST_TABLE_IDS_KEY = "attrition.guest_table_ids"
TOURNAMENT_ACCESS_KEY = "attrition.tournament_access"


class ClientRole(Enum):
    GUEST = auto()
    """May use the tables of one invitation, or take part in one tournament."""
    PLAYER = auto()
    """May use every table and profile, and organise tournaments."""
    ADMINISTRATOR = auto()
    """May also delete, merge, back up, restore and replace the secret."""


def get_role(scope: Scope) -> ClientRole:
    role: ClientRole = scope.get(ROLE_KEY, ClientRole.PLAYER)
    return role


def assign_role(app: ASGIApp, role: ClientRole) -> ASGIApp:
    """Return an application that passes every request to `app` with `role`."""

    async def handle_request(scope: Scope, receive: Receive, send: Send) -> None:
        await app({**scope, ROLE_KEY: role}, receive, send)

    return handle_request
