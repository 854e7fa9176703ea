"""The tracker's accuracy on generated 720p H.264 videos: python -m benchmarks.hands_free_films --films 30

Each is a Campaign with every habit, or with --wars its first Wars. Some Reinforcements are held up or shown
briefly, a third of the videos are in evening light, and a third have a foreign deck, some of them mirrored.
With --wars 0, someone only lays out a few cards and slides them, and the record must be empty.
With --sheets, the decks are those of Debian's `gnome-cards-data` in that directory, in turn.
"""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import click
import cv2
import numpy as np

from attrition_tabletop.core.indices import IndexConvention
from benchmarks.synthetic import card_sheets, decks, scenarios
from benchmarks.synthetic.error_rates import compute_error_rates, count_errors
from benchmarks.synthetic.evaluation import Result, print_report, run_scenario
from benchmarks.synthetic.renderer import DAYLIGHT, Lighting, VideoRenderer
from scanner.native.video import Video
from scanner.networks import use_cores
from scanner.tracking import Look, Lookout

FRAME_RATES = (5, 5, 8, 10, 15, 30)
FOREIGN_CONVENTIONS = IndexConvention.GERMAN, IndexConvention.FRENCH, IndexConvention.DUTCH


def _observe_frames(lookout: Lookout, frames: Iterable[tuple[float, np.ndarray]]) -> Iterator[Look]:
    for time, frame in frames:
        yield from lookout.see(time, frame)


def observe_video(renderer: VideoRenderer, frame_rate: float) -> Iterator[Look]:
    lookout = Lookout()
    return _observe_frames(lookout, renderer.render_frames(frame_rate, lookout.should_decode))


def _select_deck(seed: int, random: Random, sheet_directory: Path | None) -> tuple[str, decks.Faces]:
    """Return the name and the faces of a deck."""
    if sheet_directory:
        name = card_sheets.PLAYABLE_DECKS[seed % len(card_sheets.PLAYABLE_DECKS)]
        return name, card_sheets.load_sheet_deck(sheet_directory / f"{name}.svgz")
    if random.random() >= 1 / 3:
        return "english", scenarios.select_faces(seed)
    faces = decks.draw_foreign_deck(seed, convention := random.choice(FOREIGN_CONVENTIONS))
    if random.random() < 0.3:
        # Mirroring the faces, not the frames, keeps the scenario's positions.
        faces = {card: cv2.flip(face, 1) for card, face in faces.items()}
    return convention, faces


def _evaluate_seed(
    seed: int, war_count: int, max_frame_rate: int, sheet_directory: Path | None
) -> tuple[Result, Counter[str]]:
    scenario, style, random = (
        scenarios.create_campaign(seed, war_count, is_filmed=True)
        if war_count
        else scenarios.create_layout(seed)
    )
    frame_rate, counts = min(max_frame_rate, random.choice(FRAME_RATES)), Counter[str]()
    lighting = Lighting.create_evening(random) if random.random() < 1 / 3 else DAYLIGHT
    deck_name, faces = _select_deck(seed, random, sheet_directory)
    light = "daylight" if lighting is DAYLIGHT else "evening"
    name = f"video {seed} ({frame_rate} a second, {style.tilt} degrees, {light}, {deck_name})"
    with tempfile.TemporaryDirectory() as directory:
        VideoRenderer(scenario, faces, random, lighting).save_h264(
            path := Path(directory) / "a.mp4", frame_rate
        )
        lookout = Lookout()
        looks = _observe_frames(lookout, Video(path).read_frames(lookout.should_decode))
        return run_scenario(name, scenario, count_errors(scenario, looks, counts)), counts


def main(
    films: int = 2,
    first: int = 5000,
    wars: int = 3,
    max_frame_rate: int = max(FRAME_RATES),
    sheets: Path | None = None,
) -> None:
    counts = Counter[str]()

    def collect_results(pool: ProcessPoolExecutor) -> Iterator[Result]:
        for result, error_counts in pool.map(
            partial(_evaluate_seed, war_count=wars, max_frame_rate=max_frame_rate, sheet_directory=sheets),
            range(first, first + films),
        ):
            counts.update(error_counts)
            yield result

    with ProcessPoolExecutor(initializer=use_cores, initargs=(1,)) as pool:
        print_report(collect_results(pool))
    print(f"The scanner's errors, in {counts['cards']} views of a card: {compute_error_rates(counts)}")


if __name__ == "__main__":
    options: list[click.Parameter] = [
        click.Option(["--films"], default=2),
        click.Option(["--first"], default=5000),
        click.Option(["--wars"], default=3, type=click.IntRange(0, 3)),
        click.Option(["--max-frame-rate"], default=max(FRAME_RATES), type=click.IntRange(5)),
        click.Option(["--sheets"], type=click.Path(exists=True, file_okay=False, path_type=Path)),
    ]
    click.Command("films", callback=main, params=options, help=__doc__)()
