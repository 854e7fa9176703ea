"""For any input, the tracker raises no error and its moves form a legal War."""

from functools import reduce
from itertools import islice
from random import Random

import numpy as np
import pytest

from attrition_tabletop.core.cards import BySide, Card
from attrition_tabletop.notation import play
from attrition_tabletop.war import War
from scanner.results import Doubt, Sighting
from scanner.tracking import Look, Tracker
from scanner.tracking.frames.look import Occupancy, Similarity
from scanner.tracking.parameters import TrackParameters
from scanner.tracking.tracks.manager import TrackManager
from scanner.tracking.transcript import Transcript
from tests.scanner.tracking.scene import create_corners

FEW_CARDS = [Card(rank + suit) for rank in "29A" for suit in "HDSC"]
POSITIONS = [complex(x, y) for x in (200, 450, 700) for y in (150, 450)]


def generate_random_looks(random):
    """Cards appear, disappear and change labels at random."""
    table = dict.fromkeys(POSITIONS)
    for frame in range(400):
        if random.random() < 0.4:
            card = random.choice(FEW_CARDS)
            alternative = random.choice([other for other in FEW_CARDS if other is not card])
            table[random.choice(POSITIONS)] = random.choice(
                [None, (card, alternative, random.uniform(0.4, 1.4))]
            )
        sure, unsure = [], []
        for position, (card, alternative, confidence) in (item for item in table.items() if item[1]):
            probability, card_corners = (
                min(0.999, confidence),
                create_corners(position)[: random.randint(1, 2)],
            )
            if probability > 0.85:
                sure.append(Sighting(card, probability, card_corners))
            else:
                unsure.append(
                    Doubt(
                        tuple(random.sample([card, alternative], 2)),
                        (probability, 0.9 - probability),
                        card_corners,
                    )
                )
        mask = np.frombuffer(random.randbytes(20 * 32), np.uint8).reshape(20, 32, 1)
        occupancy = Occupancy(mask, np.zeros_like(mask), Similarity(1 / 40), 0, 128, 192)
        yield Look(frame / 8, tuple(sure), tuple(unsure), occupancy)


def test_relabelling_a_track_twice_creates_no_cycle_in_its_chain():
    manager, tracks = TrackManager(TrackParameters()), []
    for frame, name in enumerate(["9S"] * 3 + ["9C"] * 6 + ["9S"] * 9):
        positions = [(name, POSITIONS[0]), ("9S", POSITIONS[-1])][: 1 + (frame > 0)]
        sightings = tuple(
            Sighting(Card(code), 0.96, create_corners(position)) for code, position in positions
        )
        tracks += manager.update(Look(frame / 20, sightings))
    assert [len(list(islice(track.iterate_chain(), 9))) for track in tracks] == [1, 2]


@pytest.mark.parametrize("seed", range(4))
def test_the_moves_replay_to_the_war_for_any_looks_and_answers(seed):
    random = Random(seed)
    start = War(army_sizes=BySide(random.randint(1, 26), random.randint(1, 26)))
    tracker = Tracker(start)
    for look in generate_random_looks(random):
        tracker.see(look)
        if tracker.questions and random.random() < 0.2:
            question = random.choice(tracker.questions)
            tracker.answer(question, random.choice(list(question.answers)))
        assert reduce(play, tracker.moves, start) == tracker.war
    assert list(Transcript(tracker).take_final_lines())
