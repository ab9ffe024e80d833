// The sky, the base and the tracks. Draws, and decides nothing.
import { classes, h, range, svg } from "./dom.js";

const COLUMNS = [..."abcde"];
const PIPS = { 1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const ACTIONS = {
  none: () => "",
  skull: () => "skull",
  ships: (n) => `+${n} ship${n > 1 ? "s" : ""}`,
  excavator: (n) => `dig −${n}`,
  research: (n) => `research −${n}`,
  damage: () => "damage",
};

const UNDER = { ".": "", "<": "", ">": "", M: ", mothership symbol" };

export const dieName = (die) => `${{ g: "dark", w: "white", r: "robot" }[die[0]]} ${die[1]}`;

// `die` is as in a record, or r and a value for a robot.
export function dieIcon(die, exhausted = false) {
  const pips = PIPS[die[1]]?.map((pip) =>
    svg("circle", { cx: 2.6 + (pip % 3) * 2.4, cy: 2.6 + Math.floor(pip / 3) * 2.4, r: 0.95 }));
  return svg(
    "svg",
    { class: classes("die", die[0], exhausted && "exhausted"), viewBox: "0 0 10 10", role: "img", "aria-label": dieName(die) },
    svg("rect", { x: 0.2, y: 0.2, width: 9.6, height: 9.6, rx: 2 }),
    pips ?? svg("text", { x: 3.2, y: 7.4, "font-size": 7 }, "?"),
  );
}

function symbol(printed) {
  if (printed === "M") return h("span", { class: "saucer", title: "mothership symbol" });
  if (/\d/.test(printed)) return h("span", { class: "explosion", "aria-hidden": "true" }, printed);
  return h("span", { "aria-hidden": "true" }, { "<": "←", ">": "→" }[printed]);
}

export function drawSky(board, state, marked = [], withLeds = false) {
  const led = (row) => h("span", { class: "led" }, withLeds && h("i", { "data-row": row }));
  const line = (row) => {
    const printed = board.sky[row - 1];
    const passed = row < state.mothership && "passed";
    const spaces = COLUMNS.map((column) => {
      const ship = state.ships.find((s) => s.column === column && s.row === row);
      const drop = row === state.mothership;
      const wrong = marked.includes(`sky:${column}${row}`) || marked.includes(`mothership:${row}`);
      return h(
        "div",
        { class: classes("space", passed, drop && "drop", wrong && "marked"), "data-sky": column + row },
        printed && !passed && !drop && symbol(printed.symbols[column]),
        ship && h("span", { class: `ship ${ship.colour}`, role: "img", "aria-label": `${ship.colour} ship on ${column}${row}${printed && !drop ? UNDER[printed.symbols[column]] ?? `, explosion ${printed.symbols[column]}` : ""}` }),
      );
    });
    const action = row === state.mothership ? "mothership" : printed && ACTIONS[printed.action](printed.amount);
    return [led(row), h("span", { class: "label" }, row), spaces, h("span", { class: classes("label", printed?.action === "skull" && "skull") }, !passed && action)];
  };
  const waiting = Object.entries(state.waiting).filter(([, count]) => count);
  return [
    h(
      "div",
      { class: "sky" },
      ["", "", ...COLUMNS, ""].map((text) => h("span", { class: "label" }, text)),
      range(board.sky.length + 1).map(line),
      led(board.sky.length + 1), h("span"), h("span", { class: "city" }, "city"),
    ),
    h("p", { class: "soft" }, `Waiting on the mothership: ${waiting.map(([colour, n]) => `${n} ${colour}`).join(", ") || "none"}.`),
  ];
}

// Slides each ship from where it was, in a sky that already shows where it has landed.
export function animateDescents(sky, descents) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const at = (space) => sky.querySelector(`[data-sky="${space}"]`);
  for (const { from, to } of descents) {
    const ship = to && at(to).querySelector(".ship");
    if (!to) sky.querySelector(".city").animate({ background: ["#ff4040", "#3a2a33"] }, { duration: 900 });
    if (!ship) continue;
    const [x, y] = ["offsetLeft", "offsetTop"].map((edge) => at(from)[edge] - at(to)[edge]);
    ship.animate({ translate: [`${x}px ${y}px`, `${x}px 0`, "0 0"], offset: [0, x ? 0.7 : 1, 1] }, { duration: 700, easing: "ease-in-out" });
  }
}

