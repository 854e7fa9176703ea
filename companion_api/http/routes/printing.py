"""Routes of the print screen. `print.jobs` defines the documents and their options."""

from base64 import b64encode
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from companion_api.common.limits import MEGABYTE
from companion_api.common.models import Model
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.transfers import build_attachment, declare_download
from print.choices import IMAGE_LAYOUTS, Flip
from print.jobs import DOCUMENTS, OPTIONS, Document, DocumentName, Option, PrintJob

MAX_JOB_BYTES = 16 * MEGABYTE

router = APIRouter(prefix="/print", tags=["printing"])


class Catalogue(Model):
    documents: dict[DocumentName, Document]
    options: dict[str, Option]
    defaults: PrintJob
    unavailable_layouts: list[str] = Field(description="The layouts that this host cannot make.")
    can_save_offset: bool = Field(description="If false, send `offset` with each job.")


class PreviewResponse(Model):
    pdf: str = Field(description="A PDF file in base64. For a kit it is the deck.")
    crop_pdf: str | None = Field(description="A PDF file in base64 that shows the crop of `back_picture`.")
    instructions: list[str]


class OffsetRequest(Model):
    right: float = Field(description="In millimetres: X on the calibration sheet.")
    up: float = Field(description="In millimetres: Y on the calibration sheet.")


@router.get("")
async def read_catalogue(application: CurrentApplication) -> Catalogue:
    """Returns the documents that can be printed, and their options."""
    renderer = application.get_pdf_renderer()
    return Catalogue(
        documents=DOCUMENTS,
        options=OPTIONS,
        defaults=PrintJob(),
        unavailable_layouts=[] if renderer.can_rasterize else list(IMAGE_LAYOUTS),
        can_save_offset=renderer.is_calibrated,
    )


@router.post("/preview", max_body_size=MAX_JOB_BYTES)
async def preview_job(job: PrintJob, application: CurrentApplication) -> PreviewResponse:
    """Returns the pages of a job as one PDF, and how to print them."""
    preview = await application.executor.run(application.get_pdf_renderer().render_preview, job)
    return PreviewResponse(
        pdf=b64encode(preview.pdf).decode(),
        crop_pdf=b64encode(preview.crop_pdf).decode() if preview.crop_pdf else None,
        instructions=preview.instructions,
    )


@router.post("/file", max_body_size=MAX_JOB_BYTES, **declare_download("*/*"))
async def download_job(
    job: PrintJob, application: CurrentApplication, side: Literal["fronts", "backs"] | None = None
) -> Response:
    """Returns a PDF, or a ZIP file of several files. `side` selects one file of a manual duplex job."""
    name, content = await application.executor.run(application.get_pdf_renderer().render_job, job, side)
    media_type = "application/pdf" if name.endswith(".pdf") else "application/zip"
    return build_attachment(content, f"attrition {name}", media_type)


@router.put("/offsets/{flip}", status_code=204)
async def save_offset(flip: Flip, body: OffsetRequest, application: CurrentApplication) -> None:
    """Saves the printer's offset, as `attrition print calibrate --offset` does."""
    await application.executor.run(application.get_pdf_renderer().save_offset, flip, body.right, body.up)
