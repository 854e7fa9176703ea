"""Reads cards from a CSV or XLSX sheet."""

from attrition_tabletop.zones.sheet.parser import (
    STARTER_SHEET,
    Sheet,
    build_template,
    parse_sheet,
    read_sheet,
    starter_set,
)

__all__ = ["STARTER_SHEET", "Sheet", "build_template", "parse_sheet", "read_sheet", "starter_set"]
