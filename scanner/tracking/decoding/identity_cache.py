"""Memoizes functions of a War. The beam search revisits each War many times, and hashing one is slow."""

from collections.abc import Callable
from functools import wraps

from attrition_tabletop.war import War

MAX_ENTRY_COUNT = 2048


def cache_by_identity[*Arguments, Result](
    function: Callable[[War, *Arguments], Result],
) -> Callable[[War, *Arguments], Result]:
    # An entry references its War, so that no other War can have the same `id`.
    entries: dict[object, tuple[Result, War]] = {}

    @wraps(function)
    def call_cached(war: War, *arguments: *Arguments) -> Result:
        if (entry := entries.get(key := (id(war), arguments))) is None:
            if len(entries) >= MAX_ENTRY_COUNT:
                entries.clear()
            entry = entries[key] = function(war, *arguments), war
        return entry[0]

    return call_cached
