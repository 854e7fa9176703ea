"""Implements the PdfRenderer port. Drawing code is imported lazily, because ReportLab is slow to load."""

import io
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from attrition_tabletop.campaign import Campaign
from attrition_tabletop.card_art import read_emblem_svg
from attrition_tabletop.errors import InputError
from attrition_tabletop.palette import CREAM
from attrition_tabletop.tournament_documents import TournamentDocument
from attrition_tabletop.war import War
from attrition_tabletop.zones.sheet.print_run import PrintRun
from companion_api.common.errors import UnsupportedError
from companion_api.common.ports import Paper, PdfRenderer, Preview
from print.choices import IMAGE_LAYOUTS, Flip
from print.jobs import PrintJob

if TYPE_CHECKING:
    from print.options import CardOptions

MAX_PNG_CARD_COUNT = 150
"""Bounds the size of a ZIP file, which is built in memory."""


class ReportLabRenderer(PdfRenderer):
    def __init__(self, is_calibrated: bool = True, can_rasterize: bool = True) -> None:
        self.is_calibrated, self.can_rasterize = is_calibrated, can_rasterize

    def render_job(self, job: PrintJob, side: Literal["fronts", "backs"] | None = None) -> tuple[str, bytes]:
        files = _render_files(self._prepare_job(job))
        if side:
            if (name := f"{job.stem}-{side}.pdf") not in files:
                raise InputError(f"side={side} needs a two-sided {job.stem} with a face-up or face-down tray")
            return name, files[name]
        return next(iter(files.items())) if len(files) == 1 else (f"{job.stem}.zip", _create_zip(files))

    def render_preview(self, job: PrintJob) -> Preview:
        from print.backs import describe_crop, render_crop_pdf
        from print.documents import create_card_options, list_instructions, render_preview

        job = self._prepare_job(job)
        pdf, instructions, options = render_preview(job), list_instructions(job), create_card_options(job)
        if picture := options.back_picture:
            return Preview(
                pdf, render_crop_pdf(picture, options), [describe_crop(picture, options), *instructions]
            )
        return Preview(pdf, None, instructions)

    def save_offset(self, flip: Flip, right_mm: float, up_mm: float) -> None:
        if not self.is_calibrated:
            raise UnsupportedError("This device saves no offset. Send `offset` with each job.")
        from print.options import Offset
        from print.output.offset_store import save_offset

        save_offset(flip, Offset(right_mm, up_mm))

    def render_kit(self, paper: Paper, back: str) -> bytes:
        return self.render_job(PrintJob("kit", paper, back=back))[1]

    def render_zones_starter_set(self, paper: Paper) -> bytes:
        return _render_zones_starter_set(self._create_card_options(PrintJob(paper=paper)))

    def render_zones(self, job: PrintJob, run: PrintRun, side: Literal["fronts", "backs"] | None) -> bytes:
        from print.zones.kit import render_print_run

        if job.layout in IMAGE_LAYOUTS:
            raise InputError("PNG files of a Zones set are made by `attrition print zones`")
        sides = job.sides_by_suffix.get(f"-{side}", "both")
        return render_print_run(run, replace(self._create_card_options(job), sides=sides))

    def render_report(
        self, campaign: Campaign, names: Sequence[str], wars: Sequence[War], chapter: int | None, paper: Paper
    ) -> bytes:
        from print.report import report_pdf

        return report_pdf(campaign, names[0], names[1], paper, wars=wars, chapter=chapter)

    def render_tournament_document(self, document: TournamentDocument, paper: Paper) -> bytes:
        from print.tournament import render_tournament_pdf

        return render_tournament_pdf(document, paper)

    def render_icon(self, size_pixels: int) -> bytes:
        return _render_icon(size_pixels)

    def _create_card_options(self, job: PrintJob) -> CardOptions:
        from print.documents import create_card_options

        return create_card_options(self._prepare_job(job))

    def _prepare_job(self, job: PrintJob) -> PrintJob:
        """Return `job` with the saved offset and a JPEG picture, or raise InputError."""
        if job.document == "deck" and job.layout in IMAGE_LAYOUTS:
            self._validate_image_job(job)
        if job.back_picture is not None and self.can_rasterize:
            job = replace(job, back_picture=_convert_picture(job.back_picture))
        if self.is_calibrated:
            from print.output.offset_store import apply_saved_offset

            job = apply_saved_offset(job)
        return job

    def _validate_image_job(self, job: PrintJob) -> None:
        if not self.can_rasterize:
            raise UnsupportedError("PNG files need the laptop. Use the print shop PDF instead.")
        from print.deck import create_deck_pieces
        from print.options import CardOptions

        if len(create_deck_pieces(CardOptions(), job.only)) > MAX_PNG_CARD_COUNT:
            raise InputError(
                f"the selection has more than {MAX_PNG_CARD_COUNT} cards, the limit for PNG files"
            )


@lru_cache(maxsize=2)
def _render_files(job: PrintJob) -> dict[str, bytes]:
    from print.documents import render_files

    return render_files(job)


@lru_cache(maxsize=1)
def _convert_picture(content: bytes) -> bytes:
    """Cached, because each change of the crop sends the same picture again."""
    from print.output.pictures import convert_to_jpeg

    return convert_to_jpeg(content)


def _create_zip(files: dict[str, bytes]) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zip_file:
        for name, content in files.items():
            zip_file.writestr(name, content)
    return archive.getvalue()


@lru_cache(maxsize=2)
def _render_zones_starter_set(options: CardOptions) -> bytes:
    from attrition_tabletop.zones.sheet import starter_set
    from print.zones.kit import render_zones_pdf

    return render_zones_pdf(starter_set(), options)


@cache
def _render_icon(size_pixels: int) -> bytes:
    import pypdfium2

    from print.pdf.document import RENDER_LOCK, render_pdf
    from print.vector import draw_svg

    margin, size = 0.08 * size_pixels, 0.84 * size_pixels
    pdf = render_pdf(
        "",
        (size_pixels, size_pixels),
        lambda page: draw_svg(page, read_emblem_svg(), margin, margin, size, size),
    )
    png = io.BytesIO()
    with RENDER_LOCK, pypdfium2.PdfDocument(pdf) as document:
        document[0].render(fill_color=(*bytes.fromhex(CREAM[1:]), 255)).to_pil().save(png, "PNG")
    return png.getvalue()
