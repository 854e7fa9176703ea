"""Trains the scanner's networks: `python -m training --help`."""

import multiprocessing
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click
import cv2
import torch

from scanner.backend import Pixels
from training import finder_data, glyphs, quantization, reader_data, scene_store
from training.loader import ExampleSource, load_batches
from training.networks import Finder, Reader, export_onnx
from training.optimizer import train_network
from training.photo_scenes import annotate_photos

MODELS = Path(__file__).parent.parent / "scanner" / "models"
DIRECTORY = click.Path(file_okay=False, path_type=Path)
FINDER_BATCH_SIZE, READER_BATCH_SIZE = 128, 1024


def _load_checkpoint(network: Finder | Reader, checkpoint: Path) -> Finder | Reader:
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))
    return network


def _save_network(network: Finder | Reader, checkpoint: Path, models: Path, inputs: Iterator[Pixels]) -> None:
    torch.save(network.cpu().state_dict(), checkpoint)
    export_onnx(network, exported := checkpoint.with_suffix(".onnx"))
    quantization.quantize_model(exported, models / exported.name, inputs)


@click.command(context_settings={"show_default": True})
@click.option("--art", type=DIRECTORY, help="PNG card pictures, whose courts are drawn into the scenes.")
@click.option("--photos", type=DIRECTORY, help="Real photos and their labels.csv, to add to the scenes.")
@click.option("--work", type=DIRECTORY, help="Keeps scenes and weights, and resumes from any in it.")
@click.option("--models", type=DIRECTORY, default=MODELS, show_default=False, help="Where the ONNX files go.")
@click.option("--scenes", default=120, help="Thousands of scenes.")
@click.option("--finder-steps", default=27_000, help="Batches for the finder. 0 keeps the one in --models.")
@click.option("--reader-steps", default=45_000, help="Batches for the reader. 0 leaves it as it is.")
@click.option("--pace", default=1.0, help="Learning rate factor. About 0.5 refines the weights in --work.")
@click.option("--seed", default=1, help="Determines the scenes, the initial weights and the batches.")
@click.option("--cores", default=2, help="Processes that prepare data, and threads that train.")
def train_networks(
    art: Path | None,
    photos: Path | None,
    work: Path | None,
    models: Path,
    scenes: int,
    finder_steps: int,
    reader_steps: int,
    pace: float,
    seed: int,
    cores: int,
) -> None:
    """Generate scenes, then train the finder, then the reader on the finder's proposals.

    PyTorch trains on a GPU if there is one.

    \b
    Example:
      python -m training --art card-art --work training-run
    """
    if not glyphs.has_fonts():
        raise click.ClickException(f"{glyphs.FONT_DIRECTORY} lacks fonts; set ATTRITION_FONTS to a directory")
    work = work or Path(tempfile.mkdtemp(prefix="attrition-training-"))
    for directory in (work / "scenes", models):
        directory.mkdir(parents=True, exist_ok=True)
    file_count = scenes * 1000 // scene_store.SCENES_PER_FILE
    paths = [work / "scenes" / f"{index}.pickle" for index in range(file_count)]
    needs_photos = not all(path.exists() for path in paths)
    annotated_photos = list(annotate_photos(photos)) if photos and needs_photos else []
    generate_file = partial(
        scene_store.generate_scene_file, art_directory=art, photos=annotated_photos, seed=seed
    )
    with multiprocessing.get_context("spawn").Pool(cores, cv2.setNumThreads, [1]) as pool:
        pool.map(generate_file, paths, chunksize=1)
    calibration_scenes = scene_store.load_scene_file(paths[0])
    torch.set_num_threads(cores)

    if finder_steps:
        torch.manual_seed(seed)
        finder = _load_checkpoint(Finder(), work / "finder.pt")
        batches = load_batches(
            ExampleSource(paths, finder_data.generate_examples, seed), FINDER_BATCH_SIZE, cores
        )
        train_network(finder, batches, finder_data.compute_losses, finder_steps, pace)
        _save_network(
            finder, work / "finder.pt", models, quantization.sample_finder_inputs(calibration_scenes)
        )
    if reader_steps:
        torch.manual_seed(seed)
        reader = _load_checkpoint(Reader(), work / "reader.pt")
        source = ExampleSource(paths, partial(reader_data.generate_examples, models / "finder.onnx"), seed)
        batches = load_batches(source, READER_BATCH_SIZE, cores)
        train_network(reader, batches, reader_data.compute_losses, reader_steps, pace)
        _save_network(
            reader, work / "reader.pt", models, quantization.sample_reader_inputs(calibration_scenes)
        )


if __name__ == "__main__":
    train_networks()
