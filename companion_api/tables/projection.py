"""The interface of data that is derived from the tables' logs."""

from typing import Protocol


class Projection(Protocol):
    """Each method runs in the transaction that changes the table."""

    def check_setup(self, setup: object) -> None:
        """Raise `InputError` if the derived data does not permit a new table with `setup`."""
        return

    def update_table(self, table_id: str, before: object | None, after: object) -> None:
        """Follow a change of state. `before` is None if the table is new or was replaced."""

    def update_branches(self, table_id: str) -> None:
        """Follow a change of the players of a table that may have branches."""
        return

    def delete_table(self, table_id: str) -> None:
        """Remove what was derived from the table, before it is deleted."""


class ProjectionGroup(Projection):
    """Passes each call to all of its projections, in order."""

    def __init__(self, *projections: Projection) -> None:
        self._projections = projections

    def check_setup(self, setup: object) -> None:
        for projection in self._projections:
            projection.check_setup(setup)

    def update_table(self, table_id: str, before: object | None, after: object) -> None:
        for projection in self._projections:
            projection.update_table(table_id, before, after)

    def update_branches(self, table_id: str) -> None:
        for projection in self._projections:
            projection.update_branches(table_id)

    def delete_table(self, table_id: str) -> None:
        for projection in self._projections:
            projection.delete_table(table_id)
