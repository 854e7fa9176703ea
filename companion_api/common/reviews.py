"""The storage port of War reviews. They are a cache: each can be computed again from its table's log."""

from typing import NamedTuple, Protocol


class ReviewRecord(NamedTuple):
    table_id: str
    war_number: int
    """The War's number among the table's finished Wars, from 1."""
    fingerprint: str
    """Identifies the record that was reviewed, so that a correction invalidates the review."""
    review_json: str


class ReviewRepository(Protocol):
    def list_records(self, table_id: str) -> list[ReviewRecord]:
        """Return the table's reviews, by ascending `war_number`."""

    def save(self, record: ReviewRecord) -> None:
        """Insert or replace the review. Deleting its table deletes it."""

    def delete(self, record: ReviewRecord) -> None: ...
