"""The guest keys of a tournament. None is stored, and a new secret revokes them all.

The sign-up key is the guest key of the tournament's id. The key of a player or of a match continues it with
a signature and a subject: `p` and the player's index, or the match's id.
"""

import hmac
import re
from typing import NamedTuple

from companion_api.common.errors import NotFoundError
from companion_api.common.keys import KEY_LENGTH
from companion_api.tables.invitations import Invitations
from companion_api.tournaments.club import Club
from companion_api.tournaments.matches import Match
from companion_api.tournaments.tournament import Tournament

_PLAYER_SUBJECT = re.compile("p([0-9]{1,4})")
_MATCH_SUBJECT = re.compile("r[0-9]{1,3}m[0-9]{1,4}")


class TournamentAccess(NamedTuple):
    """What one key may do. Every key of a tournament may read it and sign up."""

    tournament_id: str
    player: int | None = None
    matches: tuple[Match, ...] = ()
    """The matches whose tables and results the key may change."""

    @property
    def table_ids(self) -> set[str]:
        """The tournament's own id, and the ids of the opened tables of `matches`."""
        table_ids = {self.tournament_id}
        for match in self.matches:
            table_ids.update(match.drawn_table_ids)
            if match.table_id and match.is_table_open:
                table_ids.add(match.table_id)
        return table_ids


class TournamentKeys:
    def __init__(self, club: Club, invitations: Invitations) -> None:
        self._club = club
        self._invitations = invitations

    def issue_player_key(self, tournament: Tournament, player: int) -> str:
        """The key ends when the organiser releases the player's name."""
        return self._build_key(tournament, f"p{player}", tournament.state.entrants[player].claim_token)

    def issue_match_key(self, tournament: Tournament, match: Match) -> str:
        """The key ends when the match gets other players."""
        return self._build_key(tournament, match.id, [*match.drawn_table_ids, match.table_id][0])

    def find_access(self, key: str) -> TournamentAccess | None:
        """Return None unless `key` is a valid key of a tournament."""
        tournament_id = self._invitations.find_table_id(key[:KEY_LENGTH])
        if tournament_id is None or not self._club.has_tournament(tournament_id):
            return None
        if len(key) == KEY_LENGTH:
            return TournamentAccess(tournament_id)
        tournament, subject = self._club.get_tournament(tournament_id), key[2 * KEY_LENGTH :]
        if found := _PLAYER_SUBJECT.fullmatch(subject):
            player = int(found[1])
            if (
                player not in tournament.matches_by_player
                or not tournament.state.entrants[player].claim_token
            ):
                return None
            access = TournamentAccess(tournament_id, player, tuple(tournament.matches_by_player[player]))
            expected_key = self.issue_player_key(tournament, player)
        elif _MATCH_SUBJECT.fullmatch(subject):
            try:
                match = tournament.get_match(subject)
            except NotFoundError:
                return None
            access = TournamentAccess(tournament_id, matches=(match,))
            expected_key = self.issue_match_key(tournament, match)
        else:
            return None
        return access if hmac.compare_digest(key.encode(), expected_key.encode()) else None

    def _build_key(self, tournament: Tournament, subject: str, version: str | None) -> str:
        # The spaces keep the text distinct from every table's id.
        signature = self._invitations.derive_key(f"{tournament.id} {subject} {version}")
        return self._invitations.issue_key(tournament.id) + signature + subject
