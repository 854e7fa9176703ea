import pytest

from attrition_tabletop.chronicle import announce, build_latest_entry, chronicle, next_step
from tests.attrition_tabletop.wars import build_war, deal_war


def test_chronicle_has_entry_for_each_turn_and_note():
    war = build_war("KH 10S", "6H QS KD", "5H 8S 3D", "2H AS", "9D 9C 4H JS", "boneyard 7D", "4D JC ...")
    entries = chronicle(war)
    kinds = ["clash", "rescue", "challenge", "assassination", "battle", "note", "clash"]
    assert [entry.kind for entry in entries] == kinds
    assert entries[4].text == "9♦ ties 9♣. Battle: J♠ beats 4♥. Red loses 9♦ 4♥ and 2 unseen."
    assert (entries[-1].number, entries[-1].open) == (6, True)


def test_chronicle_explains_forced_concession():
    assert "no reserves left" in chronicle(build_war("reserves red 0", "3H 9S"))[0].text
    assert "no card left" in chronicle(build_war("resync red 1", "3H 9S"))[1].text


@pytest.mark.parametrize("seed", range(20))
def test_latest_entry_equals_last_chronicle_turn(seed):
    war = deal_war(seed)
    assert build_latest_entry(war) == chronicle(war)[-2]


@pytest.mark.parametrize(
    ("record", "step", "spoken"),
    [
        ("", "Clash: both turn", "Clash: both turn the top card."),
        ("6H QS ...", "Red may challenge", "Queen beats Six. Red may challenge."),
        ("6H QS KD", "Clash", "King beats Queen. A Rescue for Red."),
        (
            "9D 9C ...",
            "Battle: three cards face down each",
            "Nine ties Nine. Battle: three cards face down each.",
        ),
        ("9D 9C 4H JS ...", "Red shows 2 hidden", "Jack beats Four. Red shows 2 hidden casualties."),
    ],
)
def test_next_step_and_announcement_cover_each_phase(record, step, spoken):
    assert next_step(build_war(record)).startswith(step)
    assert announce(build_war(record)) == spoken
