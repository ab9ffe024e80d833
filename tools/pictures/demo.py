"""Films the demo for the README: python -m tools.pictures.demo docs/demo.webp

It shows the dashboard while the referee follows the simulated table, up to its first ruling.
"""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import click
import PIL.Image
from playwright.sync_api import Page, expect, sync_playwright

from companion.events import Cleared
from companion.store.database import Store
from companion.table.demo import demo_table
from companion.table.table import Table
from companion.web.app import serving

SCREEN, SHOWN_SIZE = (1280, 720), (1024, 576)
FILMING_SPEED = 0.25  # of the table, which leaves time for the screenshots
SHOWN_SPEED = 1.5
SECONDS_APART = 0.4  # by the table's clock
AFTER_THE_RULING = 4  # seconds that are filmed once the mistake has been put right
LONGEST = 90  # seconds
QUALITY = 60
MOST_BYTES = 1_500_000


def _table_time(table: Table) -> float:
    seen = table.watcher.seen()
    return seen.time if seen else 0.0


def _screenshots(page: Page, table: Table) -> Iterator[tuple[float, PIL.Image.Image]]:
    due, end = 0.0, float(LONGEST)
    while (now := _table_time(table)) < end:
        if now < due:
            page.wait_for_timeout(30)
            continue
        due = now + SECONDS_APART
        with PIL.Image.open(io.BytesIO(page.screenshot())) as shot:
            yield now, shot.convert("RGB").resize(SHOWN_SIZE, PIL.Image.Resampling.LANCZOS)
        if any(isinstance(entry.event, Cleared) for entry in table.games.on_table().entries):
            end = min(end, now + AFTER_THE_RULING)


def _filmed(folder: Path, seed: int) -> list[tuple[float, PIL.Image.Image]]:
    expect.set_options(timeout=60_000)
    with closing(Store(folder)) as store, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(reduced_motion="reduce")
        page.set_viewport_size({"width": SCREEN[0], "height": SCREEN[1]})
        table = demo_table(store, seed, FILMING_SPEED)
        with serving(table, 0, demo=True) as (port, _):
            page.goto(f"http://127.0.0.1:{port}/")
            page.locator(".board").wait_for()
            with table:
                expect(page.locator("img").first).not_to_have_js_property("naturalWidth", 0)
                return list(_screenshots(page, table))


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seed", default=1, show_default=True)
def main(output: Path, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        times, pictures = zip(*_filmed(Path(folder), seed), strict=True)
    gaps = [later - earlier for earlier, later in pairwise(times)] + [2.0]
    milliseconds = [round(1000 * gap / SHOWN_SPEED) for gap in gaps]
    for quality in range(QUALITY, 0, -15):
        pictures[0].save(
            output,
            save_all=True,
            append_images=pictures[1:],
            duration=milliseconds,
            quality=quality,
            kmax=0,  # Only the first picture is stored whole.
        )
        if output.stat().st_size <= MOST_BYTES:
            break
    click.echo(f"{len(pictures)} pictures in {output.stat().st_size:,} bytes, at quality {quality}")


if __name__ == "__main__":
    main()
