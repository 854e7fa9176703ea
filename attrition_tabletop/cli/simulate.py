"""`attrition simulate`: many Wars, Campaigns or a round-robin between strategies."""

import json
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import click

from attrition_tabletop.campaign import CHAPTERS, Orders
from attrition_tabletop.cli.console import echo_lines
from attrition_tabletop.cli.rule_comparison_report import build_comparison_summary, format_comparison
from attrition_tabletop.cli.simulation_json import build_summary
from attrition_tabletop.cli.simulation_options import jobs_option, open_progress_bar, seed_option
from attrition_tabletop.cli.simulation_report import format_match_tables, format_round_robin_tables
from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.errors import InputError
from attrition_tabletop.messages import format_count
from attrition_tabletop.rules_text import describe_rules, parse_rules
from attrition_tabletop.simulation import simulate as run_simulation
from attrition_tabletop.simulation.rule_comparison import DEFAULT_SKILLED_STRATEGY, measure_rules
from attrition_tabletop.simulation.standings import Pair, compute_standings
from attrition_tabletop.simulation.strategy_loader import is_engine, load_strategy
from attrition_tabletop.simulation.tally import Tally

DEFAULT_RED, DEFAULT_BLACK = "marcel", "matthias"
DEFAULT_WAR_COUNT, DEFAULT_CAMPAIGN_COUNT = 10_000, 3_000
ENGINE_COUNT_DIVISOR = 50
"""With the engine, the default counts are this many times smaller."""
GAME_COUNT_TYPE = click.IntRange(min=1)
SEED_STEP = 1_000_003
"""The seed offset between round-robin pairs, or rule sets, which makes their results independent."""
TERMINAL_PATH = Path("-")
CHART_SUFFIXES = (".png", ".svg", ".pdf")


