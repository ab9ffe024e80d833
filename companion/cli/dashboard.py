"""ufs play and ufs demo"""

import signal
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from companion.store.database import Store
    from companion.table.table import Table
    from companion.web.access.screens import Screens

ADDRESS_FILE = "address.txt"  # in the data folder, while the app runs
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

port_option = click.option(
    "--port",
    default=8642,
    show_default=True,
    type=click.IntRange(0, 65535),
    help="0 takes any free port.",
)
browser_option = click.option("--no-browser", is_flag=True, help="Do not open the dashboard.")


@contextmanager
def _store(folder: Path) -> Iterator["Store"]:
    from companion.store.database import Store, StoreError

    try:
        with closing(Store(folder)) as store:
            yield store
    except StoreError as error:
        raise click.ClickException(str(error)) from None


def _invite(what: str, links: list[str]) -> None:
    import segno

    from companion.web.access.addresses import firewall_advice

    segno.make(links[0]).terminal()
    click.echo(f"{what}, scan the code or open {' or '.join(links)}")
    click.echo(firewall_advice(links))


def _show_running_copy(folder: Path) -> bool:
    """Opens the page of a copy that is running already, as after a second double click."""
    from companion.store.errors import InUse
    from companion.store.folder import claimed

    if not (folder / ADDRESS_FILE).exists():
        return False
    try:
        with claimed(folder):
            return False  # A copy that was killed left the file behind.
    except InUse:
        address = (folder / ADDRESS_FILE).read_text("utf-8")
    click.echo(f"The app is running already, at {address}")
    webbrowser.open(address)
    return True


def _stop(*_: object) -> None:
    """Stops in good order. A second signal kills the app, which would hang if interrupted again."""
    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, signal.SIG_DFL)
    raise KeyboardInterrupt


def _serve(
    table: "Table", port: int, browser: bool, screens: "Screens | None" = None, demo: bool = False
) -> None:
    from companion.library.games import Conflict
    from companion.web.app import serving
    from vision.sources.webcams import ask_permission

    for stop_signal in STOP_SIGNALS:
        signal.signal(stop_signal, _stop)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            port, phone = stack.enter_context(serving(table, port, screens, demo))
        except Conflict as error:
            raise click.ClickException(str(error)) from None
        except OSError:
            raise click.ClickException(
                f"Port {port} cannot be used: close the other copy of the app, or give --port."
            ) from None
        address, note = f"http://127.0.0.1:{port}/", table.games.store.folder / ADDRESS_FILE
        with suppress(OSError):  # The app runs on a full disk too.
            note.write_text(address, "utf-8")
        stack.callback(note.unlink, missing_ok=True)
        click.echo(f"The dashboard is at {address} (Ctrl-C stops it).")
        if screens and screens.lan:
            _invite("On another device", screens.lan_links(port))
        if phone:
            _invite("On the phone that is to be the camera", phone)
        if browser:
            webbrowser.open(address)
        told = set[str]()
        while not table.queue.stop.wait(0.3):
            ask_permission()
            for problem in table.problems():
                if problem not in told:
                    told.add(problem)
                    click.echo(problem, err=True)


@click.command()
@click.option(
    "--camera",
    metavar="INDEX|DEVICE|URL|FILE|pi|phone|none",
    help="By default the last one chosen, or 0.",
)
@click.option(
    "--lights", metavar="PORT|wled://HOST|auto|none", help="By default the last port chosen."
)
@port_option
@click.option("--lan", is_flag=True, help="Print a code that lets other screens join.")
@click.option("--keep-secret", is_flag=True, help="With --lan: keep the last code and its screens.")
@browser_option
def play(
    camera: str | None,
    lights: str | None,
    port: int,
    lan: bool,
    keep_secret: bool,
    no_browser: bool,
) -> None:
    """Open the dashboard and referee the game on the table."""
    from companion.store.folder import data_folder
    from companion.table.camera import open_camera
    from companion.table.table import Table
    from companion.web.access.screens import Screens

    if not no_browser and _show_running_copy(data_folder()):
        return
    with (
        _store(data_folder()) as store,
        Table(store, open_camera(camera or store.setting("camera", "0")), lights) as table,
    ):
        _serve(table, port, not no_browser, Screens(store, lan, keep_secret))


@click.command()
@port_option
@browser_option
@click.option(
    "--seed",
    default=1,
    show_default=True,
    type=click.IntRange(0),
    help="Picks the table and the game.",
)
@click.option("--speed", default=1.0, show_default=True, type=click.FloatRange(0.1, 100))
@click.option("--lights", default="none", show_default=True, metavar="PORT|wled://HOST|auto|none")
def demo(port: int, no_browser: bool, seed: int, speed: float, lights: str) -> None:
    """Watch the referee follow a simulated table. Your own games are left alone."""
    from companion.table.demo import demo_table

    with (
        tempfile.TemporaryDirectory() as folder,
        _store(Path(folder)) as store,
        demo_table(store, seed, speed, lights) as table,
    ):
        _serve(table, port, not no_browser, demo=True)
