from dataclasses import replace

import pypdfium2
import pytest
from click.testing import CliRunner
from PIL import Image
from reportlab.lib.units import mm

from attrition_tabletop.cli import main
from attrition_tabletop.marks import get_zones_id_by_mark
from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.quick_start import build_example_combat
from attrition_tabletop.zones.sheet import STARTER_SHEET, parse_sheet, starter_set
from print.zones.kit import render_zones_pdf
from print.zones.pictures import compute_picture_box
from scanner import scan
from tests.attrition_tabletop.zones.builders import build_csv, read_starter_rows
from tests.print.zones.paper import extract_page_texts, photograph_card, render_fronts
from tests.support.pdf_reading import list_character_boxes, load_pages
from tests.support.print_simulation import BLEED_MM

HEADER, *ROWS = read_starter_rows()


@pytest.fixture
def run_print_zones(tmp_path):
    """Return a function that runs `attrition print zones` on `rows` and returns the result and PDF path."""

    def invoke(*options, rows=None):
        sheet = []
        if rows is not None:
            (tmp_path / "cards.csv").write_bytes(build_csv([HEADER, *rows]))
            sheet = [str(tmp_path / "cards.csv")]
        output = tmp_path / "zones.pdf"
        command = ["print", "zones", *sheet, "-o", str(output), "--offset", "0,0", *options]
        return CliRunner().invoke(main, command), output

    return invoke


def create_row(**cells):
    return [cells.get(column, cell) for column, cell in zip(HEADER, ROWS[2], strict=True)]


def scan_ids(front, seed=0):
    result = scan(photograph_card(front, seed))
    assert not result.cards
    return {get_zones_id_by_mark(mark.number) for mark in result.marks}


@pytest.mark.parametrize("style", ["colour", "low-ink"])
def test_each_printed_card_scans_as_its_id(style):
    images = render_fronts(starter_set(), style)
    assert [scan_ids(front, seed) for seed, front in enumerate(images)] == [
        {card.id} for card in starter_set().cards
    ]


def test_mark_depends_only_on_the_card_id():
    rows = [create_row(id="900"), create_row(id="3", name="Renamed", cost="9"), create_row(id="417")]
    assert [
        scan_ids(front) for front in render_fronts(parse_sheet(build_csv([HEADER, *rows])).card_set())
    ] == [
        {900},
        {3},
        {417},
    ]


def test_pdf_contains_every_copy_the_zone_cards_and_the_booklet(run_print_zones):
    result, output = run_print_zones("--paper", "letter")
    assert result.exit_code == 0, result.output
    texts = extract_page_texts(output)
    cards, booklet = " ".join(texts[:-4]), " ".join(texts[-4:])
    for card in starter_set().cards:
        assert cards.count(card.flavour) == card.copies
        assert card.ability.text in cards
    assert all(name in cards for name in ("The Pass", "The Market", "The Caves"))
    assert "House rules" in booklet
    assert {tuple(sorted(page.get_size())) for page in pypdfium2.PdfDocument(output)} == {(612, 792)}


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_booklet_has_a_separate_page_with_the_configured_house_rules(run_print_zones, paper):
    texts = extract_page_texts(
        run_print_zones("--part", "booklet", "--paper", paper, "--points-to-win", "7")[1]
    )
    assert len(texts) == 8
    (house_rules_page,) = [page for page in texts if page.startswith("House rules")]
    assert "The first to 7 points wins" in house_rules_page
    assert "Damage is dealt at the same time" not in house_rules_page
    assert any("Damage is dealt at the same time" in page for page in texts)


def test_example_combat_matches_the_referee(run_print_zones):
    text = " ".join(extract_page_texts(run_print_zones("--part", "booklet")[1]))
    scenes = build_example_combat()
    assert all(sentence in text for scene in scenes for sentence in scene.game.told)
    assert scenes[-1].game.get_holder(1).card.name == "Musketeer of Meaux"
    assert [len(player.discard) for player in scenes[-1].game.players] == [1, 2]


def list_card_characters(path):
    """Return each character of the first page, with its box in millimetres from the card's lower left."""
    return [
        (character, [edge - BLEED_MM for edge in box])
        for character, *box in list_character_boxes(load_pages(path)[0])
    ]


def test_cost_is_in_the_top_right_corner(run_print_zones):
    output = run_print_zones("--layout", "shop", rows=[create_row(cost="7")])[1]
    ((left, bottom, _, _),) = [box for character, box in list_card_characters(output) if character == "7"]
    assert left > 48
    assert bottom > 72


@pytest.mark.parametrize("word", ["Wm", "Сыр ", "a long tale "])
def test_maximum_length_text_avoids_the_edges_and_marks(run_print_zones, word):
    long_text = word * 200
    cells = create_row(
        name=long_text[:60],
        ability=long_text[:400],
        flavour=long_text[:160],
        deck=long_text[:40],
        cost="99",
        attack="99",
    )
    result, output = run_print_zones("--layout", "shop", rows=[cells])
    assert result.exit_code == 0, result.output
    for _, (left, bottom, right, top) in list_card_characters(output):
        assert 4 < left < right < 59.5
        assert 4 < bottom < top < 85.2
        assert not (left < 17 and top > 71.9)
        assert not (right > 46.5 and bottom < 17)


