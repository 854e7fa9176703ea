"""The setup and the logged state of a tournament. It holds neither names nor the results of tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from attrition_tabletop.errors import InputError
from companion_api.common import limits
from companion_api.common.models import Id, Model, Title
from companion_api.games.campaigns.state import Modifiers
from companion_api.tournaments.matches import Format, Pairing, Result

type Seeding = Literal["list", "rating", "random"]
ProfileIds = Annotated[tuple[Id, ...], Field(max_length=limits.MAX_TOURNAMENT_PLAYERS)]
UnixTime = Annotated[float, Field(ge=0, le=1e11)]


class Settings(Model):
    """What the organiser can change at any time."""

    name: Title
    season: Title | None = Field(default=None, description="Null for the year of `played_on`.")
    round_count: int | None = Field(
        default=None, ge=1, le=limits.MAX_ROUNDS, description="Null for as many as the format allows."
    )
    round_minutes: int | None = Field(
        default=None, ge=1, le=limits.MAX_ROUND_MINUTES, description="Null for no round clock."
    )
    is_signup_open: bool = True


class Terms(Model):
    """What is fixed when the tournament is created."""

    format: Format = "swiss"
    war_count: Literal[1, 3] = Field(default=1, description="A match is one War, or a Campaign of three.")
    modifiers: Modifiers = Modifiers()
    seeding: Seeding = "list"
    played_on: date = Field(default_factory=date.today)


class Setup(Terms):
    origin_id: str = Field(pattern="^[0-9a-f]{12}$")
    """The id at creation. A branch has another id, but shares this one and therefore the tables."""
    created_at: UnixTime
    settings: Settings
    profile_ids: ProfileIds


class Clock(Model):
    remaining_seconds: float = Field(ge=-1e11, le=1e11)
    started_at: UnixTime | None = Field(description="When `remaining_seconds` was set. Null while paused.")

    def get_remaining_seconds(self, now: float) -> float:
        return self.remaining_seconds - (0 if self.started_at is None else now - self.started_at)


class Entrant(NamedTuple):
    profile_id: str
    is_dropped: bool = False
    claim_token: str | None = None
    """Identifies the phone that has taken this name."""


class Round(NamedTuple):
    pairings: Mapping[int, Pairing]
    """By slot, in ascending order."""
    results: tuple[Result | None, ...]
    """The entered results, by slot. Undo keeps a copy for each result, and a tuple is the smallest."""
    clock: Clock | None = None


@dataclass(frozen=True)
class State:
    setup: Setup
    settings: Settings
    entrants: tuple[Entrant, ...] = ()
    seeds: tuple[int, ...] = ()
    """The indices of `entrants`, the top seed first."""
    rounds: tuple[Round, ...] = ()

    def get_entrant(self, player: int) -> Entrant:
        if player >= len(self.entrants):
            raise InputError(f"The tournament has no player {player}.")
        return self.entrants[player]

    def get_round(self, round_number: int) -> Round:
        if not 1 <= round_number <= len(self.rounds):
            raise InputError(f"Round {round_number} has not been paired.")
        return self.rounds[round_number - 1]

    def with_entrant(self, player: int, entrant: Entrant) -> Self:
        return replace(self, entrants=(*self.entrants[:player], entrant, *self.entrants[player + 1 :]))

    def with_round(self, round_number: int, round_: Round) -> Self:
        return replace(self, rounds=(*self.rounds[: round_number - 1], round_, *self.rounds[round_number:]))
