"""Decodes a HEIC photo one tile at a time. pillow-heif bundles libheif, but decodes only whole images."""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from functools import cache
from importlib.metadata import files

from PIL import Image

COLOURSPACE_RGB, CHROMA_INTERLEAVED_RGB, CHANNEL_INTERLEAVED = 1, 10, 10


class _Error(ctypes.Structure):
    _fields_ = (("code", c_int), ("subcode", c_int), ("message", c_char_p))


class _Tiling(ctypes.Structure):
    _fields_ = (
        ("version", c_int),
        *((name, c_uint32) for name in ("columns", "rows", "tile_width", "tile_height", "width", "height")),
        ("top_offset", c_uint32),
        ("left_offset", c_uint32),
        ("extra_dimensions", c_uint32 * 9),
    )


@cache
def _load_library() -> ctypes.CDLL:
    path = next(path for path in files("pillow-heif") or () if path.name.startswith("libheif"))
    library = ctypes.CDLL(str(path.locate()))
    library.heif_context_alloc.restype = library.heif_image_get_plane_readonly.restype = c_void_p
    return library


def _call_checked(name: str, *arguments: object) -> None:
    function = getattr(_load_library(), name)
    function.restype = _Error
    if (error := function(*arguments)).code:
        raise ValueError(error.message.decode())


def _decode_tile(handle: c_void_p, column: int, row: int) -> Image.Image:
    library, image, stride = _load_library(), c_void_p(), c_int()
    arguments = handle, byref(image), COLOURSPACE_RGB, CHROMA_INTERLEAVED_RGB, None, column, row
    _call_checked("heif_image_handle_decode_image_tile", *arguments)
    try:
        size = library.heif_image_get_primary_width(image), library.heif_image_get_primary_height(image)
        address = library.heif_image_get_plane_readonly(image, CHANNEL_INTERLEAVED, byref(stride))
        return Image.frombytes(
            "RGB", size, ctypes.string_at(address, stride.value * size[1]), "raw", "RGB", stride.value
        )
    finally:
        library.heif_image_release(image)


def decode_tile_rows(data: bytes) -> Iterator[Image.Image]:
    """Yield each row of tiles of the upright image, from the top. Raise `ValueError` if `data` is damaged."""
    library, handle, tiling = _load_library(), c_void_p(), _Tiling()
    with ExitStack() as resources:
        context = c_void_p(library.heif_context_alloc())
        resources.callback(library.heif_context_free, context)
        _call_checked("heif_context_read_from_memory_without_copy", context, data, c_size_t(len(data)), None)
        _call_checked("heif_context_get_primary_image_handle", context, byref(handle))
        resources.callback(library.heif_image_handle_release, handle)
        _call_checked("heif_image_handle_get_image_tiling", handle, True, byref(tiling))
        # A rotation can put the partial tiles first. libheif then gives their visible size as the offset.
        top_padding, left_padding = (
            -tiling.top_offset % tiling.tile_height,
            -tiling.left_offset % tiling.tile_width,
        )
        for row in range(tiling.rows):
            top = row * tiling.tile_height - top_padding
            height = min(top + tiling.tile_height, tiling.height) - max(top, 0)
            strip = Image.new("RGB", (tiling.width, height))
            for column in range(tiling.columns):
                position = column * tiling.tile_width - left_padding, min(top, 0)
                strip.paste(_decode_tile(handle, column, row), position)
            yield strip
