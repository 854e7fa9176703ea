"""`attrition watch`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from attrition_tabletop.core.cards import BySide
from attrition_tabletop.core.indices import IndexConvention
from attrition_tabletop.rules_text import parse_rules
from attrition_tabletop.war import War
from scanner import DeckEstimate
from scanner.commands.options import indices_option
from scanner.commands.progress import create_progress_bar
from scanner.native.video import Video
from scanner.networks import use_cores
from scanner.tracking import Look, Lookout, Tracker, TrackerOptions
from scanner.tracking.diagnostics import LOG_SUFFIX, DiagnosticLog, LoggingTracker, replay_log
from scanner.tracking.frames.framing import Framing, FramingEstimator
from scanner.tracking.transcript import Transcript


@contextmanager
def _show_progress(video: Video) -> Iterator[Callable[[float, Framing], object]]:
    if not sys.stderr.isatty():
        yield lambda time, framing: None
        return
    with create_progress_bar() as bar:
        task = bar.add_task("Watching", total=video.duration_seconds or None)
        yield lambda time, framing: bar.update(
            task, completed=time, description=framing.value if video.is_live else "Watching"
        )


def _echo_lines(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line, sys.stdout)


def _echo_ending(transcript: Transcript, estimator: FramingEstimator) -> None:
    _echo_lines(transcript.take_final_lines())
    _echo_lines(f"# {fault.value}" for fault in estimator.list_lasting_faults())


def _watch_video(video: Video, lookout: Lookout, tracker: Tracker) -> None:
    # The changed regions of a frame are too small to benefit from more threads.
    use_cores(1)
    estimator, transcript = FramingEstimator(), Transcript(tracker)
    with suppress(KeyboardInterrupt), _show_progress(video) as update_progress:
        for time, frame in video.read_frames(lookout.should_decode):
            for look in lookout.see(time, frame):
                tracker.see(look)
                update_progress(time, estimator.update(look))
            _echo_lines(transcript.take_new_lines())
            if video.is_live and tracker.is_over:
                break
    _echo_ending(transcript, estimator)


def _watch_log(path: Path) -> None:
    """The players' entries may have replaced earlier lines, so nothing is printed before the end."""
    estimator, last_look = FramingEstimator(), Look(0)
    for tracker, look in replay_log(path):  # noqa: B007
        if look is not last_look:
            estimator.update(last_look := look)
    _echo_ending(Transcript(tracker), estimator)


@click.command()
@click.argument("source", metavar="VIDEO")
@click.option(
    "--reserves",
    nargs=2,
    type=click.IntRange(0, 99),
    metavar="RED BLACK",
    help="Under Limited Reserves, the Challenges that each side has left. They carry over between Wars.",
)
@click.option(
    "--wars",
    "war_count",
    type=click.IntRange(1),
    metavar="N",
    help="Follow at most N Wars.  [default: all of a file, 1 on a webcam]",
)
@click.option("--rules", default="standard", metavar="TEXT", help="Other rules, such as layer-size=2.")
@indices_option
@click.option(
    "--log",
    "log_file",
    type=click.File("wb"),
    metavar="FILE",
    help=f"Save a diagnostic log, which has no pictures. End the name in {LOG_SUFFIX}.",
)
def watch(
    source: str,
    reserves: tuple[int, int] | None,
    war_count: int | None,
    rules: str,
    indices: IndexConvention | None,
    log_file: BinaryIO | None,
) -> None:
    """Follow filmed Wars and print them in War notation.

    VIDEO is a file of 5 or more frames a second, the number of a webcam (the first is 0), or a diagnostic
    log. Each uncertain card becomes a # comment with its time in the video. Ctrl+C stops, and prints the
    rest.

    \b
    Example:
      attrition watch evening.mp4 > war.txt
      attrition watch 0
    """
    if source.endswith(LOG_SUFFIX):
        return _watch_log(Path(source))
    if log_file and not log_file.name.endswith(LOG_SUFFIX):
        raise click.BadParameter(f"the name must end in {LOG_SUFFIX}", param_hint="--log")
    war = War(reserves=BySide(*reserves or (None, None)), rules=parse_rules(rules))
    is_webcam = source.isdecimal() and len(source) < 4 and not Path(source).exists()
    video = Video(int(source) if is_webcam else Path(source))
    # A printed line cannot be changed, so a record that may be revised is delayed. A webcam's is needed live.
    options = TrackerOptions(war_count=war_count or (1 if is_webcam else None), can_revise=not is_webcam)
    log = DiagnosticLog()
    tracker = LoggingTracker(war, options, log) if log_file else Tracker(war, options=options)
    _watch_video(video, Lookout(deck=DeckEstimate(indices)), tracker)
    if log_file:
        log_file.write(log.export())
    if video.early_end_error:
        raise video.early_end_error
    return None
