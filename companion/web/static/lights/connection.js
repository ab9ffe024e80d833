// Choosing the strip, on USB or Wi-Fi, and flashing an Arduino.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, select, textBox } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { button, problems, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const isWifi = (port) => /^wled:/i.test(port);
const choose = (port) => tell("lights/port", { port }, "PUT");

async function flash(port) {
  const asked = await tell("lights/flash", { port });
  if (!asked || !(await agree("Flash", asked.warning))) return;
  notify("Flashing…");
  if (await tell("lights/flash", { port, confirmed: true })) notify("The firmware is written and verified.");
}

function state({ problem, device, port }) {
  if (problem) return problems([problem]);
  if (device) return soft(`Connected to ${device}.`);
  return soft(!port ? "The screen shows the lights." : isWifi(port) ? "Connecting…" : "Sending Adalight frames.");
}

export function Connection({ lights }) {
  const [{ typed, wifi }, set] = usePage({ typed: "", wifi: { ports: {}, advice: null } });
  const usb = useAsked("lights/ports", { keep: true });
  const [port, plugged] = [lights.port ?? "none", usb.data?.ports ?? {}];
  const boards = Object.keys(plugged);
  const choices = new Map([["none", "No strip"], ["auto", "Find it on USB"]]);
  for (const [one, name] of Object.entries(plugged)) choices.set(one, `${one}: ${name}`);
  for (const one of [usb.data?.started_with, port]) if (one && !choices.has(one)) choices.set(one, one);

  const target = ["none", "auto"].includes(port) && boards.length === 1 ? boards[0] : port;
  const search = async () => set({ wifi: (await tell("lights/discover", {})) ?? wifi });
  const found = ([one, name]) => button(`Use ${name} (${one})`, () => choose(one));
  return stack(
    row(
      field("Port", select([...choices], port, choose)),
      button("Look again", usb.again),
      !isWifi(port) && button("Flash the firmware", () => flash(target)),
    ),
    port === "none" && usb.data?.advice && soft(usb.data.advice),
    form(
      // People paste the address of WLED's own page.
      () => choose(`wled://${typed.trim().replace(/^\w+:\/\//, "")}`),
      row(
        field(
          "Or WLED's address, over Wi-Fi",
          textBox(typed, (typed) => set({ typed }), 300, {
            placeholder: "192.168.1.40",
            autocapitalize: "none",
            required: true,
          }),
        ),
        h("button", {}, "Connect"),
        button("Search the network", search),
      ),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      row(Object.entries(wifi.ports).map(found)),
      !lights.device && wifi.advice && soft(wifi.advice),
      state(lights),
      problems(lights.warnings),
    ),
  );
}
