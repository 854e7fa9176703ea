"""Serves the built page. `npm run build` in `companion_api/page` writes it to `STATIC_DIRECTORY`."""

import mimetypes
from pathlib import Path

from fastapi import APIRouter, FastAPI
from starlette.middleware.gzip import GZipMiddleware

STATIC_DIRECTORY = Path(__file__).resolve().parents[1] / "static"
MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}


def mount_page(app: FastAPI) -> None:
    # The Windows registry often maps these suffixes to text/plain, which browsers reject.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    # A separate router, so that only the page's files are compressed.
    page_router = APIRouter()
    page_router.frontend("/", directory=STATIC_DIRECTORY, fallback=None)
    app.router.default = GZipMiddleware(page_router, compresslevel=5)
