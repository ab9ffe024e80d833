// Connecting, flashing and arranging the strip.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { useNews } from "ufs/app/news.js";
import { lamp, LegendList } from "ufs/lights/lamps.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, number, primary, select } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { button, panel, problems, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const ALONG = [
  ["sky", "Beside the sky, top row to bottom row"],
  ["columns", "Across the columns, A to E"],
  ["energy", "Energy"],
  ["research", "Research"],
  ["damage", "Damage"],
];

async function flash(port) {
  const asked = await tell("lights/flash", { port });
  if (!asked || !(await agree("Flash", asked.warning))) return;
  notify("Flashing…");
  if (await tell("lights/flash", { port, confirmed: true })) notify("The firmware is written and verified.");
}

function Connection({ port }) {
  const found = useAsked("lights/ports");
  const ports = found.data?.ports ?? {};
  const plugged = Object.entries(ports).map(([port, name]) => [port, `${port}: ${name}`]);
  const named = port && port !== "auto" && !(port in ports) ? [[port, port]] : [];
  const target = (!port || port === "auto") && plugged.length === 1 ? plugged[0][0] : port ?? "none";
  return row(
    field(
      "Port",
      select(
        [["none", "No strip"], ["auto", "Find it"], ...plugged, ...named],
        port ?? "none",
        (port) => tell("lights/port", { port }, "PUT"),
      ),
    ),
    button("Look again", found.again),
    button("Flash the firmware", () => flash(target)),
  );
}

function Arrangement({ strip }) {
  const [{ count, runs }, set] = usePage({ count: strip.count, runs: strip.runs });

  function runRow(run, i) {
    const change = (changes) => set({ runs: runs.with(i, { ...run, ...changes }) });
    const led = (end) =>
      number(
        run[end] ?? "",
        (text) => {
          change({ [end]: text });
          if (text) tell("lights/pattern", { led: Number(text) });
        },
        0,
        299,
        { required: end === "first" },
      );
    return row(
      field("Where", select(ALONG, run.along, (along) => change({ along }))),
      field("First", led("first")),
      field("Last", led("last")),
      button("Remove", () => set({ runs: runs.toSpliced(i, 1) })),
    );
  }

  const marked = runs.map(({ along, first, last }) => ({
    along,
    first: Number(first),
    last: (last ?? "") === "" ? null : Number(last),
  }));
  const seen = strip.places.filter(Boolean).length;
  return h(
    "div",
    {},
    row(
      button("Let the camera find the LEDs", () => tell("lights/map", {}), { class: "primary" }),
      seen > 0 && `It has placed ${seen} LEDs.`,
    ),
    soft("Or mark the first and last LED of each run, counting from 0. The LED that you name lights up."),
    form(
      () => tell("lights/settings", { count: Number(count), runs: marked }, "PUT"),
      row(field("LEDs in all", number(count, (count) => set({ count }), 2, 300))),
      runs.map(runRow),
      row(
        button("Add a run", () => set({ runs: [...runs, { along: "sky", first: 0, last: null }] })),
        primary("Save the runs"),
      ),
    ),
  );
}

const Lamps = () =>
  h(
    "div",
    { class: "lamps", role: "img", "aria-label": "The strip as it is lit now" },
    useNews("lights")?.leds.map((levels) => lamp(levels)),
  );

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function LightsPage({ status: { lights } }) {
  const { problem, device, port } = lights;
  const save = (name) => ({ currentTarget: box }) =>
    box.reportValidity() && tell("lights/settings", { [name]: Number(box.value) }, "PUT");
  const setting = (name, more) => h("input", { defaultValue: lights[name], onChange: save(name), ...more });
  const state = problem
    ? problems([problem])
    : soft(device ? `Connected to ${device}.` : port ? "Sending Adalight frames." : "The screen shows the lights.");
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Lights"),
    panel(
      "The strip",
      h(Connection, { port }),
      h("div", { "aria-live": "polite" }, state, problems(lights.warnings)),
      h(Lamps, {}),
      button("Show the test pattern", () => tell("lights/pattern", {})),
    ),
    panel("Where the LEDs lie", h(Arrangement, { key: JSON.stringify([lights.count, lights.runs]), strip: lights })),
    panel(
      "Brightness and power",
      row(
        field("Brightness", setting("brightness", { type: "range", min: 0.05, max: 1, step: 0.05 })),
        field("Current limit in mA", setting("milliamps", { type: "number", min: 400, max: 20000, required: true })),
      ),
      soft("Leave the limit at 400 unless the strip has a power supply of its own."),
    ),
    panel("What the lights mean", h(LegendList, {})),
  );
}
