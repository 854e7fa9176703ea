"""The events of virtual cards. They are saved in logs, so an existing event's meaning must not change."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from attrition_tabletop.core.cards import BySide
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.errors import InputError
from companion_api.common.models import Model
from companion_api.games.campaigns.events import AnyEvent, Cards
from companion_api.games.solo.state import SoloState

LayerIndex = Annotated[int, Field(ge=0)]


class Deal(Model):
    """The shuffled decks, top card first. Only the server logs this."""

    type: Literal["deal"] = "deal"
    red: Cards
    black: Cards

    def apply(self, state: SoloState) -> SoloState:
        if state.is_started:
            raise InputError("the cards are dealt before a War begins")
        return replace(state, dealer=Dealer((self.red, self.black), state.war))


class DealerEvent(Model):
    @abstractmethod
    def apply_to_dealer(self, dealer: Dealer) -> object: ...

    def apply(self, state: SoloState) -> SoloState:
        if state.dealer is None:
            raise InputError("the War is over" if state.war.outcome else "turn the top cards first")
        dealer = state.dealer.copy()
        self.apply_to_dealer(dealer)
        return replace(state.with_war(dealer.war), dealer=dealer)


class Draw(DealerEvent):
    """Virtual cards: turns the top card of both decks."""

    type: Literal["draw"] = "draw"

    def apply_to_dealer(self, dealer: Dealer) -> object:
        return dealer.clash()


class Reinforce(DealerEvent):
    """Virtual cards: turns the loser's next card, for the player's Challenge or the commander's."""

    type: Literal["reinforce"] = "reinforce"

    def apply_to_dealer(self, dealer: Dealer) -> object:
        return dealer.challenge()


class Yield(DealerEvent):
    """Virtual cards: concedes the Clash."""

    type: Literal["yield"] = "yield"

    def apply_to_dealer(self, dealer: Dealer) -> object:
        return dealer.concede()


class Pick(DealerEvent):
    """Virtual cards: picks one card of the commander's newest layer."""

    type: Literal["pick"] = "pick"
    place: LayerIndex
    his: LayerIndex = Field(0, description="The commander's own pick. The server fills it in.")

    def apply_to_dealer(self, dealer: Dealer) -> object:
        return dealer.battle(BySide(self.place, self.his))


AnySoloEvent = AnyEvent | Deal | Draw | Reinforce | Yield | Pick
SoloEvent = Annotated[AnySoloEvent, Field(discriminator="type")]
