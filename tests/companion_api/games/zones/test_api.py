"""Arbitrary requests to a Zones table cause no server error, timeout or corrupted save."""

from collections import Counter
from dataclasses import asdict
from random import Random

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import content_type_conformance, response_schema_conformance

from attrition_tabletop.zones.moves import Attack
from companion_api.games.zones.setup import SavedDeck
from tests.attrition_tabletop.zones.builders import create_extreme_decks
from tests.companion_api.games.zones.clients import create_transfer, start_table

CHECKS = [not_a_server_error, content_type_conformance, response_schema_conformance]
TIMEOUT_SECONDS = 20
PILES = ["hand", "deck", "supply", "discard"]


def start_combat(client):
    ready_event = {"kind": "alter", "piece": 1, "ready": True}
    return start_table(client).apply_action(
        create_transfer(0, 3, "staging"), create_transfer(1, 26, 1), ready_event, asdict(Attack(1, 1))
    )


def test_table_routes_conform_to_the_schema(shared_server):
    client, origin = shared_server.laptop, f"http://127.0.0.1:{shared_server.port}"
    document = client.get(f"{origin}/openapi.json").json()
    del document["security"]
    schema = schemathesis.openapi.from_dict(document).include(path_regex=r"^/api/zones/\{table_id}")

    def collect_statuses(operation):
        seat, statuses = start_combat(client), set()
        modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]
        example_count = 25 if operation.path.endswith("actions") else 3

        @settings(
            max_examples=example_count, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(st.one_of(modes))
        def send_case(case):
            case.path_parameters["table_id"] = seat.id
            if isinstance(case.body, dict) and "revision" in case.body:
                case.body["revision"] = seat.refresh_snapshot().snapshot["revision"]
            headers = {"Authorization": client.headers["Authorization"]}
            response = case.call_and_validate(origin, headers=headers, checks=CHECKS, timeout=TIMEOUT_SECONDS)
            statuses.add(response.status_code)

        send_case()
        return statuses

    statuses = {result.ok().path: collect_statuses(result.ok()) for result in schema.get_all_operations()}
    # Random ids name no picture.
    assert statuses.pop("/api/zones/{table_id}/pictures/{set_id}/{picture_id}") <= {404, 422}
    assert len(statuses) >= 6
    assert all(codes & {200, 422} and not codes & {401, 404} for codes in statuses.values())


def create_random_event(view, random):
    """Return an event that refers to `view`. With probability 0.15, one field is invalid."""
    seat = random.randrange(2)
    piece = random.choice([0, *(piece["number"] for piece in view["pieces"])])
    card = random.choice([*range(1, 15), *range(21, 35)])
    change = random.randint(-2, 3)
    locations = [0, 1, 2, 0, 1, 2, "staging", "staging", *PILES]
    events = {
        "supply": {"card": card},
        "play": {"card": card, "zone": random.choice([None, None, 1])},
        "use": {"piece": piece},
        "attack": {"piece": piece, "zone": random.randrange(3)},
        "defend": {"retaliate": bool(seat)},
        "choose": {"piece": piece},
        "end_turn": {},
        "recount": {"seat": seat, "count": random.choice(["ready_supply", *PILES[:3]]), "change": change},
        "alter": {"piece": piece, random.choice(["damage", "attack", "health"]): change, "ready": True},
        "relocate": {"piece": piece, "to": random.choice([*locations, "other side"])},
        "transfer": {
            "seat": seat,
            "card": card,
            "source": random.choice(PILES),
            "to": random.choice(locations),
        },
    }
    kind = random.choice([*events, "attack", "attack", "transfer"])
    event = {"kind": kind, **events[kind]}
    if random.random() < 0.15:
        event[random.choice(list(event))] = random.choice(
            [-1, 3, 2**70, -(2**70), 1.0, True, None, "", "1", []]
        )
    return event


def test_table_reopens_unchanged_after_random_events(open_laptop, tmp_path):
    random, statuses = Random(1), Counter()
    decks = [SavedDeck.from_deck(deck).model_dump(mode="json") for deck in create_extreme_decks(random)]

    def read_table(seat):
        documents = [
            seat.client.get(f"{seat.path}/{route}").raise_for_status().json() for route in ("log", "cards")
        ]
        return seat.refresh_snapshot().snapshot, documents

    with open_laptop(tmp_path) as client:
        seat = start_table(client, *decks, rules={"points_to_win": 99})
        for _ in range(400):
            if seat.view["phase"] == "over" or random.random() < 0.05:
                response = seat.post_step(f"/tables/{seat.id}/{random.choice(['undo', 'redo'])}")
            else:
                response = seat.post_action(create_random_event(seat.view, random))
            statuses[response.status_code] += 1
        before = read_table(seat)
    assert statuses.keys() == {200, 422}
    assert statuses[200] > 60
    with open_laptop(tmp_path) as seat.client:
        assert read_table(seat) == before
