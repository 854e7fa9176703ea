"""Custom solo Campaigns: the sixth commander, and house rules."""

import pytest

from attrition_tabletop import Side, Situation, read_war
from attrition_tabletop.analysis.engine_strategy import EngineStrategy
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.analysis.replay import generate_turns
from tests.companion_api.games.solo.clients import finish_chapters, open_solo_table, play_war, request_table

COMMANDERS = ["anselme", "marcel", "edmund"]


def list_commander_keys(client):
    return [commander["key"] for commander in client.get("/story?name=Ana").json()["commanders"]]


def test_anselme_appears_when_the_story_is_finished(laptop):
    assert "anselme" not in list_commander_keys(laptop)
    assert "opens when" in request_table(laptop, commanders=COMMANDERS).json()["detail"]
    finish_chapters(laptop, 4)
    assert list_commander_keys(laptop)[5:] == ["anselme"]
    assert "level" in request_table(laptop, commanders=COMMANDERS, level=5).json()["detail"]


@pytest.mark.parametrize(("level", "fog_of_war"), [(1, False), (4, True)])
def test_anselme_decides_from_the_public_record_at_his_level(laptop, level, fog_of_war):
    finish_chapters(laptop, 4)
    setup = {"level": level, "rules": {"lowest_rank": 8}, "modifiers": {"fog_of_war": fog_of_war}}
    seat = open_solo_table(laptop, commanders=COMMANDERS, **setup)
    assert seat.view["commander"]["title"] == "The Remembrancer"
    play_war(seat)
    for before, turn in generate_turns(read_war(laptop.get(f"/campaigns/{seat.id}/wars/1/record").text)):
        if (war := before.compare(*turn.cards[:2])).may_challenge is Side.BLACK:
            assert EngineStrategy(Memory(level))(Situation.of(war)) == (not turn.conceded)


def test_three_commanders_take_turns_in_a_longer_campaign(laptop):
    finish_chapters(laptop, 4)
    seat = open_solo_table(laptop, cards="real", rules={"war_count": 4, "layer_size": 5})
    seat.report_results(1, 2, 3).apply_action("next_war").play_moves("9H 9S")
    assert seat.view["commander"]["key"] == "marcel"
    assert seat.war["prompt"].startswith("Battle: five face down each. Marcel picks your ")
    profile_id = seat.report_results(4).view["players"][0]["profile"]
    assert '"war 4"' in laptop.get(f"/profiles/{profile_id}/history.csv").text


def test_story_refuses_house_rules(laptop):
    assert "standard rules" in request_table(laptop, chapter=1, rules={"layer_size": 2}).json()["detail"]
