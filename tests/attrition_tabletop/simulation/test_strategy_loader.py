import pytest

from attrition_tabletop import InputError, simulate
from tests.attrition_tabletop.cli.commands import run_simulate


@pytest.mark.parametrize("return_value", [None, 40, "yes"])
def test_invalid_return_value_error_names_the_function(return_value):
    def custom_strategy(situation):
        return return_value

    with pytest.raises(
        InputError, match=f"custom_strategy returned {return_value!r}, not True, False or a chance"
    ):
        simulate(custom_strategy, "marcel", 5)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def strategy(s):\n    return s.hand", "mine.py: line 2: AttributeError"),
        ("def strategy(s):\n    pass", "returned None"),
        ("def strategy(s)", "SyntaxError"),
        ("def other(s): ...", "no function strategy"),
    ],
)
def test_faulty_strategy_file_prints_one_line_error(tmp_path, source, message):
    (file := tmp_path / "mine.py").write_text(source)
    (line,) = run_simulate("--red", file).stderr.splitlines()
    assert message in line


def test_strategy_traceback_is_logged(tmp_path, caplog):
    (file := tmp_path / "mine.py").write_text("def strategy(s):\n    return s.hand")
    caplog.set_level("DEBUG", "attrition_tabletop")
    with pytest.raises(InputError) as raised:
        simulate(str(file), "marcel", 1)
    assert (raised.value.code, raised.value.line_number) == ("strategy_failed", 2)
    assert "return s.hand" in caplog.text
