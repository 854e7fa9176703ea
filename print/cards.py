"""Renders cards in any layout: sheets for a home printer, or pages or images for a print shop."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import batched, product
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.errors import InputError
from attrition_tabletop.palette import INK
from print.choices import IMAGE_LAYOUTS
from print.components.guides import RULER_MM, RULER_NOTE, draw_cut_marks, draw_rulers, draw_sheet_note
from print.layout.imposition import select_sides
from print.layout.sheets import Sheet, Slot, plan_sheet
from print.options import SAFE_MARGIN_PT, CardOptions, get_paper_size
from print.output.atomic_write import write_file, write_files
from print.output.shops import is_card_png, render_card_pngs, render_shop_pdf
from print.pdf.document import apply_transform, clip_to_box, draw_lines, render_pdf
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face, Piece, require_pieces


def save_cards(pieces: Sequence[Piece], options: CardOptions, title: str, output: Path) -> Path:
    """Write a PDF, or a directory of PNGs for the `IMAGE_LAYOUTS`, and return its path."""
    if options.layout not in IMAGE_LAYOUTS:
        write_file(output, render_cards_pdf(pieces, options, title))
        return output
    images = render_card_pngs(pieces, options.layout, options.width_ratio)
    directory = prepare_image_directory(output, images)
    write_files(directory, images)
    return directory


def prepare_image_directory(output: Path, file_names: Iterable[str]) -> Path:
    """Return the directory that `output` names. Raise InputError if it has cards other than `file_names`."""
    directory = output.with_suffix("") if output.suffix.lower() == ".pdf" else output
    existing_names = {path.name for path in directory.glob("*.png") if is_card_png(path.name)}
    if stale_names := existing_names.difference(file_names):
        raise InputError(
            f"{directory}: {min(stale_names)} is from another run and is not part of this deck; "
            "empty the directory, or choose another with -o"
        )
    return directory


def render_cards_pdf(pieces: Sequence[Piece], options: CardOptions, title: str) -> bytes:
    require_pieces(pieces)
    if not options.is_home_layout:
        faces = [face for piece in pieces for face in (piece.front, piece.back)]
        return render_shop_pdf(faces, title, width_ratio=options.width_ratio)
    paint = partial(paint_cards, pieces=pieces, options=options, title=title)
    return render_pdf(title, get_paper_size(options.paper), paint, options.duplex_edge)


def paint_cards(canvas: Canvas, pieces: Sequence[Piece], options: CardOptions, title: str) -> None:
    """Append sheets in a home layout to the document."""
    sheet = plan_sheet(options)
    canvas.setPageSize((sheet.width, sheet.height))
    batches = list(batched(pieces, len(sheet.fronts), strict=False))

    def draw_fronts(index: int) -> None:
        _draw_faces(canvas, sheet, [piece.front for piece in batches[index]], sheet.fronts)
        _draw_guides(canvas, sheet, options, f"{title}, sheet {index + 1} of {len(batches)}.")

    def draw_backs(index: int) -> None:
        _draw_faces(canvas, sheet, [piece.back for piece in batches[index]], sheet.backs)

    if options.layout == "duplex":
        pages = list(product(range(len(batches)), (draw_fronts, draw_backs)))
        for index, draw_side in select_sides(pages, options.sides):
            draw_side(index)
            canvas.showPage()
    else:
        for index in range(len(batches)):
            draw_fronts(index)
            draw_backs(index)
            canvas.showPage()


def _draw_faces(canvas: Canvas, sheet: Sheet, faces: list[Face], slots: tuple[Slot, ...]) -> None:
    width, bleed = sheet.card_width, sheet.bleed
    for face, slot in zip(faces, slots, strict=False):
        with apply_transform(canvas, *slot):
            canvas.translate(-width / 2, -CARD_HEIGHT / 2)
            clip_to_box(canvas, -bleed, -bleed, width + 2 * bleed, CARD_HEIGHT + 2 * bleed)
            face.draw(canvas, width / CARD_WIDTH)


def _draw_guides(canvas: Canvas, sheet: Sheet, options: CardOptions, label: str) -> None:
    """Draw on the front side only, because a guide line on a back would identify the card."""
    is_folded, centre_x = options.layout == "fold", sheet.width / 2
    draw_cut_marks(canvas, sheet, centre_x if is_folded else sheet.width - SAFE_MARGIN_PT)
    if is_folded:
        fold_line = centre_x, SAFE_MARGIN_PT, centre_x, sheet.height - SAFE_MARGIN_PT
        draw_lines(canvas, [fold_line], INK, is_dashed=True)
    draw_rulers(canvas, (sheet.width - RULER_MM * mm) / 2, (sheet.height - RULER_MM * mm) / 2)
    draw_sheet_note(canvas, sheet, f"{label} {RULER_NOTE} {options.instructions}")
