"""The storage port: records and repository protocols. A write raises `StorageError` if it is not durable."""

from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Literal, NamedTuple, Protocol

from companion_api.common.models import Model
from companion_api.common.profiles import ProfileRepository
from companion_api.common.reviews import ReviewRepository

TOURNAMENT_GAME = "tournaments"
"""A tournament's log is stored like a table's, under this game name."""

type EntryKind = Literal["act", "undo", "redo"]
type Tally = dict[str, Counter[str]]
"""Counts by section. Sections are stored separately, so that a screen reads only those that it shows."""


class LogEntry(NamedTuple):
    action_id: str
    kind: EntryKind
    events_json: str


class Listing(NamedTuple):
    """A table's row on the home screen. `title` depends only on the setup."""

    title: str
    status: str
    finished: bool


class TableRow(Model):
    id: str
    game: str
    title: str
    status: str
    finished: bool
    touched: float


class TableRecord(NamedTuple):
    id: str
    game: str
    setup_json: str
    touched: float


class Summary(NamedTuple):
    """What one seat of one table contributes to a profile's career."""

    table_id: str
    seat: int
    profile_id: str
    played_on: str
    is_sealed: bool
    outline_json: str
    tally: Tally


class SetFile(NamedTuple):
    """One file of a Zones card set: its cards as JSON, or a picture."""

    set_id: str
    name: str
    touched: float
    content: bytes


class MatchReport(NamedTuple):
    """What the table of a tournament match reports. `result_json` is None until it is finished."""

    table_id: str
    origin_id: str
    result_json: str | None
    score_json: str


class TableRepository(Protocol):
    def list_ids(self, game: str | None = None) -> list[str]:
        """Return the id of every table, or of those of `game`, in the order of insertion."""

    def select_stored_ids(self, table_ids: Iterable[str]) -> list[str]:
        """Return those of `table_ids` that are stored, sorted."""

    def find_record(self, table_id: str) -> TableRecord | None: ...

    def find_row(self, table_id: str) -> TableRow | None: ...

    def list_rows(
        self, is_finished: bool, limit: int, offset: int, includes_tournaments: bool = False
    ) -> list[TableRow]:
        """Return the most recently changed first."""

    def list_unfinished_rows(self, game: str, profile_id: str) -> list[TableRow]:
        """Return the most recently changed first."""

    def save(self, record: TableRecord, listing: Listing) -> None:
        """Insert or update the table. `touched` never decreases."""

    def set_setup(self, table_id: str, setup_json: str, title: str) -> None: ...

    def delete(self, table_id: str) -> None: ...

    def read_log(self, table_id: str) -> list[LogEntry]: ...

    def append_log(self, table_id: str, first_revision: int, entries: Iterable[LogEntry]) -> None: ...

    def link_sequel(self, table_id: str, sequel_id: str) -> None: ...

    def list_with_sequels(self, table_id: str) -> set[str]:
        """Return `table_id` and the ids that are linked from it, transitively."""


class CareerRepository(Protocol):
    def read_section(self, profile_id: str, section: str) -> Counter[str]: ...

    def write_section(self, profile_id: str, section: str, counts: Counter[str]) -> None: ...

    def list_summaries(self, table_id: str) -> list[Summary]: ...

    def save_summary(self, summary: Summary) -> None: ...

    def delete_summary(self, summary: Summary) -> None: ...

    def list_table_ids(self, profile_id: str) -> list[str]: ...

    def list_history(self, profile_id: str, limit: int, offset: int) -> list[tuple[str, str, str, str]]:
        """Return (table id, title, date, outline JSON), the latest first. A `limit` of -1 returns all."""

    def find_sealed_title(self, profile_id: str) -> str | None:
        """Return the title of a table where the profile is in a War under Fog of War."""

    def list_stale_table_ids(self) -> list[str]:
        """Return the tables whose summaries a migration has invalidated."""

    def clear_stale_tables(self) -> None: ...


class SetFileRepository(Protocol):
    def list_keys(self) -> list[tuple[str, str]]:
        """Return the (set id, name) of every file, the most recently changed first."""

    def find(self, set_id: str, name: str) -> SetFile | None: ...

    def save(self, file: SetFile) -> None:
        """Insert the file, or replace a stored version whose `touched` is lower."""

    def delete(self, set_id: str, name: str) -> None: ...


class MatchReportRepository(Protocol):
    def list_reports(self, origin_id: str) -> list[MatchReport]: ...

    def find_report(self, table_id: str) -> MatchReport | None: ...

    def save_report(self, report: MatchReport) -> None:
        """Insert or update the report. Deleting its table deletes it."""


class Storage(Protocol):
    @property
    def tables(self) -> TableRepository: ...

    @property
    def profiles(self) -> ProfileRepository: ...

    @property
    def careers(self) -> CareerRepository: ...

    @property
    def reviews(self) -> ReviewRepository: ...

    @property
    def match_reports(self) -> MatchReportRepository: ...

    @property
    def set_files(self) -> SetFileRepository: ...

    def transaction(self) -> AbstractContextManager[None]:
        """Commit all writes when the outermost block ends, or none of them."""
