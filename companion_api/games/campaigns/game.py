"""The table engine's adapter for two-player Campaigns."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta, timezone
from functools import reduce
from typing import Any

from attrition_tabletop.campaign import Campaign
from attrition_tabletop.core.cards import RED, format_with_card_symbols
from attrition_tabletop.errors import InputError
from companion_api.common.profiles import ProfileRepository
from companion_api.common.storage import Listing
from companion_api.games.campaigns import fog_of_war
from companion_api.games.campaigns.events import Event
from companion_api.games.campaigns.state import FORMER_PLAYER, CampaignWar, Player, Setup, State
from companion_api.games.campaigns.view import View, build_view
from companion_api.tables.game import Game

EASTERNMOST_TIME_ZONE = timezone(timedelta(hours=14))
"""No client's local date is later than the date in this time zone."""


class CampaignGame(Game[Setup, Any, State, View]):
    """An event is any object with `apply(state)`, so a subclass may add its own."""

    name = "campaigns"
    setup_type = Setup
    event_type: Any = Event
    view_type = View
    is_solo = False
    """If true, seat 1 is a commander, who has no profile and no limit on reserves."""

    def prepare_setup(self, setup: Setup, profiles: ProfileRepository) -> Setup:
        if setup.played_on and setup.played_on > datetime.now(EASTERNMOST_TIME_ZONE).date():
            raise InputError(f"{setup.played_on} is in the future: choose today or an earlier day")
        human_profiles = [
            profiles.get_or_create(player.name) for player in setup.players[: 1 if self.is_solo else 2]
        ]
        if len({profile.id for profile in human_profiles}) < len(human_profiles):
            raise InputError("the two players need different names")
        players = [Player(name=profile.name, profile=profile.id) for profile in human_profiles]
        players += [Player(name=commander.name) for commander in setup.players[len(human_profiles) :]]
        return setup.model_copy(
            update={"players": tuple(players), "played_on": setup.played_on or date.today()}
        )

    def get_current_setup(self, setup: Setup, state: State) -> Setup:
        return state.setup

    def build_sequel_setup(self, setup: Setup) -> Setup:
        if FORMER_PLAYER in setup.players:
            raise InputError("one of these players has been deleted: start a new Campaign")
        return setup.model_copy(update={"played_on": None})

    def create_state(self, setup: Setup) -> State:
        campaign = Campaign(setup.orders, self.is_solo, rules=setup.rules)
        return State(setup, campaign, CampaignWar(campaign.next_war(RED), RED))

    def apply_event(self, state: State, event: Any) -> State:
        fog_of_war.check_event_access(state, event)
        try:
            next_state: State = (
                fog_of_war.apply_sealed_event(state, event) if state.is_sealed else event.apply(state)
            )
        except InputError as error:
            raise type(error)(format_with_card_symbols(error)) from None
        return next_state

    def plan_events(self, state: State, events: Sequence[Any]) -> Sequence[Any]:
        if state.is_sealed:
            with fog_of_war.mask_sealed_errors(state, events):
                reduce(self.apply_event, events, state)
        return events

    def rewind_state(self, state: State, previous: State) -> State:
        return fog_of_war.rewind_state(state, previous)

    def get_undo_refusal(self, state: State, previous: State) -> str | None:
        return fog_of_war.get_undo_refusal(state, previous)

    def build_view(self, state: State, is_fresh: bool) -> View:
        return build_view(state, is_fresh)

    def build_listing(self, state: State) -> Listing:
        campaign = state.campaign
        score = f"{campaign.count_wins(0)}–{campaign.count_wins(1)}"
        if campaign.finished and campaign.orders.total_war:
            score += f", margins {campaign.sum_margins():+}"
        progress = score if campaign.finished else f"War {state.war_number} of {campaign.rules.war_count}"
        title = " v ".join(player.name for player in state.setup.players)
        return Listing(title, f"{state.setup.orders_title} · {progress}", campaign.finished)


CAMPAIGNS = CampaignGame()
