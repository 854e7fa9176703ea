"""The table engine's adapter for solo Campaigns.

A commander decides when the player acts, and the decision is logged, so a replay never runs a strategy.
"""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from attrition_tabletop.campaign import CHAPTERS
from attrition_tabletop.core.cards import BLACK
from attrition_tabletop.core.rules import STANDARD_RULES
from attrition_tabletop.dealer import shuffle_armies
from attrition_tabletop.errors import InputError
from companion_api.common.profiles import ProfileRepository
from companion_api.common.storage import TableRepository
from companion_api.games.campaigns.events import Abandon, Concede, NextWar, Show, SwapColours
from companion_api.games.campaigns.fog_of_war import mask_sealed_errors
from companion_api.games.campaigns.game import CampaignGame
from companion_api.games.campaigns.state import Player, Setup, State
from companion_api.games.solo.events import Deal, DealerEvent, Draw, Pick, Reinforce, SoloEvent, Yield
from companion_api.games.solo.state import SoloSetup, SoloState, narrow_state
from companion_api.games.solo.view import SoloView, build_solo_view


class SoloGame(CampaignGame):
    name = "solo"
    setup_type: Any = SoloSetup
    event_type: Any = SoloEvent
    view_type: Any = SoloView
    is_solo = True

    def prepare_setup(self, setup: Setup, profiles: ProfileRepository) -> Setup:
        assert isinstance(setup, SoloSetup)
        if setup.chapter and setup.rules != STANDARD_RULES:
            raise InputError("the story is played by the standard rules: house rules need a custom Campaign")
        opponents = dict.fromkeys(setup.opponents)
        if len(opponents) < min(setup.rules.war_count, len(setup.commanders)):
            raise InputError("a Campaign is fought against three different commanders")
        opponent = Player(name=", ".join(commander.short_name for commander in opponents))
        completed_setup = setup.model_copy(
            update={"players": (setup.players[0], opponent), "salt": secrets.token_hex(16)}
        )
        return super().prepare_setup(completed_setup, profiles)

    def build_sequel_setup(self, setup: Setup) -> Setup:
        """Return the next chapter's setup, or a rematch after the last chapter or a custom Campaign."""
        chapter = setup.chapter and min(setup.chapter + 1, len(CHAPTERS))
        return super().build_sequel_setup(setup).model_copy(update={"chapter": chapter})

    def find_running_sequel(self, tables: TableRepository, setup: Setup) -> str | None:
        """Return the player's most recently changed unfinished Campaign of the next chapter."""
        if setup.chapter is None or setup.chapter == len(CHAPTERS):
            return None
        for row in tables.list_unfinished_rows(self.name, setup.players[0].profile or ""):
            record = tables.find_record(row.id)
            if record and SoloSetup.model_validate_json(record.setup_json).chapter == setup.chapter + 1:
                return row.id
        return None

    def create_state(self, setup: Setup) -> SoloState:
        assert isinstance(setup, SoloSetup)
        initial = super().create_state(setup)
        return SoloState(setup, initial.campaign_at_war_start, initial.current)

    def apply_event(self, state: State, event: Any) -> SoloState:
        _check_event_type(narrow_state(state), event)
        next_state = narrow_state(super().apply_event(state, event))
        return (
            replace(next_state, dealer=None) if next_state.dealer and next_state.war.outcome else next_state
        )

    def plan_events(self, state: State, events: Sequence[Any]) -> Sequence[Any]:
        _require_reveal_last(events)
        with mask_sealed_errors(state, events):
            return self._add_commander_decisions(narrow_state(state), events)

    def _add_commander_decisions(self, state: SoloState, events: Sequence[Any]) -> list[object]:
        planned_events = []
        for index, player_event in enumerate(events):
            for event in _expand_event(state, player_event):
                state = self.apply_event(state, event)
                planned_events.append(event)
            if state.should_commander_concede():
                if any(isinstance(event, Show) for event in events[index + 1 :]):
                    raise InputError(
                        f"{state.commander.short_name} concedes that Clash: enter its two cards alone"
                    )
                planned_events.append(Yield() if state.dealer else Concede())
                state = self.apply_event(state, planned_events[-1])
        return planned_events

    def build_view(self, state: State, is_fresh: bool) -> SoloView:
        return build_solo_view(narrow_state(state), is_fresh)

    def allows_undo(self, state: State) -> bool:
        return narrow_state(state).setup.cards == "real"


def _require_reveal_last(events: Sequence[object]) -> None:
    """Raise `InputError`, without reading the decks, if any event follows one that turns a card.

    Whether the later event is legal depends on that card, which a rejected action does not commit to the log.
    """
    for event in events[:-1]:
        if isinstance(event, Draw | Reinforce | Pick):
            raise InputError(f"`{event.type}` turns a card, so it must be the last event of its action")


def _check_event_type(state: SoloState, event: object) -> None:
    if isinstance(event, SwapColours):
        raise InputError("against a commander, the player is Red")
    is_dealer_event = isinstance(event, Deal | DealerEvent)
    if state.setup.cards == "real" and is_dealer_event:
        raise InputError("this table plays with real cards: enter the ones that were turned")
    if state.setup.cards == "virtual" and not (is_dealer_event or isinstance(event, NextWar | Abandon)):
        raise InputError("the dealer turns the cards at this table")


def _expand_event(state: SoloState, event: object) -> list[object]:
    """Return the events to log for the player's `event`, with the shuffle or the commander's pick."""
    match event:
        case Deal():
            raise InputError("only the companion deals")
        case Draw() if not state.is_started:
            red, black = shuffle_armies(secrets.SystemRandom(), state.setup.rules)
            return [Deal(red=red, black=black), event]
        case Pick(place=index):
            return [Pick(place=index, his=state.choose_commander_pick())]
        case Concede() | Yield() if state.war.may_challenge is BLACK:
            raise InputError(f"{state.commander.short_name} challenges, and you cannot concede for him")
        case Concede() if state.has_commander_just_conceded:
            # The camera reports a Concede when the table is cleared, but it is already in the log.
            return []
    return [event]


SOLO = SoloGame()
