"""`attrition zones`: write a template, validate a sheet, simulate its decks and measure its cards."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from attrition_tabletop.cli.house_rule_options import add_house_rule_options
from attrition_tabletop.cli.simulation_options import jobs_option, open_progress_bar, seed_option
from attrition_tabletop.errors import InputError
from attrition_tabletop.messages import format_count
from attrition_tabletop.zones.cards import CardSet, Deck
from attrition_tabletop.zones.house_rules import HouseRules, validate_deck
from attrition_tabletop.zones.sheet import STARTER_SHEET, Sheet, build_template, read_sheet

cards_argument = click.argument("cards", type=click.Path(path_type=Path), default=STARTER_SHEET)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The encoding of a CSV sheet, such as cp1250. [default: detected]"
)
deck_option = click.option(
    "--deck", "names", multiple=True, metavar="NAME", help="Play only this deck; give it for each."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def _select_decks(card_set: CardSet, names: Sequence[str]) -> list[Deck]:
    return list({deck.name: deck for deck in map(card_set.get_deck, names)}.values() or card_set.decks)


def echo_notes(sheet: Sheet, err: bool = True) -> None:
    """Print the detected encoding and the sheet's notes, to stderr if `err`."""
    if sheet.decodings:
        message = f"read as {sheet.decodings[0]}; if that is wrong, give --encoding"
        click.echo(f"{sheet.name}: note: {message}", err=err)
    for note in sheet.notes:
        click.echo(f"{sheet.name}: note: {note}", err=err)


@click.group()
def zones() -> None:
    """Design and balance cards for Zones. CARDS is a CSV or XLSX sheet; without one, the starter decks.

    \b
    Example:
      attrition zones template -o cards.xlsx
      attrition zones check cards.xlsx
      attrition zones simulate cards.xlsx
      attrition print zones cards.xlsx
    """


@zones.command("template")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="zones-cards.xlsx",
    show_default=True,
    help="The file to make, ending in .xlsx or .csv. One that exists is never replaced.",
)
def write_template(output: Path) -> None:
    """Write out the starter decks, as a sheet to edit.

    \b
    Example:
      attrition zones template -o cards.csv
    """
    if output.suffix.lower() not in (".csv", ".xlsx"):
        raise InputError(f"{output}: the name must end in .xlsx or .csv")
    data = build_template(is_xlsx=output.suffix.lower() == ".xlsx")
    try:
        with output.open("xb") as file:
            file.write(data)
    except FileExistsError:
        raise InputError(
            f"{output}: it exists, and may hold your cards; choose another name with -o"
        ) from None
    click.echo(f"Wrote {output}. Edit it, then run `attrition zones check` on it.")


@zones.command("check")
@cards_argument
@encoding_option
@add_house_rule_options
@json_option
def check_sheet(cards: Path, encoding: str | None, rules: HouseRules, as_json: bool) -> None:
    """Name the row and column of each fault in a sheet, and check its decks.

    \b
    Example:
      attrition zones check cards.xlsx
    """
    sheet = read_sheet(cards, encoding)
    faults = sheet.faults + sheet.find_glyph_faults() + sheet.find_deck_faults(rules)
    decks = CardSet(tuple(sheet.cards)).decks
    if as_json:
        report = {
            "file": sheet.name,
            "detected_encoding": sheet.decodings[0].encoding if sheet.decodings else None,
            "ok": not faults,
            "cards": len(sheet.cards),
            "decks": {deck.name: deck.size for deck in decks},
            "faults": [fault._asdict() for fault in faults],
            "resolved_by_players": [card.id for card in sheet.unenforced_cards],
            "notes": [note._asdict() for note in sheet.notes],
        }
        click.echo(json.dumps(report))
    else:
        echo_notes(sheet, err=False)
    for fault in faults:
        click.echo(f"{sheet.name}: {fault}", err=True)
    if faults:
        raise SystemExit(1)
    if not as_json:
        click.echo("\n".join(_format_summary(sheet, decks)))


def _format_summary(sheet: Sheet, decks: Sequence[Deck]) -> Iterator[str]:
    for deck in decks:
        cards = [deck.cards[id] for id in deck.list_card_ids()]
        mean_cost = sum(card.cost for card in cards) / len(cards)
        type_counts = ", ".join(
            f"{count} {type}" for type, count in Counter(card.type for card in cards).most_common()
        )
        yield f"{deck.name}: {deck.size} cards ({type_counts}), mean cost {mean_cost:.1f}"
    yield f"No faults in {format_count(len(sheet.cards), 'card')} and {format_count(len(decks), 'deck')}."
    if unenforced := sheet.unenforced_cards:
        names = ", ".join(card.name for card in unenforced)
        yield f"The referee will not enforce text on {format_count(len(unenforced), 'card')}: {names}."


