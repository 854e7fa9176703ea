"""The commanders' remarks on each War. They are derived from the state and are not saved."""

from dataclasses import replace

from pydantic import Field

from attrition_tabletop.core.cards import BLACK
from attrition_tabletop.story.reactions import Reaction, reactions
from companion_api.common.models import Model
from companion_api.games.campaigns.fog_of_war import list_unsealed_wars
from companion_api.games.solo.state import SoloState


class Remark(Model):
    place: int
    turn: int | None = Field(description="0 for the greeting; null for the result.")
    commander: str
    expression: str
    line: str


def list_remarks(state: SoloState) -> list[Remark]:
    """Return the remarks of every War that is not sealed."""
    return [
        Remark(
            place=index + 1,
            turn=reaction.turn,
            commander=_get_commander_key(state, index),
            expression=reaction.expression,
            line=reaction.line,
        )
        for index in range(len(list_unsealed_wars(state)))
        for reaction in list_reactions(state, index)
    ]


def list_reactions(state: SoloState, war_index: int) -> tuple[Reaction, ...]:
    campaign = replace(state.campaign_at_war_start, results=state.campaign_at_war_start.results[:war_index])
    seed = f"{state.setup.salt}/lines/{war_index + 1}"
    return reactions(_get_commander_key(state, war_index), BLACK, state.wars[war_index].war, campaign, seed)


def _get_commander_key(state: SoloState, war_index: int) -> str:
    return state.setup.opponents[sum(entry.war.finished for entry in state.wars[:war_index])].key
