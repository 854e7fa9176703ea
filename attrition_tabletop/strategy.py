"""Challenge strategies, and the public information that they decide from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any, NamedTuple, Self

from attrition_tabletop.campaign import Score
from attrition_tabletop.core.cards import ARMY_SIZE, RED, Card, Side
from attrition_tabletop.core.notes import Note
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.errors import InputError
from attrition_tabletop.war import RuleError, War

SINGLE_WAR_SCORE = Score()


def create_mask(cards: Iterable[Card], side: Side) -> int:
    """Return those of `cards` that belong to `side`, as a bit mask."""
    return sum({card.army_bit for card in cards if card.side is side})


@cache
def create_army_mask(rules: Rules) -> int:
    """Return the mask of a whole army, which is the same for both sides."""
    return create_mask(rules.deck, RED)


type ChanceMasks = tuple[int, int]
"""The masks of the cards that beat one enemy card, and of those that tie with it."""


@cache
def tabulate_chance_masks(two_beats_ace: bool) -> dict[Card, ChanceMasks]:
    """Return the masks by enemy card."""
    rules = Rules(two_beats_ace=two_beats_ace)
    return {
        enemy: (
            sum(card.army_bit for card, result in results.items() if result.winner is card.side),
            sum(card.army_bit for card, result in results.items() if result.winner is None),
        )
        for enemy, results in rules.results.items()
    }


def compute_chances(masks: ChanceMasks, living_mask: int) -> tuple[float, float]:
    """Return the fractions that win and tie, among an army's living cards other than the one that lost."""
    winning_mask, tying_mask = masks
    card_count = living_mask.bit_count() - 1 or 1
    return (
        (winning_mask & living_mask).bit_count() / card_count,
        (tying_mask & living_mask).bit_count() / card_count,
    )


class _SituationFields(NamedTuple):
    own: Card
    """The card that lost."""
    enemy: Card
    """The card that a Reinforcement must beat."""
    deck: int
    """The size of the loser's deck, including the Reinforcement."""
    enemy_deck: int
    reserves: int | None
    """The Challenges left; None for no limit."""
    enemy_reserves: int | None
    win_chance: float
    """The fraction of the army's cards, among those not known to be dead, that would make a Rescue."""
    tie_chance: float
    living_mask: int
    """The cards of the loser's army that are not known to be dead."""
    enemy_living_mask: int
    history: tuple[Turn | Note, ...]
    """The War's settled turns and notes, oldest first. Empty under Fog of War."""
    score: Score
    rules: Rules


class Situation(_SituationFields):
    """The public information at a lost Clash. It does not include the order of a deck."""

    __slots__ = ()

    def __new__(
        cls,
        own: Card,
        enemy: Card,
        deck: int = ARMY_SIZE - 1,
        enemy_deck: int = ARMY_SIZE - 1,
        reserves: int | None = None,
        boneyard: Iterable[Card] = (),
        history: tuple[Turn | Note, ...] = (),
        enemy_reserves: int | None = None,
        score: Score = SINGLE_WAR_SCORE,
        rules: Rules = STANDARD_RULES,
    ) -> Self:
        dead_cards, army_mask = tuple(boneyard), create_army_mask(rules)
        masks = [army_mask & ~create_mask(dead_cards, card.side) for card in (own, enemy)]
        chances = compute_chances(tabulate_chance_masks(rules.two_beats_ace)[enemy], masks[0])
        counts = deck, enemy_deck, reserves, enemy_reserves
        return cls._make((own, enemy, *counts, *chances, *masks, history, score, rules))

    def _replace(self, **changes: Any) -> Self:
        """Return a copy with `changes` to the constructor's arguments, and with its chances recomputed."""
        arguments = {name: getattr(self, name) for name in signature(Situation).parameters}
        return type(self)(**arguments | changes)

    def __reduce__(self) -> tuple[object, ...]:
        return Situation._make, (tuple(self),)

    @staticmethod
    def of(war: War, fog_of_war: bool = False, score: Score = SINGLE_WAR_SCORE) -> Situation:
        """Return the Situation of the side that may challenge. `score` is that side's."""
        side = war.may_challenge
        if side is None:
            raise RuleError(
                "no Challenge is open: only the loser of a Clash may challenge", code="wrong_phase"
            )
        return Situation(
            own=war.turn.get_clash_card(side),
            enemy=war.turn.get_clash_card(side.enemy),
            deck=war.decks.of(side),
            enemy_deck=war.decks.of(side.enemy),
            reserves=war.reserves.of(side),
            boneyard=() if fog_of_war else war.dead,
            history=() if fog_of_war else war.history,
            enemy_reserves=war.reserves.of(side.enemy),
            score=score,
            rules=war.rules,
        )

    @property
    def boneyard(self) -> frozenset[Card]:
        """Both armies' known casualties. Empty under Fog of War."""
        masks = {self.own.side: self.living_mask, self.enemy.side: self.enemy_living_mask}
        return frozenset([card for card in self.rules.deck if not card.army_bit & masks[card.side]])

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The settled turns, oldest first. Empty under Fog of War."""
        return tuple([entry for entry in self.history if isinstance(entry, Turn)])

    @property
    def lose_chance(self) -> float:
        return 1 - self.win_chance - self.tie_chance


Strategy = Callable[[Situation], float]
"""Returns the probability of challenging, from 0 to 1. `True` is 1 and `False` is 0."""


@dataclass(frozen=True)
class AtRandom:
    """A strategy that challenges with the constant probability `rate`."""

    rate: float

    def __post_init__(self) -> None:
        if not 0 <= self.rate <= 1:
            raise InputError(f"a Challenge rate is from 0 to 1, as in random:0.2, not {self.rate}")

    def __call__(self, situation: Situation) -> float:
        return self.rate
