// Our own icons, each one path in a square of 24.
import { h } from "preact";

const SOLID = {
  energy: "M14 1 4 14h6l-1.5 9L20 9.5h-6.5z",
  research: "M8 2h8v2h-1v5l6 10.2A1.8 1.8 0 0 1 19.4 22H4.6A1.8 1.8 0 0 1 3 19.2L9 9V4H8zm3 2v5.6L8.4 14h7.2L13 9.6V4z",
  fighter:
    "M12 1c1 1.5 1.7 4 1.8 7L23 15v2.5l-9.2-2.5-.3 3.5L17 21v2l-5-1.3L7 23v-2l3.5-2.5-.3-3.5L1 17.5V15l9.2-7c.1-3 .8-5.5 1.8-7z",
  robot:
    "M11 2h2v4h5a2 2 0 0 1 2 2v3h2v5h-2v3a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-3H2v-5h2V8a2 2 0 0 1 2-2h5zM7 10v3.5h3.5V10zm6.5 0v3.5H17V10zM8 16v2h8v-2z",
  aa: "M3 22v-2.5h2a7 7 0 0 1 5.5-6.8L18 2l2.3 1.6-6.2 9A7 7 0 0 1 19 19.5h2V22zM6.5 12 13 2.6l1.7 1.2-5.2 7.4z",
  damage:
    "M12 1c.5 5 8 7.5 8 14a8 8 0 0 1-16 0c0-3 1.5-5 3-6.5.3 1.7 1 2.6 2 3C8.5 7 9.5 3.5 12 1zm0 13c-1.7 1.5-3 2.6-3 4.2a3 3 0 0 0 6 0c0-1.6-1.5-2.5-3-4.2z",
  skull:
    "M12 2c5.5 0 9 3.6 9 8.5 0 3-1.5 5-4 6.2V22h-2.5v-2.5h-1.3V22h-2.4v-2.5H9.5V22H7v-5.3c-2.5-1.2-4-3.2-4-6.2C3 5.6 6.5 2 12 2zM8 9a2.4 2.4 0 1 0 0 4.8A2.4 2.4 0 0 0 8 9zm8 0a2.4 2.4 0 1 0 0 4.8A2.4 2.4 0 0 0 16 9z",
  mothership:
    "M12 5c2.8 0 5 1.7 5.6 4.2 3.8.8 6.4 2.3 6.4 4C24 16 18.6 18 12 18S0 16 0 13.2c0-1.7 2.6-3.2 6.4-4C7 6.7 9.2 5 12 5zM4 12.3v2h2.5v-2zm6.7 1v2h2.6v-2zm6.8-1v2H20v-2z",
  ships: "M12 22 8 15 2 12 1 3l6 5 5-3 5 3 6-5-1 9-6 3z",
  excavator: "M1 8h4V5h6l1 3h2V6l10 6-10 6v-2H1zm2 9.5h10a2 2 0 0 1 0 4H3a2 2 0 0 1 0-4z",
  power: "m12 1.5 3 7 7.6.7-5.8 5 1.8 7.5-6.6-4-6.6 4 1.8-7.5-5.8-5L9 8.5z",
  raise: "m12 2 9 8v4l-9-7-9 7v-4zm0 8 9 8v4l-9-7-9 7v-4z",
  lower: "m12 22 9-8v-4l-9 7-9-7v4zm0-8 9-8V2l-9 7-9-7v4z",
  play:
    "M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3zm2 3.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6zm4 4a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6zm4 4a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6z",
};

const OUTLINED = {
  review: "M3 3v18h18M7 15l4-5 3 3 6-7",
  campaign: "M5 22V3m0 1h14l-3 4.5 3 4.5H5",
  setup: "M3 7h10m4 0h4M3 17h4m4 0h10M15 4v6M9 14v6",
  close: "m6 6 12 12M18 6 6 18",
  undo: "M8 4 3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
  redo: "m16 4 5 5-5 5m5-5H10a6 6 0 0 0 0 12h4",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  more: "M4 6h16M4 12h16M4 18h16",
  camera: "M3 7h4l2-3h6l2 3h4v13H3zm9 2.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  tap: "M10 14V5a2 2 0 0 1 4 0v6l5 1.5c1 .4 1.5 1.2 1.3 2.3L19 22h-9l-5-6c1-1.8 3-1.5 5 .5z",
  watch: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zm-2 6 6 4-6 4z",
  warning: "M12 3 2 21h20zm0 7v5m0 3v.1",
  question: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20zM9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2.1m0 3v.1",
  check: "m4 13 5 5L20 6",
};

export const hasIcon = (name) => Object.hasOwn(SOLID, name) || Object.hasOwn(OUTLINED, name);

/** For use inside another drawing: `size` wide, around the point (x, y). */
export const glyph = (name, x, y, size) =>
  h("path", {
    class: SOLID[name] ? "solid" : "outlined",
    d: SOLID[name] ?? OUTLINED[name],
    transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`,
  });

export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, glyph(name, 12, 12, 24));
