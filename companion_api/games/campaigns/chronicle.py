"""One War of a Campaign, as a Chronicle and in War notation."""

from pydantic import Field

from attrition_tabletop.chronicle import Entry, EntryKind, chronicle
from attrition_tabletop.core.cards import Side
from attrition_tabletop.core.notes import Note, get_note_cards
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.hall_of_valor import find_juggernauts
from attrition_tabletop.notation import write_war
from companion_api.common.errors import NotFoundError
from companion_api.common.models import Model
from companion_api.games.campaigns.fields import CardCode, Sides, convert_counts
from companion_api.games.campaigns.fog_of_war import require_unsealed
from companion_api.games.campaigns.state import CampaignWar, State
from companion_api.games.campaigns.view import BoneyardView, build_boneyard_view


class ChronicleEntry(Model):
    turn: int | None = Field(description="Null for a note or the result.")
    kind: EntryKind
    text: str
    decks: Sides[int]
    cards: tuple[CardCode | None, ...] = Field(
        description="The cards shown or named; null for an unseen card."
    )
    math: list[str] = Field(description="The Combat Math of each comparison.")
    citations: list[CardCode] = Field(description="Cards that earned a Juggernaut Citation in this turn.")
    open: bool


class Chronicle(Model):
    place: int
    sides: tuple[Side, Side] = Field(description="The colour that each seat played.")
    entries: list[ChronicleEntry]
    boneyard: BoneyardView


def build_chronicle(state: State, position: int) -> Chronicle:
    campaign_war = _get_unsealed_war(state, position)
    war = campaign_war.war
    turns, citation_turns = (*war.turns, war.turn), find_juggernauts(war)

    def build_entry(entry: Entry, item: Turn | Note | None) -> ChronicleEntry:
        turn = turns[entry.number - 1] if entry.number else Turn()
        return ChronicleEntry(
            turn=entry.number,
            kind=entry.kind,
            text=entry.text,
            decks=convert_counts(entry.decks),
            cards=get_note_cards(item) if isinstance(item, Note) else (*turn.cards, *turn.hidden),
            math=[step.math.text for step in entry.steps if step.math],
            citations=[card for card, number in citation_turns.items() if number == entry.number],
            open=entry.open,
        )

    return Chronicle(
        place=position,
        sides=(campaign_war.get_side(0), campaign_war.get_side(1)),
        entries=list(map(build_entry, chronicle(war), (*war.history, None), strict=False)),
        boneyard=build_boneyard_view(war),
    )


def format_war_record(state: State, position: int) -> str:
    """Return the War in War notation, which `attrition replay` reads."""
    campaign_war, setup = _get_unsealed_war(state, position), state.setup
    seats = (
        f"{campaign_war.get_side(seat).label}: {player.name}" for seat, player in enumerate(setup.players)
    )
    return f"# {setup.orders_title}, {setup.played_on}. {', '.join(seats)}\n{write_war(campaign_war.war)}"


def _get_unsealed_war(state: State, position: int) -> CampaignWar:
    """Return the War at `position`, which counts from 1 and includes abandoned Wars."""
    if not 1 <= position <= len(state.wars):
        raise NotFoundError(f"There has been no War number {position}.")
    if position == len(state.wars):
        require_unsealed(state, "this War's record")
    return state.wars[position - 1]
