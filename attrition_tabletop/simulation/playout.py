"""The simulator's inner loop. It moves the cards, and takes every ruling from the referee's transitions.

It builds one `War`, at the end, where a `Dealer` builds one for each card.
"""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from attrition_tabletop.campaign import Score
from attrition_tabletop.core.boneyard import Boneyard
from attrition_tabletop.core.cards import BLACK, RED, BySide, Card, Side
from attrition_tabletop.core.notes import Note
from attrition_tabletop.core.position import BATTLE, CHALLENGE, CLASH
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.core.transitions import CONCEDE, Node, get_start_node
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.dealer import order_survivors
from attrition_tabletop.strategy import (
    AtRandom,
    ChanceMasks,
    Situation,
    Strategy,
    compute_chances,
    create_army_mask,
    create_mask,
    tabulate_chance_masks,
)
from attrition_tabletop.war import War

# This skips a named tuple's Python constructor, which takes longer than the rest of a turn.
_create_tuple = tuple.__new__


class ChallengeLog(NamedTuple):
    """The side of each Challenge and of each Rescue. Finding them in the turns afterwards is much slower."""

    challenges: list[Side]
    rescues: list[Side]


def play_turns(
    war: War,
    decks: BySide[deque[Card]],
    strategies: BySide[Strategy],
    scores: BySide[Score],
    random: Random,
    fog_of_war: bool,
    log: ChallengeLog,
) -> War:
    """Play `war`, which must be between turns, to its end. `decks` and `log` are modified."""
    rules, results = war.rules, war.rules.results
    red_deck, black_deck = decks
    (red_strategy, black_strategy), (red_score, black_score) = strategies, scores
    reserves = {RED: war.reserves.red, BLACK: war.reserves.black}
    history, (challenges, rescues) = list(war.history), log
    casualties: list[Card] = []
    army_mask, chance_masks, conceded_turns = _create_tables(rules)
    red_mask, black_mask = army_mask - create_mask(war.dead, RED), army_mask - create_mask(war.dead, BLACK)
    node = get_start_node(war.army_sizes, rules.layer_size, war.reserves)

    while node.phase is CLASH:
        red, black = red_deck.popleft(), black_deck.popleft()
        node = node[results[red][black]]
        reinforcement, is_conceded = None, False

        if node.phase is CHALLENGE:
            if node.winner is RED:
                side, own, enemy, deck, enemy_deck = BLACK, black, red, black_deck, red_deck
                strategy, score, mask, enemy_mask = black_strategy, black_score, black_mask, red_mask
            else:
                side, own, enemy, deck, enemy_deck = RED, red, black, red_deck, black_deck
                strategy, score, mask, enemy_mask = red_strategy, red_score, red_mask, black_mask
            if type(strategy) is AtRandom:
                probability = strategy.rate
            else:
                if fog_of_war:
                    mask = enemy_mask = army_mask
                win_chance, tie_chance = compute_chances(chance_masks[enemy], mask)
                fields = (
                    own,
                    enemy,
                    len(deck),
                    len(enemy_deck),
                    reserves[side],
                    reserves[enemy.side],
                    win_chance,
                    tie_chance,
                    mask,
                    enemy_mask,
                    () if fog_of_war else tuple(history),
                    score,
                    rules,
                )
                probability = strategy(_create_tuple(Situation, fields))
            if random.random() < probability:
                reinforcement = deck.popleft()
                node = node[result := results[reinforcement][enemy]]
                challenges.append(side)
                if result.winner is side:
                    rescues.append(side)
                if (reserve_count := reserves[side]) is not None:
                    reserves[side] = reserve_count - 1
                    node = node if reserve_count > 1 else node.without_reserves(side)
            else:
                node, is_conceded = node[CONCEDE], True

        winner = node.winner
        if winner is None:
            node, turn, lost_cards = _play_tie(rules, node, decks, red, black, reinforcement, random)
            casualties += lost_cards
            lost_mask = 0
            for casualty in lost_cards:
                lost_mask += casualty.army_bit
        else:
            # Without a Battle a side has at most two stakes, which are moved without building lists.
            if winner is RED:
                survivor, casualty, deck = red, black, red_deck
            else:
                survivor, casualty, deck = black, red, black_deck
            casualties.append(casualty)
            lost_mask = casualty.army_bit
            if is_conceded:
                turn = conceded_turns[red][black]
            elif reinforcement is None:
                turn = _create_tuple(Turn, ((red, black), winner, None, 0, (), False, rules))
            else:
                turn = _create_tuple(Turn, ((red, black, reinforcement), winner, side, 0, (), False, rules))
                if winner is side:
                    deck.append(reinforcement)
                else:
                    casualties.append(reinforcement)
                    lost_mask += reinforcement.army_bit
            deck.append(survivor)
        history.append(turn)
        if node.winner is RED:
            black_mask -= lost_mask
        else:
            red_mask -= lost_mask

    last_turn = history[-1]
    return War(
        phase=node.phase,
        turn=last_turn if node.winner is None and isinstance(last_turn, Turn) else war.turn,
        reserves=BySide(reserves[RED], reserves[BLACK]),
        army_sizes=node.army_sizes,
        boneyard_state=_extend_boneyard(war, casualties, history[len(war.history) :]),
        history=tuple(history),
        outcome=node.outcome,
        rules=rules,
    )


