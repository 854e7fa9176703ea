"""The browser host, on a page store in memory."""

import asyncio
import json

from companion_api.browser.host import BrowserHost, BrowserRequest


class MemoryPageStore:
    def __init__(self):
        self.pages = {}

    async def load_file(self):
        return b"".join(self.pages[index] for index in sorted(self.pages))

    async def save_pages(self, pages, page_count):
        await asyncio.sleep(0)
        self.pages |= pages

    async def is_stale(self):
        return False


def send_request(run_async, directory, target, body=None):
    """Return the status, the body, and what was saved when the response began."""
    store, messages = MemoryPageStore(), []

    async def record_message(message):
        messages.append(message | {"saved": await store.load_file()})

    request = BrowserRequest("POST", target, "application/json", json.dumps(body).encode())
    run_async(BrowserHost(store, directory).handle_request(request, record_message))
    return messages[0]["status"], json.loads(messages[1]["body"]), messages[0]["saved"]


def test_change_is_saved_before_the_response_begins(run_async, tmp_path):
    status, _, saved = send_request(run_async, tmp_path / "data", "/api/profiles", {"name": "Philippa"})
    assert (status, b"Philippa" in saved) == (200, True)


def test_replacing_the_secret_is_refused(run_async, tmp_path):
    status, body, _ = send_request(run_async, tmp_path / "data", "/api/secret")
    assert (status, "has no join link" in body["detail"]) == (501, True)
