"""Runs `vision_workloads` in the Web Worker of a built standalone app."""

import base64
import inspect
import pickle
from collections.abc import Callable, Coroutine
from typing import Any

from playwright.sync_api import Page

from benchmarks import vision_workloads
from benchmarks.support.static_site import StaticSite

_PYTHON_ENTRY_POINT = """
import base64, pickle
from scanner.backend import set_backend
from scanner.browser.backend import BrowserBackend

set_backend(BrowserBackend(vision))

async def run_workload(name, encoded_arguments):
    try:
        result = await globals()[name](*pickle.loads(base64.b64decode(encoded_arguments)))
    except Exception as error:
        if not type(error).__module__.startswith("attrition_tabletop"):
            raise
        result = error
    return base64.b64encode(pickle.dumps(result)).decode()
"""
_START_SCRIPT = """async (source) => {
    while (!self.runtime) await new Promise((done) => setTimeout(done, 50));
    self.vision = await runtime.loadVision();
    runtime.pyodide.globals.set("vision", vision);
    runtime.pyodide.runPython(source);
    self.runWorkload = runtime.pyodide.globals.get("run_workload");
}"""


class BrowserScanner:
    """Opens the app in `page`. Scripts that `worker` evaluates can use `runtime` and `vision`."""

    def __init__(self, page: Page, site: StaticSite) -> None:
        with page.expect_worker() as event:
            page.goto(site.url)
        self.worker = event.value
        self.worker.evaluate(_START_SCRIPT, inspect.getsource(vision_workloads) + _PYTHON_ENTRY_POINT)

    def run[Result](self, workload: Callable[..., Coroutine[Any, Any, Result]], *arguments: object) -> Result:
        """Call a function of `vision_workloads`. An error of this project is raised again here."""
        call = workload.__name__, base64.b64encode(pickle.dumps(arguments)).decode()
        result: Result = pickle.loads(
            base64.b64decode(self.worker.evaluate("(call) => runWorkload(...call)", call))
        )
        if isinstance(result, Exception):
            raise result
        return result
