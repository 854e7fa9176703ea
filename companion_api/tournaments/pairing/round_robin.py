"""Round-robin pairing: the circle method, adapted to late arrivals, drops and pairings changed by hand."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations

from companion_api.tournaments.pairing.history import History
from companion_api.tournaments.pairing.matching import find_matching


def list_unplayed_pairs(players: Sequence[int], history: History) -> list[tuple[int, int]]:
    return [pair for pair in combinations(players, 2) if not history.count_meetings(*pair)]


def pair_round_robin(
    players: Sequence[int], initial_players: Sequence[int], history: History, round_index: int
) -> list[tuple[int, ...]]:
    """Return pairs of `players` who have not met, then the byes. `initial_players` played the first round."""
    unplayed_pairs = list_unplayed_pairs(players, history)
    remaining_counts = Counter(chain.from_iterable(unplayed_pairs))
    pairs: list[tuple[int, ...]] = []
    # A late arrival has no slot in the circle. Otherwise the circle finishes in the fewest rounds.
    if set(players) <= set(initial_players):
        pairs += [
            pair
            for pair in _schedule_round(initial_players, round_index)
            if pair in unplayed_pairs or pair[::-1] in unplayed_pairs
        ]
    paired_players = set(chain.from_iterable(pairs))
    # The players with the most matches left go first, because they decide the number of rounds.
    edges = [
        (first, second, remaining_counts[first] + remaining_counts[second])
        for first, second in unplayed_pairs
        if paired_players.isdisjoint((first, second))
    ]
    pairs += [history.assign_colours(*pair) for pair in find_matching(max(players) + 1, edges)]
    paired_players.update(chain.from_iterable(pairs))
    return pairs + [(player,) for player in players if player not in paired_players]


def _schedule_round(players: Sequence[int], round_index: int) -> list[tuple[int, int]]:
    """Return one round of the circle method, Red first. The last of an even number stays at the centre."""
    size = len(players) - 1 + len(players) % 2
    pairs = [(players[round_index % size], players[size])] if size < len(players) else []
    if round_index % 2:
        pairs = [(second, first) for first, second in pairs]
    for offset in range(1, size // 2 + 1):
        first, second = players[(round_index + offset) % size], players[(round_index - offset) % size]
        pairs.append((first, second) if offset % 2 else (second, first))
    return pairs
