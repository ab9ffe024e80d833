"""Stand-ins for cv2.VideoCapture that behave as OpenCV's sources say of each system."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np

MJPG, YUY2 = (cv2.VideoWriter.fourcc(*letters) for letters in ("MJPG", "YUY2"))
WIDTH, HEIGHT, FOURCC = cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FOURCC
FOCUS, EXPOSURE = cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_AUTO_EXPOSURE


def table(seed):
    cells = np.random.default_rng(seed).integers(40, 200, (9, 16, 3), np.uint8)
    return cv2.resize(cells, (320, 180), interpolation=cv2.INTER_NEAREST)


class Device:
    """One webcam, with index 0. Call it in place of cv2.VideoCapture."""

    def __init__(self, backend="V4L2", formats=(YUY2, MJPG), largest=(1920, 1080)):
        self.backend, self.formats, self.largest = backend, formats, largest
        self.size, self.format, self.scene = (640, 480), YUY2, table(0)
        self.automatic = {FOCUS: True, EXPOSURE: True}  # they outlast the capture
        self.locked_gain, self.allowed = 1.0, backend != "AVFOUNDATION"
        self.opened, self.reads, self.mishaps = [], 0, []

    def __call__(self, source, *_):
        if not self.allowed and threading.current_thread() is threading.main_thread():
            self.allowed = True  # the player agrees, too late for this capture
            return Capture(None)
        if not self.allowed or source not in (0, "/dev/video0"):
            return Capture(None)
        self.opened.append(source)
        return Capture(self)


class Capture:
    def __init__(self, device):
        self.device, self.asked = device, {}

    def isOpened(self):
        return self.device is not None

    def getBackendName(self):
        return self.device.backend

    def get(self, what):
        return {WIDTH: self.device.size[0], HEIGHT: self.device.size[1]}.get(
            what, self.device.format if what == FOURCC else -1
        )

    def set(self, what, value):
        device = self.device
        if what in (WIDTH, HEIGHT):
            self.asked[what] = value
            if len(self.asked) == 2:
                device.size = min(device.largest, (self.asked.pop(WIDTH), self.asked.pop(HEIGHT)))
                if device.backend == "DSHOW":  # it starts the device anew, with no format named
                    device.format = YUY2
        elif device.backend == "AVFOUNDATION":
            return False
        elif what == FOURCC and value in device.formats:
            device.format = value
        elif what == EXPOSURE and device.backend == "V4L2":
            if value not in (1, 3):
                return False
            device.automatic[what] = value == 3
        elif what in device.automatic:
            device.automatic[what] = value == 1
        return True

    def read(self):
        device = self.device
        time.sleep(0.2 if (device.format, device.size) == (YUY2, (1920, 1080)) else 0.02)
        device.reads += 1
        if device.mishaps:
            if isinstance(mishap := device.mishaps.pop(), Exception):
                raise mishap
            return False, None
        gain = 1 if device.automatic[EXPOSURE] else device.locked_gain
        picture = cv2.convertScaleAbs(device.scene, alpha=gain, beta=device.reads % 2)
        return True, cv2.resize(picture, device.size, interpolation=cv2.INTER_NEAREST)

    def release(self):
        self.device = None


@contextmanager
def mjpeg_stream(next_jpeg):
    """Gives its address."""

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self):
            if refusal := {"/locked": 401, "/missing": 404}.get(self.path):
                self.send_error(refusal)
                return
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                while not stop.wait(0.05):
                    data = next_jpeg()
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(data)}"
                    self.wfile.write(f"{head}\r\n\r\n".encode() + data + b"\r\n")

        def log_message(self, *_):
            pass

    stop = threading.Event()
    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/video"
        finally:
            stop.set()
            server.shutdown()
