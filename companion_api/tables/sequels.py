"""Sequels: the rematch or the next story chapter that follows a game.

A sequel's id is derived from its table's id, so every client gets the same one, also after a restore.
"""

from itertools import count

from pydantic import Field

from companion_api.common.models import Model, derive_id
from companion_api.common.storage import TableRepository
from companion_api.tables.manager import TableManager
from companion_api.tables.table import AnyTable


class Sequel(Model):
    table: str | None = Field(description="Null unless a sequel is being played.")


def find_sequel(repository: TableRepository, table: AnyTable) -> Sequel:
    """Return the running sequel, and link it so that the table's guests can use it."""
    sequel_id = _get_sequel_id(repository, table)
    if not repository.find_row(sequel_id):
        return Sequel(table=None)
    repository.link_sequel(table.id, sequel_id)
    return Sequel(table=sequel_id)


def join_sequel(manager: TableManager, table: AnyTable) -> Sequel:
    repository = manager.storage.tables
    if not repository.find_row(sequel_id := _get_sequel_id(repository, table)):
        setup = table.game.get_current_setup(table.setup, table.state)
        manager.open_table(table.game, table.game.build_sequel_setup(setup), sequel_id)
    table.publish_notice("sequel", sequel := find_sequel(repository, table))
    return sequel


def _get_sequel_id(repository: TableRepository, table: AnyTable) -> str:
    """Return the game's own running sequel, or else the first derived id that is not of a finished game."""
    ids = (derive_id(f"{table.id} sequel {number}") for number in count())
    return table.game.find_running_sequel(repository, table.setup) or next(
        table_id for table_id in ids if not ((row := repository.find_row(table_id)) and row.finished)
    )
