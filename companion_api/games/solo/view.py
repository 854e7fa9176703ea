"""The view of a solo Campaign, which adds the commander, his action and the story pages."""

from pydantic import Field

from attrition_tabletop.core.cards import BLACK, RED
from attrition_tabletop.story.reactions import bearing
from attrition_tabletop.war import Phase
from companion_api.common.models import Model
from companion_api.games.campaigns.view import View, build_view
from companion_api.games.solo.pages import Page, list_current_pages
from companion_api.games.solo.remarks import list_reactions
from companion_api.games.solo.state import CardKind, SoloState

POSITION_NAMES_BY_LAYER_SIZE = {1: ("face-down",), 2: ("left", "right"), 3: ("left", "middle", "right")}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")


class CommanderView(Model):
    key: str
    name: str
    title: str
    expression: str
    line: str | None = Field(description="His remark on the latest turn.")
    challenging: bool = Field(description="He has lost the Clash, and his Reinforcement is due.")


class SoloView(View):
    cards: CardKind
    commander: CommanderView
    orders_aloud: str = Field(description="The commander's current action; empty if there is none.")
    pages: list[Page] = Field(description="Empty while the War is in progress.")
    tutorial: bool = Field(description="Whether this is the story's first War.")


def build_solo_view(state: SoloState, is_fresh: bool) -> SoloView:
    base, commander, war = build_view(state, is_fresh), state.commander, state.war
    # A remark or an action can reveal the last turn, so it is shown only while that turn is visible.
    is_last_turn_visible = (
        not state.is_sealed or not war.history or bool(base.war.field and base.war.field.settled)
    )
    latest = list_reactions(state, len(state.earlier_wars))[-1]
    reaction = latest if is_last_turn_visible and latest.turn in (None, len(war.turns)) else None
    action_text = describe_commander_action(state) if is_last_turn_visible or war.turn.cards else ""
    player, opponent = base.players
    return SoloView(
        **{
            **dict(base),
            "players": (player, opponent.model_copy(update={"name": commander.short_name})),
            "war": base.war.model_copy(
                update={"prompt": _build_prompt(state, action_text) or base.war.prompt}
            ),
        },
        cards=state.setup.cards,
        commander=CommanderView(
            key=commander.key,
            name=commander.name,
            title=commander.title,
            expression=reaction.expression if reaction else bearing(war, BLACK),
            line=reaction.line if reaction else None,
            challenging=war.may_challenge is BLACK,
        ),
        orders_aloud=action_text,
        pages=list_current_pages(state),
        tutorial=(state.setup.chapter, state.war_number) == (1, 1),
    )


def describe_commander_action(state: SoloState) -> str:
    name, war = state.commander.short_name, state.war
    if war.may_challenge is BLACK:
        return (
            f"{name} challenges: turn his top card." if state.setup.cards == "real" else f"{name} challenges!"
        )
    if war.phase is Phase.BATTLE:
        position_names = POSITION_NAMES_BY_LAYER_SIZE.get(war.rules.layer_size, ORDINALS)
        return f"{name} picks your {position_names[state.choose_commander_pick()]} card."
    return f"{name} concedes." if state.has_commander_just_conceded else ""


def _build_prompt(state: SoloState, action_text: str) -> str | None:
    """Return the prompt of solo play, or None where the two-player prompt applies."""
    war, has_real_cards = state.war, state.setup.cards == "real"
    if war.may_challenge:
        return action_text or (
            "Challenge with your next card, or concede." if has_real_cards else "Challenge, or concede?"
        )
    if war.phase is Phase.BATTLE:
        if war.turn.unpaired_card:
            return action_text if war.awaiting == (RED,) else "Turn the card of his that you picked."
        heading = "Another layer" if war.turn.layers > 1 else "Battle"
        if has_real_cards:
            heading += f": {NUMBER_WORDS[war.rules.layer_size - 1]} face down each"
        return f"{heading}. {action_text} Pick one of his."
    if war.phase is Phase.CLASH and not war.turn.cards:
        return f"{action_text} {'Turn both top cards.' if has_real_cards else 'Tap your deck.'}".strip()
    return None
