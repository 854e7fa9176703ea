"""A profile's accuracy over its recent Wars, and puzzles from its mistakes. Both read cached reviews."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from pydantic import Field

from attrition_tabletop.analysis.ratings import Rating
from attrition_tabletop.core.cards import RED
from companion_api.careers.career import PastCampaign, read_history
from companion_api.careers.review_subjects import is_war_running
from companion_api.careers.review_view import DecisionView, WarReview
from companion_api.common.models import Model
from companion_api.common.storage import Storage
from companion_api.tables.manager import TableManager

RECENT_CAMPAIGN_COUNT = 30
MEAN_WAR_COUNT = 10
PUZZLE_RATINGS = (Rating.MISTAKE, Rating.BLUNDER)


class WarReference(Model):
    table: str
    war: int = Field(description="Its number among the table's finished Wars.")
    title: str
    played_on: date


class WarAccuracy(WarReference):
    accuracy: float
    mean_accuracy: float = Field(description=f"Over this War and up to {MEAN_WAR_COUNT - 1} before it.")


class AccuracyHistory(Model):
    wars: list[WarAccuracy] = Field(description="The reviewed Wars, oldest first.")
    unreviewed: list[WarReference] = Field(description="The Wars that can be reviewed now, latest first.")
    puzzle_count: int


class Puzzle(WarReference):
    id: str
    campaign_chances: bool
    decision: DecisionView


class _RecentWar(NamedTuple):
    reference: WarReference
    is_campaign_finished: bool
    seat: int
    fingerprint: str
    review: WarReview | None


def read_accuracy(tables: TableManager, profile_id: str) -> AccuracyHistory:
    recent_wars = list(_generate_recent_wars(tables.storage, profile_id))
    wars: list[WarAccuracy] = []
    for reference, _, seat, _, review in reversed(recent_wars):
        if (
            review
            and (accuracy := (review.red if review.get_side(seat) is RED else review.black).accuracy)
            is not None
        ):
            window = [accuracy, *(war.accuracy for war in wars[1 - MEAN_WAR_COUNT :])]
            mean_accuracy = sum(window) / len(window)
            wars.append(WarAccuracy(**dict(reference), accuracy=accuracy, mean_accuracy=mean_accuracy))
    unreviewed = [
        war.reference
        for war in recent_wars
        if not war.review
        and (war.is_campaign_finished or not is_war_running(tables.get_table(war.reference.table).state))
    ]
    return AccuracyHistory(wars=wars, unreviewed=unreviewed, puzzle_count=len(_collect_puzzles(recent_wars)))


def list_puzzles(storage: Storage, profile_id: str) -> list[Puzzle]:
    """Return the profile's own mistakes and blunders, from the latest War first."""
    return _collect_puzzles(list(_generate_recent_wars(storage, profile_id)))


def _collect_puzzles(recent_wars: list[_RecentWar]) -> list[Puzzle]:
    return [
        Puzzle(
            **dict(reference),
            id=f"{fingerprint}-{decision.turn}",
            campaign_chances=review.campaign_chances,
            decision=decision,
        )
        for reference, _, seat, fingerprint, review in recent_wars
        if review
        for decision in review.decisions
        if decision.side is review.get_side(seat) and decision.rating in PUZZLE_RATINGS
    ]


def _generate_recent_wars(storage: Storage, profile_id: str) -> Iterator[_RecentWar]:
    """Yield the finished Wars, latest first. A War that two copies of a table share is yielded once."""
    seen_fingerprints = set()
    for campaign in read_history(storage.careers, profile_id, RECENT_CAMPAIGN_COUNT):
        for war in _generate_campaign_wars(storage, profile_id, campaign):
            if not war.review or war.fingerprint not in seen_fingerprints:
                seen_fingerprints.add(war.fingerprint)
                yield war


def _generate_campaign_wars(
    storage: Storage, profile_id: str, campaign: PastCampaign
) -> Iterator[_RecentWar]:
    summaries = storage.careers.list_summaries(campaign.table)
    summary = next(summary for summary in summaries if summary.profile_id == profile_id)
    if not summary.tally.get("totals", Counter())["turns"]:
        return
    records = {record.war_number: record for record in storage.reviews.list_records(campaign.table)}
    for number in range(len(campaign.margins), 0, -1):
        reference = WarReference(
            table=campaign.table, war=number, title=campaign.title, played_on=campaign.played_on
        )
        record = records.get(number)
        review = WarReview.model_validate_json(record.review_json) if record else None
        yield _RecentWar(
            reference, bool(campaign.verdict), summary.seat, record.fingerprint if record else "", review
        )
