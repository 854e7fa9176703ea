"""A simulation's results as a PNG, SVG or PDF chart. Import it lazily: matplotlib is slow to load."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.ticker import MaxNLocator, PercentFormatter

from attrition_tabletop import palette
from attrition_tabletop.cli.simulation_report import format_percent, group_counts
from attrition_tabletop.glyphs import describe_missing_glyph, list_fallback_font_files, read_code_points
from attrition_tabletop.intervals import wilson
from attrition_tabletop.simulation.standings import Pair, Standing
from attrition_tabletop.simulation.tally import Tally

_WIDTH_INCHES = 6
_TITLE_WIDTH_COLUMNS = 64
_ROW_HEIGHT_INCHES = 0.27
_HISTOGRAM_ROW_COUNT = 5
_GAP_ROW_COUNT = 2.5
_SIDE_COLOURS = (palette.RED, palette.NAVY, palette.GOLD)
"""Red, Black, and a tie."""
_STYLE = {
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlecolor": palette.NAVY,
    "axes.titlelocation": "left",
    "font.size": 9,
    "savefig.bbox": "tight",  # The image grows to fit long strategy names.
    "savefig.dpi": 180,
    "savefig.pad_inches": 0.3,
    "svg.fonttype": "none",
    "text.color": palette.INK,
    "text.parse_math": False,  # A file name may contain "$".
}


def save_match_chart(path: Path, title: str, pair: Pair, tally: Tally) -> None:
    groups = group_counts(pair, tally)
    row_counts = [*map(len, groups.values()), _HISTOGRAM_ROW_COUNT, _HISTOGRAM_ROW_COUNT]
    with _open_figure(path, title, pair, row_counts) as (*rate_panels, turns_panel, margins_panel):
        for panel, (heading, counts) in zip(rate_panels, groups.items(), strict=True):
            colours = _SIDE_COLOURS if heading.endswith("won") else palette.SLATE
            _plot_rates(panel, heading, counts, sum(counts.values()), colours)
        _plot_histogram(turns_panel, "Turns in a War", tally.turns, palette.SLATE)
        margin_colours = [
            _SIDE_COLOURS[0 if margin > 0 else 1 if margin < 0 else 2] for margin in tally.margins
        ]
        _plot_histogram(margins_panel, "Red's margin", tally.margins, margin_colours)
        margins_panel.xaxis.set_major_formatter(lambda margin, _: f"{margin:+.0f}" if margin else "0")


def save_round_robin_chart(path: Path, title: str, standings: Sequence[Standing]) -> None:
    totals = {standing.name: standing.win_count for standing in standings}
    row_counts = [len(totals), *[len(totals) - 1] * len(totals)]
    with _open_figure(path, title, list(totals), row_counts) as (overall_panel, *panels):
        _plot_rates(overall_panel, "Won overall", totals, standings[0].game_count)
        for panel, (name, wins, game_count, _) in zip(panels, standings, strict=True):
            ranked_wins = {opponent: wins[opponent] for opponent in totals if opponent in wins}
            _plot_rates(panel, f"Won by {name}, against", ranked_wins, game_count // len(wins))


@contextmanager
def _open_figure(path: Path, title: str, names: Sequence[str], row_counts: list[int]) -> Iterator[list[Axes]]:
    """Yield a column of panels, `row_counts` bars high, then save it in the format of `path`'s suffix."""
    with style.context(["default", _STYLE, {"font.family": _register_fonts("".join(names))}]):
        # A spacer row above each panel holds its heading and the previous panel's tick labels.
        heights = [height for row_count in row_counts for height in (_GAP_ROW_COUNT, row_count)]
        figure = Figure(figsize=(_WIDTH_INCHES, _ROW_HEIGHT_INCHES * sum(heights)))
        grid = figure.add_gridspec(
            len(heights), height_ratios=heights, hspace=0, left=0, right=1, bottom=0, top=1
        )
        title = textwrap.fill(_replace_missing_glyphs(title), _TITLE_WIDTH_COLUMNS, break_long_words=False)
        figure.text(0, 1, f"{title}\n", size=13, color=palette.RED, linespacing=1.5)
        figure.text(0, 1, "The line across the end of a bar is its 95 % confidence interval.")
        yield [figure.add_subplot(grid[index]) for index in range(1, len(heights), 2)]
        figure.savefig(path)


def _register_fonts(text: str) -> list[str]:
    """Register the Noto fonts that `text` needs with matplotlib, and return the families by preference."""
    families = ["DejaVu Sans"]
    missing = set(map(ord, text)) - read_code_points(Path(fontManager.findfont(families[0])))
    for path in list_fallback_font_files():
        if missing and missing & read_code_points(path):
            missing -= read_code_points(path)
            families.append(FontProperties(fname=path).get_name())
            # Unlike `addfont`, this declares the normal weight, which the variable CJK font does not.
            fontManager.ttflist.append(FontEntry(str(path), name=families[-1]))
    return [*families, "sans-serif"]


def _replace_missing_glyphs(text: str) -> str:
    return "".join("?" if describe_missing_glyph(character) else character for character in text)


def _plot_rates(
    panel: Axes,
    heading: str,
    counts: Mapping[str, int],
    trial_count: int,
    colours: str | Sequence[str] = palette.SLATE,
) -> None:
    rates = [count / trial_count for count in counts.values()]
    lows, highs = zip(*(wilson(count, trial_count) for count in counts.values()), strict=True)
    errors = [
        [abs(bound - rate) for bound, rate in zip(bounds, rates, strict=True)] for bounds in (lows, highs)
    ]
    bars = panel.barh(
        range(len(counts)), rates, 0.7, color=colours, xerr=errors, ecolor=palette.INK, capsize=3
    )
    panel.bar_label(bars, list(map(format_percent, rates)), padding=5)
    panel.set_yticks(range(len(counts)), map(_replace_missing_glyphs, counts))
    panel.set(title=_replace_missing_glyphs(heading), xlim=(0, 1), ylim=(len(counts) - 0.5, -0.5), xticks=[])
    panel.spines["bottom"].set_visible(False)


def _plot_histogram(panel: Axes, heading: str, counts: Counter[int], colours: str | Sequence[str]) -> None:
    panel.bar(list(counts), list(counts.values()), color=colours)
    panel.set_title(heading)
    panel.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 5, 10], min_n_ticks=1))
    panel.set_yticks([0, max(counts.values())])
    panel.yaxis.set_major_formatter(PercentFormatter(counts.total(), decimals=1, symbol=" %"))
