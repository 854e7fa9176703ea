"""The documentation's Python examples, links and coverage of CLI options."""

import doctest
import re
import runpy
import subprocess
import sys

import pytest

from tests.docs.documentation import (
    PAGE_PATHS,
    REPOSITORY_ROOT,
    find_code_blocks,
    get_help_example,
    walk_commands,
)


def parametrize_pages(predicate=bool):
    return pytest.mark.parametrize(
        "page_path", list(filter(predicate, PAGE_PATHS)), ids=lambda page_path: page_path.name
    )


@parametrize_pages(lambda page_path: find_code_blocks(page_path, "python", "pycon"))
def test_python_blocks_run_unmodified(page_path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.jpg").write_bytes((REPOSITORY_ROOT / "examples" / "table.jpg").read_bytes())
    namespace = {"__name__": "manual"}
    for code in find_code_blocks(page_path, "python", "pycon"):
        if code.startswith(">>>"):
            doctest_case = doctest.DocTestParser().get_doctest(code, namespace, page_path.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(doctest_case, clear_globs=False).failed
            namespace = doctest_case.globs
        else:
            exec(code, namespace)


@pytest.mark.parametrize("name", ["print_samples", "print_your_own_cards", "zones_balance"])
def test_example_script_produces_output(name, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(REPOSITORY_ROOT / "examples" / f"{name}.py", run_name="__main__")
    assert capsys.readouterr().out or list(tmp_path.rglob("*.pdf"))


@parametrize_pages()
def test_relative_links_point_to_existing_files(page_path):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page_path.read_text("utf-8"))
    assert [target for target in targets if not (page_path.parent / target).exists()] == []


def test_commands_have_help_examples_and_documented_options():
    documentation = "".join(page_path.read_text("utf-8") for page_path in PAGE_PATHS)
    for name, command in walk_commands():
        assert get_help_example(command), name
        for option in command.params:
            flags = [flag for flag in option.opts if flag.startswith("-")]
            assert not flags or any(flag in documentation for flag in flags), (name, flags)


def test_help_imports_no_slow_dependencies():
    script = "import sys; from attrition_tabletop.cli import main; "
    script += "main(['-h'], standalone_mode=False); print(*sys.modules)"
    loaded_modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"cv2", "numpy", "reportlab", "fastapi"}.intersection(loaded_modules)
