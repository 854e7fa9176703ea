"""Uploads and downloads. An upload is the request's whole body; it is held in memory and never stored."""

import re
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from attrition_tabletop.errors import InputError

_BINARY_CONTENT = {"schema": {"type": "string", "format": "binary"}}


def declare_upload(max_bytes: int) -> dict[str, Any]:
    """Return the decorator arguments of a route that calls `read_upload`."""
    body = {"required": True, "content": {"application/octet-stream": _BINARY_CONTENT}}
    return {"max_body_size": max_bytes, "openapi_extra": {"requestBody": body}}


async def read_upload(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect as error:
        raise InputError("The upload was interrupted.") from error


def declare_download(media_type: str) -> dict[str, Any]:
    """Return the decorator arguments of a route that calls `build_attachment`."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: _BINARY_CONTENT}}}}


def build_attachment(content: bytes, file_name: str, media_type: str) -> Response:
    safe_name = quote(re.sub(r"[^\w.]+", "-", file_name).strip("-."))
    disposition = f"attachment; filename*=UTF-8''{safe_name}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
