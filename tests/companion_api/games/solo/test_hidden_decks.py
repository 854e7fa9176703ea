"""With virtual cards, no error depends on a card that has not been turned."""

from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random

from attrition_tabletop import InputError
from attrition_tabletop.core.cards import Side
from attrition_tabletop.dealer import shuffle_armies
from companion_api.games.campaigns.events import Abandon, NextWar
from companion_api.games.campaigns.state import Player
from companion_api.games.solo.events import Deal, Draw, Pick, Reinforce, Yield
from companion_api.games.solo.game import SOLO
from companion_api.games.solo.state import SoloSetup
from tests.companion_api.games.solo.clients import open_solo_table

MOVES = (Draw(), Reinforce(), Yield(), Pick(place=1))
BATCHES = [batch for size in (1, 2, 3) for batch in product((*MOVES, NextWar(), Abandon()), repeat=size)]


def get_error(state, batch):
    try:
        SOLO.plan_events(state, batch)
    except InputError as error:
        return str(error)
    return None


def reshuffle_hidden_cards(state, random):
    """Return `state` with each side's deck and face-down stakes in another order."""
    dealer = state.dealer.copy()
    for side, deck in zip(Side, dealer.decks, strict=True):
        stakes = dealer._stakes[side]
        indices = [
            index
            for index, card in enumerate(stakes)
            if state.war.turn.layers and card not in state.war.turn.cards
        ]
        hidden = [*deck, *(stakes[index] for index in indices)]
        random.shuffle(hidden)
        for index in indices:
            stakes[index] = hidden.pop()
        deck.clear()
        deck.extend(hidden)
    return replace(state, dealer=dealer)


def test_batch_errors_are_independent_of_the_hidden_card_order():
    random = Random(3)
    red, black = shuffle_armies(random)
    state = SOLO.create_state(SoloSetup(players=(Player(name="Ana"), Player(name="-")), chapter=1))
    state = SOLO.apply_event(SOLO.apply_event(state, Deal(red=red, black=black)), Draw())
    phases = set()
    while not state.war.outcome:
        phases.add(state.war.phase.value)
        reshuffled = reshuffle_hidden_cards(state, random)
        assert [batch for batch in BATCHES if get_error(state, batch) != get_error(reshuffled, batch)] == []
        for move in random.sample(MOVES, len(MOVES)):
            with suppress(InputError):
                for event in SOLO.plan_events(state, [move]):
                    state = SOLO.apply_event(state, event)
                break
    assert phases == {"clash", "challenge", "battle"}


def test_draw_must_be_the_last_event_of_a_batch(laptop):
    seat = open_solo_table(laptop, chapter=1)
    response = seat.post_action("draw", "reinforce", "next_war", "next_war")
    assert response.status_code == 422
    assert "`draw` turns a card, so it must be the last event" in response.json()["detail"]
    assert not seat.refresh_snapshot().war["started"]
    assert seat.apply_action("abandon", "next_war", "draw").war["started"]
