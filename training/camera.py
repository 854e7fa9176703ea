"""Simulates lighting, lens blur, sensor noise and JPEG compression."""

import cv2
import numpy as np

from training.noise import sample_noise, sample_smooth_noise
from training.painting import to_int32
from training.sampling import bernoulli, choice, gauss, log_uniform, randint, uniform

EVENING_FRACTION = 0.1
"""The fraction of scenes under a dim, warm lamp, whose sensor noise is as fine as the pixels."""


def _sample_region(side: int, softness: float) -> np.ndarray:
    """Return an irregular mask, 1 inside and 0 outside."""
    heights = sample_smooth_noise(side, side, randint(2, 5), randint(2, 5)) - uniform(0, 0.8)
    return np.asarray(np.clip(heights / softness, 0, 1))


def _apply_lighting(image: np.ndarray) -> np.ndarray:
    side = len(image)
    light = 1 + sample_smooth_noise(side, side, 3, 3) * uniform(0, 0.13)
    if bernoulli(0.35):
        light *= 1 - uniform(0.2, 0.7) * _sample_region(side, log_uniform(0.03, 0.8))
    warmth = choice([gauss(0, 0.04), gauss(0.03, 0.1), uniform(-0.15, 0.4)])
    exposure = choice([uniform(0.7, 1.15), uniform(0.7, 1.3), uniform(0.2, 0.9)])
    gains = (1 - warmth, 1 - warmth * 0.35 + gauss(0, 0.03), 1 + min(warmth, 0.05))
    image = cv2.multiply(image, cv2.merge([light * gain * exposure for gain in gains]), dtype=cv2.CV_8U)
    if bernoulli(0.3):
        glare = _sample_region(side, uniform(0.4, 2)) * uniform(0.2, 0.72) + uniform(0, 0.12)
        image = cv2.blendLinear(image, np.full_like(image, randint(200, 255)), 1 - glare, glare)
    if bernoulli(0.5):
        grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        saturation = 0 if bernoulli(0.07) else uniform(0.5, 1.4)
        image = cv2.addWeighted(image, saturation, grey, 1 - saturation, 0)
    return image


def _apply_blur(image: np.ndarray, index_length: float) -> np.ndarray:
    if bernoulli(0.18):
        radius, angle = max(1.0, uniform(0.02, 0.07) * index_length), uniform(0, np.pi)
        half = int(radius) + 1
        kernel = np.zeros((2 * half + 1,) * 2, np.uint8)
        step = np.array([np.cos(angle), np.sin(angle)]) * radius
        start, end = (to_int32((half + sign * step) * 8).tolist() for sign in (1, -1))
        cv2.line(kernel, start, end, 255, 1, cv2.LINE_8, 3)
        return cv2.filter2D(image, -1, kernel.astype(np.float32) / kernel.sum())
    softness = choice([uniform(0.3, 0.5), uniform(0.3, 0.9), uniform(0.01, 0.05) * index_length])
    return cv2.GaussianBlur(image, (0, 0), softness)


def _apply_evening_light(image: np.ndarray) -> np.ndarray:
    side, blue = len(image), uniform(0.4, 0.8)
    exposure = uniform(55, 140) / max(np.percentile(image[::4, ::4, 2], 95), 55)
    gains = np.array([blue, 0.5 + blue / 2, 1], np.float32) * min(exposure, 1)
    noise = cv2.merge([sample_noise(side, side) for _ in range(3)]) * uniform(3, 9)
    return cv2.add(image * gains.astype(np.float32), noise, dtype=cv2.CV_8U)


def blur_chroma(image: np.ndarray, index_length: float) -> np.ndarray:
    """Blur and weaken the colours, as a webcam's noise filter does. Thin red strokes then look dark."""
    channels = cv2.cvtColor(image, cv2.COLOR_BGR2YCrCb)
    chroma = cv2.GaussianBlur(channels[..., 1:], (0, 0), uniform(0.02, 0.08) * min(index_length, 70))
    channels[..., 1:] = 128 + (chroma - 128.0) * uniform(0.55, 1)
    return cv2.cvtColor(channels, cv2.COLOR_YCrCb2BGR)


def simulate_camera(image: np.ndarray, index_length: float, is_sharp: bool) -> np.ndarray:
    """Return JPEG bytes. The blur is limited so that an index of `index_length` pixels stays legible."""
    image = _apply_lighting(image) if is_sharp else _apply_blur(_apply_lighting(image), min(index_length, 70))
    if bernoulli(0.12):
        # Overexposure erodes thin strokes.
        image = cv2.convertScaleAbs(image, alpha=uniform(1.1, 1.7))
    if bernoulli(EVENING_FRACTION):
        image = _apply_evening_light(image)
    elif bernoulli(0.7):
        side, strength = len(image), log_uniform(1, 9)
        cells = randint(side // 3, side // 2)
        grain, tint = sample_noise(cells, cells), uniform(0, 0.8)
        speckle = cv2.merge([grain + tint * sample_noise(cells, cells) for _ in range(3)]) * strength
        image = cv2.add(image, cv2.resize(speckle, (side, side)), dtype=cv2.CV_8U)
    if bernoulli(0.3):
        sharpening, soft = uniform(0.3, 1.3), cv2.GaussianBlur(image, (0, 0), uniform(1, 2))
        image = cv2.addWeighted(image, 1 + sharpening, soft, -sharpening, 0)
    if bernoulli(0.18):
        image = blur_chroma(image, index_length)
    quality = randint(75, 100) if is_sharp else randint(45, 95)
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
