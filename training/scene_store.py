"""Generated scenes on disk, so that both networks and a resumed run share them."""

import pickle
from pathlib import Path

from training.artwork import load_courts
from training.photo_scenes import AnnotatedPhoto, generate_photo_scene
from training.sampling import choices
from training.scenes import Scene, generate_scenes

SCENES_PER_FILE, PHOTO_SCENES_PER_FILE = 250, 35


def generate_scene_file(
    path: Path, art_directory: Path | None, photos: list[AnnotatedPhoto], seed: int
) -> None:
    """Write the scenes that `seed` and the name of `path` determine, unless the file exists."""
    if not path.exists():
        scenes = generate_scenes(SCENES_PER_FILE, f"{seed} {path.stem}", load_courts(art_directory))
        if photos:
            weights = [min(1 + len(photo.poses), 4) for photo in photos]
            scenes += map(generate_photo_scene, choices(photos, weights, k=PHOTO_SCENES_PER_FILE))
        temporary_path = path.with_suffix(".draft")
        temporary_path.write_bytes(pickle.dumps(scenes))
        temporary_path.replace(path)


def load_scene_file(path: Path) -> list[Scene]:
    scenes: list[Scene] = pickle.loads(path.read_bytes())
    return scenes
