"""A player who has only the table page: they tap or click what is in view, and read the words."""

from playwright.sync_api import Page

from companion.rules import Outcome
from companion.rules.moves import End, Roll, Skip
from companion.rules.picking.draft import DISMISS
from companion.rules.picking.tapping import taps_for
from companion.rules.wording.narration import headline

PATIENCE_MS = 30_000
# A tap is still being answered, or the board has yet to be drawn at its new size.
UNSETTLED = """document.querySelector(".dock[aria-busy=true]") ||
  [...document.querySelectorAll(".board > .art")]
    .some((art) => art.height.baseVal.value !== art.parentElement.clientHeight)"""
# A point of the button that a finger can reach. For a moment after a press, its place is covered
# against double taps, so the left and right ends are tried too. The next click is noted.
REACHABLE_POINT = """([selector, name]) => {
  if (UNSETTLED) return null;
  const named = (button) => !name || (button.ariaLabel ?? button.innerText).trim() === name;
  for (const button of [...document.querySelectorAll(selector)].filter(named)) {
    if (button.closest("dialog")) button.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = button.getBoundingClientRect();
    for (const share of [0.5, 0.1, 0.9]) {
      const point = [x + width * share, y + height / 2];
      const hit = document.elementFromPoint(...point);
      if (button.ariaDisabled || !button.contains(hit)) continue;
      window.pressed = null;
      const note = ({ target }) => (window.pressed = button.contains(target) ? "hit" : "missed");
      addEventListener("click", note, { once: true, capture: true });
      return point;
    }
  }
}""".replace("UNSETTLED", UNSETTLED)
WHAT_IS_SHOWN = """() => {
  if (UNSETTLED) return null;
  const text = (selector) => [...document.querySelectorAll(selector)].map((one) => one.innerText);
  const inView = (one) => {
    const { left, top, right, bottom } = one.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  };
  const { scrollWidth, scrollHeight } = document.documentElement;
  const words = document.querySelector(".words");
  const faults = {
    "a button is out of view": ![...document.querySelectorAll(".dock button")]
      .filter((one) => one.offsetParent).every(inView),
    "the page scrolls": scrollWidth > innerWidth || scrollHeight > innerHeight,
    "words are cut off": words.scrollHeight > words.clientHeight + 1,
  };
  return {
    problems: text(".told .problem"),
    headline: text(".told .preview b")[0] ?? "",
    faults: Object.keys(faults).filter((fault) => faults[fault]),
  };
}""".replace("UNSETTLED", UNSETTLED)
WARNING = "You can still use a room."  # it is shown like a refusal, and is none


def taps_on_screen(outcome: Outcome) -> tuple[str, ...]:
    if isinstance(move := outcome.move, Skip):
        return move.space.spot, f"move:{move}"
    return ("move:end",) if isinstance(move, End) else taps_for(outcome)


class Screen:
    def __init__(self, page: Page, by_touch: bool) -> None:
        self.page, self.by_touch = page, by_touch

    def press(self, name: str = "", selector: str = "button") -> None:
        found = self.page.wait_for_function(
            REACHABLE_POINT, arg=[selector, name], timeout=PATIENCE_MS, polling=25
        )
        x, y = found.json_value()
        if self.by_touch:
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)
        # A touch becomes a click only a moment later, and nothing may be read before that.
        click = self.page.wait_for_function("window.pressed", timeout=PATIENCE_MS, polling=25)
        assert click.json_value() == "hit", f"{name or selector} moved away under the finger"

    def read(self) -> tuple[list[str], str]:
        """The refusals and the preview's headline. It also checks that the page fits."""
        found = self.page.wait_for_function(WHAT_IS_SHOWN, timeout=PATIENCE_MS, polling=25)
        shown = found.json_value()
        assert not shown["faults"], shown
        return [words for words in shown["problems"] if words != WARNING], shown["headline"]

    def wait_for(self, game_id: int, revision: int) -> None:
        self.page.wait_for_function(
            "(ready) => document.querySelector('.table-page')?.dataset.ready === ready",
            arg=f"{game_id}.{revision}",
            timeout=PATIENCE_MS,
            polling=25,
        )

    def tap(self, tap: str) -> None:
        """Does what the tap stands for, with whichever control the page has for it."""
        kind, _, word = tap.partition(":")
        if kind in ("base", "sky"):
            self.press(selector=f'button[data-spot="{tap}"]')
        elif kind == "power":
            self.press("Powers")
            self.press(selector=f'[data-power="{word}"] button')
        elif tap == DISMISS:
            self.press("More")
            self.press("Take a robot off")
        elif tap == "move:end":
            self.press("End the round")
        elif self.page.locator(f'button[data-tap="{tap}"]').count():
            self.press(selector=f'button[data-tap="{tap}"]')
        elif (menu := self.page.locator(f'select:has([value="{tap}"])')).count():
            menu.select_option(tap)
        else:  # a menu with only one option is not shown
            assert kind in ("value", "way"), f"the page has no control for {tap}"

    def enter_roll(self, roll: Roll) -> None:
        self.press("Enter my roll")
        for row, die in enumerate(roll.dice, 1):
            self.press(selector=f'[aria-label="Die {row}"] button:nth-child({die.value})')

    def pick(self, taps: tuple[str, ...]) -> None:
        """Makes these taps, none of which may be refused."""
        for tap in taps:
            self.tap(tap)
            refusals, _ = self.read()
            assert not refusals, (tap, refusals)

    def check_preview(self, outcome: Outcome) -> None:
        _, shown = self.read()
        assert shown.strip() == f"{headline(outcome)}.", (shown, str(outcome.move))
