"""A commander's strategy as a table of die rolls, for solo play without a device.

Each cell is the strategy's mean Challenge probability over that cell's lost Clashes in a seeded
simulation, rounded to sixths. The tables are stored in `words/die-tables.json`; run this module to
regenerate them after changing a strategy.
"""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from random import Random
from statistics import fmean
from typing import NamedTuple

from attrition_tabletop import words
from attrition_tabletop.commanders import COMMANDERS, commander
from attrition_tabletop.core.cards import BySide, Rank
from attrition_tabletop.dealer import Dealer
from attrition_tabletop.simulation import play_out
from attrition_tabletop.strategy import AtRandom, Situation

DIE_FACE_COUNT = 6
SAMPLE_WAR_COUNT = 400
_TABLES_PATH = words.DIRECTORY / "die-tables.json"


class Axis(NamedTuple):
    """A table axis: a quantity that a player can observe, divided into bands."""

    heading: str
    get_value: Callable[[Situation], int]
    bands: dict[int, str]
    """The label of each band, by its inclusive upper bound."""
    note: str = ""
    """Instructions for finding the band."""

    def find_band_index(self, situation: Situation) -> int:
        return bisect_left(list(self.bands), self.get_value(situation))


def _count_low_casualties(situation: Situation) -> int:
    return sum(card.side is situation.own.side and card.rank <= Rank.SEVEN for card in situation.boneyard)


PLAYER_CARD_AXIS = Axis(
    "Your card", lambda situation: situation.enemy.rank, {7: "3–7", 10: "8–10", 12: "J–Q", 14: "K–A"}
)
COMMANDER_CARD_AXIS = Axis("His card", lambda situation: situation.own.rank, {6: "2–6", 9: "7–9", 14: "10–K"})
COMMANDER_DECK_AXIS = Axis(
    "His deck",
    lambda situation: situation.deck,
    {3: "1–3", 9: "4–9", 15: "10–15", 26: "16+"},
    "Count his deck without the beaten card.",
)
COMMANDER_CASUALTIES_AXIS = Axis(
    "His low dead",
    _count_low_casualties,
    {3: "0–3", 7: "4–7", 12: "8+"},
    "Count his 2s to 7s in the Boneyard; under Fog of War, use the top row.",
)
_ROW_AXES = dict.fromkeys(COMMANDERS, COMMANDER_DECK_AXIS) | {
    "marcel": COMMANDER_CARD_AXIS,
    "matthias": COMMANDER_CASUALTIES_AXIS,
}
Faces = tuple[tuple[int | None, ...], ...]


class DieTable(NamedTuple):
    rows: Axis
    columns: Axis
    faces: Faces
    """The highest roll that challenges: 0 is never, 6 is always, and None is an unreachable cell."""


def locate_cell(key: str, situation: Situation) -> tuple[int, int]:
    """Return the row and column index of `situation` in the table of commander `key`."""
    return _ROW_AXES[key].find_band_index(situation), PLAYER_CARD_AXIS.find_band_index(situation)


def load_die_table(key: str) -> DieTable:
    faces = json.loads(_TABLES_PATH.read_text("utf-8"))[commander(key).key]
    return DieTable(_ROW_AXES[key], PLAYER_CARD_AXIS, tuple(map(tuple, faces)))


def derive_faces(key: str) -> Faces:
    strategy, random = commander(key).strategy, Random(key)
    probabilities: defaultdict[tuple[int, int], list[float]] = defaultdict(list)

    def record_probability(situation: Situation) -> float:
        probabilities[locate_cell(key, situation)].append(probability := strategy(situation))
        return probability

    for _ in range(SAMPLE_WAR_COUNT):
        play_out(Dealer.shuffled(random), BySide(AtRandom(0.3), record_probability), random)
    faces = {cell: round(DIE_FACE_COUNT * fmean(samples)) for cell, samples in probabilities.items()}
    return tuple(
        tuple(faces.get((row, column)) for column in range(len(PLAYER_CARD_AXIS.bands)))
        for row in range(len(_ROW_AXES[key].bands))
    )


if __name__ == "__main__":
    lines = ",\n".join(f'  "{key}": {json.dumps(derive_faces(key))}' for key in COMMANDERS)
    _TABLES_PATH.write_text(f"{{\n{lines}\n}}\n", "utf-8")
