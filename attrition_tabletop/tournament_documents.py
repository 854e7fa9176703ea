"""The content of a tournament's printed documents. The companion fills it in, and `print` draws it."""

from collections.abc import Sequence
from typing import NamedTuple


class Slip(NamedTuple):
    table_number: int
    red: str
    black: str
    link: str | None
    """Opens the match. None on a host that other phones cannot reach."""


class PairingSlips(NamedTuple):
    title: str
    subtitle: str
    slips: Sequence[Slip]
    byes: Sequence[str]


class BracketMatch(NamedTuple):
    names: Sequence[str]
    """One name for a bye."""
    winner_index: int | None
    note: str


class Bracket(NamedTuple):
    title: str
    subtitle: str
    rounds: Sequence[Sequence[BracketMatch | None]]
    """Each round has half as many slots as the one before. A slot is None until it is paired."""


class Ranking(NamedTuple):
    """A table whose first two columns are the rank and the name."""

    title: str
    subtitle: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str | float]]
    footnote: str


type TournamentDocument = PairingSlips | Bracket | Ranking
