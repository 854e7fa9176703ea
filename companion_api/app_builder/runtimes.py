"""The site's WebAssembly runtimes: Pyodide, onnxruntime-web and OpenCV.js."""

import re
from pathlib import Path

from companion_api.app_builder.bundles import Files
from companion_api.app_builder.bytecode import compile_standard_library
from companion_api.app_builder.downloads import download_npm_packages

NPM_VERSIONS = {"pyodide": "314.0.8", "onnxruntime-web": "1.31.1", "@opencvjs/web": "5.0.0-release.2"}
# OpenCV.js has its WebAssembly in a string literal, of which a browser would keep several copies in memory.
EMBEDDED_WASM = re.compile(r"binaryDecode\('(\0asm.*?)'\)(?=}function getBinarySync)", re.DOTALL)


def build_runtimes(directory: Path) -> dict[str, Files]:
    """Return each runtime's files by name. A file named `.zst` is not compressed yet.

    `directory` is for temporary files.
    """
    download_npm_packages(directory, NPM_VERSIONS)
    pyodide, onnxruntime, opencv = (directory / "node_modules" / name for name in NPM_VERSIONS)
    return {
        "pyodide": {"python_stdlib.zip": compile_standard_library(pyodide / "python_stdlib.zip")}
        | _read_files(pyodide, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"),
        "onnxruntime": {"module.wasm.zst": (onnxruntime / "dist/ort-wasm-simd-threaded.wasm").read_bytes()}
        | _read_files(onnxruntime, "dist/ort.wasm.min.mjs", "dist/ort-wasm-simd-threaded.mjs"),
        "opencv": _split_opencv(opencv / "lib/opencv_js.js") | _read_files(opencv, "LICENSE"),
    }


def _read_files(package_directory: Path, *names: str) -> Files:
    """Also read package.json, which names the licence."""
    return {Path(name).name: (package_directory / name).read_bytes() for name in (*names, "package.json")}


def _split_opencv(path: Path) -> Files:
    before, literal, after = EMBEDDED_WASM.split(path.read_bytes().decode())
    return {
        "opencv.js": f"{before}Module.wasmBinary{after}".encode(),
        "module.wasm.zst": literal.encode("latin-1").decode("unicode_escape").encode("latin-1"),
    }
