"""Manual duplex, checked by passing the files through a simulated printer twice."""

from dataclasses import replace
from pathlib import Path

import pytest

from print.documents import render_files
from print.jobs import PrintJob
from tests.support.pdf_reading import extract_text, load_pages


def read_texts(pdf):
    return [extract_text(page) for page in load_pages(pdf)]


def print_by_hand(fronts, backs, tray, feed):
    """Return each sheet's (front, back). A stack is listed from its top sheet."""
    output_stack, is_blank_side_up = fronts[::-1], tray == "face-down"
    must_turn_over = is_blank_side_up != (feed == "top")
    input_stack = output_stack[::-1] if must_turn_over else output_stack
    return set(zip(input_stack, backs, strict=True))


@pytest.mark.parametrize("feed", ["underside", "top"])
@pytest.mark.parametrize("tray", ["face-up", "face-down"])
def test_each_back_is_printed_on_the_sheet_of_its_front(tray, feed):
    job = PrintJob(only="commanders rules reserves")
    pages = read_texts(render_files(job)["deck.pdf"])
    files = render_files(replace(job, tray=tray, feed=feed))
    fronts, backs = (read_texts(files[f"deck-{side}.pdf"]) for side in ("fronts", "backs"))
    assert len(set(backs)) == 3
    assert print_by_hand(fronts, backs, tray, feed) == set(zip(pages[::2], pages[1::2], strict=True))
    assert not any(b"/Duplex" in pdf for pdf in files.values())


def test_kit_splits_every_two_sided_document(kit, paper):
    files = render_files(PrintJob("kit", paper, tray="face-up"))
    for stem in ("deck", "booklet-to-fold", "calibration"):
        pages = read_texts(kit[f"{stem}.pdf"])
        assert read_texts(files.pop(f"{stem}-fronts.pdf")) == pages[::2]
        assert read_texts(files.pop(f"{stem}-backs.pdf")) == pages[1::2][::-1]
    assert len(files) == 5
    assert files.items() <= kit.items()


def test_command_writes_fronts_and_backs_and_says_how_to_reload(run_print):
    output = run_print("calibrate", "--tray", "face-down", "--flip", "short", "-o", "test.pdf").output
    assert sorted(path.name for path in Path().glob("*.pdf")) == ["test-backs.pdf", "test-fronts.pdf"]
    assert "blank side down, with the other end going in first" in output
