"""Fixtures that create tournaments on an in-process server."""

import pytest

from benchmarks.support.tournament_client import TournamentClient

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


@pytest.fixture
def create_tournament(laptop):
    """Creates a tournament of the first `player_count` of `NAMES`."""
    return lambda player_count, *arguments, **fields: TournamentClient.create(
        laptop, NAMES[:player_count], *arguments, **fields
    )
