"""Extraction of code blocks and shell commands from the documentation and the CLI help."""

import inspect
import re
from pathlib import Path

import click

from attrition_tabletop.cli import main

REPOSITORY_ROOT = Path(__file__).parents[2]
PAGE_PATHS = [
    REPOSITORY_ROOT / "README.md",
    REPOSITORY_ROOT / "CONTRIBUTING.md",
    *sorted((REPOSITORY_ROOT / "docs").glob("*.md")),
]
CODE_BLOCK_PATTERN = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
INLINE_COMMAND_PATTERN = re.compile(
    r"`((?:attrition|python(?! run\.py`)|uv(?! run`)|pip|bash|curl|eval|_ATTRITION_COMPLETE=\w+) [^`]+)`"
)


def find_code_blocks(page_path, *languages):
    blocks = CODE_BLOCK_PATTERN.findall(page_path.read_text("utf-8"))
    return [code for language, code in blocks if language in languages]


def walk_commands(command=main, name="attrition"):
    """Yield the full name and the Click object of `command` and of each subcommand."""
    yield name, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for child in command.list_commands(context):
            yield from walk_commands(command.get_command(context, child), f"{name} {child}")


def get_help_example(command):
    match = re.search(r"^Examples?:\n((?: .+\n?)+)", inspect.cleandoc(command.help), re.MULTILINE)
    return match and match[1]


def collect_scripts():
    """Return each distinct shell block, inline command and help example as a tuple of command lines."""
    sources = [code for path in PAGE_PATHS for code in find_code_blocks(path, "", "sh", "bash")]
    for path in PAGE_PATHS:
        sources += INLINE_COMMAND_PATTERN.findall(CODE_BLOCK_PATTERN.sub("", path.read_text("utf-8")))
    sources += [get_help_example(command) or "" for _, command in walk_commands()]
    return list(dict.fromkeys(filter(None, map(_split_commands, sources))))


def _split_commands(text):
    lines = re.split(r"\n|&&", re.sub(r"(^|\s)#.*|\\\n", " ", text))
    return tuple(
        " ".join(line.split()).removeprefix("uv run ").removeprefix("python run.py ")
        for line in lines
        if line.strip()
    )
