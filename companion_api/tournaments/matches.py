"""The values that pairing and standings work on. A player is an index into the tournament's entrants."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from companion_api.common.limits import MAX_TOURNAMENT_PLAYERS
from companion_api.common.models import Model

type Format = Literal["swiss", "round_robin", "knockout"]
type ResultSource = Literal["organiser", "table", "player"]
PlayerIndex = Annotated[int, Field(ge=0)]
Slot = Annotated[int, Field(ge=0, lt=MAX_TOURNAMENT_PLAYERS)]

FORMAT_TITLES: dict[Format, str] = {"swiss": "Swiss", "round_robin": "Round robin", "knockout": "Knockout"}


class Pairing(Model):
    slot: Slot = Field(description="The position in the round. In a knockout, the position in the bracket.")
    table_number: int | None = Field(default=None, ge=1, le=MAX_TOURNAMENT_PLAYERS)
    players: tuple[PlayerIndex, ...] = Field(
        min_length=1, max_length=2, description="Red, then Black. One player has a bye."
    )


class Result(Model):
    winner_seat: Literal[0, 1] | None = Field(description="Null for a draw or a double forfeit.")
    margin: int = Field(default=0, ge=-1000, le=1000)
    is_forfeit: bool = False
    source: ResultSource = "organiser"

    def get_points(self, seat: int) -> float:
        if self.winner_seat is None:
            return 0 if self.is_forfeit else 0.5
        return 1 if self.winner_seat == seat else 0

    def get_margin(self, seat: int) -> int:
        return self.margin if self.winner_seat == seat else -self.margin


class Match(NamedTuple):
    round_number: int
    slot: int
    players: tuple[int, ...]
    result: Result | None = None
    table_number: int | None = None
    table_id: str | None = None
    """The id that the match's table has, or will have when it is opened."""
    is_table_open: bool = False
    table_result: Result | None = None
    """What the table reports. It differs from `result` if the organiser has entered another."""
    drawn_table_ids: tuple[str, ...] = ()
    """In a knockout, the earlier tables of this match, which ended in a draw."""

    @property
    def id(self) -> str:
        return f"r{self.round_number}m{self.slot + 1}"

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def is_pending(self) -> bool:
        return self.result is None and not self.is_bye

    @property
    def winner(self) -> int | None:
        """The player who won or has the bye."""
        if self.is_bye:
            return self.players[0]
        if self.result is None or self.result.winner_seat is None:
            return None
        return self.players[self.result.winner_seat]
