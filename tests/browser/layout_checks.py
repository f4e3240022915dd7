"""Layout checks for small viewports."""

from playwright.sync_api import expect

# Width, height and font size. 640 by 310 is a laptop's browser at 200% zoom.
SCREEN_CONFIGS = [(360, 640, 16), (375, 553, 16), (360, 640, 24), (375, 553, 24), (640, 310, 16)]
# Lists the elements that are outside the viewport, clipped, too small or overlapping.
FIND_LAYOUT_ERRORS_SCRIPT = """() => {
  const elements = [...document.querySelectorAll(
    "nav button, nav a, .round, .trumps, .nameplate, .slot, .ranking li, " +
    ".felt p, .controls button"
  )].filter((element) => element.offsetHeight);
  const getBox = (element) => element.getBoundingClientRect();
  const measureOverlap = (a, b) =>
    Math.min(
      Math.min(a.right, b.right) - Math.max(a.left, b.left),
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
    );
  const hasLayoutError = (element) => {
    const { left, top, right, bottom } = getBox(element);
    return (
      left < 0 || top < 0 || right > innerWidth || bottom > innerHeight ||
      (!element.matches(".slot, .card") && element.scrollWidth > element.clientWidth + 1) ||
      (element.matches(".slot") && right - left < 24) ||
      (element.matches("button") && Math.min(right - left, bottom - top) < 36) ||
      elements.some((other) =>
        other !== element && measureOverlap(getBox(element), getBox(other)) > 1)
    );
  };
  return elements
    .filter(hasLayoutError)
    .map((element) => `${element.className}: ${element.textContent}`);
}"""


def find_layout_errors(page):
    """Return the elements of `page` that have layout errors, keyed by SCREEN_CONFIGS entry."""
    errors_by_screen = {}
    cdp_session = page.context.new_cdp_session(page)
    for width, height, font_size in SCREEN_CONFIGS:
        page.set_viewport_size({"width": width, "height": height})
        cdp_session.send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
        expect(page.locator("html")).to_have_css("font-size", f"{font_size}px")
        errors_by_screen[width, height, font_size] = page.evaluate(FIND_LAYOUT_ERRORS_SCRIPT)
    return {screen: errors for screen, errors in errors_by_screen.items() if errors}
