// Choosing the strip, on USB or Wi-Fi, and flashing an Arduino.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, radios, select, textBox } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { button, problems, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

const KINDS = [["none", "No strip"], ["wifi", "WLED on Wi-Fi"], ["usb", "An Arduino or another board on USB"]];
const withoutScheme = (address) => address.trim().replace(/^\w+:\/\//, "");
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
  if (!port) return soft("The screen shows the lights.");
  return soft(isWifi(port) ? "Connecting…" : "The colours are being sent, but the board has not said what it is.");
}

function UsbBoard({ lights }) {
  const usb = useAsked("lights/ports", { keep: true });
  const port = lights.port && !isWifi(lights.port) ? lights.port : "none";
  const plugged = usb.data?.ports ?? {};
  const choices = new Map([["none", "Choose a port"], ["auto", "Find it on USB"]]);
  for (const [one, name] of Object.entries(plugged)) choices.set(one, `${one}: ${name}`);
  for (const one of [usb.data?.started_with, port]) {
    if (one && !isWifi(one) && !choices.has(one)) choices.set(one, one);
  }
  const boards = Object.keys(plugged);
  const target = ["none", "auto"].includes(port) && boards.length === 1 ? boards[0] : port;
  return [
    row(
      field("Port", select([...choices], port, choose)),
      button("Look again", usb.again),
      lights.device !== "WLED" && button("Flash the firmware", () => flash(target)),
    ),
    port === "none" && usb.data?.advice && soft(usb.data.advice),
  ];
}

function WledOnWifi({ lights }) {
  const [{ typed, wifi }, set] = usePage({
    typed: isWifi(lights.port) ? withoutScheme(lights.port) : "",
    wifi: { ports: {}, advice: null },
  });
  const search = async () => set({ wifi: (await tell("lights/discover", {})) ?? wifi });
  const found = ([port, name]) => button(`Use ${name} (${withoutScheme(port)})`, () => choose(port));
  const address = textBox(typed, (typed) => set({ typed }), 300, {
    placeholder: "192.168.1.40",
    autocapitalize: "none",
    required: true,
  });
  return [
    form(
      () => choose(`wled://${withoutScheme(typed)}`), // People paste the address of WLED's own page.
      row(field("WLED's address", address), h("button", {}, "Connect"), button("Search the network", search)),
    ),
    h(
      "div",
      { "aria-live": "polite" },
      row(Object.entries(wifi.ports).map(found)),
      !lights.device && wifi.advice && soft(wifi.advice),
    ),
  ];
}

function kindOf(port) {
  if (!port) return "none";
  return isWifi(port) ? "wifi" : "usb";
}

/** The player says what kind of strip they have, and then sees only its settings. */
export function Connection({ lights }) {
  const [{ picked }, set] = usePage({ picked: null });
  const kind = picked ?? kindOf(lights.port);
  function pick(picked) {
    set({ picked });
    if (picked === "none") choose("none");
  }
  return stack(
    row(radios(KINDS, kind, pick)),
    kind === "usb" && h(UsbBoard, { lights }),
    kind === "wifi" && h(WledOnWifi, { lights }),
    h("div", { "aria-live": "polite" }, state(lights), problems(lights.warnings)),
  );
}
