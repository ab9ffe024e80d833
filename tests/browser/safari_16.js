// Makes Chromium behave as WebKit's sources say that Safari 16 does. `heard` is what its owner would hear.
globalThis.heard = { tones: [], words: [] };
globalThis.screenLocks = [];

let tapping = false;
for (const name of ["click", "touchend", "keydown"]) {
  addEventListener(name, () => {
    tapping = true;
    setTimeout(() => (tapping = false));
  }, true);
}
Object.defineProperty(navigator, "userActivation", { get: () => ({ isActive: tapping }) });

// An audio context starts only during a tap, and a locked screen interrupts it.
const contexts = [];
globalThis.AudioContext = class {
  state = "suspended";
  currentTime = 0;
  constructor() {
    contexts.push(this);
  }
  become(state) {
    this.state = state;
    this.onstatechange?.();
  }
  resume() {
    if (!tapping) return new Promise(() => {});
    return Promise.resolve().then(() => this.become("running"));
  }
};
globalThis.GainNode = class {
  connect = (next) => next;
};
globalThis.OscillatorNode = class extends GainNode {
  constructor(context, { frequency }) {
    super();
    this.start = () => context.state === "running" && heard.tones.push(frequency);
    this.stop = () => {};
  }
};
globalThis.lockTheScreen = () => contexts.forEach((context) => context.become("interrupted"));

// Speech is dropped until one utterance has been made during a tap.
let maySpeak = false;
speechSynthesis.speak = ({ text }) => {
  maySpeak ||= tapping;
  if (maySpeak && text) heard.words.push(text);
};

// The first wake lock needs a tap.
navigator.wakeLock.request = () => {
  if (!tapping && !screenLocks.length) return Promise.reject(new DOMException("", "NotAllowedError"));
  const lock = { released: false, release: () => (lock.released = true) };
  screenLocks.push(lock);
  return Promise.resolve(lock);
};

for (const name of ["popover", "showPopover", "hidePopover", "togglePopover"]) delete HTMLElement.prototype[name];
