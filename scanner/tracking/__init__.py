"""Video frames to the moves of a War: `Lookout` turns frames into `Look`s, and `Tracker` decodes those."""

from scanner.tracking.decoding.questions import Question
from scanner.tracking.frames.look import Look
from scanner.tracking.frames.lookout import Lookout
from scanner.tracking.tracker import Tracker, TrackerOptions

__all__ = ["Look", "Lookout", "Question", "Tracker", "TrackerOptions"]
