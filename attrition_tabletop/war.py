"""The referee: a pure function from a War and one move to the next War.

It tracks the size of each deck, but not the order, which players at a table do not know either.
"""

from typing import NamedTuple, Self

from attrition_tabletop.core.boneyard import Boneyard
from attrition_tabletop.core.cards import BLACK, RED, BySide, Card, Side
from attrition_tabletop.core.notes import Ending, Note, Outcome, ReserveSpent
from attrition_tabletop.core.position import BATTLE, CASUALTIES, CHALLENGE, CLASH, OVER, Phase
from attrition_tabletop.core.rules import STANDARD_RULES, Result, Rules
from attrition_tabletop.core.transitions import CONCEDE, UNLIMITED_RESERVES, Node, get_start_node
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.errors import InputError

__all__ = ["BATTLE", "CASUALTIES", "CHALLENGE", "CLASH", "OVER", "UNSEEN", "Phase", "RuleError", "War"]

UNSEEN = "?"


class RuleError(InputError):
    """A move that breaks a rule of the game. The message states the rule."""


_EMPTY_TURN = Turn()
_EMPTY_BONEYARD = Boneyard()
# This skips a named tuple's Python constructor, which takes longer than the rest of a move.
_create_tuple = tuple.__new__


class _WarFields(NamedTuple):
    phase: Phase
    turn: Turn
    """The open turn. After a true tie it is the last turn, whose stakes stay on the table."""
    reserves: BySide[int | None]
    """The Challenges that each side has left; None for no limit."""
    army_sizes: BySide[int]
    """Each army's size, stakes included."""
    boneyard_state: Boneyard
    history: tuple[Turn | Note, ...]
    outcome: Outcome | None
    rules: Rules


