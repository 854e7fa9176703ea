"""The auxiliary cards: rules reference cards, reserve tokens and the Boneyard marker."""

from functools import partial

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.campaign import CAMPAIGN_RESERVE_COUNT
from attrition_tabletop.card_art import picture_svg
from attrition_tabletop.core.cards import Side
from attrition_tabletop.palette import CREAM, GOLD, GREEN, NAVY, RED, RIND, SLATE
from print.components.covers import CoverTheme
from print.components.texts import SUMMARIES
from print.fonts import BOLD, DISPLAY, ITALIC
from print.lettering import draw_paragraph_stack, line
from print.options import CardOptions
from print.pdf.document import draw_box, draw_lines
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face, Piece, get_card_box, keep_proportions
from print.vector import draw_svg

MARGIN_PT = 7.2 * mm
TEXT_WIDTH_PT = CARD_WIDTH - 2 * MARGIN_PT


def draw_frame(canvas: Canvas, options: CardOptions, colour: str) -> None:
    """Fill the background with `colour` and draw an inset frame."""
    if not options.low_ink:
        options.ground(canvas, colour)
    stroke = RIND if options.low_ink else GOLD
    draw_box(canvas, *get_card_box(-4.8 * mm), stroke=stroke, line_width=1.1, radius=1.4 * mm)


def draw_centred_line(
    canvas: Canvas, text: str, y: float, font: str, size: float, colour: str, tracking: float = 0
) -> None:
    line(canvas, text, CARD_WIDTH / 2, y, font, size, colour, "centre", TEXT_WIDTH_PT, tracking)


def draw_title(canvas: Canvas, title: str) -> None:
    draw_centred_line(canvas, title, CARD_HEIGHT - 12.4 * mm, DISPLAY, 15, RED)
    y = CARD_HEIGHT - 14.8 * mm
    draw_lines(canvas, [(MARGIN_PT, y, MARGIN_PT + TEXT_WIDTH_PT, y)], GOLD, 0.8)


def create_reference_cards(options: CardOptions) -> list[Piece]:
    """Return two cards for each player."""

    def create_face(key: str) -> Face:
        def paint(canvas: Canvas) -> None:
            draw_frame(canvas, options, CREAM)
            draw_title(canvas, SUMMARIES[key].title)
            box = MARGIN_PT, CARD_HEIGHT - 16.4 * mm, TEXT_WIDTH_PT, 65.5 * mm
            draw_paragraph_stack(canvas, SUMMARIES[key].points, *box, 10.4)

        return Face(f"rules-{key}", paint)

    key_pairs = ("turn", "battle"), ("ending", "campaign")
    return [Piece(create_face(front), create_face(back)) for front, back in key_pairs] * 2


def create_reserve_tokens(options: CardOptions) -> list[Piece]:
    """Return five tokens for each side. The back shows that a token is spent."""
    pieces = []
    for side, colour in ((Side.RED, RED), (Side.BLACK, NAVY)):
        create_face = partial(_create_illustrated_face, options, f"{side.label} army")
        ready = create_face("Reserve", "Turn me over to challenge.", f"reserve-{side}", colour)
        spent = create_face("Spent", "Not back until the next Campaign.", "crumbs", CREAM)
        pieces += [Piece(ready, spent)] * CAMPAIGN_RESERVE_COUNT
    return pieces


def create_boneyard_marker(options: CardOptions) -> Piece:
    create_face = partial(_create_illustrated_face, options)
    return Piece(
        create_face("Here lies the", "Boneyard", "Face up, for anyone to read.", "boneyard", GREEN),
        create_face("Sealed by the", "Fog of War", "Face down until the War ends.", "fog", SLATE),
    )


def _create_illustrated_face(
    options: CardOptions, label: str, title: str, caption: str, picture_name: str, colour: str
) -> Face:
    theme = CoverTheme(low_ink=options.low_ink or colour == CREAM)

    def paint(canvas: Canvas) -> None:
        draw_frame(canvas, options, colour)
        draw_centred_line(canvas, label.upper(), 77.6 * mm, BOLD, 8.5, theme.accent, 1.6)
        draw_centred_line(canvas, title, 68.4 * mm, DISPLAY, 26, theme.text)
        svg = picture_svg(picture_name)
        with keep_proportions(canvas, options.width_ratio, 15 * mm + TEXT_WIDTH_PT / 2):
            draw_svg(canvas, svg, MARGIN_PT, 15 * mm, TEXT_WIDTH_PT, TEXT_WIDTH_PT, options.low_ink)
        draw_centred_line(canvas, caption, 9.5 * mm, ITALIC, 9.5, theme.text)

    return Face(f"{label} {title}".lower().replace(" ", "-"), paint)
