"""`attrition print`. Each command imports its rendering code lazily, so that `--help` is fast."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import click

from print.choices import IMAGE_LAYOUTS
from print.cli.options import Callback, add_job_options, create_output_option
from print.jobs import DOCUMENTS, DocumentName, PrintJob
from print.output.atomic_write import write_files


class _PrintGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.commands, "zones"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name != "zones":
            return super().get_command(ctx, cmd_name)
        command: click.Command = import_module("print.cli.zones").write_zones
        return command


@click.group("print", cls=_PrintGroup)
def print_group() -> None:
    """Make PDFs: the deck, the booklet, order sheets.

    \b
    Example:
      attrition print kit -o kit --paper letter
    """


def _write_document(output: Path, job: PrintJob) -> None:
    from print.backs import describe_crop, render_crop_pdf
    from print.cards import prepare_image_directory
    from print.documents import create_card_options, list_instructions, render_files
    from print.output.offset_store import apply_saved_offset

    job = apply_saved_offset(job)
    files, paragraphs = render_files(job), list_instructions(job)
    if job.document == "kit":
        directory, crop_name, description = output, "back-crop.pdf", f"{', '.join(files)} in {output}"
    elif job.document == "deck" and job.layout in IMAGE_LAYOUTS:
        directory = prepare_image_directory(output, files)
        crop_name, description = "back-crop.pdf", str(directory)
    else:
        directory, crop_name = output.parent, f"{output.stem}-crop.pdf"
        names = [f"{output.stem}{suffix}.pdf" if suffix else output.name for suffix in job.sides_by_suffix]
        files = dict(zip(names, files.values(), strict=True))
        description = " and ".join(str(directory / name) for name in names)
    options = create_card_options(job)
    if picture := options.back_picture:
        files[crop_name] = render_crop_pdf(picture, options)
        paragraphs.append(f"{describe_crop(picture, options)} {directory / crop_name} shows the crop.")
    write_files(directory, files)
    click.echo("\n".join([f"Wrote {description}", *paragraphs]))


def _write_calibration(output: Path, job: PrintJob) -> None:
    from print.options import Offset
    from print.output.offset_store import get_offset_path, save_offset

    # Save the offset first: writing the sheet fails on Windows if a viewer has it open.
    if job.offset:
        save_offset(job.flip, Offset(*job.offset))
        click.echo(f"Saved offset {Offset(*job.offset)} for the {job.flip} edge in {get_offset_path()}")
        click.echo("Now make the kit or the deck again: PDFs from before are not corrected.")
    _write_document(output, job)
    click.echo("Print it if you want proof." if job.offset else "Then follow the steps on the sheet.")


def _add_command(
    document: DocumentName,
    output_option: Callable[[Callback], Callback],
    *examples: str,
    callback: Callback = _write_document,
    **help_overrides: str,
) -> None:
    heading = "Examples:" if len(examples) > 1 else "Example:"
    example_lines = (f"  attrition print {document} {example}".rstrip() for example in examples)
    help = "\n".join([DOCUMENTS[document].help, "", "\b", heading, *example_lines])
    print_group.command(document, help=help)(
        output_option(add_job_options(document, **help_overrides)(callback))
    )


_add_command(
    "kit",
    create_output_option("attrition-kit", "The directory to write."),
    "-o kit --paper letter --style low-ink",
)
_add_command(
    "deck",
    create_output_option("attrition-deck.pdf", "The file to write, or the directory for PNGs."),
    "-o deck.pdf --back witness",
    "--only QS,7H --layout fold",
)
_add_command("booklet", create_output_option("attrition-booklet.pdf"), "--edition fold -o booklet.pdf")
_add_command("quick-start", create_output_option("attrition-quick-start.pdf"), "--paper letter")
_add_command(
    "orders",
    create_output_option("attrition-orders.pdf"),
    "--chapter 4 --red Ana --black Ben",
    "--modifiers fog,total",
)
_add_command("box", create_output_option("attrition-box.pdf"), "--stack 18")
_add_command(
    "calibrate",
    create_output_option("attrition-calibration.pdf"),
    "",
    "--offset 1.5,-2",
    callback=_write_calibration,
    offset="Save the offset that you read from the sheet, in mm; 0,0 resets it.",
)
