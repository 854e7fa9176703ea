"""Estimates each card's effect on its deck's win rate, and finds the cards that are too strong."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import ceil
from statistics import NormalDist, median
from typing import NamedTuple

from attrition_tabletop.errors import InputError
from attrition_tabletop.simulation.batches import run_batches
from attrition_tabletop.zones.balance.paired_games import Contrast, Experiment, PairedResults, PairedSample
from attrition_tabletop.zones.balance.replacement import fit_cost_curve
from attrition_tabletop.zones.cards import Card, CardSet, Deck
from attrition_tabletop.zones.cards.changes import CardChange, list_changes
from attrition_tabletop.zones.house_rules import HouseRules, validate_deck

DEFAULT_PAIR_COUNT = 4000
# A card is an alarm if its effect is clearly more than MAX_EFFECT above the neutral level, or if it is
# clearly above that level even at SURCHARGE more cost.
MAX_EFFECT = 0.02
SURCHARGE = 1

_FALSE_ALARM_RATE = 0.025  # of each of the two tests, for the whole set
_PAIRS_PER_BATCH = 100  # with several processes. One process reports its progress after every pair.


class CardEffect(NamedTuple):
    """`effect` and `margin` are fractions of the win rate, for one copy of the card."""

    card: Card
    sample: PairedSample
    surcharged: CardEffect | None = None  # at SURCHARGE more cost; measured only for a card that is strong
    is_alarm: bool = False

    @property
    def effect(self) -> float:
        return self.sample.difference / self.card.copies

    @property
    def margin(self) -> float:
        """The half-width of the 95 % interval."""
        return self.sample.compute_margin() / self.card.copies

    def compute_bound(self, z_score: float) -> float:
        return self.effect + self.sample.compute_margin(z_score) / self.card.copies


@dataclass
class Analysis:
    decks: Sequence[Deck]
    results: PairedResults
    effects: list[CardEffect]
    """The alarms first, then by effect minus one standard error, which is larger for few copies."""
    neutral_level: float  # the effect of the set's median card, or 0 if that is more
    changes: list[CardChange] | None = None  # None unless an earlier version was compared
    earlier_effects: dict[int, CardEffect] = field(default_factory=dict)  # by id, if a card has changed

    @property
    def alarms(self) -> list[CardEffect]:
        return [effect for effect in self.effects if effect.is_alarm]


@dataclass(frozen=True)
class AnalysisPlan:
    """Every card gets `pair_count` pairs of games, and each strong card as many again at a higher cost."""

    decks: Sequence[Deck]
    pair_count: int = DEFAULT_PAIR_COUNT
    seed: int = 1
    rules: HouseRules = field(default_factory=HouseRules)
    earlier_decks: Sequence[Deck] | None = None
    jobs: int = 1

    @cached_property
    def _changes(self) -> list[CardChange]:
        if not self.earlier_decks:
            return []
        changes = list_changes(CardSet(_list_cards(self.earlier_decks)), CardSet(_list_cards(self.decks)))
        return [change for change in changes if change.affects_play]

    @cached_property
    def _experiment(self) -> Experiment:
        if not self.decks:
            raise InputError("there is no deck to play: each needs 50 cards, and its name in the deck column")
        return self._create_experiment(self.decks)

    @cached_property
    def _earlier_experiment(self) -> Experiment:
        return self._create_experiment(self.earlier_decks or ())

    def _create_experiment(self, decks: Sequence[Deck]) -> Experiment:
        decks = sorted((validate_deck(deck, self.rules) for deck in decks), key=lambda deck: deck.name)
        return Experiment(decks, self.rules, str(self.seed))

    @property
    def _matchup_pair_count(self) -> int:
        return self._experiment.count_pairs(ceil(self.pair_count / 2))

    @property
    def _earlier_cards(self) -> list[Card]:
        return [change.old for change in self._changes if change.old]

    @property
    def total_pair_count(self) -> int:
        earlier_count = self._earlier_experiment.count_pairs(self.pair_count) if self._earlier_cards else 0
        return 2 * self._experiment.count_pairs(self.pair_count) + self._matchup_pair_count + earlier_count

    def run(self, progress: Callable[[int], None] | None = None) -> Analysis:
        for step in self.generate_steps():
            if isinstance(step, Analysis):
                analysis = step
            elif progress:
                progress(step)
        return analysis

    def generate_steps(self) -> Iterator[int | Analysis]:
        """Yield the number of pairs in each batch of games when it is played, and finally the result."""
        experiment, earlier_experiment = self._experiment, self._earlier_experiment
        effects = yield from self._measure_cards(experiment, _list_cards(experiment.decks))
        neutral_level = max(median(effect.effect for effect in effects.values()), 0)
        strong_cards = [
            replace(effect.card, cost=effect.card.cost + SURCHARGE)
            for effect in effects.values()
            if effect.effect - effect.margin > neutral_level
        ]
        # Other shuffles, so that the luck that selected a card does not confirm it.
        surcharged_effects = yield from self._measure_cards(
            replace(experiment, seed=f"{self.seed}/surcharge"), strong_cards
        )
        earlier_decks = {deck.name: deck for deck in earlier_experiment.decks}
        results = yield from self._play_pairs(
            partial(experiment.play_versions, earlier_decks), self._matchup_pair_count
        )
        ranked_effects = _rank_cards(effects, surcharged_effects, neutral_level)
        analysis = Analysis(experiment.decks, results, ranked_effects, neutral_level)
        if earlier_decks:
            analysis.changes = self._changes
        if self._earlier_cards:
            cards = _list_cards(earlier_experiment.decks)
            analysis.earlier_effects = yield from self._measure_cards(earlier_experiment, cards)
        yield analysis

    def _measure_cards(
        self, experiment: Experiment, cards: Sequence[Card]
    ) -> Generator[int, None, dict[int, CardEffect]]:
        curve = fit_cost_curve(_list_cards(self.decks))
        contrasts = {card.id: Contrast(card, curve.create_replacement(card)) for card in cards}
        results = yield from self._play_pairs(
            partial(experiment.play_contrasts, contrasts), experiment.count_pairs(self.pair_count)
        )
        return {card.id: CardEffect(card, results.cards.get(card.id, PairedSample())) for card in cards}

    def _play_pairs(
        self, play_batch: Callable[[int, int], PairedResults], pair_count: int
    ) -> Generator[int, None, PairedResults]:
        results = PairedResults()
        batch_size = _PAIRS_PER_BATCH if self.jobs > 1 else 1
        for count, batch in run_batches(play_batch, pair_count, self.jobs, batch_size):
            results.update(batch)
            yield count
        return results


def _list_cards(decks: Sequence[Deck]) -> tuple[Card, ...]:
    cards = (card for deck in decks for card in deck.cards.values() if card.copies)
    return tuple(sorted(cards, key=lambda card: card.id))


def _find_outliers(effects: dict[int, CardEffect], level: float) -> set[int]:
    """Return the ids of the effects that are significantly above `level`, with the Bonferroni correction."""
    z_score = NormalDist().inv_cdf(_FALSE_ALARM_RATE / max(len(effects), 1))  # negative, for a lower bound
    return {id for id, effect in effects.items() if effect.compute_bound(z_score) > level}


def _rank_cards(
    effects: dict[int, CardEffect], surcharged_effects: dict[int, CardEffect], neutral_level: float
) -> list[CardEffect]:
    alarm_ids = _find_outliers(effects, neutral_level + MAX_EFFECT)
    alarm_ids |= _find_outliers(surcharged_effects, neutral_level)
    judged_effects = [
        effect._replace(surcharged=surcharged_effects.get(id), is_alarm=id in alarm_ids)
        for id, effect in effects.items()
    ]
    return sorted(
        judged_effects, key=lambda effect: (effect.is_alarm, effect.compute_bound(z_score=-1)), reverse=True
    )
