"""Features whose libraries are fetched on first import, offline in the built app."""

import base64
import json
from itertools import count

from benchmarks.support.static_site import start_campaign
from tests.companion_api.page.features.print.test_print_screen import COUNT_COLOURED_PIXELS
from tests.companion_api.standalone.test_engines import WAR_MOVES
from tests.support.page_actions import download_file, enter_moves, navigate_to
from tests.support.pdf_reading import extract_all_text
from tests.support.standalone import go_offline

EXPOSE_WORKER = """window.Worker = class extends Worker {
    constructor(...parameters) {
        super(...parameters);
        window.pythonWorker ??= this;
    }
};"""
SEND_REQUEST = """([id, method, target, text]) => new Promise((resolve) => {
    const parts = [];
    pythonWorker.addEventListener("message", async ({ data }) => {
        if (data.id !== id) return;
        if (data.type === "part") return parts.push(data);
        const body = await new Blob(parts.map((part) => part.body ?? "")).bytes();
        resolve([parts[0].status, body.toBase64()]);
    });
    const body = new TextEncoder().encode(text).buffer;
    pythonWorker.postMessage({ type: "request", id, method, target, contentType: "application/json", body });
})"""
# The page's own ids are positive.
REQUEST_IDS = count(-1, -1)


def send_request(page, method, path, text=""):
    status, body = page.evaluate(SEND_REQUEST, [next(REQUEST_IDS), method, f"/api{path}", text])
    assert status < 300, (path, base64.b64decode(body))
    return base64.b64decode(body)


def test_review_club_sheets_and_printing_work_offline(open_app, standalone_site):
    page = open_app(None)
    page.add_init_script(EXPOSE_WORKER)
    page.goto(standalone_site.url)
    go_offline(page, standalone_site)
    start_campaign(page)
    enter_moves(page, WAR_MOVES)
    table_id = page.url.rpartition("/")[2]
    assert json.loads(send_request(page, "POST", f"/tables/{table_id}/reviews/1", "{}"))

    names = json.loads(send_request(page, "POST", "/player-list", "Name\nAna\nBen\nZoë\nDov\n"))
    setup = {"name": "Friday", "format": "swiss", "players": ["Ana", "Ben", "Zoë", "Dov"]}
    path = "/tournaments/" + json.loads(send_request(page, "POST", "/tournaments", json.dumps(setup)))["id"]
    assert "Zoë" in str(names)
    for _ in range(2):
        send_request(page, "POST", f"{path}/rounds")
        for match in json.loads(send_request(page, "GET", path))["rounds"][-1]["matches"]:
            result = json.dumps({"winner": match["players"][0], "margin": 3})
            send_request(page, "PUT", f"{path}/matches/{match['id']}/result", result)
    assert "Zoë" in extract_all_text(send_request(page, "GET", f"{path}/standings.pdf"))
    assert "Zoë" in str(json.loads(send_request(page, "GET", "/ratings")))

    navigate_to(page, "/print")
    page.get_by_label("Only these cards").fill("QH")
    page.get_by_text("Up to date.").wait_for()
    page.locator(".pdf-preview[aria-busy=false]").first.wait_for()
    assert page.get_by_role("img", name="A page of the file").evaluate(COUNT_COLOURED_PIXELS) > 100
    assert download_file(page, "Download").read_bytes().startswith(b"%PDF")
