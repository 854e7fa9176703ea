"""Click options, generated from `print.jobs`. ReportLab is imported only when a command runs."""

import re
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from attrition_tabletop.campaign import CHAPTERS
from attrition_tabletop.errors import InputError
from print.jobs import DOCUMENTS, OPTIONS, DocumentName, PrintJob

Callback = Callable[..., Any]
_MAX_PICTURE_BYTES = 64 * 1024 * 1024
_LENGTH = r"([-+]?(?:\d+(?:[.,]\d+)?|\.\d+))"
_OFFSET = re.compile(rf"\s*{_LENGTH}\s*(?:mm)?(?:\s*[,;]\s*|\s+){_LENGTH}\s*(?:mm)?\s*")
_BRITISH_SPELLINGS = {"color": "colour", "four-color": "four-colour"}
_MODIFIER_SYNONYMS = {"limited": "reserves", "reserve": "reserves", "none": "classic"}
_CHAPTER_NUMBERS = {
    name: chapter.number for chapter in CHAPTERS for name in (str(chapter.number), chapter.numeral.lower())
}
_JOB_ONLY_OPTION_NAMES = ("only", "tray", "feed", "companion_link")
"""The options that `add_card_options` and `add_book_options` leave out."""


class _SpellingTolerantChoice(click.Choice[str]):
    """A case-insensitive choice that also accepts the American spellings."""

    def __init__(self, choices: Iterable[str]) -> None:
        super().__init__(tuple(choices), case_sensitive=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(_BRITISH_SPELLINGS.get(str(value).lower(), value), param, ctx)


def _parse_offset(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    match = _OFFSET.fullmatch(text.replace("−", "-"))
    if not match or (text.count(",") == 2 and not re.search(r"[;\s]", text.strip())):
        raise click.BadParameter(f"{text!r} is not two lengths in millimetres, such as 1.5,-0.5")
    right, up = (float(length.replace(",", ".")) for length in match.groups())
    return right, up


def _parse_modifiers(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[str, ...]:
    """Parse full modifier names or single words of them: `Fog of War`, `fog`, `limited-reserves`."""
    if text is None:
        return ()
    words = [word for word in re.findall(r"[^\W_]+", text.lower()) if word not in ("of", "war", "and")]
    modifiers = tuple(_MODIFIER_SYNONYMS.get(word, word) for word in words or [text])
    for modifier in modifiers:
        if modifier not in OPTIONS["modifiers"].choices:
            raise click.BadParameter(f"{modifier[:40]!r} is not reserves, fog or total, or classic alone")
    return modifiers


def _parse_chapters(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(_CHAPTER_NUMBERS[name] for name in names)


def _join_card_names(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> str | None:
    return " ".join(names) if names else None


def _read_picture(ctx: click.Context, param: click.Parameter, path: Path | None) -> bytes | None:
    """Return the picture as a JPEG file."""
    if path is None:
        return None
    from print.output.pictures import convert_to_jpeg

    if path.stat().st_size > _MAX_PICTURE_BYTES:
        raise InputError(f"{path}: the file is larger than {_MAX_PICTURE_BYTES >> 20} MB")
    try:
        return convert_to_jpeg(path.read_bytes())
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _get_option_settings(name: str) -> dict[str, Any]:
    """Return the arguments of `click.option` that say how the option is written on a command line."""
    option, default = OPTIONS[name], getattr(PrintJob, name)
    match option.kind:
        case "choice":
            return {"type": _SpellingTolerantChoice(option.choices), "default": default, "show_default": True}
        case "number" | "slider":
            assert option.limits
            metavar = "-".join(map(str, option.limits))
            return {"type": float, "metavar": metavar, "default": default, "show_default": True}
        case "choices" if name == "chapter":
            choice = click.Choice(list(_CHAPTER_NUMBERS), case_sensitive=False)
            return {"type": choice, "metavar": "1-4", "multiple": True, "callback": _parse_chapters}
        case "choices":
            return {"metavar": "LIST", "callback": _parse_modifiers}
        case "cards":
            return {"metavar": "CARDS", "multiple": True, "callback": _join_card_names}
        case "offset":
            return {"metavar": "X,Y", "callback": _parse_offset}
        case "picture":
            return {
                "type": click.Path(exists=True, dir_okay=False, path_type=Path),
                "callback": _read_picture,
            }
        case "link":
            return {"metavar": "URL", "default": default}
        case "text":
            return {"metavar": "NAME", "default": default}


def _add_options(
    command: Callback,
    document: DocumentName,
    names: Iterable[str],
    convert_job: Callable[[PrintJob], dict[str, Any]],
    help_overrides: dict[str, str] | None = None,
) -> Callback:
    """Add the options `names` to `command`, which receives the arguments that `convert_job` returns."""
    names = tuple(names)

    @wraps(command)
    def run_command(**arguments: Any) -> Any:
        # The context keeps the values that another group of options has already removed from `arguments`.
        values = {name: click.get_current_context().params[name] for name in names}
        other_arguments = {name: value for name, value in arguments.items() if name not in names}
        return command(**convert_job(PrintJob(document, **values)), **other_arguments)

    declared_names = {option.name for option in getattr(command, "__click_params__", ())}
    for name in reversed(names):
        if name not in declared_names:
            help = (help_overrides or {}).get(name, OPTIONS[name].help)
            click.option("--" + name.replace("_", "-"), help=help, **_get_option_settings(name))(run_command)
    return run_command


def add_job_options(document: DocumentName, **help_overrides: str) -> Callable[[Callback], Callback]:
    """Add the document's options to a command, which receives them as `job: PrintJob`."""
    names = DOCUMENTS[document].option_names
    return lambda command: _add_options(command, document, names, lambda job: {"job": job}, help_overrides)


def _list_shared_options(document: DocumentName) -> list[str]:
    return [name for name in DOCUMENTS[document].option_names if name not in _JOB_ONLY_OPTION_NAMES]


def add_card_options(command: Callback) -> Callback:
    """Add the card options to `command`, which receives them as `options: CardOptions`."""

    def convert_job(job: PrintJob) -> dict[str, Any]:
        from print.documents import create_card_options
        from print.output.offset_store import apply_saved_offset

        return {"options": create_card_options(apply_saved_offset(job))}

    return _add_options(command, "deck", _list_shared_options("deck"), convert_job)


def add_book_options(command: Callback) -> Callback:
    """Add the booklet options to `command`, which receives them as `book_options: BookOptions`."""

    def convert_job(job: PrintJob) -> dict[str, Any]:
        from print.documents import create_book_options

        return {"book_options": create_book_options(job)}

    return _add_options(command, "booklet", _list_shared_options("booklet"), convert_job)


def _reject_existing_non_pdf(ctx: click.Context, param: click.Parameter, path: Path) -> Path:
    """Prevent a mistake such as `print zones -o cards.xlsx` from overwriting the input sheet."""
    if path.suffix.lower() != ".pdf" and path.is_file():
        with path.open("rb") as file:
            if file.read(4) not in (b"%PDF", b""):
                raise InputError(f"{path}: it exists and is not a PDF; choose another name with -o")
    return path


def create_output_option(default: str, help: str = "The file to write.") -> Callable[[Callback], Callback]:
    path_type = click.Path(path_type=Path, readable=False)
    return click.option(
        "-o",
        "--output",
        type=path_type,
        default=default,
        show_default=True,
        callback=_reject_existing_non_pdf,
        help=help,
    )
