"""Compiles Python to bytecode in advance. In a browser, compiling source is most of Python's start time."""

import io
import marshal
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

# The header of a hash-based .pyc file that is not checked against its source (PEP 552).
PYC_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
# The larger standard modules that the app never imports: terminals, processes, mail, tests and debuggers.
OMITTED_STANDARD_MODULES = frozenset(
    """
    _pydatetime _pyio _pyrepl bdb cProfile compileall doctest ftplib imaplib mailbox modulefinder
    multiprocessing optparse pdb pickletools poplib profile pstats pyclbr smtplib tabnanny trace unittest wave
    wsgiref xmlrpc
    """.split()  # noqa: SIM905
)


def compile_module(source: bytes, name: str, is_optimized: bool) -> bytes:
    """Return the content of a .pyc file. With `is_optimized`, it has no docstrings or assertions."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=2 if is_optimized else 0)
    return PYC_HEADER + marshal.dumps(code)


def compile_standard_library(path: Path) -> bytes:
    """Return Pyodide's `python_stdlib.zip` with bytecode in place of its source."""
    output = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(output, "w") as target:
        for name in source.namelist():
            if name.partition("/")[0].removesuffix(".py") in OMITTED_STANDARD_MODULES:
                continue
            content = source.read(name)
            if name.endswith(".py"):
                name, content = f"{name}c", compile_module(content, name, is_optimized=True)
            # A `ZipInfo` has a fixed date, so the same input gives the same bytes.
            target.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()
