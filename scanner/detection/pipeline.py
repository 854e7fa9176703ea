"""The detection pipeline for one image."""

from collections.abc import Collection
from pathlib import Path

import numpy as np

from attrition_tabletop.core.cards import Card
from attrition_tabletop.errors import InputError
from scanner.backend import Photo, Pixels, get_backend, run_sync
from scanner.detection import finder
from scanner.detection.deck_estimate import DeckEstimate
from scanner.detection.fans import raise_fanned_presence
from scanner.detection.marks import DecodedMark, MarkDecoder, convert_to_detections, select_dark_poses
from scanner.detection.poses import compute_sizes, scale_poses
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import CERTAIN_CONFIDENCE, Detections, classify_proposals, suppress_non_maxima
from scanner.detection.voting import vote_on_cards
from scanner.results import Mark, Scan

MIN_SIDE_PIXELS = 16
# Above this confidence a detection guides the fine pass.
LIKELY_CONFIDENCE = 0.6
MIN_STRONG_MARK_SCORE = 0.5

ImageSource = str | Path | bytes | Pixels | Photo


async def _load_source(source: ImageSource) -> Photo:
    if isinstance(source, Photo):
        return source
    if not isinstance(source, np.ndarray):
        return await get_backend().decode_photo(Path(source) if isinstance(source, str) else source)
    if source.dtype != np.uint8 or source.shape[2:] != (3,):
        raise InputError(
            f"source must be rows x columns x 3 bytes (BGR), not {source.shape} of {source.dtype}"
        )
    return Photo(source, (source.shape[1], source.shape[0]))


async def _add_indices(pyramid: Pyramid, indices: Detections, proposals: Proposals) -> Detections:
    return suppress_non_maxima(indices.concatenate(await classify_proposals(pyramid, proposals)))


async def _add_fine_indices(pyramid: Pyramid, indices: Detections, proposals: Proposals) -> Detections:
    """Add the indices among the fine pass's `proposals`, then those in the gaps of a fan."""
    indices = await _add_indices(pyramid, indices, proposals)
    gaps = finder.propose_fan_gaps(indices.get_poses_above(LIKELY_CONFIDENCE))
    return raise_fanned_presence(await _add_indices(pyramid, indices, gaps))


def _decode_remaining_marks(
    pyramid: Pyramid, decoder: MarkDecoder, proposals: Proposals, indices: Detections
) -> None:
    """Try the `proposals` that `decoder` has not tried, if the image may show marked cards.

    Beside ordinary cards, proposals of marks have low scores, and each takes as long as five indices.
    """
    marks = proposals.select_marks()
    may_have_marks = decoder.marks or (marks.scores > MIN_STRONG_MARK_SCORE).any()
    if may_have_marks or not (indices.confidence > CERTAIN_CONFIDENCE).any():
        decoder.decode_poses(marks.poses)
    likely = indices.get_poses_above(LIKELY_CONFIDENCE)
    if decoder.marks or not len(likely):
        # The finder can label a very dark mark as an index.
        rejected = proposals.select_indices().exclude_near(likely, finder.DUPLICATE_RADIUS)
        decoder.decode_poses(select_dark_poses(pyramid, rejected.poses))


async def detect_features(pyramid: Pyramid) -> tuple[list[DecodedMark], Detections]:
    coarse = await finder.propose_at_all_scales(pyramid)
    is_weak = coarse.scores < finder.MIN_SCORE
    is_strong_mark = coarse.is_mark & (coarse.scores > MIN_STRONG_MARK_SCORE)
    decoder = MarkDecoder(pyramid)
    decoder.decode_poses(coarse.poses[is_strong_mark])
    marks = coarse.select(~is_weak & coarse.is_mark)
    reinterpreted = finder.reinterpret_marks(marks.select(~decoder.find_decoded(marks.poses)))
    proposals = Proposals.concatenate([coarse.select(~is_weak & ~coarse.is_mark), reinterpreted])
    indices = suppress_non_maxima(await classify_proposals(pyramid, proposals))
    untried = coarse.select(~is_strong_mark)

    likely_marks = marks.poses[marks.scores > finder.LIKELY_SCORE]
    likely = np.concatenate([indices.get_poses_above(LIKELY_CONFIDENCE), likely_marks])
    if fine := await finder.propose_finer(pyramid, likely, indices.get_poses_above(CERTAIN_CONFIDENCE)):
        added = Proposals.concatenate([fine, coarse.select(is_weak)]).select_indices()
        indices = await _add_fine_indices(pyramid, indices, added)
        untried = Proposals.concatenate([untried, fine])
    _decode_remaining_marks(pyramid, decoder, untried, indices)
    return decoder.marks, indices


async def scan_async(
    source: ImageSource, *, possible: Collection[Card] | None = None, deck: DeckEstimate | None = None
) -> Scan:
    """`scan`, for an asynchronous backend."""
    photo = await _load_source(source)
    pyramid = Pyramid(photo.pixels)
    if min(pyramid.width, pyramid.height) < MIN_SIDE_PIXELS:
        return Scan(photo.size)
    marks, indices = await detect_features(pyramid)
    scale = photo.size[0] / pyramid.width
    marks = [(number, scale_poses(pose, scale)) for number, pose in marks]
    indices = indices._replace(poses=scale_poses(indices.poses, scale))
    cards, unsure = vote_on_cards(convert_to_detections(marks), indices, possible, deck)
    rows = ((number, *np.round([*pose[:, 2], compute_sizes(pose)], 1).tolist()) for number, pose in marks)
    return Scan(photo.size, cards, unsure, tuple(Mark(*row) for row in rows))


def scan(
    source: ImageSource, *, possible: Collection[Card] | None = None, deck: DeckEstimate | None = None
) -> Scan:
    """Detect the face-up cards in an image file, its bytes, or a BGR array, from left to right.

    `possible` holds the cards that can appear. It resolves an ambiguous detection, never a confident one.
    `deck` fixes the index convention, or remembers it from earlier images of the same table.
    """
    return run_sync(scan_async(source, possible=possible, deck=deck))
