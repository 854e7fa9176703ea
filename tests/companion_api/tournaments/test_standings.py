"""Points and each tie-break, on examples worked out by hand."""

from companion_api.tournaments.matches import Match, Result
from companion_api.tournaments.standings import compute_standings


def create_win(winner, loser, margin=0):
    return Match(1, 0, (winner, loser), Result(winner_seat=0, margin=margin))


def list_ranks(player_count, matches):
    standings = compute_standings("swiss", range(player_count), matches)
    return [(standing.player, standing.rank) for standing in standings]


def test_opponents_points_come_before_margin():
    matches = [create_win(0, 1, 20), create_win(2, 3, 1), create_win(3, 1, 1)]
    assert list_ranks(4, matches) == [(2, 1), (3, 2), (0, 3), (1, 4)]


def test_margin_comes_before_head_to_head():
    matches = [create_win(0, 1, 1), create_win(1, 2, 9), create_win(2, 0, 3)]
    assert list_ranks(3, matches) == [(1, 1), (0, 2), (2, 3)]


def test_head_to_head_separates_players_who_are_otherwise_level():
    wins = [(1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)]
    assert list_ranks(4, [create_win(*pair) for pair in wins]) == [(1, 1), (0, 2), (2, 3), (3, 4)]


def test_level_players_share_a_rank():
    assert list_ranks(4, [create_win(0, 1), create_win(2, 3)]) == [(0, 1), (2, 1), (1, 3), (3, 3)]


def test_points_for_a_draw_a_double_forfeit_and_a_bye():
    matches = [
        Match(1, 0, (0, 1), Result(winner_seat=None)),
        Match(1, 1, (2, 3), Result(winner_seat=None, is_forfeit=True)),
        Match(1, 2, (4,)),
    ]
    for format, bye_points in (("swiss", 1), ("round_robin", 0)):
        points = {row.player: row.points for row in compute_standings(format, range(5), matches)}
        assert points == {0: 0.5, 1: 0.5, 2: 0, 3: 0, 4: bye_points}
