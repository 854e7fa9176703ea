"""Swiss pairing equals a search of every possible pairing."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from companion_api.tournaments.matches import Match, Result
from companion_api.tournaments.pairing.history import History
from companion_api.tournaments.pairing.lookahead import find_completable_matching
from companion_api.tournaments.pairing.swiss import pair_swiss
from companion_api.tournaments.standings import compute_standings


def generate_pairings(players):
    """Yield every way to pair `players`, with one bye if their number is odd."""
    if not players:
        yield []
        return
    first, *others = players
    if len(players) % 2:
        yield from ([(first,), *rest] for rest in generate_pairings(others))
    for opponent in others:
        remaining = [player for player in others if player != opponent]
        yield from ([(first, opponent), *rest] for rest in generate_pairings(remaining))


def score_pairing(pairs, points, meetings, balances):
    """Return the documented criteria in their order, computed without the pairing module."""
    byes, games = [pair for pair in pairs if len(pair) == 1], [pair for pair in pairs if len(pair) == 2]
    conflicts = [
        min(abs(balances[first]), abs(balances[second]))
        for first, second in games
        if balances[first] * balances[second] > 0
    ]
    return (
        sum(meetings[frozenset(pair)] for pair in games),
        sum(meetings[frozenset(pair)] for pair in byes),
        sum(conflict >= 2 for conflict in conflicts),
        sum((points[first] - points[second]) ** 2 for first, second in games)
        + sum((points[player] - min(points.values()) + 1) ** 2 for (player,) in byes),
        sum(conflicts),
    )


def play_rounds(player_count, round_count, random, absence_probability=0, is_count_known=False):
    """Yield each round's pairs, with the points, meetings and colour balances before it."""
    matches, meetings, balances = [], Counter(), Counter()
    for round_number in range(1, round_count + 1):
        standings = compute_standings("swiss", range(player_count), matches)
        points = {
            standing.player: standing.points
            for standing in standings
            if standing.player < 2 or random.random() >= absence_probability
        }
        pairs = pair_swiss(
            list(points), points, History(matches), (round_count - round_number) * is_count_known
        )
        assert sorted(player for pair in pairs for player in pair) == sorted(points)
        yield pairs, points, meetings, balances
        for slot, pair in enumerate(pairs):
            result = Result(winner_seat=random.choice([0, 0, 1, 1, None])) if len(pair) == 2 else None
            matches.append(Match(round_number, slot, pair, result))
            meetings[frozenset(pair)] += 1
            if result:
                balances.update({pair[0]: 1, pair[1]: -1})


@pytest.mark.parametrize("player_count", range(2, 10))
def test_pairing_is_as_good_as_the_best_of_all_pairings(player_count):
    for seed in range(6):
        rounds = play_rounds(player_count, player_count + 1, Random(seed), absence_probability=seed % 2 / 5)
        for pairs, points, *history in rounds:
            scores = (score_pairing(other, points, *history) for other in generate_pairings(list(points)))
            assert score_pairing(pairs, points, *history) == min(scores)


@pytest.mark.parametrize(("player_count", "round_count"), [(5, 4), (6, 4), (6, 5), (8, 7), (9, 9), (10, 8)])
def test_known_number_of_rounds_avoids_dead_ends(player_count, round_count):
    for seed in range(100 // player_count):
        for round_ in play_rounds(player_count, round_count, Random(seed), is_count_known=True):
            assert score_pairing(*round_)[:2] == (0, 0)


def test_lookahead_ends_when_no_schedule_exists():
    # Two groups of five, with only two edges between them, have two rounds at most.
    edges = [*combinations(range(5), 2), *combinations(range(5, 10), 2), (0, 5), (1, 6)]
    assert find_completable_matching(10, dict.fromkeys(edges, 1), later_round_count=1)
    assert find_completable_matching(10, dict.fromkeys(edges, 1), later_round_count=2) is None


def test_first_round_pairs_the_top_half_with_the_bottom_half_and_gives_the_last_seed_the_bye():
    pairs = pair_swiss(range(7), dict.fromkeys(range(7), 0), History([]))
    assert pairs == [(0, 3), (4, 1), (2, 5), (6,)]


def test_field_of_several_blocks_has_no_rematch_second_bye_or_colour_imbalance():
    for pairs, points, meetings, balances in play_rounds(131, 12, Random(0)):
        assert score_pairing(pairs, points, meetings, balances)[:3] == (0, 0, 0)
        assert sum(len(pair) == 1 for pair in pairs) == 1
        assert max(abs(points[pair[0]] - points[pair[-1]]) for pair in pairs) <= 1.5
    assert max(map(abs, balances.values())) <= 2
