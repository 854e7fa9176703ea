"""One game in progress. Its methods run on the event loop and never await, so they cannot interleave."""

import logging
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from attrition_tabletop.errors import InputError
from companion_api.common import limits
from companion_api.common.errors import ConflictError, NotFoundError
from companion_api.common.models import Model, generate_id
from companion_api.common.storage import EntryKind, LogEntry, Storage
from companion_api.tables.broadcaster import Broadcaster
from companion_api.tables.game import Game
from companion_api.tables.projection import Projection
from companion_api.tables.timeline import Timeline

logger = logging.getLogger(__name__)

# `touched` is updated at most this often, which saves a second write for most actions.
TOUCH_INTERVAL_SECONDS = 60


class Snapshot[ViewT: BaseModel](Model):
    """A table as its players may see it."""

    id: str
    game: str
    revision: int
    can_undo: bool
    can_redo: bool
    view: ViewT


_AnySnapshot = Snapshot[Any]


class Question(Model):
    id: str
    text: str
    answers: list[str]


class Table[SetupT: BaseModel, EventT, StateT, ViewT: BaseModel]:
    def __init__(
        self,
        table_id: str,
        game: Game[SetupT, EventT, StateT, ViewT],
        storage: Storage,
        projection: Projection,
    ) -> None:
        self.id = table_id
        self.game = game
        self.broadcaster = Broadcaster()
        self.question: Question | None = None
        self.attachments: dict[str, Any] = {}
        self._storage = storage
        self._projection = projection
        self._answer_callbacks: list[Callable[[], object]] = []
        self._is_deleted = False
        self._load_log()

    @property
    def state(self) -> StateT:
        return self._timeline.state

    @property
    def events(self) -> list[EventT]:
        """The events that have not been undone."""
        return self._timeline.events

    def serialize_snapshot(self, is_fresh: bool = False) -> str:
        allows_undo = self.game.allows_undo(self.state)
        return _AnySnapshot(
            id=self.id,
            game=self.game.name,
            revision=self.revision,
            can_undo=allows_undo and self._timeline.can_undo and not self._get_undo_refusal(),
            can_redo=allows_undo and self._timeline.can_redo,
            view=self.game.build_view(self.state, is_fresh),
        ).model_dump_json()

    def apply_action(
        self, events: Sequence[EventT], action_id: str | None = None, revision: int | None = None
    ) -> str:
        """Append `events` as one log entry, broadcast the snapshot and return it.

        An `action_id` that is already in the log changes nothing. A stale `revision` raises `ConflictError`.
        """
        return self._append_entry("act", events, action_id, revision)

    def undo(self, action_id: str | None = None, revision: int | None = None) -> str:
        return self._append_entry("undo", (), action_id, revision)

    def redo(self, action_id: str | None = None, revision: int | None = None) -> str:
        return self._append_entry("redo", (), action_id, revision)

    def publish_notice(self, name: str, notice: BaseModel | None) -> None:
        """Send an unsaved value to every current and future subscriber, until it is replaced."""
        self.broadcaster.publish(name, notice.model_dump_json() if notice else "null", is_retained=True)

    def ask_question(self, text: str, callbacks_by_answer: Mapping[str, Callable[[], object]]) -> None:
        """Show a question on every screen. The callback of the first answer received is called."""
        self.question = Question(id=generate_id(), text=text, answers=list(callbacks_by_answer))
        self._answer_callbacks = list(callbacks_by_answer.values())
        self.publish_notice("question", self.question)

    def withdraw_question(self) -> None:
        if self.question:
            self.question, self._answer_callbacks = None, []
            self.publish_notice("question", None)

    def answer_question(self, question_id: str, choice: int) -> None:
        question = self.question
        if question is None or question.id != question_id:
            raise ConflictError("That question has already been settled.")
        if not 0 <= choice < len(self._answer_callbacks):
            raise InputError(f"The question has no answer number {choice}.")
        self._answer_callbacks[choice]()
        if self.question is question:
            self.withdraw_question()

    def reload(self) -> None:
        """Read the table from storage again, after a rename or a restore, and broadcast it."""
        self._load_log()
        self.broadcaster.publish("table", self.serialize_snapshot())

    def close(self) -> None:
        self._is_deleted = True
        self.broadcaster.disconnect_all()

    def _load_log(self) -> None:
        record, log = self._storage.tables.find_record(self.id), self._storage.tables.read_log(self.id)
        assert record
        self._record = record
        self.setup = self.game.setup_type.model_validate_json(record.setup_json)
        self.revision = len(log)
        self._timeline = Timeline(self.game, self.setup, log)
        self._action_ids = {entry.action_id for entry in log}
        self._size_bytes = len(record.setup_json.encode()) + _measure_backup_bytes(log)
        self._listing = self.game.build_listing(self.state)

    def _append_entry(
        self, kind: EntryKind, events: Sequence[EventT], action_id: str | None, revision: int | None
    ) -> str:
        if self._is_deleted:
            raise NotFoundError("This table has been deleted.")
        if action_id in self._action_ids:
            return self.serialize_snapshot()
        if revision is not None and revision != self.revision:
            raise ConflictError(
                f"The table had moved on: revision {revision} is stale (now {self.revision})."
            )
        if self._size_bytes > limits.MAX_TABLE_BYTES:
            raise InputError(
                f"A table's log holds {limits.MAX_TABLE_BYTES / limits.MEGABYTE:.3g} MB, "
                "undone steps included. Start a new table."
            )
        if kind == "act":
            events = self.game.plan_events(self.state, events)
        elif not self.game.allows_undo(self.state):
            raise InputError(f"There is no {kind} at this table.")
        elif kind == "undo" and (refusal := self._get_undo_refusal()):
            raise InputError(refusal)
        step = self._timeline.preview_step(kind, events)
        events_json = self.game.event_adapter.dump_json(list(events)).decode()
        entry = LogEntry(action_id or generate_id(), kind, events_json)
        self._save_entry(entry, step.state)
        self._timeline.commit_step(kind, step)
        self._action_ids.add(entry.action_id)
        self._size_bytes += _measure_backup_bytes([entry])
        self.revision += 1
        logger.debug("Table %s: saved %s as revision %d", self.id, kind, self.revision)
        snapshot = self.serialize_snapshot(is_fresh=kind == "act")
        self.broadcaster.publish("table", snapshot)
        return snapshot

    def _get_undo_refusal(self) -> str | None:
        return self.game.get_undo_refusal(self.state, self._timeline.preview_step("undo").state)

    def _save_entry(self, entry: LogEntry, state: StateT) -> None:
        record, listing, now = self._record, self.game.build_listing(state), time.time()
        with self._storage.transaction():
            self._storage.tables.append_log(self.id, self.revision + 1, [entry])
            if listing != self._listing or now - record.touched > TOUCH_INTERVAL_SECONDS:
                self._storage.tables.save(record := record._replace(touched=now), listing)
            self._projection.update_table(self.id, self.state, state)
        self._record, self._listing = record, listing


def _measure_backup_bytes(log: Iterable[LogEntry]) -> int:
    return sum(len(entry.action_id) + len(entry.events_json.encode()) + len('["","undo",],') for entry in log)


type AnyTable = Table[Any, Any, Any, Any]
