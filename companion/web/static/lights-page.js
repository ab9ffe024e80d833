// Connecting, flashing and arranging the strip.
import { ask, complain, tell } from "./api.js";
import { button, fill, h, notify, panel, problems } from "./dom.js";
import { agree, field, form, number, primary, select } from "./forms.js";
import { legendList, paint } from "./lights.js";

const ALONG = [["sky", "Beside the sky, top row to bottom row"], ["columns", "Across the columns, a to e"], ["energy", "Energy"], ["research", "Research"], ["damage", "Damage"]];

async function busy(control, work) {
  control.disabled = true;
  await work();
  control.disabled = false;
}

function connection(chosen) {
  const element = h("div", { class: "row" });

  async function flash(port) {
    const asked = await tell("lights/flash", { port });
    if (!asked || !(await agree("Flash", asked.warning))) return;
    notify("Flashing…");
    if (await tell("lights/flash", { port, confirmed: true })) notify("The firmware is written and verified.");
  }

  function show({ ports }) {
    const plugged = Object.entries(ports).map(([port, name]) => [port, `${port}: ${name}`]);
    const named = chosen && chosen !== "auto" && !(chosen in ports) ? [[chosen, chosen]] : [];
    const onchange = () => tell("lights/port", { port: (chosen = port.value) }, "PUT");
    const port = select([["none", "No strip"], ["auto", "Find it"], ...plugged, ...named], chosen ?? "none", { onchange });
    const target = () => (["auto", "none"].includes(port.value) && plugged.length === 1 ? plugged[0][0] : port.value);
    fill(element, field("Port", port), button("Look again", look), button("Flash the firmware", (event) => busy(event.target, () => flash(target()))));
  }

  const look = () => ask("lights/ports").then(show, complain);
  look();
  return element;
}

function arrangement(element, strip) {
  const redraw = (saved) => saved && arrangement(element, saved);
  const led = (value, more) => number(value, 0, 299, { oninput: ({ target }) => target.value && target.validity.valid && tell("lights/pattern", { led: Number(target.value) }), ...more });
  const [count, list, runs] = [number(strip.count, 2, 300), h("div", { class: "stack tight" }), new Set()];

  function addRun({ along, first, last = null }) {
    const run = [select(ALONG, along, { "aria-label": "Where the run lies" }), led(first), led(last, { required: false })];
    const row = h("div", { class: "row" }, run[0], field("First", run[1]), field("Last", run[2]), button("Remove", () => runs.delete(run) && row.remove()));
    runs.add(run);
    list.append(row);
  }

  const marked = () => [...runs].map(([along, first, last]) => ({ along: along.value, first: Number(first.value), last: last.value ? Number(last.value) : null }));
  const save = async () => redraw(await tell("lights/settings", { count: Number(count.value), runs: marked() }, "PUT"));
  async function find() {
    redraw(await tell("lights/map", {}));
  }
  strip.runs.forEach(addRun);
  const seen = strip.places.filter(Boolean).length;
  fill(
    element,
    h("p", { class: "row" }, button("Let the camera find the LEDs", (event) => busy(event.target, find), { class: "primary" }), seen > 0 && `It has placed ${seen} LEDs.`),
    h("p", { class: "soft" }, "Or mark the first and last LED of each run, counting from 0. The LED that you name lights up."),
    form(save, field("LEDs in all", count), list, h("div", { class: "row" }, button("Add a run", () => addRun({ along: "sky", first: 0 })), primary("Save the runs"))),
  );
  return element;
}

export function lightsPage({ lights }) {
  const [state, lamps] = [h("div", { "aria-live": "polite" }), h("div", { class: "lamps led", role: "img", "aria-label": "The strip as it is lit now" })];
  const setting = (name) => ({ target }) => target.reportValidity() && tell("lights/settings", { [name]: Number(target.value) }, "PUT");
  const brightness = h("input", { type: "range", min: 0.05, max: 1, step: 0.05, value: lights.brightness, onchange: setting("brightness") });
  return {
    element: h(
      "div",
      { class: "narrow stack" },
      h("h1", {}, "Lights"),
      panel("The strip", connection(lights.port), state, lamps, button("Show the test pattern", () => tell("lights/pattern", {}))),
      panel("Where the LEDs lie", arrangement(h("div"), lights)),
      panel(
        "Brightness and power",
        h("div", { class: "row" }, field("Brightness", brightness), field("Current limit in mA", number(lights.milliamps, 400, 20000, { onchange: setting("milliamps") }))),
        h("p", { class: "soft" }, "Leave the limit at 400 unless the strip has a power supply of its own."),
      ),
      panel("What the lights mean", legendList()),
    ),
    update: ({ lights: { problem, device, port } }) =>
      fill(state, problem ? problems([problem]) : h("p", { class: "soft" }, device ? `Connected to ${device}.` : port ? "Sending Adalight frames." : "The screen shows the lights.")),
    lights: ({ leds }) => fill(lamps, leds.map((levels) => paint(h("b"), levels))),
  };
}
