"""Plays many games between bots and aggregates the results."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import partial
from random import Random

from attrition_tabletop.errors import InputError
from attrition_tabletop.intervals import estimate_mean, wilson
from attrition_tabletop.simulation.batches import run_batches
from attrition_tabletop.zones.bots import BOTS, Bot, sensible_bot
from attrition_tabletop.zones.bots.lookahead import abandon_tasks
from attrition_tabletop.zones.cards import Deck
from attrition_tabletop.zones.dealer import Dealer
from attrition_tabletop.zones.game import SEATS, Ending, Outcome, Phase
from attrition_tabletop.zones.house_rules import HouseRules, validate_deck
from attrition_tabletop.zones.moves import EndTurn, Move, Play

# An ability such as "On Attack: ready this unit" allows an unlimited number of moves in one turn.
MAX_MOVES_PER_TURN = 100
_MAX_TURNS = 2_000  # cards that return to the deck can keep it from running out
_BATCH_SIZE = 50


@dataclass
class WinRecord:
    """Counts of games and wins, by deck, card, bot or seat."""

    games: Counter[object] = field(default_factory=Counter)
    wins: Counter[object] = field(default_factory=Counter)

    def add_result(self, key: object, has_won: bool) -> None:
        self.games[key] += 1
        self.wins[key] += has_won

    def update(self, other: WinRecord) -> None:
        self.games.update(other.games)
        self.wins.update(other.wins)

    def get_win_rate(self, key: object) -> float | None:
        return self.wins[key] / self.games[key] if self.games[key] else None

    def interval(self, key: object) -> tuple[float, float]:
        return wilson(self.wins[key], self.games[key])


@dataclass
class Tally:
    turns: Counter[int] = field(default_factory=Counter)  # game counts, by the starting player's turn count
    endings: Counter[Ending] = field(default_factory=Counter)
    seats: WinRecord = field(default_factory=WinRecord)  # seat 0 starts
    bots: WinRecord = field(default_factory=WinRecord)  # by index in `bots`
    decks: WinRecord = field(default_factory=WinRecord)  # by name
    drawn: WinRecord = field(default_factory=WinRecord)  # by card id, in the games where a copy was drawn
    played: WinRecord = field(default_factory=WinRecord)

    @property
    def games(self) -> int:
        return self.turns.total()

    @property
    def first_player_wins(self) -> int:
        return self.seats.wins[0]

    @property
    def mean_turns(self) -> float:
        return estimate_mean(self.turns)[0]

    def update(self, other: Tally) -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))


def play_game(dealer: Dealer, bots: Sequence[Bot]) -> tuple[Outcome, list[set[int]]]:
    """Play `dealer.game` to its end. Return the outcome and the ids of the cards that each seat played."""
    # The built-in bots make only legal moves, and keep no reference to the game.
    apply_move = dealer.execute_move if all(bot in BOTS.values() for bot in bots) else dealer.apply
    played: list[set[int]] = [set(), set()]
    turn = move_count = 0
    while not (game := dealer.game).outcome:
        turn, move_count = game.turn, move_count + 1 if game.turn == turn else 0
        if turn > _MAX_TURNS:
            raise InputError(f"a game between these decks has not ended after {_MAX_TURNS:,} turns")
        if move_count >= 2 * MAX_MOVES_PER_TURN and game.tasks:
            abandon_tasks(game)
        seat = game.to_act
        if move_count >= MAX_MOVES_PER_TURN and game.phase is Phase.MAIN:
            move: Move = EndTurn()
        else:
            move = bots[seat](game, dealer.hand if game.tasks else dealer.hands[seat], dealer.random)
        if type(move) is Play:
            played[seat].add(move.card)
        apply_move(move)
    return game.outcome, played


def simulate(
    decks: Sequence[Deck],
    games: int = 1000,
    seed: int = 1,
    rules: HouseRules | None = None,
    bots: tuple[Bot, Bot] = (sensible_bot, sensible_bot),
    jobs: int = 1,
    progress: Callable[[int], None] | None = None,
) -> Tally:
    """Play every ordered pair of `decks` in rotation. A single deck plays against itself."""
    if not decks:
        raise InputError("there is no deck to play: name one for each card in the deck column")
    rules = rules or HouseRules()
    decks = sorted((validate_deck(deck, rules) for deck in decks), key=lambda deck: deck.name)
    tally = Tally()
    for count, batch in run_batches(partial(_play_batch, decks, rules, bots, seed), games, jobs, _BATCH_SIZE):
        tally.update(batch)
        if progress:
            progress(count)
    return tally


def select_decks(decks: Sequence[Deck], game_index: int) -> tuple[int, tuple[Deck, Deck]]:
    """Return a game's cycle and decks. A cycle has every pairing, ordered to balance a partial cycle too."""
    round_index, first_deck_index = divmod(game_index, len(decks))
    cycle, offset = divmod(round_index, max(len(decks) - 1, 1))
    return cycle, (decks[first_deck_index], decks[(first_deck_index + offset + 1) % len(decks)])


def _play_batch(
    all_decks: Sequence[Deck],
    rules: HouseRules,
    bots: tuple[Bot, Bot],
    seed: int,
    first_index: int,
    count: int,
) -> Tally:
    tally = Tally()
    for game_index in range(first_index, first_index + count):
        cycle, decks = select_decks(all_decks, game_index)
        bot_indexes = cycle % 2, 1 - cycle % 2
        dealer = Dealer(*decks, Random(f"{seed}/{game_index}"), rules, first=0)
        outcome, played = play_game(dealer, [bots[index] for index in bot_indexes])
        tally.turns[dealer.game.round] += 1
        tally.endings[outcome.reason] += 1
        for seat in SEATS:
            has_won = outcome.winner == seat
            tally.seats.add_result(seat, has_won)
            tally.bots.add_result(bot_indexes[seat], has_won)
            tally.decks.add_result(decks[seat].name, has_won)
            for id in played[seat]:
                tally.played.add_result(id, has_won)
            for id in {
                *played[seat],
                *dealer.hands[seat],
                *dealer.supplies[seat],
                *dealer.game.players[seat].discard,
            }:
                tally.drawn.add_result(id, has_won)
    return tally
