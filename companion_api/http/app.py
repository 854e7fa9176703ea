"""The web application: the API under /api and the pictures under /art. The host adds the page."""

from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI

from companion_api.application import GAMES, Application
from companion_api.common.limits import MAX_JSON_BYTES
from companion_api.http.errors import Problem, add_error_handlers
from companion_api.http.guests import authorize_guest
from companion_api.http.request_guard import RequestGuardMiddleware
from companion_api.http.routes import (
    art,
    campaigns,
    careers,
    club,
    files,
    hands_free,
    joining,
    manual,
    printing,
    reviews,
    solo,
    tables,
    tournaments,
    zones,
)

ROUTE_MODULES = (
    tables,
    campaigns,
    careers,
    reviews,
    manual,
    files,
    printing,
    hands_free,
    solo,
    zones,
    joining,
    tournaments,
    club,
)
ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused, and nothing has changed."},
    507: {"model": Problem, "description": "The laptop could not save it, and nothing has changed."},
}


class CompanionApp(FastAPI):
    def openapi(self) -> dict[str, Any]:
        schema = super().openapi()
        schema["components"]["securitySchemes"] = {"secret": {"type": "http", "scheme": "bearer"}}
        schema["security"] = [{"secret": []}]
        return schema


def create_app(application: Application) -> FastAPI:
    app = CompanionApp(
        title="Attrition companion",
        description="Every route takes the `key` of the join link as a bearer token.",
        version=version("attrition-tabletop"),
        # These pages would load their scripts from the internet.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.application = application
    app.add_middleware(RequestGuardMiddleware)
    add_error_handlers(app)
    for router in (
        *map(tables.create_game_router, GAMES.values()),
        *(module.router for module in ROUTE_MODULES),
    ):
        app.include_router(
            router,
            prefix="/api",
            dependencies=[Depends(authorize_guest)],
            responses=ERROR_RESPONSES,
            max_body_size=MAX_JSON_BYTES,
        )
    # Pictures contain no game data and need no key.
    app.include_router(art.router, prefix="/art", include_in_schema=False)
    return app
