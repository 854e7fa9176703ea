"""A career as CSV files."""

from collections.abc import Sequence

from attrition_tabletop.campaign import CAMPAIGN_WAR_COUNT
from attrition_tabletop.hall_of_valor import RECORD_TITLES
from companion_api.careers.career import PastCampaign
from companion_api.careers.hall import Hall
from companion_api.common.csv_format import encode_csv


def export_history(history: Sequence[PastCampaign]) -> bytes:
    war_count = max([CAMPAIGN_WAR_COUNT, *(len(campaign.margins) for campaign in history)])
    rows: list[list[object]] = [
        [
            "date",
            "players",
            "orders",
            *(f"war {index + 1}" for index in range(war_count)),
            "total",
            "verdict",
            "tokens",
        ]
    ]
    for campaign in history:
        margins = [*campaign.margins, *[None] * (war_count - len(campaign.margins))]
        rows.append(
            [
                campaign.played_on,
                campaign.title,
                campaign.orders,
                *margins,
                sum(campaign.margins),
                campaign.verdict,
                campaign.tokens,
            ]
        )
    return encode_csv(rows)


def export_hall(hall: Hall) -> bytes:
    rows: list[list[object]] = [["card", *RECORD_TITLES.values()]]
    for record in hall.records:
        rows.append([record.card, *(record.counts.get(name, 0) for name in RECORD_TITLES)])
    return encode_csv(rows)
