"""Exact answers by enumeration, from the dealer and the referee alone. It shares no code with the engine."""

from collections import Counter, defaultdict
from itertools import permutations, product
from random import Random
from typing import NamedTuple

from attrition_tabletop import BySide, Dealer, Phase, Side, War
from attrition_tabletop.dealer import shuffle_armies


class Snapshot(NamedTuple):
    """A War between turns, and what the dealer knows of it."""

    war: War
    decks: BySide
    initial_decks: BySide


def deal_snapshots(seed, initial_war=War(), challenge_rate=0.35):  # noqa: B008
    """Return the state before each turn of a random War, and the finished War."""
    random = Random(seed)
    initial_decks = shuffle_armies(random, initial_war.rules)
    dealer, snapshots = Dealer(initial_decks, initial_war), []
    while not dealer.war.outcome:
        if dealer.war.phase is Phase.CLASH:
            snapshots.append(Snapshot(dealer.war, BySide(*map(tuple, dealer.decks)), initial_decks))
            dealer.clash()
        elif dealer.war.phase is Phase.BATTLE:
            dealer.battle(BySide(*random.choices(range(initial_war.rules.layer_size), k=2)))
        elif random.random() < challenge_rate:
            dealer.challenge()
        else:
            dealer.concede()
    return snapshots, dealer.war


def list_open_indices(war, side):
    """Return the indices in the initial deck that were first drawn face down, or not at all."""
    is_open = []
    for turn in war.turns:
        is_open += [False] * (1 + (turn.challenger is side)) + [True] * turn.layers * war.rules.layer_size
    return [index for index in range(war.rules.army_size) if index >= len(is_open) or is_open[index]]


def enumerate_decks(snapshot, side):
    """Count the shuffles that agree with the record, by the deck that each leaves."""
    initial_deck, indices = list(snapshot.initial_decks.of(side)), list_open_indices(snapshot.war, side)
    decks = Counter()
    for cards in permutations(initial_deck[index] for index in indices):
        for index, card in zip(indices, cards, strict=True):
            initial_deck[index] = card
        if (deck := _replay_deck(tuple(initial_deck), snapshot.war, side)) is not None:
            decks[deck] += 1
    return decks


def _replay_deck(deck, war, side):
    size = war.rules.layer_size
    for turn in war.turns:
        shown = [card for card in turn.cards if card.side is side]
        face_up_count = 1 + (turn.challenger is side)
        stakes, deck = deck[: turn.count_stakes(side)], deck[turn.count_stakes(side) :]
        layers = [stakes[face_up_count + size * layer :][:size] for layer in range(turn.layers)]
        if list(stakes[:face_up_count]) != shown[:face_up_count]:
            return None
        if any(card not in layer for card, layer in zip(shown[face_up_count:], layers, strict=True)):
            return None
        if turn.winner is side:
            deck += stakes[::-1]
        elif not set(filter(None, turn.hidden)) <= set(stakes):
            return None
    return deck


def score_war(war):
    return {Side.RED: 1, Side.BLACK: 0, None: 0.5}[war.outcome.winner]


def solve_choices(war, clash_cards, decks, get_utility=score_war):
    """Return Red's value of a Challenge and of a Concede, after `war` has the Clash `clash_cards`.

    `decks` counts each side's possible decks before the Clash.
    """
    worlds = [
        (Dealer((red, black), war), red_count * black_count)
        for (red, red_count), (black, black_count) in product(decks.red.items(), decks.black.items())
        if {red[0], black[0]} == set(clash_cards)
    ]
    for dealer, _ in worlds:
        dealer.clash()
    total_weight = sum(weight for _, weight in worlds)
    return tuple(
        _sum_values(worlds, [move], get_utility) / total_weight for move in (Dealer.challenge, Dealer.concede)
    )


def _sum_values(worlds, moves, get_utility):
    """Play one of `moves` at random in each weighted world, and sum the weighted values after best play."""
    worlds_by_observation = defaultdict(list)
    for (dealer, weight), move in product(worlds, moves):
        war = move(next_dealer := dealer.copy())
        worlds_by_observation[war.turn.cards, war.turns[-1].cards, war.dead].append(
            (next_dealer, weight / len(moves))
        )
    return sum(_solve_worlds(group, get_utility) for group in worlds_by_observation.values())


def _solve_worlds(worlds, get_utility):
    war = worlds[0][0].war
    if war.outcome:
        return get_utility(war) * sum(weight for _, weight in worlds)
    if war.phase is Phase.CLASH:
        return _sum_values(worlds, [Dealer.clash], get_utility)
    if war.phase is Phase.BATTLE:
        all_picks = product(range(war.rules.layer_size), repeat=2)
        moves = [lambda dealer, picks=picks: dealer.battle(BySide(*picks)) for picks in all_picks]
        return _sum_values(worlds, moves, get_utility)
    choose_best = max if war.may_challenge is Side.RED else min
    return choose_best(
        _sum_values(worlds, [move], get_utility) for move in (Dealer.challenge, Dealer.concede)
    )
