"""The `--verbose` option."""

import click

LOGGER_NAMES = ("attrition_tabletop", "companion_api", "print", "scanner")


def _enable_debug_logging(_context: click.Context, _option: click.Parameter, is_verbose: bool) -> None:
    if is_verbose:
        import logging  # Imported here, because it would slow every command's start.

        logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        for name in LOGGER_NAMES:
            logging.getLogger(name).setLevel(logging.DEBUG)


verbose_option = click.option(
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_enable_debug_logging,
    help="Log details to stderr.",
)
