"""One sentence on why a choice at a lost Clash was better."""

from attrition_tabletop.analysis.engine import EXACT_TOLERANCE, Evaluation
from attrition_tabletop.analysis.knowledge import ReinforcementOdds
from attrition_tabletop.analysis.ratings import KnownDeck, is_significant
from attrition_tabletop.core.cards import BySide, Card
from attrition_tabletop.war import War

LIKELY_PROBABILITY = 0.5


def explain_choices(
    war: War, evaluation: Evaluation, odds: ReinforcementOdds, decks: BySide[KnownDeck]
) -> str:
    """Return what was known of the Reinforcement at the lost Clash of `war`, and what follows from it."""
    side = war.may_challenge
    assert side
    fact = _describe_reinforcement(odds, war.turn.get_clash_card(side.enemy))
    if not is_significant(evaluation.challenge_gain, evaluation.margin_of_error):
        return f"{fact}; {_describe_equal_choices(evaluation)}."
    should_challenge = evaluation.challenge_gain > 0
    if should_challenge == (odds.gain > 0):
        consequence = _describe_plain_choice(should_challenge, odds)
    else:
        consequence = _describe_surprising_choice(war, should_challenge, odds, decks)
    is_forced_win = evaluation.is_exact and max(evaluation.chances) > 1 - EXACT_TOLERANCE
    return f"{fact}, {consequence}{', and that wins by force' if is_forced_win else ''}."


def _describe_reinforcement(odds: ReinforcementOdds, enemy: Card) -> str:
    if odds.card:
        verb = "beats" if odds.win else "ties with" if odds.tie else "loses to"
        return f"The Reinforcement had to be {odds.card.symbol}, which {verb} {enemy.symbol}"
    if not odds.win:
        tie = f" (the chance of a tie was {odds.tie * 100:.0f} %)" if odds.tie else ""
        return f"No possible Reinforcement beats {enemy.symbol}{tie}"
    return f"The Reinforcement's chance of beating {enemy.symbol} was {odds.win * 100:.0f} %"


def _describe_equal_choices(evaluation: Evaluation) -> str:
    if evaluation.is_exact and min(evaluation.chances) > 1 - EXACT_TOLERANCE:
        return "either choice wins with best play"
    if evaluation.is_exact and max(evaluation.chances) < EXACT_TOLERANCE:
        return "either choice loses to best play"
    return (
        "the two choices are about equal" if evaluation.is_exact else "the two choices are too close to call"
    )


def _describe_plain_choice(should_challenge: bool, odds: ReinforcementOdds) -> str:
    if not should_challenge:
        return (
            "so conceding saves a card"
            if odds.card or not odds.win
            else "too low to risk it, so conceding is better"
        )
    if odds.tie > LIKELY_PROBABILITY:
        return "and here it pays to challenge for the tie"
    return "so a Challenge makes a sure Rescue" if odds.card else "so a Challenge is worth the risk"


def _describe_surprising_choice(
    war: War, should_challenge: bool, odds: ReinforcementOdds, decks: BySide[KnownDeck]
) -> str:
    """Explain a choice that loses cards in this turn."""
    side = war.may_challenge
    assert side
    if not should_challenge:
        if odds.tie > LIKELY_PROBABILITY:
            return "but it is better to concede than to stake more cards on the tie"
        if war.reserves.of(side) is not None:
            return "but the card and the reserve are worth more later, so conceding is better"
    action = "spending it" if should_challenge else "conceding"
    own_cards, enemy_cards = decks.of(side).slots[should_challenge:], decks.of(side.enemy).slots
    if own_cards and enemy_cards and own_cards[0] and enemy_cards[0]:
        next_clash = f"{own_cards[0].symbol} against {enemy_cards[0].symbol}"
        return f"but {action} lines the decks up better, starting with {next_clash}"
    return f"but {action} leaves better Clashes in the later turns"
