from attrition_tabletop import Ending, count_odds
from attrition_tabletop.drills import DRILLS


def test_drills_produce_expected_entries_and_endings():
    frames = {drill.key: drill.frames() for drill in DRILLS}
    kinds = {
        key: [frame.entry.kind for frame in drill if not frame.entry.open] for key, drill in frames.items()
    }
    assert len(frames) == 6
    assert kinds["ranks"][-1] == "assassination"
    assert kinds["reinforcements"] == ["rescue", "challenge"]
    assert len(frames["battles"][-1].entry.casualties) == 7
    assert count_odds(frames["boneyard"][-2].war).win == (0, 0)
    endings = [frame.war.outcome.ending for frame in frames["ending"] if frame.war.outcome]
    assert endings == [Ending.EXHAUSTION, Ending.ATTRITION, Ending.TIE]
