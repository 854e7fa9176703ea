"""Formats for print shops and Tabletop Simulator (TTS): a PDF with one face per page, or PNGs."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import batched

from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.messages import format_count
from print.choices import Layout
from print.pdf.document import RENDER_LOCK, apply_transform, clip_to_box, render_pdf
from print.piece import CARD_HEIGHT, CARD_WIDTH, Face, Piece, require_pieces

DPI = 300
_CARD_SIZES_PIXELS = {"mpc": (822, 1122), "gamecrafter": (825, 1125)}
"""The poker card sizes of MakePlayingCards and The Game Crafter, including bleed."""
_TTS_CARD_SIZE_PIXELS = 409, 573
"""The largest size that keeps a sheet of 10 × 7 cards within 4096 pixels."""
_TTS_COLUMN_COUNT, _TTS_ROW_COUNT = 10, 7
_SHOP_BLEED_PT = 3 * mm


def render_shop_pdf(
    faces: Sequence[Face], title: str, page_size: tuple[float, float] | None = None, width_ratio: float = 1
) -> bytes:
    """Render each face centred on its own page. The area outside the TrimBox is bleed."""
    card_width = CARD_WIDTH * width_ratio
    page_size = page_size or (card_width + 2 * _SHOP_BLEED_PT, CARD_HEIGHT + 2 * _SHOP_BLEED_PT)
    left, bottom = (page_size[0] - card_width) / 2, (page_size[1] - CARD_HEIGHT) / 2

    def paint(canvas: Canvas) -> None:
        canvas.setBleedBox((0, 0, *page_size))
        canvas.setTrimBox((left, bottom, left + card_width, bottom + CARD_HEIGHT))
        for face in faces:
            with apply_transform(canvas, left, bottom):
                face.draw(canvas, width_ratio)
            canvas.showPage()

    return render_pdf(title, page_size, paint)


def render_card_pngs(pieces: Sequence[Piece], layout: Layout, width_ratio: float = 1) -> dict[str, bytes]:
    """Return the PNGs by file name for one of the `IMAGE_LAYOUTS`."""
    require_pieces(pieces)
    if layout == "tts":
        return _render_tts_sheets(pieces, width_ratio)
    poker_width, height = _CARD_SIZES_PIXELS[layout]
    width = poker_width - round((1 - width_ratio) * CARD_WIDTH * DPI / inch)
    return _render_card_images(pieces, (width, height), width_ratio)


def is_card_png(name: str) -> bool:
    """Whether `name` matches the numbered file names of `render_card_pngs`."""
    return bool(re.fullmatch(r"(\d{3,}|sheet-\d+)-.*\.png", name))


def _render_card_images(
    pieces: Sequence[Piece], size_pixels: tuple[int, int], width_ratio: float
) -> dict[str, bytes]:
    """Render a numbered front per card, `back.png` for the most common back, and each other back."""
    common_back = _find_most_common_back(pieces)
    faces_by_file_name = {"back.png": common_back}
    for number, piece in enumerate(pieces, 1):
        stem = f"{number:03}-" + re.sub(r"\W", "-", piece.front.name[:60])
        faces_by_file_name[f"{stem}.png"] = piece.front
        if piece.back.name != common_back.name:
            faces_by_file_name[f"{stem}-back.png"] = piece.back
    faces = {face.name: face for face in faces_by_file_name.values()}
    pdf = render_shop_pdf(
        list(faces.values()), "", (size_pixels[0] * inch / DPI, size_pixels[1] * inch / DPI), width_ratio
    )
    images = dict(zip(faces, _rasterize_pages(pdf, DPI / inch, size_pixels), strict=True))
    return {file_name: images[face.name] for file_name, face in faces_by_file_name.items()}


def _render_tts_sheets(pieces: Sequence[Piece], width_ratio: float) -> dict[str, bytes]:
    """Render a sheet of fronts and a sheet of backs per 69 cards. The last slot is the hidden face.

    TTS imports a sheet as one deck, so auxiliary cards are on separate sheets from the playing cards.
    """
    width, height = round(_TTS_CARD_SIZE_PIXELS[0] * width_ratio), _TTS_CARD_SIZE_PIXELS[1]
    slot_count = _TTS_COLUMN_COUNT * _TTS_ROW_COUNT
    common_back = _find_most_common_back(pieces)
    page_size, sheets = (width * _TTS_COLUMN_COUNT, height * _TTS_ROW_COUNT), {}
    playing_cards = [piece for piece in pieces if piece.back.name == common_back.name]
    auxiliary_cards = [piece for piece in pieces if piece.back.name != common_back.name]
    groups = playing_cards, auxiliary_cards
    batches = [batch for group in groups for batch in batched(group, slot_count - 1, strict=False)]
    for number, batch in enumerate(batches, 1):
        count = format_count(len(batch), "card").replace(" ", "-")
        sheets[f"sheet-{number}-fronts-{count}.png"] = [piece.front for piece in batch]
        sheets[f"sheet-{number}-backs.png"] = [piece.back for piece in batch]

    def paint(canvas: Canvas) -> None:
        for faces in sheets.values():
            for slot, face in [*enumerate(faces), (slot_count - 1, common_back)]:
                row, column = divmod(slot, _TTS_COLUMN_COUNT)
                with apply_transform(canvas, column * width, page_size[1] - (row + 1) * height):
                    clip_to_box(canvas, 0, 0, width, height)
                    canvas.scale(width / CARD_WIDTH, height / CARD_HEIGHT)
                    face.draw(canvas)
            canvas.showPage()

    return dict(zip(sheets, _rasterize_pages(render_pdf("", page_size, paint), 1, page_size), strict=True))


def _find_most_common_back(pieces: Sequence[Piece]) -> Face:
    counts = Counter(piece.back.name for piece in pieces)
    return max((piece.back for piece in pieces), key=lambda back: counts[back.name])


def _rasterize_pages(pdf: bytes, scale: float, size_pixels: tuple[int, int]) -> list[bytes]:
    import pypdfium2  # Imported lazily: it is slow to load, and only these layouts use it.

    images = []
    with RENDER_LOCK, pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            # Rounding can add a row or column of pixels, and shops require the exact size.
            image = page.render(scale=scale).to_pil().crop((0, 0, *size_pixels))
            image.save(png := io.BytesIO(), "PNG", dpi=(DPI, DPI), compress_level=2)
            images.append(png.getvalue())
            page.close()
    return images
