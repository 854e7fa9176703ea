"""Branches: the versions of one table that was continued differently on two hosts.

A restore keeps each version as a table. Their ids form a hash chain, so backups need no extra field.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile

from companion_api.common.models import derive_id
from companion_api.common.storage import LogEntry, TableRepository

# Two ids are recognized as branches of one table when fewer than this many links separate them.
CHAIN_WINDOW = 16


def generate_branch_ids(table_id: str) -> Iterator[str]:
    while True:
        yield table_id
        table_id = derive_id(table_id)


def count_common_entries(first: Sequence[LogEntry], second: Sequence[LogEntry]) -> int:
    """Return the length of the logs' common prefix."""
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False)))


def _merge_chain(groups: dict[str, set[str]], table_id: str) -> set[str]:
    """Join the ids that follow `table_id` with every group that has one of them, and return that group."""
    group = set(islice(generate_branch_ids(table_id), CHAIN_WINDOW))
    group = group.union(*(groups[member] for member in group if member in groups))
    groups.update(dict.fromkeys(group, group))
    return group


class BranchIndex:
    def __init__(self, repository: TableRepository) -> None:
        self._repository = repository

    def list_branch_ids(self, table_id: str) -> list[str]:
        """Return the ids of the stored branches of `table_id`, which itself need not be stored."""
        return self._repository.select_stored_ids(_merge_chain(self._groups, table_id))

    @cached_property
    def _groups(self) -> dict[str, set[str]]:
        """Built on first use. A chain cannot be followed backwards, so every stored id must be hashed."""
        groups: dict[str, set[str]] = {}
        for table_id in self._repository.list_ids():
            _merge_chain(groups, table_id)
        return groups
