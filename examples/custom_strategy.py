"""A custom strategy. Run it against the five commanders:

attrition simulate --entrant examples/custom_strategy.py
"""

from attrition_tabletop import Rank, Situation


def strategy(situation: Situation) -> bool:
    """Return True to challenge after a lost Clash. A probability from 0 to 1 is also accepted."""
    # A Rescue saves the own card and kills the enemy card, so its value rises with both ranks.
    rescue_value = (situation.own.rank + situation.enemy.rank) / (2 * Rank.ACE)
    min_win_chance = 0.45 - 0.3 * rescue_value
    # Require better odds as the reserves run out.
    if situation.reserves is not None:
        min_win_chance += 0.4 / situation.reserves
    return situation.win_chance > min_win_chance
