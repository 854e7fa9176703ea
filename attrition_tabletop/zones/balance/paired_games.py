"""Plays games twice with the same shuffles: with a card and with its replacement, or in two versions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt
from random import Random
from typing import NamedTuple

from attrition_tabletop.intervals import Z_SCORE_95
from attrition_tabletop.zones.bots import sensible_bot
from attrition_tabletop.zones.cards import Card, Deck
from attrition_tabletop.zones.dealer import Dealer
from attrition_tabletop.zones.game import SEATS
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.simulation import WinRecord, play_game, select_decks


class PairedSample(NamedTuple):
    """Of `pair_count` pairs of games, `gains` were won only with the change, and `losses` only without it."""

    pair_count: int = 0
    gains: int = 0
    losses: int = 0

    def add(self, other: PairedSample) -> PairedSample:
        return PairedSample(*map(int.__add__, self, other, strict=True))

    @staticmethod
    def from_results(has_won: bool, has_baseline_won: bool) -> PairedSample:
        return PairedSample(1, int(has_won > has_baseline_won), int(has_won < has_baseline_won))

    @property
    def difference(self) -> float:
        """The change of the win rate."""
        return (self.gains - self.losses) / max(self.pair_count, 1)

    def compute_margin(self, z_score: float = Z_SCORE_95) -> float:
        """Return the half-width of the Agresti–Min interval, which stays positive for small samples."""
        count = self.pair_count + 2
        return z_score * sqrt(self.gains + self.losses + 1 - (self.gains - self.losses) ** 2 / count) / count


@dataclass
class PairedResults:
    cards: dict[int, PairedSample] = field(default_factory=dict)  # by id: the card against its replacement
    decks: dict[str, PairedSample] = field(default_factory=dict)  # by name: this version against the earlier
    matchups: WinRecord = field(default_factory=WinRecord)  # by the names of a deck and its opponent
    seats: WinRecord = field(default_factory=WinRecord)

    def update(self, other: PairedResults) -> None:
        for id, sample in other.cards.items():
            add_sample(self.cards, id, sample)
        for name, sample in other.decks.items():
            add_sample(self.decks, name, sample)
        self.matchups.update(other.matchups)
        self.seats.update(other.seats)


def add_sample[Key](samples: dict[Key, PairedSample], key: Key, sample: PairedSample) -> None:
    samples[key] = samples.get(key, PairedSample()).add(sample)


class _GameResult(NamedTuple):
    winner: int
    seen_ids: tuple[set[int], set[int]]


class Contrast(NamedTuple):
    card: Card
    replacement: Card


@dataclass(frozen=True)
class Experiment:
    """Pairs of games between `decks`, which play each other in rotation."""

    decks: Sequence[Deck]
    rules: HouseRules
    seed: str

    def count_pairs(self, pairs_per_deck: int) -> int:
        return ceil(pairs_per_deck * max(len(self.decks) / len(SEATS), 1))

    def play_contrasts(
        self, contrasts: Mapping[int, Contrast], first_index: int, count: int
    ) -> PairedResults:
        """Each of `contrasts` has its card in a random game of the pair, and its replacement in the other.

        The assignments are independent, so the effects of the other cards cancel out, and one pair measures
        all cards. Testing one card in each pair needs about five times as many games for the same interval.
        """
        results = PairedResults()
        for index in range(first_index, first_index + count):
            decks = select_decks(self.decks, index)[1]
            random = Random(f"{self.seed}/{index}/assignments")
            assignments = [
                (seat, id, random.getrandbits(1))
                for seat in self._list_changed_seats(index)
                for id in sorted(decks[seat].cards.keys() & contrasts.keys())
            ]
            if assignments:
                self._play_contrast_pair(decks, contrasts, assignments, index, results)
        return results

    def _play_contrast_pair(
        self,
        decks: Sequence[Deck],
        contrasts: Mapping[int, Contrast],
        assignments: list[tuple[int, int, int]],
        index: int,
        results: PairedResults,
    ) -> None:
        """An assignment is a seat, a card's id, and the index of the game that has the card itself."""
        variants = [[dict(deck.cards) for deck in decks] for _ in range(2)]
        for seat, id, game_index in assignments:
            variants[game_index][seat][id], variants[1 - game_index][seat][id] = contrasts[id]
        names = [deck.name for deck in decks]
        games = [self._play_game([*map(Deck, names, variant, strict=True)], index) for variant in variants]
        for seat, id, game_index in assignments:
            # A card that stayed in the deck did not cause the difference, if there is one.
            sample = PairedSample(pair_count=1)
            if any(id in game.seen_ids[seat] for game in games):
                sample = PairedSample.from_results(
                    games[game_index].winner == seat, games[1 - game_index].winner == seat
                )
            add_sample(results.cards, id, sample)

    def play_versions(self, earlier_decks: Mapping[str, Deck], first_index: int, count: int) -> PairedResults:
        """Play the decks as they are, and again as `earlier_decks` if one of the two has such a version."""
        results = PairedResults()
        for index in range(first_index, first_index + count):
            decks = select_decks(self.decks, index)[1]
            winner = self._play_game(decks, index).winner
            results.seats.add_result(0, winner == 0)
            for seat in SEATS:
                results.matchups.add_result((decks[seat].name, decks[1 - seat].name), winner == seat)
            seats = [seat for seat in self._list_changed_seats(index) if decks[seat].name in earlier_decks]
            if not seats:
                continue
            versions = [
                earlier_decks[deck.name] if seat in seats else deck for seat, deck in enumerate(decks)
            ]
            earlier_winner = self._play_game(versions, index).winner
            for seat in seats:
                sample = PairedSample.from_results(winner == seat, earlier_winner == seat)
                add_sample(results.decks, decks[seat].name, sample)
        return results

    def _list_changed_seats(self, index: int) -> Sequence[int]:
        """If a deck plays against itself, a change to both sides would cancel out."""
        return SEATS if len(self.decks) > 1 else (index % len(SEATS),)

    def _play_game(self, decks: Sequence[Deck], index: int) -> _GameResult:
        dealer = Dealer(decks[0], decks[1], Random(f"{self.seed}/{index}"), self.rules, first=0)
        outcome, _ = play_game(dealer, (sensible_bot, sensible_bot))
        return _GameResult(outcome.winner, dealer.seen_ids)
