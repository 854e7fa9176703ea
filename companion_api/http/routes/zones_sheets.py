"""Routes for the starter decks, sheet uploads, the template and the printable PDF."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from attrition_tabletop.zones.house_rules import MAX_RULE_VALUE, HouseRules, find_deck_faults
from attrition_tabletop.zones.sheet import Sheet, build_template, parse_sheet, starter_set
from attrition_tabletop.zones.sheet.card_row import Finding
from attrition_tabletop.zones.sheet.csv_encoding import CODE_PAGES, Decoding, EncodingError
from attrition_tabletop.zones.sheet.spreadsheet_reader import MAX_SHEET_BYTES
from companion_api.common.models import Model
from companion_api.common.ports import Paper
from companion_api.games.zones.setup import SavedDeck, SavedGlossary
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.transfers import build_attachment, declare_download, declare_upload, read_upload

router = APIRouter(prefix="/zones-cards")

_XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MAX_REPORTED_FINDINGS = 50

DEFAULT_MAX_COPIES = HouseRules().max_copies
MaxCopies = Annotated[int, Query(ge=1, le=MAX_RULE_VALUE)]
EncodingName = Annotated[str | None, Query(pattern=f"^(utf-8|utf-16|{'|'.join(CODE_PAGES)})$")]


class EncodingChoice(Model):
    encoding: str
    label: str
    sample: str = Field(description="A few of the sheet's words, as this encoding decodes them.")


class Decks(Model):
    """`decks` is empty if there are `faults`."""

    decks: list[SavedDeck]
    rules: HouseRules = HouseRules()
    faults: list[str] = Field(default_factory=list)
    notes: list[str] = Field(default_factory=list)
    unenforced: list[str] = Field(
        default_factory=list, description="Cards with text that the players resolve."
    )
    deck_faults: list[str] = Field(
        default_factory=list, description="Why other decks of the sheet are not among `decks`."
    )
    encodings: list[EncodingChoice] = Field(
        default_factory=list,
        description="Values for the `encoding` parameter that fit a CSV sheet, the most probable first.",
    )
    encoding: str | None = Field(
        default=None, description="The code page that was detected or given, if any."
    )


@router.get("")
async def read_starter_decks() -> Decks:
    return Decks(decks=[SavedDeck.from_deck(deck) for deck in starter_set().decks])


@router.post("", **declare_upload(MAX_SHEET_BYTES))
async def read_card_sheet(
    application: CurrentApplication,
    request: Request,
    max_copies: MaxCopies = DEFAULT_MAX_COPIES,
    encoding: EncodingName = None,
) -> Decks:
    """Parses a CSV or XLSX sheet. Nothing is stored, and the picture column is never read as a path."""
    sheet, result = await application.executor.run(read_uploaded_sheet, await read_upload(request), encoding)
    if sheet is None:
        return result
    update = {"encoding": result.encoding, "encodings": result.encodings}
    return _build_decks(sheet, HouseRules(max_copies=max_copies)).model_copy(update=update)


def read_uploaded_sheet(data: bytes, encoding: str | None) -> tuple[Sheet | None, Decks]:
    """Return the sheet unless it has a fault, and a response that has only its faults and encodings."""
    try:
        sheet = parse_sheet(data, encoding=encoding)
    except EncodingError as error:
        fault = f"its encoding is ambiguous: it may read {error.decodings[0]} or {error.decodings[1]}"
        return None, Decks(decks=[], faults=[fault], encodings=_list_choices(error.decodings))
    result = Decks(
        decks=[],
        faults=format_findings(sheet.faults),
        encoding=sheet.decodings[0].encoding if sheet.decodings else encoding,
        encodings=_list_choices(sheet.decodings),
    )
    return None if sheet.faults else sheet, result


def _list_choices(decodings: list[Decoding]) -> list[EncodingChoice]:
    return [EncodingChoice(**decoding._asdict()) for decoding in decodings]


def _build_decks(sheet: Sheet, rules: HouseRules) -> Decks:
    decks = [
        SavedDeck.from_deck(deck, SavedGlossary.from_glossary(sheet.glossary))
        for deck in sheet.card_set().decks
        if not any(find_deck_faults(deck, rules))
    ]
    deck_faults = sheet.find_deck_faults(rules)
    if not decks:
        return Decks(
            decks=[], faults=format_findings(deck_faults) or ["no card has a deck named in its deck column"]
        )
    unenforced = [card.name for card in sheet.unenforced_cards]
    return Decks(
        decks=decks,
        deck_faults=format_findings(deck_faults),
        notes=format_findings(sheet.notes),
        unenforced=unenforced,
    )


def format_findings(findings: list[Finding]) -> list[str]:
    omitted_count = len(findings) - _MAX_REPORTED_FINDINGS
    suffix = [f"and {omitted_count:,} more, which `attrition zones check` lists"] if omitted_count > 0 else []
    return [*map(str, findings[:_MAX_REPORTED_FINDINGS]), *suffix]


@router.get("/template", **declare_download(_XLSX_MEDIA_TYPE))
async def download_template(application: CurrentApplication) -> Response:
    return build_attachment(
        await application.executor.run(build_template), "zones-cards.xlsx", _XLSX_MEDIA_TYPE
    )


@router.get("/print", **declare_download("application/pdf"))
async def download_starter_set(application: CurrentApplication, paper: Paper = "a4") -> Response:
    """The whole game with the starter decks, to print on both sides."""
    return build_attachment(
        await application.executor.run(application.get_pdf_renderer().render_zones_starter_set, paper),
        "zones.pdf",
        "application/pdf",
    )
