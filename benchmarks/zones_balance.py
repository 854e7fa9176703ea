"""Whether a mispriced card is found. Run: python -m benchmarks.zones_balance [PAIRS] [ID...]"""

import sys
from dataclasses import replace

from attrition_tabletop.zones.balance.analysis import DEFAULT_PAIR_COUNT, Analysis, AnalysisPlan
from attrition_tabletop.zones.balance.analysis_report import format_effect, format_surcharged_effect
from attrition_tabletop.zones.cards import CardSet
from attrition_tabletop.zones.sheet import starter_set

DISCOUNT = 2
DEFAULT_IDS = (3, 9, 30, 34)


def analyse_starter_set(pair_count: int, discounted_id: int | None) -> Analysis:
    cards = starter_set().cards
    cards = tuple(
        replace(card, cost=card.cost - DISCOUNT) if card.id == discounted_id else card for card in cards
    )
    return AnalysisPlan(CardSet(cards).decks, pair_count).run()


def main(pair_count: int = DEFAULT_PAIR_COUNT, *ids: int) -> None:
    for discounted_id in (None, *(ids or DEFAULT_IDS)):
        analysis = analyse_starter_set(pair_count, discounted_id)
        effects, alarm_ids = analysis.effects, [effect.card.id for effect in analysis.alarms]
        rank = next((rank for rank, effect in enumerate(effects) if effect.card.id == discounted_id), 0)
        label = f"costs {DISCOUNT} less" if discounted_id else "leads the unchanged set"
        print(
            f"{effects[rank].card.name} {label}: rank {rank + 1}, {format_effect(effects[rank])},"
            f" {format_surcharged_effect(effects[rank]) or 'not tested'} at 1 more, alarms {alarm_ids}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
