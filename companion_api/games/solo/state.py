"""The setup and the state of a solo Campaign. The player is Red."""

from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Literal

from pydantic import Field

from attrition_tabletop.analysis.engine_strategy import EngineStrategy
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.campaign import CHAPTERS
from attrition_tabletop.commanders import ANSELME, OPPONENTS, Commander
from attrition_tabletop.core.cards import BLACK, RED
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.strategy import Situation
from attrition_tabletop.war import Phase
from companion_api.games.campaigns.state import Player, Setup, State

CommanderKey = Literal["marcel", "matthias", "bastien", "edmund", "lorenzo", "anselme"]
CardKind = Literal["virtual", "real"]


class SoloSetup(Setup):
    players: tuple[Player, Player] = Field(
        description="The player, then a placeholder that the server replaces."
    )
    cards: CardKind = Field(
        "virtual", description="Whether the server deals, or the player turns real cards."
    )
    commanders: tuple[CommanderKey, CommanderKey, CommanderKey] = Field(
        ("marcel", "matthias", "bastien"), description="For a custom Campaign. A chapter has its own."
    )
    level: Memory = Field(Memory.PERFECT, description="How much `anselme` remembers, from 1 to 4.")
    salt: str = Field("", max_length=64, description="Filled in by the server, and never sent back.")

    @property
    def opponents(self) -> tuple[Commander, ...]:
        """The commander of each War. In a longer Campaign the three take turns."""
        keys = CHAPTERS[self.chapter - 1].commanders if self.chapter else self.commanders
        return tuple(OPPONENTS[key] for key in islice(cycle(keys), self.rules.war_count))


@dataclass(frozen=True)
class SoloState(State):
    setup: SoloSetup
    dealer: Dealer | None = None
    """The virtual decks, once they are dealt. It is copied before every step, and no view reads it."""

    @property
    def commander(self) -> Commander:
        return self.setup.opponents[self.war_number - 1]

    def should_commander_concede(self) -> bool:
        if self.war.may_challenge is not BLACK:
            return False
        strategy, is_sealed = self.commander.strategy, self.is_sealed
        if self.commander is ANSELME:
            # Fog of War seals the records. Like the player, he may remember the cards that he was shown.
            strategy, is_sealed = EngineStrategy(self.setup.level), False
        challenge_probability = strategy(
            Situation.of(self.war, is_sealed, self.campaign_at_war_start.get_score(1))
        )
        return self._create_random().random() >= challenge_probability

    def choose_commander_pick(self) -> int:
        """Return the index of the card that the commander picks from the player's newest layer."""
        return self._create_random().randrange(self.setup.rules.layer_size)

    def _create_random(self) -> Random:
        # The seed depends only on the position in the game, so an undo does not change a decision.
        return Random(f"{self.setup.salt}/{len(self.wars)}/{len(self.war.turns)}/{self.war.turn.layers}")

    @property
    def has_commander_just_conceded(self) -> bool:
        war, turns = self.war, self.war.turns
        is_between_turns = war.phase is Phase.CLASH and not war.turn.cards
        return is_between_turns and bool(turns) and turns[-1].conceded and turns[-1].winner is RED


def narrow_state(state: State) -> SoloState:
    """Narrow the type of a state that comes from code shared with two-player Campaigns."""
    assert isinstance(state, SoloState)
    return state
