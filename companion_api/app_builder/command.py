"""`attrition build-app`."""

from pathlib import Path

import click


@click.command("build-app")
@click.option(
    "-o",
    "--output",
    "output_directory",
    type=click.Path(file_okay=False, path_type=Path),
    default="attrition-app",
    show_default=True,
    help="The directory to write. An earlier build there is replaced.",
)
def build_app(output_directory: Path) -> None:
    """Build the companion as a static site that runs on one phone, offline.

    Needs Node.js 26 and access to the npm and Python package registries.

    \b
    Example:
      attrition build-app -o site
    """
    # Imported here, so that --help does not load the web framework.
    from companion_api.app_builder.site import build_site

    size_bytes = build_site(output_directory)
    click.echo(f"Wrote {output_directory} ({size_bytes / 1e6:.0f} MB). Publish it on any HTTPS host.")
