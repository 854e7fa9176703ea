import pytest

from attrition_tabletop.commanders import OPPONENTS
from attrition_tabletop.story.dossiers import BADGES, KINDS, Acquaintance, dossier


@pytest.mark.parametrize("key", OPPONENTS)
def test_dossier_has_every_kind_and_badge_and_unlocks_progressively(key):
    records = dossier(key)
    assert {record.kind for record in records} == KINDS.keys()
    assert {record.badge for record in records} == BADGES.keys()
    assert {record.see for record in records} <= {None, *OPPONENTS} - {key}
    stages = [Acquaintance(), Acquaintance(3, 1, 0), Acquaintance(12, 2, 0), Acquaintance(12, 2, 2)]
    counts = [sum(record.is_open(stage) for record in records) for stage in stages]
    assert 1 == counts[0] < counts[1] < counts[2] < counts[3] == len(records)
