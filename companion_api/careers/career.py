"""A profile's statistics and history, read from running totals."""

import json
from collections import Counter, defaultdict
from datetime import date

from pydantic import Field

from companion_api.careers.achievements import Achievement, list_achievements
from companion_api.careers.card_backs import Inventory, read_inventory
from companion_api.careers.projection import Outline
from companion_api.common.models import Model
from companion_api.common.profiles import Profile
from companion_api.common.storage import CareerRepository, Storage


class HeadToHead(Model):
    opponent: str
    won: int = 0
    lost: int = 0
    tied: int = 0
    margin: int = 0
    victory: int = 0
    defeat: int = 0
    draw: int = 0


class Career(Model):
    profile: Profile
    totals: dict[str, int] = Field(description="Wars `won`, `lost`, `tied`; Campaigns by verdict; and more.")
    best_margin: int | None
    margin: int = Field(description="The sum over all Wars.")
    head_to_head: list[HeadToHead]
    achievements: list[Achievement]
    stores: Inventory


class PastCampaign(Outline):
    table: str
    title: str
    played_on: date


def read_career(storage: Storage, profile: Profile) -> Career:
    totals, margins, versus = (
        storage.careers.read_section(profile.id, name) for name in ("totals", "margins", "versus")
    )
    return Career(
        profile=profile,
        totals=totals,
        best_margin=max(map(int, margins), default=None),
        margin=sum(int(margin) * war_count for margin, war_count in margins.items()),
        head_to_head=_list_head_to_head(storage, versus),
        achievements=list_achievements(totals),
        stores=read_inventory(storage, profile),
    )


def read_history(
    repository: CareerRepository, profile_id: str, limit: int = -1, offset: int = 0
) -> list[PastCampaign]:
    """Return the latest Campaign first."""
    return [
        PastCampaign(
            table=table_id, title=title, played_on=date.fromisoformat(played_on), **json.loads(outline)
        )
        for table_id, title, played_on, outline in repository.list_history(profile_id, limit, offset)
    ]


def _list_head_to_head(storage: Storage, versus: Counter[str]) -> list[HeadToHead]:
    counts_by_opponent: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for key, count in versus.items():
        opponent, _, field = key.rpartition(" ")
        counts_by_opponent[opponent][field] = count
    names = {f"@{profile.id}": profile.name for profile in storage.profiles.list_all()}
    rows = [
        HeadToHead(opponent=names.get(opponent, opponent[1:]), **counts)
        for opponent, counts in counts_by_opponent.items()
    ]
    return sorted(rows, key=lambda row: (-(row.won + row.lost + row.tied), row.opponent))
