"""Service records: per-card statistics. They do not affect play, and count only cards that were shown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from attrition_tabletop.core.cards import Card, Side
from attrition_tabletop.core.notes import Deed, Ending, Feat, Resync
from attrition_tabletop.core.turn import Turn
from attrition_tabletop.war import War

JUGGERNAUT_STREAK_LENGTH = 3

RECORD_TITLES = {
    "confirmed_casualties": "Confirmed casualties",
    "ace_assassinations": "Ace assassinations",
    "reinforcement_rescues": "Reinforcement rescues",
    "times_rescued": "Times rescued",
    "victorious_wars_survived": "Victorious Wars survived",
    "battle_layers_survived": "Battle layers survived",
    "juggernaut_citations": "Juggernaut Citations",
}


@dataclass(frozen=True)
class ServiceRecord:
    confirmed_casualties: int = 0
    ace_assassinations: int = 0
    reinforcement_rescues: int = 0
    times_rescued: int = 0
    victorious_wars_survived: int = 0
    battle_layers_survived: int = 0
    juggernaut_citations: int = 0
    rivals: Mapping[Card, int] = field(default_factory=dict)
    """The number of times that each decisive enemy card defeated this card."""

    @property
    def nemesis(self) -> Card | None:
        """The rival that has defeated this card most often."""
        return max(sorted(self.rivals), key=self.rivals.__getitem__, default=None)

    def __add__(self, other: ServiceRecord) -> ServiceRecord:
        counts = {name: getattr(self, name) + getattr(other, name) for name in RECORD_TITLES}
        return ServiceRecord(**counts, rivals=dict(Counter(self.rivals) + Counter(other.rivals)))


Hall = dict[Card, ServiceRecord]
Credit = tuple[Card, str]


def service_records(war: War, side: Side) -> Hall:
    """Return the service records that the cards of `side` have earned in `war` so far."""
    counts: defaultdict[Card, Counter[str]] = defaultdict(Counter)
    rivals: defaultdict[Card, Counter[Card]] = defaultdict(Counter)
    for card, field_name in _generate_credits(war):
        counts[card][field_name] += 1
    for casualty, rival in _generate_defeats(war):
        rivals[casualty][rival] += 1
    cards = sorted(card for card in {*counts, *rivals} if card.side == side)
    return {card: ServiceRecord(**counts[card], rivals=dict(rivals[card])) for card in cards}


def combine(halls: Iterable[Mapping[Card, ServiceRecord]]) -> Hall:
    """Return the sum of several Wars' service records, by card."""
    totals: Hall = {}
    for hall in halls:
        for card, record in hall.items():
            totals[card] = totals[card] + record if card in totals else record
    return dict(sorted(totals.items()))


def find_juggernauts(war: War) -> dict[Card, int]:
    """Return each card that was decisive in three consecutive appearances, with the third's turn number."""
    citation_turns: dict[Card, int] = {}
    streaks: Counter[Card] = Counter()
    turn_number = 0
    for item in war.history:
        if isinstance(item, Resync):
            streaks.clear()
        elif isinstance(item, Turn):
            turn_number += 1
            decisive = item.decisive
            for card in item.cards:
                streaks[card] = streaks[card] + 1 if card is decisive else 0
            if decisive and streaks[decisive] == JUGGERNAUT_STREAK_LENGTH:
                citation_turns.setdefault(decisive, turn_number)
    return citation_turns


def _generate_credits(war: War) -> Iterator[Credit]:
    for item in war.history:
        if isinstance(item, Turn):
            yield from _generate_turn_credits(item)
        elif isinstance(item, Deed):
            yield from _generate_deed_credits(item)
    yield from ((card, "juggernaut_citations") for card in find_juggernauts(war))
    yield from ((card, "victorious_wars_survived") for card in _find_survivors(war))


def _generate_turn_credits(turn: Turn) -> Iterator[Credit]:
    yield from ((card, "battle_layers_survived") for card in turn.champions if card.side is turn.winner)
    if decisive_card := turn.decisive:
        yield from [(decisive_card, "confirmed_casualties")] * len(turn.casualties)
        if turn.is_assassination:
            yield decisive_card, "ace_assassinations"
        if turn.is_rescue:
            yield decisive_card, "reinforcement_rescues"
            yield turn.get_clash_card(decisive_card.side), "times_rescued"


def _generate_deed_credits(deed: Deed) -> Iterator[Credit]:
    yield deed.hero, "confirmed_casualties"
    if deed.feat is Feat.ASSASSINATION:
        yield deed.hero, "ace_assassinations"
    else:
        yield deed.hero, "reinforcement_rescues"
        if deed.other:
            yield deed.other, "times_rescued"


def _generate_defeats(war: War) -> Iterator[tuple[Card, Card]]:
    for item in war.history:
        if isinstance(item, Turn) and (rival := item.decisive):
            yield from ((casualty, rival) for casualty in item.casualties if casualty)
        elif isinstance(item, Deed) and item.feat is Feat.ASSASSINATION and item.other:
            yield item.other, item.hero


def _find_survivors(war: War) -> frozenset[Card]:
    """Return the winner's cards that were shown and are certainly alive at the end."""
    outcome = war.outcome
    if outcome is None or outcome.winner is None or outcome.ending is Ending.REPORTED:
        return frozenset()
    shown_cards = frozenset(card for turn in war.turns for card in turn.cards if card.side is outcome.winner)
    return shown_cards.difference(war.dead, *war.boneyard_state.list_candidate_sets(outcome.winner))
