"""Routes for the print kit, backups, and preloading of the scanner."""

from datetime import date

from fastapi import APIRouter, Request, Response

from attrition_tabletop.card_art import DEFAULT_BACK
from companion_api.backup.archive import write_backup
from companion_api.backup.restoration import RestoreResult, restore_backup
from companion_api.common import limits
from companion_api.common.models import Id
from companion_api.common.ports import Paper
from companion_api.hands_free import scanning
from companion_api.http.dependencies import ADMINISTRATOR_ONLY, CurrentApplication
from companion_api.http.transfers import build_attachment, declare_download, declare_upload, read_upload

router = APIRouter(tags=["files"])


@router.post("/scanner", status_code=204)
async def load_scanner(application: CurrentApplication) -> None:
    """Loads the scanner while the player is still taking the first photo."""
    await application.executor.run_async(scanning.load_scanner)


@router.get("/kit", **declare_download("application/zip"))
async def download_kit(
    application: CurrentApplication, paper: Paper = "a4", back: Id = DEFAULT_BACK
) -> Response:
    """Returns a ZIP file of the deck, the booklet and the order sheets."""
    return build_attachment(
        await application.executor.run(application.get_pdf_renderer().render_kit, paper, back),
        f"attrition kit {paper}.zip",
        "application/zip",
    )


@router.get("/backup", dependencies=ADMINISTRATOR_ONLY, **declare_download("application/octet-stream"))
async def download_backup(application: CurrentApplication) -> Response:
    """Returns all profiles and tables, sealed Wars included. Laptop only."""
    backup = await write_backup(application.storage)
    # Not named .gz, which Safari would unpack.
    return build_attachment(backup, f"attrition {date.today()}.backup", "application/octet-stream")


@router.post("/backup", dependencies=ADMINISTRATOR_ONLY, **declare_upload(limits.MAX_BACKUP_BYTES))
async def upload_backup(request: Request, application: CurrentApplication) -> RestoreResult:
    """Adds the profiles, tables and log entries that are missing locally. It deletes nothing. Laptop only."""
    return await restore_backup(
        application.tables, application.branches, application.executor, await read_upload(request)
    )
