"""`attrition scan`."""

import json
import sys
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import click

import scanner
from attrition_tabletop.core.indices import IndexConvention
from attrition_tabletop.errors import InputError
from attrition_tabletop.marks import get_zones_id_by_mark
from scanner.backend import get_backend
from scanner.commands.options import indices_option
from scanner.commands.progress import create_progress_bar
from scanner.native.annotation import is_annotated_copy, save_annotated_copy
from scanner.native.photos import FORMAT_NAMES, SUFFIXES, load_photo
from scanner.networks import DEFAULT_THREAD_COUNT

Job = tuple[Path, Future[scanner.Scan]]


def _list_images(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    children = (child for child in sorted(path.rglob("*")) if not child.name.startswith("."))
    return [child for child in children if child.suffix.lower() in SUFFIXES and child.is_file()] or [path]


def _scan_file(path: Path, output_path: Path | None, convention: IndexConvention | None) -> scanner.Scan:
    if path.is_dir():
        raise InputError(f"{path}: the directory holds no {FORMAT_NAMES} image")
    photo = load_photo(path)
    result = scanner.scan(photo, deck=scanner.DeckEstimate(convention))
    if output_path:
        save_annotated_copy(photo, result, output_path)
    return result


def _report_progress(jobs: list[Job]) -> Iterable[Job]:
    if len(jobs) < 2 or not sys.stderr.isatty():
        yield from jobs
        return
    with create_progress_bar() as bar:
        yield from bar.track(jobs, description="Scanning")


def _list_zones_ids(result: scanner.Scan) -> list[int]:
    return sorted({card_id for mark in result.marks if (card_id := get_zones_id_by_mark(mark.number))})


def _format_json(path: Path, result: scanner.Scan) -> str:
    fields = {"file": path, "cards": [*map(asdict, result.cards)], "unsure": [*map(asdict, result.unsure)]}
    return json.dumps(fields | {"zones_ids": _list_zones_ids(result), "size": result.size}, default=str)


def _format_text(path: Path, result: scanner.Scan) -> str:
    parts = [" ".join(sighting.card.code for sighting in result.cards)]
    parts += [f"(unsure: {' or '.join(map(str, doubt.candidates))})" for doubt in result.unsure]
    parts += [f"(Zones card {card_id})" for card_id in _list_zones_ids(result)]
    return f"{click.format_filename(path)}: {' '.join(parts).strip() or 'no cards'}"


def _check_output_path(show: Path, paths: list[Path]) -> None:
    if len(paths) > 1:
        raise click.UsageError(f"--show draws one image, and there are {len(paths)}")
    if show.suffix.lower() not in SUFFIXES:
        raise click.UsageError(f"--show {show}: the name must end in .jpg, .png, .webp, .avif or .heic")
    if show.exists() and paths[0].exists() and show.samefile(paths[0]):
        raise click.UsageError(f"--show {show}: that would draw over the photo itself")
    if show.exists() and not is_annotated_copy(show):
        raise click.UsageError(f"--show {show}: that would overwrite a file that --show did not write")


@click.command()
@click.argument(
    "images", metavar="IMAGE...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False)
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each image.")
@click.option(
    "--show", type=click.Path(dir_okay=False, path_type=Path), help="Draw what was read into this file."
)
@indices_option
def scan(images: tuple[Path, ...], as_json: bool, show: Path | None, indices: IndexConvention | None) -> None:
    """Name the face-up cards in photos, or in directories of photos.

    Any deck with French suits will do. Images may be JPEG, PNG, WebP, AVIF or HEIC.

    \b
    Example:
      attrition scan table.jpg --show read.png
    """
    paths = [path for image in images for path in _list_images(image)]
    if show:
        _check_output_path(show, paths)
    backend = get_backend()
    if len(paths) > 1:
        # One thread for each image is faster than all threads on one image at a time.
        backend.set_thread_count(1)
    has_failed, pool = False, ThreadPoolExecutor(DEFAULT_THREAD_COUNT)
    click.get_current_context().call_on_close(lambda: pool.shutdown(cancel_futures=True))
    for path, job in _report_progress(
        [(path, pool.submit(_scan_file, path, show, indices)) for path in paths]
    ):
        try:
            click.echo((_format_json if as_json else _format_text)(path, job.result()), sys.stdout)
        except InputError as error:
            click.echo(f"Error: {error}", sys.stderr)
            has_failed = True
    sys.exit(has_failed)
