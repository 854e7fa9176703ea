"""A client that plays at one table through the API."""

import json
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self

import httpx2

type JsonObject = dict[str, Any]


def parse_event(move: str | JsonObject) -> JsonObject:
    """Expand a card's code or an event's type to an event."""
    if isinstance(move, dict):
        return move
    return {"type": move} if move.islower() else {"type": "show", "card": move}


class TableClient:
    def __init__(self, client: httpx2.Client, snapshot: JsonObject) -> None:
        self.client, self.snapshot, self.id = client, snapshot, snapshot["id"]
        self.path = f"/{snapshot['game']}/{self.id}"

    @classmethod
    def open_campaign(
        cls, client: httpx2.Client, names: Sequence[str] = ("Ana", "Ben"), **setup: object
    ) -> Self:
        response = client.post("/campaigns", json={"players": [{"name": name} for name in names], **setup})
        assert response.status_code == 201, response.text
        return cls(client, response.json())

    @property
    def view(self) -> Any:
        return self.snapshot["view"]

    @property
    def war(self) -> Any:
        return self.view["war"]

    def refresh_snapshot(self) -> Self:
        self.snapshot = self.client.get(self.path).raise_for_status().json()
        return self

    def post_step(self, path: str, **fields: object) -> httpx2.Response:
        body = {"id": uuid.uuid4().hex, "revision": self.snapshot["revision"], **fields}
        response = self.client.post(path, json=body)
        if response.is_success:
            self.snapshot = response.json()
        return response

    def post_action(self, *events: str | JsonObject) -> httpx2.Response:
        return self.post_step(f"{self.path}/actions", events=list(map(parse_event, events)))

    def apply_action(self, *events: str | JsonObject) -> Self:
        response = self.post_action(*events)
        assert response.is_success, response.text
        return self

    def play_moves(self, moves: str) -> Self:
        """Apply one action for each word of `moves`, such as `KH 10S concede`."""
        for move in moves.split():
            self.apply_action(move)
        return self

    def report_results(self, *margins: int) -> Self:
        """Enter a War with no cards for each of Red's `margins`."""
        for margin in margins:
            if self.war["outcome"]:
                self.apply_action("next_war")
            winner = "red" if margin > 0 else "black" if margin else None
            self.apply_action({"type": "result", "winner": winner, "cards_left": abs(margin)})
        return self

    def undo(self) -> Self:
        self.post_step(f"/tables/{self.id}/undo").raise_for_status()
        return self

    def redo(self) -> Self:
        self.post_step(f"/tables/{self.id}/redo").raise_for_status()
        return self


@contextmanager
def open_event_stream(client: httpx2.Client, table_id: str) -> Iterator[Iterator[tuple[str, Any]]]:
    """Yield an iterator over the name and the data of each of the table's server-sent events."""

    def parse_lines(lines: Iterator[str]) -> Iterator[tuple[str, Any]]:
        for line in lines:
            if line.startswith("event: "):
                yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))

    with client.stream("GET", f"/tables/{table_id}/events") as response:
        yield parse_lines(response.raise_for_status().iter_lines())
