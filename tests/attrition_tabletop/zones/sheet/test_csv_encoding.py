"""CSV sheets in legacy code pages."""

import json

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from attrition_tabletop.cli import main
from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.sheet import parse_sheet, read_sheet, starter_set
from attrition_tabletop.zones.sheet.csv_encoding import EncodingError
from tests.attrition_tabletop.zones.builders import build_csv, read_starter_rows

HEADER, *ROWS = read_starter_rows()


def create_sheet(names, encoding):
    return build_csv([HEADER[:4], *([id, name, "item", 1] for id, name in enumerate(names, 1))], encoding)


def create_ambiguous_sheet():
    """The starter decks in cp1252, with one letter that cp1250 reads as č."""
    data = build_csv([HEADER, *ROWS]).decode().replace("Gruyère", "cheese").replace("Cellar Mouse", "Rivière")
    return data.encode("cp1252")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Kovář Řezník Lučištník Zbrojnoš Čaroděj Měšťan Těžař Zvěd", "cp1250"),
        ("ねこ いぬ うさぎ たぬき 将軍", "cp932"),
        ("Irmão Balão Coração Furacão Vulcão", "mac-roman"),
        ("Käse Jäger Bär Wächter", "cp1252"),
        ("Рыцарь Дракон Лучник Король", "cp1251"),
    ],
)
def test_code_page_is_detected_from_several_names(names, encoding):
    sheet = parse_sheet(create_sheet(names.split(), encoding))
    assert [card.name for card in sheet.card_set().cards] == names.split()
    assert sheet.decodings[0].encoding == encoding


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Crème brûlée", "Chèvre", "Ñandú Ærø’s œuf", "É", "Käse €", "Bob’s")),
        *((name, "cp1250") for name in ("Kočka", "Kozioł", "Sýr")),
        ("Сыр", "cp1251"),
        ("Φέτα", "cp1253"),
        ("Kaşar", "cp1254"),
        ("Käse", "mac-roman"),
        ("Gruyère", "cp850"),
        ("起司", "gb18030"),
    ],
)
def test_single_name_is_decoded_or_offered_as_a_choice(name, encoding):
    data = create_sheet([name], encoding)
    try:
        sheets = [parse_sheet(data)]
    except EncodingError as error:
        sheets = [parse_sheet(data, encoding=decoding.encoding) for decoding in error.decodings]
    assert name in [sheet.cards[0].name for sheet in sheets]


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_template_in_a_western_code_page_is_unambiguous(encoding):
    sheet = parse_sheet(build_csv([HEADER, *ROWS], encoding))
    assert (sheet.card_set(), sheet.decodings) == (starter_set(), [])


@pytest.mark.parametrize("command", ["zones check", "zones simulate --games 1", "print zones --only 1"])
def test_commands_report_ambiguity_and_accept_an_encoding(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cards.csv").write_bytes(create_ambiguous_sheet())
    result = CliRunner().invoke(main, [*command.split(), "cards.csv"])
    assert result.exit_code == 1
    for expected in ("'Rivičre' (cp1250", "'Rivière' (cp1252", "--encoding"):
        assert expected in result.stderr
    assert CliRunner().invoke(main, [*command.split(), "cards.csv", "--encoding", "cp1250"]).exit_code == 0
    assert read_sheet("cards.csv", encoding="windows-1250").cards[0].name == "Rivičre"


def test_check_reports_a_detected_code_page(tmp_path):
    (path := tmp_path / "cards.csv").write_bytes(create_sheet(["Рыцарь", "Дракон", "Король"], "cp1251"))
    assert "read as 'Рыцарь Дракон" in CliRunner().invoke(main, ["zones", "check", str(path)]).stdout
    report = json.loads(CliRunner().invoke(main, ["zones", "check", str(path), "--json"]).stdout)
    assert report["detected_encoding"] == "cp1251"


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("klingon", "not a text encoding"), ("hex", "not a text encoding"), ("utf-8", "not valid in")],
)
def test_invalid_encoding_is_an_error(encoding, message):
    with pytest.raises(InputError, match=message):
        parse_sheet(create_ambiguous_sheet(), encoding=encoding)


def test_upload_lists_and_accepts_encodings(laptop):
    data = create_ambiguous_sheet()
    response = laptop.post("/zones-cards", content=data).json()
    assert response["decks"] == []
    samples = {choice["encoding"]: choice["sample"] for choice in response["encodings"]}
    assert (samples["cp1250"], samples["cp1252"]) == ("Rivičre", "Rivière")
    response = laptop.post("/zones-cards?encoding=cp1250", content=data).json()
    assert response["decks"][0]["cards"][0]["name"] == "Rivičre"
    assert laptop.post("/zones-cards?encoding=idna", content=data).status_code == 422


def test_page_offers_encodings_and_reports_an_excluded_deck(shared_server, open_page):
    page = open_page(shared_server, "/new/zones")
    data = create_ambiguous_sheet().rsplit(b"\r\n", 2)[0]
    page.get_by_label("Upload").set_input_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": data})
    expect(page.get_by_text("Its encoding is ambiguous")).to_be_visible()
    page.get_by_label("Which spelling is right?").select_option(label="Rivičre (Central European)")
    expect(page.get_by_text("1 deck, in the lists above.")).to_be_visible()
    expect(page.get_by_text("deck Alpine Guild has")).to_be_visible()
    set_id = page.evaluate("JSON.parse(localStorage['zones-set'])")
    assert "Rivičre" in shared_server.laptop.get(f"/zones-sets/{set_id}").text
