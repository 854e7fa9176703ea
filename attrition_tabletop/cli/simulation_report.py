"""A simulation's results as text tables, with optional bar charts."""

from collections import Counter
from collections.abc import Mapping, Sequence

from attrition_tabletop.core.cards import BLACK, RED, Side
from attrition_tabletop.core.notes import Ending
from attrition_tabletop.intervals import estimate_mean, wilson
from attrition_tabletop.simulation.standings import Pair, Standing
from attrition_tabletop.simulation.tally import Tally

BAR_WIDTH_COLUMNS = 48
_ENDING_LABELS = {Ending.EXHAUSTION: "An army ran out", Ending.ATTRITION: "Attrition", Ending.TIE: "True tie"}
Lines = list[str]


def group_counts(pair: Pair, tally: Tally) -> dict[str, dict[str, int]]:
    """Return the counts that are shown as rates, grouped by heading."""
    names = _label_sides(pair)

    def label_winners(winners: Counter[Side | None], tie_label: str) -> dict[str, int]:
        return {names[RED]: winners[RED], names[BLACK]: winners[BLACK], tie_label: winners[None]}

    campaigns = {"Campaigns won": label_winners(tally.campaign_winners, "Drawn")} if tally.campaigns else {}
    endings = {name: tally.endings[ending] for ending, name in _ENDING_LABELS.items()}
    return {**campaigns, "Wars won": label_winners(tally.winners, "Tied"), "Endings": endings}


def format_match_tables(pair: Pair, tally: Tally, show_bars: bool) -> Lines:
    lines = [
        line
        for title, counts in group_counts(pair, tally).items()
        for line in _format_rate_table(title, counts, show_bars)
    ]
    lines += format_table(
        ("A War", "Mean", "95 % interval", "Range"),
        [_format_mean_row("Turns", tally.turns, ""), _format_mean_row("Red's margin", tally.margins, "+")],
    )
    challenge_rows = [_format_challenge_row(name, tally, side) for side, name in _label_sides(pair).items()]
    lines += format_table(("Challenges", "A War", "Rescues"), challenge_rows)
    if show_bars:
        lines += _format_histogram("Turns", tally.turns, "") + _format_histogram(
            "Red's margin", tally.margins, "+"
        )
    return lines


def format_round_robin_tables(standings: Sequence[Standing], show_bars: bool) -> Lines:
    names = [standing.name for standing in standings]
    pair_rows, overall_rows = [], []
    for standing in standings:
        name, wins, game_count, challenges = standing
        games_per_pair = game_count / len(wins)
        pair_rows.append(
            (
                name,
                *(
                    format_percent(wins[opponent] / games_per_pair) if opponent in wins else "-"
                    for opponent in names
                ),
            )
        )
        bar = _format_bar(standing.win_count / game_count) if show_bars else ""
        overall_rows.append((name, *_format_rate(standing.win_count, game_count), f"{challenges:.2f}", bar))
    return [
        *format_table(("Wins against", *names), pair_rows),
        *format_table(("Overall", "Won", "95 % interval", "Challenges a War", ""), overall_rows),
    ]


def _label_sides(pair: Pair) -> dict[Side, str]:
    return {side: f"{side.label}, {name}" for side, name in zip(Side, pair, strict=True)}


def format_percent(fraction: float) -> str:
    return f"{100 * fraction:.1f} %"


def _format_rate(hits: int, trials: int) -> tuple[str, str]:
    low, high = wilson(hits, trials)
    return format_percent(hits / trials), f"{100 * low:.1f} to {format_percent(high)}"


def _format_rate_table(title: str, counts: Mapping[str, int], show_bars: bool) -> Lines:
    total = sum(counts.values())
    rows = [
        (name, f"{count:,}", *_format_rate(count, total), _format_bar(count / total) if show_bars else "")
        for name, count in counts.items()
    ]
    return format_table((title, "Count", "Rate", "95 % interval", ""), rows)


def _format_mean_row(title: str, counts: Counter[int], sign_option: str) -> tuple[str, ...]:
    mean, half_width = estimate_mean(counts)
    interval = f"{mean - half_width:{sign_option}.2f} to {mean + half_width:{sign_option}.2f}"
    return (
        title,
        f"{mean:{sign_option}.2f}",
        interval,
        f"{min(counts):{sign_option}} to {max(counts):{sign_option}}",
    )


def _format_challenge_row(name: str, tally: Tally, side: Side) -> tuple[str, ...]:
    challenge_count = tally.challenges[side]
    return (
        name,
        f"{challenge_count / tally.wars:.2f}",
        format_percent(tally.rescues[side] / challenge_count) if challenge_count else "-",
    )


def _format_histogram(title: str, counts: Counter[int], sign_option: str) -> Lines:
    max_count, total = max(counts.values()), counts.total()
    rows = [
        (
            f"{value:{sign_option}3}",
            format_percent(counts[value] / total),
            _format_bar(counts[value] / max_count),
        )
        for value in range(min(counts), max(counts) + 1)
    ]
    return format_table((title, "Wars", ""), rows)


def _format_bar(fraction: float) -> str:
    full_count, half_count = divmod(round(fraction * BAR_WIDTH_COLUMNS * 2), 2)
    return ("█" * full_count + "▌" * half_count).ljust(BAR_WIDTH_COLUMNS)


def format_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Lines:
    """Return an empty line, then the table: the first column left-aligned, the others right-aligned."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [
        "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:], strict=False)]).rstrip()
        for first, *rest in (header, *rows)
    ]
    return ["", *lines]
