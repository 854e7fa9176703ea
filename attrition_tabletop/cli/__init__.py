"""The `attrition` command. A subcommand's module is imported only when it is called."""

import io
import sys
from importlib import import_module

import click

from attrition_tabletop.cli.verbosity import verbose_option
from attrition_tabletop.errors import InputError

COMMANDS = {
    "serve": ("companion_api.desktop.command:serve", "Start the companion for the phones at the table."),
    "build-app": ("companion_api.app_builder.command:build_app", "Build the offline app for one phone."),
    "print": ("print.cli.commands:print_group", "Make PDFs: the deck, the booklet, order sheets."),
    "scan": ("scanner.commands.scan:scan", "Name the face-up cards in photos."),
    "watch": ("scanner.commands.watch:watch", "Follow a filmed War and write it down."),
    "replay": ("attrition_tabletop.cli.replay:replay", "Check War records and print each Chronicle."),
    "review": ("attrition_tabletop.cli.review:review", "Rate each Challenge decision of recorded Wars."),
    "simulate": ("attrition_tabletop.cli.simulate:simulate", "Play many Wars between strategies."),
    "zones": ("attrition_tabletop.cli.zones:zones", "Design and balance cards for Zones."),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name][0].partition(":")
        command: click.Command = getattr(import_module(module), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.exceptions.NoArgsIsHelpError:
            raise
        except click.UsageError as error:
            # Without a context, click prints only the cause, on one line.
            raise click.UsageError(" ".join(error.format_message().split())) from error
        except InputError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            prefix = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{prefix}{error.strerror or error}") from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="attrition-tabletop")
@verbose_option
def main() -> None:
    """Print, scan and track the card game Attrition.

    \b
    Example:
      attrition serve
    """
    # On Windows, redirected output defaults to a legacy code page, which lacks most scripts.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
