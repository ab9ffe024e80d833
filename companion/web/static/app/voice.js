// Sounds and speech. Each screen has its own choice, or all of them would speak at once.
const DEFAULTS = { sounds: "on", speech: "off", moves: "off" };
let audio;

export const isOn = (what) => (localStorage.getItem(what) ?? DEFAULTS[what]) === "on";
export const turn = (what, on) => localStorage.setItem(what, on ? "on" : "off");

// Browsers allow sound only after a first tap on the page.
export function chime(pitches) {
  if (!isOn("sounds") || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  pitches.forEach((frequency, i) => {
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(new GainNode(audio, { gain: 0.12 })).connect(audio.destination);
    tone.start(audio.currentTime + i * 0.18);
    tone.stop(audio.currentTime + i * 0.18 + 0.16);
  });
}

/** What is `urgent` cuts short whatever is being said. */
export function say(text, urgent = false) {
  if (!isOn("speech") || !globalThis.speechSynthesis) return;
  if (urgent) speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
}
