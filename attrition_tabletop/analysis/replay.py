"""Reconstruction of a War's earlier states through the referee."""

from collections.abc import Iterator

from attrition_tabletop import reports
from attrition_tabletop.core.cards import BySide
from attrition_tabletop.core.notes import CasualtiesNamed, Deed, Note, ReserveSpent, Resync
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.strategy import Situation
from attrition_tabletop.war import CHALLENGE, OVER, War


def get_initial_reserves(war: War) -> BySide[int | None]:
    pairs = zip(war.reserves, war.challenges, strict=True)
    return BySide(*(None if remaining is None else remaining + spent for remaining, spent in pairs))


def generate_turns(war: War) -> Iterator[tuple[War, Turn]]:
    """Yield each turn of `war` with the state before it. An open turn is included if it has a Challenge."""
    state = War(reserves=get_initial_reserves(war), rules=war.rules)
    for entry in war.history:
        if isinstance(entry, Turn):
            yield state, entry
        state = apply_entry(state, entry)
    if war.phase is not OVER and war.turn.challenger:
        yield state, war.turn


def rebuild_war(situation: Situation) -> War:
    """Return the War at the lost Clash of `situation`. Casualties that it does not list are unknown."""
    war, side = War(rules=situation.rules), situation.own.side
    for entry in situation.history:
        war = apply_entry(war, entry)
    army_sizes = BySide[int | None](None, None).with_value(side, situation.deck + 1)
    army_sizes = army_sizes.with_value(side.enemy, situation.enemy_deck + 1)
    if army_sizes != war.army_sizes:
        war = reports.resync(war, sorted(situation.boneyard), army_sizes)
    reserves = BySide(situation.enemy_reserves, situation.enemy_reserves).with_value(side, situation.reserves)
    return war._replace(reserves=reserves).compare(situation.own, situation.enemy)


def apply_entry(war: War, entry: Turn | Note) -> War:
    """Return `war` after one `entry` of a history."""
    match entry:
        case Turn(cards=cards, hidden=hidden):
            for card in (*cards, *hidden):
                war = war.show(card)
            return war.concede() if war.phase is CHALLENGE else war
        case ReserveSpent(side):
            return reports.spend_reserve(war, side)
        case Deed(feat, hero, other):
            return reports.note_deed(war, feat, hero, other)
        case CasualtiesNamed(cards):
            return reports.name_casualties(war, cards)
        case Resync(cards, decks):
            return reports.resync(war, cards, BySide[int | None](*decks))
