"""The advice for a serial port that does not open, on each system."""

from types import SimpleNamespace

import pytest
import serial

from companion.lights import ports
from companion.lights.link import Link
from companion.lights.ports import LinkError

OPENING, CONFIGURING = (
    "could not open port 'COM3': ",
    "Cannot configure port, something went wrong. Original message: ",
)


@pytest.mark.parametrize(
    ("message", "advice"),
    [  # as pyserial's serialwin32.py words them, in the system's own language
        (OPENING + "PermissionError(13, 'Zugriff verweigert', None, 5)", "another program"),
        (OPENING + "FileNotFoundError(2, 'Introuvable.', None, 2)", "no such port: choose COM7"),
        (CONFIGURING + "PermissionError(13, 'No funciona.', None, 31)", "its driver has failed"),
    ],
)
def test_windows_errors_are_told_apart(monkeypatch, message, advice):
    def refuse(*_, **__):
        raise serial.SerialException(message)

    board = SimpleNamespace(device="COM7", description="CH340", vid=0x1A86, pid=0x7523)
    monkeypatch.setattr(serial, "Serial", refuse)
    monkeypatch.setattr(ports, "comports", lambda: [board])
    with pytest.raises(LinkError, match=advice):
        ports.open_port("COM3")


@pytest.mark.parametrize(
    ("product", "advice"), [("7523", "apt remove brltty"), ("8091", "carries data")], ids=str
)
def test_brltty_is_blamed_for_a_bridge_without_a_port_but_not_for_a_hub(
    monkeypatch, tmp_path, product, advice
):
    (device := tmp_path / "1-2").mkdir()
    (device / "idVendor").write_text("1a86\n")
    (device / "idProduct").write_text(f"{product}\n")
    monkeypatch.setattr(ports, "USB_DEVICES", tmp_path)
    monkeypatch.setattr(ports, "comports", list)
    monkeypatch.setattr(ports.shutil, "which", lambda name: f"/bin/{name}")
    for port in ("auto", str(tmp_path / "ttyUSB0")):
        with pytest.raises(LinkError, match=advice):
            Link(port).show([(0, 0, 0)])
