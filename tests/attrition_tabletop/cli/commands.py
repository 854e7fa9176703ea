"""Runs the `attrition` commands in this process."""

from click.testing import CliRunner

from attrition_tabletop.cli import main


def run_simulate(*arguments):
    return CliRunner().invoke(main, ["simulate", "--jobs", "1", *map(str, arguments)])
