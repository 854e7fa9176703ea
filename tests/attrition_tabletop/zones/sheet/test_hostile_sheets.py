"""Sheets that are corrupted, over a limit or malicious."""

import io
import re
import subprocess
import sys
import unicodedata
import zipfile
import zlib
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.sheet import build_template, parse_sheet, read_sheet, starter_set
from tests.attrition_tabletop.zones.builders import build_csv, edit_starter_sheet, read_starter_rows

HEADER, *ROWS = read_starter_rows()
TAB_PART, WORKBOOK_PART = "xl/worksheets/sheet1.xml", "xl/workbook.xml"


@cache
def read_template_parts():
    with zipfile.ZipFile(io.BytesIO(build_template())) as workbook:
        return {name: workbook.read(name) for name in workbook.namelist()}


def build_archive(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as workbook:
        for name, xml in parts.items():
            workbook.writestr(name, xml)
    return file.getvalue()


def edit_tab_xml(transform):
    return build_archive(read_template_parts() | {TAB_PART: transform(read_template_parts()[TAB_PART])})


def create_entity_workbook(definition, encoding="utf-8"):
    """Return a workbook in which the Cellar Mouse's name is an XML entity."""
    doctype = f"<!DOCTYPE worksheet [<!ENTITY name {definition}>]>"
    return edit_tab_xml(
        lambda xml: (doctype + xml.decode().replace("Cellar Mouse", "&name;")).encode(encoding)
    )


def create_understated_part():
    """Return a workbook with a 300 MB part whose declared size is one byte."""
    file = io.BytesIO(build_template())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as workbook:
        with workbook.open("padding.xml", "w") as padding:
            for _ in range(300):
                padding.write(bytes(1_000_000))
        workbook.getinfo("padding.xml").file_size, workbook.getinfo("padding.xml").CRC = (
            1,
            zlib.crc32(bytes(1)),
        )
    return file.getvalue()


def create_repeated_tab():
    tab = re.sub(b"<dimension.*?>", b"", read_template_parts()[TAB_PART]).replace(
        b"</sheetData>", b"<row/>" * 9000 + b"</sheetData>"
    )
    return build_archive(
        read_template_parts()
        | {
            TAB_PART: tab,
            WORKBOOK_PART: re.sub(
                b"<sheet .*?>", lambda match: match[0] * 5000, read_template_parts()[WORKBOOK_PART]
            ),
        }
    )


def create_repeated_string():
    row = b"<row>" + b'<c t="s"><v>0</v></c>' * 100 + b"</row>"
    content_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    override = f'<Override PartName="/texts.xml" ContentType="{content_type}"/></Types>'.encode()
    namespace = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    workbook = read_template_parts() | {
        "texts.xml": b'<sst xmlns="%s"><si><t>%s</t></si></sst>' % (namespace, b"a " * 2_000_000)
    }
    workbook["[Content_Types].xml"] = workbook["[Content_Types].xml"].replace(b"</Types>", override)
    return build_archive(
        workbook | {TAB_PART: workbook[TAB_PART].replace(b"</sheetData>", row * 500 + b"</sheetData>")}
    )


def create_long_combining_sequences():
    text = "a" + "\u0301" * 20_000 + "\u0316" * 20_000
    return build_csv([HEADER[:4], *[[text] * 4] * 15])


SUCCESS_MESSAGE = "No faults in 28 cards"
HOSTILE_CASES = [
    (lambda: b" " * (5 * 1024**2 + 1), "larger than 5 MB"),
    (lambda: build_csv([HEADER, *[["x"]] * 5000]), "more than 5,000 filled rows"),
    (lambda: build_csv([HEADER]) + b"\n" * 4_000_000, "more than 100,000 rows"),
    (lambda: build_csv([HEADER, *ROWS * 33]), "924 cards, and there are marks for 900"),
    (lambda: b" ".join(b"\xe8%x" % number for number in range(700_000)), "its encoding is ambiguous"),
    (create_long_combining_sequences, "it has 40001 characters"),
    (lambda: edit_tab_xml(lambda xml: xml + b"<c/>" * 300_000), "too many cells and formats"),
    (lambda: edit_tab_xml(lambda xml: xml + b" " * 8_000_000), "unpacks to more than 8 MB"),
    (lambda: edit_tab_xml(lambda xml: xml.replace(b'r="29"', b'r="999999999999"')), "more than 100,000 rows"),
    (
        lambda: edit_tab_xml(lambda xml: xml.replace(b" xmlns=", b' xmlns:a="%s" xmlns=' % (b"a" * 999))),
        "damaged",
    ),
    (lambda: create_entity_workbook('"Mouse"'), "damaged"),
    (lambda: create_entity_workbook('"Mouse"', "utf-16"), "damaged"),
    (lambda: build_archive(read_template_parts(), zipfile.ZIP_BZIP2), "damaged"),
    (create_repeated_string, "more than 5,000,000 characters"),
    (create_understated_part, SUCCESS_MESSAGE),
    (create_repeated_tab, SUCCESS_MESSAGE),
]
RESOURCE_LIMITED_SCRIPT = """
import resource, sys
from click.testing import CliRunner
from attrition_tabletop.cli import main

sys.modules["numpy"] = None  # openpyxl would load it, and its threads reserve more than the limit
resource.setrlimit(resource.RLIMIT_AS, (250_000_000, 250_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
for path in sys.argv[1:]:
    print(ascii(CliRunner().invoke(main, ["zones", "check", path], catch_exceptions=False).output))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_limits_hold_under_memory_and_cpu_limits(tmp_path):
    paths = [tmp_path / str(number) for number in range(len(HOSTILE_CASES))]
    for path, (create_data, _) in zip(paths, HOSTILE_CASES, strict=True):
        path.write_bytes(create_data())
    process = subprocess.run(
        [sys.executable, "-c", RESOURCE_LIMITED_SCRIPT, *paths], capture_output=True, text=True, check=True
    )
    for output, (_, message) in zip(process.stdout.splitlines(), HOSTILE_CASES, strict=True):
        assert message in output


def test_workbook_accesses_no_other_file(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    (tmp_path / "private.txt").write_text("secret")
    with pytest.raises(InputError, match="damaged"):
        parse_sheet(create_entity_workbook(f'SYSTEM "{(tmp_path / "private.txt").as_uri()}"'))
    assert (
        parse_sheet(build_archive(read_template_parts() | {"../escaped.xml": b"<a/>"})).card_set()
        == starter_set()
    )
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["here", "private.txt"]


def test_workbook_with_understated_dimensions_keeps_all_rows():
    assert parse_sheet(edit_tab_xml(lambda xml: xml.replace(b"A1:K29", b"A1:B2"))).card_set() == starter_set()


def test_workbook_with_corrupted_styles_or_properties_is_read():
    corrupted = dict.fromkeys(["xl/styles.xml", "docProps/core.xml"], b"<unclosed")
    assert parse_sheet(build_archive(read_template_parts() | corrupted)).card_set() == starter_set()


def test_excel_carriage_return_escape_is_removed():
    pasted = edit_tab_xml(lambda xml: xml.replace(b"Cellar Mouse", b"Cellar_x000D_\nMouse"))
    assert parse_sheet(pasted).card_set() == starter_set()


def test_opendocument_error_names_the_supported_formats():
    with pytest.raises(InputError, match="not an XLSX workbook; save it as XLSX or CSV"):
        parse_sheet(
            build_archive(
                {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": "<a/>"}
            )
        )


def test_picture_must_be_inside_the_sheet_directory(tmp_path):
    (tmp_path / "set/art").mkdir(parents=True)
    for path in ("private.png", "set/art/ours.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / path)
    (tmp_path / "set/notes.png").write_text("no picture")

    def read_with_picture(picture):
        (tmp_path / "set/cards.csv").write_bytes(edit_starter_sheet(picture=picture))
        return read_sheet(tmp_path / "set/cards.csv")

    assert read_with_picture(r"art\ours.png").cards[2].picture == (tmp_path / "set/art/ours.png").resolve()
    assert "there is no file" in read_with_picture("lost.png").faults[0].message
    assert "is not a PNG" in read_with_picture("notes.png").faults[0].message
    assert "did you mean mouse" in read_with_picture("mose").faults[0].message
    for outside_path in ("../private.png", str(tmp_path / "private.png")):
        assert "must be in the sheet's directory" in read_with_picture(outside_path).faults[0].message


@pytest.mark.parametrize(("name", "limit"), [("art.png", "MAX_PIXELS"), ("art.webp", "MAX_WEBP_PIXELS")])
def test_picture_over_the_pixel_limit_is_rejected(tmp_path, monkeypatch, name, limit):
    monkeypatch.setattr(f"attrition_tabletop.zones.sheet.picture_files.{limit}", 1_000_000)
    (tmp_path / "cards.csv").write_bytes(edit_starter_sheet(picture=name))
    Image.new("RGB", (1000, 1000)).save(tmp_path / name)
    assert not read_sheet(tmp_path / "cards.csv").faults
    Image.new("RGB", (1001, 1000)).save(tmp_path / name)
    assert "more than 1 megapixels" in read_sheet(tmp_path / "cards.csv").faults[0].message


def test_uploaded_sheet_ignores_picture_paths(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "private.png").touch()
    for picture in ("private.png", str(tmp_path / "private.png"), "../art/mouse", "missing.png"):
        assert parse_sheet(edit_starter_sheet(picture=picture)).card_set().cards[2].picture is None


@settings(max_examples=60)
@given(
    st.sampled_from([build_template(is_xlsx=False), build_template()]),
    st.integers(min_value=0),
    st.binary(max_size=12),
)
def test_corrupted_file_gives_cards_or_a_one_line_error(data, index, noise):
    index %= len(data)
    try:
        assert parse_sheet(data[:index] + noise + data[index + 3 :]).card_set().cards
    except InputError as error:
        assert "\n" not in str(error)


CELL_TEXTS = (
    st.sampled_from([cell for row in ROWS[:3] for cell in row] + ["\x1b[2J", "=1+1", "\0"]) | st.text()
)


@given(st.lists(st.tuples(st.sampled_from(HEADER), CELL_TEXTS), max_size=4).map(dict))
def test_findings_contain_no_control_characters(cells):
    sheet = parse_sheet(edit_starter_sheet(**cells))
    texts = [
        *sheet.faults,
        *sheet.notes,
        *sheet.find_deck_faults(HouseRules()),
        *(card.name for card in sheet.cards),
    ]
    assert len(sheet.cards) >= len(ROWS) - 1
    assert not any(unicodedata.category(character) == "Cc" for text in texts for character in str(text))


@settings(max_examples=40)
@given(
    st.sampled_from([TAB_PART, WORKBOOK_PART]),
    st.integers(min_value=0),
    st.text('<>/"= rtcs019A-', max_size=6),
)
def test_corrupted_workbook_xml_gives_cards_or_a_one_line_error(name, index, noise):
    xml = read_template_parts()[name]
    index %= len(xml)
    try:
        assert (
            parse_sheet(
                build_archive(read_template_parts() | {name: xml[:index] + noise.encode() + xml[index + 2 :]})
            )
            .card_set()
            .cards
        )
    except InputError as error:
        assert "\n" not in str(error)
