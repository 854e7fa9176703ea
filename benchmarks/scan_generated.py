"""The scanner on generated scenes: each index convention, and objects that are no card.

python -m benchmarks.scan_generated [SCENES]

The scenes come from the trainer's generator, with a seed and unknown symbols that training does not use.
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from attrition_tabletop.core.cards import DECK, Card, Rank
from attrition_tabletop.core.indices import LETTER_RANKS
from scanner import IndexConvention, scan
from scanner.detection.labels import SUITS, SYMBOLS, get_symbol_class
from training import glyphs
from training.artwork import generate_court
from training.backgrounds import generate_background
from training.distractors import generate_distractor
from training.faces import Face
from training.playing_cards import draw_playing_card
from training.sampling import choice, log_uniform, sample, set_seed, uniform
from training.scenes import SCENE_PIXELS, Camera, Scene, generate_scene

HELD_OUT_SYMBOLS = (*"БЖФЮЧЫЪИΣΩΨΔ&£¥§?ßÆØ", "14", "17", "Ob", "Un")
CARDS_PER_DECK = 8


def render_scene(faces: list[Face]) -> Scene:
    camera = Camera(log_uniform(24, 60), uniform(0, 50), is_sharp=False)
    return generate_scene(faces, generate_background(SCENE_PIXELS), camera)


def measure_convention(
    convention: IndexConvention, scene_count: int, courts: list[np.ndarray]
) -> Counter[str]:
    """Half of the cards have letters. Every second scene is mirrored."""
    counts: Counter[str] = Counter()
    symbols = {rank: get_symbol_class(convention.get_symbols(rank)[0]) for rank in Rank}
    cards_by_label = {(symbols[card.rank], SUITS.index(card.suit)): card for card in DECK}
    for scene_index in range(scene_count):
        hand = sample([card for card in DECK if card.rank in LETTER_RANKS], CARDS_PER_DECK // 2)
        hand += sample([card for card in DECK if card.rank not in LETTER_RANKS], CARDS_PER_DECK // 2)
        faces = [draw_playing_card(SYMBOLS[symbols[card.rank]], card.suit, courts) for card in hand]
        scene = render_scene(faces)
        drawn = [cards_by_label.get(tuple(label)) for label in scene.labels.tolist()]
        expected = {card for card, visible in zip(drawn, scene.visible, strict=True) if card and visible == 1}
        result = scan(np.ascontiguousarray(scene.decode_image()[:, :: -1 if scene_index % 2 else 1]))
        named: set[Card] = {sighting.card for sighting in result.cards}
        offered = {card for doubt in result.unsure for card in doubt.candidates}
        counts.update(cards=len(expected), right=len(expected & named), wrong=len(named - {*hand}))
        counts.update(unsure=len(expected & offered - named))
    return counts


def count_false_cards(generate_face: Callable[[], Face], scene_count: int) -> int:
    """Each scene shows copies of one new face."""
    return sum(bool(scan(render_scene([generate_face()]).decode_image()).cards) for _ in range(scene_count))


def main(scenes: str = "300") -> None:
    if not glyphs.has_fonts():
        print(f"Skipped: the scene generator needs fonts in {glyphs.FONT_DIRECTORY}.")
        return
    set_seed("benchmark")
    scene_count, courts = int(scenes), [generate_court() for _ in range(20)]
    for convention in IndexConvention:
        counts = measure_convention(convention, scene_count, courts)
        print(
            f"{convention:8} {counts['cards']:5} cards, recall {counts['right'] / counts['cards']:.1%}, "
            f"{counts['unsure']} more offered as unsure, {counts['wrong']} wrong"
        )
    generators: dict[str, Callable[[], Face]] = {
        "held-out symbols": lambda: draw_playing_card(choice(HELD_OUT_SYMBOLS), choice(SUITS), courts),
        "other suits": lambda: draw_playing_card(choice(SYMBOLS), "", courts),
        "backs, Jokers, other games and score pads": partial(generate_distractor, courts),
    }
    for name, generate_face in generators.items():
        print(
            f"{name}: a sure card in {count_false_cards(generate_face, scene_count)} of {scene_count} scenes"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
