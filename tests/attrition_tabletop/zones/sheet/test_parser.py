import io
import json
import unicodedata

import openpyxl
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from attrition_tabletop.cli import main
from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.cards import CardType
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.sheet import build_template, parse_sheet, starter_set
from tests.attrition_tabletop.zones.builders import build_csv, edit_starter_sheet, read_starter_rows

HEADER, *ROWS = read_starter_rows()


def build_xlsx(*tabs):
    workbook = openpyxl.Workbook()
    for number, rows in enumerate(tabs, start=1):
        sheet = workbook.create_sheet(f"Part {number}")
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def map_cells(transform):
    return [HEADER, *([transform(cell) for cell in row] for row in ROWS)]


def test_starter_decks_are_valid_and_use_every_card_type():
    sheet = parse_sheet(build_template())
    assert sheet.faults + sheet.notes + sheet.find_deck_faults(HouseRules()) == []
    for deck in sheet.card_set().decks:
        assert deck.size == 50
        assert {card.type for card in deck.cards.values()} == set(CardType)
    assert len({card.picture for card in sheet.cards if card.picture.is_file()}) == len(sheet.cards)


EXPORT_VARIANTS = {
    "template": lambda: build_template(is_xlsx=False),
    "semicolons from Excel on Windows": lambda: build_csv([HEADER, *ROWS], "cp1252", delimiter=";"),
    "Unicode text from Excel": lambda: build_csv([HEADER, *ROWS], "utf-16", delimiter="\t"),
    "a line that names the separator": lambda: b"sep=;\r\n" + build_csv([HEADER, *ROWS], delimiter=";"),
    "capitals": lambda: build_csv(
        [
            [f" {heading.upper()} " for heading in HEADER],
            *([*row[:2], row[2].title(), *row[3:]] for row in ROWS),
        ]
    ),
    "heading synonyms": lambda: build_csv(
        [["ID", "Card Name", "Type", "Cost", "ATK", "HP", "Text", "Qty", *HEADER[8:]], *ROWS]
    ),
    "columns reversed": lambda: build_csv([row[::-1] for row in (HEADER, *ROWS)]),
    "a title and empty rows": lambda: build_csv(
        [["My cards, v2"], [], HEADER, [""] * 11, *ROWS[:5], [], *ROWS[5:], []]
    ),
    "headings between rows": lambda: build_csv(
        [HEADER, ["Units"], *ROWS[:5], HEADER, *ROWS[5:], ["Total", *[""] * 6, 100]]
    ),
    "3.0 for 3": lambda: build_csv(map_cells(lambda cell: f"{cell}.0" if cell.isdigit() else cell)),
    "3,00 for 3": lambda: build_csv(
        map_cells(lambda cell: f"{cell},00" if cell.isdigit() else cell), delimiter=";"
    ),
    "dashes in empty cells": lambda: build_csv(map_cells(lambda cell: cell or "–")),
    "decomposed accents": lambda: build_csv(map_cells(lambda cell: unicodedata.normalize("NFD", cell))),
    "a workbook": lambda: build_xlsx(
        [
            ["Title"],
            [],
            *([None, *row] for row in map_cells(lambda cell: float(cell) if cell.isdigit() else cell)),
        ]
    ),
    "a tab for each deck": lambda: build_xlsx([["Notes"]], [HEADER, *ROWS[:14]], [HEADER, *ROWS[14:]]),
}


@pytest.mark.parametrize("variant", EXPORT_VARIANTS)
def test_export_variant_parses_to_the_starter_set(variant):
    assert parse_sheet(EXPORT_VARIANTS[variant]()).card_set() == starter_set()


@pytest.mark.parametrize("name", ["Crème brûlée", "Сыр", "Φέτα", "Ñandú Ærø’s œuf", "É", "ÀÉÎÕÜ " * 9 + "Ç"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_non_ascii_names_are_preserved(name, encoding):
    if encoding == "cp1252" and name[0] in "СΦÀ":
        name = "Käse €"
    data = build_csv([HEADER[:4], [1, name, "item", 1]], encoding)
    assert parse_sheet(data, encoding=encoding).card_set().cards[0].name == name
    if encoding != "cp1252":
        assert parse_sheet(data).card_set().cards[0].name == name


@given(st.text("aE éÀÃÂ©™’€½♥★→⚔Жλ中😀", min_size=1, max_size=8).map("<{}>".format))
def test_utf_8_is_always_detected(name):
    data = build_csv([HEADER[:4], [1, name, "item", 1]], "utf-8")
    assert parse_sheet(data).card_set().cards[0].name == " ".join(name.split())


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        ({"id": ""}, "A (id): the id is missing; id 35 is free"),
        ({"id": "1"}, "A (id): id 1 is repeated from row 2; id 35 is free"),
        ({"id": "901"}, "A (id): '901' is not a whole number from 1 to 900; id 35 is free"),
        ({"name": ""}, "B (name): a card needs a name"),
        ({"name": "x" * 61}, "B (name): it has 61 characters"),
        ({"type": "unti"}, "C (type): 'unti' is not a card type; did you mean unit?"),
        ({"cost": "2.5"}, "D (cost): '2.5' is not a whole number"),
        ({"cost": "1.000"}, "D (cost): '1.000' is not a whole number"),
        ({"attack": ""}, "E (attack): it is empty"),
        ({"health": "0"}, "F (health): '0' is not a whole number from 1"),
        ({"type": "item", "health": ""}, "E (attack): only a unit has attack"),
        ({"ability": "On Atack: deal 1 damage"}, "did you mean 'On Attack: deal 1 damage'?"),
        ({"ability": "Sing\n" * 9}, "G (ability): it has 9 abilities or lines"),
        ({"ability": "#NAME?"}, "G (ability): the spreadsheet took it for a formula"),
        ({"copies": "-1"}, "H (copies): '-1' is not a whole number"),
    ],
)
def test_fault_reports_row_and_column(cells, fault):
    (actual,) = parse_sheet(edit_starter_sheet(**cells)).faults
    assert str(actual).startswith("row 4, column ")
    assert fault in str(actual)


