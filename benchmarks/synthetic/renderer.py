"""Renders a scenario as video frames. Stationary cards are cached between frames."""

import cmath
import math
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from benchmarks.synthetic import decks
from benchmarks.synthetic.scene import ARM_MM, OUTLINE, PALM_MM, Camera, Scenario, Segment, Timeline

SHUTTER_SECONDS = 1 / 60
TABLE_COLOURS = [(60, 100, 150), (50, 95, 35), (38, 36, 40), (205, 210, 215), (130, 165, 195), (50, 40, 120)]
SKIN_COLOURS = [(140, 165, 215), (95, 130, 180), (50, 70, 110)]
TABLE_MM = 2400
NOISE_OFFSET = 32


@cache
def _create_card_mask() -> np.ndarray:
    shape = np.zeros((decks.HEIGHT, decks.WIDTH), np.uint8)
    shape[14:-14, 14:-14] = 255
    return cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (27, 27)))


def _project_points(homography: np.ndarray, points: list[complex]) -> np.ndarray:
    positions = np.array([[(point.real, point.imag) for point in points]], np.float32)
    return cv2.perspectiveTransform(positions, homography).reshape(-1, 2)


def _measure_displacement(homography: np.ndarray, segment: Segment, time: float) -> np.ndarray:
    positions = [segment.get_pose(time - SHUTTER_SECONDS).position, segment.get_pose(time).position]
    return np.asarray(np.diff(_project_points(homography, positions), axis=0)[0])


