"""The laptop's implementation of the ports, on one data directory."""

from contextlib import ExitStack
from pathlib import Path
from typing import Self

from attrition_tabletop.errors import InputError
from companion_api.application import Application
from companion_api.common.limits import BACKGROUND_CORE_COUNT
from companion_api.desktop.executor import BoundedExecutor
from companion_api.desktop.secret import FileSecretStore
from companion_api.pdf_renderer import ReportLabRenderer
from companion_api.storage.sqlite_storage import SqliteStorage


class DesktopHost:
    def __init__(self, data_directory: Path, *, should_recover: bool = False) -> None:
        self.data_directory = data_directory
        try:
            with ExitStack() as on_failure:
                data_directory.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.storage = SqliteStorage(data_directory, should_recover=should_recover)
                on_failure.callback(self.storage.close)
                self.application = Application(
                    self.storage,
                    FileSecretStore(data_directory),
                    BoundedExecutor(max(2, BACKGROUND_CORE_COUNT)),
                    # More threads would only contend for the interpreter lock.
                    frame_executor=BoundedExecutor(1),
                    pdf_renderer=ReportLabRenderer(),
                )
                on_failure.pop_all()
        except OSError as error:
            cause = error.strerror or error.__cause__
            raise InputError(
                f"{data_directory}: cannot keep data here ({cause}). Choose another directory with --data."
            ) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.storage.close()
