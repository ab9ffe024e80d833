"""Helpers for the tests that use a browser."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

VIOLATIONS = "async () => (await axe.run({resultTypes: ['violations']})).violations"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def go(page, name):
    """Opens a page by its name in the address, as a bookmark would."""
    page.evaluate("(name) => { location.hash = name }", name)


def resign(page):
    press(page, "More")
    press(page, "Resign")
    page.get_by_role("dialog", name="Resign?").get_by_role("button", name="Resign").click()


def downloaded(page, name):
    with page.expect_download() as download:
        follow(page, name)
    return download.value.path()


def inspect(page, name):
    """It must fit the screen and satisfy axe-core. UFS_SHOTS names a folder for its picture."""
    width = page.viewport_size["width"]
    if folder := os.environ.get("UFS_SHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{width}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(VIOLATIONS)
    serious = (fault for fault in found if fault["impact"] in ("serious", "critical"))
    faults = [(f["id"], f["nodes"][0]["html"], f["nodes"][0]["failureSummary"]) for f in serious]
    assert not faults, faults


def inspect_at_both_widths(page, name):
    """For a test that takes too long to be run again on a phone."""
    screen = page.viewport_size
    inspect(page, name)
    page.set_viewport_size({"width": 375, "height": 850})
    inspect(page, name)
    page.set_viewport_size(screen)
