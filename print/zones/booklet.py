"""The Zones booklet: the rules, the house rules, an example combat and the deck lists."""

import re
from collections.abc import Iterator
from functools import partial

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.palette import GOLD, INK, NAVY, RED, RIND, WHITE
from attrition_tabletop.zones.cards import Card, CardSet
from attrition_tabletop.zones.game import ZONES, Piece
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.quick_start import (
    EXAMPLE_COMBAT_INTRODUCTION,
    CombatExampleStep,
    build_example_combat,
    render_rules_markdown,
)
from attrition_tabletop.zones.sheet import starter_set
from print.backs import back_face
from print.components.book import Book
from print.fonts import BLACK, BOLD, validate_text
from print.lettering import line
from print.options import CardOptions
from print.pdf.document import apply_transform, clip_to_box, draw_box
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face, get_card_box
from print.typesetting.flowables import Drawing
from print.zones.faces import create_card_face, create_zone_face
from print.zones.pictures import load_symbol_svg

BLURB = (
    "A pass, a market and a set of caves. Hold two and you are winning; hold three and you are insufferable."
    "\n\nA card game for two, from the war at Mont-Rouge."
)
_CARD_LAYOUT_MARKDOWN = """
![](anatomy) Top right, on the wheel: the **cost**. Bottom left, on the knives: a unit's **attack**, the
damage that it deals. Beside that, on the shield: its **health**. The two chequered squares tell a phone's
camera which card this is.
"""
_COMPANION_MARKDOWN = """
## Keeping score on a phone

Run `attrition serve` on a laptop, scan its code with a phone, and choose Zones. The phone keeps the supply,
the zones, the damage and the score, and leads you through each combat. Tap a card or show it to the camera.

## Cards of your own

`attrition zones template` writes the starter decks as a spreadsheet. Change anything, then
`attrition zones check`, `attrition zones simulate` and `attrition print zones` with the name of your file.
"""
# Distinguishes the face names of the starter cards in figures from those of the sheet's cards.
_FIGURE_PREFIX = "example "


def create_zones_book(card_set: CardSet, rules: HouseRules, low_ink: bool = False) -> Book:
    options = CardOptions(style="low-ink" if low_ink else "colour")
    scenes = build_example_combat()
    example_face = _create_figure_face(scenes[0].attacker.card, options)
    figures = {
        "table": Drawing(330, 222, partial(_paint_table, options)),
        "anatomy": Drawing(112, 150, lambda canvas: _draw_card(canvas, example_face, 56, 75, 0.58)),
    }
    blocks = [render_rules_markdown(rules), "# A combat, worked", EXAMPLE_COMBAT_INTRODUCTION]
    for index, scene in enumerate(scenes):
        figures[f"scene{index}"] = Drawing(168, 76, partial(_paint_scene, scene, options))
        blocks.append(f"![](scene{index}) **{scene.title}** {' '.join(scene.game.told)}")
    blocks += ["# The decks", _CARD_LAYOUT_MARKDOWN, *_format_deck_lists(card_set), _COMPANION_MARKDOWN]
    markdown = "\n\n".join(blocks)
    card_fan = Drawing(260, 118, partial(_paint_fan, options))
    return Book("Zones", "The quick start", markdown, figures, load_symbol_svg("cover"), BLURB, card_fan)


def _format_deck_lists(card_set: CardSet) -> Iterator[str]:
    for deck in card_set.decks:
        cards = [card for card in deck.cards.values() if card.copies]
        names = [_escape_markdown(validate_text(card.name, f"card {card.id}")) for card in cards]
        entries = (f"{card.copies}\xa0×\xa0{name}" for card, name in zip(cards, names, strict=True))
        yield f"**{_escape_markdown(validate_text(deck.name, 'a deck'))}.** {', '.join(entries)}."


def _escape_markdown(text: str) -> str:
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def _get_starter_card(card_id: int) -> Card:
    return next(card for card in starter_set().cards if card.id == card_id)


def _create_figure_face(card: Card, options: CardOptions) -> Face:
    return create_card_face(card, options, _FIGURE_PREFIX)


def _draw_card(canvas: Canvas, face: Face, x: float, y: float, scale: float, angle: float = 0) -> None:
    """Draw a trimmed card centred at (x, y)."""
    with apply_transform(canvas, x, y, angle, scale):
        canvas.translate(-CARD_WIDTH / 2, -CARD_HEIGHT / 2)
        draw_box(canvas, *get_card_box(), fill=WHITE, stroke=INK, line_width=0.6 / scale, radius=3 * mm)
        clip_to_box(canvas, *get_card_box(), 3 * mm)
        face.draw(canvas)


def _paint_fan(options: CardOptions, canvas: Canvas) -> None:
    for card_id, x, y, angle in ((4, 62, 70, 12), (26, 198, 70, -12), (5, 130, 78, 0)):
        _draw_card(canvas, _create_figure_face(_get_starter_card(card_id), options), x, y, 0.46, angle)


def _paint_table(options: CardOptions, canvas: Canvas) -> None:
    deck_back = back_face(options)
    back, scale = Face(_FIGURE_PREFIX + deck_back.name, deck_back.paint), 0.2
    for zone in ZONES:
        _draw_card(canvas, create_zone_face(zone, options, _FIGURE_PREFIX), 92 + 76 * zone, 196, 0.28, -90)
    cards = (4, 92, 142, 0), (3, 116, 84, 0), (5, 168, 84, -90), (13, 220, 84, 0), (9, 308, 26, 0)
    for card_id, x, y, angle in cards:
        _draw_card(canvas, _create_figure_face(_get_starter_card(card_id), options), x, y, scale, angle)
    backs = (118, 26, -90), (132, 26, -90), (192, 26, 0), (206, 26, 0), (220, 26, 0), (308, 96, 0)
    for x, y, angle in backs:
        _draw_card(canvas, back, x, y, scale, angle)
    for label, y in (("ZONES", 194), ("HOLDING", 140), ("STAGING", 82), ("SUPPLY", 24)):
        line(canvas, label, 0, y, BOLD, 7.5, RIND, tracking=1)
    for label, y in (("DECK", 125), ("DISCARDS", 55)):
        line(canvas, label, 308, y, BOLD, 7.5, RIND, "centre", tracking=1)


def _paint_scene(scene: CombatExampleStep, options: CardOptions, canvas: Canvas) -> None:
    for unit, x in ((scene.attacker, 40), (scene.defender, 128)):
        current_unit = scene.game.get_piece(unit.number)
        angle = 0 if current_unit and current_unit.is_ready else -90
        _draw_card(canvas, _create_figure_face(unit.card, options), x, 40, 0.28, angle)
        label = f"{scene.game.get_stats(current_unit)[1]} health" if current_unit else "dies"
        _draw_badge(canvas, label, x, current_unit, options.low_ink)


def _draw_badge(canvas: Canvas, text: str, x: float, unit: Piece | None, low_ink: bool) -> None:
    fill = WHITE if low_ink else NAVY if unit else RED
    draw_box(canvas, x - 22, 0, 44, 13, fill=fill, stroke=INK if low_ink else GOLD, line_width=0.8, radius=6)
    line(canvas, text, x, 3.8, BLACK, 9, INK if low_ink else WHITE, "centre")
