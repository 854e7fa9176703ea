"""Classification of the symbol and suit at each proposal."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scanner.backend import Floats, Mask, get_backend
from scanner.detection import labels as classes
from scanner.detection.poses import SUIT_OFFSET, apply_deltas, find_overlaps, find_unsuppressed
from scanner.detection.proposals import Proposals
from scanner.detection.pyramid import Pyramid

MIN_BATCH_SIZE, MAX_BATCH_SIZE = 4, 64
HIGH_CONFIDENCE, CERTAIN_CONFIDENCE, MIN_CONFIRMING_CONFIDENCE = 0.985, 0.95, 0.85
# These make all known symbols equally probable, whatever their frequency in the training scenes.
SYMBOL_LOG_PRIORS = np.tile(-np.log([*classes.TRAINING_FREQUENCIES, 1]), 2)
# Other suits are rarer on a table than in the training scenes. `DeckEstimate` weighs them further.
SUIT_LOG_PRIORS = np.log([1, 1, 1, 1, 0.25])
FLIP_SIGNS = np.array([-1, 1, 1], np.float32)
SUIT_DELTA = np.array([[0, 0, 0], [0, 0, SUIT_OFFSET]])


class Detections(NamedTuple):
    poses: Floats
    presence: Floats
    """The probability that an index is at the pose."""
    probabilities: Floats
    """The probability of each of the `LABEL_COUNT` pairs of a symbol and a suit, given that it is."""
    mirrored: Floats
    """For each symbol, the probability that the index is mirrored if it shows that symbol."""

    def select(self, selection: Mask | NDArray[np.intp]) -> Detections:
        return Detections(*(column[selection] for column in self))

    def concatenate(self, other: Detections) -> Detections:
        return Detections(*map(np.concatenate, zip(self, other, strict=True)))

    def weigh_presence(self, factors: Floats) -> Detections:
        """Return these detections with the odds of each presence multiplied by its factor."""
        weighted = factors * self.presence
        return self._replace(presence=weighted / (weighted + 1 - self.presence))

    def get_poses_above(self, min_confidence: float) -> Floats:
        return self.poses[self.confidence > min_confidence]

    @property
    def confidence(self) -> Floats:
        return np.asarray(self.presence * self.probabilities.max(1))


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


async def _run_reader(pyramid: Pyramid, poses: Floats) -> tuple[Floats, Floats]:
    """Return the reader's logits at each pose, and the corrected poses."""
    if not len(poses):
        return np.empty((0, classes.POSE_DELTA.start), np.float32), poses
    backend = get_backend()
    batch_size = min(max(-(-len(poses) // backend.thread_count), MIN_BATCH_SIZE), MAX_BATCH_SIZE)
    batches = (poses[start : start + batch_size] for start in range(0, len(poses), batch_size))
    runs = [backend.run_network("reader", pyramid.extract_crops(batch)) for batch in batches]
    outputs = np.concatenate([await run for run in runs])
    deltas = outputs[:, classes.POSE_DELTA].reshape(-1, 2, 3).clip(-0.4, 0.4)
    return outputs[:, : classes.POSE_DELTA.start], apply_deltas(poses, deltas)


async def _run_reader_flipped(pyramid: Pyramid, poses: Floats) -> tuple[Floats, Floats]:
    """`_run_reader`, on horizontally flipped crops. Its errors are partly independent of the others."""
    logits, poses = await _run_reader(pyramid, poses * FLIP_SIGNS)
    logits[:, classes.SYMBOL_LOGITS] = np.roll(
        logits[:, classes.SYMBOL_LOGITS], classes.SYMBOL_CLASS_COUNT, 1
    )
    return logits, poses * FLIP_SIGNS


def _decode_logits(logits: Floats, poses: Floats) -> Detections:
    logits = logits.astype(float)
    joint = softmax(logits[:, classes.SYMBOL_LOGITS] + SYMBOL_LOG_PRIORS)
    ordinary, mirrored = joint[:, : classes.SYMBOL_CLASS_COUNT], joint[:, classes.SYMBOL_CLASS_COUNT :]
    symbols, suits = ordinary + mirrored, softmax(logits[:, classes.SUIT_LOGITS] + SUIT_LOG_PRIORS)
    probabilities = (symbols[:, :, None] * suits[:, None]).reshape(-1, classes.LABEL_COUNT)
    presence = 1 / (1 + np.exp(-logits[:, classes.PRESENCE_LOGIT].clip(-30, 30)))
    return Detections(poses, presence, probabilities, mirrored / symbols)


def _find_uncertain(detections: Detections) -> Mask:
    """Select the plausible detections whose card is not yet confirmed by its corners together."""
    labels, confidence = detections.probabilities.argmax(1), detections.confidence
    doubts = np.ones(classes.LABEL_COUNT)
    np.multiply.at(doubts, labels, np.where(confidence > MIN_CONFIRMING_CONFIDENCE, 1 - confidence, 1))
    return np.asarray((detections.presence > 0.05) & (doubts[labels] > 1 - HIGH_CONFIDENCE))


async def classify_proposals(pyramid: Pyramid, proposals: Proposals) -> Detections:
    logits, poses = await _run_reader(pyramid, proposals.poses)
    detections = _decode_logits(logits, poses)
    # An uncertain detection is classified again at its corrected pose.
    for run_reader, weight in ((_run_reader_flipped, 0.6), (_run_reader, 0.35)):
        if not (is_uncertain := _find_uncertain(detections)).any():
            break
        new_logits, poses[is_uncertain] = await run_reader(pyramid, poses[is_uncertain])
        logits[is_uncertain] += weight * (new_logits - logits[is_uncertain])
        detections = _decode_logits(logits, poses)
    return detections


def suppress_non_maxima(detections: Detections) -> Detections:
    """Return the best detection of each index, in descending confidence."""
    best_first = np.argsort(-detections.confidence, kind="stable")
    detections = detections.select(best_first[detections.presence[best_first] > 0.1])
    if len(detections.poses) < 2:
        return detections
    overlaps = find_overlaps(detections.poses, 0.25)
    # Two indices never share a suit symbol: an inverted spade beside a line can read as a Jack of Hearts.
    overlaps |= find_overlaps(apply_deltas(detections.poses, SUIT_DELTA), 0.1)
    # Either may contain the other: at a low scale, an index and the adjacent pip read as one large index.
    return detections.select(find_unsuppressed(overlaps | overlaps.T))
