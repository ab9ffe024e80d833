// The strip's page, and saying where its LEDs lie.
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { useNews } from "ufs/app/news.js";
import { Connection } from "ufs/lights/connection.js";
import { lamp, LegendList } from "ufs/lights/lamps.js";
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

function Arrangement({ strip }) {
  const [{ count, runs, finding }, set] = usePage({ count: strip.count, runs: strip.runs, finding: false });

  async function find() {
    set({ finding: true });
    await tell("lights/map", {});
    set({ finding: false });
  }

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
      field(`Run ${i + 1}`, select(ALONG, run.along, (along) => change({ along }))),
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
  const enough = Math.max(Number(count), ...marked.map(({ first, last }) => Math.max(first, last ?? 0) + 1));
  const seen = strip.places.filter(Boolean).length;
  return h(
    "div",
    {},
    row(
      button("Let the camera find the LEDs", find, { class: "primary" }),
      h(
        "span",
        { "aria-live": "polite" },
        finding
          ? "The strip is blinking: keep your hands out of the picture."
          : seen > 0 && `It has placed ${seen} LEDs.`,
      ),
    ),
    soft("Or mark the first and last LED of each run, counting from 0. The LED that you name lights up."),
    form(
      async () =>
        (await tell("lights/settings", { count: enough, runs: marked }, "PUT")) && notify("The runs are saved."),
      row(field("LEDs in all", number(count, (count) => set({ count }), 2, 300))),
      runs.map(runRow),
      row(
        button("Add a run", () => set({ runs: [...runs, { along: "sky", first: 0, last: null }] })),
        primary("Save the runs"),
      ),
    ),
    h("div", { "aria-live": "polite" }, problems(strip.flaws)),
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
  const save = (name) => ({ currentTarget: box }) =>
    box.reportValidity() && tell("lights/settings", { [name]: Number(box.value) }, "PUT");
  // The value comes last: a slider rounds it to the step that it has by then.
  const setting = (name, more) => h("input", { ...more, defaultValue: lights[name], onChange: save(name) });
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Lights"),
    panel(
      "The strip",
      h(Connection, { lights }),
      h(Lamps, {}),
      button("Show the test pattern", () => tell("lights/pattern", {})),
    ),
    panel("Where the LEDs lie", h(Arrangement, { key: JSON.stringify([lights.count, lights.runs]), strip: lights })),
    panel(
      "Brightness and power",
      row(
        field("Brightness", setting("brightness", { type: "range", min: 0.05, max: 1, step: 0.05 })),
        !lights.limits_current &&
          field("Current limit in mA", setting("milliamps", { type: "number", min: 400, max: 20000, required: true })),
      ),
      soft(
        lights.limits_current
          ? "WLED keeps the strip within the current limit that is set on its own page."
          : "Leave the limit at 400 unless the strip has a power supply of its own.",
      ),
    ),
    panel("What the lights mean", h(LegendList, {})),
  );
}
