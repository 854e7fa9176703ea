"""The example client works, and the API conforms to /openapi.json for any input."""

import subprocess
import sys
from pathlib import Path

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from benchmarks.support.table_client import TableClient
from benchmarks.support.tournament_client import TournamentClient
from tests.companion_api.games.solo.clients import open_solo_table

EXAMPLE_PATH = Path(__file__).parents[3] / "examples" / "companion_client.py"
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
# The stream never ends, a new secret would invalidate the fuzzer's key, the kit is slow to render, and an
# offset would be saved in the developer's configuration directory.
EXCLUDED_PATHS = ("/events", "/secret", "/kit", "/print/file", "/print/offsets/{flip}")
EXAMPLES_PER_ROUTE = 6


def test_example_client_plays_a_war(shared_server):
    result = subprocess.run(
        [sys.executable, EXAMPLE_PATH, shared_server.link], capture_output=True, text=True, check=True
    )
    assert shared_server.laptop.get("/tables").json()[0]["title"] == "Red robot v Black robot"
    assert "confirmed casualties" in result.stdout


def test_schemathesis_finds_no_server_error_or_undocumented_response(server):
    origin = f"http://127.0.0.1:{server.port}"
    document = server.laptop.get(f"{origin}/openapi.json").json()
    # With a security scheme, the fuzzer would use its examples on requests without the key.
    del document["security"]
    schema = schemathesis.openapi.from_dict(document)
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = []

    def fuzz_operation(operation):
        """Use existing ids and the current revision, so that the generated input reaches the handler."""
        if operation.path.startswith("/api/solo"):
            seat = open_solo_table(server.laptop, chapter=1).apply_action("draw")
        else:
            seat = TableClient.open_campaign(server.laptop, chapter=2).play_moves(
                "9D 9C 4H JS leave_unseen 6H QS"
            )
        valid_parameters = {
            "table_id": seat.id,
            "profile_id": seat.view["players"][0]["profile"],
            "card": "JS",
            "place": 1,
        }
        if "{tournament_id}" in operation.path:
            tournament = TournamentClient.create(server.laptop, ["Ana", "Ben", "Cy"])
            match_id = tournament.pair_round()[0]["id"]
            valid_parameters |= {"tournament_id": tournament.id, "match_id": match_id}
        cases = st.one_of(
            *(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)
        )

        @settings(
            max_examples=EXAMPLES_PER_ROUTE, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(cases)
        def run_case(case):
            case.path_parameters.update(
                {name: valid_parameters[name] for name in case.path_parameters.keys() & valid_parameters}
            )
            if isinstance(case.body, dict) and "revision" in case.body:
                case.body["revision"] = seat.refresh_snapshot().snapshot["revision"]
            headers = {"Authorization": f"Bearer {server.secret}"}
            statuses.append(case.call_and_validate(origin, headers=headers, checks=CHECKS).status_code)

        run_case()

    for operation in operations:
        if not operation.path.endswith(EXCLUDED_PATHS):
            fuzz_operation(operation)
    assert {200, 204, 409, 422} <= set(statuses)
    assert 401 not in statuses
    assert server.laptop.get("/backup").is_success
