"""The committed steps as turns, and the replay that tests a correction of one turn against the later ones."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from attrition_tabletop.core.cards import Card
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import War
from scanner.tracking.decoding.deck_order import measure_order_error
from scanner.tracking.decoding.hypothesis import Step, get_current_turn
from scanner.tracking.decoding.moves import end_open_turn, is_legal, show_card
from scanner.tracking.tracks.track import Track


class RecordedTurn(NamedTuple):
    turn_index: int
    steps: list[Step]
    """Those that have a role, in the order of play."""
    cards: tuple[Card, ...]

    @property
    def war_before(self) -> War:
        return self.steps[0].war_at_play

    @property
    def war_after(self) -> War:
        """The turn is still open in it, if it ends without a card."""
        return self.steps[-1].hypothesis.war

    @property
    def result(self) -> Turn:
        return get_current_turn(self.war_after)

    @property
    def tracks(self) -> list[Track]:
        return [step.track for step in self.steps]

    @property
    def start_time(self) -> float:
        return self.steps[0].track.start_time


def split_into_turns(steps: Iterable[Step]) -> list[RecordedTurn]:
    turns = []
    played = ((step.role, step) for step in steps if step.role)
    for turn_index, pairs in groupby(played, key=lambda pair: pair[0].turn_index):
        roles, turn_steps = zip(*pairs, strict=True)
        turns.append(RecordedTurn(turn_index, list(turn_steps), tuple(role.card for role in roles)))
    return turns


def get_start_time(turns: Sequence[RecordedTurn]) -> float:
    """Return when the first of `turns` began, or infinity if there is none."""
    return turns[0].start_time if turns else math.inf


def is_consistent(war: War, cards: Sequence[Card], later_turns: Sequence[RecordedTurn]) -> bool:
    """Whether a turn of `cards` and the `later_turns` are legal after `war`, and follow the deck order."""
    for turn_count, turn_cards in enumerate((cards, *(turn.cards for turn in later_turns)), len(war.history)):
        for card in turn_cards:
            if len(war.history) != turn_count or not is_legal(war, card) or measure_order_error(war, card):
                return False
            war = show_card(war, card)
        war = end_open_turn(war)
    return True
