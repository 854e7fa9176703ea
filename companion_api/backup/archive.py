"""The backup format: gzipped JSON with one record on each line. It does not contain the secret."""

import asyncio
import gzip
import io
import json
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, Final, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from attrition_tabletop.errors import InputError
from companion_api.common import limits
from companion_api.common.errors import describe_validation_error
from companion_api.common.models import Id, Model
from companion_api.common.profiles import Profile
from companion_api.common.storage import EntryKind, LogEntry, Storage
from companion_api.tables.game import AnyGame

FORMAT: Final = "attrition-companion-backup"
VERSION = 2
# For each event that a solo player sends, the server can add a deal and a commander's decision.
MAX_EVENTS_PER_ENTRY = 3 * limits.MAX_EVENTS_PER_ACTION


class Header(BaseModel):
    format: Literal["attrition-companion-backup"]
    version: int


class SavedProfile(Profile):
    record: Literal["profile"] = "profile"
    purchases: dict[Id, Annotated[int, Field(ge=0, le=1000)]] = Field(max_length=1000)
    aliases: list[Id] = Field(default=[], fail_fast=True)
    """The ids of the profiles that were merged into this one. Tournament logs still refer to them."""


class SavedTable(Model):
    record: Literal["table"] = "table"
    id: Id
    game: str
    touched: float = Field(ge=0, le=1e11)
    setup: Any
    # Without `fail_fast`, the error list of a small damaged file could exhaust memory.
    log: list[tuple[Id, EntryKind, Annotated[list[Any], Field(max_length=MAX_EVENTS_PER_ENTRY)]]] = Field(
        fail_fast=True
    )

    def parse_setup_and_log(self, game: AnyGame) -> tuple[Any, list[LogEntry]]:
        """Return the validated setup, and the log as this version serializes it."""
        adapter = game.event_adapter
        log = [
            LogEntry(action_id, kind, adapter.dump_json(adapter.validate_json(to_json(events))).decode())
            for action_id, kind, events in self.log
        ]
        return game.setup_type.model_validate_json(to_json(self.setup)), log


class SavedSetFile(Model):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    record: Literal["set_file"] = "set_file"
    set_id: Id
    name: Id
    touched: float = Field(ge=0, le=1e11)
    content: bytes


class DamagedRecordError(InputError):
    def __init__(self, line_number: int, error: Exception) -> None:
        cause = describe_validation_error(error.errors()[0]) if isinstance(error, ValidationError) else error
        super().__init__(f"Nothing was restored: record {line_number} of the backup is damaged ({cause}).")


_RECORD_ADAPTER: TypeAdapter[SavedProfile | SavedTable | SavedSetFile] = TypeAdapter(
    Annotated[SavedProfile | SavedTable | SavedSetFile, Field(discriminator="record")]
)


async def write_backup(storage: Storage) -> bytes:
    """Return a backup, yielding to other tasks meanwhile. Raise `InputError` if it could not be restored."""
    file = io.BytesIO()
    lines = (record.model_dump_json().encode() + b"\n" for record in _generate_records(storage))
    try:
        with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=3) as compressed:
            for line in _enforce_limits(lines):
                compressed.write(line)
                await asyncio.sleep(0)
        _check_file_size(file.tell())
    except InputError as error:
        raise InputError(
            f"{error} This save is larger: stop the companion and copy its data directory."
        ) from error
    return file.getvalue()


def read_records(backup: bytes) -> Iterator[tuple[int, SavedProfile | SavedTable | SavedSetFile]]:
    """Yield each record with its line number."""
    _check_file_size(len(backup))
    lines = _enforce_limits(_decompress_lines(backup))
    try:
        header = Header.model_validate_json(next(lines, b""))
    except ValidationError as error:
        raise InputError("This is not a companion backup.") from error
    if header.version > VERSION:
        raise InputError("This backup is from a newer Attrition Tabletop. Upgrade, then restore it.")
    for line_number, line in enumerate(lines, 2):
        try:
            yield line_number, _RECORD_ADAPTER.validate_json(line)
        except ValidationError as error:
            raise DamagedRecordError(line_number, error) from error


def _generate_records(storage: Storage) -> Iterator[BaseModel]:
    yield Header(format=FORMAT, version=VERSION)
    table_ids = storage.tables.list_ids()
    for profile in storage.profiles.list_all():
        yield SavedProfile(
            **dict(profile),
            purchases=storage.profiles.get_purchases(profile.id),
            aliases=storage.profiles.list_aliases(profile.id),
        )
    for record in filter(None, map(storage.tables.find_record, table_ids)):
        log = [(*entry[:2], json.loads(entry.events_json)) for entry in storage.tables.read_log(record.id)]
        setup = json.loads(record.setup_json)
        yield SavedTable(id=record.id, game=record.game, touched=record.touched, setup=setup, log=log)
    for set_id, name in storage.set_files.list_keys():
        if file := storage.set_files.find(set_id, name):
            yield SavedSetFile(**file._asdict())


def _decompress_lines(backup: bytes) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(backup)) as file:
            while line := file.readline(limits.MAX_BACKUP_LINE_BYTES):
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise InputError("This is not a companion backup, or it is damaged or cut short.") from error


def _check_file_size(size_bytes: int) -> None:
    if size_bytes > limits.MAX_BACKUP_BYTES:
        raise InputError(f"A backup may be {limits.MAX_BACKUP_BYTES // limits.MEGABYTE} MB.")


def _enforce_limits(lines: Iterator[bytes]) -> Iterator[bytes]:
    total_bytes = 0
    for index, line in enumerate(lines):
        total_bytes += len(line)
        if index > limits.MAX_BACKUP_RECORDS:
            raise InputError(f"A backup may hold {limits.MAX_BACKUP_RECORDS:,} tables and profiles.")
        if len(line) >= limits.MAX_BACKUP_LINE_BYTES or total_bytes > limits.MAX_UNPACKED_BACKUP_BYTES:
            raise InputError(
                f"A backup may unpack to {limits.MAX_UNPACKED_BACKUP_BYTES // limits.MEGABYTE} MB, "
                f"and {limits.MAX_BACKUP_LINE_BYTES // limits.MEGABYTE} MB for one table."
            )
        yield line
