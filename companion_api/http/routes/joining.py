"""Routes for invitations and their revocation."""

from fastapi import APIRouter, Request

from companion_api.common.invitation_view import Invitation, build_invitation
from companion_api.common.models import Id, Model
from companion_api.http.dependencies import ADMINISTRATOR_ONLY, CurrentApplication
from companion_api.http.roles import ClientRole, get_role

router = APIRouter(tags=["joining"])


class Device(Model):
    laptop: bool
    guest: bool


class NewSecret(Model):
    secret: str


@router.get("/device")
async def read_device(request: Request) -> Device:
    """Validates the key, and returns the client's role."""
    role = get_role(request.scope)
    return Device(laptop=role is ClientRole.ADMINISTRATOR, guest=role is ClientRole.GUEST)


@router.get("/invitation")
async def read_invitation(application: CurrentApplication, table: Id | None = None) -> Invitation:
    """With `table`, the key is a guest key for that table and its sequels."""
    urls = [application.build_link(address, table) for address in application.addresses.phone_urls]
    return build_invitation(application.addresses, urls, application.get_key(table))


@router.post("/secret", dependencies=ADMINISTRATOR_ONLY)
async def replace_secret(application: CurrentApplication) -> NewSecret:
    """Invalidates every existing link immediately. Laptop only."""
    application.secret.replace()
    application.tables.disconnect_subscribers()
    return NewSecret(secret=application.secret.value)
