"""The cards on the table: the open turn or, until the next card is shown, the last settled turn."""

from pydantic import Field

from attrition_tabletop.chronicle import build_latest_entry
from attrition_tabletop.core.cards import BySide, Side
from attrition_tabletop.core.combat_math import explain_comparison
from attrition_tabletop.core.notes import PLAYED_ENDINGS, Ending
from attrition_tabletop.war import Phase, War
from companion_api.common.models import Model
from companion_api.games.campaigns.fields import CardCode, Sides, convert_counts

_HEADLINES_BY_ENTRY_KIND = {
    "rescue": "A Rescue",
    "assassination": "An assassination",
    "challenge": "The Challenge fails",
}


class Battlefield(Model):
    turn: int
    cards: tuple[CardCode, ...] = Field(description="The face-up cards, in the order shown.")
    hidden: tuple[CardCode | None, ...] = Field(description="The hidden casualties entered so far.")
    layers: int
    champions: Sides[int] = Field(description="How many of each side's layer cards have been turned.")
    due: tuple[Side, ...] = Field(description="The sides whose champion has still to be turned.")
    compared: bool = Field(description="False until both cards of a comparison are shown.")
    winner: Side | None = Field(description="The winner of the latest comparison.")
    settled: bool
    headline: str
    math: str | None


def build_battlefield(war: War) -> Battlefield | None:
    is_settled = not war.turn.cards or war.phase is Phase.OVER
    turns = war.turns
    ending = war.outcome.ending if war.outcome else None
    # After a note, or a result without cards, the last turn that was entered is not the last one played.
    if is_settled and not (turns and war.history[-1] is turns[-1] and ending in (None, *PLAYED_ENDINGS)):
        return None
    turn = turns[-1] if is_settled else war.turn
    math = None if turn.unpaired_card else explain_comparison(*turn.latest_pair, war.rules)
    headline = ""
    if math:
        high_rank, low_rank = (card.rank.label for card in math.cards)
        headline = f"{high_rank} {'beats' if math.winner else 'ties'} {low_rank}"
    if is_settled and (entry := build_latest_entry(war)):
        headline = _HEADLINES_BY_ENTRY_KIND.get(entry.kind, headline) + ". " + entry.steps[-1].text
    if ending is Ending.ATTRITION and turn.winner:
        headline = f"{turn.winner.enemy.label} has too few cards for the Battle."
    return Battlefield(
        turn=len(turns) + (not is_settled),
        cards=turn.cards,
        hidden=turn.hidden,
        layers=turn.layers,
        champions=convert_counts(
            BySide(*(sum(card.side is side for card in turn.champions) for side in Side))
        ),
        due=war.awaiting if war.phase is Phase.BATTLE else (),
        compared=math is not None,
        winner=turn.winner,
        settled=is_settled,
        headline=headline,
        math=math and math.text,
    )
