"""The projection through which a match's table reports its score and its result.

A match table's id is derived from the tournament, the round and the players. Neither log therefore refers
to the other, and the two can be undone or restored in any order.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from pydantic import Field

from companion_api.common.models import Model, derive_id
from companion_api.common.storage import MatchReport, MatchReportRepository
from companion_api.games.campaigns.state import State as CampaignState
from companion_api.games.campaigns.view import View, build_view
from companion_api.tables.projection import Projection
from companion_api.tournaments.matches import Result

_MATCH_TABLE_ID = re.compile(r"(?P<origin_id>[0-9a-f]{12})-[0-9a-f]{12}(-[0-9]+)?")


class Score(Model):
    """A match in progress, by seat. It is taken from the table's view, so Fog of War is applied."""

    war_number: int
    wins: tuple[int, ...]
    decks: tuple[int, ...] | None = Field(
        description="The cards in each deck. Null unless turns are entered."
    )


@lru_cache(maxsize=16_384)
def derive_table_id(origin_id: str, round_number: int, *profile_ids: str) -> str:
    return f"{origin_id}-{derive_id(f'{round_number} {" ".join(profile_ids)}')}"


def parse_origin_id(table_id: str) -> str | None:
    """Return the origin id of the tournament that `table_id` belongs to, or None for an ordinary table."""
    match = _MATCH_TABLE_ID.fullmatch(table_id)
    return match["origin_id"] if match else None


@lru_cache(maxsize=1024)
def parse_result(result_json: str) -> Result:
    return Result.model_validate_json(result_json)


class ReportProjection(Projection):
    def __init__(self, repository: MatchReportRepository) -> None:
        self._repository = repository
        self.on_change: Callable[[str], object] = id
        """Receives the id of a changed table or, if a report has changed, its origin id."""

    def update_table(self, table_id: str, before: object | None, after: object) -> None:
        origin_id = parse_origin_id(table_id)
        if origin_id is None or not isinstance(after, CampaignState):
            self.on_change(table_id)
            return
        view, previous = build_view(after, is_fresh=False), self._repository.find_report(table_id)
        result_json = _get_result(view).model_dump_json() if view.finished else None
        report = MatchReport(table_id, origin_id, result_json, _get_score(view).model_dump_json())
        if report != previous:
            self._repository.save_report(report)
        if previous is None or previous.result_json != result_json:
            self.on_change(origin_id)

    def delete_table(self, table_id: str) -> None:
        self.on_change(parse_origin_id(table_id) or table_id)


def _get_result(view: View) -> Result:
    if view.winner is None:
        return Result(winner_seat=None, source="table")
    return Result(winner_seat=1 if view.winner else 0, margin=view.players[view.winner].total, source="table")


def _get_score(view: View) -> Score:
    decks = tuple(getattr(view.war.decks, player.side.name.lower()) for player in view.players)
    return Score(
        war_number=view.war.number,
        wins=tuple(player.wins for player in view.players),
        decks=decks if view.war.started and not view.war.outcome else None,
    )
