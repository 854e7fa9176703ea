import subprocess
import sys
from pathlib import Path

import attrition_tabletop


def test_every_exported_name_is_importable():
    assert all(getattr(attrition_tabletop, name) is not None for name in attrition_tabletop.__all__)


def test_package_import_loads_no_submodule():
    code = "import sys, attrition_tabletop; print([m for m in sys.modules if 'attrition_tabletop.' in m])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


EXAMPLES = Path(__file__).parents[2] / "examples"


def test_campaign_example_runs():
    output = subprocess.check_output(
        [sys.executable, "-X", "utf8", EXAMPLES / "play_a_campaign.py"], encoding="utf-8"
    )
    assert "War 3" in output
    assert "Hall of Valor" in output


def test_library_import_loads_no_process_pool_or_native_library():
    code = (
        "import sys; from attrition_tabletop import *; import attrition_tabletop.glyphs; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"multiprocessing", "concurrent", "matplotlib", "numpy", "uharfbuzz", "chardet"}.intersection(
        modules
    )
