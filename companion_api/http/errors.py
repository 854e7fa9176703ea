"""The mapping from errors to HTTP responses."""

import json
import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError

from attrition_tabletop.errors import InputError
from companion_api.common import errors
from companion_api.common.models import Model

logger = logging.getLogger(__name__)

STATUS_CODES: dict[type[Exception], int] = {
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.BusyError: 429,
    errors.UnsupportedError: 501,
    errors.StorageError: 507,
}


class Problem(Model):
    """Why a request was refused, in words for a player."""

    detail: str


def build_error_response(status_code: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return Response(json.dumps({"detail": detail}), status_code, headers, "application/json")


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    @app.exception_handler(errors.StorageError)
    async def handle_error(request: Request, error: Exception) -> Response:
        status_code = STATUS_CODES.get(type(error), 422)
        logger.debug("%s %r: %d %s", request.method, request.scope["path"], status_code, type(error).__name__)
        return build_error_response(status_code, str(error))

    @app.exception_handler(RequestValidationError)
    async def handle_validation_error(_: Request, error: RequestValidationError) -> Response:
        return build_error_response(422, errors.describe_validation_error(error.errors()[0]))
