"""Runs every command in the documentation and the CLI help, in a directory with its input files."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from attrition_tabletop.cli import main
from benchmarks.support.server import run_server
from tests.docs.documentation import REPOSITORY_ROOT, collect_scripts, walk_commands
from tests.scanner.videos import create_video

NOT_RUN = {
    r"attrition watch 0": "needs a webcam",
    r"attrition build-app.*": "downloads packages; .ci/wheel runs it",
    r"uv tool install .*": "installs; .ci/wheel runs the installed program",
    r"pytest|bash \.ci/run": "runs these tests",
    r".*python -m training .*": "needs PyTorch and over an hour",
    r".*python -m benchmarks.*": "measures, for up to an hour",
    r"python -m attrition_tabletop\.die_table": "rewrites a file of the package",
}
PLACEHOLDERS = {"FILE...": "friday.war", "[CARDS]": "cards.xlsx"}
SAMPLE_FILES = {".war": "short.war", ".jpg": "table.jpg", ".py": "custom_strategy.py"}
OUTPUT_OPTIONS = {"-o", "--output", "--show", ">"}
COMMANDS = dict(walk_commands())


def is_runnable(line):
    return not any(re.fullmatch(pattern, line) for pattern in NOT_RUN)


@cache
def get_sample_video():
    return create_video("KH 10S\n6H QS KD")[1]


def invoke_cli(*tokens, **options):
    result = CliRunner().invoke(main, tokens, prog_name="attrition", catch_exceptions=False, **options)
    assert result.exit_code == 0, result.output
    assert result.output
    return result.stdout


def create_input_file(token):
    """Create a sample file if `token` names a missing input. Paths in `examples/` must already exist."""
    path = Path(token)
    if path.exists() or token.startswith("examples/"):
        return
    if token.endswith("/"):
        path.mkdir()
        create_input_file(f"{token}table.jpg")
    elif path.suffix in SAMPLE_FILES:
        shutil.copy(Path("examples", SAMPLE_FILES[path.suffix]), path)
    elif path.suffix in (".csv", ".xlsx"):
        invoke_cli("zones", "template", "-o", token)
    elif path.suffix in (".mp4", ".mov"):
        get_sample_video().save(path, 5, "mp4v")


def get_size_overrides(name, tokens):
    """Return options that shorten a simulation. The last occurrence of an option takes precedence."""
    if name == "attrition simulate":
        return ["--campaigns" if "--campaigns" in tokens else "--wars", "20", "--jobs", "1"]
    return ["--games", "4", "--jobs", "1"] if name == "attrition zones simulate" else []


def run_attrition(tokens):
    tokens, redirect_path = (tokens[:-2], tokens[-1]) if ">" in tokens else (tokens, None)
    name = next(name for token_count in (3, 2, 1) if (name := " ".join(tokens[:token_count])) in COMMANDS)
    command, arguments = COMMANDS[name], tokens[len(name.split()) :]
    if not arguments and (
        isinstance(command, click.Group) or any(param.required for param in command.params)
    ):
        assert "Usage" in invoke_cli(*tokens[1:], "--help")
    elif name == "attrition serve":
        command.make_context(name, list(arguments))
        # These options come last and override the documented ones, so the server stays on loopback.
        with run_server(
            Path("data"), *arguments, "--host", "127.0.0.1", "--port", "0", "--data", "data"
        ) as server:
            assert server.laptop.get("/tables").json() == []
    else:
        if overrides := get_size_overrides(name, arguments):
            command.make_context(name, list(arguments))
        stdout = invoke_cli(*tokens[1:], *overrides)
        if redirect_path:
            Path(redirect_path).write_text(stdout, "utf-8")


def run_python(tokens):
    """Run a Python command, replacing a join link among its arguments with that of a test server."""
    with ExitStack() as stack:
        arguments = [
            stack.enter_context(run_server()).link if "key=" in token else token for token in tokens[1:]
        ]
        assert subprocess.check_output([sys.executable, *arguments])


def run_command_line(line):
    if completion := re.search(r"(_ATTRITION_COMPLETE)=(\w+) attrition", line):
        assert completion[1] in invoke_cli(env={completion[1]: completion[2]})
        return
    tokens = [PLACEHOLDERS.get(token, token) for token in shlex.split(line)]
    token_pairs = list(zip(["", *tokens], tokens, strict=False))
    for previous_token, token in token_pairs:
        if previous_token not in OUTPUT_OPTIONS:
            create_input_file(token)
    assert tokens[0] in ("attrition", "python"), "Unsupported program: handle it here or add it to NOT_RUN."
    (run_attrition if tokens[0] == "attrition" else run_python)(tokens)
    assert all(
        Path(token).exists() for previous_token, token in token_pairs if previous_token in OUTPUT_OPTIONS
    )


@pytest.mark.parametrize(
    "script", [script for script in collect_scripts() if any(map(is_runnable, script))], ids="; ".join
)
def test_documented_commands_succeed(script, tmp_path, monkeypatch):
    shutil.copytree(
        REPOSITORY_ROOT / "examples", tmp_path / "examples", ignore=shutil.ignore_patterns("*.pdf")
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ATTRITION_CONFIG", str(tmp_path))
    for line in filter(is_runnable, script):
        run_command_line(line)


def test_not_run_patterns_match_documented_commands_and_modules_exist():
    lines = [line for script in collect_scripts() for line in script]
    assert [pattern for pattern in NOT_RUN if not any(re.fullmatch(pattern, line) for line in lines)] == []
    modules = re.findall(r"python -m ([a-z_.]*[a-z])", "\n".join(lines))
    assert [module for module in modules if not find_spec(module)] == []
