// Helping to aim the phone. Its screen may face the ceiling, so a chime says when the board fits.
import { chime, voiceChanges, voiceNeedsTap } from "../app/voice.js";

const AIMING_MS = 500, SETTLED_MS = 4000; // Each look costs the computer a search for the board.
const FITS = [660, 880, 1100];
const viewfinder = document.querySelector(".viewfinder");

function show({ outline, fits, advice }) {
  viewfinder.classList.toggle("fits", fits);
  viewfinder.querySelector(".outline").setAttribute("points", outline.join(" "));
  const [note, words] = [document.getElementById("advice"), fits ? "The whole board is in view." : advice[0] ?? ""];
  if (note.textContent !== words) note.textContent = words;
}

/** An upright picture is sent on its side, so what the app finds in it is turned back. */
function followShape(video) {
  const upright = video.videoHeight > video.videoWidth;
  viewfinder.querySelector("g").setAttribute("transform", upright ? "matrix(0 1 -1 0 1 0)" : "");
}

/** Runs for as long as the page is open. `isSending` says whether the app is getting pictures. */
export async function helpToAim(video, isSending) {
  video.addEventListener("resize", () => followShape(video));
  voiceChanges.addEventListener("change", () => (document.getElementById("tap").hidden = !voiceNeedsTap()));
  let fitted = false;
  for (;;) {
    const response = isSending() && await fetch("/aim").catch(() => null);
    const aim = (response?.ok && await response.json().catch(() => null)) || { outline: [], fits: false, advice: [] };
    show(aim);
    // During a game there is no outline, and a chime would only disturb.
    if (aim.fits && !fitted && aim.outline.length) chime(FITS);
    fitted = aim.fits;
    await new Promise((resolve) => setTimeout(resolve, fitted ? SETTLED_MS : AIMING_MS));
  }
}
