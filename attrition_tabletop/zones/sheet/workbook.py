"""Reads the cells of an untrusted XLSX workbook within limits on time and memory."""

import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook
from openpyxl.packaging.manifest import Manifest
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.packaging.workbook import WorkbookPackage
from openpyxl.utils import get_column_letter
from openpyxl.workbook.properties import WorkbookProperties
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser
from openpyxl.xml.constants import (
    ARC_CONTENT_TYPES,
    ARC_CORE,
    ARC_CUSTOM,
    ARC_STYLE,
    ARC_WORKBOOK,
    XLSM,
    XLSX,
    XLTM,
    XLTX,
)
from openpyxl.xml.functions import fromstring, tostring

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.sheet.invalid_cell import InvalidCell

MAX_UNPACKED_BYTES = 8_000_000
MAX_TAGS = 300_000  # bounds parsing time and memory; 900 cards need 50,000
MAX_TABS = 50
_DAMAGED_MESSAGE = "it is damaged, or not an XLSX workbook; save it as XLSX or CSV"
# Cell values do not need these parts, and openpyxl rejects some that other programs write.
_SKIPPED_PARTS = (ARC_STYLE, ARC_CORE, ARC_CUSTOM)
# A DOCTYPE or a very long namespace expands during parsing. Spreadsheet programs write neither.
_XML_EXPANSION = re.compile(rb"""<!DOCTYPE|xmlns(?::[^=:]*+)?\s*+=\s*+(?:"[^"]{200}|'[^']{200})""")
# Libraries that write formulas without calculating them store 0 as the value, and set this flag.
_RECALCULATE_ON_LOAD = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


class _CellParser(WorkSheetParser):
    """Returns an `InvalidCell` for an error value or an uncalculated formula."""

    is_zero_placeholder = False

    def parse_cell(self, element: Element) -> dict[str, Any]:
        cell: dict[str, Any] = super().parse_cell(element)
        value = cell["value"]
        if element.find(FORMULA_TAG) is not None:
            is_empty_text = element.get("t") == "str" and element.find(VALUE_TAG) is not None
            if (value is None and not is_empty_text) or (value == 0 and self.is_zero_placeholder):
                coordinate = f"{get_column_letter(cell['column'])}{cell['row']}"
                cell["value"] = InvalidCell(
                    f"={element.findtext(FORMULA_TAG)}",
                    f"the formula in {coordinate} has not been calculated; "
                    "open the workbook in a spreadsheet program, recalculate it and save it",
                )
                return cell
        if cell["data_type"] == "e":
            cell["value"] = InvalidCell.from_error_value(value or "#N/A")
        return cell


def read_workbook_rows(data: bytes, column_count: int) -> Iterator[tuple[str, int, Sequence[object]]]:
    """Yield the tab title, row number and first `column_count` values of each row of each visible tab."""
    try:
        parts = _extract_parts(data)
        with warnings.catch_warnings(action="ignore"):
            workbook_name = _find_workbook_part(parts)
            is_zero_placeholder = bool(_RECALCULATE_ON_LOAD.search(parts[workbook_name]))
            parts[workbook_name] = _keep_visible_tabs(parts, workbook_name)
            workbook = load_workbook(_build_archive(parts), read_only=True, keep_links=False)
        for tab in workbook.worksheets:
            for number, values in _read_rows(tab, column_count, is_zero_placeholder).items():
                cells: list[object] = [None] * column_count
                for index, value in values.items():
                    cells[index] = value
                yield tab.title, number, cells
    except InputError:
        raise
    except Exception as error:  # a damaged workbook can cause any ZIP, XML or conversion error
        raise InputError(_DAMAGED_MESSAGE) from error


def _read_rows(tab: Any, column_count: int, is_zero_placeholder: bool) -> dict[int, dict[int, object]]:
    """Return the non-empty values by row number and column index. A merged value fills all of its rows.

    A read-only worksheet exposes neither merged ranges nor a formula together with its value,
    so this function runs openpyxl's parser directly.
    """
    rows: dict[int, dict[int, object]] = {}
    with tab._get_source() as source, warnings.catch_warnings(action="ignore"):
        parser = _CellParser(source, tab._shared_strings, data_only=True)
        parser.is_zero_placeholder = is_zero_placeholder
        for number, cells in parser.parse():
            if values := {
                cell["column"] - 1: cell["value"]
                for cell in cells
                if cell["value"] not in (None, "") and cell["column"] <= column_count
            }:
                rows[number] = values
    row_numbers, filled_count = sorted(rows), 0
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        index = merged.min_col - 1
        if (value := rows.get(merged.min_row, {}).get(index)) is None:
            continue
        start, end = bisect_left(row_numbers, merged.min_row), bisect_right(row_numbers, merged.max_row)
        for number in row_numbers[start:end]:
            rows[number][index] = value
            if (filled_count := filled_count + 1) > MAX_TAGS:
                raise InputError("it holds too many merged cells; copy the cards to a new workbook")
    return rows


def _extract_parts(data: bytes) -> dict[str, bytes]:
    """Return the XML parts by name. Sizes are measured, because an archive's declared sizes may be false."""
    parts = {}
    remaining_size, tag_count = MAX_UNPACKED_BYTES, 0
    with ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            if not member.filename.endswith((".xml", ".rels")):
                continue
            # For other methods, zipfile cannot limit the size of the output.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise InputError(_DAMAGED_MESSAGE)
            with archive.open(member) as part:
                xml = part.read(remaining_size + 1)
            remaining_size, tag_count = remaining_size - len(xml), tag_count + xml.count(b"<")
            if remaining_size < 0:
                raise InputError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB")
            if tag_count > MAX_TAGS:
                raise InputError("it holds too many cells and formats; copy the cards to a new workbook")
            if _XML_EXPANSION.search(xml.replace(b"\0", b"")):  # removing NUL bytes makes UTF-16 match too
                raise InputError(_DAMAGED_MESSAGE)
            if member.filename not in _SKIPPED_PARTS:
                parts[member.filename] = xml
    return parts


def _build_archive(parts: dict[str, bytes]) -> io.BytesIO:
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return file


def _parse_part(model: Any, xml: bytes) -> Any:
    return model.from_tree(fromstring(xml))


def _find_workbook_part(parts: dict[str, bytes]) -> str:
    """Return the name of the part that `load_workbook` reads the list of tabs from."""
    manifest = _parse_part(Manifest, parts[ARC_CONTENT_TYPES])
    names = (part.PartName[1:] for type in (XLTM, XLTX, XLSM, XLSX) for part in manifest.findall(type))
    return str(next(names, ARC_WORKBOOK))


def _keep_visible_tabs(parts: dict[str, bytes], workbook_name: str) -> bytes:
    """Return a workbook part that lists each visible worksheet once: `load_workbook` parses every entry."""
    with ZipFile(_build_archive(parts)) as archive:
        links = get_dependents(archive, get_rels_path(workbook_name)).to_dict()  # type: ignore[no-untyped-call]
    tabs = {
        link.target: tab
        for tab in _parse_part(WorkbookPackage, parts[workbook_name]).sheets
        if tab.id and tab.state == "visible" and "chartsheet" not in (link := links[tab.id]).Type
    }
    if len(tabs) > MAX_TABS:
        raise InputError(f"it has more than {MAX_TABS} tabs")
    package = WorkbookPackage(sheets=list(tabs.values()), workbookPr=WorkbookProperties())
    return tostring(package.to_tree())  # type: ignore[return-value]  # the stubs say str
