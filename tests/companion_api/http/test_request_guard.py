"""Authentication, administrator-only routes, and request limits."""

import asyncio
import io
import json
import re
import socket
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from benchmarks.support.table_client import TableClient, open_event_stream
from companion_api.common import limits
from companion_api.desktop.local_access import grant_local_administrator
from companion_api.desktop.server import raise_open_file_limit


def list_operations(laptop):
    for path, methods in laptop.app.openapi()["paths"].items():
        yield from ((method, re.sub(r"\{\w+\}", "1", path.removeprefix("/api"))) for method in methods)


@pytest.mark.parametrize("authorization", ["", "Bearer ", "Bearer " + "a" * 20])
def test_every_api_route_requires_the_secret(laptop, authorization):
    headers = {"Authorization": authorization}
    assert {
        laptop.request(*operation, headers=headers).status_code for operation in list_operations(laptop)
    } == {401}


def test_cross_site_requests_are_rejected(laptop):
    assert laptop.get("/tables", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    preflight = laptop.options(
        "/tables", headers={"Origin": "https://other.test", "Access-Control-Request-Method": "POST"}
    )
    assert "access-control-allow-origin" not in preflight.headers
    page_headers = laptop.get("http://127.0.0.1/").headers
    assert page_headers["referrer-policy"] == "no-referrer"
    assert "frame-ancestors 'none'" in page_headers["content-security-policy"]


def test_administrator_routes_reject_phones(shared_server):
    seat = TableClient.open_campaign(shared_server.phone)
    profile = f"/profiles/{seat.view['players'][0]['profile']}"
    forwarded_headers = {"X-Forwarded-Proto": "http", "X-Forwarded-For": "127.0.0.1"}
    for method, path in [
        ("DELETE", f"/tables/{seat.id}"),
        ("DELETE", profile),
        ("POST", f"{profile}/merge"),
        ("GET", "/backup"),
        ("POST", "/backup"),
        ("POST", "/secret"),
    ]:
        assert shared_server.phone.request(method, path, headers=forwarded_headers).status_code == 403, path


@pytest.mark.parametrize(
    "headers", [{"X-Forwarded-For": "192.0.2.1"}, {"Forwarded": "for=x"}, {"Host": "club.example"}]
)
def test_request_relayed_by_a_reverse_proxy_is_not_the_administrator(laptop, headers):
    assert laptop.get("/backup", headers=headers).status_code == 403
    assert laptop.get("/tables", headers=headers).status_code == 200


@pytest.mark.parametrize(
    ("name", "cause"),
    [("", "cannot be blank"), ("  ", "cannot be blank"), ("a" * 41, "has more than 40 characters")],
)
def test_invalid_player_name_is_described_in_plain_words(laptop, name, cause):
    response = laptop.post("/campaigns", json={"players": [{"name": "Ana"}, {"name": name}]})
    assert response.json() == {"detail": f"name of player 2: {cause}"}


def test_undo_and_redo_cannot_grow_a_table_past_the_backup_limit(laptop, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 3000)
    monkeypatch.setattr(limits, "MAX_BACKUP_LINE_BYTES", 4000)
    seat = TableClient.open_campaign(laptop).play_moves("KH")
    responses = [seat.post_step(f"/tables/{seat.id}/{kind}") for kind in ["undo", "redo"] * 50]
    assert "Start a new table" in responses[-1].json()["detail"]
    assert laptop.get("/backup").status_code == 200


def test_new_secret_revokes_old_keys_and_streams_and_persists(server):
    seat = TableClient.open_campaign(server.phone)
    with open_event_stream(server.phone, seat.id) as stream:
        next(stream)
        secret = server.laptop.post("/secret").json()["secret"]
        assert list(stream) == []
    assert server.phone.get("/tables").status_code == 401
    server.restart()
    assert server.secret == secret


def test_secret_appears_only_in_the_link_fragment(shared_server):
    (link,) = shared_server.phone.get("/invitation").json()["links"]
    address, fragment = link["url"].split("#")
    assert (shared_server.secret in address, fragment) == (False, f"/?key={shared_server.secret}")


@pytest.mark.parametrize(
    "path", ["/../secret", "/%2e%2e/app.py", "/..%2f..%2fpyproject.toml", "/art/cards/..%2fx.svg"]
)
def test_path_traversal_is_rejected(laptop, path):
    assert laptop.get(f"http://127.0.0.1{path}").status_code in (404, 422)


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "a\0b", "a" * 41, "\ud800"])
def test_invalid_profile_name_is_rejected_with_its_cause(laptop, name):
    response = laptop.post(
        "/profiles", content=json.dumps({"name": name}), headers={"Content-Type": "application/json"}
    )
    assert response.status_code == 422
    assert response.json()["detail"].startswith("name: ")


