"""Card backs, from a design or from a user's picture."""

from functools import partial

from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.card_art import read_back_svg
from attrition_tabletop.palette import INK, WHITE
from print.back_picture import BackPicture, Box
from print.options import CardOptions
from print.pdf.document import apply_transform, clip_to_box, draw_box, render_pdf
from print.piece import BLEED_PT, BORDER_PT, CARD_HEIGHT, CARD_WIDTH, Face, get_card_box
from print.vector import draw_svg, remove_outlines

_MIN_SHARP_DPI = 150
_CROP_PAGE_SIZE_PT = 150 * mm
_CROP_MARGIN_PT = 6 * mm


def back_face(options: CardOptions, *, is_thumbnail: bool = False) -> Face:
    """Return `options.back_picture`, or else `options.back`. A thumbnail omits the outlines."""
    if picture := options.back_picture:
        return Face(f"back-{picture.jpeg}", partial(_paint_picture, picture, options))
    svg = read_back_svg(options.back)
    if is_thumbnail and not options.low_ink:
        svg = remove_outlines(svg)

    def paint(canvas: Canvas) -> None:
        options.clip_to_border(canvas)
        draw_svg(canvas, svg, 0, 0, CARD_WIDTH, CARD_HEIGHT, options.low_ink, clip=False)

    return Face(f"back-{options.back}" + "-bordered" * options.has_border + "-small" * is_thumbnail, paint)


def render_crop_pdf(picture: BackPicture, options: CardOptions) -> bytes:
    """Render the whole picture, faded outside the part that a cut card shows."""
    picture_box = left, bottom, width, height = _compute_picture_box(picture, options)
    visible_box = _get_card_box(options, -BORDER_PT if options.has_border else 0)
    scale = _CROP_PAGE_SIZE_PT / max(width, height)
    page_size = width * scale + 2 * _CROP_MARGIN_PT, height * scale + 2 * _CROP_MARGIN_PT

    def paint(canvas: Canvas) -> None:
        canvas.translate(_CROP_MARGIN_PT - left * scale, _CROP_MARGIN_PT - bottom * scale)
        canvas.scale(scale, scale)
        with apply_transform(canvas):
            canvas.setFillAlpha(0.3)
            picture.jpeg.draw(canvas, *picture_box)
        with apply_transform(canvas):
            clip_to_box(canvas, *visible_box, 2.5 * mm)
            picture.jpeg.draw(canvas, *picture_box)
        for colour, line_width in ((WHITE, 6), (INK, 2.5)):
            draw_box(canvas, *visible_box, stroke=colour, line_width=line_width / scale, radius=2.5 * mm)

    return render_pdf("The crop of the card back", page_size, paint)


def describe_crop(picture: BackPicture, options: CardOptions) -> str:
    *_, width, height = _compute_picture_box(picture, options)
    *_, visible_width, visible_height = _get_card_box(options, -BORDER_PT if options.has_border else 0)
    share, dpi = visible_width * visible_height / (width * height), picture.jpeg.size_pixels[0] * inch / width
    advice = " That will look blurred: use a larger picture, or less zoom." if dpi < _MIN_SHARP_DPI else ""
    return f"The back shows {100 * share:.0f} % of the picture, at {dpi:.0f} dots per inch.{advice}"


def _paint_picture(picture: BackPicture, options: CardOptions, canvas: Canvas) -> None:
    options.clip_to_border(canvas)
    # The layout condenses a face to the card's width. This cancels it.
    canvas.scale(1 / options.width_ratio, 1)
    picture.jpeg.draw(canvas, *_compute_picture_box(picture, options))


def _compute_picture_box(picture: BackPicture, options: CardOptions) -> Box:
    return picture.compute_box(_get_card_box(options, -BORDER_PT if options.has_border else BLEED_PT))


def _get_card_box(options: CardOptions, outset: float) -> Box:
    """Return `get_card_box(outset)` at its printed width."""
    x, y, width, height = get_card_box(outset)
    return x * options.width_ratio, y, width * options.width_ratio, height
