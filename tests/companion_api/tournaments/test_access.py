"""The sign-up key reads one tournament, and a player's key changes only that player's matches."""

import re

from benchmarks.support.tournament_client import TournamentClient
from tests.companion_api.tournaments.actions import assert_refused, play_round


def list_allowed_routes(guest, **parameters):
    """Return the routes that name a tournament or a table and are not forbidden to `guest`."""
    return {
        f"{method} {re.sub(r'^/api/\w+/[^/]+', '', path)}".strip()
        for path, methods in guest.client.app.openapi()["paths"].items()
        for method in methods
        if re.search("{(tournament|table)_id}", path)
        and guest.client.request(
            method,
            re.sub(r"\{(\w+)\}", lambda match: parameters.get(match[1], "1"), path[4:]),
            headers=guest.headers,
        ).status_code
        != 403
    }


def test_player_is_forbidden_everything_but_reading_and_the_own_match(create_tournament, monkeypatch):
    # The in-process client would wait for the end of an event stream.
    monkeypatch.setattr("companion_api.common.limits.MAX_STREAMS", 0)
    tournament, other_tournament = create_tournament(4), create_tournament(4)
    own_match, other_match = tournament.pair_round()
    player, other_table = tournament.as_player("Ana"), tournament.open_table(other_match)
    reading = {"get", "get /bracket.pdf", "get /standings.csv", "get /standings.pdf", "post /signup"}
    ids = {"tournament_id": tournament.id, "table_id": tournament.id, "match_id": own_match["id"]}
    assert list_allowed_routes(tournament.as_visitor(), **ids) == {*reading, "get /events"}
    other_ids = ids | {"table_id": other_table.id, "match_id": other_match["id"]}
    assert list_allowed_routes(player, **other_ids) == {*reading, "get /me"}
    assert list_allowed_routes(player, **ids) - reading == {
        "get /me",
        "get /events",
        "post /matches/{match_id}/table",
        "put /matches/{match_id}/result",
        "delete /matches/{match_id}/result",
    }
    assert not list_allowed_routes(player, tournament_id=other_tournament.id, match_id=own_match["id"])
    own_table = tournament.open_table(own_match)
    action = {"id": "tap", "revision": 0, "events": [{"type": "show", "card": "KH"}]}
    assert player.client.post(f"{own_table.path}/actions", json=action, headers=player.headers).is_success


def test_player_cannot_change_a_closed_round_a_forfeit_or_the_organisers_result(create_tournament):
    tournament = create_tournament(4)
    player, path = tournament.as_player("Cy"), "/matches/r1m1/result"
    play_round(tournament)
    assert_refused(player.send("PUT", path, winner="Cy"), 403, "organiser has entered")
    tournament.pair_round()
    assert_refused(player.send("DELETE", path), 403, "Round 1 is closed")
    path = f"/matches/{player.call('GET', '/me')['matches'][-1]['id']}/result"
    assert_refused(player.send("PUT", path, winner="Cy", forfeit=True), 403, "forfeit")


def test_name_belongs_to_the_first_phone_until_it_is_released(create_tournament):
    tournament = create_tournament(2)
    visitor = tournament.as_visitor()
    keys = {visitor.call("POST", "/signup", name="ana", id="first-phone")["key"] for _ in range(2)}
    (key,) = keys
    first_phone = TournamentClient(tournament.client, tournament.id, key)
    assert first_phone.call("GET", "/me")["standing"]["name"] == "Ana"
    assert_refused(visitor.send("POST", "/signup", name="Ana", id="second-phone"), 409, "Another phone")
    tournament.as_player("Ben")
    for altered_key in (f"{key[:-1]}1", f"{key[:-1]}9", f"{key[:-2]}r1m1", key[:-2], f"{key}x"):
        assert TournamentClient(tournament.client, tournament.id, altered_key).send("GET").status_code == 401
    tournament.call("DELETE", "/players/0/key")
    assert tournament.as_player("Ana").key != key
    assert first_phone.send("GET").status_code == 401


def test_closed_signup_admits_only_listed_names(create_tournament, laptop):
    tournament = create_tournament(1)
    tournament.as_player("Zoë")
    tournament.call("PUT", "/settings", name="Friday", is_signup_open=False)
    tournament.as_player("Ana")
    response = tournament.as_visitor().send("POST", "/signup", name="Ben", id="third-phone")
    assert_refused(response, 403, "Sign-up is closed")
    assert [profile["name"] for profile in laptop.get("/profiles").json()] == ["Ana", "Zoë"]
