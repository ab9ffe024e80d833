// Line plots and bars. Each line has its own dashes and its name at its end, so colour is never needed.
import { h } from "preact";

const WIDTH = 480;
const MARGIN = { left: 34, right: 96, top: 8, bottom: 20 };
const NAME_HEIGHT = 12;
const MOST_TICKS = 5;

/** A line's style goes by the first word of its name. */
const styleOf = (name) => name.split(" ")[0];

/** Each line's name beside its end, moved down as far as is needed to keep the names apart. */
function lineNames(lines, x, y, lowest) {
  const highestFirst = Object.entries(lines).sort(([, a], [, b]) => b.at(-1) - a.at(-1));
  let previous = -Infinity;
  return highestFirst.map(([name, values], index) => {
    const roomForTheRest = NAME_HEIGHT * (highestFirst.length - 1 - index);
    previous = Math.min(Math.max(y(values.at(-1)), previous + NAME_HEIGHT), lowest - roomForTheRest);
    return h("text", { x: x + 5, y: previous + 4, class: `name ${styleOf(name)}` }, name);
  });
}

/**
 * `lines` has values by name, and `ticks` has a place along the values and a label for each.
 * It marks the place `at`, and calls `pick(place)` when it is clicked. Both may be left out.
 */
export function Plot(
  { title, lines, ticks, low = 0, high, height = 130, write = (value) => `${value}`, at = null, pick = null },
) {
  const last = Math.max(1, Object.values(lines)[0].length - 1);
  const bottom = height - MARGIN.bottom;
  const step = (WIDTH - MARGIN.left - MARGIN.right) / last;
  const x = (place) => MARGIN.left + place * step;
  const y = (value) => MARGIN.top + ((high - value) * (bottom - MARGIN.top)) / (high - low);
  function onClick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const clicked = ((event.clientX - box.left) * WIDTH) / box.width;
    pick?.(Math.min(last, Math.max(0, Math.round((clicked - MARGIN.left) / step))));
  }
  const inWords = Object.entries(lines).map(([name, values]) =>
    `${name}: ${ticks.map(([place]) => write(values[place])).join(", ")}`
  );
  const levels = new Set([low, low < 0 ? 0 : (low + high) / 2, high]);
  return h(
    "svg",
    {
      class: pick ? "plot" : "plot still",
      viewBox: `0 0 ${WIDTH} ${height}`,
      role: "img",
      "aria-label": `${title}. ${inWords.join("; ")}`,
      onClick,
    },
    [...levels].map((value) => [
      h("line", { class: "rule", x1: x(0), x2: x(last), y1: y(value), y2: y(value) }),
      h("text", { x: x(0) - 4, y: y(value) + 4, "text-anchor": "end" }, write(value)),
    ]),
    ticks.map(([place, label]) => h("text", { x: x(place), y: height - 5, "text-anchor": "middle" }, label)),
    at !== null && h("line", { class: "cursor", x1: x(at), x2: x(at), y1: MARGIN.top, y2: bottom }),
    Object.entries(lines).map(([name, values]) =>
      h("polyline", { class: styleOf(name), points: values.map((value, place) => [x(place), y(value)]).join(" ") })
    ),
    lineNames(lines, x(last), y, bottom),
  );
}

/** Ticks at the position where each round begins. */
export const roundTicks = (positions) =>
  positions.flatMap(({ round }, place) => (round === positions[place - 1]?.round ? [] : [[place, `R${round}`]]));

/** A few evenly spaced ticks along `count` values, with the first and the last. `label` takes a place. */
export function spacedTicks(count, label) {
  const gaps = Math.max(1, Math.min(count, MOST_TICKS) - 1);
  const places = Array.from({ length: gaps + 1 }, (_, index) => Math.round((index * (count - 1)) / gaps));
  return [...new Set(places)].map((place) => [place, label(place)]);
}

/** `counts` has a name and a number for each bar. */
export function Bars({ counts }) {
  const most = Math.max(...counts.map(([, count]) => count));
  const bar = ([name, count]) => [
    h("span", {}, name),
    h("i", { style: { width: `${(100 * count) / most}%` } }),
    h("b", {}, count),
  ];
  return h("div", { class: "bars" }, counts.map(bar));
}
