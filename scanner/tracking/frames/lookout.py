"""Turns frames into observations, running detection only where the image has changed and stopped moving."""

import math

from attrition_tabletop.core.cards import Card, Rank
from scanner.backend import Pixels, run_sync
from scanner.detection.deck_estimate import DeckEstimate
from scanner.detection.pyramid import Pyramid
from scanner.detection.reader import suppress_non_maxima
from scanner.detection.voting import Vote, vote_on_cards
from scanner.tracking.frames.background_model import BackgroundModel
from scanner.tracking.frames.detection_cache import DetectionCache
from scanner.tracking.frames.letter_v import infer_v_rank, is_letter_v
from scanner.tracking.frames.light_meter import LightMeter
from scanner.tracking.frames.look import Look
from scanner.tracking.frames.motion import MotionDetector, Thumbnail
from scanner.tracking.frames.stabilizer import FrameStabilizer
from scanner.tracking.frames.transient_cards import TransientCardReader
from scanner.tracking.frames.unsteady_cards import UnsteadyCardReader
from scanner.tracking.parameters import DEFAULT_PARAMETERS, TrackerParameters


class Lookout:
    """Retains the previous frame. Each `Look` holds thumbnails."""

    def __init__(
        self, parameters: TrackerParameters = DEFAULT_PARAMETERS, deck: DeckEstimate | None = None
    ) -> None:
        self._parameters, self.deck = parameters.frames, deck or DeckEstimate()
        self._v_rank: Rank | None = None
        self._previous_frame: Pyramid | None = None
        self._look = Look(-math.inf)
        self._detection_times: dict[Card, float] = {}
        self._offer_time, self._expects_card = -math.inf, True
        self._has_seen_v = False
        self._vote_key: object = None
        self._vote: Vote = (), ()

    @property
    def is_resting(self) -> bool:
        """Whether no card is arriving, so that `should_decode` accepts fewer frames."""
        return not self._expects_card

    def should_decode(self, time: float) -> bool:
        """Whether the next frame, which is at `time`, is useful. Call it once for each frame."""
        parameters, frame_seconds, self._offer_time = self._parameters, time - self._offer_time, time
        if self._expects_card:
            return time - self._look.time >= 0.99 / parameters.max_looks_per_second
        return time + frame_seconds - self._look.time > parameters.resting_seconds

    def see(self, time: float, frame: Pixels) -> list[Look]:
        """Return the observation of `frame`. If it has a new card, one of the previous frame comes first."""
        return run_sync(self.see_async(time, frame))

    async def see_async(self, time: float, frame: Pixels) -> list[Look]:
        """`see`, for an asynchronous backend."""
        pyramid, previous_frame, previous = Pyramid(frame), self._previous_frame, self._look
        if previous_frame is None or previous_frame.get_level(0).shape != frame.shape:
            self._reset(time, pyramid)
            return [self._look]
        thumbnail = Thumbnail.of(pyramid, self._scale)
        self._light.update(time, thumbnail.grey)
        if self._light.is_blind:
            self._look = Look(time, is_blind=True, is_dim=True)
            return [self._look]
        if (stabilized := self._stabilizer.stabilize(pyramid, thumbnail.grey)) is not pyramid:
            thumbnail = Thumbnail.of(stabilized, self._scale)
        self._previous_frame = stabilized
        cards, unsure = await self._detect_cards(time, stabilized, thumbnail.grey)
        corners = (corner for sighting in cards for corner in sighting.corners)
        occupancy = self._background.update(time, thumbnail.colour, corners, self._light.level_scale)
        self._look = Look(time, cards, unsure, occupancy, is_dim=self._light.is_dim, v_rank=self._v_rank)
        ages = {new.card: time - self._detection_times.get(new.card, -math.inf) for new in cards}
        self._detection_times.update(dict.fromkeys(ages, time))
        new_cards = {card for card, age in ages.items() if age > self._parameters.new_card_seconds}
        if not new_cards or previous.is_blind:
            return [self._look]
        earlier, _ = vote_on_cards(*await self._cache.repeat_last_detection(previous_frame), deck=self.deck)
        confirmed = tuple(sighting for sighting in earlier if sighting.card in new_cards)
        return [
            Look(previous.time, previous.cards + confirmed, previous.unsure, is_dim=previous.is_dim),
            self._look,
        ]

    def _reset(self, time: float, frame: Pyramid) -> None:
        self._previous_frame, self._look = frame, Look(time)
        parameters, self._expects_card = self._parameters, True
        self._scale = scale = min(1, math.sqrt(parameters.thumbnail_cells / (frame.width * frame.height)))
        colour, grey = Thumbnail.of(frame, scale)
        self._stabilizer = FrameStabilizer(grey, scale, parameters)
        self._motion = MotionDetector(grey, scale, parameters)
        self._background = BackgroundModel(colour, scale, parameters)
        self._light = LightMeter(parameters)
        self._cache, self._unsteady = DetectionCache(parameters, self._light), UnsteadyCardReader(parameters)
        self._transient = TransientCardReader(parameters, self._light)

    async def _detect_cards(self, time: float, frame: Pyramid, grey: Pixels) -> Vote:
        margin_pixels = self._cache.perspective.index_size or 0.04 * frame.width
        change = self._motion.update(grey, margin_pixels, self._light.level_scale)
        self._expects_card = change.has_moving_print
        marks, indices = await self._cache.update(frame, change)
        view, moving_proposals = self._cache.perspective, self._cache.moving_proposals
        if len((held := await self._unsteady.update(time, frame, change, view, moving_proposals)).poses):
            indices = suppress_non_maxima(indices.concatenate(held))
        key = b"".join(column.tobytes() for column in (marks.poses, indices.poses, indices.presence))
        if (key, self.deck.convention) != self._vote_key:
            self._vote_key = key, self.deck.convention
            self._vote = vote_on_cards(marks, indices, deck=self.deck)
            self._has_seen_v |= any(is_letter_v(doubt.candidates) for doubt in self._vote[1])
            if self._has_seen_v and self._v_rank is None:
                self._v_rank = infer_v_rank(self.deck)
        cards, unsure = self._vote
        await self._transient.read_retained_frame(change, cards, view)
        self._transient.retain_frame(time, frame, grey, change, self._list_known_cards(time))
        transient_cards, transient_unsure = self._transient.take_due_cards(time, cards, self.deck)
        return cards + transient_cards, unsure + transient_unsure

    def _list_known_cards(self, time: float) -> set[Card]:
        """Return the cards of the previous look, and of the others in the last `new_card_seconds`."""
        min_time = min(self._look.time, time - self._parameters.new_card_seconds)
        cards = {card for card, last_time in self._detection_times.items() if last_time >= min_time}
        return cards.union(*(doubt.candidates for doubt in self._look.unsure if len(doubt.corners) > 1))
