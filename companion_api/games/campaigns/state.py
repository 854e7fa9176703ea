"""The setup and the state of a Campaign."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from pydantic import Field

from attrition_tabletop.campaign import CHAPTERS, Campaign, Orders
from attrition_tabletop.core.cards import Side
from attrition_tabletop.core.indices import IndexConvention
from attrition_tabletop.core.rules import STANDARD_RULES, Rules
from attrition_tabletop.rules_text import describe_rules
from attrition_tabletop.war import War
from companion_api.common.models import Id, Model, Name


class Player(Model):
    name: Name
    profile: Id | None = Field(default=None, description="Filled in by the server, from the name.")


FORMER_PLAYER = Player(name="Former player")


class Modifiers(Model):
    limited_reserves: bool = False
    fog_of_war: bool = False
    total_war: bool = False

    @classmethod
    def from_orders(cls, orders: Orders) -> Self:
        return cls(**vars(orders))


class Setup(Model):
    players: tuple[Player, Player] = Field(description="The first starts as Red.")
    chapter: int | None = Field(
        default=None, ge=1, le=len(CHAPTERS), description="Its orders replace `modifiers`."
    )
    modifiers: Modifiers = Modifiers()
    rules: Rules = Field(default=STANDARD_RULES, description="A `war_count` of 1 is a single-War match.")
    indices: IndexConvention | None = Field(
        default=None, description="The letters on the deck's court cards. Null to infer them."
    )
    played_on: date | None = Field(default=None, description="Today, unless given.")

    @property
    def orders(self) -> Orders:
        return CHAPTERS[self.chapter - 1].orders if self.chapter else Orders(**dict(self.modifiers))

    @property
    def orders_title(self) -> str:
        title = f"Chapter {CHAPTERS[self.chapter - 1].numeral}" if self.chapter else str(self.orders)
        return self.append_house_rules(title)

    def append_house_rules(self, title: str) -> str:
        return " · ".join([title, *describe_rules(self.rules)])


@dataclass(frozen=True)
class CampaignWar:
    """One War of the Campaign, and the colour that seat 0 plays in it."""

    war: War
    first_side: Side

    def get_side(self, seat: int) -> Side:
        return self.first_side.enemy if seat else self.first_side


@dataclass(frozen=True)
class State:
    """A War that is over remains the current War until the `next_war` event."""

    setup: Setup
    campaign_at_war_start: Campaign
    """The Campaign without the current War."""
    current: CampaignWar
    earlier_wars: tuple[CampaignWar, ...] = ()
    is_war_unchanged: bool = False
    """The latest event did not change the current War, so a sealed last turn is not shown again."""
    locked_entry_count: int = 0
    """How many entries of the current War's history cannot be undone, because its Boneyard has been seen."""

    @property
    def war(self) -> War:
        return self.current.war

    @property
    def indices(self) -> IndexConvention | None:
        return self.setup.indices

    @property
    def wars(self) -> tuple[CampaignWar, ...]:
        return (*self.earlier_wars, self.current)

    @property
    def campaign(self) -> Campaign:
        """The Campaign including the current War, if that is over."""
        return (
            self.campaign_at_war_start.after(self.war, self.current.first_side)
            if self.war.outcome
            else self.campaign_at_war_start
        )

    @property
    def war_number(self) -> int:
        return len(self.campaign_at_war_start.margins()) + 1

    @property
    def is_started(self) -> bool:
        war = self.war
        return bool(war.history or war.turn.cards or war.outcome)

    @property
    def is_sealed(self) -> bool:
        return self.campaign_at_war_start.orders.seals(self.war)

    def with_war(self, war: War) -> Self:
        return replace(self, current=CampaignWar(war, self.current.first_side), is_war_unchanged=False)
