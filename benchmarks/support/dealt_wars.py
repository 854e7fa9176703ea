"""Whole Wars from the dealer, as the events that a phone would send."""

from random import Random

from attrition_tabletop.dealer import Dealer
from attrition_tabletop.war import Phase, War
from benchmarks.support.table_client import JsonObject, parse_event


def deal_war(seed: float, war: War | None = None, challenge_rate: float = 0.15) -> War:
    random = Random(seed)
    dealer = Dealer.shuffled(random, war or War())
    while dealer.war.outcome is None:
        if dealer.war.phase is Phase.CLASH:
            dealer.clash()
        elif dealer.war.phase is Phase.BATTLE:
            dealer.battle()
        elif random.random() < challenge_rate:
            dealer.challenge()
        else:
            dealer.concede()
    return dealer.war


def list_moves(war: War) -> list[str]:
    """Return a card's code or `concede` for each tap."""
    moves: list[str] = []
    for turn in war.turns:
        moves += [card.code for card in (*turn.cards, *turn.hidden) if card] + ["concede"] * turn.conceded
    return moves


def deal_campaign_events(seed: int) -> list[JsonObject]:
    """Return every event of a classic Campaign."""
    wars = [list_moves(deal_war(3 * seed + index)) for index in range(3)]
    return [parse_event(move) for move in (*wars[0], "next_war", *wars[1], "next_war", *wars[2])]
