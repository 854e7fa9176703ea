"""Reads a CSV or XLSX file as rows of text, independently of the card columns."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.sheet.csv_encoding import Decoding, decode_csv
from attrition_tabletop.zones.sheet.invalid_cell import InvalidCell

_MEGABYTE = 1024 * 1024  # as in the companion's message for an upload that is too large
MAX_SHEET_BYTES = 5 * _MEGABYTE
MAX_CELL_CHARACTERS = 5_000_000  # in all cells together
MAX_TAB_ROWS = 5_000  # non-empty rows in one tab
MAX_COLUMNS = 100
MAX_TOTAL_ROWS = 100_000  # all rows in all tabs
HEADER_SEARCH_ROWS = 50
_INVISIBLE_TEXT = re.compile(
    "\x1b\\[[0-9;]{0,20}m"  # an ANSI colour code
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffe\uffff]"
    "|_x000D_"  # Excel's escape for a carriage return
)
# A CSV export holds an error value as text, in the language of the spreadsheet program.
_ERROR_VALUE = re.compile(
    r"#(?:N/[AD]|NV|NAME\?|NOM\?|¿NOMBRE\?"
    r"|¡?(?:NULL|DIV/0|VALUE|VALEUR|VALOR|WERT|REF|BEZUG|NUM|SPILL|CALC|ERROR)!)"
    r"|Err:5[0-9]{2}"
)

# A tab's title, a row's number, and its cells.
_RawRow = tuple[str, int, Sequence[object]]


class Row(NamedTuple):
    number: int
    cells: list[str]
    errors: dict[int, str]  # the message of each invalid cell, by column index


class Tab(NamedTuple):
    """A header and the non-empty rows below it. `title` is empty if the file has only one table."""

    title: str
    header: Row
    rows: list[Row]


def format_column_letter(index: int) -> str:
    quotient, remainder = divmod(index, 26)
    return (chr(ord("A") + quotient - 1) if quotient else "") + chr(ord("A") + remainder)


def read_tabs(
    data: bytes, is_header: Callable[[list[str]], bool], encoding: str | None = None
) -> tuple[list[Tab], list[Decoding]]:
    """Return the tabs that have a header row, and the decodings from `decode_csv`."""
    decodings: list[Decoding] = []
    if len(data) > MAX_SHEET_BYTES:
        raise InputError(f"it is larger than {MAX_SHEET_BYTES // _MEGABYTE} MB")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("it is an old or password-protected Excel file; save it as XLSX or CSV")
    if data.startswith(b"PK\x03\x04"):
        from attrition_tabletop.zones.sheet.workbook import read_workbook_rows  # openpyxl is slow to import

        lines = read_workbook_rows(data, MAX_COLUMNS)
    else:
        text, decodings = decode_csv(data, encoding)
        lines = _read_csv_rows(text, is_header)
    tabs = [
        tab
        for title, rows in _collect_non_empty_rows(lines).items()
        if (tab := _find_table(title, rows, is_header))
    ]
    return tabs if len(tabs) > 1 else [tab._replace(title="") for tab in tabs], decodings


def _find_table(title: str, rows: list[Row], is_header: Callable[[list[str]], bool]) -> Tab | None:
    for index, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        if is_header(row.cells):
            return Tab(title, row, rows[index + 1 :])
    return None


def _collect_non_empty_rows(lines: Iterable[_RawRow]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = defaultdict(list)
    character_count = 0
    for count, (title, number, line) in enumerate(lines, start=1):
        if max(count, number) > MAX_TOTAL_ROWS:
            raise InputError(f"it has more than {MAX_TOTAL_ROWS:,} rows; copy the cards to a new sheet")
        if line.count(None) + line.count("") == len(line):
            continue
        texts = ["" if cell is None else str(cell) for cell in line[:MAX_COLUMNS]]
        character_count += sum(map(len, texts))
        if character_count > MAX_CELL_CHARACTERS:  # a workbook's cells can all share one long string
            raise InputError(f"its cells hold more than {MAX_CELL_CHARACTERS:,} characters")
        if any(cells := [text and _normalize_text(text) for text in texts]):
            rows[title].append(Row(number, cells, _find_errors(line, cells)))
        if len(rows[title]) > MAX_TAB_ROWS:
            raise InputError(f"it has more than {MAX_TAB_ROWS:,} filled rows")
    return rows


def _find_errors(values: Sequence[object], cells: list[str]) -> dict[int, str]:
    errors = {}
    for index, (value, text) in enumerate(zip(values, cells, strict=False)):
        if isinstance(value, InvalidCell):
            errors[index] = value.message
        elif text and _ERROR_VALUE.fullmatch(text):
            errors[index] = InvalidCell.from_error_value(text).message
    return errors


def _normalize_text(text: str) -> str:
    lines = _INVISIBLE_TEXT.sub("", text).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _read_csv_rows(text: str, is_header: Callable[[list[str]], bool]) -> Iterator[_RawRow]:
    first_lines = list(islice(filter(str.strip, io.StringIO(text, newline="")), HEADER_SEARCH_ROWS))
    for separator in ",;\t|":
        if any(is_header(line.split(separator, MAX_COLUMNS)) for line in first_lines):
            break
    else:
        return
    # Without `strict`, an unclosed quotation mark silently joins the remaining rows into one cell.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            yield "", number, cells
    except csv.Error as error:
        raise InputError(f"row {number + 1}: {error}; is a quotation mark left open?") from error