def test_incomplete_card_is_a_fault_and_id_only_row_is_skipped():
    assert "a card needs a name" in str(parse_sheet(edit_starter_sheet(name="", type="")).faults[0])
    assert parse_sheet(build_csv([HEADER, *ROWS, [35], [36]])).card_set() == starter_set()


def test_missing_ids_get_distinct_suggestions():
    sheet = parse_sheet(
        build_csv([HEADER[:4], ["", "A", "item", 1], [899, "B", "item", 1], ["", "C", "item", 1]])
    )
    assert [fault.message.split("; ")[1] for fault in sheet.faults] == ["id 900 is free", "id 1 is free"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"name,type,cost\nA,item,1", "row 1: there is no id column.*1 to 900 are free"),
        (b"id,name,type,cost,abilty\n1,A,item,1,x", r"column E \(abilty\): did you mean ability"),
        (b"id,name,type,cost,Cost\n1,A,item,1,2", "column D is already cost"),
        (
            b"id,name,type,cost,ability\n1,A,item,1,Sing, then dance",
            "row 2: it has more cells than the header",
        ),
        (b'id,name,type,cost,ability\n1,A,item,1,"Sing\n2,B,item,1,Dance\n', "quotation mark left open"),
        (b"id,name,type,cost\n", "no cards under the header"),
        (b"", "no row near the top names the columns"),
        (b"PK\x03\x04 and no more", "damaged"),
        (b"\xd0\xcf\x11\xe0", "save it as XLSX or CSV"),
    ],
)
def test_unreadable_sheet_error_names_the_cause(data, message):
    with pytest.raises(InputError, match=f"^cards.csv: .*{message}"):
        parse_sheet(data, "cards.csv").card_set()


def run_check(path, *options):
    return CliRunner().invoke(main, ["zones", "check", str(path), *options])


def test_check_lists_every_fault_on_stderr_and_fails(tmp_path):
    (tmp_path / "cards.csv").write_bytes(edit_starter_sheet(cost="two", ability="On Attack: deal 1 damge"))
    result = run_check(tmp_path / "cards.csv")
    assert result.exit_code == 1
    assert [line.split(": ")[:2] for line in result.stderr.splitlines()] == [
        [str(tmp_path / "cards.csv"), "row 4, column D (cost)"],
        [str(tmp_path / "cards.csv"), "row 4, column G (ability)"],
    ]


def test_check_validates_decks(tmp_path):
    (tmp_path / "cards.csv").write_bytes(
        edit_starter_sheet(name="CELLAR MOUSE", copies="1", deck="affineurs")
    )
    faults = json.loads(run_check(tmp_path / "cards.csv", "--json").stdout)["faults"]
    assert [(fault["row"], fault["column"], fault["message"]) for fault in faults] == [
        (4, "H", "deck Affineurs has 5 copies of CELLAR MOUSE, and may have 4"),
        (2, "H", "deck Affineurs has 47 cards, not 50: add 3"),
    ]


def test_check_notes_free_text_and_succeeds(tmp_path):
    (tmp_path / "cards.csv").write_bytes(edit_starter_sheet(ability="Mice fear it."))
    result = run_check(tmp_path / "cards.csv")
    assert result.exit_code == 0
    assert "row 4, column G (ability): 'Mice fear it.' is resolved by the players" in result.stdout
    assert result.stdout.endswith("The referee will not enforce text on 1 card: Wire Cutter.\n")
    assert json.loads(run_check(tmp_path / "cards.csv", "--json").stdout)["resolved_by_players"] == [3]


@pytest.mark.parametrize("command", ["zones simulate --games 1", "print zones --only 3"])
def test_simulate_and_print_note_free_text(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_bytes(edit_starter_sheet(ability="Mice fear it."))
    result = CliRunner().invoke(main, [*command.split(), "cards.csv"])
    assert result.exit_code == 0
    assert "row 4, column G (ability): 'Mice fear it.' is resolved by the players, not the" in result.stderr


@pytest.mark.parametrize("name", ["cards.csv", "cards.XLSX"])
def test_template_is_valid_and_never_overwrites_a_file(tmp_path, name):
    command = ["zones", "template", "-o", str(tmp_path / name)]
    assert CliRunner().invoke(main, command).exit_code == 0
    assert "No faults in 28 cards and 2 decks" in run_check(tmp_path / name).stdout
    (tmp_path / name).write_text("my cards")
    assert "it exists" in CliRunner().invoke(main, command).stderr
    assert (tmp_path / name).read_text() == "my cards"
