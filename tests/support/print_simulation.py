"""Simulates printing a card at home, cutting it out and photographing it."""

import cv2
import numpy as np

PIXELS_PER_MM = 8
BLEED_MM = 3
CUT_ERROR_MM = 1.5


def simulate_printing(page, random, is_monochrome=False):
    """Apply dot gain, limited contrast, paper tint and print head banding."""
    reflectance = page.astype(np.float32) / 255
    if is_monochrome:
        grey = cv2.cvtColor(reflectance, cv2.COLOR_BGR2GRAY)
        dots = (grey > random.uniform(0.02, 0.98, grey.shape)).astype(np.float32)
        reflectance = cv2.cvtColor(dots, cv2.COLOR_GRAY2BGR)
    reflectance = cv2.GaussianBlur(reflectance, (0, 0), 0.09 * PIXELS_PER_MM) ** 1.35
    bands = 0.12 + 0.03 * np.sin(np.arange(len(reflectance), dtype=np.float32) / PIXELS_PER_MM)[:, None, None]
    return (bands + (0.94 - bands) * reflectance) * np.float32([0.95, 0.99, 1])


def simulate_cutting(page, random):
    """Crop the card from a page with bleed, with the maximum cutting error on both axes."""
    left, top = ((BLEED_MM + random.choice([-CUT_ERROR_MM, CUT_ERROR_MM], 2)) * PIXELS_PER_MM).astype(int)
    width, height = np.array(page.shape[1::-1]) - 2 * BLEED_MM * PIXELS_PER_MM - 1
    return page[top : top + height, left : left + width]


def simulate_photo(cards, random, column_count=1, pixels_per_mm=4.0):
    """Return a JPEG of the cards at random angles, with perspective distortion and uneven lighting."""
    cell_size = round(118 * pixels_per_mm)
    shape = cell_size * -(-len(cards) // column_count), cell_size * column_count
    scene = np.full((*shape, 3), random.uniform(0.1, 0.85, 3), np.float32)
    for index, card in enumerate(cards):
        resized = cv2.resize(
            card,
            None,
            fx=pixels_per_mm / PIXELS_PER_MM,
            fy=pixels_per_mm / PIXELS_PER_MM,
            interpolation=cv2.INTER_AREA,
        )
        centre = np.array(resized.shape[1::-1]) / 2
        transform = cv2.getRotationMatrix2D(centre, random.uniform(0, 360), 1)
        transform[:, 2] += (np.array(divmod(index, column_count)[::-1]) + 0.5) * cell_size - centre
        cv2.warpAffine(resized, transform, shape[::-1], scene, borderMode=cv2.BORDER_TRANSPARENT)

    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
    warped_corners = corners + (0.5 - corners) * random.uniform(0, 0.2, (4, 2))
    homography = cv2.getPerspectiveTransform(
        *(np.float32(points * shape[::-1]) for points in (corners, warped_corners))
    )
    scene = cv2.warpPerspective(scene, homography, shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    illumination = cv2.resize(random.uniform(0.6, 1.05, (3, 3)).astype(np.float32), shape[::-1])
    scene = cv2.GaussianBlur(scene * illumination[:, :, None], (0, 0), 0.8)
    scene += random.standard_normal((*shape, 1), np.float32) * 0.015
    jpeg = cv2.imencode(".jpg", (scene.clip(0, 1) * 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 75])[1]
    return jpeg.tobytes()
