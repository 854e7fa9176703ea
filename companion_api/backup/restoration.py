"""Restoring a backup. It only adds, it is idempotent, and hosts that exchange backups converge."""

import asyncio
import logging
from dataclasses import replace

from companion_api.backup.profile_matching import ProfileMatcher
from companion_api.backup.validation import ValidatedTable, validate_backup
from companion_api.common.models import Model
from companion_api.common.ports import Executor
from companion_api.common.storage import LogEntry, TableRecord, TableRepository
from companion_api.games.campaigns.state import Setup
from companion_api.tables.branches import BranchIndex, generate_branch_ids
from companion_api.tables.manager import TableManager
from companion_api.tables.timeline import Timeline

logger = logging.getLogger(__name__)


class RestoreResult(Model):
    tables: int
    new_or_further: int


async def restore_backup(
    manager: TableManager, branches: BranchIndex, executor: Executor, backup: bytes
) -> RestoreResult:
    """Save each profile and table in a transaction of its own, yielding to other tasks between them."""
    validated = await validate_backup(manager, executor, backup)
    matcher = ProfileMatcher(manager.storage.profiles, validated.profiles, validated.local_profile_ids)
    for profile in validated.profiles:
        with manager.storage.transaction():
            matcher.restore_profile(profile)
        await asyncio.sleep(0)
    for file in validated.set_files:
        manager.storage.set_files.save(file)
        await asyncio.sleep(0)
    changed_count = 0
    for table in validated.unpack_tables():
        with manager.storage.transaction():
            table_id = _restore_table(manager, branches, matcher, table)
        if table_id:
            manager.reload_tables([table_id])
            changed_count += 1
        await asyncio.sleep(0)
    logger.info("Restored a backup: %d of %d tables changed", changed_count, validated.table_count)
    return RestoreResult(tables=validated.table_count, new_or_further=changed_count)


def _restore_table(
    manager: TableManager, branches: BranchIndex, matcher: ProfileMatcher, saved: ValidatedTable
) -> str | None:
    """Return the id of the table that was added or changed, if any."""
    repository, game = manager.storage.tables, manager.games[saved.game]
    branch_ids = branches.list_branch_ids(saved.id)
    if match := _find_compatible_branch(repository, branch_ids, saved):
        record, local_log = match
        table_id, local_setup = record.id, game.setup_type.model_validate_json(record.setup_json)
    else:
        candidate_ids = generate_branch_ids(branch_ids[0] if branch_ids else saved.id)
        table_id = next(candidate for candidate in candidate_ids if not repository.find_row(candidate))
        local_setup, local_log = None, []
    setup, state = local_setup or saved.setup, None if match else saved.state
    if isinstance(saved.setup, Setup):
        setup = matcher.seat_players(saved.setup, local_setup)
        state = state and replace(state, setup=setup)
    new_entries = saved.log[len(local_log) :]
    if setup == local_setup and not new_entries:
        return None
    state = state or Timeline(game, setup, local_log + new_entries).state
    repository.save(
        TableRecord(table_id, game.name, setup.model_dump_json(), saved.touched), game.build_listing(state)
    )
    repository.append_log(table_id, len(local_log) + 1, new_entries)
    manager.projection.update_table(table_id, None, state)
    return table_id


def _find_compatible_branch(
    repository: TableRepository, branch_ids: list[str], saved: ValidatedTable
) -> tuple[TableRecord, list[LogEntry]] | None:
    """Return the branch whose log contains `saved.log`, or else the longest whose log is a prefix of it."""
    records = filter(None, map(repository.find_record, branch_ids))
    branches = ((record, repository.read_log(record.id)) for record in records if record.game == saved.game)
    return max(
        ((record, log) for record, log in branches if log[: len(saved.log)] == saved.log[: len(log)]),
        key=lambda branch: (min(len(branch[1]), len(saved.log)), branch[0].id == saved.id),
        default=None,
    )
