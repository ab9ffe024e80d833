// Sounds and speech. Each screen has its own choice, or all of them would speak at once.
// Safari starts either only during a tap, so every tap prepares them for the next ruling.
const DEFAULTS = { sounds: "on", speech: "off", moves: "off" };
const TONE_SECONDS = 0.16, STEP_SECONDS = 0.18, VOLUME = 0.12;
let audio = null;
let hasSpoken = false;

export const isOn = (what) => (localStorage.getItem(what) ?? DEFAULTS[what]) === "on";
const speaks = () => isOn("speech") && !!globalThis.speechSynthesis;

/** It has a "change" event when `voiceNeedsTap` may have changed. */
export const voiceChanges = new EventTarget();
export const voiceNeedsTap = () => (isOn("sounds") && audio?.state !== "running") || (speaks() && !hasSpoken);
const changed = () => voiceChanges.dispatchEvent(new Event("change"));

function prepare() {
  if (isOn("sounds")) {
    audio ??= Object.assign(new AudioContext(), { onstatechange: changed });
    // A locked screen or a call suspends it again.
    if (audio.state !== "running") audio.resume().catch(changed);
  }
  // The end of a scroll is no tap, and speech would be dropped without a sign.
  if (speaks() && !hasSpoken && navigator.userActivation?.isActive) {
    speechSynthesis.speak(new SpeechSynthesisUtterance(""));
    hasSpoken = true;
  }
  changed();
}

for (const tap of ["click", "touchend", "keydown"]) addEventListener(tap, prepare, true);

/** Call it from a tap. */
export function turn(what, on) {
  localStorage.setItem(what, on ? "on" : "off");
  prepare();
}

/** Plays one short tone for each pitch, in hertz. */
export async function chime(pitches) {
  if (!isOn("sounds") || !audio) return;
  if (audio.state !== "running") {
    // Outside a tap it would start only at some later one, when the tones would mean nothing.
    if (!navigator.userActivation?.isActive) return;
    await audio.resume();
  }
  pitches.forEach((frequency, i) => {
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
    tone.start(audio.currentTime + i * STEP_SECONDS);
    tone.stop(audio.currentTime + i * STEP_SECONDS + TONE_SECONDS);
  });
}

/** What is `urgent` cuts short whatever is being said. */
export function say(text, urgent = false) {
  if (!speaks()) return;
  if (urgent) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
}
