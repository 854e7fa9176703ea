"""Checks of a rendered page against WCAG 2.2 AA: axe-core's rules, and text that does not fit."""

from axe_playwright_python.sync_playwright import Axe  # type: ignore[import-untyped]
from playwright.sync_api import Page

WCAG_TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

# Each line of text is compared with its control, and with the ancestors that clip it, up to one that scrolls.
_FIND_OVERFLOW_SCRIPT = """() => {
    const TOLERANCE_PX = 2;
    const problems = new Set();
    const describe = (element) => [element.localName, ...element.classList].join(".");
    const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    const isHidden = (element) =>
        !element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ||
        element.closest(".unseen, option, .card, svg");
    if (document.documentElement.scrollWidth > innerWidth) problems.add("the page scrolls sideways");
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const text = node.data.trim().slice(0, 30);
        if (!text || isHidden(node.parentElement)) continue;
        const range = new Range();
        range.selectNode(node);
        const box = range.getBoundingClientRect();
        // A font's line box is taller than its glyphs.
        const verticalTolerance = 0.3 * parseFloat(getComputedStyle(node.parentElement).fontSize);
        let [checksWidth, checksHeight] = [true, true];
        for (let element = node.parentElement; element; element = element.parentElement) {
            const style = getComputedStyle(element);
            const bounds = element.getBoundingClientRect();
            const scrollsSideways = style.overflowX === "auto" && element.tabIndex >= 0 &&
                !element.matches("main, .sheet-body");
            if (style.textOverflow === "ellipsis" || scrollsSideways) checksWidth = false;
            if (style.overflowY === "auto") checksHeight = false;
            if (/^(inline|contents)$/.test(style.display)) continue;
            const excessWidth = Math.max(bounds.left - box.left, box.right - bounds.right);
            const excessHeight = Math.max(bounds.top - box.top, box.bottom - bounds.bottom);
            const limitsHeight = style.overflowY === "hidden" || element.matches("button, a, p");
            const isTooWide = checksWidth && excessWidth > TOLERANCE_PX;
            if (isTooWide || (checksHeight && limitsHeight && excessHeight > verticalTolerance)) {
                problems.add(`"${text}" is too ${isTooWide ? "wide" : "tall"} for ${describe(element)}`);
                break;
            }
            if (style.position === "fixed") break;
        }
    }
    return [...problems];
}"""


def find_overflows(page: Page) -> list[str]:
    """Return a description of each text that overflows its box, in the top dialog or else in the page."""
    page.evaluate("document.fonts.ready")
    problems: list[str] = page.evaluate(_FIND_OVERFLOW_SCRIPT)
    return problems


def find_wcag_violations(page: Page) -> list[str]:
    options = {"runOnly": WCAG_TAGS, "resultTypes": ["violations"]}
    return [
        f"{violation['id']}: {node['html'][:100]} {' '.join(node['failureSummary'].split())[:200]}"
        for violation in Axe().run(page, options=options).response["violations"]
        for node in violation["nodes"]
        # axe reports a control that happens to be scrolled half under a sticky one as too small.
        if "partially obscured" not in node["failureSummary"]
    ]


def set_text_scale(page: Page, percent: int) -> None:
    """Enlarge the text as the browser's font size setting does."""
    page.evaluate("(percent) => { document.documentElement.style.fontSize = `${percent}%` }", percent)
