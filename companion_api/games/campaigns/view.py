"""The view of a Campaign that clients receive."""

from datetime import date
from functools import cache
from itertools import count

from pydantic import Field

from attrition_tabletop.analysis.odds import count_odds
from attrition_tabletop.campaign import CHAPTERS, Verdict
from attrition_tabletop.chronicle import next_step
from attrition_tabletop.core.cards import DECK, Side
from attrition_tabletop.core.indices import LETTER_RANKS, IndexConvention
from attrition_tabletop.core.notes import Ending
from attrition_tabletop.core.rules import Rules
from attrition_tabletop.war import Phase, War
from companion_api.common.models import Model
from companion_api.games.campaigns.battlefield import Battlefield, build_battlefield
from companion_api.games.campaigns.fields import CardCode, Sides, convert_counts
from companion_api.games.campaigns.fog_of_war import get_visible_war, is_reported_ending_final
from companion_api.games.campaigns.state import Modifiers, State


class PlayerView(Model):
    name: str
    profile: str | None
    side: Side
    reserves: int | None = Field(description="Null when there is no limit.")
    margins: tuple[int, ...]
    total: int
    wins: int
    verdict: Verdict | None
    tokens: int


class BoneyardView(Model):
    cards: tuple[CardCode, ...]
    unknown: Sides[int]
    complete: bool = Field(description="False after a reported result, whose casualties were not entered.")


class OutcomeView(Model):
    winner: Side | None
    margin: int
    ending: Ending


class OddsView(Model):
    """The minimum and maximum number of the challenger's living cards that would win, tie and lose."""

    cards: int
    win: tuple[int, int]
    tie: tuple[int, int]
    lose: tuple[int, int]
    unknown: int


class WarView(Model):
    number: int
    place: int = Field(description="Position in the Campaign, from 1, abandoned Wars included.")
    turn: int
    phase: Phase
    prompt: str = Field(description="What to do next with the real cards.")
    started: bool
    sealed: bool
    reported_ending_final: bool = Field(description="Whether ending it without cards cannot be undone.")
    awaiting: tuple[Side, ...]
    playable: list[CardCode] = Field(description="The cards that can be shown next, as far as players know.")
    decks: Sides[int]
    stakes: Sides[int]
    field: Battlefield | None
    boneyard: BoneyardView | None = Field(description="Null while it is sealed.")
    odds: OddsView | None
    outcome: OutcomeView | None


class View(Model):
    title: str
    chapter: int | None
    modifiers: Modifiers
    rules: Rules
    indices: IndexConvention | None = Field(description="Null while the deck's letters are inferred.")
    letters: dict[str, tuple[str, ...]] = Field(
        description="The deck's own indices for `J`, `Q`, `K` and `A`, the most common one first."
    )
    played_on: date | None
    players: tuple[PlayerView, PlayerView]
    finished: bool
    winner: int | None = Field(description="The seat index.")
    wars: list[int | None] = Field(description="The number of each War so far; null for one abandoned.")
    war: WarView


def build_view(state: State, is_fresh: bool) -> View:
    setup, campaign, war_numbers = state.setup, state.campaign, count(1)
    first, second = (
        PlayerView(
            name=player.name,
            profile=player.profile,
            side=(side := state.current.get_side(seat)),
            reserves=state.war.reserves.of(side),
            margins=campaign.margins(seat),
            total=campaign.sum_margins(seat),
            wins=campaign.count_wins(seat),
            verdict=campaign.verdict(seat),
            tokens=campaign.tokens(seat),
        )
        for seat, player in enumerate(setup.players)
    )
    return View(
        title=setup.append_house_rules(CHAPTERS[setup.chapter - 1].title)
        if setup.chapter
        else setup.orders_title,
        chapter=setup.chapter,
        modifiers=Modifiers.from_orders(campaign.orders),
        rules=setup.rules,
        indices=setup.indices,
        letters=_list_letters(setup.indices or IndexConvention.ENGLISH),
        played_on=setup.played_on,
        players=(first, second),
        finished=campaign.finished,
        winner=campaign.winner,
        wars=[
            None if entry.war.outcome and not entry.war.finished else next(war_numbers)
            for entry in state.wars
        ],
        war=_build_war_view(state, is_fresh and not state.is_war_unchanged),
    )


@cache
def _list_letters(convention: IndexConvention) -> dict[str, tuple[str, ...]]:
    return {rank.symbol: convention.get_symbols(rank) for rank in LETTER_RANKS}


def _build_war_view(state: State, is_fresh: bool) -> WarView:
    war, is_sealed, possible_cards = state.war, state.is_sealed, get_visible_war(state).possible
    odds = None if is_sealed else count_odds(war)
    return WarView(
        number=state.war_number,
        place=len(state.wars),
        turn=len(war.turns) + (war.outcome is None),
        phase=war.phase,
        prompt=next_step(war),
        started=state.is_started,
        sealed=is_sealed,
        reported_ending_final=is_reported_ending_final(state),
        awaiting=war.awaiting,
        playable=[card for card in DECK if card in possible_cards],
        decks=convert_counts(war.decks),
        stakes=convert_counts(war.stakes),
        # In a sealed War, a settled turn appears only in the snapshot of the action that settled it.
        field=build_battlefield(war) if war.turn.cards or is_fresh or not is_sealed else None,
        boneyard=None if is_sealed else build_boneyard_view(war),
        odds=odds
        and OddsView(cards=odds.cards, win=odds.win, tie=odds.tie, lose=odds.lose, unknown=odds.unknown),
        outcome=OutcomeView(**vars(war.outcome)) if war.outcome else None,
    )


def build_boneyard_view(war: War) -> BoneyardView:
    is_reported = war.outcome is not None and war.outcome.ending is Ending.REPORTED
    return BoneyardView(
        cards=war.boneyard_state.known, unknown=convert_counts(war.unknown), complete=not is_reported
    )
