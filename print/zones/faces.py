"""The fronts of the Zones cards and of the three zone cards."""

import re
from functools import partial
from html import escape

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.errors import InputError
from attrition_tabletop.marks import get_zones_mark
from attrition_tabletop.palette import CREAM, GOLD, GREEN, INK, NAVY, OXBLOOD, RIND, WHITE
from attrition_tabletop.zones.abilities.basic import TRIGGERS
from attrition_tabletop.zones.cards import Card, CardType
from attrition_tabletop.zones.game import ZONE_NAMES
from attrition_tabletop.zones.pictures import ZONE_PICTURES, get_picture_path
from print.components.barcodes import draw_marks
from print.fonts import BLACK, BOLD, DISPLAY, ITALIC, select_font, validate_text
from print.lettering import draw_paragraph, line, measure_text
from print.options import CardOptions
from print.pdf.document import apply_transform, draw_box, draw_lines
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face
from print.vector import draw_svg
from print.zones.colours import choose_text_colour
from print.zones.pictures import draw_picture, load_symbol_svg

_COLOURS_BY_TYPE = {
    CardType.UNIT: OXBLOOD,
    CardType.ACTION: "#5b3a72",
    CardType.TERRITORY: GREEN,
    CardType.ITEM: "#93600f",
    CardType.COUNTER: NAVY,
}
_MARGIN_PT = 4.6 * mm
_INNER_WIDTH_PT = CARD_WIDTH - 2 * _MARGIN_PT
_CENTRE_X_PT = CARD_WIDTH / 2
_PICTURE_TOP_PT = 71.2 * mm
_TEXT_BOTTOM_PT = 17.7 * mm
_BADGE_SIZE_PT = 12 * mm
# Low enough that any text within the sheet's length limits fits, even in the widest characters.
_MIN_FONT_SIZE_PT = 1
_MAX_SUBTYPE_LENGTH = 16
_TRIGGER_LABEL = re.compile(rf"\b(?:{'|'.join(TRIGGERS)}|battlecry|deathrattle) ?:", re.IGNORECASE)
_SPACE_BEFORE_UNIT = re.compile("(?<=[0-9]) (?=attack|health|damage|supply|cards?|points?)")
_draw_fitted = partial(draw_paragraph, min_size=_MIN_FONT_SIZE_PT, align="centre", valign="middle")


def create_card_face(card: Card, options: CardOptions, prefix: str = "") -> Face:
    def paint(canvas: Canvas) -> None:
        try:
            _paint_card(canvas, card, options)
        except InputError as error:
            raise InputError(f"card {card.id} ({card.name}): {error}") from error

    return Face(f"{prefix}{card.id} {card.name}", paint)


def _paint_card(canvas: Canvas, card: Card, options: CardOptions) -> None:
    low_ink, colour = options.low_ink, _COLOURS_BY_TYPE[card.type]
    background = card.frame_colour or colour
    text_colour = INK if low_ink else choose_text_colour(background)
    _fill_background(canvas, options, background)
    if not card.is_token:
        draw_marks(canvas, get_zones_mark(card.id), is_mirrored=True, width_ratio=options.width_ratio)
    _draw_name(canvas, validate_text(card.name, "name"), text_colour)
    if not card.is_token:
        _draw_badge(
            canvas, "cost", card.cost, CARD_WIDTH - _MARGIN_PT - _BADGE_SIZE_PT, 72.4 * mm, INK, low_ink
        )

    left, width, frame_colour = _MARGIN_PT, _INNER_WIDTH_PT, INK if low_ink else GOLD
    top, bottom = _PICTURE_TOP_PT, _TEXT_BOTTOM_PT
    picture_bottom = top - _compute_picture_height(card)
    picture, picture_area = (
        card.picture or get_picture_path(card),
        (left, picture_bottom, width, top - picture_bottom),
    )
    draw_picture(canvas, picture, picture_area, low_ink, card.picture_focus, options.width_ratio)
    draw_box(canvas, left, bottom, width, picture_bottom - bottom, fill=None if low_ink else CREAM)
    draw_box(canvas, left, bottom, width, top - bottom, stroke=frame_colour, line_width=1)
    draw_lines(canvas, [(left, picture_bottom, left + width, picture_bottom)], frame_colour, 1)
    _draw_type_label(canvas, _format_type(card), picture_bottom, colour, low_ink)
    _draw_ability_and_flavour(canvas, card, picture_bottom - 2.8 * mm, INK if low_ink else colour)

    x = left + 0.6 * mm
    if card.type is CardType.UNIT:
        number_colour = INK if low_ink else WHITE
        _draw_badge(canvas, "attack", card.attack, left, 4.6 * mm, number_colour, low_ink)
        _draw_badge(canvas, "health", card.health, left + _BADGE_SIZE_PT, 4.6 * mm, number_colour, low_ink)
        x += 2 * _BADGE_SIZE_PT
    if card.is_token:
        return
    if card.deck_colour and not low_ink:
        text_colour = choose_text_colour(card.deck_colour)
        draw_box(
            canvas,
            x + mm,
            5.6 * mm,
            44.6 * mm - x,
            9.4 * mm,
            fill=card.deck_colour,
            stroke=GOLD,
            radius=1.5 * mm,
        )
    footer = f"<b>{escape(validate_text(card.deck, 'deck').upper())}</b><br/><i>No. {card.id}</i>"
    _draw_fitted(canvas, footer, x + 1.8 * mm, 14.6 * mm, 43 * mm - x, 8.6 * mm, 6.4, colour=text_colour)


