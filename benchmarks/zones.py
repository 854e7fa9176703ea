"""The balance of Zones' starter decks. Run: python -m benchmarks.zones [GAMES]"""

import sys
import time

from attrition_tabletop.zones.bots import random_bot, sensible_bot
from attrition_tabletop.zones.sheet import starter_set
from attrition_tabletop.zones.simulation import simulate


def main(games: int = 1000) -> None:
    decks = starter_set().decks
    start_time = time.process_time()
    tally = simulate(decks, games)
    print(f"{games:,} games, {games / (time.process_time() - start_time):.0f} a second on one core")
    print(f"The first player wins {tally.seats.get_win_rate(0):.1%}")
    for deck in decks:
        print(f"{deck.name} wins {tally.decks.get_win_rate(deck.name):.1%}")
    typical_fraction = sum(tally.turns[turns] for turns in range(6, 16)) / games
    print(
        f"{tally.mean_turns:.1f} turns a player on average, and {typical_fraction:.1%} of games last 6 to 15"
    )
    random_tally = simulate(decks, max(games // 10, 1), bots=(sensible_bot, random_bot))
    print(
        f"The bot wins {random_tally.bots.get_win_rate(0):.1%} of {random_tally.games:,} against random play"
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
