"""The services that a host provides, apart from storage."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Literal, NamedTuple, Protocol

from attrition_tabletop.campaign import Campaign
from attrition_tabletop.tournament_documents import TournamentDocument
from attrition_tabletop.war import War
from attrition_tabletop.zones.sheet.print_run import PrintRun
from print.jobs import PrintJob

type Paper = Literal["a4", "letter"]


class Executor(Protocol):
    async def run[*Arguments, Result](
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Run slow work without delaying other requests. Raise `BusyError` if too much is queued."""

    async def run_async[*Arguments, Result](
        self, function: Callable[[*Arguments], Coroutine[object, None, Result]], *arguments: *Arguments
    ) -> Result:
        """`run`, for a coroutine function that awaits only the host's vision backend."""


class InlineExecutor(Executor):
    """The executor of a host that has no threads."""

    async def run[*Arguments, Result](
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        return function(*arguments)

    async def run_async[*Arguments, Result](
        self, function: Callable[[*Arguments], Coroutine[object, None, Result]], *arguments: *Arguments
    ) -> Result:
        return await function(*arguments)


class SecretStore(Protocol):
    value: str
    """The laptop-wide key of the join link."""

    def replace(self) -> None: ...


class Preview(NamedTuple):
    pdf: bytes
    crop_pdf: bytes | None
    """Shows which part of the job's picture is on the backs."""
    instructions: list[str]


class PdfRenderer(Protocol):
    is_calibrated: bool
    """Whether the host saves a printer offset, and corrects card backs by it."""
    can_rasterize: bool
    """Whether the host can write PNG files, and read pictures other than JPEG files."""

    def render_job(self, job: PrintJob, side: Literal["fronts", "backs"] | None = None) -> tuple[str, bytes]:
        """Return the name and content of a PDF, or of a ZIP file of several files.

        `side` selects one of the two files of a manual duplex job.
        """

    def render_preview(self, job: PrintJob) -> Preview: ...

    def save_offset(self, flip: Literal["long", "short"], right_mm: float, up_mm: float) -> None: ...

    def render_kit(self, paper: Paper, back: str) -> bytes:
        """Return a ZIP file of the print kit's PDFs."""

    def render_zones_starter_set(self, paper: Paper) -> bytes: ...

    def render_zones(self, job: PrintJob, run: PrintRun, side: Literal["fronts", "backs"] | None) -> bytes:
        """Return one PDF of a Zones set. `job` is a deck job, of which the card options apply."""

    def render_report(
        self, campaign: Campaign, names: Sequence[str], wars: Sequence[War], chapter: int | None, paper: Paper
    ) -> bytes: ...

    def render_tournament_document(self, document: TournamentDocument, paper: Paper) -> bytes: ...

    def render_icon(self, size_pixels: int) -> bytes:
        """Return the emblem as a PNG, because home screens do not accept SVG."""
