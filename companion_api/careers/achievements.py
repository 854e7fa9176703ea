"""Achievements, computed from a career's totals, so that they follow every undo and correction."""

import tomllib
from collections import Counter
from pathlib import Path
from typing import Literal

from companion_api.common.models import Model
from companion_api.common.storage import CareerRepository


class Achievement(Model):
    tier: Literal["bronze", "silver", "gold"]
    title: str
    text: str
    goal: int
    progress: int


_DEFINITIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["achievements"]
TOTAL_KEYS: list[str] = [definition.pop("count") for definition in _DEFINITIONS]


def list_achievements(totals: Counter[str]) -> list[Achievement]:
    return [
        Achievement(**definition, progress=min(totals[key], definition["goal"]))
        for key, definition in zip(TOTAL_KEYS, _DEFINITIONS, strict=True)
    ]


def list_table_achievements(repository: CareerRepository, table_id: str) -> list[list[Achievement]]:
    """Return, for each seat, the achievements that its career completes only because of this table."""
    achievements_by_seat: list[list[Achievement]] = [[], []]
    for summary in repository.list_summaries(table_id):
        achievements_by_seat[summary.seat] = _list_completed_by(
            repository.read_section(summary.profile_id, "totals"), summary.tally.get("totals", Counter())
        )
    return achievements_by_seat


def _list_completed_by(totals: Counter[str], contribution: Counter[str]) -> list[Achievement]:
    """Return the achievements that `totals` completes only because it includes `contribution`."""
    return [
        achievement
        for achievement, without in zip(
            list_achievements(totals), list_achievements(totals - contribution), strict=True
        )
        if without.progress < achievement.progress == achievement.goal
    ]
