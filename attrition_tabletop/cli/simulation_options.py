"""Command-line options and the progress bar shared by both games' simulators."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

seed_option = click.option(
    "--seed", type=int, default=1, show_default=True, help="The same seed always gives the same result."
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=lambda: os.process_cpu_count() or 1,
    show_default="all cores",
    help="How many processes to use. It never changes the result.",
)


@contextmanager
def open_progress_bar(total: int, label: str) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances the bar by a number of games. The bar is drawn only on a terminal."""
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=total, label=label, file=sys.stderr, hidden=is_hidden, show_pos=True
    ) as bar:
        yield bar.update
