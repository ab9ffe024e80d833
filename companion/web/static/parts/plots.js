// Line plots. Each line has its own dashes and its name at its end, so colour is never needed.
import { h } from "preact";

const [PLOT_WIDTH, PLOT_LEFT, PLOT_RIGHT, PLOT_TOP, PLOT_FOOT] = [480, 34, 96, 8, 20];

/**
 * `lines` has values by name; `ticks` has a place along the values and a label for each.
 * It marks the place `at`, and calls `pick(place)` when it is clicked.
 */
export function Plot({ title, lines, ticks, low = 0, high, height = 130, write = (value) => `${value}`, at, pick }) {
  const count = Math.max(2, Object.values(lines)[0].length);
  const x = (place) => PLOT_LEFT + (place * (PLOT_WIDTH - PLOT_LEFT - PLOT_RIGHT)) / (count - 1);
  const y = (value) => PLOT_TOP + ((high - value) * (height - PLOT_TOP - PLOT_FOOT)) / (high - low);
  const ends = Object.entries(lines).sort(([, a], [, b]) => b.at(-1) - a.at(-1));
  let taken = -Infinity;
  const names = ends.map(([name, values], i) => {
    taken = Math.min(Math.max(y(values.at(-1)), taken + 12), height - PLOT_FOOT - 12 * (ends.length - 1 - i));
    return h("text", { x: x(count - 1) + 5, y: taken + 4, class: `name ${name.split(" ")[0]}` }, name);
  });
  const cursor = h("line", { class: "cursor", x1: x(at), x2: x(at), y1: PLOT_TOP, y2: height - PLOT_FOOT });
  const onClick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    pick(
      Math.min(
        count - 1,
        Math.max(0, Math.round((((event.clientX - box.left) * PLOT_WIDTH) / box.width - x(0)) / (x(1) - x(0)))),
      ),
    );
  };
  const told = Object.entries(lines).map(([name, values]) =>
    `${name}: ${ticks.map(([place]) => write(values[place])).join(", ")}`
  );
  return h(
    "svg",
    {
      class: "plot",
      viewBox: `0 0 ${PLOT_WIDTH} ${height}`,
      role: "img",
      "aria-label": `${title}. ${told.join("; ")}`,
      onClick,
    },
    [...new Set([low, low < 0 ? 0 : (low + high) / 2, high])].map((value) => [
      h("line", { class: "rule", x1: x(0), x2: x(count - 1), y1: y(value), y2: y(value) }),
      h("text", { x: x(0) - 4, y: y(value) + 4, "text-anchor": "end" }, write(value)),
    ]),
    ticks.map(([place, label]) => h("text", { x: x(place), y: height - 5, "text-anchor": "middle" }, label)),
    cursor,
    Object.entries(lines).map(([name, values]) =>
      h("polyline", { class: name.split(" ")[0], points: values.map((v, place) => [x(place), y(v)]).join(" ") })
    ),
    names,
  );
}

// The position at which each round begins.
export const roundTicks = (positions) =>
  positions.flatMap(({ round }, place) => (round === positions[place - 1]?.round ? [] : [[place, `R${round}`]]));
