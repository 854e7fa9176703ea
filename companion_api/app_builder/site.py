"""Assembles the static site."""

import hashlib
import html
import json
import tempfile
from compression import zstd
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.metadata import version
from pathlib import Path

from attrition_tabletop.errors import InputError
from companion_api.app_builder.assets import render_art, render_downloads
from companion_api.app_builder.bundles import (
    Files,
    create_archive,
    group_into_bundles,
    map_modules_to_bundles,
)
from companion_api.app_builder.downloads import download_python_packages
from companion_api.app_builder.runtimes import build_runtimes
from companion_api.desktop.frontend import STATIC_DIRECTORY
from companion_api.http.request_guard import CONTENT_SECURITY_POLICY
from companion_api.pdf_renderer import ReportLabRenderer

# Level 17 makes onnxruntime 8 % smaller, and takes eight times as long.
COMPRESSION_LEVEL = 12
FILE_LIST_NAME = "attrition-files.json"
SERVICE_WORKER_NAME = "standalone-service-worker.js"
# The names of the files in these directories change with their content.
IMMUTABLE_DIRECTORIES = ("python/", "runtimes/")


def build_site(output_directory: Path) -> int:
    """Write the site and return its size in bytes. A failed build leaves `output_directory` unchanged."""
    earlier_names = _list_earlier_files(output_directory)
    files = _collect_files()
    files[FILE_LIST_NAME] = json.dumps(sorted(files)).encode()
    for path in output_directory.rglob("*"):
        if path.relative_to(output_directory).as_posix() in earlier_names:
            path.unlink()
    for name, content in files.items():
        (output_directory / name).parent.mkdir(parents=True, exist_ok=True)
        (output_directory / name).write_bytes(content)
    return sum(map(len, files.values()))


def _list_earlier_files(directory: Path) -> set[str]:
    """Return the names of the files that an earlier build wrote. The user's own, such as CNAME, are kept."""
    if (directory / FILE_LIST_NAME).exists():
        return set(json.loads((directory / FILE_LIST_NAME).read_bytes()))
    if any(directory.glob("[!.]*")):
        raise InputError(
            f"{directory}: it has files that build-app did not write. Choose an empty directory."
        )
    return set()


def _collect_files() -> Files:
    paths = filter(Path.is_file, STATIC_DIRECTORY.rglob("*"))
    files = {path.relative_to(STATIC_DIRECTORY).as_posix(): path.read_bytes() for path in paths}
    manifest: dict[str, dict[str, str]] = {"runtimes": {}, "bundles": {}, "downloads": {}}
    with tempfile.TemporaryDirectory() as temporary_name:
        for runtime, runtime_files in build_runtimes(Path(temporary_name)).items():
            directory = f"runtimes/{runtime}-{_hash_content(b''.join(runtime_files.values()))}"
            manifest["runtimes"][runtime] = directory
            files |= {f"{directory}/{name}": content for name, content in runtime_files.items()}
        download_python_packages(dependency_directory := Path(temporary_name, "site-packages"))
        bundles = group_into_bundles(dependency_directory, version("attrition-tabletop"))
    manifest["modules"] = map_modules_to_bundles(bundles)
    for bundle, content in zip(bundles, map(create_archive, bundles.values()), strict=True):
        manifest["bundles"][bundle] = name = f"python/{bundle}-{_hash_content(content)}.zst"
        files[name] = content
    renderer = ReportLabRenderer(is_calibrated=False)
    files |= render_art(renderer)
    for api_path, file_name, content in render_downloads(renderer):
        manifest["downloads"][api_path] = name = f"downloads/{_hash_content(content)}/{file_name}.zst"
        files[name] = content
    files |= _compress_files({name: content for name, content in files.items() if name.endswith(".zst")})
    files["index.html"] = _add_metadata(files["index.html"].decode(), manifest).encode()
    files[SERVICE_WORKER_NAME] = _list_precache_entries(files) + files[SERVICE_WORKER_NAME]
    # GitHub Pages would otherwise process the site with Jekyll.
    return files | {".nojekyll": b""}


def _compress_files(files: Files) -> Files:
    """Zstandard is much smaller than a host's gzip, and the worker's Python can decompress it."""
    with ThreadPoolExecutor() as executor:
        contents = executor.map(partial(zstd.compress, level=COMPRESSION_LEVEL), files.values())
        return dict(zip(files, contents, strict=True))


def _add_metadata(index_html: str, manifest: object) -> str:
    metadata = (
        f'<meta name="attrition-standalone" content="{html.escape(json.dumps(manifest))}" />'
        f'<meta http-equiv="Content-Security-Policy" content="{CONTENT_SECURITY_POLICY}" />'
    )
    return index_html.replace("<title>", f"{metadata}<title>", 1)


def _list_precache_entries(files: Files) -> bytes:
    entries = [
        {"url": name, "revision": None if name.startswith(IMMUTABLE_DIRECTORIES) else _hash_content(content)}
        for name, content in sorted(files.items())
        if name != SERVICE_WORKER_NAME and not name.startswith("downloads/")
    ]
    return f"self.PRECACHE_ENTRIES = {json.dumps(entries)};\n".encode()


def _hash_content(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