def _validate_chart_path(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    """Reject an unusable chart path before the simulation starts."""
    if path and path != TERMINAL_PATH:
        if path.suffix.lower() not in CHART_SUFFIXES:
            raise click.BadParameter(f"{path}: a chart's name ends in {', '.join(CHART_SUFFIXES)}")
        if not path.parent.is_dir():
            raise click.BadParameter(f"there is no directory {path.parent}")
    return path


def _parse_rules_option(_context: click.Context, _option: click.Parameter, text: str | None) -> Rules | None:
    try:
        return None if text is None else parse_rules(text)
    except InputError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.option(
    "--wars",
    type=GAME_COUNT_TYPE,
    metavar="N",
    help=f"How many Wars each pair plays.  [default: {DEFAULT_WAR_COUNT}, "
    f"or {DEFAULT_WAR_COUNT // ENGINE_COUNT_DIVISOR} with the engine]",
)
@click.option("--campaigns", type=GAME_COUNT_TYPE, metavar="N", help="Play this many Campaigns instead.")
@click.option("--red", metavar="S", help=f"Red's strategy.  [default: {DEFAULT_RED}]")
@click.option("--black", metavar="S", help=f"Black's strategy.  [default: {DEFAULT_BLACK}]")
@click.option("--round-robin", is_flag=True, help="Play every pair of entrants.")
@click.option(
    "--entrant",
    "entrants",
    metavar="S",
    multiple=True,
    help="One entrant of the round-robin. Give none for the five commanders, or one to add it to them.",
)
@click.option(
    "--chapter", type=click.IntRange(1, len(CHAPTERS)), metavar="N", help="Use this chapter's modifiers."
)
@click.option("--limited-reserves", is_flag=True, help="Five Challenges each for a whole Campaign.")
@click.option("--fog-of-war", is_flag=True, help="Strategies cannot see the Boneyard.")
@click.option("--total-war", is_flag=True, help="The sum of the margins decides a Campaign.")
@click.option("--solo", is_flag=True, help="As in solo play, Limited Reserves applies only to Red.")
@click.option(
    "--rules",
    default="standard",
    callback=_parse_rules_option,
    metavar="RULES",
    help="Change the rules.  [default: standard]",
)
@click.option(
    "--compare",
    "other_rules",
    callback=_parse_rules_option,
    metavar="RULES",
    help="Compare --rules with these: length, ties, comebacks and how much skill matters.",
)
@click.option(
    "--skilled",
    metavar="S",
    help=f"The strategy by which --compare measures skill.  [default: {DEFAULT_SKILLED_STRATEGY}]",
)
@seed_option
@jobs_option
@click.option(
    "--chart",
    is_flag=False,
    flag_value=str(TERMINAL_PATH),
    type=click.Path(dir_okay=False, writable=True, allow_dash=True, path_type=Path),
    callback=_validate_chart_path,
    metavar="[FILE]",
    help="Chart the wins, lengths and margins: in the terminal, or in a PNG, SVG or PDF file.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per pair, on one line.")
def simulate(
    *,
    wars: int | None,
    campaigns: int | None,
    red: str | None,
    black: str | None,
    round_robin: bool,
    entrants: tuple[str, ...],
    chapter: int | None,
    limited_reserves: bool,
    fog_of_war: bool,
    total_war: bool,
    solo: bool,
    rules: Rules,
    other_rules: Rules | None,
    skilled: str | None,
    seed: int,
    jobs: int,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Play many Wars between strategies, and report with 95 % confidence intervals.

    A strategy S is marcel, matthias, bastien, edmund, lorenzo, random:RATE, engine, engine:LEVEL (1 to 4),
    or FILE.py with a function strategy(situation). FILE.py:NAME picks another function.

    \b
    RULES is `standard`, or any of these, separated by commas:
      layer-size=3  two-beats-ace=yes  lowest-rank=2  reserve-count=5  war-count=3

    \b
    Examples:
      attrition simulate --wars 20000 --red edmund --black random:0.2 --chart
      attrition simulate --campaigns 2000 --chapter 4 --red mine.py --black lorenzo --solo
      attrition simulate --round-robin --chart standings.png
      attrition simulate --compare layer-size=2,lowest-rank=7
    """
    chapter_orders = CHAPTERS[chapter - 1].orders if chapter else Orders()
    orders = Orders(
        limited_reserves or chapter_orders.limited_reserves,
        fog_of_war or chapter_orders.fog_of_war,
        total_war or chapter_orders.total_war,
    )
    round_robin = round_robin or bool(entrants)
    if wars and campaigns:
        raise click.UsageError("give --wars or --campaigns, not both")
    if round_robin and (red or black or solo):
        raise click.UsageError("a round-robin has no --red, --black or --solo: name each side with --entrant")
    if other_rules and (round_robin or solo or chart):
        raise click.UsageError("--compare has no --round-robin, --entrant, --solo or --chart")
    if skilled and not other_rules:
        raise click.UsageError("--skilled needs --compare")
    rule_sets = (rules, other_rules) if other_rules else (rules,)
    has_custom_length = any(each.war_count != STANDARD_RULES.war_count for each in rule_sets)
    if wars and has_custom_length:
        raise click.UsageError("war-count is the length of a Campaign: give --campaigns, not --wars")
    if not orders.limited_reserves and any(
        each.reserve_count != STANDARD_RULES.reserve_count for each in rule_sets
    ):
        raise click.UsageError("reserve-count applies only with --limited-reserves")
    pairs = (
        _build_round_robin_pairs(entrants) if round_robin else [(red or DEFAULT_RED, black or DEFAULT_BLACK)]
    )
    skilled = skilled or DEFAULT_SKILLED_STRATEGY
    names = [*dict.fromkeys(name for pair in pairs for name in pair), skilled]
    for name in names:
        load_strategy(name)
    divisor = ENGINE_COUNT_DIVISOR if any(map(is_engine, names)) else 1
    if not wars and (orders.limited_reserves or orders.total_war or has_custom_length):
        campaigns = campaigns or DEFAULT_CAMPAIGN_COUNT // divisor
    game_count = campaigns or wars or DEFAULT_WAR_COUNT // divisor

    if other_rules:
        match = _Match(pairs[0], game_count, bool(campaigns), orders, seed, jobs)
        _compare_rules(match, rule_sets, skilled, as_json)
        return

    with open_progress_bar(game_count * len(pairs), "Campaigns" if campaigns else "Wars") as advance:
        results = {
            pair: run_simulation(
                *pair,
                game_count,
                campaigns=bool(campaigns),
                orders=orders,
                rules=rules,
                solo=solo,
                seed=seed + index * SEED_STEP,
                jobs=jobs,
                progress=advance,
            )
            for index, pair in enumerate(pairs)
        }
    count_text = format_count(game_count, "Campaign" if campaigns else "War")
    description = (
        f"Round-robin: {count_text} a pair" if round_robin else f"{' against '.join(pairs[0])}: {count_text}"
    )
    title = ", ".join([description, str(orders), *describe_rules(rules), f"seed {seed}"])
    if as_json:
        echo_lines(
            json.dumps(build_summary(pair, tally, orders, rules, seed)) for pair, tally in results.items()
        )
    elif round_robin:
        echo_lines([title, *format_round_robin_tables(compute_standings(results), chart == TERMINAL_PATH)])
    else:
        echo_lines([title, *format_match_tables(pairs[0], results[pairs[0]], chart == TERMINAL_PATH)])
    if chart and chart != TERMINAL_PATH:
        _save_chart(chart, title, results, round_robin)


class _Match(NamedTuple):
    pair: Pair
    game_count: int
    plays_campaigns: bool
    orders: Orders
    seed: int
    jobs: int


def _compare_rules(match: _Match, rule_sets: Sequence[Rules], skilled: str, as_json: bool) -> None:
    (red, black), noun = match.pair, "Campaign" if match.plays_campaigns else "War"
    with open_progress_bar(2 * len(rule_sets) * match.game_count, f"{noun}s") as advance:
        results = [
            measure_rules(
                rules,
                red,
                black,
                match.game_count,
                skilled=skilled,
                campaigns=match.plays_campaigns,
                orders=match.orders,
                seed=match.seed + index * SEED_STEP,
                jobs=match.jobs,
                progress=advance,
            )
            for index, rules in enumerate(rule_sets)
        ]
    if as_json:
        settings = {"red": red, "black": black, "skilled": skilled, "seed": match.seed}
        games = {"modifiers": match.orders.names, f"{noun.lower()}s": match.game_count}
        echo_lines([json.dumps({**settings, **games, **build_comparison_summary(rule_sets, results)})])
    else:
        count_text = format_count(match.game_count, noun)
        title = f"{red} against {black}: {count_text} a rule set, {match.orders}, seed {match.seed}"
        echo_lines([title, *format_comparison(rule_sets, results, skilled)])


def _build_round_robin_pairs(entrants: tuple[str, ...]) -> list[Pair]:
    """Return every pair of entrants. A single entrant joins the commanders; several replace them."""
    names = dict.fromkeys(name.lower() if name.lower() in COMMANDERS else name for name in entrants)
    return list(combinations(names if len(names) > 1 else names | COMMANDERS, 2))


def _save_chart(path: Path, title: str, results: dict[Pair, Tally], is_round_robin: bool) -> None:
    # matplotlib is slow to import, and most runs save no chart.
    from attrition_tabletop.cli.simulation_chart import save_match_chart, save_round_robin_chart

    if is_round_robin:
        save_round_robin_chart(path, title, compute_standings(results))
    else:
        ((pair, tally),) = results.items()
        save_match_chart(path, title, pair, tally)
    click.echo(f"Wrote {path}", err=True)
