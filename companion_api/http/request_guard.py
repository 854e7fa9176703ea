"""Middleware for every request: authentication, rate and upload limits, and security headers."""

import asyncio
import secrets
import time

from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion_api.application import Application
from companion_api.common import limits
from companion_api.http.errors import build_error_response
from companion_api.http.rate_limit import RateLimiter
from companion_api.http.roles import (
    GUEST_TABLE_IDS_KEY,
    ROLE_KEY,
    TOURNAMENT_ACCESS_KEY,
    ClientRole,
    get_role,
)

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'none'"
)
SECURITY_HEADERS = {
    b"referrer-policy": b"no-referrer",
    b"x-content-type-options": b"nosniff",
    b"cross-origin-resource-policy": b"same-origin",
}
API_HEADERS = SECURITY_HEADERS | {b"cache-control": b"no-store"}
PAGE_HEADERS = SECURITY_HEADERS | {
    b"cache-control": b"no-cache",
    b"content-security-policy": f"{CONTENT_SECURITY_POLICY}; frame-ancestors 'none'".encode(),
}


class RequestGuardMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._rate_limiter = RateLimiter()
        self._bytes_in_flight = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")
        received_bytes, is_complete, is_too_large, start_time = 0, False, False, time.monotonic()

        async def receive_with_limits() -> Message:
            nonlocal received_bytes, is_complete
            if is_complete:
                return await receive()
            # Each byte extends the deadline, so that a client cannot hold a connection by sending slowly.
            credit = received_bytes / limits.MIN_UPLOAD_BYTES_PER_SECOND - (time.monotonic() - start_time)
            try:
                async with asyncio.timeout(limits.UPLOAD_TIMEOUT_SECONDS + min(0, credit)):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, "The upload stalled. Try again.") from None
            size, is_complete = len(message.get("body", b"")), not message.get("more_body")
            received_bytes += size
            self._bytes_in_flight += size
            if not is_complete and self._bytes_in_flight > limits.MAX_BYTES_IN_FLIGHT:
                raise HTTPException(429, "The laptop is busy with other uploads. Try again in a moment.")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    *((API_HEADERS if is_api else PAGE_HEADERS) | dict(message["headers"])).items()
                ]
            await send(message)

        async def send_with_size_detail(message: Message) -> None:
            """Replace the framework's 413 response with one that states the limit."""
            nonlocal is_too_large
            if message.get("status") == 413:
                is_too_large, megabytes = True, scope[MAX_BODY_SIZE_SCOPE_KEY] / limits.MEGABYTE
                response = build_error_response(413, f"That is too large: the limit is {megabytes:.3g} MB.")
                await response(scope, receive, send_with_headers)
            elif not is_too_large:
                await send_with_headers(message)

        app = self._check_request(scope, is_api) or self._app
        try:
            await app(scope, receive_with_limits, send_with_size_detail)
        finally:
            self._bytes_in_flight -= received_bytes

    def _check_request(self, scope: Scope, is_api: bool) -> Response | None:
        """Return the response that rejects the request, if any."""
        address = scope["client"][0] if scope.get("client") else ""
        if get_role(scope) is not ClientRole.ADMINISTRATOR and not self._rate_limiter.allow_request(address):
            return build_error_response(
                429, "Too many requests from this device. Wait a moment.", {"Retry-After": "1"}
            )
        if not is_api:
            return None
        headers = dict(scope["headers"])
        if headers.get(b"sec-fetch-site", b"none") not in (b"same-origin", b"none"):
            return build_error_response(403, "Other web sites may not use the companion.")
        if not _authenticate(scope, headers.get(b"authorization", b"")):
            return build_error_response(
                401, "Scan the QR code on the laptop to join.", {"WWW-Authenticate": "Bearer"}
            )
        return None


def _authenticate(scope: Scope, authorization: bytes) -> bool:
    """Return whether the key is valid. For a guest key, record the role and its tables in `scope`."""
    application: Application = scope["app"].state.application
    scheme, _, key = authorization.partition(b" ")
    if scheme.lower() != b"bearer":
        return False
    if secrets.compare_digest(key, application.secret.value.encode()):
        return True
    if access := application.tournament_keys.find_access(key.decode("latin-1")):
        table_ids = set().union(*map(application.storage.tables.list_with_sequels, access.table_ids))
    else:
        table_ids = application.invitations.find_table_ids(key.decode("latin-1"))
    scope.update({ROLE_KEY: ClientRole.GUEST, GUEST_TABLE_IDS_KEY: table_ids, TOURNAMENT_ACCESS_KEY: access})
    return bool(table_ids)
