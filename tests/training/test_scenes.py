import numpy as np
import pytest

from benchmarks.scan_generated import HELD_OUT_SYMBOLS
from scanner.backend import run_sync
from scanner.detection.labels import SUIT_CLASS_COUNT, SYMBOLS
from scanner.detection.poses import compute_sizes
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import classify_proposals
from training import glyphs
from training.scenes import generate_scenes
from training.unknown_symbols import LIKELY_SYMBOLS, RARE_SYMBOLS


@pytest.fixture(scope="module")
def scenes():
    if not glyphs.has_fonts():
        pytest.skip(f"the scene generator needs DejaVu and some italic font in {glyphs.FONT_DIRECTORY}")
    return generate_scenes(25, 9999, [])


def test_the_same_seed_gives_the_same_scenes(scenes):
    assert [scene.jpeg.tobytes() for scene in generate_scenes(3, 9999, [])] == [
        scene.jpeg.tobytes() for scene in scenes[:3]
    ]


def test_unknown_training_symbols_are_neither_known_nor_held_out():
    assert not {*LIKELY_SYMBOLS, *RARE_SYMBOLS} & {*SYMBOLS, *HELD_OUT_SYMBOLS}


@pytest.mark.usefixtures("scenes")
def test_a_character_that_no_font_has_is_an_error():
    with pytest.raises(ValueError, match=r"font in .* has the characters"):
        glyphs.render_symbol("\u0379")


def test_generated_labels_match_the_shipped_reader(scenes):
    matches = []
    for scene in scenes:
        is_visible_index = (scene.visible == 1) & ~scene.is_mark & (compute_sizes(scene.poses) >= 20)
        proposals = Proposals.from_poses(scene.poses[is_visible_index])
        matches += list(
            run_sync(classify_proposals(Pyramid(scene.decode_image()), proposals)).probabilities.argmax(1)
            == scene.labels[is_visible_index] @ (SUIT_CLASS_COUNT, 1)
        )
    assert len(matches) > 40
    assert np.mean(matches) > 0.8
