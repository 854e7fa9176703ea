"""`attrition replay`: validate War records and print their Chronicles."""

import json
import textwrap
from collections.abc import Iterator

import click

from attrition_tabletop.chronicle import chronicle, next_step
from attrition_tabletop.cli.console import echo_lines
from attrition_tabletop.cli.war_files import generate_wars
from attrition_tabletop.messages import format_count
from attrition_tabletop.rules_text import describe_rules
from attrition_tabletop.war import UNSEEN, War

LINE_WIDTH_COLUMNS = 100


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per War, on one line.")
@click.option("--math", "show_math", is_flag=True, help="Show the Combat Math of every comparison.")
def replay(files: tuple[str, ...], as_json: bool, show_math: bool) -> None:
    """Check War records and print each Chronicle.

    A record has one turn per line, its cards in the order they were shown:

    \b
      KH 10S              # Black loses the Clash and concedes
      6H QS KD            # Red challenges and rescues the Six
      9D 9C 4H JS 7D ?    # a Battle: the champions, then the loser's hidden cards
      4D JC ...           # this last turn is still open

    \b
    Example:
      attrition replay friday.war --math
    """
    for file, title, war in generate_wars(files):
        echo_lines(
            [json.dumps(_build_summary(file, war))] if as_json else _format_chronicle(title, war, show_math)
        )


def _build_summary(file: str, war: War) -> dict[str, object]:
    outcome = war.outcome
    return {
        "file": file,
        "finished": war.finished,
        "winner": outcome and outcome.winner,
        "margin": outcome.margin if outcome else 0,
        "ending": outcome and outcome.ending,
        "turns": len(war.turns),
        "decks": war.decks._asdict(),
        "boneyard": [card.code if card else UNSEEN for card in war.boneyard],
    }


def _format_chronicle(title: str, war: War, show_math: bool) -> Iterator[str]:
    yield click.style(title, bold=True)
    if house_rules := "; ".join(describe_rules(war.rules)):
        yield f"House rules: {house_rules}."
    if war == War(rules=war.rules):
        yield "The record is empty: it has no turns."
    elif war.history or war.turn.cards:
        yield click.style("Turn  Red Black", dim=True)
    for entry in chronicle(war):
        if entry.kind == "result":
            continue
        prefix = f"{entry.number or '':>4} {entry.decks.red:>4} {entry.decks.black:>5}  "
        yield _wrap_with_prefix(prefix, entry.text)
        if show_math:
            indent = " " * (len(prefix) + 2)
            yield from (click.style(indent + step.math.text, dim=True) for step in entry.steps if step.math)
    if war.boneyard:
        cards = [card.symbol for card in sorted(war.dead)] + [UNSEEN] * sum(war.unknown)
        yield _wrap_with_prefix(f"Boneyard, {format_count(len(cards), 'card')}: ", " ".join(cards))
    yield click.style(next_step(war) if war.outcome else f"The War is not over. {next_step(war)}", bold=True)
    yield ""


def _wrap_with_prefix(prefix: str, text: str) -> str:
    if len(prefix) + len(text) <= LINE_WIDTH_COLUMNS:
        return prefix + text
    return textwrap.fill(text, LINE_WIDTH_COLUMNS, initial_indent=prefix, subsequent_indent=" " * len(prefix))
