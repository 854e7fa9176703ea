"""The plots of the balance report, as SVG. The standalone app has no plotting library."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil, floor
from string.templatelib import Template

from attrition_tabletop.palette import BLUE, RED, SLATE
from attrition_tabletop.zones.balance.analysis import Analysis, CardEffect
from attrition_tabletop.zones.balance.analysis_report import format_effect
from attrition_tabletop.zones.cards import Deck

_WIDTH = 560
_ROW_HEIGHT = 20
_LABEL_WIDTH = 180
_MAX_LABEL_LENGTH = 24
_MAX_TICK_COUNT = 10

type _Scale = Callable[[float], float]


def _create_axis(values: Sequence[float], start: float, end: float) -> tuple[_Scale, range]:
    """Return the function from a value to a coordinate, and the whole numbers to label."""
    low, high = floor(min(values)), max(ceil(max(values)), floor(min(values)) + 1)
    step = ceil((high - low) / _MAX_TICK_COUNT)
    return lambda value: start + (value - low) * (end - start) / (high - low), range(
        ceil(low / step) * step, high + 1, step
    )


def _draw_svg(label: str, height: float, *parts: Template | list[Template]) -> Template:
    content = [t"{part}" for part in parts]
    return t'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{label}">{content}</svg>'


def _draw_text(text: object, x: float, y: float, anchor: str = "middle") -> Template:
    return t'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{text}</text>'


def _draw_line(start: tuple[float, float], end: tuple[float, float], style: str = "grid") -> Template:
    return t'<path class="{style}" d="M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}"/>'


def _draw_point(effect: CardEffect, x: float, y: float) -> Template:
    title = t"<title>{effect.card.name}: {format_effect(effect)}</title>"
    colour = RED if effect.is_alarm else BLUE
    return t'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5" fill="{colour}">{title}</circle>'


def plot_effects(analysis: Analysis) -> Template:
    """Draw each card's effect and interval, and a hollow point for its effect at a higher cost."""
    intervals = [
        (100 * (entry.effect - entry.margin), 100 * (entry.effect + entry.margin))
        for entry in analysis.effects
    ]
    surcharged_effects = [100 * entry.surcharged.effect for entry in analysis.effects if entry.surcharged]
    height = _ROW_HEIGHT * (len(intervals) + 1.5)
    to_x, ticks = _create_axis([0, *surcharged_effects, *sum(intervals, ())], _LABEL_WIDTH + 10, _WIDTH - 14)
    parts = [_draw_line((to_x(tick), 18), (to_x(tick), height), "grid" if tick else "axis") for tick in ticks]
    parts += [_draw_text(f"{tick:+}" if tick else 0, to_x(tick), 12) for tick in ticks]
    for index, (effect, (low, high)) in enumerate(zip(analysis.effects, intervals, strict=True)):
        y = _ROW_HEIGHT * (index + 1.7)
        parts.append(_draw_text(effect.card.name[:_MAX_LABEL_LENGTH], _LABEL_WIDTH, y + 4, "end"))
        parts += [
            _draw_line((to_x(low), y), (to_x(high), y), "axis"),
            _draw_point(effect, to_x(100 * effect.effect), y),
        ]
        if effect.surcharged:
            x = to_x(100 * effect.surcharged.effect)
            parts.append(t'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="white" stroke="{SLATE}"/>')
    return _draw_svg("Each card's effect on the win rate", height, parts)


def plot_effects_by_cost(analysis: Analysis) -> Template:
    height, effects = 260, analysis.effects
    to_x, costs = _create_axis([0, *(effect.card.cost + 1 for effect in effects)], 50, _WIDTH - 14)
    to_y, ticks = _create_axis([0, *(100 * effect.effect for effect in effects)], height - 40, 16)
    parts = [_draw_line((40, to_y(tick)), (_WIDTH, to_y(tick)), "grid" if tick else "axis") for tick in ticks]
    parts += [_draw_text(f"{tick:+}" if tick else 0, 32, to_y(tick) + 4, "end") for tick in ticks]
    parts += [_draw_text(cost, to_x(cost), height - 20) for cost in costs]
    for effect in effects:
        x, y = to_x(effect.card.cost), to_y(100 * effect.effect)
        parts.append(_draw_point(effect, x, y))
        if effect.is_alarm:
            parts.append(_draw_text(effect.card.name[:_MAX_LABEL_LENGTH], x + 8, y + 4, "start"))
    return _draw_svg("Effect against cost", height, parts, _draw_text("cost", _WIDTH / 2, height - 2))


def plot_cost_curve(deck: Deck, max_cost: int) -> Template:
    """Draw the number of copies at each cost."""
    counts, height = Counter(deck.cards[id].cost for id in deck.list_card_ids()), 130
    bar_width = _WIDTH / (max_cost + 1)
    parts = []
    for cost in range(max_cost + 1):
        bar_height, x = (height - 40) * counts[cost] / max(counts.values()), bar_width * (cost + 0.5)
        top = height - 20 - bar_height
        left, width = x - 0.4 * bar_width, 0.8 * bar_width
        box = t'x="{left:.1f}" y="{top:.1f}" width="{width:.1f}" height="{bar_height:.1f}"'
        parts += [
            t'<rect {box} fill="{SLATE}"/>',
            _draw_text(cost, x, height - 4),
            _draw_text(counts[cost] or "", x, top - 4),
        ]
    return _draw_svg(f"The cost curve of {deck.name}", height, parts)
