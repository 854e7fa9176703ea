import os
import re
import subprocess
import sys

from tests.support.pdf_reading import (
    load_pages,
    measure_margin,
)


def test_kit_is_identical_across_processes_and_under_3_mb(kit, paper, tmp_path):
    command = [sys.executable, "-m", "attrition_tabletop", "print", "kit", "--paper", paper]
    command += ["-o", tmp_path / "kit"]
    subprocess.run(command, check=True, capture_output=True, env={**os.environ, "PYTHONHASHSEED": "7"})
    assert {path.name: path.read_bytes() for path in (tmp_path / "kit").iterdir()} == kit
    assert sum(map(len, kit.values())) < 3_000_000


def test_kit_embeds_every_font(kit):
    for pdf in kit.values():
        assert len(re.findall(rb"/BaseFont", pdf)) == len(re.findall(rb"/FontFile2", pdf)) > 0


def test_kit_keeps_a_5_mm_margin(kit):
    for name, pdf in kit.items():
        for number, page in enumerate(load_pages(pdf), 1):
            assert measure_margin(page, 3) >= 5, (name, number)
