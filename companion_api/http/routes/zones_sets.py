"""Routes for the card sets that are kept: their sheets, pictures, printing and balance."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import Field

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.cards.changes import select_changed_cards
from attrition_tabletop.zones.house_rules import HouseRules, find_deck_faults
from attrition_tabletop.zones.sheet.print_run import Part, PrintRun, assign_deck_colours
from attrition_tabletop.zones.sheet.spreadsheet_reader import MAX_SHEET_BYTES
from companion_api.common.limits import MEGABYTE
from companion_api.common.models import Id, Model
from companion_api.games.zones.balance_jobs import BalanceProgress, advance_job
from companion_api.games.zones.sets import SavedSet, SetLibrary, SetVersion, get_picture_id
from companion_api.games.zones.setup import SavedDeck
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.routes.printing import MAX_JOB_BYTES
from companion_api.http.routes.zones_sheets import (
    DEFAULT_MAX_COPIES,
    Decks,
    EncodingName,
    MaxCopies,
    format_findings,
    read_uploaded_sheet,
)
from companion_api.http.transfers import build_attachment, declare_download, declare_upload, read_upload
from print.jobs import PrintJob

router = APIRouter(prefix="/zones-sets")

_MAX_PICTURE_BYTES = MEGABYTE
_MAX_PAIR_COUNT = 20_000
_JPEG_SIGNATURE = b"\xff\xd8\xff"

FileName = Annotated[str, Query(min_length=1, max_length=255)]


class SetRow(Model):
    id: str
    name: str
    card_count: int


class SetUpload(Decks):
    """The set is kept only if there are no `faults`. Its `decks` are in `GET /zones-sets/{set_id}`."""

    id: str | None = None


class SetView(Decks):
    name: str
    card_count: int
    picture_names: list[str] = Field(description="The picture files that the sheet names.")
    missing_pictures: list[str]
    has_earlier_version: bool


class PrintRequest(Model):
    job: PrintJob = Field(PrintJob(), description="The options of the deck, as for /print/file.")
    part: Part | Literal["preview", "changed"] = Field(
        "all",
        description="`preview` has one copy of each card, and `changed` those that are new.",
    )
    rules: HouseRules = HouseRules()
    has_plain_backs: bool = False


class BalanceRequest(Model):
    rules: HouseRules = HouseRules()
    pair_count: int = Field(1200, ge=1, le=_MAX_PAIR_COUNT, description="The paired games for each card.")


async def _get_library(application: CurrentApplication) -> SetLibrary:
    return SetLibrary(application.storage.set_files)


Library = Annotated[SetLibrary, Depends(_get_library)]


@router.get("")
async def list_sets(library: Library) -> list[SetRow]:
    """The most recently uploaded first."""
    return [_build_row(library, set_id) for set_id in library.list_ids()]


def _build_row(library: SetLibrary, set_id: str) -> SetRow:
    try:
        saved = library.read_set(set_id)
    except InputError:
        return SetRow(id=set_id, name="A damaged set", card_count=0)
    return SetRow(id=set_id, name=saved.name, card_count=len(saved.current.cards))


@router.post("", **declare_upload(MAX_SHEET_BYTES))
async def upload_set(
    application: CurrentApplication,
    library: Library,
    request: Request,
    name: FileName = "My cards",
    replaces: Id | None = None,
    encoding: EncodingName = None,
) -> SetUpload:
    """Keeps a CSV or XLSX sheet as a new set, or as the next version of the set that it `replaces`."""
    sheet, result = await application.executor.run(read_uploaded_sheet, await read_upload(request), encoding)
    if sheet is None:
        return SetUpload(**dict(result))
    set_id = library.save_set(name, SetVersion.from_sheet(sheet), format_findings(sheet.notes), replaces)
    return SetUpload(**dict(result), id=set_id)


@router.get("/{set_id}")
async def read_set(
    application: CurrentApplication,
    library: Library,
    set_id: Id,
    max_copies: MaxCopies = DEFAULT_MAX_COPIES,
) -> SetView:
    """`decks` are those that can be played, in the form that `POST /zones` takes."""
    saved, picture_ids = library.read_set(set_id), library.list_picture_ids(set_id)
    return await application.executor.run(
        _build_view, set_id, saved, picture_ids, HouseRules(max_copies=max_copies)
    )


def _build_view(set_id: str, saved: SavedSet, picture_ids: set[str], rules: HouseRules) -> SetView:
    version, card_set = saved.current, saved.current.to_card_set()
    photos = {
        id: f"{set_id}/{get_picture_id(name)}"
        for id, name in version.picture_names.items()
        if get_picture_id(name) in picture_ids
    }
    faults = {deck.name: [message for _, message in find_deck_faults(deck, rules)] for deck in card_set.decks}
    return SetView(
        name=saved.name,
        card_count=len(version.cards),
        decks=[
            SavedDeck.from_deck(deck, version.glossary, photos)
            for deck in card_set.decks
            if not faults[deck.name]
        ],
        deck_faults=[message for messages in faults.values() for message in messages],
        notes=saved.notes,
        unenforced=[card.name for card in card_set.cards if card.ability.unparsed_clauses],
        picture_names=sorted(set(version.picture_names.values())),
        missing_pictures=sorted({name for id, name in version.picture_names.items() if id not in photos}),
        has_earlier_version=saved.earlier is not None,
    )


@router.delete("/{set_id}", status_code=204)
async def delete_set(application: CurrentApplication, library: Library, set_id: Id) -> None:
    """A game that uses the set keeps its cards, without their pictures."""
    with application.storage.transaction():
        library.delete_set(set_id)


@router.post("/{set_id}/pictures", status_code=204, **declare_upload(_MAX_PICTURE_BYTES))
async def upload_picture(library: Library, request: Request, set_id: Id, name: FileName) -> None:
    """Keeps a JPEG file as the picture of the cards whose picture column has the file name `name`."""
    content = await read_upload(request)
    if not content.startswith(_JPEG_SIGNATURE):
        raise InputError(f"{name} must be sent as a JPEG file.")
    library.save_picture(set_id, name, content)


@router.post("/{set_id}/print", max_body_size=MAX_JOB_BYTES, **declare_download("application/pdf"))
async def print_set(
    application: CurrentApplication,
    library: Library,
    set_id: Id,
    body: PrintRequest,
    side: Literal["fronts", "backs"] | None = None,
) -> Response:
    """Returns a PDF. `side` selects one file of a manual duplex job."""
    saved, renderer = library.read_set(set_id), application.get_pdf_renderer()
    pictures = library.read_pictures(set_id, saved.current)
    earlier_pictures = library.read_pictures(set_id, saved.earlier, saved.uploaded) if saved.earlier else {}

    def render_pdf() -> bytes:
        card_set = assign_deck_colours(saved.current.to_card_set(pictures))
        if body.part == "preview":
            card_set = CardSet(tuple(replace(card, copies=1) for card in card_set.cards))
        elif body.part == "changed":
            earlier_set = saved.earlier.to_card_set(earlier_pictures) if saved.earlier else card_set
            card_set = select_changed_cards(assign_deck_colours(earlier_set), card_set)
            if not card_set.cards:
                raise InputError("No card has changed since the earlier version.")
        part: Part = "cards" if body.part == "preview" or body.part == "changed" else body.part
        run = PrintRun(
            card_set, part, body.rules, is_reprint=part != body.part, has_plain_backs=body.has_plain_backs
        )
        return renderer.render_zones(body.job, run, side)

    file_name = f"{saved.name.rsplit('.', 1)[0]} {body.part} {side or ''}".strip() + ".pdf"
    return build_attachment(await application.executor.run(render_pdf), file_name, "application/pdf")


@router.post("/{set_id}/balance")
async def advance_balance(
    application: CurrentApplication, library: Library, set_id: Id, body: BalanceRequest
) -> BalanceProgress:
    """Simulates for under a second. Repeat the same request until the response has a `report`."""
    return await advance_job(
        application.executor, set_id, library.read_set(set_id), body.rules, body.pair_count
    )
