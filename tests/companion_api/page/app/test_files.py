"""The built page: how its files are served, and how few of them a screen loads."""

import mimetypes
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.support.table_client import TableClient
from companion_api.desktop.frontend import STATIC_DIRECTORY, mount_page
from tests.support.page_actions import get_button

ORIGIN = "http://127.0.0.1"
SUBPATH = "/games/attrition/"
MEDIA_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}
TEXT_FILES = sorted(file for file in STATIC_DIRECTORY.iterdir() if file.suffix in MEDIA_TYPES)
LIST_RESOURCES = (
    "performance.getEntriesByType('resource').map((entry) => [entry.name, entry.encodedBodySize])"
)


def test_each_file_is_compressed_and_revalidated_by_its_etag(laptop):
    for file in TEXT_FILES:
        response = laptop.get(f"{ORIGIN}/{file.name}")
        assert response.content == file.read_bytes()
        assert response.headers["cache-control"] == "no-cache"
        assert "default-src 'self'" in response.headers["content-security-policy"]
        assert response.headers.get("content-encoding") == "gzip" or len(response.content) < 500
        revalidation = laptop.get(response.url, headers={"If-None-Match": response.headers["etag"]})
        assert (revalidation.status_code, revalidation.content) == (304, b"")


def test_media_types_override_the_windows_registry(laptop):
    for suffix in MEDIA_TYPES:
        mimetypes.add_type("text/plain", suffix)
    mount_page(laptop.app)
    for file in TEXT_FILES:
        assert (
            laptop.get(f"{ORIGIN}/{file.name}").headers["content-type"].startswith(MEDIA_TYPES[file.suffix])
        )


@pytest.mark.parametrize(
    ("method", "path", "expected_status"),
    [("GET", "/api/secret", 405), ("PUT", "/api/tables", 405), ("GET", "/api/missing", 404)],
)
def test_api_errors_are_not_replaced_by_the_page(laptop, method, path, expected_status):
    response = laptop.request(method, ORIGIN + path, headers={"Accept": "text/html"})
    assert response.status_code == expected_status
    assert response.json()["detail"]


@pytest.mark.parametrize(
    ("is_table", "expected_count", "max_bytes"),
    [(False, 2, 26_500), (True, 9, 51_000)],
    ids=["home", "table"],
)
def test_scripts_and_style_sheets_stay_within_budget(
    shared_server, open_page, is_table, expected_count, max_bytes
):
    page = open_page(
        shared_server, f"/t/{TableClient.open_campaign(shared_server.laptop).id}" if is_table else "/"
    )
    expect(get_button(page, "Undo" if is_table else "Invite another phone")).to_be_visible()
    sizes = [size for url, size in page.evaluate(LIST_RESOURCES) if url.endswith((".js", ".css"))]
    assert len(sizes) == expected_count
    assert 0 < sum(sizes) <= max_bytes


def test_page_requests_stay_under_its_subpath(shared_server, open_page):
    table_id = TableClient.open_campaign(shared_server.laptop).play_moves("6H").id
    page = open_page(shared_server, is_laptop=True)
    base_url = urljoin(page.url, SUBPATH)
    page.goto("about:blank")
    requested_urls = []
    page.on("request", lambda request: requested_urls.append(request.url))

    def strip_subpath(route):
        url = route.request.url.replace(SUBPATH, "/")
        # `fetch` cannot relay the event stream, and `continue_` would change a module's base URL.
        if "/api/" in url:
            route.continue_(url=url)
        else:
            route.fulfill(response=route.fetch(url=url))

    page.route(f"{base_url}**", strip_subpath)
    page.goto(f"{base_url}#/t/{table_id}?key={shared_server.secret}")
    expect(get_button(page, "Undo")).to_be_enabled()
    expect(page.locator(".facing img")).to_have_js_property("complete", True)
    assert f"{base_url}art/suits/C.svg" in requested_urls
    assert [url for url in requested_urls if not urlsplit(url).path.startswith(SUBPATH)] == []
    page.unroute_all(behavior="ignoreErrors")
