"""Small files that only their owner may read: the secret and the certificate's key."""

import os
import tempfile
from pathlib import Path


def write_private_file(path: Path, content: bytes) -> None:
    """Replace the file atomically, so that a crash leaves the old one or the new one."""
    with tempfile.TemporaryDirectory(dir=path.parent) as directory:
        temporary_path = Path(directory, path.name)
        temporary_path.touch(0o600)
        with temporary_path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
