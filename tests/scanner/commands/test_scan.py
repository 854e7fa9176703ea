"""`attrition scan`."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from attrition_tabletop.cli import main
from tests.scanner.images import draw_row

HAND = ["AH", "7C"]


@pytest.fixture(scope="module")
def image():
    return Image.fromarray(draw_row(HAND)[..., ::-1])


def run_scan(*arguments):
    return CliRunner().invoke(main, ["scan", *map(str, arguments)])


def test_invalid_files_are_reported_and_valid_ones_are_still_scanned(image, tmp_path):
    (tmp_path / "notes.jpg").write_text("not an image")
    (tmp_path / "empty").mkdir()
    image.save(tmp_path / "good.png")
    result = run_scan("--json", *(tmp_path / name for name in ("notes.jpg", "gone.jpg", "empty", "good.png")))
    assert result.exit_code == 1
    notes, missing, empty = result.stderr.splitlines()
    assert "notes.jpg: not a JPEG" in notes
    assert "gone.jpg: " in missing
    assert "empty: the directory holds no" in empty
    line = json.loads(result.stdout)
    assert (line["file"], line["unsure"]) == (str(tmp_path / "good.png"), [])
    assert [card["card"] for card in line["cards"] if 0.85 <= card["confidence"] <= 1] == HAND


def test_a_directory_is_scanned_file_by_file(image, tmp_path):
    image.save(tmp_path / "a.JPG")
    Image.new("RGB", (300, 200)).save(tmp_path / "b.webp")
    (tmp_path / "notes.txt").write_text("")
    (tmp_path / "._a.JPG").write_text("what macOS leaves on a memory stick")
    result = run_scan(tmp_path)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [f"{tmp_path / 'a.JPG'}: AH 7C", f"{tmp_path / 'b.webp'}: no cards"]


def test_show_draws_on_a_copy_and_never_on_the_photo(image, tmp_path):
    image.save(photo := tmp_path / "photo.png")
    assert run_scan(photo, "--show", tmp_path / "read.png").exit_code == 0
    changed = np.array(Image.open(tmp_path / "read.png")) != np.array(image)
    assert 0 < changed.mean() < 0.05
    assert "draw over the photo" in run_scan(photo, "--show", photo).stderr


def test_onnxruntime_writes_no_telemetry(image, tmp_path):
    image.save(photo := tmp_path / "photo.png")
    (home := tmp_path / "home").mkdir()
    # A minimal environment, because this process has already disabled telemetry for its children.
    inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    directories = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"), str(home))
    subprocess.run(
        [sys.executable, "-m", "attrition_tabletop", "scan", photo], env=inherited | directories, check=True
    )
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".heic"])
def test_show_overwrites_only_its_own_output(image, tmp_path, suffix):
    photo, other_photo, output = (tmp_path / f"{name}{suffix}" for name in ("a", "b", "read"))
    for path in (photo, other_photo):
        image.resize((320, 180)).save(path)
    original = photo.read_bytes()
    result = run_scan("--show", photo, other_photo)
    assert (result.exit_code, photo.read_bytes()) == (2, original)
    assert "would overwrite a file that --show did not write" in result.stderr
    assert [run_scan(path, "--show", output).exit_code for path in (photo, other_photo, output)] == [0, 0, 2]


def test_show_keeps_a_file_that_is_not_an_image(image, tmp_path):
    image.save(photo := tmp_path / "photo.png")
    (notes := tmp_path / "notes.png").write_text("KH 10S")
    assert (run_scan(photo, "--show", notes).exit_code, notes.read_text()) == (2, "KH 10S")
