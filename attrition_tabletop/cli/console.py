"""Console output of text that contains suit symbols or block characters."""

import sys
from collections.abc import Iterable

import click

from attrition_tabletop.core.cards import Suit

_ASCII_TRANSLATION = str.maketrans({suit.symbol: suit.value for suit in Suit} | {"█": "#", "▌": " "})


def echo_lines(lines: Iterable[str]) -> None:
    """Print `lines`. Redirected output on Windows has an ambiguous code page, so there `Q♠` becomes `QS`."""
    text = "\n".join(lines)
    click.echo(text.translate(_ASCII_TRANSLATION) if _is_redirected_on_windows() else text)


def _is_redirected_on_windows() -> bool:
    return sys.platform == "win32" and not sys.stdout.isatty()
