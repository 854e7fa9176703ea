"""Generates images of cards on a table, annotated with the pose of each index and mark."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from scanner.detection.poses import compute_sizes
from training.artwork import generate_court
from training.backgrounds import generate_background, rotate_background
from training.camera import simulate_camera
from training.distractors import generate_distractor
from training.faces import HEIGHT, MARK_LABEL, MM, Face, Feature
from training.painting import blend_mask, to_int32
from training.playing_cards import generate_playing_card
from training.sampling import bernoulli, choice, gauss, log_uniform, randint, sample_colour, set_seed, uniform

SCENE_PIXELS = 320
INDEX_LENGTH = 17 * MM
IGNORED = -1
"""A label or target that the loss ignores."""
LOW_ANGLE_FRACTION = 0.3
"""The fraction of scenes viewed from the side of the table, with small, foreshortened indices."""


class Camera(NamedTuple):
    index_length: float
    """In pixels, before foreshortening."""
    tilt: float
    is_sharp: bool
    """The lens resolves more than the sensor, so that diagonal edges are aliased."""

    @property
    def scale(self) -> float:
        return self.index_length / INDEX_LENGTH


@dataclass
class Scene:
    jpeg: np.ndarray
    labels: np.ndarray
    """The `Feature.label` of each pose."""
    poses: np.ndarray
    # The uncovered fraction of the rank or of the suit, whichever is less.
    visible: np.ndarray

    @property
    def is_mark(self) -> np.ndarray:
        return np.asarray(self.labels[:, 0] == MARK_LABEL[0])

    def decode_image(self) -> np.ndarray:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


def _make_rotation(angle: float) -> np.ndarray:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _make_shift(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def _make_scaling(factor: float) -> np.ndarray:
    return np.diag([factor, factor, 1.0])


def _sample_camera() -> Camera:
    if bernoulli(LOW_ANGLE_FRACTION):
        return Camera(log_uniform(19, 38), uniform(45, 68), bernoulli(0.7))
    if bernoulli(0.1):
        return Camera(log_uniform(13, 21), uniform(0, 35), bernoulli(0.6))
    length = log_uniform(70, 260) if bernoulli(0.07) else log_uniform(20, 70)
    return Camera(length, choice([uniform(0, 25), uniform(0, 50), uniform(35, 66)]), bernoulli(0.08))


def _sample_homography(camera: Camera) -> np.ndarray:
    """Map the table, with its origin at the centre of the scene, to pixels."""
    tilt, scale = math.radians(camera.tilt), camera.scale
    projection = np.diag([1, math.cos(tilt), 1])
    projection[2, 1] = -math.sin(tilt) / uniform(700, 1800)
    to_image = _make_shift(SCENE_PIXELS / 2, SCENE_PIXELS / 2) @ _make_rotation(uniform(0, math.tau))
    return np.asarray(to_image @ projection @ _make_scaling(scale))


def _sample_scattered_poses(radius: float) -> Iterator[np.ndarray]:
    while True:
        transform = _make_shift(uniform(-radius, radius), uniform(-radius, radius))
        yield (
            transform
            @ _make_rotation(uniform(0, math.tau))
            @ _make_shift(-uniform(10, 70), -uniform(20, 100))
        )


def _sample_fan_poses(radius: float, count: int) -> Iterator[np.ndarray]:
    step = log_uniform(6, 18) * MM
    down = choice([0, 0, gauss(0, 4) * MM, uniform(8, 26) * MM])
    bend, jitter = choice([0, uniform(0.04, 0.25)]), uniform(0, 1)
    if down > 16 * MM:
        step, bend = step * uniform(-0.3, 1), 0
    step_transform = _make_shift(step, down) @ _make_rotation(bend)
    transform = next(_sample_scattered_poses(radius / 2))
    transform = transform @ np.linalg.matrix_power(step_transform, -(count // 2))
    while True:
        offset = _make_shift(gauss(0, 5) * jitter, gauss(0, 8) * jitter)
        yield transform @ offset @ _make_rotation(gauss(0, 0.07) * jitter)
        transform = transform @ step_transform


@cache
def _create_card_mask(width: int, radius: int) -> np.ndarray:
    mask = np.zeros((HEIGHT, width), np.uint8)
    corners = to_int32([(radius, radius), (width - radius - 1, radius)])
    corners = np.vstack([corners, to_int32((width - 1, HEIGHT - 1)) - corners])
    cv2.fillPoly(mask, [corners], 255)
    return cv2.polylines(mask, [corners], True, 255, 2 * radius, cv2.LINE_AA)


def _project_points(homography: np.ndarray, points: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(np.asarray(points, float)[None], homography).reshape(-1, 2)


def _warp_card(card: np.ndarray, homography: np.ndarray, size: tuple[int, int], camera: Camera) -> np.ndarray:
    """A sharp card is supersampled, because a sensor integrates light over each pixel."""
    factor = 3 if camera.is_sharp and camera.scale < 1 else 1
    homography = _make_shift((factor - 1) / 2, (factor - 1) / 2) @ _make_scaling(factor) @ homography
    scale = camera.scale * factor
    while scale < 0.6:
        card, homography, scale = cv2.pyrDown(card), homography @ _make_scaling(2), scale * 2
    large_size = size[0] * factor, size[1] * factor
    card = cv2.warpPerspective(card, homography, large_size, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(card, size, interpolation=cv2.INTER_AREA)


def _draw_card(
    image: np.ndarray, card_ids: np.ndarray, card_id: int, face: Face, homography: np.ndarray, camera: Camera
) -> bool:
    """Draw the card and its shadow, and write `card_id` into `card_ids`. Return whether it is in view."""
    width = face.image.shape[1]
    corners = np.array([(0, 0), (width, 0), (width, HEIGHT), (0, HEIGHT)])
    if (corners @ homography[2, :2] + homography[2, 2]).min() < 0.3:
        return False
    quad = _project_points(homography, corners)
    (left, top), (right, bottom) = to_int32(np.clip([quad.min(0) - 4, quad.max(0) + 4], 0, SCENE_PIXELS))
    if right - left < 2 or bottom - top < 2:
        return False
    card = cv2.cvtColor(cv2.convertScaleAbs(face.image, alpha=uniform(0.92, 1.02)), cv2.COLOR_BGR2BGRA)
    card[..., 3] = _create_card_mask(width, randint(7, 18))
    size = int(right - left), int(bottom - top)
    card = _warp_card(card, _make_shift(-left, -top) @ homography, size, camera)
    polygon = to_int32((quad - (left, top)) * 8)
    inside = cv2.fillConvexPoly(np.zeros(size[::-1], np.uint8), polygon, 255, cv2.LINE_AA, 3)
    mask, x, y = cv2.min(card[..., 3], inside), (left + right) / 2, (top + bottom) / 2
    if bernoulli(0.08):
        sleeve = cv2.dilate(inside, np.ones((randint(4, 8),) * 2, np.uint8))
        blend_mask(image, sleeve // randint(1, 4), x, y, choice([sample_colour(), sample_colour(200, 255)]))
    shadow = cv2.convertScaleAbs(cv2.blur(mask, (randint(2, 6),) * 2), alpha=uniform(0.08, 0.6))
    blend_mask(image, shadow, x + randint(-1, 1), y + randint(-1, 1), (0, 0, 0))
    blend_mask(image, mask, x, y, cv2.cvtColor(card, cv2.COLOR_BGRA2BGR))
    card_ids[top:bottom, left:right][mask > 127] = card_id
    return True


def _draw_finger(image: np.ndarray, card_ids: np.ndarray, scale: float, target: np.ndarray) -> None:
    """Draw a finger whose tip or side is near `target`, where it may occlude part of an index."""
    mask, tone = np.zeros((SCENE_PIXELS, SCENE_PIXELS), np.uint8), uniform(80, 240)
    width, direction = uniform(13, 30) * MM * scale, uniform(0, math.tau)
    angles = direction, direction + uniform(-1.5, 1.5)
    away, along = (np.array([math.cos(angle), math.sin(angle)]) for angle in angles)
    tip = target + away * (width / 2 + uniform(-0.2, 0.45) * INDEX_LENGTH * scale)
    start, end = to_int32([tip, tip + 2 * SCENE_PIXELS * along]).tolist()
    cv2.line(mask, start, end, 255, max(2, int(width)))
    skin = tone * uniform(0.42, 0.68), tone * uniform(0.62, 0.8), tone
    blurred = cv2.blur(mask, (randint(2, 6), randint(2, 6)))
    blend_mask(image, blurred, SCENE_PIXELS / 2, SCENE_PIXELS / 2, skin)
    card_ids[mask > 127] = 0


def _annotate_feature(
    feature: Feature, homography: np.ndarray, card_ids: np.ndarray, card_id: int
) -> tuple[np.ndarray, float]:
    ends = np.array([(0, 0, 1), (0.5, 0, 1), (-0.5, 0, 1), (0, 0.5, 1), (0, -0.5, 1)]) @ feature.pose.T
    centre, right, left, bottom, top = _project_points(homography, ends)
    x, y = to_int32(np.clip(_project_points(homography, feature.probes).round() + 1, 0, SCENE_PIXELS + 1)).T
    uncovered = (card_ids[y, x] == card_id).reshape(2, -1)
    return np.column_stack([right - left, bottom - top, centre]), uncovered.mean(1).min()


def generate_scene(faces: list[Face], background: np.ndarray, camera: Camera) -> Scene:
    length, scale = camera.index_length, camera.scale
    image, homography = rotate_background(background), _sample_homography(camera)
    radius = SCENE_PIXELS / 2 / scale
    padded_ids = np.zeros((SCENE_PIXELS + 2, SCENE_PIXELS + 2), np.uint8)
    card_ids = padded_ids[1:-1, 1:-1]
    if bernoulli(0.4):
        count = randint(3, 9)
        transforms = _sample_fan_poses(radius, count)
    else:
        count = 0 if bernoulli(0.03) else randint(1, 4 if length > 45 else 8)
        transforms = _sample_scattered_poses(radius * 0.9)
    drawn = []
    for card_id, transform in zip(range(1, count + 1), transforms, strict=False):
        if _draw_card(image, card_ids, card_id, face := choice(faces), homography @ transform, camera):
            drawn += [(feature, homography @ transform, card_id) for feature in face.features]
    if drawn and bernoulli(0.3):
        feature, transform, _ = choice(drawn)
        _draw_finger(image, card_ids, scale, _project_points(transform, feature.pose[None, :, 2])[0])
    annotations = [
        (feature.label, *_annotate_feature(feature, transform, padded_ids, card_id))
        for feature, transform, card_id in drawn
    ]
    annotations = [annotation for annotation in annotations if annotation[2] > 0]
    labels, poses, visible = zip(*annotations, strict=True) if annotations else ((), (), ())
    length = float(np.median(compute_sizes(np.array(poses)))) if annotations else length
    arrays = np.array(labels, int).reshape(-1, 2), np.array(poses, np.float32).reshape(-1, 2, 3)
    return Scene(simulate_camera(image, length, camera.is_sharp), *arrays, np.array(visible, np.float32))


def generate_scenes(count: int, seed: int | str, courts: list[np.ndarray]) -> list[Scene]:
    """Return `count` scenes. Faces and backgrounds cost more to generate than to draw, so they are reused."""
    set_seed(seed)
    courts = [*courts, *(generate_court() for _ in range(10))]
    faces = [generate_playing_card(courts) for _ in range(20)]
    scenes = []
    for index in range(count):
        if index % 3 == 0:
            background = generate_background(SCENE_PIXELS)
        generators = (generate_distractor if bernoulli(0.13) else generate_playing_card for _ in range(2))
        faces = [*faces[2:], *(generate(courts) for generate in generators)]
        scenes.append(generate_scene(faces, background, _sample_camera()))
    return scenes
