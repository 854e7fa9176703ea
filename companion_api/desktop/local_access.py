"""The role of clients on the loopback listener."""

from starlette.types import ASGIApp, Receive, Scope, Send

from companion_api.http.roles import ClientRole, assign_role

_PROXY_HEADERS = {
    b"forwarded",
    b"via",
    b"x-forwarded-for",
    b"x-forwarded-host",
    b"x-forwarded-proto",
    b"x-real-ip",
}
_LOOPBACK_HOSTS = {b"127.0.0.1", b"localhost"}


def grant_local_administrator(app: ASGIApp) -> ASGIApp:
    """Give each request the administrator's role, unless its headers show that a reverse proxy relayed it."""
    administrator_app = assign_role(app, ClientRole.ADMINISTRATOR)

    async def handle_request(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope.get("headers", ()))
        host = headers.get(b"host", b"localhost").partition(b":")[0].lower()
        is_local = host in _LOOPBACK_HOSTS and _PROXY_HEADERS.isdisjoint(headers)
        await (administrator_app if is_local else app)(scope, receive, send)

    return handle_request
