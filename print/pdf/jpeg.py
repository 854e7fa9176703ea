"""Embeds a JPEG file as it is. `ImageReader` would need Pillow, which the standalone app lacks."""

import io
import struct
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from reportlab.pdfbase.pdfdoc import PDFError
from reportlab.pdfbase.pdfutils import readJPEGInfo
from reportlab.pdfgen.canvas import Canvas

from attrition_tabletop.errors import InputError

_JPEG_SIGNATURE = b"\xff\xd8\xff"


@dataclass(frozen=True)
class Jpeg:
    """A JPEG file. Its EXIF orientation is ignored."""

    content: bytes = field(repr=False)

    @cached_property
    def size_pixels(self) -> tuple[int, int]:
        """The width and height. Raises InputError if `content` is not a JPEG file."""
        error = InputError("the picture is not a JPEG file, or is damaged")
        if not self.content.startswith(_JPEG_SIGNATURE):
            raise error
        try:
            width, height, *_ = readJPEGInfo(self.jpeg_fh())  # type: ignore[misc]
        except struct.error, PDFError:
            raise error from None
        if not width or not height:
            raise error
        return width, height

    def draw(self, canvas: Canvas, x: float, y: float, width: float, height: float) -> None:
        canvas.drawImage(self, x, y, width, height)  # type: ignore[arg-type]

    def jpeg_fh(self) -> io.BytesIO:
        """ReportLab reads the file through this method."""
        return io.BytesIO(self.content)

    def __str__(self) -> str:
        """ReportLab identifies an image by this string."""
        return sha256(self.content).hexdigest()[:16]
