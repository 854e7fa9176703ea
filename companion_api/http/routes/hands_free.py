"""Hands-free play: a phone posts frames, and the laptop enters the cards."""

from importlib import import_module
from typing import TYPE_CHECKING

from fastapi import APIRouter, Request, Response

from attrition_tabletop.errors import InputError
from companion_api.common.errors import ConflictError, NotFoundError
from companion_api.common.limits import MAX_CAMERAS, MAX_FRAME_BYTES
from companion_api.common.models import Id
from companion_api.games.campaigns.fog_of_war import require_unsealed
from companion_api.games.solo.state import SoloSetup
from companion_api.hands_free.models import FrameResult
from companion_api.hands_free.scanning import load_scanner
from companion_api.http.dependencies import CurrentApplication
from companion_api.http.routes.campaigns import CampaignTable
from companion_api.http.transfers import build_attachment, declare_download, declare_upload, read_upload

if TYPE_CHECKING:
    from companion_api.hands_free.camera import Camera

LOG_MEDIA_TYPE = "application/gzip"

router = APIRouter(prefix="/tables/{table_id}", tags=["hands-free"])


async def _get_camera(
    application: CurrentApplication, table: CampaignTable, camera_id: str, take_over: bool
) -> Camera:
    if isinstance(table.setup, SoloSetup) and table.setup.cards != "real":
        raise InputError("this table plays without cards, so there is nothing to watch")
    camera: Camera | None = table.attachments.get("camera")
    if camera is None or (take_over and camera.id != camera_id):
        # OpenCV is slow to load and large, so it waits for the first camera.
        await application.executor.run_async(load_scanner)
        module = await application.executor.run(import_module, "companion_api.hands_free.camera")
        if other := table.attachments.get("camera"):
            other.stop()
        if application.tables.count_attachments("camera") >= MAX_CAMERAS:
            raise ConflictError(
                f"This laptop is already watching {MAX_CAMERAS} tables, which is the most that it can."
            )
        table.attachments["camera"] = camera = module.Camera(table, camera_id, application.frame_executor)
    if camera is None or camera.id != camera_id:
        raise ConflictError("Another phone is watching this table now.")
    return camera


@router.put("/cameras/{camera_id}", status_code=204)
async def start_watching(camera_id: Id, table: CampaignTable, application: CurrentApplication) -> None:
    """Makes this the table's one camera. The phone chooses the id."""
    await _get_camera(application, table, camera_id, take_over=True)


@router.post("/cameras/{camera_id}/frames", **declare_upload(MAX_FRAME_BYTES))
async def read_frame(
    camera_id: Id, table: CampaignTable, application: CurrentApplication, request: Request
) -> FrameResult:
    """One JPEG frame. Send frames while the picture changes, for a second after, and at least every 4 s."""
    frame = await read_upload(request)
    return await (await _get_camera(application, table, camera_id, take_over=False)).process_frame(frame)


@router.delete("/cameras/{camera_id}", status_code=204)
async def stop_watching(camera_id: Id, table: CampaignTable) -> None:
    if (camera := table.attachments.get("camera")) and camera.id == camera_id:
        camera.stop()


@router.get("/camera-log", **declare_download(LOG_MEDIA_TYPE))
async def download_camera_log(table: CampaignTable) -> Response:
    """What the table's cameras have detected since the companion started, with no pictures."""
    require_unsealed(table.state, "the diagnostic log")
    if (log := table.attachments.get("camera_log")) is None:
        raise NotFoundError("No camera has watched this table since the companion started.")
    camera: Camera | None = table.attachments.get("camera")
    content = await camera.export_log() if camera else log.export()
    return build_attachment(content, "hands-free.jsonl.gz", LOG_MEDIA_TYPE)
