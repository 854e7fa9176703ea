"""Packs the Python code into bundles. All but `core` are fetched when one of their modules is imported."""

import json
from collections import defaultdict
from collections.abc import Iterator
from importlib import metadata
from importlib.util import find_spec
from itertools import chain
from pathlib import Path, PurePosixPath

from companion_api.app_builder.bytecode import compile_module
from companion_api.app_builder.fonts import reduce_font

type Files = dict[str, bytes]

# anyio reads these files' source to defer its imports, some of which fail in Pyodide.
SOURCE_FILES = ("anyio/__init__.py", "anyio/abc/__init__.py")
PROJECT_PACKAGES = ("attrition_tabletop", "companion_api", "print", "scanner")
# These are not installed for Pyodide. Their data and pure-Python parts are copied from this host.
COPIED_DISTRIBUTIONS = ("manimgx-fonts-cjk", "python-bidi", "reportlab")
# Empty modules in place of Pillow, which only raster pictures need, and of python-bidi's native part.
# They are not compiled, so a library that only tries to import Pillow does not fetch their bundle.
PLACEHOLDER_FILES = ("PIL/__init__.py", "PIL/Image.py", "PIL/ImageOps.py", "bidi/__init__.py")
# The first pattern that matches a file's path selects its bundle. None omits the file; the default is `core`.
BUNDLE_PATTERNS: dict[str, str | None] = {
    "**/__pycache__/**": None,
    "**/tests/**": None,
    "**/*.pyi": None,
    "bin/**": None,
    "*.dist-info/**/LICEN[CS]E*": "core",
    "*.dist-info/**": None,
    "companion_api/app_builder/**": None,
    "companion_api/desktop/**": None,
    "companion_api/page/**": None,
    "companion_api/static/**": None,
    "attrition_tabletop/cli/**": None,
    "print/cli/**": None,
    "scanner/commands/**": None,
    "scanner/native/**": None,
    "click/**": None,
    "../**": None,
    "bidi/algorithm.py": "pdf",
    "bidi/mirror.py": "pdf",
    "bidi/**": None,
    "reportlab/fonts/**": None,
    "reportlab/graphics/**": None,
    "**/*Italic[[]*": None,
    "**/AlegreyaSans-*[tnmd]Italic.ttf": None,
    "**/AlegreyaSans-[TLME]*.ttf": None,
    "fontpkg*/*.py": "core",
    "fontpkg*/**": "pdf",
    "manimgx_fonts*/**": "fonts",
    "print/__init__.py": "core",
    "print/choices.py": "core",
    "print/jobs.py": "core",
    "print/**": "pdf",
    "reportlab/**": "pdf",
    "svg/**": "pdf",
    "uharfbuzz/**": "pdf",
    "numpy/_core/include/**": None,
    "numpy/f2py/**": None,
    "numpy/fft/**": None,
    "numpy/polynomial/**": None,
    "numpy/random/**": None,
    "numpy/testing/**": None,
    "numpy/**/*.a": None,
    "numpy/*.pxd": None,
    "numpy/**": "numpy",
    "scanner/**": "vision",
    "pydantic/v1/**": None,
    "openskill/**": "ratings",
    "rustworkx/visualization/**": None,
    "rustworkx/**": "pairing",
    "chardet/**": "sheets",
    "et_xmlfile/**": "sheets",
    "openpyxl/**": "sheets",
}


def group_into_bundles(dependency_directory: Path, version: str) -> dict[str, Files]:
    """Return each bundle's files by their paths in `site-packages`."""
    project_metadata = f"Metadata-Version: 2.1\nName: attrition-tabletop\nVersion: {version}\n".encode()
    bundles = defaultdict(
        dict[str, bytes], core={f"attrition_tabletop-{version}.dist-info/METADATA": project_metadata}
    )
    bundles["pdf"] = dict.fromkeys(PLACEHOLDER_FILES, b"")
    for name, path in _list_files(dependency_directory):
        bundle = next(
            (bundle for pattern, bundle in BUNDLE_PATTERNS.items() if name.full_match(pattern)), "core"
        )
        if bundle and name.suffix == ".py" and str(name) not in SOURCE_FILES:
            is_optimized = name.parts[0] not in PROJECT_PACKAGES
            bundles[bundle][f"{name}c"] = compile_module(path.read_bytes(), str(name), is_optimized)
        elif bundle and name.full_match("manimgx_fonts*/Noto*"):
            bundles[bundle][str(name)] = reduce_font(path)
        elif bundle:
            bundles[bundle][str(name)] = path.read_bytes()
    return bundles


def map_modules_to_bundles(bundles: dict[str, Files]) -> dict[str, str]:
    """Return the bundle of each module that is neither in `core` nor in the same bundle as its parent."""
    modules = {
        name.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."): bundle
        for bundle, files in bundles.items()
        for name in sorted(files)
        if name.endswith(".pyc")
    }
    return {
        module: bundle
        for module, bundle in sorted(modules.items())
        if bundle not in ("core", modules.get(module.rpartition(".")[0]))
    }


def create_archive(files: Files) -> bytes:
    """Return a line of JSON with each file's path and size, followed by the files' contents.

    Pyodide would unpack a tar or ZIP file in Python, which takes several times as long.
    """
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return b"".join([index, b"\n", *(files[name] for name in names)])


def _list_files(dependency_directory: Path) -> Iterator[tuple[PurePosixPath, Path]]:
    """Yield each file with its path in `site-packages`."""
    for file in chain.from_iterable(metadata.files(name) or () for name in COPIED_DISTRIBUTIONS):
        yield PurePosixPath(file), Path(file.locate())
    roots = [(dependency_directory, dependency_directory)]
    for spec in map(find_spec, PROJECT_PACKAGES):
        assert spec and spec.origin
        roots.append((Path(spec.origin).parent, Path(spec.origin).parents[1]))
    for root, base in roots:
        for path in filter(Path.is_file, root.rglob("*")):
            yield PurePosixPath(path.relative_to(base).as_posix()), path
