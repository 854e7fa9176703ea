"""The output of `attrition simulate --compare`, as a table and as JSON."""

from collections.abc import Sequence
from dataclasses import asdict

from attrition_tabletop.cli.simulation_report import Lines, format_percent, format_table
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.rules_text import format_rules
from attrition_tabletop.simulation.rule_comparison import Estimate

type Estimates = dict[str, Estimate]

_LABELS = {
    "turns": "Turns in a War",
    "ties": "Tied Wars",
    "comebacks": "Comebacks",
    "skill": "Skill",
    "campaign_draws": "Drawn Campaigns",
    "campaign_comebacks": "Campaign comebacks",
    "campaign_skill": "Skill in a Campaign",
}


def format_comparison(rule_sets: Sequence[Rules], results: Sequence[Estimates], skilled: str) -> Lines:
    first, second = results
    rows = [_format_row(name, first[name], second[name]) for name in first]
    return [
        "",
        *(f"{letter}: {format_rules(rules)}" for letter, rules in zip("AB", rule_sets, strict=True)),
        *format_table(("", "A", "B", "B - A", "95 % interval", ""), rows),
        "",
        "A comeback is a War won after trailing by a quarter of an army"
        + (", or a Campaign won after losing its first War." if "campaign_comebacks" in first else "."),
        f"Skill is the score of {skilled} against a coin toss, a tie counting half: 50 % is pure luck.",
    ]


def build_comparison_summary(rule_sets: Sequence[Rules], results: Sequence[Estimates]) -> dict[str, object]:
    first, second = results
    return {
        "rule_sets": [
            {"rules": asdict(rules), **_summarize_estimates(estimates)}
            for rules, estimates in zip(rule_sets, results, strict=True)
        ],
        "differences": _summarize_estimates({name: second[name].subtract(first[name]) for name in first}),
    }


def _summarize_estimates(estimates: Estimates) -> dict[str, object]:
    return {
        name: {"value": estimate.value, "interval": estimate.interval} for name, estimate in estimates.items()
    }


def _format_row(name: str, first: Estimate, second: Estimate) -> tuple[str, ...]:
    is_rate, difference = name != "turns", second.subtract(first)
    scale = 100 if is_rate else 1
    low, high = difference.interval
    return (
        _LABELS[name],
        *(format_percent(value) if is_rate else f"{value:.1f}" for value in (first.value, second.value)),
        f"{scale * difference.value:+.1f}",
        f"{scale * low:+.1f} to {scale * high:+.1f}",
        "no clear difference" if low <= 0 <= high else "",
    )
