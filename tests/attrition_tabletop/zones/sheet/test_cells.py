"""Formulas, error values, merged cells, repeated headers, escapes and glyphs."""

import io
import re

import openpyxl
import pytest
from click.testing import CliRunner

from attrition_tabletop.cli import main
from attrition_tabletop.zones.sheet import build_template, parse_sheet, starter_set
from tests.attrition_tabletop.zones.builders import build_csv, edit_starter_sheet, read_starter_rows
from tests.attrition_tabletop.zones.sheet.test_hostile_sheets import (
    TAB_PART,
    WORKBOOK_PART,
    build_archive,
    read_template_parts,
)
from tests.print.zones.paper import extract_page_texts

HEADER, *ROWS = read_starter_rows()


def edit_template(merged=(), **cells):
    workbook = openpyxl.load_workbook(io.BytesIO(build_template()))
    for coordinate, value in cells.items():
        workbook.active[coordinate] = value
    for cell_range in merged:
        workbook.active.merge_cells(cell_range)
    workbook.save(file := io.BytesIO())
    return file.getvalue()


def replace_cell(coordinate, xml, should_recalculate=False):
    tab = re.sub(
        f'<c r="{coordinate}".*?</c>',
        f'<c r="{coordinate}" {xml}</c>',
        read_template_parts()[TAB_PART].decode(),
    )
    workbook = (
        read_template_parts()[WORKBOOK_PART]
        if should_recalculate
        else read_template_parts()[WORKBOOK_PART].replace(b'fullCalcOnLoad="1"', b"")
    )
    return build_archive(read_template_parts() | {TAB_PART: tab, WORKBOOK_PART: workbook})


def test_formula_without_a_value_is_a_fault():
    (fault,) = parse_sheet(edit_template(G4="=G5")).faults
    assert str(fault).startswith("row 4, column G (ability): the formula in G4 has not been calculated")


def test_zero_formula_value_is_a_fault_only_if_recalculation_is_pending():
    xml = "><f>D2-1</f><v>0</v>"
    assert "D4 has not been calculated" in parse_sheet(replace_cell("D4", xml, True)).faults[0].message
    assert parse_sheet(replace_cell("D4", xml)).card_set().cards[2].cost == 0


@pytest.mark.parametrize("value", ["Draw a card", ""])
def test_calculated_formula_gives_its_value(value):
    sheet = parse_sheet(replace_cell("G4", f't="str"><f>G5</f><v>{value}</v>'))
    assert sheet.card_set().cards[2].ability.text == value


@pytest.mark.parametrize("column", HEADER)
def test_error_value_is_one_fault_in_any_column(column):
    letter = "ABCDEFGHIJK"[HEADER.index(column)]
    workbook = replace_cell(f"{letter}4", 't="e"><v>#FIELD!</v>')
    for data in (workbook, edit_starter_sheet(**{column: "#N/A"})):
        (fault,) = parse_sheet(data).faults
        assert (fault.row, fault.column) == (4, letter)
        assert "gives the error '#" in fault.message


def test_unused_invalid_cells_and_hash_names_are_accepted():
    sheet = parse_sheet(edit_template(L1="notes", L2="#N/A", L3="=A1", B2="#1 FAN!"))
    assert sheet.card_set().cards[0].name == "#1 FAN!"


def test_merged_cell_applies_to_each_row():
    assert parse_sheet(edit_template(merged=["I2:I15", "I16:I40", "H2:H3"])).card_set() == starter_set()


def test_hidden_tabs_and_chart_tabs_are_skipped():
    workbook = openpyxl.load_workbook(io.BytesIO(build_template()))
    workbook.copy_worksheet(workbook.active).sheet_state = "hidden"
    workbook.create_chartsheet()
    workbook.save(file := io.BytesIO())
    assert parse_sheet(file.getvalue()).card_set() == starter_set()


def test_later_header_sets_the_column_order():
    swapped = [[*row[:3], row[4], row[3], *row[5:]] for row in (HEADER, *ROWS[14:20])]
    data = build_csv([HEADER, *ROWS[:14], *swapped, *(row[::-1] for row in (HEADER, *ROWS[20:]))])
    assert parse_sheet(data).card_set() == starter_set()


def test_later_header_without_a_required_column_is_a_fault():
    (fault,) = parse_sheet(build_csv([HEADER, ROWS[0], HEADER[:3], ROWS[1][:3]])).faults
    assert str(fault) == "row 3: there is no cost column"


@pytest.mark.parametrize("escape", [r"\n", r" \n ", r"\r\n", r"\n\n"])
@pytest.mark.parametrize("column", ["name", "ability", "flavour"])
def test_typed_escape_is_a_line_break(column, escape):
    text = "On Play: draw a card{}On Death: draw a card"
    actual, expected = (
        parse_sheet(edit_starter_sheet(**{column: text.format(separator)})) for separator in (escape, "\n")
    )
    assert (actual.card_set(), actual.notes) == (expected.card_set(), [])


@pytest.mark.parametrize("column", ["name", "ability", "deck", "flavour"])
@pytest.mark.parametrize(("text", "exit_code"), [("起司 ♥ ⚔️ جبن", 0), ("ཕྱུར", 1), ("\ue700", 1)])
def test_check_and_print_agree_on_glyphs(tmp_path, monkeypatch, column, text, exit_code):
    monkeypatch.chdir(tmp_path)
    cells = dict(zip(HEADER, ROWS[0], strict=True)) | {"deck": "", "copies": 50, column: text}
    (tmp_path / "cards.csv").write_bytes(build_csv([HEADER, cells.values()]))
    check_result = CliRunner().invoke(main, ["zones", "check", "cards.csv", "--max-copies", "50"])
    print_result = CliRunner().invoke(main, ["print", "zones", "cards.csv", "--only", "1"])
    assert (check_result.exit_code, print_result.exit_code) == (exit_code, exit_code)
    if exit_code:
        assert f"({column}): the fonts have no {text[0]!r}" in check_result.stderr
    else:
        assert "起司" in extract_page_texts(tmp_path / "zones.pdf")[0]


def test_maximum_length_chinese_text_fits_cards_and_booklet(tmp_path):
    rows = [
        [id, f"{id:02}" + "龍" * 58, "item", 1, "", "", "龍" * 400, 1, "龍" * 40, "", "龍" * 160]
        for id in range(1, 51)
    ]
    (tmp_path / "cards.csv").write_bytes(build_csv([HEADER, *rows]))
    command = ["print", "zones", str(tmp_path / "cards.csv"), "-o", str(tmp_path / "zones.pdf")]
    assert CliRunner().invoke(main, [*command, "--only", "1"]).exit_code == 0
    assert CliRunner().invoke(main, [*command, "--part", "booklet", "--edition", "large"]).exit_code == 0
    assert "".join(extract_page_texts(tmp_path / "zones.pdf")).count("龍") == 50 * 58 + 40


def test_ansi_colour_codes_are_removed():
    assert parse_sheet(edit_starter_sheet(name="\x1b[1;32mWire Cutter\x1b[0m")).card_set() == starter_set()
