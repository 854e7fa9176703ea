"""A tournament at one moment: its log, combined with its tables' reports and its players' names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from attrition_tabletop.errors import InputError
from companion_api.common import limits
from companion_api.common.errors import NotFoundError
from companion_api.common.profiles import make_name_key
from companion_api.games.campaigns.state import Player
from companion_api.tournaments.matches import Format, Match, Pairing, Result
from companion_api.tournaments.pairing.history import History
from companion_api.tournaments.pairing.knockout import count_knockout_rounds
from companion_api.tournaments.pairing.round_robin import list_unplayed_pairs
from companion_api.tournaments.reports import derive_table_id
from companion_api.tournaments.standings import Standing, compute_standings
from companion_api.tournaments.state import State


@dataclass(frozen=True, eq=False)
class Tournament:
    id: str
    revision: int
    state: State
    table_results: Mapping[str, Result | None]
    """For each opened table's id, its result, or None while it is being played."""
    players: Sequence[Player]
    """In the order of `state.entrants`."""

    @property
    def format(self) -> Format:
        return self.state.setup.format

    @property
    def season(self) -> str:
        return self.state.settings.season or str(self.state.setup.played_on.year)

    @property
    def round_number(self) -> int:
        """The current round, or 0 before the first."""
        return len(self.state.rounds)

    @cached_property
    def rounds(self) -> list[list[Match]]:
        return [
            [self._build_match(number, pairing) for pairing in round_.pairings.values()]
            for number, round_ in enumerate(self.state.rounds, 1)
        ]

    @cached_property
    def matches(self) -> list[Match]:
        return list(chain.from_iterable(self.rounds))

    @cached_property
    def matches_by_player(self) -> dict[int, list[Match]]:
        """In seed order. A player who dropped before being paired is left out."""
        matches: dict[int, list[Match]] = {player: [] for player in self.state.seeds}
        for match in self.matches:
            for player in match.players:
                matches[player].append(match)
        entrants = self.state.entrants
        return {player: own for player, own in matches.items() if own or not entrants[player].is_dropped}

    @cached_property
    def active_players(self) -> list[int]:
        """The players who have not dropped, in seed order."""
        return [player for player in self.state.seeds if not self.state.entrants[player].is_dropped]

    @cached_property
    def history(self) -> History:
        return History(self.matches)

    @cached_property
    def standings(self) -> list[Standing]:
        dropped_players = self.matches_by_player.keys() - self.active_players
        return compute_standings(self.format, list(self.matches_by_player), self.matches, dropped_players)

    @cached_property
    def winners(self) -> list[int]:
        """The players who rank first in a finished tournament. A forfeited final has no winner."""
        if not self.is_finished:
            return []
        leaders = [standing for standing in self.standings if standing.rank == 1]
        return [leader.player for leader in leaders if self.format != "knockout" or not leader.losses]

    @cached_property
    def planned_round_count(self) -> int:
        """The number of rounds that the tournament will have with its present players."""
        limit = self.state.settings.round_count
        if self.format == "knockout":
            return self._count_knockout_rounds()
        if self.format == "round_robin":
            return max(self.round_number, min(self._count_round_robin_rounds(), limit or limits.MAX_ROUNDS))
        player_count = len(self.matches_by_player)
        default_count = player_count - 1 + player_count % 2
        return max(self.round_number, min(limit or default_count, limits.MAX_SWISS_ROUNDS))

    @property
    def has_next_round(self) -> bool:
        return len(self.active_players) > 1 and self.round_number < self.planned_round_count

    @cached_property
    def is_finished(self) -> bool:
        has_pending_match = any(match.is_pending for match in self.matches)
        return self.round_number > 0 and not has_pending_match and not self.has_next_round

    def get_match(self, match_id: str) -> Match:
        """Build only the one match, so that entering a result does not depend on the tournament's size."""
        round_text, _, number_text = match_id.removeprefix("r").partition("m")
        if round_text.isdecimal() and number_text.isdecimal() and 1 <= int(round_text) <= self.round_number:
            pairing = self.state.get_round(int(round_text)).pairings.get(int(number_text) - 1)
            if pairing and (match := self._build_match(int(round_text), pairing)).id == match_id:
                return match
        raise NotFoundError(f"The tournament has no match {match_id}.")

    def find_player(self, name: str, candidates: Sequence[int]) -> int | None:
        """Return the candidate called `name`, preferring the exact spelling."""
        names = {self.players[player].name: player for player in candidates}
        if name in names:
            return names[name]
        key = make_name_key(" ".join(name.split()))
        return next((player for other, player in names.items() if make_name_key(other) == key), None)

    def get_player(self, name: str) -> int:
        if (player := self.find_player(name, list(self.matches_by_player))) is None:
            raise InputError(f"{name} is not in this tournament.")
        return player

    def describe_match(self, match: Match) -> str:
        names = " v ".join(self.players[player].name for player in match.players)
        return f"{names} in round {match.round_number}"

    def _build_match(self, round_number: int, pairing: Pairing) -> Match:
        if len(pairing.players) == 1:
            return Match(round_number, pairing.slot, pairing.players)
        profile_ids = (self.state.entrants[player].profile_id for player in pairing.players)
        table_id = derive_table_id(self.state.setup.origin_id, round_number, *profile_ids)
        drawn_ids: list[str] = []
        table_result = self.table_results.get(table_id)
        # A knockout match needs a winner, so a drawn table is followed by another.
        while self.format == "knockout" and table_result and table_result.winner_seat is None:
            drawn_ids.append(table_id)
            table_id = f"{drawn_ids[0]}-{len(drawn_ids)}"
            table_result = self.table_results.get(table_id)
        entered = self.state.rounds[round_number - 1].results[pairing.slot]
        return Match(
            round_number,
            pairing.slot,
            pairing.players,
            entered if entered and entered.source != "player" else table_result or entered,
            pairing.table_number,
            table_id,
            table_id in self.table_results,
            table_result,
            tuple(drawn_ids),
        )

    def _count_knockout_rounds(self) -> int:
        if not self.rounds:
            return count_knockout_rounds(len(self.active_players))
        active_players = set(self.active_players)
        slots = [
            match.slot for match in self.rounds[-1] if match.is_pending or match.winner in active_players
        ]
        # Two slots lead to the same match after as many rounds as their differing bits.
        return self.round_number + (min(slots, default=0) ^ max(slots, default=0)).bit_length()

    def _count_round_robin_rounds(self) -> int:
        pairs = list_unplayed_pairs(self.active_players, self.history)
        if not pairs:
            return self.round_number
        remaining_counts = Counter(chain.from_iterable(pairs))
        matches_per_round = len(remaining_counts) // 2
        return self.round_number + max(*remaining_counts.values(), -(-len(pairs) // matches_per_round))
