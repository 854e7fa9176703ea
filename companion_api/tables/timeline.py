"""The states that a table's log leads to. Undo and redo are log entries too, so nothing is erased."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from attrition_tabletop.errors import InputError
from companion_api.common import limits
from companion_api.common.storage import EntryKind, LogEntry
from companion_api.tables.game import Game


@dataclass(frozen=True, slots=True)
class HistoryEntry[EventT, StateT]:
    state: StateT
    events: Sequence[EventT] = ()


class Timeline[EventT, StateT]:
    """A game's history and the index of its current entry. The entries after that index can be redone."""

    def __init__(
        self, game: Game[Any, EventT, StateT, Any], setup: Any, log: Iterable[LogEntry] = ()
    ) -> None:
        self._game = game
        self._history: list[HistoryEntry[EventT, StateT]] = [HistoryEntry(game.create_state(setup))]
        self._index = 0
        for entry in log:
            events = game.event_adapter.validate_json(entry.events_json)
            self.commit_step(entry.kind, self.preview_step(entry.kind, events))

    @property
    def state(self) -> StateT:
        return self._history[self._index].state

    @property
    def events(self) -> list[EventT]:
        """The events that have not been undone."""
        return [event for entry in self._history[: self._index + 1] for event in entry.events]

    @property
    def can_undo(self) -> bool:
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        return self._index + 1 < len(self._history)

    def preview_step(self, kind: EntryKind, events: Sequence[EventT] = ()) -> HistoryEntry[EventT, StateT]:
        """Return the entry that a step would make current, without changing the timeline."""
        if kind == "act":
            if self._index >= limits.MAX_STEPS_PER_TABLE:
                raise InputError(f"A table holds {limits.MAX_STEPS_PER_TABLE:,} steps. Start a new one.")
            return HistoryEntry(reduce(self._game.apply_event, events, self.state), events)
        if not (self.can_undo if kind == "undo" else self.can_redo):
            raise InputError(f"There is nothing to {kind}.")
        if kind == "redo":
            return self._history[self._index + 1]
        previous = self._history[self._index - 1]
        return HistoryEntry(self._game.rewind_state(self.state, previous.state), previous.events)

    def commit_step(self, kind: EntryKind, entry: HistoryEntry[EventT, StateT]) -> None:
        self._index += -1 if kind == "undo" else 1
        if kind == "act":
            self._history[self._index :] = [entry]
        else:
            self._history[self._index] = entry
