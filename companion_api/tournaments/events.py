"""The events of a tournament. They are saved in logs, so the meaning of an existing event must not change.

An event records a decision, such as the pairs of a round, so a replay never runs the pairing again.
"""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from attrition_tabletop.errors import InputError
from companion_api.common import limits
from companion_api.common.models import Id, Model
from companion_api.tournaments.matches import Pairing, PlayerIndex, Result, Slot
from companion_api.tournaments.state import Clock, Entrant, ProfileIds, Round, Settings, State

PlayerIndices = Annotated[tuple[PlayerIndex, ...], Field(max_length=limits.MAX_TOURNAMENT_PLAYERS)]
Pairings = Annotated[tuple[Pairing, ...], Field(max_length=limits.MAX_TOURNAMENT_PLAYERS)]


class Configure(Model):
    type: Literal["configure"] = "configure"
    settings: Settings

    def apply(self, state: State) -> State:
        if state.setup.format == "swiss" and (self.settings.round_count or 0) > limits.MAX_SWISS_ROUNDS:
            raise InputError(f"A Swiss tournament holds {limits.MAX_SWISS_ROUNDS} rounds.")
        return replace(state, settings=self.settings)


class AddEntrants(Model):
    type: Literal["add_entrants"] = "add_entrants"
    profile_ids: ProfileIds

    def apply(self, state: State) -> State:
        entrants = (*state.entrants, *map(Entrant, self.profile_ids))
        if state.setup.format == "round_robin" and len(entrants) > limits.MAX_ROUND_ROBIN_PLAYERS:
            raise InputError(f"A round robin holds {limits.MAX_ROUND_ROBIN_PLAYERS} players. Choose Swiss.")
        if len(entrants) > limits.MAX_TOURNAMENT_PLAYERS:
            raise InputError(f"A tournament holds {limits.MAX_TOURNAMENT_PLAYERS:,} players.")
        seeds = (*state.seeds, *range(len(state.entrants), len(entrants)))
        return replace(state, entrants=entrants, seeds=seeds)


class SetDropped(Model):
    type: Literal["set_dropped"] = "set_dropped"
    players: PlayerIndices
    is_dropped: bool

    def apply(self, state: State) -> State:
        for player in self.players:
            state = state.with_entrant(player, state.get_entrant(player)._replace(is_dropped=self.is_dropped))
        return state


class SetClaim(Model):
    type: Literal["set_claim"] = "set_claim"
    player: PlayerIndex
    token: Id | None

    def apply(self, state: State) -> State:
        return state.with_entrant(
            self.player, state.get_entrant(self.player)._replace(claim_token=self.token)
        )


class SetSeeds(Model):
    type: Literal["set_seeds"] = "set_seeds"
    seeds: PlayerIndices

    def apply(self, state: State) -> State:
        if sorted(self.seeds) != sorted(state.seeds):
            raise InputError("The seeds must name each player once.")
        return replace(state, seeds=self.seeds)


class AddRound(Model):
    type: Literal["add_round"] = "add_round"
    pairings: Pairings
    clock: Clock | None = None

    def apply(self, state: State) -> State:
        if len(state.rounds) >= limits.MAX_ROUNDS:
            raise InputError(f"A tournament holds {limits.MAX_ROUNDS} rounds.")
        state = replace(state, rounds=(*state.rounds, Round({}, (), self.clock)))
        return ChangePairings(round_number=len(state.rounds), pairings=self.pairings).apply(state)


class RemoveRound(Model):
    type: Literal["remove_round"] = "remove_round"

    def apply(self, state: State) -> State:
        return replace(state, rounds=state.rounds[:-1])


class ChangePairings(Model):
    """Replaces or removes the pairings of some slots, and clears their results."""

    type: Literal["change_pairings"] = "change_pairings"
    round_number: int
    pairings: Pairings
    removed_slots: tuple[Slot, ...] = Field(default=(), max_length=limits.MAX_TOURNAMENT_PLAYERS)

    def apply(self, state: State) -> State:
        round_ = state.get_round(self.round_number)
        kept = {slot: pairing for slot, pairing in round_.pairings.items() if slot not in self.removed_slots}
        pairings = dict(sorted((kept | {pairing.slot: pairing for pairing in self.pairings}).items()))
        players = [player for pairing in pairings.values() for player in pairing.players]
        if not players or len(set(players)) < len(players) or max(players) >= len(state.entrants):
            raise InputError(f"Round {self.round_number} must seat entered players, each once.")
        results = tuple(
            round_.results[slot] if slot in kept and kept[slot] is pairings[slot] else None
            for slot in range(max(pairings) + 1)
        )
        return state.with_round(self.round_number, round_._replace(pairings=pairings, results=results))


class SetResults(Model):
    type: Literal["set_results"] = "set_results"
    round_number: int
    results: dict[Slot, Result | None]

    def apply(self, state: State) -> State:
        round_ = state.get_round(self.round_number)
        results = list(round_.results)
        for slot, result in self.results.items():
            if slot not in round_.pairings or len(round_.pairings[slot].players) < 2:
                raise InputError(f"Round {self.round_number} has no match of two players in slot {slot}.")
            results[slot] = result
        return state.with_round(self.round_number, round_._replace(results=tuple(results)))


class SetClock(Model):
    type: Literal["set_clock"] = "set_clock"
    clock: Clock

    def apply(self, state: State) -> State:
        round_number = len(state.rounds)
        return state.with_round(round_number, state.get_round(round_number)._replace(clock=self.clock))


type TournamentEvent = (
    Configure
    | AddEntrants
    | SetDropped
    | SetClaim
    | SetSeeds
    | AddRound
    | RemoveRound
    | ChangePairings
    | SetResults
    | SetClock
)
