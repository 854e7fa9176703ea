"""The site's pictures are the ones that the laptop serves."""

from companion_api.app_builder.assets import render_art
from companion_api.pdf_renderer import ReportLabRenderer


def test_each_exported_picture_equals_the_laptop_s_response(laptop):
    pictures = render_art(ReportLabRenderer())
    assert {"art/cards/QS.svg", "art/portraits/anselme/calm.svg", "art/zones/cost.svg"} <= pictures.keys()
    for path, content in pictures.items():
        assert laptop.get(f"http://127.0.0.1/{path}").content == content, path


def test_unknown_card_back_is_served_as_the_default(laptop):
    unknown, default = (laptop.get(f"http://127.0.0.1/art/backs/{key}.svg") for key in ("later", "default"))
    assert (unknown.status_code, unknown.content) == (200, default.content)
