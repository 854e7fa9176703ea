"""The letters that each country's decks print in a card's corner for the Jack, Queen, King and Ace."""

from enum import StrEnum

from attrition_tabletop.core.cards import Rank

LETTER_RANKS = (Rank.JACK, Rank.QUEEN, Rank.KING, Rank.ACE)


class IndexConvention(StrEnum):
    ENGLISH = "english"
    GERMAN = "german"
    FRENCH = "french"
    DUTCH = "dutch"
    SWEDISH = "swedish"
    DANISH = "danish"
    POLISH = "polish"
    RUSSIAN = "russian"

    def get_symbols(self, rank: Rank) -> tuple[str, ...]:
        """Return the indices that decks of this convention print for `rank`, the most common one first."""
        if rank not in LETTER_RANKS:
            return (rank.symbol,)
        return tuple(_LETTERS[self].split()[LETTER_RANKS.index(rank)].split("/"))


# In the order of `LETTER_RANKS`. A slash separates the variants of different makers.
_LETTERS = {
    IndexConvention.ENGLISH: "J Q K A",
    IndexConvention.GERMAN: "B D K A",
    IndexConvention.FRENCH: "V D R 1/A",
    IndexConvention.DUTCH: "B V H A/1",
    IndexConvention.SWEDISH: "Kn D K E",
    IndexConvention.DANISH: "B/Kn D K E/A",
    IndexConvention.POLISH: "W D K A",
    IndexConvention.RUSSIAN: "В Д К Т",
}
