"""What `attrition serve` prints when it is ready."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from companion_api.common import joining
from companion_api.desktop.host import DesktopHost

# Indexed by whether the upper and the lower square are dark.
HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def print_join_links(host: DesktopHost, has_moved: bool = False) -> None:
    application = host.application
    addresses = application.addresses
    first_link, *other_links = (application.build_link(address) for address in addresses.phone_urls)
    heading = "\nThe laptop's network has changed." if has_moved else "Attrition companion"
    lines: list[str | Text] = [Text(heading, "bold"), f"Saved in {host.data_directory}", ""]
    if advice := joining.get_advice(addresses):
        lines += [textwrap.fill(advice, 78), ""]
    if addresses.has_network:
        lines.append("If no phone gets through:")
        lines += [
            textwrap.fill(step, 78, initial_indent="- ", subsequent_indent="  ")
            for step in joining.list_troubleshooting_steps(addresses)
        ]
        lines.append("")
    # The code comes last, so that it is still on screen in a small terminal.
    lines += [
        *_render_qr_lines(first_link),
        f"Phones:       {first_link}",
        *(f"  or:         {link}" for link in other_links),
        f"This laptop:  {application.build_link(addresses.laptop_url)}",
        "Press Ctrl+C to stop. Everything is saved as it happens.",
    ]
    # Unlike click, rich colours the old Windows console too, which would print escape codes as text.
    Console(soft_wrap=True).print(Text("\n").join(map(Text.assemble, lines)))


def _render_qr_lines(link: str) -> Iterator[Text]:
    """Yield black on white lines, whatever the terminal's own colours are."""
    rows = joining.encode_qr_code(link)
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=list[bool]()):
        blocks = "".join(HALF_BLOCKS[pair] for pair in zip_longest(upper, lower, fillvalue=False))
        yield Text.assemble("  ", (blocks, "black on bright_white"))
