"""The text that the phone speaks."""

from attrition_tabletop.chronicle import announce
from attrition_tabletop.core.combat_math import explain_comparison
from attrition_tabletop.core.notes import Resync
from attrition_tabletop.messages import format_count, spell_count
from attrition_tabletop.war import Phase
from companion_api.games.campaigns.state import State
from companion_api.games.solo.state import SoloState
from companion_api.games.solo.view import describe_commander_action

NOTHING_MISSED = "The Boneyard agrees with the record. Play on."


def compose_announcement(state: State) -> str:
    """Return the result and the next step, or "" while a pair or the casualties are incomplete."""
    war = state.war
    if war.turn.unpaired_card or (war.phase is Phase.CASUALTIES and war.turn.hidden):
        return ""
    if not war.outcome and not war.turn.cards and war.history and isinstance(war.history[-1], Resync):
        red, black = war.decks
        return f"Caught up. Red should hold {format_count(red, 'card')}, and Black {black}."
    if isinstance(state, SoloState) and (orders := describe_commander_action(state)):
        turn = war.turn if war.turn.cards else war.turns[-1]
        math = explain_comparison(*turn.latest_pair, war.rules)
        high, low = (card.rank.label for card in math.cards)
        if war.phase is Phase.BATTLE:
            layer = f"Battle: {spell_count(war.rules.layer_size, 'card')} face down each."
            orders = f"{layer} {orders} Pick one of his."
        return f"{high} {'beats' if math.winner else 'ties'} {low}. {orders}"
    text = announce(war)
    # The comparison of the champions has been announced already; only the casualties are new.
    if not war.turn.cards and war.turns and war.history[-1] is war.turns[-1] and war.turns[-1].hidden:
        text = text.partition(". ")[2]
    return f"{text} {describe_standing(state)}" if war.outcome else text


def _get_names(state: State) -> tuple[str, str]:
    first, second = (player.name for player in state.setup.players)
    return (first, "The opposition") if isinstance(state, SoloState) else (first, second)


def describe_standing(state: State) -> str:
    """Return the Campaign's verdict, or its score and what to do next."""
    campaign, names = state.campaign, _get_names(state)
    seat = int(campaign.get_lead() < 0)
    if campaign.orders.total_war:
        score = f"by {format_count(campaign.sum_margins(seat), 'card')}"
    else:
        score = f"by {format_count(campaign.count_wins(seat), 'War')} to {campaign.count_wins(1 - seat)}"
    if campaign.finished:
        return (
            f"{names[seat]} wins the Campaign {score}." if campaign.get_lead() else "The Campaign is drawn."
        )
    standing = (
        f"{names[seat]} leads the Campaign {score}." if campaign.get_lead() else "The Campaign is level."
    )
    return f"{standing} Sort and shuffle the armies. The next Clash starts the next War."


def describe_war_start(state: State, has_swapped_colours: bool) -> str:
    text = f"War {state.war_number} has begun"
    if isinstance(state, SoloState):
        return f"{text}, against {state.commander.short_name}."
    if has_swapped_colours:
        return f"{text}, and {_get_names(state)[0]} is now {state.current.first_side.label}."
    return f"{text}."


def describe_interruption(state: State) -> str:
    """Under Fog of War the Boneyard stays face down, so only the deck counts can be entered."""
    remedy = "count both decks and choose Catch up" if state.is_sealed else "spread the Boneyard face up"
    return f"I could not see the table for a while. If you played on, {remedy}."
