"""Stores the printer's duplex offsets in the user's configuration directory."""

import json
import logging
import os
from dataclasses import replace
from pathlib import Path

from platformdirs import user_config_path

from attrition_tabletop.errors import InputError
from print.choices import Flip
from print.jobs import PrintJob
from print.options import Offset
from print.output.atomic_write import write_file

_logger = logging.getLogger(__name__)

_FORMAT_VERSION = 1


def get_offset_path() -> Path:
    directory = os.environ.get("ATTRITION_CONFIG")
    return (Path(directory) if directory else user_config_path("attrition", appauthor=False)) / "printer.json"


def load_offset(flip: Flip) -> Offset:
    """Return the saved offset for `flip`. Each flip edge has its own, because the paper path differs."""
    return _read_offsets().get(flip, Offset())


def apply_saved_offset(job: PrintJob) -> PrintJob:
    """Return `job` with the saved offset, if it uses an offset and has none of its own."""
    if job.offset is None and job.uses_option("offset"):
        return replace(job, offset=load_offset(job.flip))
    return job


def save_offset(flip: Flip, offset: Offset) -> None:
    try:
        offsets = _read_offsets()
    except InputError:
        _logger.info("Replacing the damaged offset file %s", get_offset_path())
        offsets = {}
    offsets[flip] = offset.validate()
    write_file(get_offset_path(), json.dumps({"format": _FORMAT_VERSION, "offsets": offsets}).encode())


def _read_offsets() -> dict[str, Offset]:
    path = get_offset_path()
    if not path.exists():
        return {}
    try:
        offsets = json.loads(path.read_bytes())["offsets"]
        return {flip: Offset(float(right), float(up)).validate() for flip, (right, up) in offsets.items()}
    except ValueError, TypeError, KeyError, AttributeError:
        raise InputError(f"{path} is damaged: calibrate the printer again, to save a new offset") from None
