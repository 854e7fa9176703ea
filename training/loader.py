"""Turns scene files into batches in worker processes. The batches do not depend on the number of workers."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from training.optimizer import DEVICE
from training.sampling import set_seed
from training.scene_store import load_scene_file
from training.scenes import Scene

Examples = tuple[np.ndarray, ...]
"""The network's inputs, then each of its targets, with one row for each example."""


@dataclass
class ExampleSource:
    """Item `index` has the examples of one scene file. The files repeat, with new random views."""

    paths: list[Path]
    generate_examples: Callable[[Scene], Iterator[Examples]]
    seed: int

    def __getitem__(self, index: int) -> list[np.ndarray]:
        cv2.setNumThreads(1)
        set_seed(f"{self.seed} examples {index}")
        scenes = load_scene_file(self.paths[index % len(self.paths)])
        parts = [examples for scene in scenes for examples in self.generate_examples(scene)]
        return [np.concatenate(column) for column in zip(*parts, strict=True)]


def load_batches(source: ExampleSource, batch_size: int, worker_count: int) -> Iterator[list[Tensor]]:
    """Yield batches on `DEVICE` without end, shuffled across four scene files."""
    loader = DataLoader(
        source, None, sampler=itertools.count(), num_workers=worker_count, multiprocessing_context="spawn"
    )
    for items in itertools.batched(loader, 4, strict=True):
        columns = [torch.cat([part.to(DEVICE) for part in column]) for column in zip(*items, strict=True)]
        order = torch.randperm(len(columns[0]), device=DEVICE)
        for batch_index in range(len(order) // batch_size):
            rows = order[batch_index * batch_size :][:batch_size]
            yield [column[rows] for column in columns]
