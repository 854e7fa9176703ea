"""Errors that reject a request without changing anything. The HTTP layer maps each class to a status code."""

from pydantic_core import ErrorDetails

from attrition_tabletop.errors import InputError

_NAME_ERROR_MESSAGES = {
    "string_too_short": "cannot be blank",
    "string_too_long": "has more than {max_length} characters",
}


class ApplicationError(InputError):
    """A request that is well-formed, but that the application's state or the client's role does not allow."""


class ForbiddenError(ApplicationError):
    pass


class NotFoundError(ApplicationError):
    pass


class ConflictError(ApplicationError):
    pass


class BusyError(ApplicationError):
    pass


class UnsupportedError(ApplicationError):
    """The host lacks an optional port."""


class StorageError(OSError):
    def __init__(self, cause: object) -> None:
        super().__init__(
            f"That could not be saved ({cause}). Free some space on the device and try again; "
            "everything before it is safe."
        )


def describe_validation_error(error: ErrorDetails) -> str:
    """Return `field: cause`. Players type names, so a name's location and cause are in plain words."""
    location = [str(part)[:40] for part in error["loc"] if part != "body"]
    cause = error["msg"].removeprefix("Value error, ")[:300]
    template = _NAME_ERROR_MESSAGES.get(error["type"])
    name_cause = template.format_map(error.get("ctx", {})) if template else cause
    is_text = location[-1:] == ["name"] or isinstance(error["input"], str)
    match location:
        case ["players", index, "name"] | ["players", index] if is_text and index.isdecimal():
            return f"name of player {int(index) + 1}: {name_cause}"
        case ["name" | "season" as field]:
            return f"{field}: {name_cause}"
    return f"{'.'.join(location)}: {cause}" if location else cause