def test_bidi_controls_are_removed_from_names(laptop):
    plain, pasted = (laptop.post("/profiles", json={"name": name}) for name in ("Ana", "\u202aAna\u202e"))
    assert pasted.json() == plain.json()


def test_oversized_body_is_rejected_with_or_without_content_length(shared_server):
    body = b" " * (limits.MAX_JSON_BYTES + 1)
    for content in (body, iter([body])):
        response = shared_server.laptop.post("/profiles", content=content)
        assert (response.status_code, response.json()) == (
            413,
            {"detail": "That is too large: the limit is 2 MB."},
        )


def test_oversized_photo_is_rejected_before_reading(laptop):
    headers = {"Content-Length": str(limits.MAX_PHOTO_BYTES + 1)}
    assert (
        "64 MB"
        in laptop.post(f"{TableClient.open_campaign(laptop).path}/photo", content=b"x", headers=headers).text
    )


def test_photo_with_too_many_pixels_is_rejected_before_decoding(laptop):
    image = io.BytesIO()
    Image.new("1", (9000, 9000)).save(image, "PNG")
    for path in (f"{TableClient.open_campaign(laptop).path}/photo", "/manual/order-sheet"):
        assert "megapixels" in laptop.post(path, content=image.getvalue()).json()["detail"]


@pytest.mark.parametrize(("limit", "status"), [("UPLOAD_TIMEOUT_SECONDS", 408), ("MAX_BYTES_IN_FLIGHT", 429)])
def test_stalled_or_excess_upload_is_rejected(laptop, monkeypatch, run_async, limit, status):
    monkeypatch.setattr(limits, limit, 0.05)
    headers = [(b"authorization", laptop.headers["authorization"].encode())]
    scope = {"type": "http", "scheme": "http", "method": "POST", "path": "/api/backup", "query_string": b""}
    received_messages, sent_messages = asyncio.Queue(), asyncio.Queue()
    received_messages.put_nowait({"type": "http.request", "body": b"the start", "more_body": True})
    run_async(
        grant_local_administrator(laptop.app)(
            {**scope, "headers": headers}, received_messages.get, sent_messages.put
        )
    )
    assert sent_messages.get_nowait()["status"] == status


def test_deeply_nested_json_is_rejected(laptop):
    response = laptop.post("/profiles", content="[" * 100_000, headers={"Content-Type": "application/json"})
    assert response.status_code in (400, 422)


def test_rate_limit_applies_to_phones_but_not_to_the_administrator(laptop, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_BURST_SIZE", 3)
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0)
    phone = TestClient(laptop.app, "http://127.0.0.1/api", headers=laptop.headers)
    assert [phone.get("/device").status_code for _ in range(5)] == [200] * 3 + [429] * 2
    assert laptop.get("/device").json() == {"laptop": True, "guest": False}


def test_streams_over_the_limit_are_rejected_and_actions_still_work(server):
    seat = TableClient.open_campaign(server.laptop)
    request = f"GET /api/tables/{seat.id}/events HTTP/1.0\r\nAuthorization: Bearer {server.secret}\r\n\r\n"
    raise_open_file_limit()
    with ExitStack() as stack:
        statuses = []
        for _ in range(limits.MAX_STREAMS + 1):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(request.encode())
            statuses.append(connection.recv(12)[-3:])
        assert statuses == [b"200"] * limits.MAX_STREAMS + [b"429"]
        assert seat.play_moves("KH").snapshot["revision"] == 1


def test_war_and_step_counts_are_limited(laptop, monkeypatch):
    seat = TableClient.open_campaign(laptop).apply_action(
        *["abandon", "next_war"] * (limits.MAX_WARS_PER_TABLE - 1), "abandon"
    )
    assert "holds 30 Wars" in seat.post_action("next_war").text
    monkeypatch.setattr("companion_api.common.limits.MAX_STEPS_PER_TABLE", 2)
    seat = TableClient.open_campaign(laptop).play_moves("KH 3S")
    assert "holds 2 steps" in seat.post_action("concede").text
    assert seat.undo().play_moves("4S").snapshot["revision"] == 4
