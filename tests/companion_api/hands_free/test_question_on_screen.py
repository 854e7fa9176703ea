"""A question reaches a phone that is not the camera, and one tap there answers it."""

import time

from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from tests.scanner.videos import create_video, encode_jpeg


def test_an_illegal_challenge_is_shown_on_another_phone(server, open_page):
    seat = TableClient.open_campaign(server.laptop, chapter=2).apply_action(
        *[{"type": "spend_reserve", "side": "red"}] * 5
    )
    scenario, renderer = create_video("6H QS KD")
    page = open_page(server, f"/t/{seat.id}")
    for _, frame in renderer.render_frames(5, lambda timestamp: timestamp < scenario.plays[-1][2] + 0.75):
        server.phone.post(
            f"/tables/{seat.id}/cameras/one/frames", content=encode_jpeg(frame)
        ).raise_for_status()
        time.sleep(0.2)

    question = page.get_by_role("alert", name="Question")
    expect(question).to_contain_text("Red cannot challenge with no reserves left", timeout=20_000)
    question.get_by_role("button", name="Taken back").click()
    expect(question).to_have_count(0)
    assert server.laptop.get(f"{seat.path}/wars/1/record").text.endswith("6H QS\n")
