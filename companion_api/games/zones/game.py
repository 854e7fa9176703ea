"""Adapts Zones to the companion's event log."""

from collections.abc import Sequence
from dataclasses import replace

from attrition_tabletop.errors import InputError
from attrition_tabletop.zones.abilities import LANGUAGE_VERSION
from attrition_tabletop.zones.adjustments import Adjustment, Relocate, adjust
from attrition_tabletop.zones.game import new_game
from attrition_tabletop.zones.house_rules import validate_deck
from attrition_tabletop.zones.moves import Move
from attrition_tabletop.zones.referee import apply
from companion_api.common.limits import MAX_NAME_LENGTH
from companion_api.common.profiles import ProfileRepository, make_name_key
from companion_api.common.storage import Listing
from companion_api.games.zones.setup import Setup
from companion_api.games.zones.state import Event, State
from companion_api.games.zones.view import View, build_view
from companion_api.tables.game import Game


class ZonesGame(Game[Setup, Move | Adjustment, State, View]):
    name = "zones"
    setup_type = Setup
    event_type = Event
    view_type = View

    def prepare_setup(self, setup: Setup, profiles: ProfileRepository) -> Setup:
        if _has_equal_names(setup):
            raise InputError(f"Both players are named {setup.players[0].name}. Give each a different name.")
        seats = tuple(seat.embed_deck() for seat in setup.players)
        return setup.model_copy(update={"players": seats, "language": LANGUAGE_VERSION})

    def build_sequel_setup(self, setup: Setup) -> Setup:
        if not _has_equal_names(setup):
            return setup
        # Earlier releases accepted equal names.
        seats = (
            seat.model_copy(update={"name": f"{seat.name[: MAX_NAME_LENGTH - 2]} {number}"})
            for number, seat in enumerate(setup.players, start=1)
        )
        return setup.model_copy(update={"players": tuple(seats)})

    def create_state(self, setup: Setup) -> State:
        first, second = setup.players
        deck, other_deck = (
            validate_deck(seat.load_deck(setup.language), setup.rules) for seat in setup.players
        )
        return State(new_game(deck, other_deck, setup.rules, (first.name, second.name)))

    def plan_events(self, state: State, events: Sequence[Move | Adjustment]) -> Sequence[Move | Adjustment]:
        return [
            replace(event, ends_attack=True) if isinstance(event, Relocate) else event for event in events
        ]

    def apply_event(self, state: State, event: Move | Adjustment) -> State:
        game = adjust(state.game, event) if isinstance(event, Adjustment) else apply(state.game, event)
        return State(game, event, state)

    def build_view(self, state: State, is_fresh: bool) -> View:
        return build_view(state)

    def strip_history(self, state: State) -> State:
        return State(state.game)

    def build_listing(self, state: State) -> Listing:
        game = state.game
        first, second = game.players
        status = f"Turn {game.round}" if game.turn else "Setting up"
        if game.outcome:
            status = f"{game.players[game.outcome.winner].name} won"
        title = f"{first.name} v {second.name}"
        return Listing(title, f"Zones · {status} · {first.score}–{second.score}", bool(game.outcome))


def _has_equal_names(setup: Setup) -> bool:
    return len({make_name_key(seat.name) for seat in setup.players}) == 1


ZONES = ZonesGame()
