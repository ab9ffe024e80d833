// The phone's page. It posts pictures, since iOS refuses WebSockets on a self-signed certificate.
import { stayAwake } from "../app/awake.js";

const [FRAME_MS, RETRY_MS] = [100, 1500];
const [video, heading, canvas] = [
  document.querySelector("video"),
  document.querySelector("h1"),
  document.createElement("canvas"),
];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let stream;

async function film() {
  if (stream?.active && !video.paused) return;
  const wanted = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1080 } };
  if (!stream?.active) video.srcObject = stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  await video.play();
}

// Not toBlob: Chromium puts that off until the page is idle, on Android for up to four seconds.
function jpeg() {
  const bytes = atob(canvas.toDataURL("image/jpeg", 0.88).split(",")[1]);
  const body = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) body[at] = bytes.charCodeAt(at);
  return body;
}

async function send() {
  // A phone that lies flat may turn its picture by itself, so it is always sent on its side.
  const [width, height] = [video.videoWidth, video.videoHeight];
  [canvas.width, canvas.height] = [Math.max(width, height), Math.min(width, height)];
  const pen = canvas.getContext("2d");
  if (height > width) pen.setTransform(0, -1, 1, 0, 0, width);
  pen.drawImage(video, 0, 0);
  const response = await fetch("/frame", { method: "POST", body: jpeg(), signal: AbortSignal.timeout(8000) });
  return response.ok ? null : (await response.json()).error.message;
}

stayAwake(true);
for (;;) {
  const due = pause(FRAME_MS);
  const problem = await film().then(
    () => send().catch(() => "The app cannot be reached. Trying again…"),
    () => "The camera cannot be used: allow it for this page in your browser's settings.",
  );
  const text = problem ?? "This phone is the camera.";
  if (heading.textContent !== text) heading.textContent = text;
  await (problem ? pause(RETRY_MS) : due);
}
