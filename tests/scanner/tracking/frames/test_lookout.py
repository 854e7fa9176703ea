"""Frames to observations."""

from random import Random

import cv2
import numpy as np
import pytest

from attrition_tabletop.core.cards import Card
from attrition_tabletop.core.indices import IndexConvention
from benchmarks.hands_free_films import observe_video
from benchmarks.synthetic import decks
from benchmarks.synthetic.evaluation import evaluate_tracker
from benchmarks.synthetic.renderer import VideoRenderer
from scanner.backend import get_backend, run_sync
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import CERTAIN_CONFIDENCE, classify_proposals, suppress_non_maxima
from scanner.results import Sighting
from scanner.tracking import Lookout
from scanner.tracking.frames.aim import AimEstimator
from scanner.tracking.frames.background_model import BackgroundModel
from scanner.tracking.frames.framing import Framing, FramingEstimator
from scanner.tracking.frames.light_meter import LightMeter
from scanner.tracking.frames.look import Look
from scanner.tracking.frames.motion import Region
from scanner.tracking.frames.perspective import PerspectiveModel
from scanner.tracking.parameters import FrameParameters
from tests.scanner.images import draw_card
from tests.scanner.tracking.scene import create_corners
from tests.scanner.videos import create_video, render_clash_frames


def observe_frames(frames):
    lookout = Lookout()
    return [look for index, frame in enumerate(frames) for look in lookout.see(index / 10, frame)][-1]


def test_a_card_is_detected_after_two_stationary_frames():
    bare, cards = render_clash_frames()
    assert observe_frames([bare, bare, cards]).cards == ()
    assert {sighting.card for sighting in observe_frames([bare, bare, cards, cards]).cards} == {
        Card("KH"),
        Card("10S"),
    }


def test_a_still_frame_runs_no_network_even_if_the_exposure_changes(monkeypatch):
    bare, cards = render_clash_frames()
    lookout = Lookout()
    for index, frame in enumerate([bare, bare, cards, cards, cards, cards]):
        lookout.see(index / 10, frame)
    monkeypatch.setattr(get_backend(), "run_network", lambda *_: pytest.fail("a network was run"))
    for index, gain in enumerate([1, 0.85, 1.05], 6):
        (look,) = lookout.see(index / 10, cv2.convertScaleAbs(cards, alpha=gain))
        assert len(look.cards) == 2


def test_camera_shake_runs_no_network(monkeypatch):
    _, cards = render_clash_frames()
    patterned = np.vstack([np.hstack([cards[180:540, 320:960]] * 2)] * 2)
    lookout = Lookout()
    for index in range(5):
        (*_, unshaken) = lookout.see(index / 10, patterned)
    monkeypatch.setattr(get_backend(), "run_network", lambda *_: pytest.fail("a network was run"))
    for index, shift in enumerate([(4, -3), (-5, 2), (0, 6)], 5):
        (look,) = lookout.see(index / 10, np.roll(patterned, shift, (0, 1)))
        assert look.cards == unshaken.cards != ()


def test_occupancy_distinguishes_bare_table_from_a_card():
    bare, cards = render_clash_frames()
    look = observe_frames([bare, bare, cards, cards])
    corner = look.cards[0].corners[0]
    assert look.is_covered(corner.position, corner.size)
    assert not look.is_bare(corner.position, corner.size)
    assert observe_frames([bare, bare, cards, cards, cv2.convertScaleAbs(bare, alpha=1.3)]).is_bare(
        corner.position, corner.size
    )


def test_detection_continues_after_the_frame_is_rotated():
    bare, cards = render_clash_frames()
    upright = cv2.rotate(cards, cv2.ROTATE_90_CLOCKWISE)
    assert len(observe_frames([bare, cards, cards, upright, upright, upright]).cards) == 2


@pytest.mark.parametrize(
    ("size", "tilt", "framing"),
    [
        ((1280, 720), 20, Framing.GOOD),
        ((1280, 720), 60, Framing.GOOD),
        ((1920, 1080), 72, Framing.TOO_FLAT),
        ((432, 243), 20, Framing.TOO_FAR),
    ],
)
def test_framing_follows_the_tilt_and_the_index_size(size, tilt, framing):
    _, cards = render_clash_frames(size, tilt=tilt)
    assert FramingEstimator().update(observe_frames([cards] * 5)) is framing


