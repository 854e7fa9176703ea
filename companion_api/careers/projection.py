"""The career projection: keeps summaries and running totals synchronized with the tables' logs."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple

from attrition_tabletop.campaign import Verdict
from companion_api.careers.review_subjects import delete_outdated_reviews
from companion_api.careers.story_progress import read_progress
from companion_api.careers.summaries import list_finished_wars, tally_campaign
from companion_api.careers.tallies import replace_summaries
from companion_api.common.models import Model
from companion_api.common.storage import LogEntry, Storage, Summary, TableRecord
from companion_api.games.campaigns.state import State
from companion_api.games.solo.state import SoloSetup
from companion_api.tables.branches import BranchIndex, count_common_entries
from companion_api.tables.game import AnyGame
from companion_api.tables.projection import Projection
from companion_api.tables.timeline import Timeline


class Outline(Model):
    """One Campaign from one seat, as the history shows it."""

    orders: str
    margins: tuple[int, ...]
    verdict: Verdict | None
    tokens: int


class _Branch(NamedTuple):
    log: list[LogEntry]
    record: TableRecord
    game: AnyGame
    state: State


class CareerProjection(Projection):
    def __init__(self, storage: Storage, games: Mapping[str, AnyGame], branches: BranchIndex) -> None:
        self._storage = storage
        self._games = games
        self._branches = branches

    def check_setup(self, setup: object) -> None:
        if isinstance(setup, SoloSetup):
            read_progress(self._storage.careers, setup.players[0].profile).require_unlocked(setup.chapter)

    def update_table(self, table_id: str, before: object | None, after: object) -> None:
        if not isinstance(after, State) or (isinstance(before, State) and not _has_changed(before, after)):
            return
        branch_ids = self._branches.list_branch_ids(table_id)
        if len(branch_ids) > 1:
            self._summarize_branches(branch_ids)
        else:
            self._summarize_table(table_id, after)

    def update_branches(self, table_id: str) -> None:
        """Recount the shared Wars after a change of players. A table without branches is not replayed."""
        if len(branch_ids := self._branches.list_branch_ids(table_id)) > 1:
            self._summarize_branches(branch_ids)

    def delete_table(self, table_id: str) -> None:
        replace_summaries(self._storage.careers, {table_id: []})
        self._summarize_branches(
            [other for other in self._branches.list_branch_ids(table_id) if other != table_id]
        )

    def rebuild_stale_tables(self) -> None:
        if not (stale_ids := self._storage.careers.list_stale_table_ids()):
            return
        rebuilt_ids: set[str] = set()
        with self._storage.transaction():
            self._storage.careers.clear_stale_tables()
            for table_id in stale_ids:
                if table_id in rebuilt_ids:
                    continue
                rebuilt_ids.update(branch_ids := self._branches.list_branch_ids(table_id))
                for branch in self._summarize_branches(branch_ids):
                    self._storage.tables.save(branch.record, branch.game.build_listing(branch.state))

    def _summarize_branches(self, table_ids: list[str]) -> list[_Branch]:
        """Count each shared War once for each player. Log order is the same on every host."""
        branches = sorted(filter(None, map(self._load_branch, table_ids)))
        for branch in branches:
            skipped_war_counts = [_count_skipped_wars(branch, branches, seat) for seat in (0, 1)]
            self._summarize_table(branch.record.id, branch.state, skipped_war_counts)
        return branches

    def _load_branch(self, table_id: str) -> _Branch | None:
        record, log = self._storage.tables.find_record(table_id), self._storage.tables.read_log(table_id)
        assert record
        game = self._games[record.game]
        state = Timeline(game, game.setup_type.model_validate_json(record.setup_json), log).state
        return _Branch(log, record, game, state) if isinstance(state, State) else None

    def _summarize_table(
        self, table_id: str, state: State, skipped_war_counts: Sequence[int] = (0, 0)
    ) -> None:
        setup, campaign = state.setup, state.campaign
        played_on = (setup.played_on or date.min).isoformat()
        summaries = []
        for seat, player in enumerate(setup.players):
            if player.profile:
                outline = Outline(
                    orders=setup.orders_title,
                    margins=campaign.margins(seat),
                    verdict=campaign.verdict(seat),
                    tokens=campaign.tokens(seat),
                ).model_dump_json()
                tally = tally_campaign(state, seat, skipped_war_counts[seat])
                summaries.append(
                    Summary(table_id, seat, player.profile, played_on, _is_hall_sealed(state), outline, tally)
                )
        replace_summaries(self._storage.careers, {table_id: summaries})
        delete_outdated_reviews(self._storage.reviews, table_id, state)


def _has_changed(before: State, after: State) -> bool:
    has_same_wars = list_finished_wars(before) == list_finished_wars(after)
    return not has_same_wars or _is_hall_sealed(before) != _is_hall_sealed(after)


def _is_hall_sealed(state: State) -> bool:
    return state.is_sealed and state.is_started


def _count_skipped_wars(branch: _Branch, branches: list[_Branch], seat: int) -> int:
    """Return how many leading Wars of `branch` its player in `seat` gets from other `branches` instead.

    A shared War counts in the first branch that has it. A branch whose log is a proper prefix of another's
    is an outdated duplicate, which schema 1 could store, and none of its Wars count.
    """
    profile_id = branch.state.setup.players[seat].profile
    own_branches = [other for other in branches if other.state.setup.players[seat].profile == profile_id]
    if _is_outdated(branch, own_branches):
        return branch.state.setup.rules.war_count
    preceding = (
        other for other in own_branches[: own_branches.index(branch)] if not _is_outdated(other, own_branches)
    )
    return max((_count_shared_wars(branch, other) for other in preceding), default=0)


def _is_outdated(branch: _Branch, branches: list[_Branch]) -> bool:
    length = len(branch.log)
    return any(len(other.log) > length and other.log[:length] == branch.log for other in branches)


def _count_shared_wars(branch: _Branch, other: _Branch) -> int:
    """Return how many leading Wars are the same: finished before the logs diverged, or equal since."""
    pairs = list(zip(list_finished_wars(branch.state), list_finished_wars(other.state), strict=False))
    if all(own == theirs for own, theirs in pairs):
        return len(pairs)
    common_log = branch.log[: count_common_entries(branch.log, other.log)]
    earlier_count = len(list_finished_wars(Timeline(branch.game, branch.state.setup, common_log).state))
    differing = (
        index for index, (own, theirs) in enumerate(pairs) if index >= earlier_count and own != theirs
    )
    return next(differing, len(pairs))