def test_unparsed_ability_is_printed_verbatim_and_flagged(run_print_zones):
    text = "<b>Sing</b> & [dance](x) | *twice*"
    result, output = run_print_zones(
        "--edition", "screen", rows=[create_row(ability=text, name="<i>&amp; *x* ![](a)", copies="1")]
    )
    texts = extract_page_texts(output)
    assert text in texts[0]
    assert "RESOLVEDBYTHEPLAYERS" in texts[0].replace(" ", "")
    assert "<i>&amp; *x* ![](a)" in " ".join(texts[2:])
    assert "warning: row 2, column H (copies): deck Affineurs has 1 card," in result.stderr


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"id": ""}, "row 2, column A (id): the id is missing; id 1 is free"),
        ({"name": "ཕྱུར"}, "fonts have no 'ཕ'"),
    ],
)
def test_invalid_sheet_keeps_the_existing_file(run_print_zones, tmp_path, cells, message):
    (tmp_path / "zones.pdf").write_text("old")
    result, output = run_print_zones(rows=[create_row(**cells)])
    assert result.exit_code == 1
    assert message in result.stderr
    assert output.read_text() == "old"


def test_custom_picture_is_oriented_and_downsampled(run_print_zones, tmp_path):
    photo = Image.new("RGB", (3000, 2000), "blue")
    photo.paste("lime", (0, 0, 1500, 2000))
    exif = Image.Exif()
    exif[0x0112] = 6  # Orientation: rotate 90 degrees clockwise.
    photo.save(tmp_path / "photo.jpg", exif=exif)
    page = pypdfium2.PdfDocument(
        run_print_zones("--layout", "shop", rows=[create_row(picture="photo.jpg")])[1]
    )[0]
    rendered = page.render(1 / mm).to_pil()
    assert rendered.getpixel((35, 26))[1] > 240
    assert rendered.getpixel((35, 50)) == pytest.approx((0, 0, 255), abs=15)
    assert min(rendered.getpixel((14, 50))) > 200, "a portrait picture is fitted, not cropped"
    (image,) = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert image.get_px_size()[0] < 700


def test_only_and_deck_options_select_cards(run_print_zones):
    (page,) = extract_page_texts(run_print_zones("--only", "3, 3,21", "--layout", "fronts")[1])
    assert (page.count("Wire Cutter"), page.count("Marmot"), page.count("The Pass")) == (2, 1, 0)
    assert "no card with id 99" in run_print_zones("--only", "99")[0].stderr
    text = " ".join(extract_page_texts(run_print_zones("--deck", "alpine guild", "--part", "cards")[1]))
    assert (text.count("Prize Cow"), text.count("Cellar Mouse")) == (4, 0)


def test_shop_layout_writes_one_png_per_card(run_print_zones, tmp_path):
    assert run_print_zones("--layout", "mpc", "--only", "1,2")[0].exit_code == 0
    assert [Image.open(path).size for path in (tmp_path / "zones").iterdir()] == [(822, 1122)] * 3


def test_card_name_cannot_escape_the_output_directory(run_print_zones, tmp_path):
    assert (
        run_print_zones("--layout", "mpc", "--only", "3", rows=[create_row(name="../../x:\\CON")])[
            0
        ].exit_code
        == 0
    )
    png_paths = [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.png")]
    assert sorted(png_paths) == ["zones/001-3-------x--CON.png", "zones/back.png"]


def test_partly_parsed_ability_is_flagged(run_print_zones):
    output = run_print_zones(
        "--only", "3", rows=[create_row(ability="On Play: draw a card\nOn Death: sing")]
    )[1]
    assert "PARTLYRESOLVEDBYTHEPLAYERS" in extract_page_texts(output)[0].replace(" ", "")


def test_output_is_deterministic():
    cards = CardSet((replace(starter_set().cards[0], copies=1),))
    assert render_zones_pdf(cards) == render_zones_pdf(cards)


def test_extras_and_boxes_follow_the_house_rules_and_the_decks(run_print_zones):
    markers, track = extract_page_texts(run_print_zones("--part", "extras", "--points-to-win", "12")[1])
    assert all(word in markers.replace(" ", "") for word in ("DAMAGE", "CONTROL", "SCORE"))
    assert ("10 11 12" in track, track.count("The first to 12 wins")) == (True, 2)
    boxes = extract_page_texts(run_print_zones("--part", "box")[1])
    assert ["Affineurs" in text for text in boxes] == [True, False]


def test_extras_define_each_keyword_that_the_set_uses(run_print_zones):
    _, *rows = read_starter_rows()
    rows[0][6], rows[1][6] = "Rush, Armour 2", "Spiky 3. On Attack: deal 1 damage to the defender"
    rows.append(["", "Spiky 1", "keyword", "", "", "", "On Defend: deal 1 damage"])
    keywords = extract_page_texts(run_print_zones("--part", "extras", rows=rows)[1])[2]
    assert " ".join(keywords.split()).endswith(
        "Armour N. This unit takes N less damage. Rush. This unit can attack the turn it is played. "
        "Spiky 1. On Defend: deal 1 damage"
    )


def test_reprint_has_only_changed_cards_their_tokens_and_their_decks_back(run_print_zones):
    _, *rows = read_starter_rows()
    rows[2][6], rows[15][7] = "On Play: create a 1/1 Weevil token", "5"
    front, back = extract_page_texts(run_print_zones("--changed-since", STARTER_SHEET, rows=rows)[1])
    counts = [front.count(text) for text in ("Asks only how thick", "Secret orders", "Weevil", "Cellar")]
    assert counts == [4, 1, 8, 0]
    assert (back.count("Affineurs"), back.count("Alpine Guild")) == (4, 1)


@pytest.mark.parametrize(
    ("focus", "expected"),
    [(None, (60, 0, 40, 100)), ((50, 0), (0, -300, 160, 400)), ((50, 25), (0, -250, 160, 400))],
)
def test_portrait_picture_is_fitted_unless_it_has_a_focal_point(focus, expected):
    assert compute_picture_box((200, 500), (0, 0, 160, 100), focus) == expected
