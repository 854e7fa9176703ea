"""YOLOv8n with 52 classes at 640 x 384, the baseline for the scanner's speed.

Untrained weights take the same time as trained ones. Export it once, with ultralytics installed:
    python -m benchmarks.yolo
"""

import os
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np

from scanner.native.backend import create_session

MODEL_PATH = Path(os.environ.get("ATTRITION_YOLO", Path(__file__).parent.parent / "build" / "yolov8n.onnx"))
EXPORT_COMMAND = "uv run --with ultralytics --with onnx python -m benchmarks.yolo"


def load_yolov8n(thread_count: int) -> Callable[[np.ndarray], object] | None:
    """Return a function that resizes a 16:9 BGR frame and runs the network, without box suppression."""
    if not MODEL_PATH.exists():
        return None
    session = create_session(MODEL_PATH, thread_count, fixed_size=True)

    def detect(frame: np.ndarray) -> object:
        padded = cv2.copyMakeBorder(cv2.resize(frame, (640, 360)), 12, 12, 0, 0, cv2.BORDER_CONSTANT)
        return session.run(None, {"pixels": cv2.dnn.blobFromImage(padded, 1 / 255, swapRB=True)})

    return detect


def export_model() -> None:
    os.environ["YOLO_OFFLINE"] = "1"
    import torch
    from ultralytics.nn.tasks import DetectionModel

    model = DetectionModel("yolov8n.yaml", nc=52, verbose=False).eval().fuse(verbose=False)
    model.model[-1].export, model.model[-1].format = True, "onnx"
    MODEL_PATH.parent.mkdir(exist_ok=True)
    torch.onnx.export(model, (torch.zeros(1, 3, 384, 640),), MODEL_PATH, input_names=["pixels"], dynamo=False)


if __name__ == "__main__":
    export_model()
