"""Routes for profiles, careers and their exports."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from attrition_tabletop.core.cards import Card
from companion_api.careers import card_backs, career, csv_export, hall, roster
from companion_api.common.models import Id, Model, Name
from companion_api.common.profiles import Profile
from companion_api.games.campaigns.fog_of_war import create_sealed_error
from companion_api.http.dependencies import ADMINISTRATOR_ONLY, CurrentApplication
from companion_api.http.guests import get_guest_table_ids, get_seated_profile_ids
from companion_api.http.transfers import build_attachment, declare_download

router = APIRouter(prefix="/profiles", tags=["profiles"])


class NameRequest(Model):
    name: Name


class MergeRequest(Model):
    into: Id


class BackRequest(Model):
    back: Id


async def _get_profile(profile_id: str, application: CurrentApplication) -> Profile:
    return application.storage.profiles.get_by_id(profile_id)


CurrentProfile = Annotated[Profile, Depends(_get_profile)]


async def _read_hall_tally(profile: CurrentProfile, application: CurrentApplication) -> Counter[str]:
    if title := application.storage.careers.find_sealed_title(profile.id):
        raise create_sealed_error(f"while “{title}” is being fought, the Hall of Valor")
    return application.storage.careers.read_section(profile.id, "hall")


HallTally = Annotated[Counter[str], Depends(_read_hall_tally)]


@router.get("")
async def list_profiles(request: Request, application: CurrentApplication) -> list[Profile]:
    storage = application.storage
    if table_ids := get_guest_table_ids(request):
        return list(
            map(storage.profiles.get_by_id, sorted(get_seated_profile_ids(storage.careers, table_ids)))
        )
    return storage.profiles.list_all()


@router.post("")
async def add_profile(body: NameRequest, application: CurrentApplication) -> Profile:
    """Returns the profile called `name`, and creates it if necessary. Opening a Campaign does this too."""
    return application.storage.profiles.get_or_create(body.name)


@router.get("/{profile_id}")
async def read_career(profile: CurrentProfile, application: CurrentApplication) -> career.Career:
    return career.read_career(application.storage, profile)


@router.post("/{profile_id}/name", status_code=204)
async def rename_profile(body: NameRequest, profile: CurrentProfile, application: CurrentApplication) -> None:
    roster.rename_profile(application.tables, profile, body.name)


@router.post("/{profile_id}/merge", status_code=204, dependencies=ADMINISTRATOR_ONLY)
async def merge_profile(body: MergeRequest, profile: CurrentProfile, application: CurrentApplication) -> None:
    """Moves this profile's career to the profile `into`, and deletes this profile. Laptop only."""
    roster.merge_profiles(application.tables, profile, application.storage.profiles.get_by_id(body.into))


@router.delete("/{profile_id}", status_code=204, dependencies=ADMINISTRATOR_ONLY)
async def delete_profile(profile: CurrentProfile, application: CurrentApplication) -> None:
    """Opponents keep their Campaigns, against a former player. Laptop only."""
    application.club.preserve_results(application.storage.careers.list_table_ids(profile.id))
    roster.delete_profile(application.tables, profile)


@router.post("/{profile_id}/back", status_code=204)
async def select_back(body: BackRequest, profile: CurrentProfile, application: CurrentApplication) -> None:
    """Selects a card back, and buys it if it is not owned yet."""
    card_backs.select_back(application.storage, profile, body.back)


@router.get("/{profile_id}/history")
async def read_history(
    profile: CurrentProfile,
    application: CurrentApplication,
    limit: Annotated[int, Query(ge=1, le=1000)] = 10,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> list[career.PastCampaign]:
    return career.read_history(application.storage.careers, profile.id, limit, offset)


@router.get("/{profile_id}/hall")
async def read_hall(tally: HallTally) -> hall.Hall:
    return hall.build_hall(tally)


@router.get("/{profile_id}/hall/{card}")
async def read_service_record(
    card: str, tally: HallTally, profile: CurrentProfile, application: CurrentApplication
) -> hall.ServiceRecord:
    return hall.build_service_record(
        Card(card), tally, application.storage.careers.read_section(profile.id, "rivals")
    )


@router.get("/{profile_id}/history.csv", **declare_download("text/csv"))
async def download_history(profile: CurrentProfile, application: CurrentApplication) -> Response:
    content = csv_export.export_history(career.read_history(application.storage.careers, profile.id))
    return build_attachment(content, f"{profile.name} campaigns.csv", "text/csv")


@router.get("/{profile_id}/hall.csv", **declare_download("text/csv"))
async def download_hall(tally: HallTally, profile: CurrentProfile) -> Response:
    content = csv_export.export_hall(hall.build_hall(tally))
    return build_attachment(content, f"{profile.name} hall of valor.csv", "text/csv")