def test_a_video_at_sixty_degrees_is_tracked_through_hands_nudges_and_a_camera_shift():
    disturbances = {"hover": 0.4, "nudge": 0.4, "camera_shift": 0.3, "leftover": 0.5, "boneyard": "heap"}
    scenario, renderer = create_video(
        "KH 10S\n6H QS KD\n9D 9C 4H JS 7D 2H\nAH 2S", (1280, 720), tilt=60, **disturbances
    )
    evaluation = evaluate_tracker(scenario, observe_video(renderer, 5))
    assert evaluation.is_exact
    assert evaluation.questions == ()


def test_a_resting_arm_is_not_absorbed_into_the_background():
    bare = np.full((180, 320, 3), 60, np.uint8)
    with_arm, model = bare.copy(), BackgroundModel(bare, 1, FrameParameters())
    with_arm[70:110, 140:] = 170
    for index in range(25):
        occupancy = model.update(index / 12.5, with_arm, [])
    assert Look(2, occupancy=occupancy).is_covered(160 + 90j, 8)
    assert not Look(2, occupancy=model.update(2, bare, [])).is_covered(160 + 90j, 8)


def test_cards_are_read_in_dim_warm_light_with_noise():
    generator = np.random.default_rng(0)
    bare, cards = (frame * (0.14, 0.22, 0.3) for frame in render_clash_frames((960, 540)))
    noise = generator.normal(0, 6, (len(bare) + 8, *bare.shape[1:]))
    frames = [
        (frame + noise[index : index + len(bare)]).clip(0).astype(np.uint8)
        for index, frame in enumerate([bare] * 2 + [cards] * 6)
    ]
    assert {sighting.card for sighting in observe_frames(frames).cards} == {Card("KH"), Card("10S")}


def test_a_card_in_an_unsteady_hand_is_read():
    bare, cards = render_clash_frames()
    nearer = cv2.resize(cards[180:540, 440:640], None, fx=1.6, fy=1.6)
    frames = [bare, bare]
    for index in range(6):
        frames.append(frame := bare.copy())
        left, top = 400 + index % 2 * 9, 60 + index % 3 * 8
        frame[top : top + len(nearer), left : left + nearer.shape[1]] = nearer
    assert [sighting.card for sighting in observe_frames(frames).cards] == [Card("KH")]


def test_a_card_that_is_in_one_frame_beside_another_is_read():
    bare, cards = render_clash_frames()
    one_card = np.hstack([cards[:, :640], bare[:, 640:]])
    lookout = Lookout()
    frames = [bare, bare, *[one_card] * 4, cards, *[one_card] * 6]
    looks = [look for index, frame in enumerate(frames) for look in lookout.see(index / 10, frame)]
    assert [len(look.cards) for look in looks[-4:]] == [1, 2, 1, 1]


def test_a_card_in_one_frame_is_read_although_the_next_frame_has_more_new_print():
    bare, cards = render_clash_frames()
    one_card = np.hstack([cards[:, :640], bare[:, 640:]])
    cluttered = one_card.copy()
    cluttered[60:660, 1000:1250] = cv2.resize(decks.render_back(), (250, 600))
    lookout = Lookout()
    frames = [bare, bare, *[one_card] * 4, cards, cluttered, *[one_card] * 8]
    looks = [look for index, frame in enumerate(frames) for look in lookout.see(index / 10, frame)]
    assert Card("10S") in {sighting.card for look in looks for sighting in look.cards}


def test_a_card_in_one_frame_is_read_although_its_neighbour_is_then_covered_and_uncovered():
    bare, cards = render_clash_frames()
    one_card = np.hstack([cards[:, :640], bare[:, 640:]])
    # The second card is moved over the first, and hides one of its indices.
    overlapping = np.hstack([cards[:, :560], cards[:, 640:], bare[:, :80]])
    lookout = Lookout()
    frames = [bare, bare, *[one_card] * 4, overlapping, *[bare] * 5, *[one_card] * 8]
    looks = [look for index, frame in enumerate(frames) for look in lookout.see(index / 10, frame)]
    assert Card("10S") in {sighting.card for look in looks for sighting in look.cards}


