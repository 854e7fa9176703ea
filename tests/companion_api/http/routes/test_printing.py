"""The print routes."""

import io
from base64 import b64decode, b64encode
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from PIL import Image

from attrition_tabletop.cli import main
from companion_api.pdf_renderer import ReportLabRenderer
from print.jobs import OPTIONS
from print.options import Offset
from print.output.offset_store import load_offset
from tests.support.pdf_reading import load_pages


@pytest.fixture(autouse=True)
def isolate_config(tmp_path, monkeypatch):
    monkeypatch.setenv("ATTRITION_CONFIG", str(tmp_path / "config"))


def encode_picture(image_format):
    Image.effect_mandelbrot((400, 300), (-2, -1, 1, 1), 50).save(file := io.BytesIO(), image_format)
    return file.getvalue()


def test_catalogue_describes_every_option_and_its_defaults_are_a_valid_job(laptop):
    catalogue = laptop.get("/print").json()
    assert list(catalogue["options"]) == list(OPTIONS)
    assert (catalogue["unavailable_layouts"], catalogue["can_save_offset"]) == ([], True)
    assert laptop.post("/print/file", json=catalogue["defaults"] | {"only": "QS"}).content.startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "job"),
    [
        (
            "deck --only QS --style jumbo --size bridge --bleed 2 --back-picture picture.png --zoom 2",
            {"only": "QS", "style": "jumbo", "size": "bridge", "bleed": 2, "zoom": 2}
            | {"back_picture": b64encode(encode_picture("PNG")).decode()},
        ),
        (
            "orders --chapter 2 --modifiers fog --red Zoë --paper letter",
            {"document": "orders", "chapter": [2], "modifiers": ["fog"], "red": "Zoë", "paper": "letter"},
        ),
        ("box --stack 18", {"document": "box", "stack": 18}),
    ],
    ids=["deck", "orders", "box"],
)
def test_api_and_command_make_the_same_file(laptop, tmp_path, monkeypatch, arguments, job):
    monkeypatch.chdir(tmp_path)
    Path("picture.png").write_bytes(encode_picture("PNG"))
    CliRunner().invoke(main, ["print", *arguments.split(), "-o", "out.pdf"], catch_exceptions=False)
    assert laptop.post("/print/file", json=job).content == Path("out.pdf").read_bytes()
    assert b64decode(laptop.post("/print/preview", json=job).json()["pdf"]) == Path("out.pdf").read_bytes()


def test_manual_duplex_job_is_a_zip_file_or_one_side(laptop):
    job = {"only": "marcel", "tray": "face-up"}
    archive = ZipFile(io.BytesIO(laptop.post("/print/file", json=job).content))
    for side in ("fronts", "backs"):
        response = laptop.post(f"/print/file?side={side}", json=job)
        assert response.content == archive.read(f"deck-{side}.pdf")
        assert response.headers["content-disposition"].endswith(f"attrition-deck-{side}.pdf")
    assert laptop.post("/print/file?side=backs", json={"only": "QS"}).status_code == 422


def test_saved_offset_is_shared_with_the_command_and_corrects_later_jobs(laptop):
    laptop.put("/print/offsets/short", json={"right": 1.5, "up": -2}).raise_for_status()
    assert (load_offset("short"), load_offset("long")) == (Offset(1.5, -2), Offset())
    instructions = laptop.post("/print/preview", json={"only": "QS", "flip": "short"}).json()["instructions"]
    assert "offset of 1.5,-2 mm" in instructions[-1]
    assert laptop.put("/print/offsets/long", json={"right": 9, "up": 0}).status_code == 422


@pytest.mark.parametrize(
    ("job", "expected_message"),
    [
        ({"only": "QS,1X"}, "'1X' is not a card"),
        ({"only": "Q" * 10_001}, "longer than 10,000"),
        ({"colour": "red"}, "colour"),
        ({"back": "nothing"}, "unknown back"),
        ({"back_picture": "AAAA"}, "not a JPEG, PNG"),
        ({"layout": "mpc", "only": "cards " * 3}, "more than 150 cards"),
        ({"document": "kit", "layout": "tts"}, "a kit has only PDFs"),
        ({"document": "orders", "chapter": [5]}, "no Chapter 5"),
        ({"document": "orders", "modifiers": ["classic", "fog"]}, "classic cannot be combined"),
        ({"document": "calibrate", "offset": [0, 9]}, "at most 8 mm"),
    ],
)
def test_invalid_job_is_refused_with_its_cause(laptop, job, expected_message):
    for route in ("file", "preview"):
        response = laptop.post(f"/print/{route}", json=job)
        assert response.status_code == 422
        assert expected_message in response.json()["detail"]


def test_host_without_pillow_takes_a_jpeg_and_refuses_png_layouts(laptop, monkeypatch):
    renderer = ReportLabRenderer(is_calibrated=False, can_rasterize=False)
    monkeypatch.setattr(laptop.app.state.application, "pdf_renderer", renderer)
    assert laptop.get("/print").json()["unavailable_layouts"] == ["mpc", "gamecrafter", "tts"]
    assert "need the laptop" in laptop.post("/print/file", json={"layout": "tts"}).json()["detail"]
    job = {"only": "QS", "back_picture": b64encode(encode_picture("JPEG")).decode()}
    assert len(load_pages(b64decode(laptop.post("/print/preview", json=job).json()["crop_pdf"]))) == 1
