"""Campaigns, their modifiers, the four chapters, and tokens.

Players may swap colours between Wars, so a Campaign identifies them by seat index: 0 and 1.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from attrition_tabletop.core.cards import RED, BySide, Side
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.messages import format_count
from attrition_tabletop.war import RuleError, War

CAMPAIGN_WAR_COUNT = STANDARD_RULES.war_count
CAMPAIGN_RESERVE_COUNT = STANDARD_RULES.reserve_count
Verdict = Literal["victory", "defeat", "draw"]

MODIFIERS = {"limited_reserves": "Limited Reserves", "fog_of_war": "Fog of War", "total_war": "Total War"}


@dataclass(frozen=True)
class Orders:
    """The active modifiers, in any combination."""

    limited_reserves: bool = False
    fog_of_war: bool = False
    total_war: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for field, name in MODIFIERS.items() if getattr(self, field))

    def seals(self, war: War) -> bool:
        """Return whether Fog of War currently hides the Boneyard, past turns and the Hall of Valor."""
        return self.fog_of_war and war.outcome is None

    def __str__(self) -> str:
        return " + ".join(self.names) or "Classic"


@dataclass(frozen=True)
class Chapter:
    number: int
    numeral: str
    title: str
    orders: Orders
    commanders: tuple[str, str, str]
    """The key of the opposing commander in each story War."""


CHAPTERS = (
    Chapter(1, "I", "The Accord", Orders(), ("marcel", "matthias", "bastien")),
    Chapter(2, "II", "The Closing Passes", Orders(True), ("edmund", "lorenzo", "marcel")),
    Chapter(3, "III", "The Blind Wheel", Orders(True, True), ("matthias", "marcel", "bastien")),
    Chapter(4, "IV", "The War of Attrition", Orders(True, True, True), ("edmund", "lorenzo", "matthias")),
)


@dataclass(frozen=True)
class WarResult:
    """The data that a Campaign keeps for a War that is over."""

    margin: int | None
    """Seat 0's margin: positive for a win, negative for a loss, 0 for a tie, None if abandoned."""
    challenges: tuple[int, int] = (0, 0)
    """The number of Challenges by seat."""

    @staticmethod
    def of(war: War, first_side: Side = RED) -> WarResult:
        """`first_side` is the colour that seat 0 played."""
        if war.outcome is None:
            raise RuleError("the War is not over yet", code="war_not_over")
        challenge_counts = war.challenges
        margin = war.outcome.get_signed_margin(first_side) if war.finished else None
        return WarResult(margin, (challenge_counts.of(first_side), challenge_counts.of(first_side.enemy)))


class Score(NamedTuple):
    """One player's standing in a Campaign during a War. `Score()` is that of a single War."""

    margins: tuple[int, ...] = ()
    """The player's margin in each finished War."""
    wars_left: int = 0
    """The number of Wars after this one."""
    total_war: bool = False

    @property
    def lead(self) -> int:
        """The sum of the margins in Total War, otherwise wins minus losses."""
        if self.total_war:
            return sum(self.margins)
        return sum((margin > 0) - (margin < 0) for margin in self.margins)

    @property
    def opposite(self) -> Score:
        """The other player's score."""
        return Score(tuple(-margin for margin in self.margins), self.wars_left, self.total_war)


@dataclass(frozen=True)
class Campaign:
    orders: Orders = Orders()
    solo: bool = False
    """Whether seat 1 is a commander, to whom Limited Reserves does not apply."""
    results: tuple[WarResult, ...] = ()
    rules: Rules = STANDARD_RULES

    def next_war(self, first_side: Side = RED) -> War:
        """Return the next War's initial state, with the remaining reserves. Seat 0 plays `first_side`."""
        self._require_unfinished()
        first_reserves, second_reserves = self.reserves(0), self.reserves(1)
        return War(
            reserves=BySide(first_reserves, second_reserves)
            if first_side == RED
            else BySide(second_reserves, first_reserves),
            rules=self.rules,
        )

    def after(self, war: War | WarResult, first_side: Side = RED) -> Campaign:
        """Return the Campaign with `war` added. An abandoned War is replayed; its reserves stay spent."""
        self._require_unfinished()
        result = WarResult.of(war, first_side) if isinstance(war, War) else war
        for seat, challenge_count in enumerate(result.challenges):
            if (reserve_count := self.reserves(seat)) is not None and challenge_count > reserve_count:
                raise RuleError(
                    t"{challenge_count} Challenges were made with only {reserve_count} reserves left",
                    code="no_reserves",
                )
        return replace(self, results=(*self.results, result))

    def reserves(self, seat: int = 0) -> int | None:
        """Return the number of Challenges that `seat` has left between Wars; None for no limit."""
        if not self.orders.limited_reserves or (self.solo and seat == 1):
            return None
        return self.rules.reserve_count - sum(result.challenges[seat] for result in self.results)

    def margins(self, seat: int = 0) -> tuple[int, ...]:
        return self._margins_by_seat[seat]

    @cached_property
    def _margins_by_seat(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        margins = tuple(result.margin for result in self.results if result.margin is not None)
        return margins, tuple(-margin for margin in margins)

    def sum_margins(self, seat: int = 0) -> int:
        return sum(self.margins(seat))

    def count_wins(self, seat: int = 0) -> int:
        return sum(margin > 0 for margin in self.margins(seat))

    def get_score(self, seat: int = 0) -> Score:
        """Return the standing of `seat` for the next War."""
        margins = self.margins(seat)
        return Score(margins, max(self.rules.war_count - len(margins) - 1, 0), self.orders.total_war)

    def get_lead(self, seat: int = 0) -> int:
        return self.get_score(seat).lead

    @property
    def finished(self) -> bool:
        return len(self.margins()) == self.rules.war_count

    @property
    def winner(self) -> int | None:
        """The winning seat; None for a draw, or until all the Wars are fought."""
        if not self.finished or not self.get_lead():
            return None
        return 0 if self.get_lead() > 0 else 1

    def verdict(self, seat: int = 0) -> Verdict | None:
        if not self.finished:
            return None
        return "draw" if self.winner is None else "victory" if self.winner == seat else "defeat"

    def tokens(self, seat: int = 0) -> int:
        """Return 1 for winning the Campaign, 2 if the winner's margins also sum above zero, else 0."""
        return 1 + (self.sum_margins(seat) > 0) if self.winner == seat else 0

    def _require_unfinished(self) -> None:
        if self.finished:
            length = format_count(self.rules.war_count, "War")
            raise RuleError(f"the Campaign is over: it is {length}", code="campaign_over")