def _crop_around(image: np.ndarray, outline: np.ndarray, margin: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the crop around `outline`, and its top left corner."""
    low, high = (outline.min(0) - margin).clip(0).astype(int), (outline.max(0) + margin).clip(0).astype(int)
    return image[low[1] : high[1], low[0] : high[0]], low


def _apply_motion_blur(image: np.ndarray, displacement: np.ndarray) -> np.ndarray:
    return cv2.blur(image, tuple(int(abs(step)) + 1 for step in displacement))


def _blend_into(window: np.ndarray, layer: np.ndarray, mask: np.ndarray) -> None:
    alpha = mask.astype(np.float32) / 255
    window[:] = cv2.blendLinear(layer, window, alpha, 1 - alpha)


class Lighting(NamedTuple):
    gains: tuple[float, float, float] = (1, 1, 1)
    """Of blue, green and red."""
    noise_levels: float = 2.5
    """The standard deviation of the sensor's noise."""

    @classmethod
    def create_evening(cls, random: Random) -> Lighting:
        """A dim, warm lamp."""
        gain, blue = random.uniform(0.3, 0.6), random.uniform(0.4, 0.7)
        return cls((gain * blue, gain * (0.5 + blue / 2), gain), random.uniform(4, 9))


DAYLIGHT = Lighting()


class VideoRenderer:
    def __init__(
        self, scenario: Scenario, faces: decks.Faces, random: Random, lighting: Lighting = DAYLIGHT
    ) -> None:
        self._scenario, self._random = scenario, random
        self._brightness = random.uniform(0.7, 1.05) * np.array(lighting.gains)
        self._faces = {}
        for card, face in (*faces.items(), (None, decks.render_back())):
            lit = (
                (cv2.GaussianBlur(face, (0, 0), 0.7) * self._brightness).clip(0, 255).round().astype(np.uint8)
            )
            self._faces[card] = np.dstack([lit, _create_card_mask()])
        self._skin = np.multiply(random.choice(SKIN_COLOURS), self._brightness).tolist()
        generator = np.random.default_rng(random.getrandbits(32))
        shapes = (400, 20), (40, 8), (9, 9)
        grain = np.sum([cv2.resize(generator.normal(0, 5, shape), (1200, 1200)) for shape in shapes], axis=0)
        table = (grain[..., None] + random.choice(TABLE_COLOURS)) * self._brightness
        self._table = table.clip(0, 255).astype(np.uint8)
        width, height = scenario.cameras[0][1].size
        noise = generator.normal(NOISE_OFFSET, lighting.noise_levels, (height + 64, width, 3))
        self._noise = noise.clip(0, 2 * NOISE_OFFSET).astype(np.uint8)
        self._cache: tuple[Camera | None, list[Segment], np.ndarray] = None, [], self._noise
        self._backgrounds: dict[Camera, np.ndarray] = {}

    def render_frames(
        self, frame_rate: float, should_render: Callable[[float], bool] = lambda time: True
    ) -> Iterator[tuple[float, np.ndarray]]:
        cards, hands = Timeline(self._scenario.cards), Timeline(self._scenario.hands)
        for index in range(int(self._scenario.duration * frame_rate)):
            if should_render(time := index / frame_rate):
                yield time, self._render_frame(time, cards.advance_to(time), hands.advance_to(time))

    def save(self, path: Path, frame_rate: float, codec: str = "mp4v") -> None:
        size = self._scenario.cameras[0][1].size
        writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), frame_rate, size)
        for _, frame in self.render_frames(frame_rate):
            writer.write(frame)
        writer.release()

    def save_h264(self, path: Path, frame_rate: int, quality: int = 26) -> None:
        """`quality` is x264's constant rate factor, of which phones use about 18 to 28."""
        import av

        with av.open(path, "w") as container:
            stream = container.add_stream("libx264", frame_rate, {"crf": str(quality), "preset": "ultrafast"})
            stream.width, stream.height = self._scenario.cameras[0][1].size
            stream.thread_count = 1
            for _, frame in self.render_frames(frame_rate):
                planes = np.asarray(cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420), np.uint8)
                container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
            container.mux(stream.encode())

    def _render_frame(self, time: float, cards: list[Segment], hands: list[Segment]) -> np.ndarray:
        camera = self._scenario.get_camera(time)
        homography = camera.compute_homography()
        frame = self._render_stationary(camera, [card for card in cards if card.is_stationary]).copy()
        for segment in cards:
            if not segment.is_stationary:
                self._draw_card(frame, homography, segment, time)
        for segment in hands:
            self._draw_hand(frame, homography, segment, time)
        if camera != self._scenario.get_camera(max(0, time - 0.06)):
            frame = cv2.blur(frame, (15, 5))
        row = self._random.randrange(64)
        exposure = 1 + 0.04 * math.sin(time * 1.3)
        return cv2.addWeighted(frame, exposure, self._noise[row : row + len(frame)], 1, -NOISE_OFFSET)

    def _render_stationary(self, camera: Camera, stationary: list[Segment]) -> np.ndarray:
        old_camera, drawn, image = self._cache
        if camera != old_camera or stationary[: len(drawn)] != drawn:
            if camera not in self._backgrounds:
                scale = TABLE_MM / len(self._table)
                to_table = np.array([[scale, 0, -TABLE_MM / 2], [0, scale, -TABLE_MM * 0.7], [0, 0, 1]])
                warp = camera.compute_homography() @ to_table
                background = cv2.warpPerspective(
                    self._table, warp, camera.size, borderMode=cv2.BORDER_REFLECT
                )
                self._backgrounds = {camera: background}
            drawn, image = [], self._backgrounds[camera].copy()
        for segment in stationary[len(drawn) :]:
            self._draw_card(image, camera.compute_homography(), segment, segment.start)
        self._cache = camera, stationary, image
        return image

    def _draw_card(self, image: np.ndarray, homography: np.ndarray, segment: Segment, time: float) -> None:
        pose = segment.get_pose(time)
        outline = _project_points(homography, [pose.map_point(corner) for corner in OUTLINE])
        displacement = _measure_displacement(homography, segment, time)
        window, origin = _crop_around(image, outline, 4 + int(abs(displacement).max() / 2))
        if not window.size:
            return
        source = np.array(
            [(0, 0), (decks.WIDTH, 0), (decks.WIDTH, decks.HEIGHT), (0, decks.HEIGHT)], np.float32
        )
        warp = cv2.getPerspectiveTransform(source, (outline - origin).astype(np.float32))
        # A sensor integrates light over each pixel, so a stationary card is supersampled.
        factor, size = 3 if segment.is_stationary else 1, window.shape[1::-1]
        warp = np.diag([factor, factor, 1]) @ warp
        layer = cv2.warpPerspective(self._faces[segment.card], warp, [side * factor for side in size])
        layer = _apply_motion_blur(cv2.resize(layer, size, interpolation=cv2.INTER_AREA), displacement)
        _blend_into(window, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), layer[..., 3])

    def _draw_hand(self, image: np.ndarray, homography: np.ndarray, segment: Segment, time: float) -> None:
        pose = segment.get_pose(time)
        outline = _project_points(homography, [pose.map_point(point) for point in _compute_hand_outline()])
        displacement = _measure_displacement(homography, segment, time)
        window, origin = _crop_around(image, outline, 4 + int(abs(displacement).max() / 2))
        if not window.size:
            return
        mask = np.zeros(window.shape[:2], np.uint8)
        cv2.fillPoly(mask, [(outline - origin).astype(np.int32)], 255, cv2.LINE_AA)
        layer = cv2.add(np.zeros_like(window), (*self._skin, 0))
        _blend_into(window, layer, _apply_motion_blur(mask, displacement))


@cache
def _compute_hand_outline() -> list[complex]:
    """Return an arm along the positive x axis, with four fingers at the origin."""
    angles = np.linspace(math.pi / 2, 3 * math.pi / 2, 17)
    radii = (PALM_MM * (0.55 if step in (4, 8, 12) else 1) for step in range(17))
    arm = [complex(450, ARM_MM), complex(PALM_MM, ARM_MM)]
    return [
        *arm,
        *map(cmath.rect, radii, angles, strict=True),
        *(point.conjugate() for point in reversed(arm)),
    ]
