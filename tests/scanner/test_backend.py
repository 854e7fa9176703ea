"""The scanner on a backend other than the native one."""

import asyncio
import subprocess
import sys

import pytest

from scanner import scan
from scanner.backend import set_backend
from scanner.detection.pipeline import scan_async
from scanner.native.backend import NativeBackend
from scanner.tracking import Lookout
from tests.scanner.videos import encode_jpeg, render_clash_frames


class AsynchronousBackend(NativeBackend):
    async def run_network(self, name, pixels):
        await asyncio.sleep(0)
        return await super().run_network(name, pixels)


@pytest.fixture
def asynchronous_backend():
    set_backend(AsynchronousBackend())
    yield
    set_backend(None)


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_photos_and_frames_are_read_on_an_asynchronous_backend(asynchronous_backend, run_async):
    bare, cards = render_clash_frames()
    lookout = Lookout()
    for index, frame in enumerate([bare, bare, cards, cards]):
        *_, look = run_async(lookout.see_async(index / 10, frame))
    for result in (look, run_async(scan_async(encode_jpeg(cards)))):
        assert [sighting.card.code for sighting in result.cards] == ["KH", "10S"]
    with pytest.raises(RuntimeError, match="await scan_async"):
        scan(cards)


def test_importing_the_scanner_loads_no_native_library():
    script = "import sys, scanner.networks, scanner.tracking; scanner.tracking.Lookout(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "scanner.tracking.tracker" in modules
    assert {"cv2", "PIL", "pillow_heif", "onnxruntime"}.isdisjoint(modules)
