"""Reading of the War records that a command is given."""

from collections.abc import Iterable, Iterator

import click

from attrition_tabletop.errors import InputError
from attrition_tabletop.notation import load_wars
from attrition_tabletop.war import War


def generate_wars(files: Iterable[str]) -> Iterator[tuple[str, str, War]]:
    """Yield the file, a title and the War of each record.

    A file that cannot be read is reported on stderr, and makes the command exit with status 1 at the end.
    """
    has_failed = False
    for file in files:
        try:
            wars = load_wars(file)
        except (InputError, OSError) as error:
            cause = f"{file}: {error.strerror}" if isinstance(error, OSError) else error
            click.echo(f"Error: {cause}", err=True)
            has_failed = True
            continue
        for number, war in enumerate(wars, 1):
            yield file, click.format_filename(file) + (f", War {number}" if len(wars) > 1 else ""), war
    if has_failed:
        raise SystemExit(1)
