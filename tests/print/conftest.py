import pytest
from click.testing import CliRunner

from attrition_tabletop.cli import main
from print.kit import render_kit
from print.options import CardOptions


@pytest.fixture(autouse=True)
def isolate_config(tmp_path, monkeypatch):
    """Keep the tests from reading or writing the developer's saved printer offset."""
    monkeypatch.setenv("ATTRITION_CONFIG", str(tmp_path / "config"))


@pytest.fixture
def run_print(tmp_path, monkeypatch):
    """Return a function that runs `attrition print ...` in an empty directory."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["print", *arguments], catch_exceptions=False)


@pytest.fixture(scope="session", params=["a4", "letter"])
def paper(request):
    return request.param


@pytest.fixture(scope="session")
def kit(paper):
    return render_kit(CardOptions(paper))
