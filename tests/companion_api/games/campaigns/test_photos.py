"""Interpretation of detected cards, order sheet photos, and downloads."""

import io
import zipfile

import pypdfium2
import pytest
from PIL import Image

from attrition_tabletop.order_code import OrderCode
from benchmarks.support.table_client import TableClient
from tests.support.card_photos import photograph_order_sheet


def request_reading(seat, cards, route="reading"):
    return seat.client.post(f"{seat.path}/{route}", json={"cards": cards.split()}).json()


def list_card_orders(seat, cards):
    options = request_reading(seat, cards)["options"]
    return [" ".join(event.get("card", event["type"]) for event in option["events"]) for option in options]


@pytest.mark.parametrize(
    ("played", "detected", "expected_orders"),
    [
        ("", "QS", ["QS"]),
        ("", "QS 6H", ["6H QS"]),
        ("", "KD QS 6H", ["6H QS KD"]),
        ("", "JD QS 6H", ["6H QS JD", "JD QS 6H"]),
        ("6H QS", "KD QS 6H", ["KD"]),
        ("6H QS", "KD", ["KD"]),
        ("6H QS", "3C", ["concede 3C"]),
        ("6H QS", "KD 3C", ["concede KD 3C"]),
        ("6H QS concede", "6H 4D 8C", ["4D 8C"]),
        ("", "9D 9C 4H JS KD AH", ["9D 9C 4H JS AH KD"]),
        ("9D 9C", "4H JS 7D AH", ["4H JS AH 7D", "7D JS 4H AH"]),
        ("9D 9C 4H JS", "7D 2H", ["2H 7D"]),
        ("9D 9C 4H JS", "7D 2S", ["leave_unseen 7D 2S"]),
    ],
)
def test_options_list_every_legal_card_order(laptop, played, detected, expected_orders):
    assert list_card_orders(TableClient.open_campaign(laptop).play_moves(played), detected) == expected_orders


@pytest.mark.parametrize(
    ("detected", "cause"),
    [("", "no card"), ("6H", "6♥ is already in the Boneyard"), ("2H 3H", "do not make one turn")],
)
def test_reading_without_options_explains_the_cause(laptop, detected, cause):
    assert (
        cause
        in request_reading(TableClient.open_campaign(laptop).play_moves("6H QS concede"), detected)["message"]
    )


def test_second_photo_of_a_settled_turn_has_no_options(laptop):
    reading = request_reading(TableClient.open_campaign(laptop).play_moves("6H QS concede"), "6H QS")
    assert (reading["options"], reading["message"]) == ([], "those cards have already been entered")


def test_three_layer_battle_is_read_and_too_many_orders_are_rejected(laptop):
    seat = TableClient.open_campaign(laptop)
    battle = "9D 9C 5H 5S 8D 8C 2H JS AD AH KD KH QD QH"
    assert "9D 9C 5H 5S 8D 8C 2H JS QH KH AH QD KD AD" in list_card_orders(seat, battle)
    pairs = " ".join(rank + suit for rank in "3456789" for suit in "HS")
    assert "too many ways" in request_reading(seat, pairs)["detail"]


def test_boneyard_reading_names_casualties_or_requires_a_resync(laptop):
    seat = TableClient.open_campaign(laptop).play_moves("9D 9C 4H JS leave_unseen")
    consistent, inconsistent = (
        request_reading(seat, cards, "boneyard/reading") for cards in ("9D 2H 3H", "9D 2H 3H 5H AS")
    )
    assert (consistent["cards"], consistent["in_step"]) == (["2H", "3H"], True)
    assert (inconsistent["in_step"], inconsistent["decks"]) == (False, {"red": 21, "black": 25})
    hall = laptop.get(f"{seat.path}/seats/1/hall").json()
    seat.apply_action({"type": "resync", "cards": inconsistent["cards"]})
    assert (seat.war["decks"], seat.war["boneyard"]["unknown"]["red"]) == (inconsistent["decks"], 0)
    assert laptop.get(f"{seat.path}/seats/1/hall").json() == hall


def test_non_image_upload_is_rejected(laptop):
    assert (
        laptop.post(f"{TableClient.open_campaign(laptop).path}/photo", content=b"%PDF-1.4").status_code == 422
    )


def test_order_sheet_photo_returns_the_setup(laptop):
    sheet = laptop.post(
        "/manual/order-sheet", content=photograph_order_sheet(OrderCode.for_chapter(3, "Ζωή", "Ben"))
    ).json()
    assert (sheet["chapter"], sheet["names"], sheet["modifiers"]["fog_of_war"]) == (3, ["Ζωή", "Ben"], True)


def test_report_renders_player_names_as_text(laptop):
    seat = TableClient.open_campaign(laptop, ("<b>Ana</b> & (x)", "Ben"), chapter=4).report_results(3, 2)
    assert laptop.get(f"{seat.path}/report").status_code == 422
    pdf = laptop.get(f"{seat.report_results(-10).path}/report?paper=letter").content
    page = pypdfium2.PdfDocument(pdf)[0]
    assert page.get_size() == (612, 792)
    assert "<b>Ana</b> & (x)" in page.get_textpage().get_text_range()


def test_kit_is_a_zip_of_pdfs(laptop):
    with zipfile.ZipFile(io.BytesIO(laptop.get("/kit").content)) as kit:
        assert "deck.pdf" in kit.namelist()
        assert all(kit.read(name).startswith(b"%PDF") for name in kit.namelist())


def test_manifest_icons_have_their_declared_sizes(laptop):
    for icon in laptop.get("http://127.0.0.1/app.webmanifest").json()["icons"]:
        image = Image.open(io.BytesIO(laptop.get(f"http://127.0.0.1/{icon['src']}").content))
        assert "{}x{}".format(*image.size) == icon["sizes"]
