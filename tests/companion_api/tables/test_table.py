"""The event log: idempotent and stale actions, undo, redo, restarts and the stream."""

from concurrent.futures import ThreadPoolExecutor

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from benchmarks.support.dealt_wars import deal_campaign_events
from benchmarks.support.table_client import TableClient, open_event_stream, parse_event


def test_repeated_action_is_applied_once(laptop):
    seat = TableClient.open_campaign(laptop)
    action = {"id": "once", "revision": 0, "events": [parse_event("KH")]}
    responses = [laptop.post(f"{seat.path}/actions", json=action).json() for _ in range(2)]
    assert responses[0] == responses[1]
    assert seat.refresh_snapshot().snapshot["revision"] == 1


def test_repeated_action_is_ignored_after_an_undo_and_a_restart(open_laptop, tmp_path):
    action = {"id": "once", "revision": 0, "events": [parse_event("KH")]}
    with open_laptop(tmp_path) as laptop:
        seat = TableClient.open_campaign(laptop)
        laptop.post(f"{seat.path}/actions", json=action)
        seat.refresh_snapshot().undo()
    with open_laptop(tmp_path) as laptop:
        response = laptop.post(f"{seat.path}/actions", json=action).json()
    assert response == seat.snapshot


def test_stale_revision_cannot_act_or_undo(laptop):
    seat = TableClient.open_campaign(laptop)
    stale = TableClient(laptop, seat.snapshot)
    seat.play_moves("KH 10S")
    assert stale.post_action("concede").status_code == 409
    assert stale.post_step(f"/tables/{seat.id}/undo").status_code == 409
    assert stale.refresh_snapshot().snapshot == seat.snapshot


def test_action_with_an_invalid_event_changes_nothing(laptop):
    seat = TableClient.open_campaign(laptop)
    before = seat.snapshot
    assert "is due" in seat.post_action("KH", "QH").json()["detail"]
    assert seat.refresh_snapshot().snapshot == before


def test_new_action_clears_the_redo_history(laptop):
    seat = TableClient.open_campaign(laptop).play_moves("KH 10S").undo().play_moves("AS")
    assert seat.post_step(f"/tables/{seat.id}/redo").json() == {"detail": "There is nothing to redo."}


def test_undo_reverts_a_whole_campaign_and_its_career_totals(laptop):
    seat = TableClient.open_campaign(laptop)
    profile = f"/profiles/{seat.view['players'][0]['profile']}"

    def read_all_data():
        return [
            laptop.get(path).json() for path in (profile, f"{profile}/hall", f"{profile}/history")
        ], seat.view

    start, events = read_all_data(), deal_campaign_events(1)
    for index in range(0, len(events), 20):
        seat.apply_action(*events[index : index + 20])
    end = read_all_data()
    assert seat.view["finished"]
    assert end[0][0]["totals"]["wars"] == 3
    while seat.snapshot["can_undo"]:
        seat.undo()
    assert read_all_data() == start
    while seat.snapshot["can_redo"]:
        seat.redo()
    assert read_all_data() == end


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["act", "act", "act", "undo", "redo"]), max_size=25))
def test_restart_preserves_the_snapshot(open_laptop, tmp_path, steps):
    events, event_index = deal_campaign_events(2), 0
    with open_laptop(tmp_path) as laptop:
        seat = TableClient.open_campaign(laptop, chapter=2)
        for step in steps:
            response = (
                seat.post_action(events[event_index])
                if step == "act"
                else seat.post_step(f"/tables/{seat.id}/{step}")
            )
            event_index += response.is_success * (-1 if step == "undo" else 1)
    with open_laptop(tmp_path) as laptop:
        assert laptop.get(seat.path).json() == seat.snapshot


def test_concurrent_actions_on_one_revision_apply_once(shared_server):
    phones = [shared_server.create_client(is_phone=True) for _ in range(4)]
    seat = TableClient.open_campaign(phones[0])
    with ThreadPoolExecutor(len(phones)) as pool:
        for move in deal_campaign_events(3)[:30]:
            competing_seats = [TableClient(phone, seat.snapshot) for phone in phones]
            responses = pool.map(
                lambda competing_seat, move=move: competing_seat.post_action(move).status_code,
                competing_seats,
            )
            assert sorted(responses) == [200, 409, 409, 409]
            seat.refresh_snapshot()
    assert seat.view == TableClient.open_campaign(phones[0]).apply_action(*deal_campaign_events(3)[:30]).view


def test_stream_sends_only_its_own_tables_events(shared_server):
    seat, other = (
        TableClient.open_campaign(shared_server.phone),
        TableClient.open_campaign(shared_server.phone),
    )
    with open_event_stream(shared_server.laptop, seat.id) as stream:
        assert next(stream) == ("table", seat.snapshot)
        other.play_moves("2H")
        seat.play_moves("KH")
        assert next(stream) == ("table", seat.snapshot)
        shared_server.laptop.delete(f"/tables/{seat.id}")
        assert list(stream) == []


def test_question_accepts_only_the_first_answer(laptop):
    seat, calls = TableClient.open_campaign(laptop), []
    table = laptop.app.state.application.tables.get_table(seat.id)
    table.ask_question("Which?", {"This": lambda: calls.append("this"), "That": lambda: calls.append("that")})
    path, question = f"/tables/{seat.id}/answer", table.question.id
    responses = [laptop.post(path, json={"question": question, "choice": choice}) for choice in (2, 1, 0)]
    assert [response.status_code for response in responses] == [422, 204, 409]
    assert calls == ["that"]