@lru_cache(maxsize=16)
def _create_tables(rules: Rules) -> tuple[int, dict[Card, ChanceMasks], dict[Card, dict[Card, Turn]]]:
    """Return an army's mask, the chance masks, and each conceded turn by Red's card and Black's."""
    conceded_turns = {
        red: {
            black: Turn((red, black), result.winner, conceded=True, rules=rules)
            for black, result in rules.results[red].items()
        }
        for red in rules.armies.red
    }
    return create_army_mask(rules), tabulate_chance_masks(rules.two_beats_ace), conceded_turns


def _play_tie(
    rules: Rules,
    node: Node,
    decks: BySide[deque[Card]],
    red: Card,
    black: Card,
    reinforcement: Card | None,
    random: Random,
) -> tuple[Node, Turn, list[Card]]:
    """Play the turn on from equal ranks. Return the next position, the turn and its casualties."""
    red_deck, black_deck = decks
    cards: tuple[Card, ...] = (red, black)
    red_stakes, black_stakes = [red], [black]
    challenger, layer_count, layer_size = None, 0, rules.layer_size
    if reinforcement:
        challenger, cards = reinforcement.side, (red, black, reinforcement)
        (red_stakes if challenger is RED else black_stakes).append(reinforcement)
    while node.phase is BATTLE:
        layer_count += 1
        for _ in range(layer_size):
            red_stakes.append(red_deck.popleft())
            black_stakes.append(black_deck.popleft())
        # The cards are face down, but a fixed pick would bias the order of the survivors.
        black_champion = random.choice(black_stakes[-layer_size:])
        red_champion = random.choice(red_stakes[-layer_size:])
        cards += red_champion, black_champion
        node = node[rules.results[red_champion][black_champion]]

    shown: list[Card] = []
    hidden: list[Card] = []
    if winner := node.winner:
        deck, survivors, casualties = (
            (red_deck, red_stakes, black_stakes) if winner is RED else (black_deck, black_stakes, red_stakes)
        )
        deck.extend(order_survivors(survivors))
        for card in casualties:
            (shown if card in cards else hidden).append(card)
    turn = _create_tuple(Turn, (cards, winner, challenger, layer_count, tuple(hidden), False, rules))
    return node, turn, shown + hidden


def _extend_boneyard(war: War, casualties: list[Card], entries: Sequence[Turn | Note]) -> Boneyard:
    """Return the Boneyard of `war` after the history `entries`, in which `casualties` died."""
    boneyard = war.boneyard_state
    if boneyard.unknown:
        shown_cards = [card for entry in entries if isinstance(entry, Turn) for card in entry.cards]
        boneyard = boneyard.exclude_cards((*shown_cards, *casualties))
    return Boneyard((*boneyard.known, *casualties), boneyard.dead.union(casualties), boneyard.unknown)
