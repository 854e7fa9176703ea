"""`attrition build-app` names what is missing, and destroys nothing."""

from click.testing import CliRunner

from attrition_tabletop.cli import main


def test_missing_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(main, ["build-app", "-o", str(tmp_path / "site")])
    assert (result.exit_code, "Install Node.js 26" in result.output) == (1, True)
    assert not (tmp_path / "site").exists()


def test_directory_with_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = CliRunner().invoke(main, ["build-app", "-o", str(tmp_path)])
    assert (result.exit_code, "Choose an empty directory" in result.output) == (1, True)
    assert (tmp_path / "index.html").read_text() == "mine"
