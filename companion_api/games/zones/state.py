"""The state of a Zones table, linked to the states before it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from attrition_tabletop.zones.adjustments import Adjustment, Alter, Recount, Relocate, Resign, Transfer
from attrition_tabletop.zones.game import Game
from attrition_tabletop.zones.moves import Move


@dataclass(frozen=True, slots=True)
class SavedRelocate(Relocate):
    """Move a piece to a zone, to staging, or off the table. Moving the attacker ends the combat."""

    # Logs of version 0.1.0 lack the field, and may continue a combat after its attacker has moved.
    # `ZonesGame.plan_events` sets it on each new event.
    ends_attack: Annotated[SkipJsonSchema[bool], Field(exclude_if=lambda value: not value)] = False


Event = Annotated[Move | Recount | Alter | SavedRelocate | Transfer | Resign, Field(discriminator="kind")]


@dataclass(frozen=True, eq=False)
class State:
    game: Game
    event: Move | Adjustment | None = None
    previous: State | None = field(default=None, repr=False)

    def iterate_history(self) -> Iterator[State]:
        """Yield this state and each earlier one, the latest first."""
        state: State | None = self
        while state:
            yield state
            state = state.previous
