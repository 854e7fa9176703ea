"""The reference entry of a card: its power, and the ranks that it beats and loses to."""

from typing import NamedTuple

from attrition_tabletop.core.cards import Card, Rank

_NOTES_BY_RANK = {
    Rank.TWO: "The weakest card, and the only one that beats an Ace. A Clash won so cannot be challenged.",
    Rank.THREE: "Beats only a Two. Cheap to concede.",
    Rank.KING: "Falls only to an Ace, and has nothing to fear from a Two.",
    Rank.ACE: "The strongest card. It falls only to a Two, and a Clash lost so cannot be challenged.",
}


class CardReference(NamedTuple):
    card: Card
    power: int
    beats: tuple[Rank, ...]
    loses_to: tuple[Rank, ...]
    note: str


def card_reference(card: Card) -> CardReference:
    rank = card.rank
    beats = tuple(other for other in Rank if rank.beats(other))
    loses_to = tuple(other for other in Rank if other.beats(rank))
    note = _NOTES_BY_RANK.get(rank) or (
        f"Beats every rank from Two to {beats[-1].label}, and falls to {loses_to[0].label} or higher."
    )
    return CardReference(card, rank.value, beats, loses_to, f"{note} Its own rank starts a Battle.")
