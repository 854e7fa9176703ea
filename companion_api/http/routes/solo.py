"""Routes for the solo story, the Dossiers, and the commanders' remarks."""

from typing import Annotated

from fastapi import APIRouter, Query, Request

from attrition_tabletop.commanders import OPPONENTS
from companion_api.careers import story_view
from companion_api.careers.dossiers import Dossier, build_dossier
from companion_api.careers.story_progress import read_progress
from companion_api.common.models import Id, Name
from companion_api.games.solo.game import SOLO
from companion_api.games.solo.pages import Page
from companion_api.games.solo.remarks import Remark, list_remarks
from companion_api.games.solo.state import CommanderKey, narrow_state
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.guests import get_guest_table_ids, get_seated_profile_ids

router = APIRouter(tags=["solo"])

ProfileId = Annotated[Id | None, Query(description="The player's profile id. The default is no progress.")]


@router.get("/story")
async def read_story(
    request: Request,
    application: CurrentApplication,
    profile: ProfileId = None,
    name: Annotated[Name | None, Query(description="Selects the profile by name instead.")] = None,
) -> story_view.Story:
    if name and not profile:
        profile = _find_profile_id(request, application, name)
    return story_view.read_story(application.storage, profile)


@router.get("/story/pages")
async def read_story_pages(application: CurrentApplication, profile: ProfileId = None) -> list[Page]:
    """Returns every page of the Wars that the player has finished."""
    return story_view.list_unlocked_pages(read_progress(application.storage.careers, profile))


@router.get("/story/dossiers/{key}")
async def read_dossier(
    key: CommanderKey, application: CurrentApplication, profile: ProfileId = None
) -> Dossier:
    return build_dossier(OPPONENTS[key], read_progress(application.storage.careers, profile))


@router.get("/solo/{table_id}/remarks")
async def read_remarks(table_id: str, application: CurrentApplication) -> list[Remark]:
    """Returns the commanders' remarks for the Chronicle, except those of a sealed War."""
    return list_remarks(narrow_state(application.tables.get_table(table_id, SOLO).state))


def _find_profile_id(request: Request, application: CurrentApplication, name: str) -> str | None:
    """Return the id of the profile called `name`. A guest finds only the profiles seated at its tables."""
    profile, table_ids = application.storage.profiles.find_by_name(name), get_guest_table_ids(request)
    if profile and (
        table_ids is None or profile.id in get_seated_profile_ids(application.storage.careers, table_ids)
    ):
        return profile.id
    return None
