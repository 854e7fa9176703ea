"""Saves observations to an `.npz` file, from which a game can be replayed without its video."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import astuple
from pathlib import Path

import numpy as np

from attrition_tabletop.core.cards import Card, Rank
from scanner.results import Corner, Doubt, Sighting
from scanner.tracking.frames.look import Look, Occupancy, Similarity


def save_looks(path: Path, looks: Iterable[Look]) -> None:
    rows, arrays = [], {}
    for index, look in enumerate(looks):
        settings = None
        if isinstance(look.occupancy, Occupancy):
            arrays[str(index)], settings = np.array(look.occupancy[:2]), look.occupancy[2:]
        rows.append(
            (look.time, [*map(astuple, look.cards)], [*map(astuple, look.unsure)], settings, *look[4:])
        )
    text = json.dumps(rows, default=str)
    np.savez_compressed(path, allow_pickle=False, looks=np.bytes_(text), **arrays)


def _parse_corners(rows: list[list[float]]) -> tuple[Corner, ...]:
    return tuple(Corner(*row) for row in rows)


def load_looks(path: Path) -> Iterator[Look]:
    with np.load(path) as archive:
        for index, (time, cards, unsure, occupancy, *flags) in enumerate(json.loads(archive["looks"].item())):
            cards = [Sighting(Card(code), score, _parse_corners(rows)) for code, score, rows in cards]
            unsure = [
                Doubt(tuple(map(Card, codes)), tuple(scores), _parse_corners(rows))
                for codes, scores, rows in unsure
            ]
            if occupancy:
                transform = Similarity(*map(complex, occupancy[0]))
                occupancy = Occupancy._make((*archive[str(index)], transform, *occupancy[1:]))
            look = Look(time, tuple(cards), tuple(unsure), occupancy, *flags)
            yield look._replace(v_rank=look.v_rank and Rank(look.v_rank))
