"""Atomic file writes: a failed run leaves the existing files unchanged."""

import errno
import logging
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

_logger = logging.getLogger(__name__)


def write_file(path: Path, data: bytes) -> None:
    write_files(path.parent, {path.name: data})


def write_files(directory: Path, files: Mapping[str, bytes]) -> None:
    """Write all `files` to temporary files in `directory`, and only then rename them to their targets."""
    temporary_paths: dict[Path, Path] = {}
    target = directory
    try:
        if directory.is_file():
            raise NotADirectoryError(errno.ENOTDIR, "expected a directory, but it is a file")
        directory.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            target = directory / name
            _require_writable(target)
            if target.exists() and not target.is_file():
                # A pipe or a device is written to, not replaced.
                target.write_bytes(data)
                continue
            temporary_paths[target] = target.resolve().with_name(f".{secrets.token_hex(8)}.part")
            temporary_paths[target].write_bytes(data)
        for target, temporary_path in temporary_paths.items():
            with _translate_permission_error():
                temporary_path.replace(target.resolve())
            _logger.debug("Wrote %s", target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(target)) from error
    finally:
        for temporary_path in temporary_paths.values():
            with suppress(OSError):
                temporary_path.unlink()


def _require_writable(target: Path) -> None:
    if target.is_dir():
        raise IsADirectoryError(errno.EISDIR, "expected a file, but it is a directory")
    # On Windows, `nul.pdf` and `con.pdf` can be devices, which would discard the data.
    if target.suffix and target.is_char_device():
        raise OSError(errno.EINVAL, "the name is reserved for a device: choose another")
    if target.is_file():
        # A rename ignores the read-only flag, and on Windows a locked file would fail it partway through.
        with _translate_permission_error():
            target.open("r+b").close()


@contextmanager
def _translate_permission_error() -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise PermissionError(error.errno, "it is read-only, or open in another program") from error
