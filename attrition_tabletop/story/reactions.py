"""A commander's spoken reactions during a War. No line repeats within a War."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from attrition_tabletop.campaign import Campaign
from attrition_tabletop.core.cards import Side
from attrition_tabletop.core.notes import PLAYED_ENDINGS, Outcome, Resync
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.story.script import load_script
from attrition_tabletop.war import War

NARROW_MARGIN = 3
LAST_STAND = 5

# The portrait expression for each event that has lines. Events are from the commander's perspective.
MOMENTS = {
    "first_war": "calm",
    "leading": "pleased",
    "trailing": "calm",
    "level": "calm",
    "no_reserves": "pleased",
    "rescue": "pleased",
    "setback": "angry",
    "foiled": "worried",
    "gloat": "pleased",
    "battle_won": "pleased",
    "battle_lost": "angry",
    "ace_slain": "pleased",
    "ace_lost": "angry",
    "last_stand": "worried",
    "narrow_win": "pleased",
    "win": "pleased",
    "narrow_loss": "angry",
    "loss": "defeated",
    "tie": "calm",
}


class Reaction(NamedTuple):
    turn: int | None
    """The turn number: 0 for the greeting, None for the result."""
    moment: str
    expression: str
    line: str


def reactions(key: str, side: Side, war: War, campaign: Campaign, salt: str = "") -> tuple[Reaction, ...]:
    """Return the reactions so far of commander `key`, who plays `side`. Later turns only append.

    `campaign` is the state before the War, and `salt` seeds the choice of lines.
    Under Fog of War no line reveals a casualty.
    """
    result: list[Reaction] = []
    use_counts: Counter[str] = Counter()
    for turn, moment in _generate_moments(side, war, campaign):
        lines = load_script(key)["lines"][moment]
        if use_counts[moment] < len(lines):
            line = Random(f"{salt}/{moment}").sample(lines, len(lines))[use_counts[moment]]
            result.append(Reaction(turn, moment, MOMENTS[moment], line))
            use_counts[moment] += 1
    return tuple(result)


def bearing(war: War, side: Side) -> str:
    """Return the commander's expression when there is no reaction. It depends only on the army sizes."""
    if war.outcome and war.finished:
        return MOMENTS[_classify_result(war.outcome, side)]
    own_size, enemy_size = war.army_sizes.of(side), war.army_sizes.of(side.enemy)
    return "worried" if own_size <= LAST_STAND and own_size < enemy_size else "calm"


def _generate_moments(side: Side, war: War, campaign: Campaign) -> Iterator[tuple[int | None, str]]:
    yield 0, _classify_greeting(campaign)
    # The turn that ends the War gets only the reaction to the result.
    final_item = war.history[-1] if war.outcome and war.outcome.ending in PLAYED_ENDINGS else None
    army_size, turn_number, has_had_last_stand = war.rules.army_size, 0, False
    for item in war.history:
        if isinstance(item, Resync):
            army_size = item.decks.of(side)
        if not isinstance(item, Turn) or item is final_item:
            continue
        turn_number += 1
        army_size -= item.count_stakes(side) if item.winner is not side else 0
        if army_size <= LAST_STAND and not has_had_last_stand:
            has_had_last_stand = True
            yield turn_number, "last_stand"
        elif moment := _classify_turn(item, side, campaign.orders.fog_of_war):
            yield turn_number, moment
    if war.outcome and war.finished:
        yield None, _classify_result(war.outcome, side)


def _classify_greeting(campaign: Campaign) -> str:
    if campaign.reserves(0) == 0:
        return "no_reserves"
    if not campaign.margins():
        return "first_war"
    lead = campaign.get_lead(1)
    return "leading" if lead > 0 else "trailing" if lead < 0 else "level"


def _classify_turn(turn: Turn, side: Side, fog_of_war: bool) -> str | None:
    has_won = turn.winner is side
    if turn.is_assassination and not fog_of_war:
        return "ace_slain" if has_won else "ace_lost"
    if turn.layers:
        return "battle_won" if has_won else "battle_lost"
    if turn.challenger is side:
        return "rescue" if has_won else "setback"
    if turn.challenger:
        return "gloat" if has_won else "foiled"
    return None


def _classify_result(outcome: Outcome, side: Side) -> str:
    if outcome.winner is None:
        return "tie"
    result = "win" if outcome.winner is side else "loss"
    return f"narrow_{result}" if outcome.margin <= NARROW_MARGIN else result
