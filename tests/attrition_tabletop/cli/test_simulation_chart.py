import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from tests.attrition_tabletop.cli.commands import run_simulate
from tests.support.pdf_reading import extract_all_text


@pytest.mark.parametrize("match", [["--red", "edmund"], ["--round-robin"]])
def test_chart_file_contains_table_rates_in_each_format(tmp_path, match):
    for name in ("chart.svg", "chart.pdf", "chart.PNG"):
        table = run_simulate("--wars", 20, *match, "--chart", tmp_path / name).stdout
    assert "█" not in table
    (*_, row) = (line for line in table.splitlines() if "edmund" in line and " to " in line)
    rate = re.search(r"[\d.]+ %", row)[0]
    assert rate in "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert rate in extract_all_text((tmp_path / "chart.pdf").read_bytes())
    with Image.open(tmp_path / "chart.PNG", formats=["PNG"]) as image:
        assert len(image.getcolors(1 << 24)) > 3


def test_chart_keeps_strategy_name_as_text(tmp_path):
    (file := tmp_path / "R&D $x$ (Ж).py").write_text("def strategy(s): return 0")
    run_simulate("--wars", 5, "--red", file, "--chart", tmp_path / "chart.svg")
    assert "R&D $x$ (Ж).py" in "".join(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())


@pytest.mark.filterwarnings("error:Glyph")
def test_chart_draws_other_scripts_and_replaces_missing_glyphs(tmp_path, caplog):
    (file := tmp_path / "戦略 전략 Ж\u0378.py").write_text("def strategy(s): return 0")
    result = run_simulate("--wars", 5, "--red", file, "--chart", tmp_path / "chart.pdf")
    assert result.exit_code == 0, result.exception
    assert "戦略 전략 Ж?.py" in extract_all_text((tmp_path / "chart.pdf").read_bytes())
    assert not [message for message in caplog.messages if "findfont" in message]


@pytest.mark.parametrize(
    "arguments",
    [["--wars", 1], ["--campaigns", 1], ["--entrant", "marcel", "--entrant", "edmund", "--wars", 1]],
)
def test_chart_accepts_a_single_game(tmp_path, arguments):
    assert run_simulate(*arguments, "--chart", tmp_path / "chart.svg").exit_code == 0
    assert "100.0 %" in (tmp_path / "chart.svg").read_text("utf-8")
