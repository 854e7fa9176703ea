"""Copies arrays between the heaps of Pyodide and OpenCV.js, which are separate WebAssembly memories."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type JsObject = Any
"""A `pyodide.ffi.JsProxy`."""

_DEPTH_NAMES: dict[type[np.generic], str] = {np.uint8: "8U", np.float32: "32F", np.float64: "64F"}


def read_matrix[Scalar: np.generic](matrix: JsObject, dtype: type[Scalar], *shape: int) -> NDArray[Scalar]:
    """Return a copy of a continuous `cv.Mat`. Without `shape`, it is flat."""
    array = np.frombuffer(matrix.data.to_memoryview(), dtype)
    return array.reshape(shape) if shape else array


class MatrixBuffer:
    """A `cv.Mat` that is reused between calls. OpenCV.js has no garbage collector to free a temporary one."""

    def __init__(self, cv: JsObject) -> None:
        self._cv, self.matrix = cv, cv.Mat.new()

    def write(self, array: NDArray[Any]) -> JsObject:
        """Copy `array`, of rows x columns or rows x columns x channels, and return the `cv.Mat`."""
        row_count, column_count, channel_count = (*array.shape, 1)[:3]
        matrix_type = getattr(self._cv, f"CV_{_DEPTH_NAMES[array.dtype.type]}C{channel_count}")
        self.matrix.create(row_count, column_count, matrix_type)
        self.matrix.data.assign(np.ascontiguousarray(array).reshape(-1).view(np.uint8))
        return self.matrix

    def read_image(self, source: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Return a copy of the pixels, which have as many channels as `source`."""
        return read_matrix(self.matrix, np.uint8, self.matrix.rows, self.matrix.cols, *source.shape[2:])
