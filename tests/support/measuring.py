"""Measures what a page shows: overlap, clipping, contrast and the size of targets. Each check waits until it holds."""

from playwright.sync_api import TimeoutError as PlaywrightTimeout

_HELPERS = """
const shown = (selector) => [...document.querySelectorAll(selector)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }));
const box = (element) => element.getBoundingClientRect();
const name = (element) => (element.dataset.panel ?? element.ariaLabel ?? element.textContent).trim().slice(0, 30);
const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
  && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
const overlaps = (all) => all.flatMap((a, index) =>
  all.slice(index + 1).filter((b) => meet(box(a), box(b))).map((b) => `${name(a)} overlaps ${name(b)}`));
const clipped = (all) => all.filter((each) => (({ left, top, right, bottom }) =>
  left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1)(box(each)))
  .map((each) => `${name(each)} is cut off`);
const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((each) => each / 255)
  .map((each) => (each <= 0.04045 ? each / 12.92 : ((each + 0.055) / 1.055) ** 2.4))
  .reduce((sum, each, index) => sum + each * [0.2126, 0.7152, 0.0722][index], 0);
const background = (element) => ((colour) => (colour.startsWith("rgba") ? background(element.parentElement) : colour))(
  getComputedStyle(element).backgroundColor);
const contrast = (element) => {
  const [low, high] = [getComputedStyle(element).color, background(element)].map(luminance).sort();
  return (high + 0.05) / (low + 0.05);
};"""


def _expect_none(person, faults):
    """`faults` is JavaScript that gives a list of sentences."""
    script = f"(() => {{ {_HELPERS} return {faults}; }})()"
    try:
        person.page.wait_for_function(f"() => !{script}.length", polling=100, timeout=5000)
    except PlaywrightTimeout:
        raise AssertionError(person.page.evaluate(script)) from None


def expect_legible_labels(person, count):
    """So many labels are shown, each whole, apart from the others and the panels, and with a contrast of 4.5."""
    _expect_none(
        person,
        f"""((labels) => [
          ...(labels.length === {count} ? [] : [`${{labels.length}} labels are shown`]),
          ...overlaps([...labels, ...shown(".ez-frame:not(.ez-in-host)")]),
          ...clipped(labels),
          ...shown(".ez-table-label :is(span:not(.ez-bar), .ez-icon)").filter((each) => contrast(each) < 4.5)
            .map((each) => `${{name(each)}} is faint`),
        ])(shown(".ez-table-label"))""",
    )


def expect_apart(person, selector):
    """The floating panels are whole, and cover neither each other nor what the selector finds."""
    frames = ".ez-frame:not(.ez-in-host)"
    _expect_none(person, f"[...overlaps(shown({f'{frames}, {selector}'!r})), ...clipped(shown({frames!r}))]")


def expect_whole(person, selector):
    """What the selector finds is there, is all on the screen, and needs no scrolling sideways."""
    _expect_none(
        person,
        f"""((all) => [
          ...(all.length ? [] : ["nothing is shown"]),
          ...clipped(all),
          ...all.flatMap((each) => [each, ...each.querySelectorAll(".ez-body")])
            .filter((each) => getComputedStyle(each).overflowX !== "visible" && each.scrollWidth > each.clientWidth + 1)
            .map((each) => `${{name(each)}} scrolls sideways`),
        ])(shown({selector!r}))""",
    )


def expect_large_targets(person):
    """Whatever can be pressed in a panel or a menu is at least 44 pixels wide and high."""
    targets = ".ez :is(button, select, input[type=text], input[type=range], .ez-check label), .menu button"
    _expect_none(
        person,
        f"""shown({targets!r}).filter((each) => Math.min(box(each).width, box(each).height) < 43.9)
          .map((each) => `${{name(each)}} is small`)""",
    )