@pytest.mark.parametrize(("gain", "framing"), [(0.2, Framing.TOO_DARK), (0.02, Framing.BLIND)])
def test_framing_follows_the_light(gain, framing):
    dark = cv2.convertScaleAbs(render_clash_frames()[1], alpha=gain)
    assert FramingEstimator().update(observe_frames([dark] * 3)) is framing


def test_every_second_frame_is_skipped_while_no_card_is_arriving():
    bare, _ = render_clash_frames()
    lookout = Lookout()
    times = [time for time in np.arange(10) / 10 if lookout.should_decode(time) and lookout.see(time, bare)]
    assert times == pytest.approx([0, 0.1, 0.3, 0.5, 0.7, 0.9])
    assert lookout.is_resting and not Lookout().is_resting


@pytest.mark.parametrize(
    ("position", "advice"),
    [
        (640 + 360j, ""),
        (1100 + 300j, "to its right."),
        (100 + 300j, "to its left."),
        (640 + 650j, "down a little."),
    ],
)
def test_the_aim_is_guided_towards_the_cards(position, advice):
    look = Look(0, (Sighting(Card("KH"), 1, create_corners(position)),))
    aim = AimEstimator().update(look, 1280, 720)
    assert aim.endswith(advice) and bool(aim) is bool(advice)


def test_a_mirrored_french_video_is_followed_although_a_v_comes_first():
    scenario, _ = create_video("JH 7S\n4D KC\nAH 2S", (960, 540))
    letters = {card: IndexConvention.FRENCH.get_symbols(card.rank)[0] for _, card, _ in scenario.plays}
    faces = {
        card: cv2.resize(draw_card(letter + card.code[-1]), (decks.WIDTH, decks.HEIGHT))
        for card, letter in letters.items()
    }
    lookout, frames = Lookout(), VideoRenderer(scenario, faces, Random(1)).render_frames(5)
    looks = (look for time, frame in frames for look in lookout.see(time, cv2.flip(frame, 1)))
    assert evaluate_tracker(scenario, looks).is_exact


def create_perspective_model(frame):
    light = LightMeter(FrameParameters())
    light.update(0, cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY))
    return PerspectiveModel(FrameParameters(), light)


def test_the_second_pass_finds_small_indices_after_many_large_ones():
    _, cards = render_clash_frames()
    corners = [corner for sighting in observe_frames([cards] * 3).cards for corner in sighting.corners]
    view, pose = create_perspective_model(cards), np.eye(2, 3) * max(corner.size for corner in corners)
    view.add_poses(np.array([pose] * 20 + [pose * 2.6] * 40))
    proposals = run_sync(view.propose(Pyramid(cards), Region(0, 0, *cards.shape[1::-1], True)))
    indices = run_sync(classify_proposals(Pyramid(cards), proposals.select_indices()))
    assert len(suppress_non_maxima(indices).get_poses_above(CERTAIN_CONFIDENCE)) == 4


def test_the_finder_gets_an_amplified_and_denoised_image_in_dim_light(monkeypatch):
    async def record_input(name, pixels):
        inputs.append(pixels[0, :100, :100])
        return await run_network(name, pixels)

    inputs, run_network = [], get_backend().run_network
    monkeypatch.setattr(get_backend(), "run_network", record_input)
    frame = np.random.default_rng(0).normal(40, 7, (200, 200, 3)).astype(np.uint8)
    view = create_perspective_model(frame)
    view.add_poses(np.eye(2, 3)[None] * 24)
    run_sync(view.propose(Pyramid(frame), Region(0, 0, 200, 200, True)))
    assert inputs[0].mean() > 90
    assert inputs[0].std() / inputs[0].mean() < 0.4 * frame.std() / frame.mean()
