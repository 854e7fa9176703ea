"""The table engine's adapter for tournaments, which gives them its log, undo, backups and branches."""

from typing import Annotated, Any

from pydantic import Field

from attrition_tabletop.errors import InputError
from companion_api.common.models import Model
from companion_api.common.storage import TOURNAMENT_GAME, Listing
from companion_api.tables.game import Game
from companion_api.tournaments.events import AddEntrants, Configure, TournamentEvent
from companion_api.tournaments.matches import FORMAT_TITLES
from companion_api.tournaments.state import Setup, State


class Heading(Model):
    """The full view also needs profiles and tables, so `view.py` builds it."""

    name: str


class TournamentGame(Game[Setup, TournamentEvent, State, Heading]):
    name = TOURNAMENT_GAME
    setup_type = Setup
    event_type: Any = Annotated[TournamentEvent, Field(discriminator="type")]
    view_type = Heading

    def create_state(self, setup: Setup) -> State:
        state = Configure(settings=setup.settings).apply(State(setup, setup.settings))
        return AddEntrants(profile_ids=setup.profile_ids).apply(state)

    def apply_event(self, state: State, event: TournamentEvent) -> State:
        return event.apply(state)

    def build_view(self, state: State, is_fresh: bool) -> Heading:
        return Heading(name=state.settings.name)

    def build_listing(self, state: State) -> Listing:
        return Listing(state.settings.name, f"{FORMAT_TITLES[state.setup.format]} tournament", False)

    def build_sequel_setup(self, setup: Setup) -> Setup:
        raise InputError("A tournament has no rematch. Create a new tournament.")


TOURNAMENTS = TournamentGame()
