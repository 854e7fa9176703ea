"""The `--json` output of `attrition simulate`."""

from collections import Counter
from dataclasses import asdict

from attrition_tabletop.campaign import Orders
from attrition_tabletop.core.cards import BLACK, RED, Side
from attrition_tabletop.core.notes import PLAYED_ENDINGS
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.intervals import estimate_mean, wilson
from attrition_tabletop.simulation.standings import Pair
from attrition_tabletop.simulation.tally import Tally


def build_summary(pair: Pair, tally: Tally, orders: Orders, rules: Rules, seed: int) -> dict[str, object]:
    fields: dict[str, object] = {
        "red": pair[0],
        "black": pair[1],
        "seed": seed,
        "modifiers": orders.names,
        "rules": asdict(rules),
        "wars": tally.wars,
        **_summarize_winners(tally.winners, "ties"),
        "mean_turns": tally.mean_turns,
        "turns": dict(sorted(tally.turns.items())),
        "mean_margin": estimate_mean(tally.margins)[0],
        "margins": dict(sorted(tally.margins.items())),
        "endings": {ending: tally.endings[ending] for ending in PLAYED_ENDINGS},
        "challenges": {side: tally.challenges[side] for side in Side},
        "rescues": {side: tally.rescues[side] for side in Side},
    }
    if tally.campaigns:
        tokens = {side: tally.tokens[side] for side in Side}
        fields["campaigns"] = {
            "count": tally.campaigns,
            **_summarize_winners(tally.campaign_winners, "draws"),
            "tokens": tokens,
        }
    return fields


def _summarize_winners(winners: Counter[Side | None], tie_key: str) -> dict[str, object]:
    counts = {"red_wins": winners[RED], "black_wins": winners[BLACK], tie_key: winners[None]}
    return {**counts, "intervals": {name: wilson(count, winners.total()) for name, count in counts.items()}}
