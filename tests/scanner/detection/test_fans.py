import pytest

from scanner.detection.fans import raise_fanned_presence
from tests.scanner.detection.readings import TOP, create_detections


@pytest.mark.parametrize(
    ("position", "expected"), [((125, 100, 0), 0.9), ((125, 100, 2), 0.75), ((400, 100, 0), 0.75)]
)
def test_only_an_index_aligned_beside_a_certain_one_gains_presence(position, expected):
    indices = create_detections((TOP, {"8S": 0.999}), (position, {"9H": 0.999}))
    indices.presence[1] = 0.75
    assert raise_fanned_presence(indices).presence.tolist() == pytest.approx([0.999, expected])
