"""The events of a Campaign. They are saved in logs, so the meaning of an existing event must not change."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from attrition_tabletop import reports
from attrition_tabletop.core.cards import ARMY_SIZE, DECK, BySide, Side
from attrition_tabletop.core.indices import IndexConvention
from attrition_tabletop.core.notes import Feat
from attrition_tabletop.errors import InputError
from attrition_tabletop.war import War
from companion_api.common.limits import MAX_WARS_PER_TABLE
from companion_api.common.models import Model
from companion_api.games.campaigns.corrections import correct_card, correct_note, correct_result
from companion_api.games.campaigns.fields import CardCode
from companion_api.games.campaigns.state import CampaignWar, State

Cards = Annotated[list[CardCode], Field(max_length=len(DECK))]
DeckCount = Annotated[int, Field(ge=0, le=ARMY_SIZE)]
WarPosition = Annotated[int, Field(ge=1, description="Position in the Campaign, abandoned Wars included.")]


class WarEvent(Model):
    """An event that changes only the current War."""

    @abstractmethod
    def apply_to_war(self, war: War) -> War: ...

    def apply(self, state: State) -> State:
        return state.with_war(self.apply_to_war(state.war))


class Show(WarEvent):
    """Enters the card that is due: a Clash card, a Reinforcement, a champion or a hidden casualty."""

    type: Literal["show"] = "show"
    card: CardCode | None = Field(description="Null for one unseen hidden casualty.")

    def apply_to_war(self, war: War) -> War:
        return war.show(self.card)


class Concede(WarEvent):
    type: Literal["concede"] = "concede"

    def apply_to_war(self, war: War) -> War:
        return war.concede()


class LeaveUnseen(WarEvent):
    """Moves a Battle's remaining hidden casualties to the Boneyard unseen."""

    type: Literal["leave_unseen"] = "leave_unseen"

    def apply_to_war(self, war: War) -> War:
        return war.leave_unseen()


class Result(WarEvent):
    """Ends the War with a reported result."""

    type: Literal["result"] = "result"
    winner: Side | None = Field(description="Null for a tie.")
    cards_left: DeckCount = 0

    def apply_to_war(self, war: War) -> War:
        return reports.report_result(war, self.winner, self.cards_left)


class SpendReserve(WarEvent):
    type: Literal["spend_reserve"] = "spend_reserve"
    side: Side

    def apply_to_war(self, war: War) -> War:
        return reports.spend_reserve(war, self.side)


class Deed(WarEvent):
    """Records a feat for the Hall of Valor, from a turn that was not entered."""

    type: Literal["deed"] = "deed"
    feat: Feat
    hero: CardCode
    other: CardCode | None = Field(default=None, description="The assassinated Ace, or the rescued card.")

    def apply_to_war(self, war: War) -> War:
        return reports.note_deed(war, self.feat, self.hero, self.other)


class NameCasualties(WarEvent):
    """Identifies unknown casualties from an inspection of the Boneyard."""

    type: Literal["name_casualties"] = "name_casualties"
    cards: Cards

    def apply_to_war(self, war: War) -> War:
        return reports.name_casualties(war, self.cards)


class Resync(WarEvent):
    """Resynchronizes the War with the real cards after turns that were not entered."""

    type: Literal["resync"] = "resync"
    cards: Cards = Field(default=[], description="The known cards of the Boneyard.")
    red: DeckCount | None = Field(default=None, description="The size of Red's deck, if it was counted.")
    black: DeckCount | None = None

    def apply_to_war(self, war: War) -> War:
        return reports.resync(war, self.cards, BySide(self.red, self.black))


class Abandon(WarEvent):
    """Ends the War with no result. It must be played again."""

    type: Literal["abandon"] = "abandon"

    def apply_to_war(self, war: War) -> War:
        return reports.abandon(war)


class NextWar(Model):
    type: Literal["next_war"] = "next_war"

    def apply(self, state: State) -> State:
        if state.war.outcome is None:
            raise InputError("this War is not over yet")
        if len(state.wars) >= MAX_WARS_PER_TABLE:
            raise InputError(
                f"a table holds {MAX_WARS_PER_TABLE} Wars, abandoned ones included; start a new one"
            )
        side, campaign = state.current.first_side, state.campaign
        return replace(
            state,
            campaign_at_war_start=campaign,
            earlier_wars=state.wars,
            locked_entry_count=0,
            current=CampaignWar(campaign.next_war(side), side),
        )


class SwapColours(Model):
    type: Literal["swap_colours"] = "swap_colours"

    def apply(self, state: State) -> State:
        if state.is_started:
            raise InputError("colours can be swapped only before a War begins")
        side = state.current.first_side.enemy
        return replace(state, current=CampaignWar(state.campaign_at_war_start.next_war(side), side))


class SetIndices(Model):
    """Sets the letters on the deck's court cards, for the pad and the scanner."""

    type: Literal["set_indices"] = "set_indices"
    indices: IndexConvention | None = Field(description="Null to infer them.")

    def apply(self, state: State) -> State:
        setup = state.setup.model_copy(update={"indices": self.indices})
        return replace(state, setup=setup, is_war_unchanged=True)


class Correct(Model):
    """Replaces one wrongly entered card, and replays the rest of the War."""

    type: Literal["correct"] = "correct"
    war: WarPosition
    turn: int = Field(ge=1)
    was: CardCode
    card: CardCode

    def apply(self, state: State) -> State:
        return correct_card(state, self.war, self.turn, self.was, self.card)


class CorrectNote(Model):
    """Replaces one card of a `resync`, `name_casualties` or `deed`, and replays the rest of the War."""

    type: Literal["correct_note"] = "correct_note"
    war: WarPosition
    entry: int = Field(ge=0, description="The note's index among that War's Chronicle entries.")
    was: CardCode
    card: CardCode

    def apply(self, state: State) -> State:
        return correct_note(state, self.war, self.entry, self.was, self.card)


class CorrectResult(WarEvent):
    """Replaces the `result` of the current War, without resuming it."""

    type: Literal["correct_result"] = "correct_result"
    winner: Side | None = Field(description="Null for a tie.")
    cards_left: DeckCount = 0

    def apply_to_war(self, war: War) -> War:
        return correct_result(war, self.winner, self.cards_left)


AnyEvent = (
    Show
    | Concede
    | LeaveUnseen
    | Result
    | SpendReserve
    | Deed
    | NameCasualties
    | Resync
    | Abandon
    | NextWar
    | SwapColours
    | SetIndices
    | Correct
    | CorrectNote
    | CorrectResult
)
Event = Annotated[AnyEvent, Field(discriminator="type")]
