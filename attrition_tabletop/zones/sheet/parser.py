"""Parses a sheet into cards, and locates each fault by row and column."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from itertools import chain
from pathlib import Path

from attrition_tabletop.errors import InputError
from attrition_tabletop.glyphs import describe_missing_glyph
from attrition_tabletop.marks import MAX_ZONES_ID
from attrition_tabletop.zones.abilities import Glossary, build_glossary
from attrition_tabletop.zones.cards import Card, CardSet
from attrition_tabletop.zones.house_rules import HouseRules, find_deck_faults
from attrition_tabletop.zones.sheet import columns
from attrition_tabletop.zones.sheet.card_row import CardRow, Finding
from attrition_tabletop.zones.sheet.columns import COLUMNS, REQUIRED_COLUMNS, parse_number, quote_excerpt
from attrition_tabletop.zones.sheet.csv_encoding import Decoding, EncodingError
from attrition_tabletop.zones.sheet.spreadsheet_reader import (
    MAX_SHEET_BYTES,
    Tab,
    format_column_letter,
    read_tabs,
)
from attrition_tabletop.zones.sheet.spreadsheet_writer import write_csv, write_xlsx

STARTER_SHEET = Path(__file__).parents[1] / "starter_decks.csv"


@dataclass
class Sheet:
    """The valid cards of a sheet. A fault prevents printing and play; a note does not."""

    name: str
    cards: list[Card] = field(default_factory=list)
    faults: list[Finding] = field(default_factory=list)
    notes: list[Finding] = field(default_factory=list)
    rows: dict[int, CardRow] = field(default_factory=dict, repr=False, compare=False)
    glossary: Glossary = field(default_factory=Glossary, repr=False, compare=False)
    # The detected code page, followed by the other candidates. Empty if none was detected.
    decodings: list[Decoding] = field(default_factory=list, repr=False, compare=False)

    def card_set(self) -> CardSet:
        """Return the cards, or raise InputError for the first fault."""
        if self.faults:
            other_count = len(self.faults) - 1
            suffix = f" ({other_count} more: `attrition zones check` lists them)" if other_count else ""
            raise InputError(f"{self.name}: {self.faults[0]}{suffix}")
        return CardSet(tuple(self.cards))

    @property
    def unenforced_cards(self) -> list[Card]:
        """The cards that have an unparsed clause. Each such clause has a note."""
        return [card for card in self.cards if card.ability.unparsed_clauses]

    def find_glyph_faults(self) -> list[Finding]:
        """Find the cells with a character that the card fonts lack. They prevent printing, but not play."""
        return [
            self.rows[card.id].create_finding(column, message)
            for card in self.cards
            for column, text in (
                ("name", card.name),
                ("ability", card.ability.text),
                ("deck", card.deck),
                ("flavour", card.flavour),
            )
            if (message := describe_missing_glyph(text))
        ]

    def find_deck_faults(self, rules: HouseRules) -> list[Finding]:
        """Find the decks that break `rules`. Deck sizes are checked only if every row is valid."""
        return [
            self.rows[card.id].create_finding("copies", message)
            for deck in CardSet(tuple(self.cards)).decks
            for card, message in find_deck_faults(deck, rules, should_check_size=not self.faults)
        ]


def read_sheet(path: Path | str, encoding: str | None = None) -> Sheet:
    """Without `encoding`, detect the encoding of a CSV file, and raise EncodingError if it is ambiguous."""
    path = Path(path)
    # Detection would load chardet, which is slow, for a file whose encoding is known.
    encoding = "utf-8" if path == STARTER_SHEET else encoding
    with path.open("rb") as file:
        return parse_sheet(
            file.read(MAX_SHEET_BYTES + 1), str(path), picture_directory=path.parent, encoding=encoding
        )


@cache
def starter_set() -> CardSet:
    return read_sheet(STARTER_SHEET).card_set()


def build_template(is_xlsx: bool = True) -> bytes:
    """Return the starter decks as an XLSX or CSV file."""
    (tab,), _ = read_tabs(STARTER_SHEET.read_bytes(), columns.is_header, "utf-8")
    return (write_xlsx if is_xlsx else write_csv)([row.cells for row in (tab.header, *tab.rows)])


def parse_sheet(
    data: bytes, name: str = "the sheet", picture_directory: Path | None = None, encoding: str | None = None
) -> Sheet:
    """Without `picture_directory`, as for an upload, picture files are ignored and none is accessed."""
    try:
        tabs, decodings = read_tabs(data, columns.is_header, encoding)
    except EncodingError as error:
        advice = "choose one with --encoding, or save it as XLSX or as CSV UTF-8"
        raise EncodingError(f"{name}: {error}; {advice}", error.decodings) from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if not tabs:
        raise InputError(f"{name}: no row near the top names the columns {', '.join(COLUMNS[:-2])}")
    sheet = Sheet(name, decodings=decodings)
    rows = [row for tab in tabs for row in _read_card_rows(sheet, tab)]
    if len(rows) > MAX_ZONES_ID:
        raise InputError(f"{name}: it has {len(rows)} cards, and there are marks for {MAX_ZONES_ID}")
    if not rows and not sheet.faults:
        raise InputError(f"{name}: there are no cards under the header in row {tabs[0].header.number}")
    sheet.glossary = _build_sheet_glossary(rows)
    rows = [row for row in rows if not row.is_keyword]
    free_ids = _generate_free_ids(rows)
    deck_names: dict[str, str] = {}
    for row in rows:
        fault_count = len(sheet.faults)
        card = row.parse_card(
            row.claim_id(sheet.rows, free_ids), deck_names, picture_directory, sheet.glossary
        )
        if len(sheet.faults) == fault_count:
            sheet.cards.append(card)
    return sheet


def _build_sheet_glossary(rows: list[CardRow]) -> Glossary:
    return build_glossary(
        [row.read_valid_text("ability") for row in rows],
        [unit for row in rows if (unit := row.read_unit_text())],
        [row.subtype for row in rows],
        {row.read_valid_text("name"): row.read_valid_text("ability") for row in rows if row.is_keyword},
    )


def _read_card_rows(sheet: Sheet, tab: Tab) -> Iterator[CardRow]:
    fault_count = len(sheet.faults)
    column_indexes = _locate_columns(sheet, tab)
    if len(sheet.faults) > fault_count:
        return
    for source_row in tab.rows:
        row = CardRow(tab.title, *source_row, column_indexes, sheet.faults, sheet.notes)
        has_id = row["id"].replace(".", "").isdecimal()
        if source_row.cells == tab.header.cells:
            continue
        if not has_id and columns.is_header(source_row.cells):
            # A later header applies to the rows below it, and may have its columns in another order.
            tab, fault_count = tab._replace(header=source_row), len(sheet.faults)
            column_indexes = _locate_columns(sheet, tab)
            if len(sheet.faults) > fault_count:
                return
        elif any(row.cells[len(tab.header.cells) :]):
            message = (
                "it has more cells than the header; put text that holds the separator in quotation marks"
            )
            sheet.faults.append(Finding(message, row.number, tab=tab.title))
        elif row["type"] or sum(map(bool, (has_id, row["name"], row["cost"] or row["ability"]))) > 1:
            yield row
        elif not has_id:
            text = next(filter(None, row.cells))
            sheet.notes.append(
                Finding(f"{quote_excerpt(text)} is not a card, and is ignored", row.number, tab=tab.title)
            )


def _locate_columns(sheet: Sheet, tab: Tab) -> dict[str, int]:
    """Return the index of each column, and add the header's faults and notes to `sheet`."""
    column_indexes: dict[str, int] = {}
    names = columns.identify_columns(tab.header.cells)
    missing_columns = [column for column in COLUMNS if column not in names]
    for index, (heading, column) in enumerate(zip(tab.header.cells, names, strict=True)):
        location = Finding(
            "", tab.header.number, format_column_letter(index), " ".join(heading[:40].split()), tab.title
        )
        if column in column_indexes:
            sheet.faults.append(
                location._replace(
                    message=f"column {format_column_letter(column_indexes[column])} is already {column}"
                )
            )
        elif column:
            column_indexes[column] = index
        elif (extra_column := columns.identify_extra_column(heading)) and extra_column not in column_indexes:
            column_indexes[extra_column] = index
        elif matches := get_close_matches(heading[:40].casefold(), missing_columns, n=1, cutoff=0.8):
            sheet.faults.append(location._replace(message=f"did you mean {matches[0]}?"))
            missing_columns.remove(matches[0])
        elif heading:
            sheet.notes.append(location._replace(message="this column is unknown, and is ignored"))
    for column in missing_columns:
        if column in REQUIRED_COLUMNS:
            hint = (
                f"; give each card a number of its own: 1 to {MAX_ZONES_ID} are free"
                if column == "id"
                else ""
            )
            sheet.faults.append(
                Finding(f"there is no {column} column{hint}", tab.header.number, tab=tab.title)
            )
    return column_indexes


def _generate_free_ids(rows: list[CardRow]) -> Iterator[int]:
    """Yield ids above the highest first, because a gap may be a deleted card that is already printed."""
    used_ids = set()
    for row in rows:
        with suppress(InputError):
            used_ids.add(parse_number(row["id"], 1, MAX_ZONES_ID))
    highest_id = max(used_ids, default=0)
    return (
        id
        for id in chain(range(highest_id + 1, MAX_ZONES_ID + 1), range(1, highest_id))
        if id not in used_ids
    )
