"""Renders a `PrintJob`: its files, its preview and its instructions.

Documents other than the deck are imported lazily, because their typesetting code is slow to load.
"""

from dataclasses import replace

from print.back_picture import BackPicture
from print.calibration import render_calibration_pdf
from print.cards import render_cards_pdf
from print.choices import IMAGE_LAYOUTS, Sides
from print.deck import DECK_TITLE, create_deck_pieces
from print.jobs import PrintJob
from print.options import BookOptions, CardOptions, Offset
from print.output.shops import render_card_pngs
from print.pdf.jpeg import Jpeg


def create_card_options(job: PrintJob, sides: Sides = "both") -> CardOptions:
    """`job.back_picture` must be a JPEG file, and an offset of None is zero."""
    picture = None
    if job.back_picture is not None and job.uses_option("back_picture"):
        picture = BackPicture(Jpeg(job.back_picture), job.focus_x, job.focus_y, job.zoom)
    return CardOptions(
        paper=job.paper,
        layout=job.layout,
        style=job.style,
        back=job.back,
        flip=job.flip,
        bleed=job.bleed,
        offset=Offset(*job.offset or ()),
        size=job.size,
        back_picture=picture,
        sides=sides,
    )


def create_book_options(job: PrintJob, sides: Sides = "both") -> BookOptions:
    return BookOptions(
        job.paper, job.edition, job.flip, job.style == "low-ink", sides, job.companion_link.strip()
    )


def render_files(job: PrintJob) -> dict[str, bytes]:
    """Return the job's files by name: a kit, a deck's PNGs, one PDF, or a PDF of fronts and one of backs."""
    if job.document == "kit":
        from print.kit import render_kit

        return render_kit(create_card_options(job), job.sides_by_suffix, job.companion_link.strip())
    if job.document == "deck" and job.layout in IMAGE_LAYOUTS:
        options = create_card_options(job)
        return render_card_pngs(create_deck_pieces(options, job.only), job.layout, options.width_ratio)
    return {
        f"{job.stem}{suffix}.pdf": _render_pdf(job, sides) for suffix, sides in job.sides_by_suffix.items()
    }


def render_preview(job: PrintJob) -> bytes:
    """Return the job as one PDF. A kit is shown by its deck, and PNGs by the `shop` layout."""
    return _render_pdf(replace(job, document="deck", only=None) if job.document == "kit" else job, "both")


def list_instructions(job: PrintJob) -> list[str]:
    """Return the paragraphs that say how to print and assemble the job's files."""
    options, both_sides = create_card_options(job), f"Print on both sides, flipped on the {job.flip} edge."
    book_options = create_book_options(job)
    match job.document:
        case "kit":
            paragraphs = [f"Deck: {options.instructions}", f"Booklet to fold: {both_sides}"]
            if job.layout == "duplex" and not any(options.offset):
                paragraphs.insert(0, "Calibration: Print this first. It shows whether the backs line up.")
        case "deck":
            paragraphs = [options.instructions]
        case "booklet":
            paragraphs = [book_options.instructions]
        case "calibrate":
            paragraphs = [f"{both_sides} It takes one sheet."]
        case _:
            paragraphs = ["Print on one side, at actual size."]
    if job.uses_option("feed"):
        end = "same end" if job.flip == "long" else "other end"
        side = "up" if job.feed == "top" else "down"
        paragraphs.append(
            "To print both sides by hand, print the file of fronts. Put the whole stack back without "
            f"sorting it, blank side {side}, with the {end} going in first. Then print the file of backs."
        )
    if job.uses_option("offset") and any(options.offset):
        paragraphs.append(f"The backs are corrected for an offset of {options.offset} mm.")
    return paragraphs


def _render_pdf(job: PrintJob, sides: Sides) -> bytes:
    match job.document:
        case "kit" | "deck":
            options = create_card_options(job, sides)
            return render_cards_pdf(create_deck_pieces(options, job.only), options, DECK_TITLE)
        case "booklet":
            from print.booklet import booklet_pdf

            return booklet_pdf(create_book_options(job, sides))
        case "quick-start":
            from print.quick_start import quick_start_pdf

            return quick_start_pdf(job.paper, job.style)
        case "orders":
            from print.orders import orders_pdf

            return orders_pdf(job.list_order_codes(), job.paper, job.style == "low-ink")
        case "box":
            from print.tuck_box import box_pdf

            return box_pdf(job.paper, job.style, job.stack, job.size)
        case "calibrate":
            return render_calibration_pdf(job.paper, job.flip, Offset(*job.offset or ()).validate(), sides)
