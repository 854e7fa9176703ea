"""Card sets that are kept, through the companion's API."""

import io

from PIL import Image

from tests.attrition_tabletop.zones.builders import edit_starter_sheet
from tests.companion_api.games.zones.clients import start_table
from tests.print.zones.paper import extract_page_texts


def create_jpeg(colour="red"):
    Image.new("RGB", (60, 90), colour).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def upload_set(client, replaces=None, **cells):
    parameters = {"name": "mine.csv"} | ({"replaces": replaces} if replaces else {})
    response = client.post("/zones-sets", params=parameters, content=edit_starter_sheet(**cells))
    return response.raise_for_status().json()["id"]


def test_set_and_its_picture_survive_a_backup_and_reach_a_game(open_laptop, tmp_path):
    with open_laptop(tmp_path / "one") as client:
        path = f"/zones-sets/{upload_set(client, picture='art/Wire.png')}"
        assert client.get(path).json()["missing_pictures"] == ["Wire.png"]
        assert client.post(f"{path}/pictures?name=other.png", content=create_jpeg()).status_code == 422
        assert client.post(f"{path}/pictures?name=wire.png", content=b"<svg/>").status_code == 422
        client.post(f"{path}/pictures?name=wire.png", content=create_jpeg()).raise_for_status()
        backup = client.get("/backup").content
    with open_laptop(tmp_path / "other") as client:
        client.post("/backup", content=backup).raise_for_status()
        assert [row["name"] for row in client.get("/zones-sets").json()] == ["mine.csv"]
        seat = start_table(client, *client.get(path).json()["decks"])
        picture_path = f"{seat.path}/pictures/{client.get(f'{seat.path}/cards').json()[0]['3']['photo']}"
        assert client.get(picture_path).content == create_jpeg()
        assert client.get(picture_path.replace(seat.id, start_table(client).id)).status_code == 404
        client.delete(path).raise_for_status()
        assert (client.get("/zones-sets").json(), client.get(picture_path).status_code) == ([], 404)
        assert client.get(f"{seat.path}/cards").json()[0]["3"]["name"] == "Wire Cutter"


def test_sheet_with_a_fault_does_not_replace_the_set(laptop):
    set_id = upload_set(laptop)
    assert upload_set(laptop, set_id, cost="dear") is None
    assert not laptop.get(f"/zones-sets/{set_id}").json()["has_earlier_version"]


def test_new_version_is_reprinted_and_compared(laptop):
    path = f"/zones-sets/{upload_set(laptop, upload_set(laptop), cost='1')}"
    pdf = laptop.post(f"{path}/print", json={"part": "changed", "job": {"layout": "fronts"}}).content
    (page,) = extract_page_texts(pdf)
    assert (page.count("Asks only how thick"), "Cellar" in page) == (4, False)
    body = {"pair_count": 1, "rules": {"points_to_win": 1}}
    while not (report := laptop.post(f"{path}/balance", json=body).raise_for_status().json()["report"]):
        pass
    assert len(report["cards"]) == 28
    assert report["findings"][-1].startswith("Wire Cutter (cost 2 → 1): effect")
