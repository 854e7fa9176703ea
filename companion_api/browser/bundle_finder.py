"""An import hook that fetches a Python bundle when one of its modules is first imported."""

from collections.abc import Callable, Mapping, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder


class BundleFinder:
    """Belongs at the end of `sys.meta_path`, which a module reaches only if it is not installed."""

    def __init__(self, bundles_by_module: Mapping[str, str], install_bundle: Callable[[str], None]) -> None:
        self._bundles_by_module, self._install_bundle = bundles_by_module, install_bundle

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in self._bundles_by_module:
            return None
        self._install_bundle(self._bundles_by_module[name])
        invalidate_caches()
        return PathFinder.find_spec(name, path)
