"""Routes for one Campaign's Chronicles, Hall of Valor, photos and exports. They also serve solo tables."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request, Response

from attrition_tabletop.core.cards import Card
from attrition_tabletop.errors import InputError
from companion_api.careers import hall
from companion_api.careers.achievements import Achievement, list_table_achievements
from companion_api.common import limits
from companion_api.common.errors import NotFoundError
from companion_api.common.models import Model
from companion_api.common.ports import Paper
from companion_api.games.campaigns import chronicle, photos
from companion_api.games.campaigns.events import Cards
from companion_api.games.campaigns.fog_of_war import get_scan_candidates
from companion_api.games.campaigns.game import CampaignGame
from companion_api.games.campaigns.state import Setup, State
from companion_api.games.campaigns.view import View
from companion_api.hands_free import scanning
from companion_api.http.dependencies import CurrentApplication, CurrentTable
from companion_api.http.transfers import build_attachment, declare_download, declare_upload, read_upload
from companion_api.tables.table import Table

router = APIRouter(prefix="/campaigns/{table_id}", tags=["campaigns"])


async def _get_campaign_table(table: CurrentTable) -> Table[Setup, Any, State, View]:
    if not isinstance(table.game, CampaignGame):
        raise NotFoundError("That table is not playing Attrition.")
    return table


CampaignTable = Annotated[Table[Setup, Any, State, View], Depends(_get_campaign_table)]
Seat = Annotated[int, Path(ge=0, le=1)]
WarPosition = Annotated[int, Path(alias="place", description="From 1, abandoned Wars included.")]


class CardSelection(Model):
    cards: Cards


@router.get("/wars/{place}")
async def read_chronicle(position: WarPosition, table: CampaignTable) -> chronicle.Chronicle:
    return chronicle.build_chronicle(table.state, position)


@router.get("/wars/{place}/record", **declare_download("text/plain"))
async def download_record(position: WarPosition, table: CampaignTable) -> Response:
    """Returns the War in War notation, for `attrition replay`."""
    file_name = f"{table.game.build_listing(table.state).title} war {position}.txt"
    return build_attachment(
        chronicle.format_war_record(table.state, position).encode(), file_name, "text/plain"
    )


@router.get("/report", **declare_download("application/pdf"))
async def download_report(
    table: CampaignTable, application: CurrentApplication, paper: Paper = "a4"
) -> Response:
    """Returns a finished Campaign as a filled-in order sheet."""
    state = table.state
    if not state.campaign.finished:
        raise InputError("The report is ready when the last War is over.")
    names, wars = [player.name for player in state.setup.players], [entry.war for entry in state.wars]
    render_report = application.get_pdf_renderer().render_report
    pdf = await application.executor.run(
        render_report, state.campaign, names, wars, state.setup.chapter, paper
    )
    return build_attachment(pdf, f"{table.game.build_listing(state).title} report.pdf", "application/pdf")


@router.get("/seats/{seat}/hall")
async def read_campaign_hall(seat: Seat, table: CampaignTable) -> hall.Hall:
    return hall.build_hall(hall.tally_campaign_valor(table.state, seat)["hall"])


@router.get("/seats/{seat}/hall/{card}")
async def read_campaign_service_record(seat: Seat, card: str, table: CampaignTable) -> hall.ServiceRecord:
    valor = hall.tally_campaign_valor(table.state, seat)
    return hall.build_service_record(Card(card), valor["hall"], valor["rivals"])


@router.get("/achievements")
async def read_achievements(table: CampaignTable, application: CurrentApplication) -> list[list[Achievement]]:
    """Returns, for each seat, the achievements that this Campaign's finished Wars completed."""
    return list_table_achievements(application.storage.careers, table.id)


@router.post("/photo", **declare_upload(limits.MAX_PHOTO_BYTES))
async def read_photo(
    request: Request, table: CampaignTable, application: CurrentApplication
) -> photos.Reading:
    """Reads a photo of a card, a Clash or a whole Battle. It changes nothing: send an option's events."""
    state, revision = table.state, table.revision
    photo = await read_upload(request)
    cards, doubts = await application.executor.run_async(
        scanning.detect_cards, photo, get_scan_candidates(state), table
    )
    return photos.interpret_table_cards(state, revision, cards, doubts)


@router.post("/reading")
async def read_cards(selection: CardSelection, table: CampaignTable) -> photos.Reading:
    """Like `/photo`, for cards that the players have selected."""
    return photos.interpret_table_cards(table.state, table.revision, selection.cards, [])


@router.post("/boneyard/photo", **declare_upload(limits.MAX_PHOTO_BYTES))
async def read_boneyard_photo(
    request: Request, table: CampaignTable, application: CurrentApplication
) -> photos.BoneyardReading:
    """Reads a photo of the fanned Boneyard. It changes nothing."""
    cards, doubts = await application.executor.run_async(
        scanning.detect_cards, await read_upload(request), None, table
    )
    return photos.interpret_boneyard_cards(table.state, table.revision, cards, doubts)


@router.post("/boneyard/reading")
async def read_boneyard_cards(selection: CardSelection, table: CampaignTable) -> photos.BoneyardReading:
    return photos.interpret_boneyard_cards(table.state, table.revision, selection.cards, [])
