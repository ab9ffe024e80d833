"""What `ufs doctor` checks. Each check imports its own needs, as those may be what is broken."""

import platform
import re
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib import metadata
from ipaddress import ip_address
from time import monotonic, sleep
from typing import Literal

Findings = Iterator[tuple[Literal["ok", "note", "fault"], str]]
LEAST_ROOM = 200_000_000  # bytes
TIMED_FOR = 2.0  # seconds over which a camera's frame rate is measured
LONGEST_WAIT = 15.0  # seconds, for its first picture
REINSTALL = "delete .venv and start run.py again, or upgrade with pip"


@dataclass
class Chosen:
    """The player's devices, as far as the data can be read."""

    lights: str | None
    camera: str = ""
    leds: int = 2


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", version)]


def _installation(_: Chosen) -> Findings:
    yield "ok", f"Python {platform.python_version()} on {platform.platform()}."
    if sys.maxsize < 2**32:
        yield "fault", "This Python is 32-bit: install a 64-bit one, and on a Pi the 64-bit system."
    found = {}
    with suppress(metadata.PackageNotFoundError):  # a checkout that was never installed
        found["ufs-companion"] = metadata.version("ufs-companion")
        needs = [need for need in metadata.requires("ufs-companion") or () if ";" not in need]
        for need in needs:
            name, _sign, floor = need.partition(">=")
            with suppress(metadata.PackageNotFoundError):  # opencv-python serves as well
                found[name] = version = metadata.version(name)
                if _numbers(version) < _numbers(floor):
                    yield "fault", f"{name} {version} is older than {floor}: {REINSTALL}."
    if found:
        yield "ok", f"Installed: {', '.join(map(' '.join, found.items()))}."


def _data(chosen: Chosen) -> Findings:
    from companion.library.own_tiles import OwnTiles
    from companion.library.profiles import Profiles
    from companion.lights.strip import Strip
    from companion.store.database import Store
    from companion.store.errors import InUse, StoreError
    from companion.store.folder import automatic_backups, data_folder, made_at

    folder = data_folder()
    try:
        try:
            store = Store(folder)
        except InUse:
            yield "note", "The app is running, so its camera and strip will seem to be in use."
            store = Store(folder, guest=True)
        with closing(store):
            games, tiles = len(store.summaries()), len(OwnTiles(store).all())
            yield "ok", f"{folder} is sound, and holds {games} games and {tiles} tiles of yours."
            chosen.camera = store.setting("camera", "")
            chosen.lights = chosen.lights or store.setting("lights-port", None, str | None)
            chosen.leds = store.setting("strip", Strip()).count
            if problem := Profiles(store).problem:
                yield "fault", f"{problem} Calibrate again under Camera."
            yield from (("fault", notice) for notice in store.notices)
    except StoreError as error:
        yield "fault", str(error)
        return
    if backups := automatic_backups(folder):
        yield "ok", f"The last automatic backup is from {made_at(backups[0])}."
    if (free := shutil.disk_usage(folder).free) < LEAST_ROOM:
        yield "fault", f"Its disk has only {free // 1_000_000} MB free: make room, or set UFS_DATA."


def _camera(source: str, name: str, expected: bool) -> Findings:
    from calibration.advice import advise
    from companion.table.camera import open_camera

    camera, stop = open_camera(source), threading.Event()
    assert camera
    until, frame, granted, notes = monotonic() + LONGEST_WAIT, None, None, []
    for _ in camera.frames(stop, lambda: True):
        if camera.latest:
            frame, granted, notes = camera.latest, camera.granted(), camera.shortcomings()
            until = min(until, monotonic() + TIMED_FOR)
        if camera.problem or monotonic() > until:
            stop.set()
    if frame:
        yield "ok", f"{name} gives {granted}."
        notes += [note.text for note in advise(frame.picture)]
        yield from (("note", f"{name}: {note}") for note in notes)
    elif expected:
        yield "fault", camera.problem or f"{name} sends no pictures."


def _cameras(chosen: Chosen) -> Findings:
    from vision.sources.streams import pi_program
    from vision.sources.webcams import indexes, permission_advice

    names = {index: f"Camera {index}" for index in indexes()}
    if pi_program() or chosen.camera == "pi":
        names["pi"] = "The camera module"
    if "://" in chosen.camera:
        names[chosen.camera] = "The stream"  # its address may hold a password
    silent = True
    for source, name in names.items():
        for finding in _camera(source, name, source == chosen.camera):
            silent = False
            yield finding
    if silent:
        yield (
            "note",
            "No webcam opens. If one is plugged in, close other programs that use it, or "
            f"{permission_advice()}. A phone can be the camera: ufs play --camera phone.",
        )


def _ports(_: Chosen) -> Findings:
    from companion.lights.ports import LinkError, likely_ports, open_port, why_missing

    if not (found := likely_ports()):
        yield "note", f"No board has a USB port. If you use one: {why_missing()}."
    for name, description in found.items():
        try:
            open_port(name).close()
            yield "ok", f"{name} ({description}) opens. Try it: ufs lights test --port {name}"
        except LinkError as error:
            yield "fault", str(error)


def _strip(chosen: Chosen) -> Findings:
    from companion.lights.colours import DARK
    from companion.lights.links import link_to, warnings_of
    from companion.lights.ports import LinkError
    from companion.lights.wifi import WifiLink

    if not chosen.lights or chosen.lights.lower() == "none":
        return
    link = link_to(chosen.lights, patient=True)
    try:
        for _ in range(5):  # over serial, WLED is first taken for Adalight
            link.show([DARK] * chosen.leds)
            link.wait()
            sleep(0.1)
        if isinstance(link, WifiLink) and (fault := link.delivery_fault()):
            yield "fault", fault
        elif link.device:
            yield "ok", f"The strip answers as {link.device}."
        else:
            yield "note", "The strip's port opens, but nothing answers: try 'ufs lights test'."
        yield from (("note", warning) for warning in warnings_of(link, chosen.leds))
    except LinkError as error:
        yield "fault", str(error)
    finally:
        link.hang_up()


def _network(_: Chosen) -> Findings:
    from companion.web.access.addresses import firewall_fix, lan_addresses

    if (first := ip_address(lan_addresses()[0])).is_loopback:
        yield "note", "This computer is on no network, so no phone or WLED can reach it."
        return
    where = first if first.is_private else "an address outside the usual home ranges"
    yield "ok", f"Other devices are offered {where} first."
    yield "note", f"The firewall cannot be tested from here. {firewall_fix('PORT')}."


def findings(lights: str | None) -> Findings:
    chosen = Chosen(lights)
    for check in (_installation, _data, _cameras, _ports, _strip, _network):
        try:
            yield from check(chosen)
        except ImportError as error:
            yield "fault", f"A package does not load ({error}): {REINSTALL}."
