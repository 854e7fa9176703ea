"""Routes for the Field Manual and for order sheets."""

from fastapi import APIRouter, Request

from attrition_tabletop.core.cards import Card
from companion_api.common import limits
from companion_api.games.campaigns import field_manual
from companion_api.games.campaigns.order_sheet import OrderSheet, parse_order_sheet
from companion_api.hands_free import scanning
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.transfers import declare_upload, read_upload

router = APIRouter(prefix="/manual", tags=["manual"])


@router.get("/rules")
async def read_rules(application: CurrentApplication) -> list[field_manual.RulebookPart]:
    return await application.executor.run(field_manual.render_rulebook)


@router.get("/drills")
async def read_drills() -> list[field_manual.Drill]:
    """Returns the drills, each with one frame for every move."""
    return field_manual.list_drills()


@router.get("/chapters")
async def read_chapters() -> list[field_manual.Chapter]:
    return field_manual.list_chapters()


@router.get("/cards/{card}")
async def read_card_reference(card: str) -> field_manual.CardReference:
    return field_manual.build_card_reference(Card(card))


@router.post("/order-sheet", **declare_upload(limits.MAX_PHOTO_BYTES))
async def read_order_sheet(request: Request, application: CurrentApplication) -> OrderSheet:
    """Returns the Campaign setup in the QR code of a photographed order sheet."""
    return parse_order_sheet(
        await application.executor.run_async(scanning.detect_qr_codes, await read_upload(request))
    )