class War(_WarFields):
    """The immutable state of a War. `War()` is the initial state, and each move returns a new one.

    >>> War().show("6H").show("QS").show("KD").boneyard
    (Card("QS"),)
    """

    __slots__ = ()

    def __new__(
        cls,
        phase: Phase = CLASH,
        turn: Turn = _EMPTY_TURN,
        reserves: BySide[int | None] = UNLIMITED_RESERVES,
        army_sizes: BySide[int] | None = None,
        boneyard_state: Boneyard = _EMPTY_BONEYARD,
        history: tuple[Turn | Note, ...] = (),
        outcome: Outcome | None = None,
        rules: Rules = STANDARD_RULES,
    ) -> Self:
        """`army_sizes` defaults to the full armies of `rules`."""
        army_sizes = army_sizes or BySide(rules.army_size, rules.army_size)
        return _create_tuple(
            cls, (phase, turn, reserves, army_sizes, boneyard_state, history, outcome, rules)
        )

    # Moves.

    def show(self, card: Card | str | None) -> War:
        """Show the next card. `None` or `"?"` is a hidden casualty that stays unknown."""
        if not isinstance(card, Card):
            card = _parse_card(card)
        if error := self.find_violation(card):
            raise error
        phase, turn = self.phase, self.turn
        if phase is CASUALTIES or card is None:
            return self.add_hidden_cards((card,))
        if phase is CHALLENGE:
            return self.resolve_challenge(card)
        if unpaired_card := turn.unpaired_card:
            resolve_pair = self.resolve_clash if phase is CLASH else self.resolve_layer
            return resolve_pair(unpaired_card, card)
        fields = (*turn.cards, card), None, turn.challenger, turn.layers, (), False, self.rules
        return self._with_phase(phase, _create_tuple(Turn, fields))

    def compare(self, first: Card | str, second: Card | str) -> War:
        """Show both cards of a Clash, or both champions. Equivalent to two calls of `show`."""
        phase, turn, _, _, (_, dead, unknown), _, _, rules = self
        is_new_clash = phase is CLASH and not turn.cards and not unknown
        if is_new_clash and isinstance(first, Card) and isinstance(second, Card):
            is_living = first not in dead and second not in dead
            if is_living and first.side is not second.side and first.rank >= rules.lowest_rank <= second.rank:
                return self.resolve_clash(first, second)
        return self.show(first).show(second)

    def concede(self) -> War:
        """Settle the Clash without a Challenge: the losing card dies."""
        phase, turn, _, army_sizes, _, _, _, rules = self
        if phase is not CHALLENGE:
            raise RuleError(
                "there is nothing to concede: only the loser of a Clash may concede", code="wrong_phase"
            )
        first, second = cards = turn.cards
        node = get_start_node(army_sizes, rules.layer_size)[rules.results[first][second]][CONCEDE]
        turn = _create_tuple(Turn, (cards, node.winner, None, 0, (), True, rules))
        return self._settle_turn(node, turn, (second,) if first.side is node.winner else (first,))

    def leave_unseen(self) -> War:
        """Move the remaining hidden casualties of a Battle to the Boneyard as unknown."""
        if self.phase is not CASUALTIES:
            raise RuleError(
                "no hidden casualties are waiting: they come only after a Battle is decided",
                code="wrong_phase",
            )
        return self.add_hidden_cards((None,) * self.hidden_due)

    # Unchecked moves, for `show` and the dealer. The phase and the cards must be legal.

    def resolve_clash(self, first: Card, second: Card) -> War:
        """Compare the two cards of a Clash, of which `first` may have been shown already."""
        _, _, reserves, army_sizes, boneyard, history, _, rules = self
        node = get_start_node(army_sizes, rules.layer_size, reserves)[rules.results[first][second]]
        turn = _create_tuple(Turn, ((first, second), node.winner, None, node.layers, (), False, rules))
        if node.phase is CHALLENGE:
            return _create_tuple(War, (CHALLENGE, turn, reserves, army_sizes, boneyard, history, None, rules))
        return self._enter_node(node, turn)

    def resolve_challenge(self, card: Card) -> War:
        """Compare the Reinforcement `card` with the card that won the Clash. Ranks are never added."""
        rules, side, war = self.rules, card.side, self
        first, second = self.turn.cards
        node = get_start_node(self.army_sizes, rules.layer_size)[rules.results[first][second]]
        node = node[rules.results[card][second if first.side is side else first]]
        if (reserve_count := self.reserves.of(side)) is not None:
            war = self._replace(reserves=self.reserves.with_value(side, reserve_count - 1))
        turn = _create_tuple(Turn, ((first, second, card), node.winner, side, node.layers, (), False, rules))
        return war._enter_node(node, turn)

    def resolve_layer(self, first: Card, second: Card) -> War:
        """Compare two champions, of which `first` may have been shown already."""
        turn, rules = self.turn, self.rules
        cards = (*turn.cards, second) if turn.unpaired_card else (*turn.cards, first, second)
        node = self._get_battle_node()[rules.results[first][second]]
        layer_count = turn.layers + (node.phase is BATTLE)
        turn = _create_tuple(Turn, (cards, node.winner, turn.challenger, layer_count, (), False, rules))
        return self._enter_node(node, turn)

    def add_hidden_cards(self, cards: tuple[Card | None, ...]) -> War:
        """Show face-down casualties. None is one that stays unknown."""
        turn = self.turn.with_hidden_cards(cards)
        if _count_hidden_due(turn):
            return self._with_phase(CASUALTIES, turn)
        return self._settle_turn(self._get_battle_node()[turn.latest_result], turn, turn.casualties)

    # Legal moves.

    @property
    def may_challenge(self) -> Side | None:
        winner = self.turn.winner
        return winner.enemy if winner and self.phase is CHALLENGE else None

    @property
    def awaiting(self) -> tuple[Side, ...]:
        """The sides whose card may be shown next."""
        if self.phase is OVER:
            return ()
        if self.turn.winner:
            return (self.turn.winner.enemy,)
        unpaired_card = self.turn.unpaired_card
        return (unpaired_card.side.enemy,) if unpaired_card else (RED, BLACK)

    @property
    def possible(self) -> frozenset[Card]:
        """Every card that `show` would accept."""
        return frozenset().union(*map(self.get_deck_candidates, self.awaiting))

    def get_deck_candidates(self, side: Side) -> frozenset[Card]:
        """Return the cards of `side` that are neither face up on the table nor certainly dead."""
        boneyard, table = self.boneyard_state, self.table
        deduced_dead = boneyard.exclude_cards(table).deduce_dead_cards(side) if boneyard.unknown else ()
        return frozenset(self.rules.armies.of(side)).difference(boneyard.dead, table, deduced_dead)

    def refusal(self, card: Card | str | None) -> str | None:
        """Return the rule that `show(card)` would break, or None if it is legal."""
        error = self.find_violation(card)
        return str(error) if error else None

    def find_violation(self, card: Card | str | None) -> RuleError | None:
        """Return the error that `show(card)` would raise, or None if it is legal."""
        if not isinstance(card, Card):
            card = _parse_card(card)
        phase, turn, _, _, (_, dead, unknown), _, _, rules = self
        if phase is OVER:
            return RuleError("the War is over, so no more cards can be played", code="war_over")
        if card is None:
            if phase is CASUALTIES:
                return None
            return RuleError("a card that is compared must be named, not '?'", code="unnamed_card")
        if card.rank < rules.lowest_rank:
            return self.find_deck_violation(card)
        if card in dead:
            return RuleError(
                t"{card} is already in the Boneyard, and casualties stay there for the War",
                code="card_in_boneyard",
            )
        if turn.cards:
            if card in turn.cards or card in turn.hidden:
                return RuleError(t"{card} is already on the table", code="card_on_table")
            if card.side not in self.awaiting:
                expected = _EXPECTED_CARD_BY_PHASE[phase].format(card.side.enemy.label)
                return RuleError(t"{card} is {card.side.label}'s, but {expected} is due", code="wrong_side")
        if unknown and card not in self.get_deck_candidates(card.side):
            return RuleError(
                t"{card} must be an unknown casualty: all of {card.side.label}'s living cards have been seen",
                code="dead_by_elimination",
            )
        return None

    def find_deck_violation(self, card: Card) -> RuleError | None:
        """Return an error if a shorter deck leaves out `card`."""
        if card.rank >= self.rules.lowest_rank:
            return None
        lowest_rank = self.rules.lowest_rank.label
        return RuleError(
            t"{card} is not in this deck, whose lowest rank is the {lowest_rank}", code="card_not_in_deck"
        )

    def get_challenge_refusal(self, loser: Side, first: Card, second: Card) -> str | None:
        """Return the rule that forbids `loser` to challenge after this Clash, or None if it may."""
        position = get_start_node(self.army_sizes, self.rules.layer_size, self.reserves).position
        return position.get_challenge_refusal(loser, self.rules.results[first][second])

    # Derived state.

    @property
    def stakes(self) -> BySide[int]:
        return BySide(self.turn.count_stakes(RED), self.turn.count_stakes(BLACK))

    @property
    def decks(self) -> BySide[int]:
        """The size of each deck, excluding stakes."""
        return BySide(
            self.army_sizes.red - self.turn.count_stakes(RED),
            self.army_sizes.black - self.turn.count_stakes(BLACK),
        )

    @property
    def table(self) -> tuple[Card, ...]:
        """The face-up cards."""
        return self.turn.cards + tuple(filter(None, self.turn.hidden))

    @property
    def hidden_due(self) -> int:
        """The number of face-down casualties that remain to be shown."""
        return _count_hidden_due(self.turn) if self.phase is CASUALTIES else 0

    @property
    def boneyard(self) -> tuple[Card | None, ...]:
        """The casualties, with None for each unknown one."""
        return self.boneyard_state.known + (None,) * len(self.boneyard_state.unknown)

    @property
    def dead(self) -> frozenset[Card]:
        return self.boneyard_state.dead

    @property
    def unknown(self) -> BySide[int]:
        """The number of unknown casualties of each army."""
        return BySide(
            len(self.boneyard_state.list_candidate_sets(RED)),
            len(self.boneyard_state.list_candidate_sets(BLACK)),
        )

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The settled turns."""
        return tuple([entry for entry in self.history if isinstance(entry, Turn)])

    @property
    def challenges(self) -> BySide[int]:
        """The number of Challenges that each side has made."""
        sides = [turn.challenger for turn in self.turns]
        sides += [note.side for note in self.history if isinstance(note, ReserveSpent)]
        if self.phase is not OVER:
            sides.append(self.turn.challenger)
        return BySide(sides.count(RED), sides.count(BLACK))

    @property
    def finished(self) -> bool:
        """Whether the War has a result. An abandoned War is over, but has none."""
        return self.outcome is not None and self.outcome.ending is not Ending.ABANDONED

    def __repr__(self) -> str:
        red, black = self.decks
        return f"<War: {self.phase}, {len(self.turns)} turns, Red {red}, Black {black}>"

    # State transitions.

    def _get_battle_node(self) -> Node:
        """Return the node at which the newest layer was laid."""
        node, turn = get_start_node(self.army_sizes, self.rules.layer_size), self.turn
        if turn.challenger:
            node = node[self.rules.results[turn.cards[0]][turn.cards[1]]]
        for _ in range(turn.layers):
            node = node[Result.TIE]
        return node

    def _enter_node(self, node: Node, turn: Turn) -> War:
        """Return the War at `node`, or wait if face-down casualties of `turn` remain to be shown."""
        if node.phase is BATTLE:
            return self._with_phase(BATTLE, turn)
        if node.winner is None:
            return self._replace(
                phase=OVER,
                turn=turn,
                boneyard_state=self.boneyard_state.exclude_cards(turn.cards),
                history=(*self.history, turn),
                outcome=node.outcome,
            )
        if turn.layers and _count_hidden_due(turn):
            return self._with_phase(CASUALTIES, turn)
        return self._settle_turn(node, turn, turn.casualties)

    def _settle_turn(self, node: Node, turn: Turn, casualties: tuple[Card | None, ...]) -> War:
        _, _, reserves, _, boneyard, history, _, rules = self
        army = rules.armies.black if node.winner is RED else rules.armies.red
        boneyard = boneyard.add_casualties(casualties, army, turn.cards)
        history += (turn,)
        return _create_tuple(
            War, (node.phase, _EMPTY_TURN, reserves, node.army_sizes, boneyard, history, node.outcome, rules)
        )

    def _with_phase(self, phase: Phase, turn: Turn) -> War:
        _, _, reserves, army_sizes, boneyard, history, outcome, rules = self
        return _create_tuple(War, (phase, turn, reserves, army_sizes, boneyard, history, outcome, rules))


def _parse_card(name: str | None) -> Card | None:
    return None if name is None or name == UNSEEN else Card(name)


def _count_hidden_due(turn: Turn) -> int:
    """Return how many face-down casualties remain. Each layer has one champion; the rest are face down."""
    return (turn.rules.layer_size - 1) * turn.layers - len(turn.hidden)


_EXPECTED_CARD_BY_PHASE = {
    CLASH: "{}'s card for the Clash",
    CHALLENGE: "{}'s Reinforcement or Concede",
    BATTLE: "{}'s champion",
    CASUALTIES: "one of {}'s hidden casualties",
}
