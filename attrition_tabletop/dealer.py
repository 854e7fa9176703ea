"""Virtual decks. The dealer holds the cards and shows them to the referee."""

from collections import deque
from collections.abc import Iterable, Sequence
from copy import copy
from random import Random

from attrition_tabletop.core.cards import BLACK, RED, BySide, Card, Side
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.errors import InputError
from attrition_tabletop.war import BATTLE, CASUALTIES, CLASH, RuleError, War

_INITIAL_WAR = War()


def shuffle_armies(random: Random, rules: Rules = STANDARD_RULES) -> BySide[list[Card]]:
    """Return each army shuffled separately, top card first."""
    armies = BySide(list(rules.armies.red), list(rules.armies.black))
    for army in armies:
        random.shuffle(army)
    return armies


def order_survivors[T](stakes: Sequence[T]) -> Sequence[T]:
    """Return the winner's `stakes` as they go under its deck: the last one played comes up first."""
    return stakes[::-1]


class Dealer:
    """Plays one War. `war` is public; `decks`, top card first, must be kept from the players."""

    war: War
    decks: BySide[deque[Card]]

    def __init__(self, decks: Iterable[Iterable[Card]], war: War = _INITIAL_WAR) -> None:
        """`decks` are Red's and Black's, top card first.

        During a Battle, each begins with that side's face-down stakes, in the order in which they were laid.
        """
        card_lists = BySide(*map(list, decks))
        for side, cards in zip((RED, BLACK), card_lists, strict=True):
            living_count = len(war.get_deck_candidates(side).intersection(cards))
            if not len(cards) == living_count == _count_unseen_cards(war, side):
                raise InputError(
                    f"{side.label}'s deck must hold each of its living cards once", code="invalid_deck"
                )
        self._take_cards(war, *card_lists)

    @classmethod
    def shuffled(cls, random: Random | None = None, war: War = _INITIAL_WAR) -> Dealer:
        """Return a dealer for `war`, in any phase, with each army's unseen living cards in random order.

        Unknown casualties are drawn at random from the cards that they can be.
        """
        random = random or Random()
        # These decks need no validation, which takes as long as the shuffle.
        dealer = cls.__new__(cls)
        dealer._take_cards(
            war, _sample_unseen_cards(war, RED, random), _sample_unseen_cards(war, BLACK, random)
        )
        return dealer

    def copy(self) -> Dealer:
        """Return an independent dealer with the same state."""
        clone = copy(self)
        clone.decks = BySide(self.decks.red.copy(), self.decks.black.copy())
        clone._stakes = {side: cards.copy() for side, cards in self._stakes.items()}
        return clone

    def clash(self) -> War:
        """Turn the top card of each deck, unless the War already shows that side's card."""
        war = self.war
        if war.phase is not CLASH:
            raise RuleError("no Clash is due", code="wrong_phase")
        if war.turn.cards:
            return self._apply_state(war.show(self._draw_card(war.awaiting[0])))
        red_deck, black_deck = self.decks
        red, black = red_deck.popleft(), black_deck.popleft()
        self._stakes = {RED: [red], BLACK: [black]}
        return self._apply_state(war.resolve_clash(red, black))

    def challenge(self) -> War:
        """The loser of the Clash turns its Reinforcement."""
        side = self.war.may_challenge
        if side is None:
            raise RuleError(
                "no Challenge is open: only the loser of a Clash may challenge", code="wrong_phase"
            )
        return self._apply_state(self.war.resolve_challenge(self._draw_card(side)))

    def concede(self) -> War:
        return self._apply_state(self.war.concede())

    def battle(self, picks: BySide[int] = BySide(0, 0)) -> War:  # noqa: B008
        """Turn the champions. Each side picks an index into the other side's newest layer."""
        war, layer_size = self.war, self.war.rules.layer_size
        if war.phase is not BATTLE:
            raise RuleError("no Battle is being fought", code="wrong_phase")
        if not (0 <= picks.red < layer_size and 0 <= picks.black < layer_size):
            raise RuleError(
                f"a champion is picked from the {layer_size} cards of the newest layer", code="invalid_pick"
            )
        red, black = self._stakes[RED][picks.black - layer_size], self._stakes[BLACK][picks.red - layer_size]
        if shown_card := war.turn.unpaired_card:
            return self._apply_state(war.show(black if shown_card.side is RED else red))
        return self._apply_state(war.resolve_layer(red, black))

    def _take_cards(self, war: War, red_cards: list[Card], black_cards: list[Card]) -> None:
        self.war, self.decks = war, BySide(deque(red_cards), deque(black_cards))
        self._stakes = {side: self._draw_stakes(side) if war.turn.cards else [] for side in (RED, BLACK)}
        if war.phase is CASUALTIES:
            self._apply_state(war)

    def _draw_card(self, side: Side) -> Card:
        card = self.decks.of(side).popleft()
        self._stakes[side].append(card)
        return card

    def _draw_stakes(self, side: Side) -> list[Card]:
        """Return the stakes of `side` in the open turn, with its face-down cards taken from its deck."""
        turn, deck = self.war.turn, self.decks.of(side)
        if not turn.layers:
            return [card for card in turn.cards if card.side is side]
        champions = [card for card in turn.champions if card.side is side]
        stakes = [card for card in turn.cards if card.side is side and card not in champions]
        face_down_cards = deque(deck.popleft() for _ in range(len(deck) - self.war.decks.of(side)))
        for layer_index in range(turn.layers):
            layer = champions[layer_index : layer_index + 1]
            while face_down_cards and len(layer) < turn.rules.layer_size:
                layer.append(face_down_cards.popleft())
            stakes += layer
        return stakes

    def _apply_state(self, war: War) -> War:
        """Move the cards as the referee's new state `war` requires, and store that state."""
        phase, stakes = war.phase, self._stakes
        if phase is CASUALTIES:
            face_down_cards = [card for card in stakes[war.awaiting[0]] if card not in war.turn.cards]
            return self._apply_state(war.add_hidden_cards(tuple(face_down_cards)))
        if phase is CLASH:
            if war.army_sizes.red == self.war.army_sizes.red:
                self.decks.red.extend(order_survivors(stakes[RED]))
            else:
                self.decks.black.extend(order_survivors(stakes[BLACK]))
        elif phase is BATTLE:
            for _ in range(war.rules.layer_size):
                stakes[RED].append(self.decks.red.popleft())
                stakes[BLACK].append(self.decks.black.popleft())
        self.war = war
        return war


def _count_unseen_cards(war: War, side: Side) -> int:
    """Return the size of the deck of `side` plus its stakes that are still face down."""
    turn = war.turn
    if not turn.cards:
        return war.army_sizes.of(side)
    hidden_count = len(turn.hidden) if turn.winner is side.enemy else 0
    return war.army_sizes.of(side) - sum(card.side is side for card in turn.cards) - hidden_count


def _sample_unseen_cards(war: War, side: Side, random: Random) -> list[Card]:
    excluded_cards = {*war.dead, *war.table}
    # The candidate sets are nested, oldest first, so every consistent choice is equally likely.
    for candidates in war.boneyard_state.list_candidate_sets(side):
        excluded_cards.add(random.choice(sorted(candidates - excluded_cards)))
    cards = [card for card in war.rules.armies.of(side) if card not in excluded_cards]
    random.shuffle(cards)
    return cards[: _count_unseen_cards(war, side)]
