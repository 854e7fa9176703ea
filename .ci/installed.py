"""Smoke test of a clean installation: prints the kit, scans a sheet and serves the page."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pypdfium2

import companion_api

ATTRITION = Path(sys.executable).with_name("attrition")

subprocess.run([ATTRITION, "print", "kit", "-o", "kit"], check=True)
subprocess.run([ATTRITION, "print", "zones", "-o", "zones.pdf"], check=True)
subprocess.run([ATTRITION, "print", "deck", "--only", "QS,7H", "-o", "two.pdf"], check=True)
pypdfium2.PdfDocument("two.pdf")[0].render(scale=2).to_pil().save("sheet.png")
scan_result = json.loads(subprocess.check_output([ATTRITION, "scan", "--json", "sheet.png"]))
assert sorted(detection["card"] for detection in scan_result["cards"]) == ["7H", "QS"], scan_result

package_directory = Path(companion_api.__file__).parent
assert not (package_directory / "page").exists(), "The wheel contains the page's sources."
assert (package_directory / "static/licenses/preact.txt").exists(), "The wheel lacks the page's licences."

serve_command = [ATTRITION, "serve", "--host", "127.0.0.1", "--port", "0", "--data", "data"]
with subprocess.Popen(serve_command, stdout=subprocess.PIPE, encoding="utf-8") as server:
    try:
        links = (re.search(r"(http://127\.0\.0\.1:\d+)/\S*key=(\S+)", line) for line in server.stdout)
        origin, key = next(filter(None, links)).groups()
        open_url = build_opener(ProxyHandler({})).open
        bundle_paths = re.findall(r'"\.(/[\w-]+\.(?:js|css))"', open_url(origin).read().decode())
        assert bundle_paths, "index.html links to no script or style sheet."
        for path in (*bundle_paths, "/api/tables"):
            assert open_url(Request(origin + path, headers={"Authorization": f"Bearer {key}"})).read(), path
    finally:
        server.terminate()
print("The installed wheel prints, scans and serves.")