def _format_type(card: Card) -> str:
    """A subtype is shown if the label's font has its letters and it fits."""
    type = "token" if card.is_token else card.type
    has_subtype = card.subtype and card.subtype.isascii() and len(card.subtype) <= _MAX_SUBTYPE_LENGTH
    return f"{type} · {card.subtype}" if has_subtype else type


def _compute_picture_height(card: Card) -> float:
    """Return a height that decreases as the card's text gets longer."""
    character_count = len(card.ability.text) + len(card.flavour) + 25 * card.ability.text.count("\n")
    return (33.6 if character_count < 150 else 25 if character_count < 300 else 16) * mm


def _fill_background(canvas: Canvas, options: CardOptions, colour: str) -> None:
    if not options.low_ink:
        options.ground(canvas, colour)


def _draw_name(canvas: Canvas, name: str, colour: str) -> None:
    font, width = select_font(name, DISPLAY), 28.6 * mm
    longest_word_width = max((measure_text(word, font, 1) for word in name.split()), default=1) or 1
    size = max(min(13.5, 0.98 * width / longest_word_width), 6)
    _draw_fitted(canvas, escape(name), 17.7 * mm, 84.9 * mm, width, 12.4 * mm, size, colour=colour, font=font)


def _draw_badge(
    canvas: Canvas, kind: str, number: int, x: float, y: float, colour: str, low_ink: bool
) -> None:
    size = _BADGE_SIZE_PT
    draw_svg(canvas, load_symbol_svg(kind), x, y, size, size, low_ink)
    line(canvas, str(number), x + size / 2, y + size / 2 - 6, DISPLAY, 19, colour, "centre", size * 0.58)


def _draw_type_label(canvas: Canvas, label: str, y: float, colour: str, low_ink: bool) -> None:
    width, height = stringWidth(label.upper(), BLACK, 7) + 1.2 * len(label) + 6 * mm, 4.2 * mm
    fill, stroke, text_colour = (WHITE, INK, INK) if low_ink else (colour, GOLD, CREAM)
    left, bottom = _CENTRE_X_PT - width / 2, y - height / 2
    draw_box(canvas, left, bottom, width, height, fill=fill, stroke=stroke, line_width=1, radius=2 * mm)
    line(canvas, label.upper(), _CENTRE_X_PT, y - 2.3, BLACK, 7, text_colour, "centre", tracking=1.2)


def _draw_ability_and_flavour(canvas: Canvas, card: Card, top: float, accent: str) -> None:
    lines = [escape(validate_text(text, "ability")) for text in card.ability.text.splitlines()]
    lines = [_SPACE_BEFORE_UNIT.sub("\xa0", text) for text in lines]
    label_markup = rf'<font name="{BLACK}" color="{accent}">\g<0></font>'
    lines = [_TRIGGER_LABEL.sub(label_markup, text) for text in lines]
    left, width, bottom = _MARGIN_PT + 1.6 * mm, _INNER_WIDTH_PT - 3.2 * mm, _TEXT_BOTTOM_PT + 1.3 * mm
    if card.ability.unparsed_clauses:
        notice = f"{'PARTLY ' if card.ability.is_enforced else ''}RESOLVED BY THE PLAYERS"
        line(canvas, notice, _CENTRE_X_PT, bottom, BOLD, 5.5, accent, "centre", tracking=0.8)
        bottom += 2.2 * mm
    flavour = escape(validate_text(card.flavour, "flavour"))
    draw_flavour = partial(_draw_fitted, canvas, flavour, colour=OXBLOOD, font=ITALIC)
    if flavour and lines:
        fraction = len(flavour) / (len(flavour) + len(card.ability.text))
        flavour_height = (top - bottom) * min(max(fraction, 0.25), 0.4)
        draw_flavour(left, bottom + flavour_height, width, flavour_height, 7.6)
        bottom += flavour_height
    if lines:
        _draw_fitted(canvas, "<br/>".join(lines), left, top, width, top - bottom, 10)
    elif flavour:
        draw_flavour(left, top, width, top - bottom, 9.5)


def create_zone_face(zone: int, options: CardOptions, prefix: str = "") -> Face:
    """Return a landscape face, with the zone's name printed once for each player."""
    text_colour, frame_colour, accent = (INK, INK, RIND) if options.low_ink else (CREAM, GOLD, GOLD)
    name = ZONE_NAMES[zone].title()
    width, height = CARD_HEIGHT - 2 * _MARGIN_PT, 41 * mm
    box, x, y = (-width / 2, -height / 2, width, height), width / 2 - mm, -height / 2 - 5.9 * mm

    def paint(canvas: Canvas) -> None:
        _fill_background(canvas, options, INK)
        with apply_transform(canvas, CARD_WIDTH / 2, CARD_HEIGHT / 2, angle=90):
            draw_picture(canvas, ZONE_PICTURES[zone], box, options.low_ink)
            draw_box(canvas, *box, stroke=frame_colour, line_width=1)
            for angle in (0, 180):
                with apply_transform(canvas, angle=angle):
                    line(canvas, name, -x, y, DISPLAY, 16, text_colour)
                    line(canvas, "COMBAT ZONE", x, y + 2, BLACK, 7.5, accent, "right", tracking=1.4)

    return Face(f"{prefix}zone {name}", paint)
