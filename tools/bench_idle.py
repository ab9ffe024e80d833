"""Measures the app's processor time while browsers sit idle: python -m tools.bench_idle

Needs Linux, the test extra, and Chromium on the path.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
from playwright.sync_api import ViewportSize, sync_playwright

ROLLED = "edition: boxed\nroll g3 g4 g1 w2 w6\n"
POSITIONS = {
    "still lights": ROLLED,
    "a spark running down a column": ROLLED + "place g3 b2\n",
    "a ship crossing to another column": ROLLED + "place g3 b1\n",
}
PHONE: ViewportSize = {"width": 390, "height": 750}
SETTLING = 7.0  # seconds; the stream's quick beat ends before the measuring begins


def share_of_a_core(process_id: int, seconds: float) -> float:
    def used() -> float:
        fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
        user, system = fields[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    time.sleep(SETTLING)
    before = used()
    time.sleep(seconds)
    return (used() - before) / seconds


@click.command()
@click.option("--browsers", default=8, show_default=True)
@click.option("--seconds", default=30.0, show_default=True, help="For each measurement.")
def main(browsers: int, seconds: float) -> None:
    command = "-m companion play --camera none --port 0 --no-browser"
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, *command.split()],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"UFS_DATA": folder},
        ) as app,
        sync_playwright() as playwright,
    ):
        try:
            url = next(word for word in app.stdout.readline().split() if "://" in word)
            click.echo(f"no browser: {share_of_a_core(app.pid, seconds):.2%}")
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-gpu"]
            )
            for _ in range(browsers):
                # Each page has a context of its own, and so a stream of its own.
                page = browser.new_page(viewport=PHONE, reduced_motion="reduce")
                page.goto(url)
            for name, record in POSITIONS.items():
                assert page.request.post(f"{url}api/games", data={"record": record}).ok
                click.echo(f"{name}: {share_of_a_core(app.pid, seconds):.2%}")
        finally:
            app.terminate()


if __name__ == "__main__":
    main()
