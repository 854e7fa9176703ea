"""The print-and-play kit: one PDF for each kind of sheet."""

from collections.abc import Mapping
from dataclasses import replace

from attrition_tabletop.card_art import DEFAULT_BACK
from print.booklet import booklet_pdf
from print.calibration import render_calibration_pdf
from print.choices import AUTOMATIC_DUPLEX, Flip, Paper, Sides, Style
from print.deck import deck_pdf
from print.options import BookOptions, CardOptions
from print.orders import orders_pdf
from print.quick_start import quick_start_pdf
from print.tuck_box import box_pdf


def kit_pdfs(
    paper: Paper = "a4", back: str = DEFAULT_BACK, style: Style = "colour", flip: Flip = "long"
) -> dict[str, bytes]:
    """Return the PDFs by file name. The deck is corrected by the saved printer offset."""
    # Imported lazily: the standalone app has no configuration directory.
    from print.output.offset_store import load_offset

    return render_kit(CardOptions(paper, style=style, back=back, flip=flip, offset=load_offset(flip)))


def render_kit(
    options: CardOptions, sides_by_suffix: Mapping[str, Sides] = AUTOMATIC_DUPLEX, companion_link: str = ""
) -> dict[str, bytes]:
    """Return the PDFs by file name. A two-sided document has one file for each of `sides_by_suffix`."""
    paper, style, flip, low_ink = options.paper, options.style, options.flip, options.low_ink
    deck_sides = sides_by_suffix if options.layout == "duplex" else AUTOMATIC_DUPLEX
    book_options = BookOptions(paper, "screen", flip, low_ink, companion_link=companion_link)
    return {
        **{
            f"deck{suffix}.pdf": deck_pdf(replace(options, sides=sides))
            for suffix, sides in deck_sides.items()
        },
        "box.pdf": box_pdf(paper, style, size=options.size),
        "booklet.pdf": booklet_pdf(book_options),
        **{
            f"booklet-to-fold{suffix}.pdf": booklet_pdf(replace(book_options, edition="fold", sides=sides))
            for suffix, sides in sides_by_suffix.items()
        },
        "booklet-large-print.pdf": booklet_pdf(replace(book_options, edition="large")),
        "quick-start.pdf": quick_start_pdf(paper, style),
        "orders.pdf": orders_pdf(None, paper, low_ink),
        **{
            f"calibration{suffix}.pdf": render_calibration_pdf(paper, flip, options.offset, sides)
            for suffix, sides in sides_by_suffix.items()
        },
    }
