"""The base class of the errors that are shown to the user."""

from collections.abc import Callable
from os import PathLike
from string.templatelib import Template, convert


class InputError(ValueError):
    """Invalid input. `str(error)` is one line: `path: line N: reason; hint`, without the unset parts.

    Pass `reason` as a t-string to keep its values typed, in `parameters`. `code` identifies the kind
    of error. The reader of a file sets `path` and `line_number`.
    """

    path: str | PathLike[str] | None = None
    line_number: int | None = None

    def __init__(self, reason: str | Template, *, code: str | None = None, hint: str | None = None) -> None:
        self.template = reason if isinstance(reason, Template) else Template(str(reason))
        self.code = code
        self.hint = hint
        super().__init__(self.format_reason())

    @property
    def parameters(self) -> dict[str, object]:
        """The variables that the reason interpolates, by name."""
        parts = self.template.interpolations
        return {part.expression: part.value for part in parts if part.expression.isidentifier()}

    def format_reason(self, map_value: Callable[[object], object] = lambda value: value) -> str:
        """Return the reason alone, with each interpolated value passed through `map_value`."""
        return "".join(
            part
            if isinstance(part, str)
            else format(convert(map_value(part.value), part.conversion), part.format_spec)
            for part in self.template
        )

    def __str__(self) -> str:
        path = f"{self.path}: " if self.path else ""
        line = f"line {self.line_number}: " if self.line_number else ""
        hint = f"; {self.hint}" if self.hint else ""
        return f"{path}{line}{self.args[0]}{hint}"
