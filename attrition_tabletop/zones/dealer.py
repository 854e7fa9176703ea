"""Shuffled virtual decks, for games without physical cards."""

from random import Random

from attrition_tabletop.messages import Message
from attrition_tabletop.zones.cards import Deck
from attrition_tabletop.zones.cards.ability import CardMove, Picker, Pile
from attrition_tabletop.zones.cards.queries import Scope
from attrition_tabletop.zones.engine.card_moves import list_pickable_ids
from attrition_tabletop.zones.engine.effects import get_card_move
from attrition_tabletop.zones.game import OPENING_HAND_SIZE, SEATS, Game, MovedCard, new_game
from attrition_tabletop.zones.house_rules import HouseRules
from attrition_tabletop.zones.message_keys import Violation
from attrition_tabletop.zones.moves import Decline, Move, OpeningHand, Pick, Play, Supply, Toss
from attrition_tabletop.zones.referee import (
    IllegalMove,
    execute_move,
    find_violation,
    generate_answers,
    legal_moves,
)


class Dealer:
    """Stores the ids of the face-down cards, and keeps them consistent with the counts in `game`.

    It also makes the choices that belong to no player: a random target, or the top card of a deck.
    """

    def __init__(
        self,
        deck: Deck,
        other_deck: Deck,
        random: Random,
        rules: HouseRules | None = None,
        first: int | None = None,
    ) -> None:
        self.random = random
        self.decks = (deck.list_card_ids(), other_deck.list_card_ids())  # the last id is the top card
        self.hands: tuple[list[int], list[int]] = ([], [])
        self.supplies: tuple[list[int], list[int]] = ([], [])
        self.seen_ids: tuple[set[int], set[int]] = (set(), set())
        """For each seat, the cards that have left its deck or that it has looked at."""
        # A generator for each seat, so that one player's redraw does not change the other's shuffles.
        self._shufflers = [Random(random.getrandbits(64)) for _ in SEATS]
        for seat in SEATS:
            self._deal_hand(seat)
        toss = Toss(random.choice(SEATS) if first is None else first)
        self.game = execute_move(new_game(deck, other_deck, rules), toss)

    @property
    def hand(self) -> list[int]:
        """The hand of the player to act or, while an ability waits for a `Pick`, the cards to pick from."""
        game = self.game
        if game.tasks and (move := get_card_move(game.tasks[0])):
            return self._list_candidates(move)
        return self.hands[game.to_act]

    def legal_moves(self) -> list[Move]:
        return legal_moves(self.game, self.hand)

    def apply(self, move: Move) -> None:
        """Replace `game` with the game after `move`, or raise IllegalMove."""
        seat = self.game.to_act
        if isinstance(move, Play | Supply | Pick) and move.card not in self.hand:
            raise IllegalMove(
                Message(Violation.NOT_IN_HAND, {"id": move.card, "player": self.game.players[seat].name})
            )
        if violation := find_violation(self.game, move):
            raise IllegalMove(violation)
        self.game = self.game.copy()
        self.execute_move(move)

    def execute_move(self, move: Move) -> None:
        """A faster `apply`, which changes `game` in place. The caller must know that `move` is legal."""
        game, seat = self.game, self.game.to_act
        execute_move(game, move)
        self._update_piles(seat, move)
        while game.tasks and (answer := self._find_automatic_answer(game)):
            earlier_reports = game.reports
            execute_move(game, answer)
            self._update_piles(seat, answer)
            game.reports[:0] = earlier_reports

    def _update_piles(self, seat: int, move: Move) -> None:
        if type(move) is Play:
            self.hands[seat].remove(move.card)
        elif type(move) is Supply and move.card:
            self.hands[seat].remove(move.card)
            self.supplies[seat].append(move.card)
        elif type(move) is OpeningHand and move.redraw:
            self._deal_hand(move.seat)
        for moved_card in self.game.moved_cards:
            self._move_card(moved_card)

    def _move_card(self, moved_card: MovedCard) -> None:
        seat, id, source, destination = moved_card
        if (
            id is None and source is Pile.DECK_TOP and destination is Pile.HAND
        ):  # a draw, which most moves are
            self.hands[seat].append(id := self.decks[seat].pop())
            self.seen_ids[seat].add(id)
            return
        pile = self._get_pile(seat, source)
        if id is None:
            if not pile:
                return
            id = pile.pop()
        elif pile is not None:
            del pile[-1 - pile[::-1].index(id)]  # the topmost copy
        self.seen_ids[seat].add(id)
        if (pile := self._get_pile(seat, destination)) is not None:
            pile.insert(0 if destination is Pile.DECK_BOTTOM else len(pile), id)
        if Pile.DECK in (source, destination):
            self._shufflers[seat].shuffle(self.decks[seat])

    def _get_pile(self, seat: int, pile: Pile) -> list[int] | None:
        """Return None for a face-up pile, which `game` stores."""
        if pile is Pile.HAND:
            return self.hands[seat]
        if pile in (Pile.DECK_TOP, Pile.DECK, Pile.DECK_BOTTOM):
            return self.decks[seat]
        return self.supplies[seat] if pile is Pile.SUPPLY else None

    def _list_candidates(self, move: CardMove) -> list[int]:
        task = self.game.tasks[0]
        pile = self._get_pile(task.chooser, move.source)
        if pile is None:
            pile = list(self.game.players[task.chooser].discard)
        elif move.source is Pile.DECK_TOP:
            pile = pile[-(move.depth - len(task.picks) if move.depth else 1) :]
        elif move.source is Pile.DECK:
            pile = sorted(pile)  # a search must not reveal the order
        self.seen_ids[task.chooser].update(pile)
        pickable_ids = list_pickable_ids(self.game, task, move)
        return [id for id in pile if id in pickable_ids]

    def _find_automatic_answer(self, game: Game) -> Move | None:
        task = game.tasks[0]
        move, target = get_card_move(task), task.effects[0].target
        if move is None:
            is_random = target and target.scope is Scope.RANDOM
            return self.random.choice(list(generate_answers(game))) if is_random else None
        if not (ids := self._list_candidates(move)):
            return Decline()
        if move.picker is Picker.OPPONENT:
            cards = game.players[task.chooser].cards.cards
            return Pick(max(ids, key=lambda id: cards[id].cost))
        return None if move.picker is Picker.OWNER else Pick(self.random.choice(ids))

    def _deal_hand(self, seat: int) -> None:
        deck, hand = self.decks[seat], self.hands[seat]
        deck += hand
        self._shufflers[seat].shuffle(deck)
        hand[:] = [deck.pop() for _ in range(OPENING_HAND_SIZE)]
        self.seen_ids[seat].update(hand)
