"""Validation of a backup: every game is replayed before anything is written."""

import asyncio
import pickle
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import ValidationError

from attrition_tabletop.errors import InputError
from companion_api.backup.archive import (
    DamagedRecordError,
    SavedProfile,
    SavedSetFile,
    SavedTable,
    read_records,
)
from companion_api.common.limits import MEGABYTE
from companion_api.common.ports import Executor
from companion_api.common.storage import LogEntry, SetFile, TableRecord
from companion_api.games.campaigns.state import Setup
from companion_api.tables.game import AnyGame
from companion_api.tables.manager import TableManager
from companion_api.tables.timeline import Timeline

# Enough for thousands of Campaigns. Beyond it, a game is replayed again when it is saved.
STATE_CACHE_BYTES = 64 * MEGABYTE


class ValidatedTable(NamedTuple):
    id: str
    game: str
    touched: float
    setup: Any
    log: list[LogEntry]
    state: Any | None


@dataclass
class ValidatedBackup:
    table_count: int = 0
    profiles: list[SavedProfile] = field(default_factory=list)
    set_files: list[SetFile] = field(default_factory=list)
    local_profile_ids: dict[str, str] = field(default_factory=dict)
    """For a profile id in the backup, the local profile that has the same seat at the same table."""
    compressed_tables: list[bytes] = field(default_factory=list)

    def unpack_tables(self) -> Iterator[ValidatedTable]:
        """Yield the tables that differ from the local ones. Only this process's own pickles are loaded."""
        return (pickle.loads(zlib.decompress(data)) for data in self.compressed_tables)


async def validate_backup(manager: TableManager, executor: Executor, backup: bytes) -> ValidatedBackup:
    result, remaining_size = ValidatedBackup(), STATE_CACHE_BYTES
    repository = manager.storage.tables
    for line_number, saved in read_records(backup):
        if isinstance(saved, SavedProfile):
            result.profiles.append(saved)
            await asyncio.sleep(0)
            continue
        if isinstance(saved, SavedSetFile):
            result.set_files.append(SetFile(saved.set_id, saved.name, saved.touched, saved.content))
            await asyncio.sleep(0)
            continue
        result.table_count += 1
        local_record, local_log = repository.find_record(saved.id), repository.read_log(saved.id)
        if table := await executor.run(
            _replay_table, manager.games, line_number, saved, local_record, local_log
        ):
            if local_record and local_record.game == table.game:
                result.local_profile_ids |= _match_seats(table.setup, local_record.setup_json)
            table = table if remaining_size > 0 else table._replace(state=None)
            result.compressed_tables.append(data := zlib.compress(pickle.dumps(table), 1))
            remaining_size -= len(data)
    return result


def _replay_table(
    games: Mapping[str, AnyGame],
    line_number: int,
    saved: SavedTable,
    local_record: TableRecord | None,
    local_log: list[LogEntry],
) -> ValidatedTable | None:
    """Return None if the local table has the same setup and contains the whole saved log."""
    try:
        if saved.game not in games:
            raise InputError("its game is not known here")
        game = games[saved.game]
        setup, log = saved.parse_setup_and_log(game)
        has_same_setup = local_record and (local_record.game, local_record.setup_json) == (
            game.name,
            setup.model_dump_json(),
        )
        if has_same_setup and local_log[: len(log)] == log:
            return None
        state = game.strip_history(Timeline(game, setup, log).state)
    except (InputError, ValidationError) as error:
        raise DamagedRecordError(line_number, error) from error
    return ValidatedTable(saved.id, saved.game, saved.touched, setup, log, state)


def _match_seats(setup: object, local_setup_json: str) -> dict[str, str]:
    if not isinstance(setup, Setup):
        return {}
    seats = zip(setup.players, type(setup).model_validate_json(local_setup_json).players, strict=True)
    return {saved.profile: local.profile for saved, local in seats if saved.profile and local.profile}
