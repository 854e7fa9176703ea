"""Simulation of many Wars or Campaigns between two strategies, using the dealer and the referee."""

import random as global_random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from attrition_tabletop.campaign import Campaign, Orders, Score
from attrition_tabletop.core.cards import BySide
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.dealer import Dealer, shuffle_armies
from attrition_tabletop.errors import InputError
from attrition_tabletop.simulation.batches import run_batches
from attrition_tabletop.simulation.playout import ChallengeLog, play_turns
from attrition_tabletop.simulation.strategy_loader import is_engine, resolve_strategy
from attrition_tabletop.simulation.tally import Tally
from attrition_tabletop.strategy import SINGLE_WAR_SCORE, Situation, Strategy
from attrition_tabletop.war import CLASH, War

BATCH_SIZE = 250
ENGINE_BATCH_SIZE = 5
"""A large batch of the engine's slow games would leave processes idle."""
_NO_MODIFIERS = Orders()


def play_out(
    dealer: Dealer,
    strategies: BySide[Strategy],
    random: Random,
    fog_of_war: bool = False,
    score: Score = SINGLE_WAR_SCORE,
) -> War:
    """Play the dealer's War to its end, from any phase. `score` is Red's standing in the Campaign."""
    scores = BySide(score, score.opposite)
    while (war := dealer.war).outcome is None and war.turn.cards:
        if side := war.may_challenge:
            probability = strategies.of(side)(Situation.of(war, fog_of_war, scores.of(side)))
            dealer.challenge() if random.random() < probability else dealer.concede()
        elif war.phase is CLASH:
            dealer.clash()
        else:
            layer_size = war.rules.layer_size
            dealer.battle(BySide(random.randrange(layer_size), random.randrange(layer_size)))
    if war.outcome is None:
        dealer.war = play_turns(
            war, dealer.decks, strategies, scores, random, fog_of_war, ChallengeLog([], [])
        )
    return dealer.war


@dataclass(frozen=True)
class _BatchRunner:
    """Plays one batch of games. It is pickled for worker processes, so file strategies are passed by name."""

    entrants: tuple[Strategy | str, Strategy | str]
    initial_campaign: Campaign
    plays_campaigns: bool
    counts_comebacks: bool
    seed: int

    def __call__(self, first_index: int, game_count: int) -> Tally:
        random, tally, log = Random(f"{self.seed}/{first_index}"), Tally(), ChallengeLog([], [])
        rules, fog_of_war = self.initial_campaign.rules, self.initial_campaign.orders.fog_of_war
        single_war, single_war_scores = War(rules=rules), BySide(SINGLE_WAR_SCORE, SINGLE_WAR_SCORE)

        def play_war(initial_war: War, scores: BySide[Score]) -> War:
            red_cards, black_cards = shuffle_armies(random, rules)
            decks = BySide(deque(red_cards), deque(black_cards))
            war = play_turns(initial_war, decks, strategies, scores, random, fog_of_war, log)
            tally.record_war(war)
            if self.counts_comebacks:
                tally.record_comeback(war)
            return war

        with _seed_global_random(random.random()):
            # A strategy file is reloaded for each batch, so its global state is independent of `jobs`.
            strategies = BySide(*map(resolve_strategy, self.entrants))
            for _ in range(game_count):
                if self.plays_campaigns:
                    campaign = self.initial_campaign
                    while not campaign.finished:
                        scores = BySide(campaign.get_score(0), campaign.get_score(1))
                        campaign = campaign.after(play_war(campaign.next_war(), scores))
                    tally.record_campaign(campaign)
                else:
                    play_war(single_war, single_war_scores)
        tally.challenges.update(log.challenges)
        tally.rescues.update(log.rescues)
        return tally


def simulate(
    red: Strategy | str,
    black: Strategy | str,
    games: int = 10_000,
    *,
    campaigns: bool = False,
    orders: Orders = _NO_MODIFIERS,
    rules: Rules = STANDARD_RULES,
    solo: bool = False,
    counts_comebacks: bool = False,
    seed: int = 1,
    jobs: int = 1,
    progress: Callable[[int], None] = lambda _games: None,
) -> Tally:
    """Play `games` Wars, or Campaigns. The result depends on `seed`, and never on `jobs`.

    With `solo`, Limited Reserves does not apply to Black. `progress` receives each finished batch's size.
    """
    if not campaigns and (orders.limited_reserves or orders.total_war):
        raise InputError("Limited Reserves and Total War last a whole Campaign: simulate Campaigns, not Wars")
    total = Tally()
    runner = _BatchRunner(
        (red, black), Campaign(orders, solo, rules=rules), campaigns, counts_comebacks, seed
    )
    batch_size = ENGINE_BATCH_SIZE if is_engine(red) or is_engine(black) else BATCH_SIZE
    for game_count, tally in run_batches(runner, games, jobs, batch_size):
        total.merge(tally)
        progress(game_count)
    return total


@contextmanager
def _seed_global_random(seed: float) -> Iterator[None]:
    """Seed the `random` module temporarily, so that strategies that call it are reproducible."""
    state = global_random.getstate()
    global_random.seed(seed)
    try:
        yield
    finally:
        global_random.setstate(state)
