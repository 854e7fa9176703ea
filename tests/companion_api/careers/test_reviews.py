"""War reviews through the API: progress, access, the cache, accuracy and puzzles."""

import pytest

from attrition_tabletop import War
from attrition_tabletop.core.rules import Rules
from benchmarks.support.dealt_wars import deal_war, list_moves
from benchmarks.support.table_client import TableClient

SHORT_RULES = {"lowest_rank": 10}
WAR = deal_war(2, War(rules=Rules(**SHORT_RULES)), challenge_rate=0.4)


def play_short_war(client, names=("Ana", "Ben"), **setup):
    return TableClient.open_campaign(client, names, rules=SHORT_RULES, **setup).apply_action(*list_moves(WAR))


def request_step(table, war_number=1):
    return table.client.post(f"/tables/{table.id}/reviews/{war_number}")


def compute_review(table, war_number=1):
    """Return every response up to the complete review."""
    responses = []
    while not (responses and responses[-1]["review"]):
        responses.append(request_step(table, war_number).raise_for_status().json())
    return responses


def read_profile(table, seat, name):
    return table.client.get(f"/profiles/{table.view['players'][seat]['profile']}/{name}").json()


def test_review_advances_one_turn_a_request_and_survives_a_restart(open_laptop, tmp_path):
    with open_laptop(tmp_path) as client:
        responses = compute_review(table := play_short_war(client))
    step_count = len(WAR.turns) + 1
    assert [response["fraction"] for response in responses] == [
        (index + 1) / step_count for index in range(step_count)
    ]
    assert (responses[-1]["red_name"], responses[-1]["black_name"]) == ("Ana", "Ben")
    with open_laptop(tmp_path) as table.client:
        assert compute_review(table) == responses[-1:]


@pytest.mark.parametrize("fog_of_war", [False, True])
def test_no_review_is_given_during_any_war_of_the_table(laptop, fog_of_war):
    table = TableClient.open_campaign(laptop, modifiers={"fog_of_war": fog_of_war})
    assert request_step(table).status_code == 404
    assert request_step(table.play_moves("KH 10S concede")).status_code == 403
    compute_review(table.report_results(3).apply_action("next_war"))
    table.play_moves("6H QS")
    for war_number in (1, 2, 3):
        response = request_step(table, war_number)
        assert (response.status_code, response.json()["detail"]) == (
            403,
            "A review is not available during a War. Finish this War first.",
        )


@pytest.mark.parametrize("war_number", [0, -1, 2])
def test_only_a_finished_war_has_a_review(laptop, war_number):
    assert request_step(TableClient.open_campaign(laptop).report_results(3), war_number).status_code == 404


def test_profile_follows_reviews_and_forgets_an_undone_war(laptop):
    table = play_short_war(laptop)
    assert [war["war"] for war in read_profile(table, 0, "accuracy")["unreviewed"]] == [1]
    review = compute_review(table)[-1]["review"]
    puzzle_count = 0
    for seat, side in enumerate(("red", "black")):
        history = read_profile(table, seat, "accuracy")
        assert ([war["accuracy"] for war in history["wars"]], history["unreviewed"]) == (
            [review[side]["accuracy"]],
            [],
        )
        expected = [item for item in review["decisions"] if item["side"] == side and item["cost"] >= 0.1]
        assert [puzzle["decision"] for puzzle in read_profile(table, seat, "puzzles")] == expected
        puzzle_count += history["puzzle_count"]
    assert puzzle_count > 0
    table.undo()
    assert read_profile(table, 0, "accuracy") == {"wars": [], "unreviewed": [], "puzzle_count": 0}
    assert laptop.delete(f"/tables/{table.redo().id}").is_success


def test_review_follows_swapped_colours_and_the_campaign_score(laptop):
    table = TableClient.open_campaign(
        laptop, rules={**SHORT_RULES, "war_count": 2}, modifiers={"total_war": True}
    )
    red_margin = WAR.outcome.get_signed_margin("red")
    # Ana wins War 1 by Red's margin in War 2, where she is Black, so the Campaign is drawn.
    table.report_results(red_margin).apply_action("next_war", "swap_colours", *list_moves(WAR))
    progress = compute_review(table, 2)[-1]
    review = progress["review"]
    assert (progress["red_name"], review["campaign_chances"], review["red_chances"][-1]) == ("Ben", True, 0.5)
    assert read_profile(table, 0, "accuracy")["wars"][-1]["accuracy"] == review["black"]["accuracy"]
