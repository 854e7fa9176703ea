"""Formats a balance analysis as JSON data or as text."""

from collections.abc import Iterator

from attrition_tabletop.zones.balance.analysis import SURCHARGE, Analysis, CardEffect
from attrition_tabletop.zones.balance.paired_games import PairedSample
from attrition_tabletop.zones.balance.simulation_report import format_rate, summarize_record
from attrition_tabletop.zones.simulation import WinRecord

METHOD = (
    "A card's effect is the percentage points that one copy adds to its deck's win rate, compared with a "
    "unit of the same cost that has typical values and no ability. ± is the 95 % interval. A card is too "
    "strong if it clearly beats such a unit and the set's median card by more than 2 points, or even at a "
    "cost of 1 more."
)


def list_matchups(analysis: Analysis) -> list[tuple[str, str]]:
    names = [deck.name for deck in analysis.decks]
    return [(name, other) for name in names for other in names if name != other]


def sum_deck_results(analysis: Analysis) -> WinRecord:
    record, matchups = WinRecord(), analysis.results.matchups
    for key in list_matchups(analysis):
        record.games[key[0]] += matchups.games[key]
        record.wins[key[0]] += matchups.wins[key]
    return record


def format_effect(effect: CardEffect) -> str:
    return f"{100 * effect.effect:+.1f} ±{100 * effect.margin:.1f}"


def format_surcharged_effect(effect: CardEffect) -> str:
    return format_effect(effect.surcharged) if effect.surcharged else ""


def format_difference(sample: PairedSample) -> str:
    return f"{100 * sample.difference:+.1f} ±{100 * sample.compute_margin():.1f}"


def _summarize_effect(effect: CardEffect) -> dict[str, object]:
    return {
        "effect": effect.effect,
        "interval": (effect.effect - effect.margin, effect.effect + effect.margin),
        "pairs": effect.sample.pair_count,
    }


def build_analysis_json(analysis: Analysis) -> dict[str, object]:
    deck_results, results = sum_deck_results(analysis), analysis.results
    report: dict[str, object] = {
        "alarms": [effect.card.id for effect in analysis.alarms],
        "neutral_level": analysis.neutral_level,
        "cards": [
            {
                "id": effect.card.id,
                "name": effect.card.name,
                "deck": effect.card.deck,
                **_summarize_effect(effect),
                "at_higher_cost": effect.surcharged and _summarize_effect(effect.surcharged),
            }
            for effect in analysis.effects
        ],
        "decks": {
            deck.name: {**summarize_record(deck_results, deck.name), "free_text_share": deck.free_text_share}
            for deck in analysis.decks
        },
        "matchups": [
            {"deck": key[0], "opponent": key[1], **summarize_record(results.matchups, key)}
            for key in list_matchups(analysis)
        ],
    }
    if analysis.changes is not None:
        report["changed_cards"] = [
            {
                "id": change.card.id,
                "change": str(change),
                "earlier": _summarize_effect(effect)
                if (effect := analysis.earlier_effects.get(change.card.id))
                else None,
            }
            for change in analysis.changes
        ]
        report["changed_decks"] = {
            name: {
                "difference": sample.difference,
                "interval": (
                    sample.difference - sample.compute_margin(),
                    sample.difference + sample.compute_margin(),
                ),
            }
            for name, sample in results.decks.items()
        }
    return report


def generate_summary(analysis: Analysis) -> Iterator[str]:
    """Yield the findings as sentences, the most important first."""
    for effect in analysis.alarms:
        yield (
            f"{effect.card.name} is too strong for its cost: {format_effect(effect)} points a copy,"
            f" and {format_surcharged_effect(effect)} at a cost of {effect.card.cost + SURCHARGE}."
        )
    if not analysis.alarms:
        yield "No card is clearly too strong."
    deck_results = sum_deck_results(analysis)
    for deck in analysis.decks:
        result = f"wins {format_rate(deck_results, deck.name)}" if len(analysis.decks) > 1 else "plays itself"
        share = f"{100 * deck.free_text_share:.0f} %"
        yield f"{deck.name} {result}. The bots cannot run text on {share} of its cards."
    yield f"The first player wins {format_rate(analysis.results.seats, 0)}."


def generate_comparison(analysis: Analysis) -> Iterator[str]:
    """Yield a sentence for each deck and each changed card. Yield nothing without an earlier version."""
    if analysis.changes is None:
        return
    for name, sample in analysis.results.decks.items():
        yield f"The win rate of {name} has changed by {format_difference(sample)} points."
    effects = {effect.card.id: effect for effect in analysis.effects}
    for change in analysis.changes:
        versions = (analysis.earlier_effects.get(change.card.id), effects.get(change.card.id))
        summary = " → ".join(format_effect(effect) for effect in versions if effect)
        yield f"{change.card.name} ({change}): effect {summary}."
    if not analysis.changes:
        yield "No card plays differently."


def format_analysis(analysis: Analysis) -> Iterator[str]:
    yield from generate_summary(analysis)
    if analysis.changes is not None:
        yield from ("", "Compared with the earlier version:", *generate_comparison(analysis))
    name_width = max(len(effect.card.name) for effect in analysis.effects) + 4
    yield ""
    yield f"  {'id':>3}  {'card':<{name_width}}{'cost':>4}{'effect':>12}{'at cost +1':>12}  deck"
    for effect in analysis.effects:
        card = effect.card
        name = card.name + " *" * bool(card.ability.unparsed_clauses)
        values = f"{card.cost:>4}{format_effect(effect):>12}{format_surcharged_effect(effect):>12}"
        yield f"{'!' if effect.is_alarm else ' '} {card.id:>3}  {name:<{name_width}}{values}  {card.deck}"
    yield from ("", METHOD, "! is too strong. * has text that the bots play without.")
