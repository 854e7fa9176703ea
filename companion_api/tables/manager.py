"""Opening, caching and deleting tables."""

import logging
import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from typing import overload
from weakref import WeakValueDictionary

from pydantic import BaseModel

from companion_api.common.errors import NotFoundError
from companion_api.common.models import generate_id
from companion_api.common.storage import Storage, TableRecord
from companion_api.tables.game import AnyGame, Game
from companion_api.tables.projection import Projection
from companion_api.tables.table import AnyTable, Table

logger = logging.getLogger(__name__)

CACHE_SIZE = 100


class TableManager:
    def __init__(self, storage: Storage, games: Mapping[str, AnyGame], projection: Projection) -> None:
        self.games = games
        self.storage = storage
        self.projection = projection
        # Includes tables that left the cache but are still referenced, so that none is loaded twice.
        self._loaded_tables: WeakValueDictionary[str, AnyTable] = WeakValueDictionary()
        self._cache: OrderedDict[str, AnyTable] = OrderedDict()

    def open_table[SetupT: BaseModel, EventT, StateT, ViewT: BaseModel](
        self, game: Game[SetupT, EventT, StateT, ViewT], setup: SetupT, table_id: str | None = None
    ) -> Table[SetupT, EventT, StateT, ViewT]:
        table_id = table_id or generate_id()
        with self.storage.transaction():
            setup = game.prepare_setup(setup, self.storage.profiles)
            self.projection.check_setup(setup)
            state = game.create_state(setup)
            record = TableRecord(table_id, game.name, setup.model_dump_json(), time.time())
            self.storage.tables.save(record, game.build_listing(state))
            self.projection.update_table(table_id, None, state)
        logger.info("Opened %s table %s", game.name, table_id)
        return self.get_table(table_id, game)

    @overload
    def get_table(self, table_id: str) -> AnyTable: ...
    @overload
    def get_table[SetupT: BaseModel, EventT, StateT, ViewT: BaseModel](
        self, table_id: str, game: Game[SetupT, EventT, StateT, ViewT]
    ) -> Table[SetupT, EventT, StateT, ViewT]: ...
    def get_table(self, table_id: str, game: AnyGame | None = None) -> AnyTable:
        table = self._loaded_tables.get(table_id)
        if table is None:
            table = Table(table_id, self.games[self.get_record(table_id).game], self.storage, self.projection)
            self._loaded_tables[table_id] = table
        if game and table.game.name != game.name:
            raise NotFoundError(f"That table is not playing {game.name}.")
        self._cache[table_id] = table
        self._cache.move_to_end(table_id)
        if len(self._cache) > CACHE_SIZE:
            self._cache.popitem(last=False)
        return table

    def get_record(self, table_id: str) -> TableRecord:
        if record := self.storage.tables.find_record(table_id):
            return record
        raise NotFoundError("There is no such table here.")

    def delete_table(self, table_id: str) -> None:
        self.get_record(table_id)
        with self.storage.transaction():
            self.projection.delete_table(table_id)
            self.storage.tables.delete(table_id)
        logger.info("Deleted table %s", table_id)
        self._cache.pop(table_id, None)
        if table := self._loaded_tables.pop(table_id, None):
            table.close()

    def reload_tables(self, table_ids: Iterable[str]) -> None:
        for table in filter(None, map(self._loaded_tables.get, table_ids)):
            table.reload()

    def count_subscribers(self) -> int:
        return sum(len(table.broadcaster) for table in self._loaded_tables.values())

    def count_attachments(self, name: str) -> int:
        return sum(name in table.attachments for table in self._loaded_tables.values())

    def close_tables(self) -> None:
        for table in list(self._loaded_tables.values()):
            table.close()

    def disconnect_subscribers(self) -> None:
        for table in self._loaded_tables.values():
            table.broadcaster.disconnect_all()
