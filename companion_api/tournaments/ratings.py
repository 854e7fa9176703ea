"""Ratings, by OpenSkill's Plackett-Luce model. Every tournament match that was played counts, in order."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from pydantic import Field

from companion_api.common.models import Model
from companion_api.tournaments.club import Club
from companion_api.tournaments.matches import Result
from companion_api.tournaments.tournament import Tournament

# OpenSkill's default mean of 25 is shown as 1500.
DISPLAY_SCALE = 60
INITIAL_RATING = 1500


class RatingPoint(Model):
    """A player's rating after one match."""

    rating: int
    uncertainty: int = Field(description="One standard deviation.")
    played_on: date
    tournament: str
    round: int
    opponent: str
    points: float


class RatingRow(Model):
    rank: int
    profile: str
    name: str
    rating: int
    uncertainty: int
    match_count: int


class _RatedMatch(NamedTuple):
    tournament: Tournament
    round_number: int
    players: tuple[int, ...]
    result: Result


class _Update(NamedTuple):
    rating: int
    uncertainty: int
    match: _RatedMatch
    seat: int


class Ratings:
    """Computes the ratings again only when a tournament has changed."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self._tournaments: list[Tournament] = []
        self._updates_by_profile: dict[str, list[_Update]] = {}

    def list_ratings(self) -> list[RatingRow]:
        """Return the highest first."""
        entries = [
            (profile, updates)
            for profile_id, updates in self._get_updates().items()
            if (profile := self._club.directory.find_profile(profile_id))
        ]
        entries.sort(key=lambda entry: (-entry[1][-1].rating, entry[0].name))
        ranks_by_rating: dict[int, int] = {}
        return [
            RatingRow(
                rank=ranks_by_rating.setdefault(updates[-1].rating, number),
                profile=profile.id,
                name=profile.name,
                rating=updates[-1].rating,
                uncertainty=updates[-1].uncertainty,
                match_count=len(updates),
            )
            for number, (profile, updates) in enumerate(entries, 1)
        ]

    def list_history(self, profile_id: str) -> list[RatingPoint]:
        """Return the earliest first."""
        return [
            RatingPoint(
                rating=rating,
                uncertainty=uncertainty,
                played_on=match.tournament.state.setup.played_on,
                tournament=match.tournament.state.settings.name,
                round=match.round_number,
                opponent=match.tournament.players[match.players[1 - seat]].name,
                points=match.result.get_points(seat),
            )
            for rating, uncertainty, match, seat in self._get_updates().get(profile_id, [])
        ]

    def get_seeding_ratings(self, tournament: Tournament) -> list[int] | None:
        """Return each entrant's rating if the next round is seeded by rating, else None."""
        if tournament.rounds or tournament.state.setup.seeding != "rating":
            return None
        ratings = {row.profile: row.rating for row in self.list_ratings()}
        return [ratings.get(player.profile or "", INITIAL_RATING) for player in tournament.players]

    def _get_updates(self) -> dict[str, list[_Update]]:
        if (tournaments := self._club.list_counted_tournaments()) != self._tournaments:
            self._tournaments, self._updates_by_profile = tournaments, self._rate_matches(tournaments)
        return self._updates_by_profile

    def _rate_matches(self, tournaments: Sequence[Tournament]) -> dict[str, list[_Update]]:
        from openskill.models import PlackettLuce, PlackettLuceRating  # It is slow to import.

        model = PlackettLuce()
        ratings: dict[str, PlackettLuceRating] = {}
        updates: dict[str, list[_Update]] = {}
        for match in _generate_played_matches(tournaments):
            profile_ids = [self._get_profile_id(match.tournament, player) for player in match.players]
            if profile_ids[0] == profile_ids[1]:
                continue
            teams = model.rate(
                [[ratings.get(profile_id) or model.rating()] for profile_id in profile_ids],
                scores=[match.result.get_points(seat) for seat in (0, 1)],
            )
            for seat, (profile_id, (rating,)) in enumerate(zip(profile_ids, teams, strict=True)):
                ratings[profile_id] = rating
                update = _Update(
                    round(DISPLAY_SCALE * rating.mu), round(DISPLAY_SCALE * rating.sigma), match, seat
                )
                updates.setdefault(profile_id, []).append(update)
        return updates

    def _get_profile_id(self, tournament: Tournament, player: int) -> str:
        """A deleted profile keeps its id, so that its opponents' ratings do not change."""
        entered_id = tournament.state.entrants[player].profile_id
        profile = self._club.directory.find_profile(entered_id)
        return profile.id if profile else entered_id


def _generate_played_matches(tournaments: Sequence[Tournament]) -> Iterator[_RatedMatch]:
    for tournament in tournaments:
        for match in tournament.matches:
            if match.result and not match.result.is_forfeit:
                yield _RatedMatch(tournament, match.round_number, match.players, match.result)
