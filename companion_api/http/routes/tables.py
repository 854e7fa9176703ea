"""Opening a table, acting at it, and watching it."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field

from companion_api.common import limits
from companion_api.common.errors import Busy
from companion_api.common.models import Id, Model
from companion_api.http.dependencies import LAPTOP_ONLY, AnyTable, Host, host_of
from companion_api.http.guests import get_guest_table_ids
from companion_api.tables import sequels
from companion_api.tables.game import AnyGame
from companion_api.tables.manager import TableRow
from companion_api.tables.table import Snapshot

router = APIRouter(prefix="/tables", tags=["tables"])


class Move(Model):
    id: Id = Field(description="Made up by the sender. Sending the same id again changes nothing.")
    revision: int = Field(ge=0, description="The revision that the sender saw. A stale one gets a 409.")


class Action[EventT](Move):
    events: list[EventT] = Field(min_length=1, max_length=limits.EVENTS_IN_AN_ACTION)


class Answer(Model):
    question: Id
    choice: int


class EventStream(StreamingResponse):
    media_type = "text/event-stream"


def _json(snapshot: bytes, status: int = 200) -> Response:
    return Response(snapshot, status, media_type="application/json")


def game_router(game: AnyGame) -> APIRouter:
    """The routes whose types are the game's own."""
    routes = APIRouter(prefix=f"/{game.name}", tags=[game.name])
    setup_type: Any = game.setup_type
    action_type: Any = Action.__class_getitem__(game.event_type)
    snapshot_type = Snapshot.__class_getitem__(game.view_type)

    @routes.post("/{table_id}/actions", response_model=snapshot_type)
    async def act(table_id: str, action: action_type, request: Request) -> Response:
        """Applies the events as one step. The answer comes when they are on disk."""
        snapshot = host_of(request).tables.get(table_id, game).act(action.events, action.id, action.revision)
        # The other screens are told first: the one that tapped already shows its tap.
        await asyncio.sleep(0)
        return _json(snapshot)

    @routes.post("", response_model=snapshot_type, status_code=201)
    async def open_table(setup: setup_type, host: Host) -> Response:
        return _json(host.tables.open(game, setup).snapshot(), 201)

    @routes.get("/{table_id}", response_model=snapshot_type)
    async def look(table_id: str, host: Host) -> Response:
        return _json(host.tables.get(table_id, game).snapshot())

    return routes


@router.get("")
async def list_tables(
    request: Request,
    host: Host,
    finished: bool = False,
    limit: Annotated[int, Query(ge=1, le=200)] = 60,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> list[TableRow]:
    """The latest first."""
    if table_ids := get_guest_table_ids(request):
        rows = [row for row in map(host.tables.row, table_ids) if row and row.finished == finished]
        return sorted(rows, key=lambda row: -row.touched)[offset : offset + limit]
    return host.tables.rows(finished, limit, offset)


@router.get("/{table_id}/events", response_class=EventStream)
async def watch(table: AnyTable, host: Host) -> EventStream:
    """Server-sent events: `table` with a snapshot, now and after every change, and `question`."""
    if host.tables.streams >= limits.STREAMS:
        raise Busy(f"The laptop already serves {limits.STREAMS} screens.")
    return EventStream(table.audience.watch(table.snapshot))


@router.post("/{table_id}/undo", response_model=Snapshot[Any])
async def undo(move: Move, table: AnyTable) -> Response:
    return _json(table.undo(move.id, move.revision))


@router.post("/{table_id}/redo", response_model=Snapshot[Any])
async def redo(move: Move, table: AnyTable) -> Response:
    return _json(table.redo(move.id, move.revision))


@router.post("/{table_id}/answer", status_code=204)
async def answer(answer: Answer, table: AnyTable) -> None:
    """Answers the question that the stream has put. The first answer counts."""
    table.answer(answer.question, answer.choice)


@router.get("/{table_id}/sequel")
async def find_sequel(table: AnyTable, host: Host) -> sequels.Sequel:
    """The rematch or next chapter that is being played. The stream says `sequel` when one is opened."""
    return _link(host, table, sequels.running(host.tables, table))


@router.post("/{table_id}/sequel")
async def join_sequel(table: AnyTable, host: Host) -> sequels.Sequel:
    """Opens a rematch, or in solo play the next chapter, unless it is already being played."""
    return _link(host, table, sequels.join(host.tables, table))


def _link(host: Host, table: AnyTable, sequel: sequels.Sequel) -> sequels.Sequel:
    if sequel.table:
        host.database.execute("INSERT OR IGNORE INTO sequels VALUES (?, ?)", (table.id, sequel.table))
    return sequel


@router.delete("/{table_id}", status_code=204, dependencies=LAPTOP_ONLY)
async def delete_table(table_id: str, host: Host) -> None:
    """Deletes the table and takes it out of its players' careers. Laptop only."""
    host.tables.delete(table_id)
