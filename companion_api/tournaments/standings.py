"""Standings: points, then opponents' points, margin and head to head."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from companion_api.tournaments.matches import Format, Match

TIE_BREAKS = ("Opponents' points", "Margin", "Head to head")


@dataclass
class Standing:
    player: int
    rank: int = 1
    points: float = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    opponent_points: float = 0
    margin: int = 0
    head_to_head: float = 0
    """The points won against the players who are level on everything else."""
    bracket_progress: int = 0
    """In a knockout, grows with the round reached. Within a round: lost, then open or dropped, then won."""
    points_by_opponent: list[tuple[int, float]] = field(default_factory=list)


def compute_standings(
    format: Format, players: Sequence[int], matches: Iterable[Match], dropped_players: Container[int] = ()
) -> list[Standing]:
    """Return the best first. Players who are level share a rank, and keep their order in `players`."""
    standings = {player: Standing(player) for player in players}
    for match in matches:
        for seat, player in enumerate(match.players):
            _add_match(standings[player], match, seat, format)
            if format == "knockout":
                outcome = 1 if match.is_pending or player in dropped_players else 2
                has_lost = not match.is_pending and match.winner != player
                standings[player].bracket_progress = 3 * match.round_number + (0 if has_lost else outcome)
    for standing in standings.values():
        standing.opponent_points = sum(
            standings[opponent].points for opponent, _ in standing.points_by_opponent
        )
    ordered: list[Standing] = []
    for _, group in groupby(sorted(standings.values(), key=_get_sort_key), _get_sort_key):
        for level_group in _split_by_head_to_head(list(group)):
            for standing in level_group:
                standing.rank = len(ordered) + 1
            ordered += level_group
    return ordered


def _add_match(standing: Standing, match: Match, seat: int, format: Format) -> None:
    if match.is_bye:
        standing.byes += 1
        # In a round robin everybody plays everybody, so a round off needs no compensation.
        standing.points += format != "round_robin"
    elif match.result:
        points = match.result.get_points(seat)
        standing.points += points
        standing.wins += points == 1
        standing.draws += points == 0.5
        standing.losses += points == 0
        standing.margin += match.result.get_margin(seat)
        standing.points_by_opponent.append((match.players[1 - seat], points))


def _get_sort_key(standing: Standing) -> tuple[float, ...]:
    return -standing.bracket_progress, -standing.points, -standing.opponent_points, -standing.margin


def _split_by_head_to_head(group: list[Standing]) -> list[list[Standing]]:
    players = {standing.player for standing in group}
    for standing in group:
        standing.head_to_head = sum(
            points for opponent, points in standing.points_by_opponent if opponent in players
        )
    group.sort(key=lambda standing: -standing.head_to_head)
    return [list(level_group) for _, level_group in groupby(group, lambda standing: standing.head_to_head)]
