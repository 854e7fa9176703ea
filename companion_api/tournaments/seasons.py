"""Seasons: the sum of the tournaments that share a season's name."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from pydantic import Field

from companion_api.common.errors import NotFoundError
from companion_api.common.models import Model
from companion_api.common.profiles import make_name_key
from companion_api.tournaments.club import Club
from companion_api.tournaments.tournament import Tournament


class SeasonRow(Model):
    rank: int
    profile: str
    name: str
    points: float
    titles: int = Field(description="Finished tournaments in which the player ranks first.")
    margin: int
    wins: int
    draws: int
    losses: int
    tournament_count: int


class Season(Model):
    name: str
    tournament_count: int
    standings: list[SeasonRow]


def list_season_names(club: Club) -> list[str]:
    """Return the season with the latest tournament first."""
    return [tournaments[0].season for tournaments in _group_by_season(club).values()]


def build_season(club: Club, name: str) -> Season:
    """Rank by points, then titles, then margin."""
    if not (tournaments := _group_by_season(club).get(make_name_key(name))):
        raise NotFoundError(f"No tournament belongs to the season {name}.")
    rows = _sum_standings(club, tournaments)
    rows.sort(key=lambda row: (_get_sort_key(row), row.name))
    ranks: dict[tuple[float, ...], int] = {}
    standings = [
        row.model_copy(update={"rank": ranks.setdefault(_get_sort_key(row), number)})
        for number, row in enumerate(rows, 1)
    ]
    return Season(name=tournaments[0].season, tournament_count=len(tournaments), standings=standings)


def _group_by_season(club: Club) -> dict[str, list[Tournament]]:
    """Return the tournaments by the key of their season's name, the latest first."""
    seasons = defaultdict(list)
    for tournament in reversed(club.list_counted_tournaments()):
        seasons[make_name_key(tournament.season)].append(tournament)
    return seasons


def _sum_standings(club: Club, tournaments: Sequence[Tournament]) -> list[SeasonRow]:
    totals: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for tournament in tournaments:
        for standing in tournament.standings:
            profile = club.directory.find_profile(tournament.state.entrants[standing.player].profile_id)
            if profile and tournament.matches_by_player[standing.player]:
                totals[profile.id, profile.name].update(
                    half_points=round(2 * standing.points),
                    titles=int(standing.player in tournament.winners),
                    margin=standing.margin,
                    wins=standing.wins,
                    draws=standing.draws,
                    losses=standing.losses,
                    # An entrant who was merged into another has no profile of its own.
                    tournament_count=int(tournament.players[standing.player].profile is not None),
                )
    return [
        SeasonRow(rank=1, profile=profile_id, name=name, points=total.pop("half_points") / 2, **total)
        for (profile_id, name), total in totals.items()
    ]


def _get_sort_key(row: SeasonRow) -> tuple[float, ...]:
    return -row.points, -row.titles, -row.margin
