"""The values that both vision backends use, so that they give the same results."""

import math

# A larger photo is downscaled by an integer factor that leaves at least this many pixels.
TARGET_PIXELS = 2_500_000
CROP_BORDER_COLOUR = (110, 110, 110)
FEATURE_QUALITY_LEVEL, MIN_FEATURE_DISTANCE_PIXELS = 0.03, 14
FLOW_WINDOW_PIXELS, MAX_FLOW_LEVEL = (11, 11), 1
# Attributes of OpenCV's `aruco::DetectorParameters`.
MARKER_DETECTOR_PARAMETERS = {
    # Threshold windows of 13 and 23 pixels. The default's third, of 3 pixels, only adds time.
    "adaptiveThreshWinSizeMin": 13,
    "errorCorrectionRate": 0,
    "maxErroneousBitsInBorderRate": 0.08,
    "minMarkerPerimeterRate": 0.7,
    "polygonalApproxAccuracyRate": 0.06,
    # On a dark card the white quiet zone is a second square, close to the marker's outline.
    "minMarkerDistanceRate": 0.05,
    "perspectiveRemovePixelPerCell": 8,
    "perspectiveRemoveIgnoredMarginPerCell": 0.25,
}


def compute_reduction(width: int, height: int) -> int:
    """Return the integer factor by which a photo is downscaled."""
    return max(1, math.isqrt(width * height // TARGET_PIXELS))
