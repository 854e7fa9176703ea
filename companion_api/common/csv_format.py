"""CSV files for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable


def encode_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Return a file in which no text cell is read as a formula."""
    text = io.StringIO()
    # Quoted, because in many countries a spreadsheet would also start a new cell at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([map(_escape_formula, row) for row in rows])
    # Excel needs the byte-order mark to read UTF-8.
    return text.getvalue().encode("utf-8-sig")


def _escape_formula(cell: object) -> object:
    return re.sub(r"(^|;\s*)(?=[=+@＝＋－＠-])", r"\1'", cell) if isinstance(cell, str) else cell
