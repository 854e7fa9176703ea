"""`attrition print zones`."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click
from click.core import ParameterSource

from attrition_tabletop.cli.house_rule_options import add_house_rule_options
from attrition_tabletop.cli.zones import cards_argument, echo_notes, encoding_option
from attrition_tabletop.errors import InputError
from attrition_tabletop.marks import MAX_ZONES_ID
from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.cards.changes import select_changed_cards
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.sheet import read_sheet
from attrition_tabletop.zones.sheet.columns import parse_number
from attrition_tabletop.zones.sheet.print_run import DEFAULT_STACK_MM, Part, PrintRun, assign_deck_colours
from print.choices import STACK_RANGE_MM
from print.cli.options import add_book_options, add_card_options, create_output_option

if TYPE_CHECKING:
    from print.options import BookOptions, CardOptions


_ONE_SIDED = "Print on one side, at actual size."


@click.command("zones")
@cards_argument
@encoding_option
@create_output_option("zones.pdf")
@click.option(
    "--part",
    type=click.Choice(get_args(Part), case_sensitive=False),
    default="all",
    show_default=True,
    help="Extras are the markers, the score track and the player aids. Shop layouts hold only cards.",
)
@click.option(
    "--deck", "decks", multiple=True, metavar="NAME", help="Print only this deck; give it for each."
)
@click.option("--only", metavar="IDS", help="Reprint single cards, one for each id listed: 3,3,21")
@click.option(
    "--changed-since",
    "earlier_cards",
    type=click.Path(path_type=Path),
    metavar="CARDS",
    help="Print only the cards that this earlier sheet lacks, or has in another form.",
)
@click.option("--plain-backs", is_flag=True, help="Leave the deck's colour and name off the backs.")
@click.option(
    "--stack",
    type=click.FloatRange(*STACK_RANGE_MM),
    default=DEFAULT_STACK_MM,
    show_default=True,
    help="The height in millimetres of one deck in a pile, for its box.",
)
@add_card_options
@add_book_options
@add_house_rule_options
def write_zones(
    cards: Path,
    encoding: str | None,
    output: Path,
    part: Part,
    decks: tuple[str, ...],
    only: str | None,
    earlier_cards: Path | None,
    plain_backs: bool,
    stack: float,
    options: CardOptions,
    book_options: BookOptions,
    rules: HouseRules,
) -> None:
    """The whole game of Zones, from a sheet of CARDS or the starter decks.

    \b
    Example:
      attrition print zones cards.xlsx -o zones.pdf --paper letter
    """
    from print.cards import save_cards
    from print.output.atomic_write import write_file
    from print.zones.kit import TITLE, create_zones_pieces, is_cards_only, render_print_run

    sheet = read_sheet(cards, encoding)
    card_set = assign_deck_colours(sheet.card_set())
    if earlier_cards:
        card_set = select_changed_cards(
            assign_deck_colours(read_sheet(earlier_cards, encoding).card_set()), card_set
        )
        if not card_set.cards:
            click.echo(f"No card has changed since {earlier_cards}, so nothing was written.")
            return
    try:
        is_reprint = only is not None or earlier_cards is not None
        run = PrintRun(_select_cards(card_set, decks, only), part, rules, is_reprint, plain_backs, stack)
        if is_cards_only(run, options):
            output = save_cards(create_zones_pieces(run, options), options, TITLE, output)
        else:
            has_edition = (
                click.get_current_context().get_parameter_source("edition") is not ParameterSource.DEFAULT
            )
            write_file(
                output,
                render_print_run(run, options, book_options if has_edition or part == "booklet" else None),
            )
    except InputError as error:
        raise InputError(f"{sheet.name}: {error}") from error
    echo_notes(sheet)
    for fault in sheet.find_deck_faults(rules):
        click.echo(f"{sheet.name}: warning: {fault}", err=True)
    instructions = {"booklet": book_options.instructions, "extras": _ONE_SIDED, "box": _ONE_SIDED}
    click.echo(f"Wrote {output}\n{instructions.get(part, options.instructions)}")


def _select_cards(card_set: CardSet, decks: tuple[str, ...], only: str | None) -> CardSet:
    if decks:
        names = {card_set.get_deck(name).name for name in decks}
        card_set = CardSet(tuple(card for card in card_set.cards if card.deck in names))
    if only is None:
        return card_set
    ids = [parse_number(word, 1, MAX_ZONES_ID) for word in re.findall(r"[^\s,;]+", only)]
    for card_id in set(ids) - {card.id for card in card_set.cards}:
        raise InputError(f"there is no card with id {card_id}")
    cards = (replace(card, copies=ids.count(card.id)) for card in card_set.cards if card.id in ids)
    return CardSet(tuple(cards))
