"""The PDFs that the companion serves."""

import io
from zipfile import ZipFile

from attrition_tabletop.zones.sheet import starter_set
from print.deck import deck_pdf
from print.options import CardOptions, Offset
from print.output.offset_store import save_offset
from print.zones.kit import render_zones_pdf
from tests.support.fixtures import laptop, open_laptop, shared_server  # noqa: F401


def test_downloads_use_an_offset_saved_after_startup(laptop, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("ATTRITION_CONFIG", str(tmp_path))
    for right, up in ((0, 0), (1.5, -1)):
        save_offset("long", Offset(right, up))
        options = CardOptions(offset=Offset(right, up))
        kit = ZipFile(io.BytesIO(laptop.get("/kit").raise_for_status().content))
        assert kit.read("deck.pdf") == deck_pdf(options)
        assert laptop.get("/zones-cards/print").content == render_zones_pdf(starter_set(), options)
