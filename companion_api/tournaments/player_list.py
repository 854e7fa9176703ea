"""Reads names from a pasted list, a CSV file or an XLSX workbook."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import dropwhile, islice, product, zip_longest
from typing import NamedTuple

from pydantic import Field, TypeAdapter, ValidationError

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.sheet.csv_encoding import Decoding, EncodingError, decode_csv
from attrition_tabletop.zones.sheet.spreadsheet_reader import (
    HEADER_SEARCH_ROWS,
    MAX_COLUMNS,
    MAX_TAB_ROWS,
    read_tabs,
)
from companion_api.common.errors import describe_validation_error
from companion_api.common.limits import MAX_TOURNAMENT_PLAYERS
from companion_api.common.models import Model, Name

MAX_LINE_LENGTH = 50_000
_MAX_CELL_LENGTH = 200
_MAX_CELL_COUNT = MAX_TOURNAMENT_PLAYERS + 1
_SEPARATORS = "\t;|,"
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Headings are compared in lower case, without anything but letters and digits.
_FIRST_NAME = re.compile("(first|given|fore|christian)names?|first|vorname|prénom|voornaam")
_LAST_NAME = re.compile("(last|family|sur)names?|last|nachname|apellidos?|achternaam")
_FULL_NAME = re.compile(
    "(whatis|whats)?(your)?(full|display)?((player|participant|member|entrant|attendee)s?)?(full)?names?"
    "|(player|participant|member|entrant|attendee|joueur)s?|nameof(the)?player|spieler|nom|nombre|naam|nome"
)
_NICKNAME = re.compile("(nick|user)names?")
_TITLE = re.compile(r"^sep=|\b(players|sign.?ups?|tournament|(club|game) night|entrants|attendees)\b", re.I)
_OTHER_HEADING = re.compile(r"e-?mail( address)?|rating|phone|seed|timestamp", re.I)
_REMARK = re.compile(r"# .*|```\w*|(totals?|sum)\W*|total\b.*\d.*", re.I)
_BULLET = r"#?\d{1,4}[.):](?!\d)|[-–—*+](?:\s|$)|[•·●▪✓✔✅☐☑]|\[[ x]?\]"
# A number without punctuation is a marker only in a list of them: `50 Cent` is a name.
_LIST_MARKER = re.compile(rf"(?:{_BULLET}|#?\d{{1,4}}\s[-–]?)\s*")
_LEADING_BULLETS = re.compile(rf"^(?:(?:{_BULLET})\s*)+")
_EMAIL_SUFFIX = re.compile(r" [-–]? ?[<(]?[^\s@]+@[^\s@]+$")
_OTHER_VALUE = re.compile(r"[\W\d_]*|[^\s@]+@[^\s@]+|yes|no|[ynx]|true|false|paid|\d[\d\W]*[ap]m\b.*", re.I)
_NAME_ADAPTER: TypeAdapter[str] = TypeAdapter(Name)


class Encoding(Model):
    encoding: str
    label: str
    sample: str


class PlayerList(Model):
    names: list[str]
    skipped: list[str] = Field(description="The lines that were taken for titles, headings or totals.")
    encodings: list[Encoding] = Field(
        description="The candidates if the file is not Unicode. The first was used."
    )


class _Row(NamedTuple):
    number: int
    cells: list[str]


def read_player_list(data: bytes, encoding: str | None = None) -> PlayerList:
    decodings: list[Decoding] = []
    if data.startswith(_WORKBOOK_SIGNATURES):
        rows, separator = _read_workbook_rows(data), "\t"
    else:
        try:
            text, decodings = decode_csv(data, encoding)
        except EncodingError as error:
            text, decodings = decode_csv(data, error.decodings[0].encoding)[0], error.decodings
        rows, separator = _read_text_rows(text)
    body = [row for row in rows if not _REMARK.fullmatch(next(filter(None, row.cells)))]
    header = _find_header(body)
    entries = _read_under_header(body, header, separator) if header else _read_without_header(body, separator)
    names = [
        _validate_name(row.number, name)
        for row in entries
        for name in map(_strip_decoration, row.cells)
        if name
    ]
    if not names:
        raise InputError("The list has no names. Put one on each line, or in a column with the heading Name.")
    if len(names) > MAX_TOURNAMENT_PLAYERS:
        raise InputError(f"The list has {len(names):,} names. A tournament holds {MAX_TOURNAMENT_PLAYERS:,}.")
    used_numbers = {row.number for row in entries}
    return PlayerList(
        names=names,
        skipped=[" ".join(filter(None, row.cells))[:100] for row in rows if row.number not in used_numbers],
        encodings=[Encoding(**decoding._asdict()) for decoding in decodings],
    )


def _read_workbook_rows(data: bytes) -> list[_Row]:
    """Return the first tab that has a name column, or else the first tab."""
    tabs = [
        [_Row(row.number, row.cells) for row in (tab.header, *tab.rows)]
        for tab in read_tabs(data, lambda _: True)[0]
    ]
    return next(filter(_find_header, tabs), tabs[0] if tabs else [])


def _read_text_rows(text: str) -> tuple[list[_Row], str]:
    """Return the rows that are not empty, and the separator of their cells."""
    if "\0" in text:
        raise InputError("This is not a list of names. Choose a text, CSV or XLSX file.")
    text = re.sub("[\ufeff\u200b\u2060]", "", text).replace("\u2028", "\n")
    lines = list(islice(filter(str.strip, text.splitlines()), MAX_TAB_ROWS + 1))
    if len(lines) > MAX_TAB_ROWS or max(map(len, lines), default=0) > MAX_LINE_LENGTH:
        raise InputError(f"The list is too long. A tournament holds {MAX_TOURNAMENT_PLAYERS:,} players.")
    separator = _detect_separator(lines)
    # A quotation mark within a cell, as in `"Big" Al`, is part of the name.
    is_quoted = not re.search(r'(?m)^"[^"\n]*" +\w', text)
    reader = csv.reader(
        io.StringIO(text, newline=None),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
    )
    try:
        rows = [
            _Row(
                reader.line_num,
                [" ".join(cell[:_MAX_CELL_LENGTH].split()) for cell in cells[:_MAX_CELL_COUNT]],
            )
            for cells in reader
            if cells
        ]
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num}: {error}. Is a quotation mark left open?") from error
    rows = [row for row in rows if any(row.cells)]
    if len(rows) * max((len(row.cells) for row in rows), default=0) > MAX_COLUMNS * _MAX_CELL_COUNT:
        raise InputError("The list has too many columns. Copy the names to a new file.")
    return rows, separator


def _detect_separator(lines: Sequence[str]) -> str:
    """Return the separator of a header row, or else one that half of the lines have, or else a tab."""
    for line, mark in product(lines[:HEADER_SEARCH_ROWS], _SEPARATORS):
        if mark in line and _find_name_columns(line.split(mark, MAX_COLUMNS)):
            return mark
    unquoted_lines = [re.sub('"[^"]*"', "", line) for line in lines]
    return next(
        (mark for mark in _SEPARATORS if 2 * sum(mark in line for line in unquoted_lines) >= len(lines)), "\t"
    )


def _find_name_columns(cells: Sequence[str]) -> list[int]:
    """Return the indices of the headings that make up a name, in reading order."""
    headings = ["".join(filter(str.isalnum, cell.partition("(")[0].casefold())) for cell in cells]
    first, last, full, nickname = (
        [index for index, heading in enumerate(headings) if pattern.fullmatch(heading)][:1]
        for pattern in (_FIRST_NAME, _LAST_NAME, _FULL_NAME, _NICKNAME)
    )
    # Beside only one part of a name, `Name` is the other part.
    return (first or full) + (last or full) if first or last else full or nickname


def _find_header(rows: Sequence[_Row]) -> _Row | None:
    """Return the widest row with a name heading, because a title above it can be `Players`."""
    headers = [row for row in rows[:HEADER_SEARCH_ROWS] if _find_name_columns(row.cells)]
    return max(headers, key=_count_filled_cells, default=None)


def _read_under_header(rows: Sequence[_Row], header: _Row, separator: str) -> list[_Row]:
    body = [row for row in rows if row.number > header.number and not _find_name_columns(row.cells)]
    if _count_filled_cells(header) == 1 and any(_count_filled_cells(row) > 1 for row in body):
        return _read_without_header(body, separator)
    columns = _find_name_columns(header.cells)
    names = ((row.number, [row.cells[index] for index in columns if index < len(row.cells)]) for row in body)
    return [_Row(number, [" ".join(parts)]) for number, parts in names if any(parts)]


def _read_without_header(rows: Sequence[_Row], separator: str) -> list[_Row]:
    entries = _remove_titles([row for row in rows if not any(map(_OTHER_HEADING.fullmatch, row.cells))])
    if all(len(row.cells) == 1 for row in entries):
        return entries
    columns = [
        column
        for column in zip_longest(*(row.cells for row in entries), fillvalue="")
        if not all(map(_OTHER_VALUE.fullmatch, column))
    ]
    entries = [
        _Row(row.number, [cell for cell in cells if not _OTHER_VALUE.fullmatch(cell)])
        for row, cells in zip(entries, zip(*columns, strict=True), strict=False)
    ]
    is_table = all(len(row.cells) == len(columns) for row in entries)
    if len(entries) == 1 or (separator != "\t" and len(columns) > 2 and not is_table):
        # A sentence, such as `Ana, Ben and Cy`.
        return [
            _Row(number, [name for cell in cells for name in re.split("(?:^| )(?:and|&) ", cell)])
            for number, cells in entries
        ]
    has_full_names = len(columns) > 1 and 2 * sum(" " in cell for cell in columns[0]) > len(entries)
    if len(columns) > 2 and not has_full_names:
        raise InputError("The list has several columns of text. Put the heading Name above the names.")
    joiner = ", " if separator == "," else " "
    return [_Row(number, cells[:1] if has_full_names else [joiner.join(cells)]) for number, cells in entries]


def _remove_titles(rows: Sequence[_Row]) -> list[_Row]:
    """Remove the text that introduces the names, and the markers of a numbered list."""
    markers = [_LIST_MARKER.match(row.cells[0]) for row in rows]
    marker_count = sum(map(bool, markers))
    if marker_count > 1 and 2 * marker_count >= len(rows):
        return [
            _Row(number, [first.removeprefix(marker[0] if marker else ""), *others])
            for (number, (first, *others)), marker in dropwhile(
                lambda item: not item[1], zip(rows, markers, strict=True)
            )
        ]
    rows = list(dropwhile(lambda row: _count_filled_cells(row) == 1 and _TITLE.search(row.cells[0]), rows))
    if len(rows) == 1 and len(rows[0].cells) > 1:
        number, (first, *others) = rows[0]
        return [_Row(number, [first.rpartition(": ")[2], *others])]
    return [row for row in rows if not row.cells[0].endswith(":")]


def _count_filled_cells(row: _Row) -> int:
    return sum(map(bool, row.cells))


def _strip_decoration(cell: str) -> str:
    return _EMAIL_SUFFIX.sub("", _LEADING_BULLETS.sub("", cell[:_MAX_CELL_LENGTH])).strip(" ,;")


def _validate_name(line_number: int, name: str) -> str:
    try:
        return _NAME_ADAPTER.validate_python(name)
    except ValidationError as error:
        cause = describe_validation_error(error.errors()[0] | {"loc": ("name",)}).removeprefix("name: ")
        raise InputError(f"Line {line_number}: the name {name[:50]!r} {cause}.") from error
