"""The camera's routes."""

import asyncio
import threading
import time
from contextlib import contextmanager

import numpy as np
import pytest

from attrition_tabletop.core.cards import Card
from benchmarks.support.table_client import TableClient
from companion_api.common.limits import MAX_CAMERAS, MAX_FRAME_BYTES
from companion_api.desktop.host import DesktopHost
from companion_api.games.campaigns.game import CAMPAIGNS
from companion_api.hands_free.camera import Camera
from scanner import Doubt, Sighting
from scanner.tracking import Look, Lookout
from scanner.tracking.decoding.war_decoder import WarDecoder
from tests.scanner.images import draw_row
from tests.scanner.tracking.scene import LEFT, RIGHT, create_corners
from tests.scanner.videos import encode_jpeg, render_clash_frames


@pytest.fixture(scope="module")
def frames():
    return list(map(encode_jpeg, render_clash_frames()))


def test_frames_enter_the_cards_and_return_their_positions(laptop, frames):
    seat, (bare, cards) = TableClient.open_campaign(laptop), frames
    for frame in [bare] * 5 + [cards] * 4:
        time.sleep(0.1)
        result = laptop.post(f"/tables/{seat.id}/cameras/one/frames", content=frame).raise_for_status().json()
    assert laptop.get(f"{seat.path}/wars/1/record").text.endswith("\nKH 10S ...\n")
    assert result["framing"] == "good"
    assert {(outline["label"], outline["x"] < 0.5) for outline in result["outlines"]} == {
        ("K♥", True),
        ("10♠", False),
    }


def test_the_last_camera_to_start_replaces_the_previous_one(laptop, frames):
    path = f"/tables/{TableClient.open_campaign(laptop).id}/cameras"
    for camera in ("one", "two"):
        laptop.put(f"{path}/{camera}").raise_for_status()
    laptop.delete(f"{path}/one").raise_for_status()
    assert laptop.post(f"{path}/one/frames", content=frames[0]).status_code == 409
    assert laptop.post(f"{path}/two/frames", content=frames[0]).status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 422, "not a JPEG"),
        (bytes(MAX_FRAME_BYTES + 1), 413, "4 MB"),
        (encode_jpeg(np.zeros((1500, 2000, 3), np.uint8)), 422, "1920 x 1080"),
        # Decoding this one would fail with another message, so it must be rejected from its header.
        (encode_jpeg(np.zeros((1500, 2000, 3), np.uint8))[:1000], 422, "1920 x 1080"),
    ],
    ids=["empty", "huge", "too many pixels", "header only"],
)
def test_an_invalid_frame_is_rejected_and_the_camera_continues(laptop, frames, body, status, cause):
    path = f"/tables/{TableClient.open_campaign(laptop).id}/cameras/one/frames"
    response = laptop.post(path, content=body)
    assert response.status_code == status
    assert cause in response.json()["detail"]
    assert laptop.post(path, content=frames[0]).status_code == 200


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (900, 3), (17, 17)])
def test_a_frame_of_any_shape_is_accepted(laptop, frames, size):
    path = f"/tables/{TableClient.open_campaign(laptop).id}/cameras/one/frames"
    for frame in [render_clash_frames()[1][300 : 300 + size[0], 300 : 300 + size[1]]] * 3:
        assert laptop.post(path, content=encode_jpeg(frame)).json()["outlines"] == []


def test_the_camera_count_is_limited_and_stopping_one_frees_a_slot(laptop):
    paths = [f"/tables/{TableClient.open_campaign(laptop).id}/cameras/one" for _ in range(MAX_CAMERAS + 1)]
    *_, response = map(laptop.put, paths)
    assert f"already watching {MAX_CAMERAS} tables" in response.json()["detail"]
    laptop.delete(paths[0])
    assert laptop.put(paths[-1]).status_code == 204
    for path in paths:
        laptop.delete(path)


@contextmanager
def open_table_with_camera(directory):
    setup = CAMPAIGNS.setup_type.model_validate({"players": [{"name": "Ana"}, {"name": "Ben"}]})
    with DesktopHost(directory) as host:
        table = host.application.tables.open_table(CAMPAIGNS, setup)
        table.attachments["camera"] = Camera(table, "one", host.application.frame_executor)
        yield table


def test_a_superseded_frame_is_never_decoded(tmp_path, frames, run_async):
    async def send_three_frames():
        with open_table_with_camera(tmp_path) as table:
            process_frame = table.attachments["camera"].process_frame
            return await asyncio.gather(*map(process_frame, (frames[0], b"would be refused", frames[1])))

    assert len(run_async(send_three_frames())) == 3


def test_a_disconnected_camera_is_stopped(tmp_path, run_async, monkeypatch):
    monkeypatch.setattr("companion_api.hands_free.camera.DISCONNECTED_TIMEOUT_SECONDS", 0.1)

    async def wait_without_frames():
        with open_table_with_camera(tmp_path) as table:
            await asyncio.sleep(0.8)
            return "camera" in table.attachments

    assert run_async(wait_without_frames()) is False


def test_frames_ticks_and_answers_are_decoded_outside_the_event_loop(tmp_path, run_async, monkeypatch):
    decode_tracks, threads = WarDecoder.decode_tracks, set()

    def record_thread(tracker, **options):
        threads.add(threading.current_thread())
        decode_tracks(tracker, **options)

    async def wait_until(condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.05)

    async def answer_question():
        with open_table_with_camera(tmp_path) as table:
            for _ in range(12):
                await table.attachments["camera"].process_frame(encode_jpeg(np.zeros((9, 9, 3), np.uint8)))
                await asyncio.sleep(0.05)
            await wait_until(lambda: table.question)
            table.answer_question(table.question.id, table.question.answers.index("Q♣"))
            await wait_until(lambda: table.state.war.table == (Card("6H"), Card("QC")))
            return threading.current_thread()

    async def observe_ambiguous_card(lookout, time, frame):
        doubt = Doubt((Card("QS"), Card("QC")), (0.55, 0.45), create_corners(RIGHT))
        return [Look(time, (Sighting(Card("6H"), 0.999, create_corners(LEFT)),), (doubt,))]

    monkeypatch.setattr(WarDecoder, "decode_tracks", record_thread)
    monkeypatch.setattr(Lookout, "see_async", observe_ambiguous_card)
    assert run_async(answer_question()) not in threads
    assert threads


@pytest.mark.parametrize(("chapter", "status"), [(1, 200), (3, 403)])
def test_the_diagnostic_log_outlasts_its_camera_and_is_sealed_by_fog_of_war(laptop, frames, chapter, status):
    path = f"/tables/{TableClient.open_campaign(laptop, chapter=chapter).id}"
    assert laptop.get(f"{path}/camera-log").status_code == {200: 404}.get(status, status)
    laptop.post(f"{path}/cameras/one/frames", content=frames[1]).raise_for_status()
    laptop.delete(f"{path}/cameras/one")
    assert laptop.get(f"{path}/camera-log").status_code == status


def test_a_table_remembers_its_decks_letters_from_one_photo_to_the_next(laptop):
    path = f"{TableClient.open_campaign(laptop).path}/photo"
    readings = [
        laptop.post(path, content=encode_jpeg(draw_row([code]))).json() for code in ("VH", "RS", "VH")
    ]
    assert [reading["cards"] for reading in readings] == [[], ["KS"], ["JH"]]
