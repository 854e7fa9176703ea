"""A table's invitation grants access to that table and its rematches only."""

import re

from benchmarks.support.table_client import TableClient


def create_guest_client(server, table_id, *, is_phone=True):
    """Return a client that holds the guest key of `table_id`."""
    invitation = server.laptop.get(f"/invitation?table={table_id}").json()
    assert invitation["links"][0]["url"].endswith(f"#/t/{table_id}?key={invitation['code']}")
    assert server.secret not in str(invitation)
    client = server.create_client(is_phone)
    client.headers["Authorization"] = f"Bearer {invitation['code']}"
    return client


def test_guest_is_forbidden_other_tables_and_host_wide_changes(shared_server):
    own, other = (
        TableClient.open_campaign(shared_server.laptop),
        TableClient.open_campaign(shared_server.laptop, ("Cy", "Di")).play_moves("KH"),
    )
    parameters = {"table_id": other.id, "profile_id": other.view["players"][0]["profile"]}
    paths = shared_server.laptop.get(f"http://127.0.0.1:{shared_server.port}/openapi.json").json()["paths"]
    allowed = set()
    with create_guest_client(shared_server, own.id, is_phone=False) as guest:
        for path, methods in paths.items():
            url = re.sub(r"\{(\w+)\}", lambda match: parameters.get(match[1], "1"), path[4:])
            allowed |= {
                f"{method} {url}" for method in methods if guest.request(method, url).status_code != 403
            }
        assert guest.delete(f"/tables/{own.id}").status_code == 403
        assert guest.get(f"/invitation?table={other.id}&x={own.id}").status_code == 403
        assert guest.get(f"/story?profile={parameters['profile_id']}").status_code == 403
        assert guest.get("/device").json() == {"laptop": False, "guest": True}
        assert [row["id"] for row in guest.get("/tables").json()] == [own.id]
        assert {profile["name"] for profile in guest.get("/profiles").json()} == {"Ana", "Ben"}
    assert {route for route in allowed if not re.match(r"\w+ /(manual|story)", route)} == {
        "get /device",
        "get /tables",
        "get /profiles",
        "get /kit",
        "get /print",
        "post /print/file",
        "post /print/preview",
        "post /scanner",
    }


def test_guest_key_follows_rematches_across_restarts_until_the_secret_is_replaced(server):
    first = TableClient.open_campaign(server.laptop)
    with create_guest_client(server, first.id) as guest:
        seat = TableClient(guest, first.snapshot)
        for _ in range(2):
            sequel_id = guest.post(f"/tables/{seat.report_results(1, 2, 3).id}/sequel").json()["table"]
            seat = TableClient(guest, guest.get(f"/campaigns/{sequel_id}").json())
        server.restart()
        assert seat.play_moves("KH").snapshot["revision"] == 1
        with create_guest_client(server, seat.id) as later_guest:
            assert later_guest.get(first.path).status_code == 403
        server.laptop.post("/secret").raise_for_status()
        assert guest.get(seat.path).status_code == 401
