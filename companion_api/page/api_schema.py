"""Prints the part of the OpenAPI schema that `src/api/types.ts` uses, for `npm run types`."""

import json
from typing import Any, cast

from companion_api.application import Application
from companion_api.http.app import create_app

PATHS = (
    "/api/device",
    "/api/profiles/{profile_id}/accuracy",
    "/api/profiles/{profile_id}/puzzles",
    "/api/tables/{table_id}/reviews/{war_number}",
    "/api/print",
    "/api/print/preview",
    "/api/profiles/{profile_id}/rating",
    "/api/ratings",
    "/api/seasons/standings",
    "/api/tables/{table_id}/undo",
    "/api/tournaments",
    "/api/tournaments/{tournament_id}",
    "/api/tournaments/{tournament_id}/me",
)
OMITTED_KEYS = ("description", "summary", "operationId")


def inline_references(node: Any, models: dict[str, Any]) -> Any:
    """Return `node` without `$ref`s or `OMITTED_KEYS`, so that the types contain no Python names."""
    match node:
        case {"$ref": reference}:
            return inline_references(models[reference.rpartition("/")[2]], models)
        case dict():
            return {key: inline_references(node[key], models) for key in node if key not in OMITTED_KEYS}
        case list():
            return [inline_references(item, models) for item in node]
    return node


if __name__ == "__main__":
    # Only a request reads the application.
    schema = create_app(cast(Application, None)).openapi()
    paths = inline_references(
        {path: schema["paths"][path] for path in PATHS}, schema["components"]["schemas"]
    )
    print(json.dumps({"openapi": schema["openapi"], "info": schema["info"], "paths": paths}))
