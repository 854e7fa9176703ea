"""The `attrition print` commands."""

import os
from pathlib import Path

import click
import pytest

from print.cli.commands import print_group
from print.deck import deck_pdf
from print.options import CardOptions, Offset
from print.output.offset_store import get_offset_path, load_offset
from tests.support.pdf_reading import decode_qr_codes, load_pages


@pytest.mark.parametrize("name", ["deck", "booklet", "orders", "quick-start", "box", "calibrate"])
def test_command_runs_with_defaults_and_its_help_has_an_example(run_print, name):
    result = run_print(name)
    (output_path,) = Path().glob("*.pdf")
    assert result.output.startswith(f"Wrote {output_path}")
    assert load_pages(output_path.read_bytes())
    assert f"attrition print {name}" in run_print(name, "--help").output


def test_manual_lists_every_command_and_option():
    manual = (Path(__file__).parents[3] / "docs" / "print.md").read_text(encoding="utf-8")
    for name, command in print_group.commands.items():
        assert f"attrition print {name}" in manual
        for option in command.params:
            assert option.opts[-1] in manual
            if isinstance(option.type, click.Choice) and not option.metavar:
                assert all(f"`{choice}`" in manual for choice in option.type.choices)


def test_options_accept_any_case_and_either_spelling(run_print):
    run_print(
        "deck", "--only", "qs", "--only", "7h", "--paper", "Letter", "--style", "four-color", "-o", "d/d.pdf"
    )
    assert Path("d/d.pdf").read_bytes() == deck_pdf(CardOptions("letter", style="four-colour"), "QS 7H")


@pytest.mark.parametrize(
    ("arguments", "expected_codes"),
    [
        (["--chapter", "IV", "--red", "Ana", "--black", " Ben "], ["attrition:1:4:LFT:QW5h:QmVu"]),
        (["--modifiers", "Fog of War + total-war"], ["attrition:1::FT::"]),
        (["--chapter", "1", "--modifiers", "reserves"], ["attrition:1:1:::", "attrition:1::L::"]),
    ],
)
def test_orders_command_accepts_chapters_and_modifiers(run_print, arguments, expected_codes):
    run_print("orders", "-o", "orders.pdf", *arguments)
    assert [
        code for page in load_pages(Path("orders.pdf").read_bytes()) for code in decode_qr_codes(page, 5)
    ] == expected_codes


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (["deck", "--only", "QS,1X"], "'1X' is not a card"),
        (["deck", "--only", ","], "no cards to print"),
        (["deck", "--only", "cards," * 30], "more than 1000 cards"),
        (["deck", "--bleed", "nan"], "the bleed must be from 0 to 3 mm"),
        (["deck", "--offset", "20,0"], "at most 8 mm"),
        (["deck", "--offset", "1,5,2"], "not two lengths"),
        (["deck", "--paper", "a3"], "'a3' is not one of"),
        (["orders", "--black", "x" * 61], "longer than 60 letters"),
        (["orders", "--modifiers", "fog,rain"], "'rain' is not reserves, fog or total"),
        (["orders", "--modifiers", "classic,fog"], "classic cannot be combined"),
        (["orders", "--modifiers", ""], "'' is not reserves"),
        (["orders", "--chapter", "5"], "'5' is not one of"),
        (["box", "--stack", "90"], "the stack must be from 8 to 44 mm"),
        (["calibrate", "--offset", "0,9"], "at most 8 mm"),
        (["kit", "--layout", "mpc"], "a kit has only PDFs"),
    ],
)
def test_failed_run_prints_one_error_line_and_keeps_the_existing_file(run_print, arguments, expected_message):
    Path("old.pdf").write_bytes(b"original")
    result = run_print(*arguments, "-o", "old.pdf")
    assert result.exit_code != 0
    assert expected_message in result.stderr
    assert result.stderr.count("\n") == 1
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("old.pdf", b"original")]


@pytest.fixture
def locked_pdfs(monkeypatch):
    """Simulate Windows, which cannot replace a writable file while a viewer has it open."""
    replace = Path.replace

    def replace_unless_pdf(source, target):
        if target.suffix == ".pdf":
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_pdf)


def test_locked_pdf_is_reported_and_unchanged(run_print, locked_pdfs):
    Path("box.pdf").write_bytes(b"old")
    assert "box.pdf: it is read-only, or open in another program" in run_print("box", "-o", "box.pdf").stderr
    assert [path.read_bytes() for path in Path().iterdir()] == [b"old"]


def test_offset_is_saved_when_the_calibration_pdf_is_locked(run_print, locked_pdfs):
    assert "make the kit or the deck again" in run_print("calibrate", "--offset", "1,2").stdout
    assert load_offset("long") == Offset(1, 2)


def test_reserved_device_name_is_rejected(run_print):
    if os.name == "posix":
        Path("nul.pdf").symlink_to(os.devnull)
    if not Path("nul.pdf").is_char_device():
        pytest.skip("from Windows 11 on, this is an ordinary name")
    assert "nul.pdf: the name is reserved for a device" in run_print("box", "-o", "nul.pdf").stderr


@pytest.mark.parametrize("command", ["zones", "deck", "kit"])
def test_existing_non_pdf_file_is_not_overwritten(run_print, command):
    Path("cards.csv").write_text("my cards")
    assert "cards.csv: it exists and is not a PDF" in run_print(command, "-o", "cards.csv").stderr
    assert Path("cards.csv").read_text() == "my cards"


def test_output_path_of_the_wrong_type_is_reported(run_print):
    Path("kit").mkdir()
    Path("old.pdf").touch()
    assert "kit: expected a file, but it is a directory" in run_print("box", "-o", "kit").stderr
    assert (
        "old.pdf: expected a directory, but it is a file" in run_print("box", "-o", "old.pdf/box.pdf").stderr
    )


def test_png_directory_with_stale_cards_is_rejected(run_print):
    Path("shop").mkdir()
    Path("shop/holiday.png").touch()
    for only in ("QS", "QS,7H"):
        assert run_print("deck", "--layout", "mpc", "--only", only, "-o", "shop").exit_code == 0
    before = sorted(Path("shop").iterdir())
    assert "is from another run" in run_print("deck", "--layout", "mpc", "--only", "7H", "-o", "shop").stderr
    assert sorted(Path("shop").iterdir()) == before


@pytest.mark.parametrize("offset_text", ["1.5,-2", "1.5 -2", "1,5; −2", "+1.5mm, -2 mm"])
def test_offset_is_saved_per_flip_edge_and_can_be_overridden(run_print, offset_text):
    assert "Saved offset 1.5,-2 for the long edge" in run_print("calibrate", "--offset", offset_text).output
    for arguments, options in (
        ([], CardOptions(offset=Offset(1.5, -2))),
        (["--flip", "short"], CardOptions(flip="short")),
        (["--offset", "0,0"], CardOptions()),
    ):
        run_print("deck", "--only", "QS", "-o", "deck.pdf", *arguments)
        assert Path("deck.pdf").read_bytes() == deck_pdf(options, "QS")


def test_damaged_offset_file_is_reported_and_replaced_by_calibration(run_print):
    get_offset_path().parent.mkdir()
    get_offset_path().write_text('{"offsets": [1]}')
    assert "printer.json is damaged" in run_print("deck").stderr
    run_print("calibrate", "--offset", "0,0")
    assert run_print("deck", "--only", "QS").exit_code == 0
