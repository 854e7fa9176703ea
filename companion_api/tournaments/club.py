"""Creating, reading and changing tournaments."""

import time
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from attrition_tabletop.core.rules import Rules
from companion_api.common.errors import ConflictError, NotFoundError, StorageError
from companion_api.common.models import generate_id
from companion_api.common.profiles import Profile
from companion_api.common.storage import TOURNAMENT_GAME
from companion_api.games.campaigns.game import CAMPAIGNS
from companion_api.games.campaigns.state import Setup as CampaignSetup
from companion_api.tables.manager import TableManager
from companion_api.tables.table import AnyTable, Table
from companion_api.tournaments.events import TournamentEvent
from companion_api.tournaments.game import TOURNAMENTS, Heading
from companion_api.tournaments.matches import Match, Result
from companion_api.tournaments.names import ProfileDirectory
from companion_api.tournaments.reports import ReportProjection, Score, parse_origin_id, parse_result
from companion_api.tournaments.results import plan_confirmation
from companion_api.tournaments.state import Settings, Setup, State, Terms
from companion_api.tournaments.tournament import Tournament

RECENT_TOURNAMENT_COUNT = 8


class _CacheEntry(NamedTuple):
    tournament: Tournament
    profile_change_count: int


class Club:
    """Keeps each tournament that was read, until its log, a report or a profile changes."""

    def __init__(self, manager: TableManager, projection: ReportProjection) -> None:
        self.storage = manager.storage
        self.directory = ProfileDirectory(self.storage.profiles)
        self._manager = manager
        self._cache: dict[str, _CacheEntry] = {}
        # Hundreds of match tables would evict a tournament from the manager's cache, and cause a replay.
        self._recent_tables: deque[AnyTable] = deque(maxlen=RECENT_TOURNAMENT_COUNT)
        projection.on_change = self._invalidate

    def create_tournament(self, terms: Terms, settings: Settings, profiles: Sequence[Profile]) -> Tournament:
        setup = Setup(
            **dict(terms),
            origin_id=generate_id(),
            created_at=time.time(),
            settings=settings,
            profile_ids=tuple(profile.id for profile in profiles),
        )
        with self.storage.transaction():
            self._add_profiles(profiles)
            self._manager.open_table(TOURNAMENTS, setup, setup.origin_id)
        return self.get_tournament(setup.origin_id)

    def has_tournament(self, tournament_id: str) -> bool:
        row = self.storage.tables.find_row(tournament_id)
        return row is not None and row.game == TOURNAMENT_GAME

    def get_tournament(self, tournament_id: str) -> Tournament:
        entry, change_count = self._cache.get(tournament_id), self.storage.profiles.change_count
        if entry and entry.profile_change_count == change_count:
            return entry.tournament
        if entry:
            revision, state = entry.tournament.revision, entry.tournament.state
        elif self.has_tournament(tournament_id):
            table = self._get_table(tournament_id)
            revision, state = table.revision, table.state
        else:
            raise NotFoundError("There is no such tournament here.")
        players = self.directory.resolve_players([entrant.profile_id for entrant in state.entrants])
        tournament = Tournament(tournament_id, revision, state, self._read_table_results(state), players)
        self._cache[tournament_id] = _CacheEntry(tournament, change_count)
        return tournament

    def list_tournaments(self) -> list[Tournament]:
        """Return the earliest first."""
        tournaments = map(self.get_tournament, self.storage.tables.list_ids(TOURNAMENT_GAME))
        return sorted(tournaments, key=lambda item: (item.state.setup.played_on, item.state.setup.created_at))

    def list_counted_tournaments(self) -> list[Tournament]:
        """Return the earliest first. Of a tournament's branches, only the one with most results counts."""
        branches: dict[str, list[Tournament]] = {}
        for tournament in self.list_tournaments():
            branches.setdefault(tournament.state.setup.origin_id, []).append(tournament)
        return [group[0] if len(group) == 1 else max(group, key=_rank_branch) for group in branches.values()]

    def apply_events(
        self, tournament: Tournament, events: Sequence[TournamentEvent], profiles: Sequence[Profile] = ()
    ) -> Tournament:
        """Save `events` as one step, with those of `profiles` that are new. Return the changed tournament."""
        if not events:
            return tournament
        table = self._get_table(tournament.id)
        try:
            with self.storage.transaction():
                self._add_profiles(profiles)
                table.apply_action(events, revision=tournament.revision)
        except StorageError:
            # The table took the step before the enclosing transaction failed to commit.
            table.reload()
            raise
        return self.get_tournament(tournament.id)

    def delete_tournament(self, tournament: Tournament) -> None:
        """Its tables remain, as ordinary Campaigns."""
        self._manager.delete_table(tournament.id)

    def open_match_table(self, tournament: Tournament, match: Match) -> str:
        """Return the id of the match's table, which is opened on the first call."""
        if match.table_id is None:
            raise ConflictError("A bye has no table.")
        if match.is_table_open:
            return match.table_id
        if match.result:
            raise ConflictError(f"{tournament.describe_match(match)} already has a result.")
        red, black = (tournament.players[player] for player in match.players)
        if not (red.profile and black.profile):
            raise ConflictError(
                "A profile in this match has been deleted or merged. Enter its result by hand."
            )
        terms = tournament.state.setup
        setup = CampaignSetup(
            players=(red, black), modifiers=terms.modifiers, rules=Rules(war_count=terms.war_count)
        )
        return self._manager.open_table(CAMPAIGNS, setup, match.table_id).id

    def read_scores(self, tournament: Tournament) -> dict[str, Score]:
        """Return the score of each unfinished table, by its id."""
        return {
            report.table_id: Score.model_validate_json(report.score_json)
            for report in self.storage.match_reports.list_reports(tournament.state.setup.origin_id)
            if report.result_json is None
        }

    def find_tournament_id(self, table_id: str) -> str | None:
        """Return the id of the tournament in which `table_id` is a match's table, if it is here."""
        origin_id = parse_origin_id(table_id)
        return origin_id if origin_id and self.has_tournament(origin_id) else None

    def preserve_results(self, table_ids: Iterable[str]) -> None:
        """Copy the results of tables that may be deleted into their tournaments' logs."""
        for table_id in table_ids:
            if tournament_id := self.find_tournament_id(table_id):
                tournament = self.get_tournament(tournament_id)
                matches = [
                    match
                    for match in tournament.matches
                    if table_id in (match.table_id, *match.drawn_table_ids)
                ]
                self.apply_events(tournament, plan_confirmation(matches))

    def _get_table(self, tournament_id: str) -> Table[Setup, TournamentEvent, State, Heading]:
        table = self._manager.get_table(tournament_id, TOURNAMENTS)
        if table not in self._recent_tables:
            self._recent_tables.append(table)
        return table

    def _add_profiles(self, profiles: Sequence[Profile]) -> None:
        for profile in profiles:
            if not self.storage.profiles.find_by_id(profile.id):
                self.storage.profiles.add(profile)

    def _read_table_results(self, state: State) -> dict[str, Result | None]:
        return {
            report.table_id: parse_result(report.result_json) if report.result_json else None
            for report in self.storage.match_reports.list_reports(state.setup.origin_id)
        }

    def _invalidate(self, changed_id: str) -> None:
        for tournament_id, entry in list(self._cache.items()):
            if changed_id in (tournament_id, entry.tournament.state.setup.origin_id):
                del self._cache[tournament_id]


def _rank_branch(tournament: Tournament) -> tuple[int, str]:
    """The order must be the same on every host, and the branches' ids are not."""
    return sum(match.result is not None for match in tournament.matches), repr(tournament.state)
