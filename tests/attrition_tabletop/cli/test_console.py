import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from attrition_tabletop.cli import console, main


@pytest.mark.parametrize("code_page", ["cp1252", "cp437"])
def test_output_is_utf_8_in_any_code_page(tmp_path, code_page):
    (tmp_path / "Жанна.war").write_text("KH 10S", "utf-8")
    (tmp_path / "bad.war").write_text("1♥ 10S", "utf-8")
    command = [sys.executable, "-m", "attrition_tabletop", "replay", *sorted(tmp_path.iterdir())]
    environment = {**os.environ, "PYTHONIOENCODING": code_page}
    result = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment)
    assert "Жанна.war" in result.stdout
    assert "'1♥' is not a card" in result.stderr


def test_redirected_windows_output_is_ascii(tmp_path, monkeypatch):
    monkeypatch.setattr(console, "_is_redirected_on_windows", lambda: True)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "friday.war").write_text("KH 10S\n6C QD")
    chronicle_text = CliRunner().invoke(main, ["replay", "--math", "friday.war"]).stdout
    chart = CliRunner().invoke(main, ["simulate", "--wars", "20", "--chart"]).stdout
    assert "KH beats 10S" in chronicle_text
    assert "###" in chart
    assert (chronicle_text + chart).isascii()
