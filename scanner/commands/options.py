"""Options that `scan` and `watch` share."""

import click

from attrition_tabletop.core.indices import IndexConvention

indices_option = click.option(
    "--indices",
    type=click.Choice(IndexConvention, case_sensitive=False),
    help="The letters on the deck's court cards. By default they are inferred from the cards in view.",
)
