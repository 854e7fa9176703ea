"""The port through which the scanner decodes images, filters them and runs its networks."""

from collections.abc import Awaitable, Coroutine
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Pixels = NDArray[np.uint8]
Mask = NDArray[np.bool_]
NetworkName = Literal["finder", "reader"]


class Photo(NamedTuple):
    pixels: Pixels
    size: tuple[int, int]
    """The upright width and height before any downscaling."""


class PixelLimit(NamedTuple):
    pixel_count: int
    message: str


PHOTO_LIMIT = PixelLimit(210_000_000, "the image has more than 210 megapixels")


class VisionBackend(Protocol):
    """Colour images are BGR. The operations that a browser performs asynchronously are awaitable."""

    thread_count: int
    """How many calls of `run_network` can run at the same time."""

    async def decode_photo(self, source: Path | bytes, limit: PixelLimit = PHOTO_LIMIT) -> Photo:
        """Decode an image upright. Raise `InputError` if it is invalid, or its header exceeds `limit`."""

    def run_network(self, name: NetworkName, pixels: Pixels) -> Awaitable[Floats]:
        """Run the model at `get_model_path(name)` on a batch of images. It may start before it is awaited."""

    def set_thread_count(self, count: int) -> None: ...

    def resize(self, image: Pixels, scale_x: float, scale_y: float) -> Pixels:
        """Resize with bilinear interpolation."""

    def halve(self, image: Pixels) -> Pixels:
        """Average each 2 x 2 block. A last odd row or column is dropped, unless it is the only one."""

    def warp_crops(self, images: list[Pixels], matrices: Floats, width: int, height: int) -> Pixels:
        """Sample one crop from each image. Each 2 x 3 matrix maps crop pixels to image pixels."""

    def blur(self, image: Pixels, sigma: float) -> Pixels:
        """Apply a 3 x 3 Gaussian filter."""

    def convert_to_grey(self, image: Pixels) -> Pixels: ...

    def scale_levels(self, image: Pixels, gain: float, offset: float = 0) -> Pixels:
        """Return `image * gain + offset`, rounded and saturated."""

    def compute_contrast(self, grey: Pixels) -> Pixels:
        """Return the 3 x 3 morphological gradient."""

    def dilate(self, mask: Mask, radius: int) -> Mask:
        """Dilate with a square kernel."""

    def find_regions(self, mask: Mask) -> list[tuple[slice, slice]]:
        """Return the rows and columns of the bounding box of each outer contour."""

    def find_features(self, grey: Pixels, max_count: int) -> Floats:
        """Return Shi-Tomasi corners as `(x, y)` rows."""

    def track_features(self, old: Pixels, new: Pixels, points: Floats) -> tuple[Floats, Mask]:
        """Return the Lucas-Kanade position of each point in `new`, and whether it was found."""

    def detect_markers(self, image: Pixels) -> list[tuple[int, Floats]]:
        """Return the number and the four corners of each 5 x 5 ArUco marker."""

    def decode_qr_codes(self, image: Pixels) -> list[str]: ...


_backend: VisionBackend | None = None


def get_model_path(name: NetworkName) -> Path:
    return Path(__file__).parent / "models" / f"{name}.onnx"


def get_backend() -> VisionBackend:
    """Return the backend passed to `set_backend`. The default is the native one, imported on first use."""
    global _backend
    _backend = _backend or import_module("scanner.native.backend").NativeBackend()
    return _backend


def set_backend(backend: VisionBackend | None) -> None:
    global _backend
    _backend = backend


def run_sync[Result](coroutine: Coroutine[object, None, Result]) -> Result:
    """Run a coroutine that never suspends, as is the case on the native backend."""
    try:
        coroutine.send(None)
    except StopIteration as stop:
        result: Result = stop.value
        return result
    coroutine.close()
    raise RuntimeError("the vision backend is asynchronous: await scan_async or Lookout.see_async")
