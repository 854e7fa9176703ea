import os
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from print.output.atomic_write import write_files


@contextmanager
def drop_root_privileges():
    """Switch to an unprivileged user, because root ignores the read-only flag."""
    with ExitStack() as exit_stack:
        if os.name == "posix" and os.geteuid() == 0:
            os.seteuid(65534)
            exit_stack.callback(os.seteuid, 0)
        yield


def test_failed_write_replaces_no_file(tmp_path):
    (tmp_path / "deck.pdf").write_bytes(b"old")
    (tmp_path / "box.pdf").mkdir()
    with pytest.raises(IsADirectoryError, match=r"box\.pdf"):
        write_files(tmp_path, {"deck.pdf": b"new", "box.pdf": b"new"})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["box.pdf", "deck.pdf"]
    assert (tmp_path / "deck.pdf").read_bytes() == b"old"


def test_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("box.pdf").write_bytes(b"old")
    Path("box.pdf").chmod(0o444)
    tmp_path.chmod(0o777)
    with (
        drop_root_privileges(),
        pytest.raises(PermissionError, match="read-only, or open in another program"),
    ):
        write_files(Path(), {"box.pdf": b"new"})
    assert [path.read_bytes() for path in Path().iterdir()] == [b"old"]
