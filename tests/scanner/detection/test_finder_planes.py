import numpy as np
import pytest

from scanner.backend import get_backend, run_sync
from scanner.detection.finder_planes import start_finder
from scanner.networks import use_cores


@pytest.fixture(autouse=True)
def restore_thread_count():
    thread_count = get_backend().thread_count
    yield
    use_cores(thread_count)


@pytest.mark.parametrize("shape", [(360, 640), (101, 333), (16, 1000), (50, 17)])
@pytest.mark.parametrize("thread_count", [2, 3, 4])
def test_strips_give_exactly_the_planes_of_the_whole_image(shape, thread_count):
    image = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    use_cores(1)
    expected = run_sync(start_finder(image))
    use_cores(thread_count)
    assert np.array_equal(run_sync(start_finder(image)), expected)
