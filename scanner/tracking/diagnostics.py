"""A log of everything that a tracker was given, with no pictures. Replaying it gives the same moves.

The format is gzipped JSON Lines: a header, and then one array for each call of the tracker. In place of its
thumbnails, a look has the positions that the tracker sampled, each as bare, covered or unknown.
"""

import gzip
import json
import math
import zlib
from collections import deque
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import Any

from attrition_tabletop.core.cards import Card, Rank
from attrition_tabletop.errors import InputError
from attrition_tabletop.notation import read_war, write_war
from attrition_tabletop.war import War
from scanner.results import Corner, Doubt, Sighting
from scanner.tracking.decoding.questions import Question
from scanner.tracking.frames.look import Coverage, Look, Surface
from scanner.tracking.tracker import Tracker, TrackerOptions

LOG_SUFFIX = ".jsonl.gz"
HEADER = {"format": "attrition hands-free log", "version": 1}
MAX_LOG_BYTES = 8_000_000
"""Compressed. That is several hours of play; later calls are not logged."""
MAX_LINE_BYTES = 1_000_000
# The tracker also samples the looks of the last few seconds, so an entry is written after this many more.
PENDING_ENTRY_COUNT = 400
# A later version of the tracker may sample other positions. It gets a sample within this many index lengths.
MAX_SAMPLE_DISTANCE = 1

type Samples = dict[tuple[int, int], Coverage]


def _round_position(position: complex) -> tuple[int, int]:
    return round(position.real), round(position.imag)


class _RecordingSurface:
    def __init__(self, surface: Surface, samples: Samples) -> None:
        self._surface, self._samples = surface, samples

    def get_coverage(self, position: complex, size: float) -> Coverage:
        if (key := _round_position(position)) not in self._samples:
            self._samples[key] = self._surface.get_coverage(position, size)
        return self._samples[key]


class _SampledSurface:
    def __init__(self, samples: Samples) -> None:
        self._samples = samples

    def get_coverage(self, position: complex, size: float) -> Coverage:
        if (key := _round_position(position)) not in self._samples:
            key = min(self._samples, key=lambda other: math.dist(other, key), default=key)
        is_near = abs(complex(*key) - position) <= max(1, MAX_SAMPLE_DISTANCE * size)
        return self._samples.get(key, Coverage.UNKNOWN) if is_near else Coverage.UNKNOWN


def _encode_value(value: object) -> object:
    match value:
        case Corner():
            return value.x, value.y, value.size, value.angle, value.tilt
        case Sighting():
            return value.card.code, value.confidence, value.corners
        case Doubt():
            return [card.code for card in value.candidates], value.chances, value.corners
    raise TypeError(f"cannot log a {type(value).__name__}")


class DiagnosticLog:
    """Held in memory. Several trackers may write to it, one after another."""

    def __init__(self) -> None:
        self._pending: deque[tuple[list[object], Samples | None]] = deque()
        self._compressor = zlib.compressobj(1, wbits=31)
        self._compressed = bytearray(self._compressor.compress(json.dumps(HEADER).encode() + b"\n"))

    def add_entry(self, entry: list[object], samples: Samples | None = None) -> None:
        if len(self._compressed) < MAX_LOG_BYTES:
            self._pending.append((entry, samples))
        if len(self._pending) > PENDING_ENTRY_COUNT:
            self._compressed += self._compressor.compress(_format_line(*self._pending.popleft()))

    def export(self) -> bytes:
        """Return the file. It must not be called during a call of the tracker."""
        compressor, lines = self._compressor.copy(), b"".join(starmap(_format_line, self._pending))
        return bytes(self._compressed) + compressor.compress(lines) + compressor.flush()