@zones.command("simulate")
@cards_argument
@encoding_option
@click.option(
    "--games", type=click.IntRange(min=1), default=1000, show_default=True, help="How many to play."
)
@deck_option
@click.option(
    "--against",
    type=click.Choice(["sensible", "random"]),
    default="sensible",
    show_default=True,
    help="Who faces the sensible bot.",
)
@seed_option
@jobs_option
@add_house_rule_options
@json_option
def simulate_games(
    cards: Path,
    encoding: str | None,
    games: int,
    names: tuple[str, ...],
    against: str,
    seed: int,
    jobs: int,
    rules: HouseRules,
    as_json: bool,
) -> None:
    """Play bots against each other, and report each deck's and card's win rate.

    \b
    Example:
      attrition zones simulate cards.xlsx --games 5000 --seed 7
    """
    from attrition_tabletop.zones.balance.simulation_report import build_balance_report, format_balance_report
    from attrition_tabletop.zones.bots import BOTS, sensible_bot
    from attrition_tabletop.zones.simulation import simulate

    sheet = read_sheet(cards, encoding)
    card_set = sheet.card_set()
    echo_notes(sheet)
    try:
        decks = _select_decks(card_set, names)
        with open_progress_bar(games, "Games") as advance:
            tally = simulate(decks, games, seed, rules, (sensible_bot, BOTS[against]), jobs, advance)
    except InputError as error:
        raise InputError(f"{cards}: {error}") from error
    if as_json:
        click.echo(json.dumps({**build_balance_report(tally, decks), "seed": seed, "against": against}))
    else:
        click.echo("\n".join(format_balance_report(tally, decks, is_against_random=against == "random")))


@zones.command("balance")
@cards_argument
@encoding_option
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=4000,
    show_default=True,
    help="The pairs of games for each card. One pair measures all cards of two decks.",
)
@deck_option
@click.option(
    "--compare",
    "earlier_cards",
    type=click.Path(path_type=Path),
    metavar="CARDS",
    help="An earlier version of the sheet, to show what the changes did.",
)
@click.option(
    "--html",
    "html_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write a report with plots.",
)
@seed_option
@jobs_option
@add_house_rule_options
@json_option
def measure_balance(
    cards: Path,
    encoding: str | None,
    games: int,
    names: tuple[str, ...],
    earlier_cards: Path | None,
    html_path: Path | None,
    seed: int,
    jobs: int,
    rules: HouseRules,
    as_json: bool,
) -> None:
    """Measure each card's effect on the win rate, and name the cards that are too strong.

    \b
    Example:
      attrition zones balance cards.xlsx --games 2 --html balance.html
    """
    from attrition_tabletop.zones.balance.analysis import AnalysisPlan
    from attrition_tabletop.zones.balance.analysis_report import build_analysis_json, format_analysis
    from attrition_tabletop.zones.balance.html_report import render_html_report

    if html_path and html_path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{html_path}: the name must end in .html")
    if html_path and not html_path.parent.is_dir():
        raise InputError(f"{html_path}: its directory does not exist")
    sheet = read_sheet(cards, encoding)
    card_set = sheet.card_set()
    echo_notes(sheet)
    earlier_decks = _read_earlier_decks(earlier_cards, encoding, names, rules) if earlier_cards else None
    try:
        plan = AnalysisPlan(_select_decks(card_set, names), games, seed, rules, earlier_decks, jobs)
        with open_progress_bar(plan.total_pair_count, "Pairs of games") as advance:
            analysis = plan.run(advance)
    except InputError as error:
        raise InputError(f"{cards}: {error}") from error
    click.echo(json.dumps(build_analysis_json(analysis)) if as_json else "\n".join(format_analysis(analysis)))
    if html_path:
        html_path.write_text(render_html_report(analysis, cards.name), encoding="utf-8")
        click.echo(f"Wrote {html_path}", err=True)


def _read_earlier_decks(
    path: Path, encoding: str | None, names: Sequence[str], rules: HouseRules
) -> list[Deck]:
    card_set = read_sheet(path, encoding).card_set()
    try:
        return [validate_deck(deck, rules) for deck in _select_decks(card_set, names)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
