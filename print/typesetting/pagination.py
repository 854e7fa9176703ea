"""Splits flowables into pages before drawing, so that the pages can be numbered and imposed."""

from collections import deque
from dataclasses import dataclass, field

from reportlab.platypus import Flowable, Paragraph, Table

from print.typesetting.flowables import Heading


@dataclass
class Page:
    part_title: str
    content: list[tuple[Flowable, float]] = field(default_factory=list)
    """Each flowable, and the distance from the top of the column to its bottom edge."""

    @property
    def used_height(self) -> float:
        return self.content[-1][1] if self.content else 0

    @property
    def headings(self) -> list[Heading]:
        return [flowable for flowable, _ in self.content if isinstance(flowable, Heading)]

    def compute_top(self, flowable: Flowable) -> float:
        if not self.content:
            return 0
        return self.used_height + max(self.content[-1][0].getSpaceAfter(), flowable.getSpaceBefore())


def paginate_flowables(flowables: list[Flowable], width: float, height: float) -> list[Page]:
    pages, queue = [Page("")], deque(flowables)
    while queue:
        flowable = queue.popleft()
        if isinstance(flowable, Heading) and flowable.level == 1:
            # A part starts a new page, unless the current page has only the previous part's last lines.
            has_part_heading = any(heading.level == 1 for heading in pages[-1].headings)
            if has_part_heading or pages[-1].used_height > height * 0.36:
                pages.append(Page(""))
            pages[-1].part_title = flowable.text
        page = pages[-1]
        top = page.compute_top(flowable)
        flowable_height = flowable.wrap(width, height - top)[1]
        if top + flowable_height <= height:
            page.content.append((flowable, top + flowable_height))
            continue
        is_long_table = isinstance(flowable, Table) and flowable_height > height / 2
        is_splittable = is_long_table or isinstance(flowable, Paragraph)
        if orphans := _pop_orphaned_heading(page):
            queue.extendleft([flowable, *orphans])
        elif is_splittable and len(fragments := flowable.split(width, height - top)) > 1:
            page.content.append((fragments[0], top + fragments[0].wrap(width, height - top)[1]))
            queue.extendleft(reversed(fragments[1:]))
        elif page.content:
            queue.appendleft(flowable)
        else:
            raise ValueError(f"{page.part_title}: a flowable of {flowable_height:.0f} pt exceeds the page")
        pages.append(Page(page.part_title))
    return [page for page in pages if page.content]


def _pop_orphaned_heading(page: Page) -> list[Flowable]:
    """Remove a section heading near the page's bottom and what follows it; return them last first."""
    for count in range(1, min(6, len(page.content))):
        flowable, bottom = page.content[-count]
        height_below = page.used_height - bottom
        if isinstance(flowable, Heading) and flowable.level == 2 and height_below < 5 * flowable.size:
            return [page.content.pop()[0] for _ in range(count)]
    return []
