"""Interpretation of the cards detected in a photo, as events for the players to confirm."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import count

from pydantic import Field

from attrition_tabletop import reports
from attrition_tabletop.chronicle import chronicle
from attrition_tabletop.core.cards import Card, Side, format_with_card_symbols
from attrition_tabletop.errors import InputError
from attrition_tabletop.war import Phase, War
from companion_api.common.models import Model
from companion_api.games.campaigns.events import Concede, Event, LeaveUnseen, Show
from companion_api.games.campaigns.fields import CardCode, Sides
from companion_api.games.campaigns.fog_of_war import get_visible_war, require_unsealed
from companion_api.games.campaigns.state import State

MAX_LAYERS_PER_PHOTO = 3
MAX_OPTIONS = 12
# Cards of equal rank can have thousands of legal orders.
MAX_SEARCH_STEPS = 3000

type ClosingEvents = list[Concede | LeaveUnseen]


class Option(Model):
    label: str
    events: list[Event]


class Reading(Model):
    revision: int = Field(description="Send it with the chosen option's events.")
    cards: list[CardCode]
    doubts: list[list[CardCode]] = Field(description="The candidates for each uncertain detection.")
    options: list[Option] = Field(description="The legal orders of `cards`.")
    message: str | None = Field(description="Why there is no option.")


class BoneyardReading(Model):
    revision: int
    cards: list[CardCode] = Field(description="The cards not yet known to be dead.")
    doubts: list[list[CardCode]]
    in_step: bool = Field(description="Whether all can be unknown casualties. If not, send a resync.")
    decks: Sides[int] = Field(description="The deck sizes after a resync with these cards.")


def interpret_table_cards(
    state: State, revision: int, cards: Iterable[Card], doubts: list[list[Card]]
) -> Reading:
    war, detected = get_visible_war(state), sorted(set(cards))
    options = _list_options(war, detected)
    message = None if options else _explain_no_options(war, detected)
    return Reading(revision=revision, cards=detected, doubts=doubts, options=options, message=message)


def interpret_boneyard_cards(
    state: State, revision: int, cards: Iterable[Card], doubts: list[list[Card]]
) -> BoneyardReading:
    require_unsealed(state, "the Boneyard")
    war = state.war
    new_cards = sorted(set(cards) - war.dead)
    unexplained = reports.unexplained(war, new_cards)
    living = war.leave_unseen().army_sizes if war.phase is Phase.CASUALTIES else war.army_sizes
    red, black = (max(0, living.of(side) - sum(card.side is side for card in unexplained)) for side in Side)
    return BoneyardReading(
        revision=revision,
        cards=new_cards,
        doubts=[doubt for doubt in doubts if doubt[0] not in war.dead],
        in_step=not unexplained,
        decks=Sides[int](red=red, black=black),
    )


def _list_options(war: War, detected: list[Card]) -> list[Option]:
    # The photo can also show cards that were already entered, and a face-up Boneyard.
    new_cards = [card for card in detected if card not in war.table and card not in war.dead]
    # A Challenge, then in each layer the loser's cards and the winner's champion.
    max_card_count = 3 + MAX_LAYERS_PER_PHOTO * (war.rules.layer_size + 1)
    if not 0 < len(new_cards) <= max_card_count or _shows_last_turn(war, detected):
        return []
    starts: list[tuple[War, ClosingEvents]] = [(war, [])]
    if set(detected).isdisjoint(war.table) and war.phase in (Phase.CHALLENGE, Phase.CASUALTIES):
        # The open turn's cards are not in the photo, so the players may have cleared the table.
        closing_event = Concede() if war.phase is Phase.CHALLENGE else LeaveUnseen()
        # A single card that is legal in the open turn is its Reinforcement or a casualty.
        if len(new_cards) > 1 or new_cards[0] not in war.possible:
            starts.append((closing_event.apply_to_war(war), [closing_event]))
    step_counter = count()
    candidates = [
        (start, closing_events, order)
        for start, closing_events in starts
        for order in _generate_legal_orders(start, new_cards, step_counter)
    ]
    # Challenges are less frequent, so the orders without one come first.
    candidates.sort(key=lambda candidate: sum(reduce(War.show, candidate[2], candidate[0]).challenges))
    return [_build_option(*candidate) for candidate in candidates[:MAX_OPTIONS]]


def _shows_last_turn(war: War, detected: list[Card]) -> bool:
    """Detect a second photo of a settled turn, whose survivor would be a legal first card of the next."""
    if war.turn.cards or not war.turns or len(detected) < 2:
        return False
    last_turn = war.turns[-1]
    return set(detected) <= {*last_turn.cards, *last_turn.hidden} and not war.dead.isdisjoint(detected)


def _generate_legal_orders(war: War, cards: list[Card], step_counter: Iterator[int]) -> Iterator[list[Card]]:
    """Yield each order in which all `cards` can be shown within this turn. In a pair, Red's is first."""
    possible_cards = war.possible
    choices = [card for card in cards if card in possible_cards]
    if war.phase is Phase.CASUALTIES:
        if choices == cards and len(cards) <= war.hidden_due:
            yield cards
        return
    for card in choices:
        if next(step_counter) > MAX_SEARCH_STEPS:
            raise InputError("these cards could have been played in too many ways: show one layer at a time")
        remaining = [other for other in cards if other is not card]
        new_war = war.show(card)
        if not remaining:
            yield [card]
        elif new_war.history is war.history and (len(war.awaiting) == 1 or card.side is Side.RED):
            yield from ([card, *order] for order in _generate_legal_orders(new_war, remaining, step_counter))


def _build_option(war: War, closing_events: ClosingEvents, order: list[Card]) -> Option:
    entry = chronicle(reduce(War.show, order, war))[len(war.history)]
    return Option(
        label=("A new turn: " if closing_events else "") + entry.text,
        events=[*closing_events, *(Show(card=card) for card in order)],
    )


def _explain_no_options(war: War, detected: list[Card]) -> str:
    new_cards = [card for card in detected if card not in war.table]
    if not detected:
        return "no card could be read: get closer, with a corner of each card in view"
    if not new_cards or _shows_last_turn(war, detected):
        return "those cards have already been entered"
    if len(new_cards) == 1 and (error := war.find_violation(new_cards[0])):
        return format_with_card_symbols(error)
    return "these cards do not make one turn: take away any that do not belong, or add one that was missed"