class LoggingTracker(Tracker):
    def __init__(self, war: War, options: TrackerOptions, log: DiagnosticLog) -> None:
        super().__init__(war, options=options)
        self._log = log
        self._detections: object = None
        log.add_entry(["start", write_war(war), _encode_options(options)])

    def see(self, look: Look) -> None:
        samples: Samples | None = None
        if look.occupancy:
            samples = {}
            look = look._replace(occupancy=_RecordingSurface(look.occupancy, samples))
        # Most looks repeat the previous detections, which are then left out.
        detections, previous = (look.cards, look.unsure), self._detections
        self._detections = detections
        entry = [
            "look",
            look.time,
            None if detections == previous else detections,
            look.is_blind,
            look.is_dim,
            look.v_rank,
        ]
        self._log.add_entry(entry, samples)
        super().see(look)

    def advance_time(self, time: float) -> None:
        self._log.add_entry(["time", time])
        super().advance_time(time)

    def restart(
        self, war: War, keep_from_time: float = math.inf, options: TrackerOptions | None = None
    ) -> None:
        options = options or self.options
        self._log.add_entry(
            ["restart", write_war(war), _encode_options(options), _encode_time(keep_from_time)]
        )
        super().restart(war, keep_from_time, options)

    def answer(self, question: Question, label: str) -> None:
        self._log.add_entry(["answer", question.text, question.track.start_time, label])
        super().answer(question, label)


def _encode_time(time: float) -> float | None:
    """JSON has no infinity."""
    return None if time == math.inf else time


def _decode_time(time: float | None) -> float:
    return math.inf if time is None else float(time)


def _encode_options(options: TrackerOptions) -> dict[str, object]:
    return options._asdict() | {"last_sight_time": _encode_time(options.last_sight_time)}


def _decode_options(fields: dict[str, Any]) -> TrackerOptions:
    return TrackerOptions(**fields)._replace(last_sight_time=_decode_time(fields["last_sight_time"]))


def _format_line(entry: list[object], samples: Samples | None) -> bytes:
    if samples is not None:
        entry = [*entry, [(*position, coverage) for position, coverage in samples.items()]]
    return json.dumps(entry, separators=(",", ":"), default=_encode_value).encode() + b"\n"


def _parse_corners(rows: list[list[float]]) -> tuple[Corner, ...]:
    return tuple(Corner(*row) for row in rows)


def _parse_look(fields: list[Any], previous: Look) -> Look:
    time, detections, is_blind, is_dim, v_rank, *rest = fields
    cards, unsure = previous.cards, previous.unsure
    if detections is not None:
        cards = tuple(
            Sighting(Card(code), score, _parse_corners(rows)) for code, score, rows in detections[0]
        )
        unsure = tuple(
            Doubt(tuple(map(Card, codes)), tuple(scores), _parse_corners(rows))
            for codes, scores, rows in detections[1]
        )
    surface = _SampledSurface({(x, y): Coverage(value) for x, y, value in rest[0]}) if rest else None
    return Look(float(time), cards, unsure, surface, is_blind, is_dim, v_rank and Rank(v_rank))


def _replay_entries(entries: Iterator[Any]) -> Iterator[tuple[Tracker, Look]]:
    if next(entries, None) != HEADER:
        raise ValueError("unknown header")
    tracker, look = Tracker(), Look(0)
    yield tracker, look
    for entry in entries:
        match entry:
            case ["start", record, options]:
                tracker = Tracker(read_war(record), options=_decode_options(options))
            case ["look", *fields]:
                tracker.see(look := _parse_look(fields, look))
            case ["time", time]:
                tracker.advance_time(time)
            case ["restart", record, options, time]:
                tracker.restart(read_war(record), _decode_time(time), _decode_options(options))
            case ["answer", text, time, label]:
                for question in tracker.questions:
                    if (question.text, question.track.start_time) == (
                        text,
                        time,
                    ) and label in question.answers:
                        tracker.answer(question, label)
        yield tracker, look


def replay_log(path: Path) -> Iterator[tuple[Tracker, Look]]:
    """Repeat the logged calls on a new tracker. After each, yield that tracker and the latest look."""
    with gzip.open(path) as file:
        try:
            yield from _replay_entries(map(json.loads, iter(lambda: file.readline(MAX_LINE_BYTES), b"")))
        except gzip.BadGzipFile, zlib.error, EOFError, ValueError, TypeError, LookupError, RecursionError:
            raise InputError(f"{path}: not a hands-free diagnostic log, or a damaged one") from None
