"""A client that runs one tournament through the API."""

import uuid
from collections.abc import Sequence
from typing import Any, Self

import httpx2

from benchmarks.support.table_client import JsonObject, TableClient


class TournamentClient:
    """With `key`, its requests are those of that guest. A method that returns data asserts success."""

    def __init__(self, client: httpx2.Client, tournament_id: str, key: str | None = None) -> None:
        self.client, self.id, self.key = client, tournament_id, key
        self.headers = {"Authorization": f"Bearer {key}"} if key else {}

    @classmethod
    def create(
        cls, client: httpx2.Client, players: Sequence[str], format: str = "swiss", **fields: object
    ) -> Self:
        body = {"name": "Friday", "format": format, "players": list(players), **fields}
        response = client.post("/tournaments", json=body)
        assert response.status_code == 201, response.text
        return cls(client, response.json()["id"])

    def send(self, method: str, path: str = "", **fields: object) -> httpx2.Response:
        url = f"/tournaments/{self.id}{path}"
        return self.client.request(method, url, json=fields or None, headers=self.headers)

    def call(self, method: str, path: str = "", **fields: object) -> Any:
        response = self.send(method, path, **fields)
        assert response.is_success, response.text
        return response.json()

    def read_view(self) -> Any:
        return self.call("GET")

    def list_matches(self, round_number: int = 0) -> list[JsonObject]:
        matches: list[JsonObject] = self.call("GET", f"?round={round_number}")["rounds"][0]["matches"]
        return matches

    def pair_round(self) -> list[JsonObject]:
        matches: list[JsonObject] = self.call("POST", "/rounds")["rounds"][-1]["matches"]
        return matches

    def enter_result(self, match: JsonObject, winner: str | None, margin: int = 0, **fields: object) -> Any:
        return self.call("PUT", f"/matches/{match['id']}/result", winner=winner, margin=margin, **fields)

    def open_table(self, match: JsonObject) -> TableClient:
        table_id = self.call("POST", f"/matches/{match['id']}/table")["table_id"]
        return TableClient(self.client, self.client.get(f"/campaigns/{table_id}").json())

    def as_visitor(self) -> Self:
        """Return a client with the sign-up key."""
        return type(self)(
            self.client, self.id, self.client.get(f"/invitation?table={self.id}").json()["code"]
        )

    def as_player(self, name: str) -> Self:
        key = self.as_visitor().call("POST", "/signup", name=name, id=uuid.uuid4().hex)["key"]
        return type(self)(self.client, self.id, key)
