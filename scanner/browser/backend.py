"""`VisionBackend` on OpenCV.js, onnxruntime-web and the browser's image decoders.

Python calls JavaScript and passes it only copies, so JavaScript never holds a Python object.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
from pyodide.ffi import to_js

from attrition_tabletop.errors import InputError
from scanner import backend_settings as settings
from scanner.backend import PHOTO_LIMIT, Floats, Mask, NetworkName, Photo, PixelLimit, Pixels, get_model_path
from scanner.browser import filters
from scanner.browser.matrix import JsObject, MatrixBuffer, read_matrix
from scanner.browser.raw_frames import parse_raw_frame


@contextmanager
def _deleting(handle: JsObject) -> Iterator[JsObject]:
    """Free an OpenCV.js object on exit."""
    try:
        yield handle
    finally:
        handle.delete()


def _iterate_vector(vector: JsObject) -> Iterator[JsObject]:
    return (vector.get(index) for index in range(vector.size()))


def _check_size(width: int, height: int, limit: PixelLimit) -> None:
    if width * height > limit.pixel_count:
        raise InputError(limit.message)


class BrowserBackend:
    """`vision` is the result of `loadVision` in the page's `standalone/vision.ts`.

    No method suspends between writing a buffer and reading it, so concurrent scans can share the buffers.
    """

    thread_count = 1

    def __init__(self, vision: JsObject) -> None:
        self._vision, self._cv = vision, vision.cv
        self._input, self._operand, self._output = (MatrixBuffer(self._cv) for _ in range(3))
        self._networks: dict[NetworkName, JsObject] = {}

    async def decode_photo(self, source: Path | bytes, limit: PixelLimit = PHOTO_LIMIT) -> Photo:
        data = source.read_bytes() if isinstance(source, Path) else source
        if frame := parse_raw_frame(data):
            _check_size(*frame.size, limit)
            return frame
        if not (bitmap := await self._vision.decodeImage(to_js(data))):
            raise InputError(
                "the image is damaged, or this browser cannot decode its format: use JPEG or PNG"
            )
        try:
            width, height = bitmap.width, bitmap.height
            _check_size(width, height, limit)
            factor = settings.compute_reduction(width, height)
            pixels = np.empty((height // factor, width // factor, 3), np.uint8)
            self._vision.readPixels(bitmap, width // factor, height // factor).assign_to(pixels.reshape(-1))
        finally:
            bitmap.close()
        return Photo(pixels, (width, height))

    async def run_network(self, name: NetworkName, pixels: Pixels) -> Floats:
        if name not in self._networks:
            self._networks[name] = self._vision.loadNetwork(to_js(get_model_path(name).read_bytes()))
        output = await self._networks[name](to_js(pixels.ravel()), to_js(pixels.shape))
        return np.frombuffer(output.data.to_memoryview(), np.float32).reshape(output.dims.to_py())

    def set_thread_count(self, count: int) -> None:
        """Do nothing: WebAssembly threads need response headers that a static host may not send."""

    def resize(self, image: Pixels, scale_x: float, scale_y: float) -> Pixels:
        return self._apply_filter("resize", image, self._cv.Size.new(0, 0), scale_x, scale_y)

    def halve(self, image: Pixels) -> Pixels:
        height, width = max(1, image.shape[0] // 2), max(1, image.shape[1] // 2)
        even, size = image[: 2 * height, : 2 * width], self._cv.Size.new(width, height)
        return self._apply_filter("resize", even, size, 0, 0, self._cv.INTER_AREA)

    def warp_crops(self, images: list[Pixels], matrices: Floats, width: int, height: int) -> Pixels:
        cv, crops = self._cv, np.empty((len(images), height, width, 3), np.uint8)
        size, flags = cv.Size.new(width, height), cv.INTER_LINEAR | cv.WARP_INVERSE_MAP
        border = cv.BORDER_CONSTANT, cv.Scalar.new(*settings.CROP_BORDER_COLOUR)
        # The images are a few pyramid levels, and each is copied once.
        for level in {id(image): image for image in images}.values():
            source = self._input.write(level)
            for image, matrix, crop in zip(images, matrices, crops, strict=True):
                if image is level:
                    cv.warpAffine(
                        source, self._output.matrix, self._operand.write(matrix), size, flags, *border
                    )
                    self._output.matrix.data.assign_to(crop.reshape(-1))
        return crops

    def blur(self, image: Pixels, sigma: float) -> Pixels:
        return self._apply_filter("GaussianBlur", image, self._cv.Size.new(3, 3), sigma)

    def convert_to_grey(self, image: Pixels) -> Pixels:
        self._cv.cvtColor(self._input.write(image), self._output.matrix, self._cv.COLOR_BGR2GRAY)
        return read_matrix(self._output.matrix, np.uint8, *image.shape[:2])

    def scale_levels(self, image: Pixels, gain: float, offset: float = 0) -> Pixels:
        return filters.scale_levels(image, gain, offset)

    def compute_contrast(self, grey: Pixels) -> Pixels:
        kernel = self._operand.write(np.ones((3, 3), np.uint8))
        return self._apply_filter("morphologyEx", grey, self._cv.MORPH_GRADIENT, kernel)

    def dilate(self, mask: Mask, radius: int) -> Mask:
        return filters.dilate(mask, radius)

    def find_regions(self, mask: Mask) -> list[tuple[slice, slice]]:
        cv, source, boxes = self._cv, self._input.write(mask.view(np.uint8)), []
        with _deleting(cv.MatVector.new()) as contours:
            cv.findContours(source, contours, self._output.matrix, cv.RETR_EXTERNAL, cv.CHAIN_APPROX_SIMPLE)
            for contour in _iterate_vector(contours):
                with _deleting(contour):
                    boxes.append(cv.boundingRect(contour))
        return [np.s_[box.y : box.y + box.height, box.x : box.x + box.width] for box in boxes]

    def find_features(self, grey: Pixels, max_count: int) -> Floats:
        # OpenCV.js exposes `goodFeaturesToTrack` only through this class.
        with (
            _deleting(self._cv.GFTTDetector.new()) as detector,
            _deleting(self._cv.KeyPointVector.new()) as found,
        ):
            detector.setMaxFeatures(max_count)
            detector.setQualityLevel(settings.FEATURE_QUALITY_LEVEL)
            detector.setMinDistance(settings.MIN_FEATURE_DISTANCE_PIXELS)
            detector.detect(self._input.write(grey), found)
            points = [feature.pt for feature in _iterate_vector(found)]
        return np.array([(point.x, point.y) for point in points], np.float32).reshape(-1, 2)

    def track_features(self, old: Pixels, new: Pixels, points: Floats) -> tuple[Floats, Mask]:
        cv = self._cv
        with (
            _deleting(cv.Mat.new()) as moved,
            _deleting(cv.Mat.new()) as found,
            _deleting(cv.Mat.new()) as errors,
        ):
            cv.calcOpticalFlowPyrLK(
                self._input.write(old),
                self._operand.write(new),
                self._output.write(points.reshape(-1, 1, 2)),
                moved,
                found,
                errors,
                cv.Size.new(*settings.FLOW_WINDOW_PIXELS),
                settings.MAX_FLOW_LEVEL,
            )
            return read_matrix(moved, np.float32, -1, 2), read_matrix(found, np.bool_)

    def detect_markers(self, image: Pixels) -> list[tuple[int, Floats]]:
        corners = []
        with _deleting(self._cv.MatVector.new()) as outlines, _deleting(self._cv.Mat.new()) as numbers:
            self._marker_detector.detectMarkers(self._input.write(image), outlines, numbers)
            for outline in _iterate_vector(outlines):
                with _deleting(outline):
                    corners.append(read_matrix(outline, np.float32, 4, 2))
            return list(zip(read_matrix(numbers, np.int32).tolist(), corners, strict=True))

    def decode_qr_codes(self, image: Pixels) -> list[str]:
        cv = self._cv
        with _deleting(cv.QRCodeDetectorAruco.new()) as detector, _deleting(cv.StringVector.new()) as texts:
            detector.detectAndDecodeMulti(self._input.write(image), texts)
            return list(filter(None, _iterate_vector(texts)))

    @cached_property
    def _marker_detector(self) -> JsObject:
        cv = self._cv
        with (
            _deleting(cv.getPredefinedDictionary(cv.DICT_5X5_1000)) as dictionary,
            _deleting(cv.aruco_DetectorParameters.new()) as parameters,
            # The constructor requires these, but only board refinement uses them.
            _deleting(cv.aruco_RefineParameters.new(10, 3, True)) as refinement,
        ):
            for name, value in settings.MARKER_DETECTOR_PARAMETERS.items():
                setattr(parameters, name, value)
            return cv.aruco_ArucoDetector.new(dictionary, parameters, refinement)

    def _apply_filter(self, name: str, image: Pixels, *arguments: object) -> Pixels:
        """Call an OpenCV function whose first two parameters are its source and its destination."""
        getattr(self._cv, name)(self._input.write(image), self._output.matrix, *arguments)
        return self._output.read_image(image)
