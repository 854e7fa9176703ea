"""Loading of strategies by name: a commander, the engine, `random:RATE`, or a function in a Python file."""

import logging
import runpy
import sys
import traceback
from pathlib import Path
from typing import Any

from attrition_tabletop.analysis.engine_strategy import EngineStrategy
from attrition_tabletop.analysis.memory import Memory
from attrition_tabletop.commanders import COMMANDERS
from attrition_tabletop.errors import InputError
from attrition_tabletop.strategy import AtRandom, Situation, Strategy

logger = logging.getLogger(__name__)

DEFAULT_FUNCTION_NAME = "strategy"


def resolve_strategy(entrant: Strategy | str) -> Strategy:
    """Load `entrant` if it is a name; otherwise wrap it so that its return values are validated."""
    if isinstance(entrant, str):
        return load_strategy(entrant)
    if isinstance(entrant, AtRandom):
        return entrant
    name = getattr(entrant, "__name__", "the strategy")
    return lambda situation: _validate_probability(entrant(situation), name)


def is_engine(entrant: Strategy | str) -> bool:
    """Return whether `entrant` is the engine, which is a thousand times slower than a commander."""
    if isinstance(entrant, str):
        return entrant.strip().lower().partition(":")[0] == "engine"
    return isinstance(entrant, EngineStrategy)


def load_strategy(name: str) -> Strategy:
    """Load `marcel`, `engine`, `engine:2`, `random:0.2`, `mine.py` (its `strategy`) or `mine.py:FUNCTION`."""
    normalized_name = name.strip().lower()
    if normalized_name in COMMANDERS:
        return COMMANDERS[normalized_name].strategy
    if is_engine(name):
        _, separator, level = normalized_name.partition(":")
        return EngineStrategy(_parse_level(level)) if separator else EngineStrategy()
    if normalized_name.startswith("random:"):
        return AtRandom(_parse_rate(normalized_name.removeprefix("random:")))
    if normalized_name.endswith(".py"):
        return _load_strategy_file(Path(name), DEFAULT_FUNCTION_NAME)
    file_name, _, function_name = name.rpartition(":")
    if file_name.lower().endswith(".py"):
        return _load_strategy_file(Path(file_name), function_name)
    raise InputError(
        f"{name!r} is not a strategy: give {', '.join(COMMANDERS)}, engine, random:RATE or FILE.py"
    )


def _parse_level(text: str) -> Memory:
    try:
        return Memory(int(text))
    except ValueError:
        raise InputError(
            f"the engine's level is from 1 to {len(Memory)}, as in engine:2, not {text!r}"
        ) from None


def _parse_rate(text: str) -> float:
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise InputError(f"a Challenge rate is from 0 to 1, as in random:0.2, not {text!r}") from None


def _load_strategy_file(path: Path, function_name: str) -> Strategy:
    if not path.is_file():
        raise InputError(f"{path}: there is no such strategy file")
    # Like a script, the file can import the modules in its directory.
    sys.path.insert(0, directory := str(path.resolve().parent))
    try:
        strategy = runpy.run_path(str(path)).get(function_name)
    except (Exception, SystemExit) as error:
        raise _wrap_strategy_error(path, error) from error
    finally:
        sys.path.remove(directory)
    if not callable(strategy):
        raise InputError(
            f"{path}: it has no function {function_name}(situation); name another as FILE.py:NAME"
        )
    source_name = f"{path}: {function_name}"

    def call_strategy(situation: Situation) -> float:
        try:
            result = strategy(situation)
        except (Exception, SystemExit) as error:
            raise _wrap_strategy_error(path, error) from error
        return _validate_probability(result, source_name)

    return call_strategy


def _validate_probability(result: Any, source_name: str) -> float:
    if not hasattr(result, "__float__") or not 0 <= result <= 1:
        raise InputError(f"{source_name} returned {result!r}, not True, False or a chance from 0 to 1")
    return float(result)


def _wrap_strategy_error(path: Path, error: BaseException) -> InputError:
    """Log the traceback of a strategy's `error`, and return it as one line with the file's line number."""
    logger.debug("The strategy in %s raised an exception", path, exc_info=error)
    line_numbers = [
        frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)
    ]
    input_error = InputError(
        f"{type(error).__name__}: {' '.join(str(error).split())}", code="strategy_failed"
    )
    input_error.path, input_error.line_number = path, line_numbers[-1] if line_numbers else None
    return input_error
