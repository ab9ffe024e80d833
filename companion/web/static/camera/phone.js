// The phone's page. It posts pictures, since iOS refuses WebSockets on a self-signed certificate.
// It has no import map, so its imports are relative.
import { stayAwake } from "../app/awake.js";
import { helpToAim } from "./phone-aiming.js";

const FRAME_MS = 100, RETRY_MS = 1500, TIMEOUT_MS = 8000;
const video = document.querySelector("video");
const heading = document.querySelector("h1");
const lenses = document.querySelector("select");
const canvas = document.createElement("canvas");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let stream;
let sending = false;

async function openCamera() {
  const size = { width: { ideal: 1920 }, height: { ideal: 1080 } };
  const open = (which) => navigator.mediaDevices.getUserMedia({ video: { ...size, ...which } });
  const openBack = () => open({ facingMode: "environment" });
  const chosen = localStorage.getItem("lens");
  // A browser may rename its lenses between visits.
  return await (chosen ? open({ deviceId: { exact: chosen } }).catch(openBack) : openBack());
}

/** A browser names the lenses only once the camera has been allowed. */
async function offerLenses() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  lenses.replaceChildren(...cameras.map(({ label, deviceId }, i) => new Option(label || `Lens ${i + 1}`, deviceId)));
  lenses.value = stream.getVideoTracks()[0].getSettings().deviceId;
  lenses.closest("label").hidden = cameras.length < 2;
}

lenses.onchange = () => {
  localStorage.setItem("lens", lenses.value);
  for (const track of stream.getTracks()) track.stop(); // The next frame then opens the new one.
};

async function film() {
  if (!stream?.active) {
    video.srcObject = stream = await openCamera();
    await offerLenses();
  }
  await video.play();
}

// Not toBlob: Chromium puts that off until the page is idle, on Android for up to four seconds.
function jpeg() {
  const bytes = atob(canvas.toDataURL("image/jpeg", 0.88).split(",")[1]);
  const body = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) body[at] = bytes.charCodeAt(at);
  return body;
}

/** Sends one picture. Gives the app's refusal, if there is one. */
async function send() {
  // A phone that lies flat may turn its picture by itself, so it is always sent on its side.
  const [width, height] = [video.videoWidth, video.videoHeight];
  [canvas.width, canvas.height] = [Math.max(width, height), Math.min(width, height)];
  const pen = canvas.getContext("2d");
  if (height > width) pen.setTransform(0, -1, 1, 0, 0, width);
  pen.drawImage(video, 0, 0);
  const response = await fetch("/frame", { method: "POST", body: jpeg(), signal: AbortSignal.timeout(TIMEOUT_MS) });
  return response.ok ? null : (await response.json()).error.message;
}

stayAwake(true);
helpToAim(video, () => sending);
for (;;) {
  const due = pause(FRAME_MS);
  const problem = await film().then(
    () => send().catch(() => "The app cannot be reached. Trying again…"),
    () => "The camera cannot be used: allow it for this page in your browser's settings.",
  );
  sending = !problem;
  const text = problem ?? "This phone is the camera.";
  if (heading.textContent !== text) heading.textContent = text;
  await (problem ? pause(RETRY_MS) : due);
}
