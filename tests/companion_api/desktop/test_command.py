"""`attrition serve`: its output, its certificate, and its startup errors."""

import signal
import socket
import sqlite3
import sys

import numpy as np
import pytest
import zxingcpp
from click.testing import CliRunner

from attrition_tabletop.cli import main
from attrition_tabletop.errors import InputError
from benchmarks.support.server import Server
from benchmarks.support.table_client import TableClient, open_event_stream
from companion_api.desktop.certificate import ensure_certificate
from companion_api.desktop.terminal import HALF_BLOCKS
from companion_api.storage.database import FILE_NAME, open_database


def get_startup_error(data_directory, *options):
    result = CliRunner().invoke(
        main, ["serve", "--host", "127.0.0.1", "--data", str(data_directory), *map(str, options)]
    )
    assert result.exit_code != 0
    (line,) = result.stderr.splitlines()
    return line


def test_terminal_qr_code_encodes_the_phone_link(shared_server):
    modules_by_block = {block: pair for pair, block in HALF_BLOCKS.items()}
    lines = [line for line in shared_server.startup_output.splitlines() if set(line) & set("▀▄█")]
    modules = np.array(
        [[modules_by_block[block][half] for block in line] for line in lines for half in (0, 1)]
    )
    image = np.kron(~np.pad(modules, 4), np.full((6, 6), 255)).astype(np.uint8)
    link = f"https://127.0.0.1:{shared_server.port + 1}/#/?key={shared_server.secret}"
    assert zxingcpp.read_barcode(image).text == link
    assert link in shared_server.startup_output


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM])
def test_signal_stops_the_server_cleanly_with_open_connections(server, stop_signal):
    with (
        socket.create_connection(("127.0.0.1", server.port + 1)),
        open_event_stream(server.phone, TableClient.open_campaign(server.phone).id) as stream,
    ):
        next(stream)
        server.process.send_signal(stop_signal)
        assert server.process.wait(20) == 0
    assert [path.name for path in server.data_directory.glob("*.db*")] == ["companion.db"]


@pytest.mark.parametrize("port_offset", [0, 1])
def test_port_in_use_is_reported(tmp_path, port_offset):
    with socket.create_server(("127.0.0.1", 0)) as occupied_socket:
        assert "is in use" in get_startup_error(
            tmp_path, "--port", occupied_socket.getsockname()[1] - port_offset
        )


def test_second_server_on_the_same_data_directory_is_rejected(shared_server):
    assert "another companion is using this data" in get_startup_error(
        shared_server.data_directory, "--port", 0
    )
    assert TableClient.open_campaign(shared_server.phone).play_moves("KH").snapshot["revision"] == 1


def test_uncreatable_data_directory_is_reported(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another directory with --data" in get_startup_error(
        tmp_path / "file" / "data", "--port", 0
    )


def test_read_only_database_is_reported(tmp_path, monkeypatch):
    open_database(tmp_path / FILE_NAME).close()
    # File modes do not restrict the root user, so the connection is opened read-only instead.
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
    )
    with pytest.raises(InputError, match="cannot write here"):
        open_database(tmp_path / FILE_NAME)


@pytest.mark.parametrize("code_page", ["cp1252", "cp437"])
def test_server_starts_with_redirected_output_in_a_windows_code_page(tmp_path, monkeypatch, code_page):
    monkeypatch.setenv("PYTHONIOENCODING", code_page)
    server = Server(tmp_path / "Zoë's [bold] 数据 #1 100%")
    try:
        assert TableClient.open_campaign(server.phone).play_moves("KH").snapshot["revision"] == 1
    finally:
        server.kill()
    assert f"Saved in {server.data_directory}" in server.startup_output
    assert "█" in server.startup_output
    assert "\x1b" not in server.startup_output


def test_link_uses_the_host_name_of_a_given_certificate(tmp_path):
    pem = ensure_certificate(tmp_path, ["laptop.test"])
    server = Server(tmp_path / "data", "--cert", pem, "--key", pem)
    try:
        invitation = server.phone.get("/invitation").json()
    finally:
        server.kill()
    assert invitation["links"][0]["url"].startswith("https://laptop.test:")
    assert invitation["advice"] is None


def test_invalid_certificate_file_is_named_in_the_error(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    assert "notes.txt: --cert and --key must be" in get_startup_error(
        tmp_path, "--cert", tmp_path / "notes.txt"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_secret_and_private_key_are_readable_only_by_the_owner(shared_server):
    assert {
        (shared_server.data_directory / name).stat().st_mode & 0o77 for name in ("secret", "certificate.pem")
    } == {0}
