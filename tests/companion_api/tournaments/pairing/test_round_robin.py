"""Every pair meets exactly once, in few rounds."""

from collections import Counter
from itertools import combinations

import pytest

from companion_api.tournaments.matches import Match
from companion_api.tournaments.pairing.history import History
from companion_api.tournaments.pairing.round_robin import list_unplayed_pairs, pair_round_robin


def play_all_rounds(initial_players, later_players):
    """Return the matches and the number of rounds. `later_players` take over after the first round."""
    matches, round_count, players = [], 0, initial_players
    while list_unplayed_pairs(players, history := History(matches)):
        pairs = pair_round_robin(players, initial_players, history, round_count)
        assert sorted(player for pair in pairs for player in pair) == sorted(players)
        round_count, players = round_count + 1, later_players
        matches += [Match(round_count, slot, pair) for slot, pair in enumerate(pairs)]
    meetings = Counter(frozenset(match.players) for match in matches if not match.is_bye)
    assert set(meetings.values()) == {1}
    assert all(frozenset(pair) in meetings for pair in combinations(later_players, 2))
    return matches, round_count


@pytest.mark.parametrize("player_count", range(2, 14))
def test_constant_field_takes_the_fewest_rounds_with_balanced_colours(player_count):
    matches, round_count = play_all_rounds(range(player_count), range(player_count))
    assert round_count == player_count - 1 + player_count % 2
    assert max(map(abs, History(matches).colour_balances.values())) <= 1


@pytest.mark.parametrize("player_count", range(3, 14))
def test_drop_adds_no_round_and_late_arrival_adds_at_most_three(player_count):
    players, planned_count = range(player_count), player_count - 1 + player_count % 2
    assert play_all_rounds(players, players[1:])[1] <= planned_count
    assert play_all_rounds(players, range(player_count + 1))[1] <= planned_count + 3