function roomLabel(room) {
  if (!room) return h("span", { class: "soft" }, "tunnel");
  if (room.effects[0] === "aa") return "AA gun";
  const modifier = room.modifier ? `${room.modifier > 0 ? "+" : "−"}${Math.abs(room.modifier)} ` : "";
  return [room.effects.map((effect) => h("b", {}, effect)), h("span", {}, modifier, room.cost > 0 && `pay ${room.cost}`)];
}

// `hands` has the spaces that may be tapped now, and what tapping and pointing do.
export function drawBase(board, state, marked = [], hands = {}) {
  const dug = board.route.indexOf(state.excavator);
  const cell = (column, row) => {
    const space = column + row;
    const step = board.route.indexOf(space);
    const room = board.rooms.find((r) => r.spaces.includes(space));
    const joins = (across, down) => room?.spaces.includes(COLUMNS[COLUMNS.indexOf(column) + across] + (row + down));
    const worker = state.workers.find((w) => w.space === space);
    const robot = state.robots.find((r) => r.space === space);
    const controls = hands.tap && step >= 0 && {
      "data-key": space, onclick: () => hands.tap(space), onmouseenter: () => hands.point(space), onfocus: () => hands.point(space),
      onmouseleave: () => hands.point(null), onblur: () => hands.point(null),
    };
    return h(
      controls ? "button" : "div",
      {
        class: classes(
          "cell", step < 0 && "rock", step >= dug && "buried", room && `room-${room.effects[0]}`,
          joins(1, 0) && "join-right", joins(-1, 0) && "join-left", joins(0, 1) && "join-down", joins(0, -1) && "join-up",
          hands.open?.includes(space) && "open", marked.includes(`base:${space}`) && "marked",
        ),
        "data-space": space, title: space, ...controls,
      },
      h("span", { class: "unseen" }, `${space}${step > dug ? ", buried" : ""}: `),
      h("span", { class: classes("use", (worker || robot || step === dug) && "unseen") }, roomLabel(room)),
      step === dug && h("span", { class: classes("excavator", board.route[step - 1] > space && "leftwards"), role: "img", "aria-label": "excavator" }),
      worker && dieIcon(worker.die),
      robot && dieIcon(`r${robot.value}`, robot.exhausted),
    );
  };
  const label = (text) => h("span", { class: "label" }, text);
  return h("div", { class: "base" }, ["", ...COLUMNS].map(label), range(6, 1).map((row) => [label(row), COLUMNS.map((c) => cell(c, row))]));
}

export function drawTracks(board, state, marked = []) {
  const track = (name, steps) =>
    h(
      "div",
      { class: classes("track", name, marked.some((spot) => spot.startsWith(name)) && "marked") },
      h("h2", {}, name),
      h("strong", { id: name }, state[name]), h("span", { class: "soft" }, ` / ${steps.length}`),
      h("div", { class: "steps", role: "img", "aria-label": name === "research" ? `Next costs: ${steps.slice(state[name]).join(", ") || "none"}` : `${state[name]} of ${steps.length}` }, steps.map((cost, i) => h("span", { class: i < state[name] && "reached" }, cost))),
    );
  const skull = h("div", { class: "track rounds" }, h("h2", {}, "rounds left"), h("strong", { id: "rounds-left" }, state.rounds_left), h("span", { class: "soft" }, " to the skull"));
  const blank = (count) => range(count).map(() => "");
  return h("div", { class: "tracks" }, track("energy", blank(board.energy_max)), track("research", board.research), track("damage", blank(board.damage_limit)), skull);
}
