"""The interface that a game implements. The table engine provides saving, undo and broadcasting."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pydantic import BaseModel, TypeAdapter

from companion_api.common.profiles import ProfileRepository
from companion_api.common.storage import Listing, TableRepository


class Game[SetupT: BaseModel, EventT, StateT, ViewT: BaseModel](ABC):
    name: str
    setup_type: type[SetupT]
    event_type: Any
    view_type: type[ViewT]

    @abstractmethod
    def create_state(self, setup: SetupT) -> StateT:
        """Return the initial state. States are immutable, so undo returns to an earlier one."""

    @abstractmethod
    def apply_event(self, state: StateT, event: EventT) -> StateT:
        """Return the next state, or raise `InputError`. It must be pure and accept every saved log."""

    @abstractmethod
    def build_view(self, state: StateT, is_fresh: bool) -> ViewT:
        """Return all that a client may see. `is_fresh` is true only in the broadcast of a new action."""

    @abstractmethod
    def build_listing(self, state: StateT) -> Listing: ...

    def prepare_setup(self, setup: SetupT, profiles: ProfileRepository) -> SetupT:
        """Validate and complete the setup that a client sent, once, before it is saved."""
        return setup

    def get_current_setup(self, setup: SetupT, state: StateT) -> SetupT:
        """Return `setup` with the settings that the players have changed during the game."""
        return setup

    def build_sequel_setup(self, setup: SetupT) -> SetupT:
        """Return the setup of the same players' next game."""
        return setup

    def find_running_sequel(self, tables: TableRepository, setup: SetupT) -> str | None:
        """Return the id of an unfinished table that is the sequel of `setup`, however it was opened."""
        return None

    def plan_events(self, state: StateT, events: Sequence[EventT]) -> Sequence[EventT]:
        """Return the events to log for the `events` that a player sent. They are undone together."""
        return events

    def allows_undo(self, state: StateT) -> bool:
        return True

    def get_undo_refusal(self, state: StateT, previous: StateT) -> str | None:
        """Return why the step from `previous` to `state` cannot be undone, or None if it can."""
        return None

    def rewind_state(self, state: StateT, previous: StateT) -> StateT:
        """Return the state after an undo from `state`: `previous`, with whatever an undo cannot take back."""
        return previous

    def strip_history(self, state: StateT) -> StateT:
        """Return `state` without references to earlier states, for the listing and the projection."""
        return state

    @cached_property
    def event_adapter(self) -> TypeAdapter[list[EventT]]:
        return TypeAdapter(list[self.event_type])  # type: ignore[name-defined]


type AnyGame = Game[Any, Any, Any, Any]
