"""The real `attrition serve`, as a separate process on 127.0.0.1."""

import re
import ssl
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2


def build_serve_command(data_directory: Path, *options: object, port: int = 0) -> list[str]:
    program = [sys.executable, "-m", "attrition_tabletop", "serve"]
    return [
        *program,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--data",
        str(data_directory),
        *map(str, options),
    ]


class Server:
    """`laptop` and `phone` are HTTP clients that send the secret. Their paths start after /api."""

    def __init__(self, data_directory: Path, *options: object) -> None:
        self.data_directory, self.options, self.port = data_directory, options, 0
        self.stderr_path = data_directory.with_name(f"{data_directory.name}.stderr")
        self.start()

    def start(self) -> None:
        with self.stderr_path.open("ab") as stderr:
            command = build_serve_command(self.data_directory, *self.options, port=self.port)
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, encoding="utf-8")
        assert self.process.stdout
        self.startup_output = ""
        while "Ctrl+C" not in self.startup_output:
            line = self.process.stdout.readline()
            assert line, self.stderr_path.read_text()
            self.startup_output += line
        match = re.search(r"(http://\S+:(\d+)/\S+key=(\w+))", self.startup_output)
        assert match, self.startup_output
        self.link, self.port, self.secret = match[1], int(match[2]), match[3]
        self.laptop, self.phone = self.create_client(), self.create_client(is_phone=True)

    def create_client(self, is_phone: bool = False) -> httpx2.Client:
        is_self_signed = is_phone and "--cert" not in self.options
        return httpx2.Client(
            base_url=f"http{'s' * is_phone}://127.0.0.1:{self.port + is_phone}/api",
            headers={"Authorization": f"Bearer {self.secret}"},
            verify=is_self_signed
            and ssl.create_default_context(cafile=self.data_directory / "certificate.pem"),
            timeout=60,
            trust_env=False,
        )

    def build_page_link(self, path: str = "/", host: str | None = None) -> str:
        """Return the laptop's link or, with a `host` name, a phone's."""
        origin = f"https://{host}:{self.port + 1}" if host else f"http://127.0.0.1:{self.port}"
        return f"{origin}/#{path}?key={self.secret}"

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()
        self.laptop.close()
        self.phone.close()

    def restart(self) -> None:
        self.kill()
        self.start()


@contextmanager
def run_server(data_directory: Path | None = None, *options: str) -> Iterator[Server]:
    """Run a server on `data_directory`, or on an empty temporary directory, and kill it on exit."""
    with tempfile.TemporaryDirectory() as temporary_directory:
        server = Server(data_directory or Path(temporary_directory, "data"), *options)
        try:
            yield server
        finally:
            server.kill()
