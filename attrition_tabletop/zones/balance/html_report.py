"""Formats a balance analysis as one HTML file that needs no script and no network."""

from collections.abc import Iterable
from pathlib import Path
from string.templatelib import Template

from attrition_tabletop.zones.balance import plots
from attrition_tabletop.zones.balance.analysis import Analysis
from attrition_tabletop.zones.balance.analysis_report import (
    METHOD,
    format_effect,
    format_surcharged_effect,
    generate_comparison,
    generate_summary,
)
from attrition_tabletop.zones.balance.markup import render_markup
from attrition_tabletop.zones.balance.simulation_report import format_rate


def render_html_report(analysis: Analysis, title: str) -> str:
    style = Template(Path(__file__).with_name("report.css").read_text(encoding="utf-8"))
    max_cost = max(effect.card.cost for effect in analysis.effects)
    cost_curves = [t"<h3>{deck.name}</h3>{plots.plot_cost_curve(deck, max_cost)}" for deck in analysis.decks]
    comparison = t""
    if analysis.changes is not None:
        comparison = (
            t"<h2>Compared with the earlier version</h2>{_render_list(generate_comparison(analysis))}"
        )
    return render_markup(t"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Balance of {title}</title>
<style>{style}</style>
<h1>Balance of {title}</h1>
{_render_list(generate_summary(analysis))}
{comparison}
<h2>Outliers</h2>
<p>{METHOD} Such a card is red. A hollow point is the effect at 1 more cost.</p>
{plots.plot_effects(analysis)}
{_render_matchups(analysis) if len(analysis.decks) > 1 else t""}
<h2>Cost curve</h2>
<p>The number of cards at each cost.</p>
{cost_curves}
<h3>Effect against cost</h3>
{plots.plot_effects_by_cost(analysis)}
<h2>Cards</h2>
{_render_cards(analysis)}
</html>
""")


def _render_list(sentences: Iterable[str]) -> Template:
    items = [t"<li>{sentence}</li>" for sentence in sentences]
    return t"<ul>{items}</ul>"


def _render_table(headings: Iterable[str], rows: Iterable[list[Template]]) -> Template:
    header = [t"<th>{heading}</th>" for heading in headings]
    body = [t"<tr>{cells}</tr>" for cells in rows]
    return t"<table><tr>{header}</tr>{body}</table>"


def _render_matchups(analysis: Analysis) -> Template:
    names, record = [deck.name for deck in analysis.decks], analysis.results.matchups

    def render_cell(key: tuple[str, str]) -> Template:
        rate = record.get_win_rate(key)
        lead = 0 if rate is None else rate - 0.5
        colour = f"hsl({215 if lead > 0 else 0} 70% {100 - 70 * abs(lead):.0f}%)"
        return t'<td style="background: {colour}">{format_rate(record, key)}</td>'

    rows = ([t"<th>{name}</th>", *(render_cell((name, other)) for other in names)] for name in names)
    table = _render_table(["Deck", *names], rows)
    return t"<h2>Matchups</h2><p>How often the deck of each row beats the deck of each column.</p>{table}"


def _render_cards(analysis: Analysis) -> Template:
    rows = []
    for effect in analysis.effects:
        card = effect.card
        name = card.name + " (has text that the bots cannot run)" * bool(card.ability.unparsed_clauses)
        values = name, card.deck, card.cost, format_effect(effect), format_surcharged_effect(effect)
        rows.append([t"<td>{value}</td>" for value in values])
    return _render_table(["Card", "Deck", "Cost", "Effect", "At 1 more cost"], rows)
