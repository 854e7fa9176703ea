"""Table numbers, and pairings that are changed by hand."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from companion_api.tournaments.matches import Pairing


def assign_tables(
    players_by_slot: Mapping[int, tuple[int, ...]], previous: Iterable[Pairing] = ()
) -> tuple[Pairing, ...]:
    """Return the pairings in slot order. A slot keeps its `previous` table, and a bye has none."""
    table_numbers = {
        pairing.slot: pairing.table_number
        for pairing in previous
        if len(players_by_slot.get(pairing.slot, ())) == 2
    }
    used_numbers = set(table_numbers.values())
    free_numbers = (number for number in count(1) if number not in used_numbers)
    return tuple(
        Pairing(
            slot=slot,
            players=players,
            table_number=(table_numbers.get(slot) or next(free_numbers)) if len(players) == 2 else None,
        )
        for slot, players in sorted(players_by_slot.items())
    )


def seat_together(pairings: Sequence[Pairing], players: tuple[int, ...]) -> tuple[Pairing, ...]:
    """Return the round with `players` as one match, or as a bye. Their former opponents meet each other."""
    affected = [pairing for pairing in pairings if not set(players).isdisjoint(pairing.players)]
    affected.sort(key=lambda pairing: players[0] not in pairing.players)
    opponents = tuple(player for pairing in affected for player in pairing.players if player not in players)
    players_by_slot = {pairing.slot: pairing.players for pairing in pairings if pairing not in affected}
    slots = [pairing.slot for pairing in affected]
    free_slots = (slot for slot in count() if slot not in slots and slot not in players_by_slot)
    for group in filter(None, (players, opponents)):
        players_by_slot[slots.pop(0) if slots else next(free_slots)] = group
    return assign_tables(players_by_slot, pairings)
