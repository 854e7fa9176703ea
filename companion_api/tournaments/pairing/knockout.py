"""Knockout pairing. The winners of slots 2n and 2n + 1 meet in slot n of the next round."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence

from companion_api.tournaments.matches import Match
from companion_api.tournaments.pairing.history import History


def count_knockout_rounds(player_count: int) -> int:
    return max(player_count - 1, 1).bit_length()


def pair_first_round(players: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """Return the players by slot. The top seeds get the byes, and can meet only as late as possible."""
    seeds = [0]
    for _ in range(count_knockout_rounds(len(players))):
        seeds = [seed for higher_seed in seeds for seed in (higher_seed, 2 * len(seeds) - 1 - higher_seed)]
    return {
        slot: tuple(players[seed] for seed in seeds[2 * slot : 2 * slot + 2] if seed < len(players))
        for slot in range(len(seeds) // 2)
    }


def pair_winners(
    matches: Iterable[Match], active_players: Container[int], history: History
) -> dict[int, tuple[int, ...]]:
    """Return the next round's players by slot. A drop or a double forfeit gives the opponent a bye."""
    winners_by_slot = defaultdict(list)
    for match in matches:
        if match.winner is not None and match.winner in active_players:
            winners_by_slot[match.slot // 2].append(match.winner)
    return {
        slot: history.assign_colours(*winners) if len(winners) == 2 else tuple(winners)
        for slot, winners in winners_by_slot.items()
    }
