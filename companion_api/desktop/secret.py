"""The laptop-wide key, stored in a private file."""

import secrets
from pathlib import Path

from companion_api.common.errors import StorageError
from companion_api.common.keys import KEY_LENGTH, encode_key
from companion_api.common.ports import SecretStore
from companion_api.desktop.private_files import write_private_file


class FileSecretStore(SecretStore):
    def __init__(self, directory: Path) -> None:
        self._path = directory / "secret"
        self.value = self._path.read_text("ascii", "ignore").strip() if self._path.exists() else ""
        if len(self.value) < KEY_LENGTH:
            self.replace()

    def replace(self) -> None:
        value = encode_key(secrets.token_bytes())
        try:
            write_private_file(self._path, value.encode())
        except OSError as error:
            raise StorageError(error.strerror) from error
        self.value = value
