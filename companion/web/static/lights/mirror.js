// The LED strip as the table page shows it, with a label that says what it is and what its lights mean now.
import { h } from "preact";
import { useEffect } from "preact/hooks";
import { tell } from "ufs/app/api.js";
import { useNews } from "ufs/app/news.js";
import { lamp, LegendList } from "ufs/lights/lamps.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { button, classes, linkButton, problems, range, row } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const DARK = [0, 0, 0];
const TROUBLE_SHOWN_MS = 20000; // A player who touches no screen must get the sky back too.
const LARGEST_LED = 15; // pixels

/** Gives one colour for each row, from the mothership's start to the city, with the words for them. */
function useStrip(rows) {
  const [now, { lights }] = [useNews("lights"), useNews("table")];
  const troubles = [lights.problem, ...lights.warnings].filter(Boolean);
  const words = lights.problem ? "not connected" : now?.means;
  return {
    colours: range(rows + 2).map((row) => now?.leds[now.rows.indexOf(row)] ?? DARK),
    troubles,
    label: (style = {}) =>
      h(
        "span",
        { class: classes("strip-words", troubles.length > 0 && "amiss"), style },
        h("b", {}, "LED strip"),
        words && `: ${words}`,
      ),
  };
}

/** Each trouble is shown once in a visit. After that, only the strip's label keeps its colour. */
function StripTrouble({ text }) {
  const [, redraw] = usePage({});
  function dismiss() {
    sessionStorage.setItem("strip-trouble", text);
    redraw({});
  }
  useEffect(() => {
    const timer = setTimeout(dismiss, TROUBLE_SHOWN_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return sessionStorage.getItem("strip-trouble") !== text &&
    h(
      "div",
      { class: "strip-trouble", role: "status" },
      h("p", {}, h("b", {}, "LED strip: "), text),
      button("Dismiss", dismiss),
    );
}

function explanation(troubles, close) {
  const giveUp = () => tell("lights/port", { port: "none" }, "PUT").then(close);
  return h(
    Dialog,
    { title: "The LED strip", close },
    problems(troubles),
    h("p", {}, "A strip of LEDs beside your board shows where each ship lands. This picture of it works without one."),
    row(linkButton("Set up a strip", "#lights"), troubles.length > 0 && button("Play without the strip", giveUp)),
    h(LegendList, {}),
  );
}

/** The strip beside a board's sky, with each LED level with its row. A tap explains it. */
export function SkyStrip({ shape, rows }) {
  const { colours, troubles, label } = useStrip(rows);
  const [{ open }, set] = usePage({ open: false });
  const [top, bottom] = [shape.skyY(-0.7), shape.skyY(rows + 1.7)];
  const tape = {
    top: `${top}px`,
    height: `${bottom - top}px`,
    "--led": `${Math.min(shape.unit * 0.7, LARGEST_LED)}px`,
  };
  const leds = colours.map((levels, row) => lamp(levels, { top: `${shape.skyY(row) - top}px` }));
  return [
    button(
      [h("span", { class: "tape", style: tape }, leds), label({ top: `${bottom + 6}px` })],
      () => set({ open: true }),
      {
        class: "sky-strip",
      },
    ),
    troubles.length > 0 && h(StripTrouble, { text: troubles[0] }),
    open && explanation(troubles, () => set({ open: false })),
  ];
}

/** The strip on its side, for a ruling, which may leave no room for the board. */
export function StripBar({ rows }) {
  const { colours, label } = useStrip(rows);
  return h("div", { class: "strip-bar" }, h("div", { class: "tape" }, colours.map((levels) => lamp(levels))), label());
}
