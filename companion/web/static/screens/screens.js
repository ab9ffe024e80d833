// Letting a phone or tablet join as a second screen, and removing it.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { awaited, button, grid, panel, soft } from "ufs/parts/parts.js";
import { scanCode } from "ufs/screens/scan-code.js";
import { OverlayPanel } from "ufs/sharing/overlay-panel.js";

const when = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

function invitation(data, change) {
  if (!data.links.length) {
    return panel(
      "Add a screen",
      h("p", {}, "A phone or tablet on your network can show the game and the rulings, and take your taps."),
      soft("It also sees the camera's picture and your saved games, so add only your own."),
      button("Show the code", () => change("screens/invitation", "POST"), { class: "primary" }),
    );
  }
  return panel(
    "Scan this with the other screen",
    scanCode(data, "The code works for ten minutes. A screen that has scanned it stays joined, so bookmark the page."),
    button("Put the code away", () => change("screens/invitation", "DELETE")),
  );
}

function joined(screens, change) {
  async function remove({ id, name }) {
    if (await agree("Remove", `“${name}” is shut out until it scans a new code.`)) {
      await change(`screens/${id}`, "DELETE");
    }
  }
  const line = (screen) => [screen.name, when(screen.joined), button("Remove", () => remove(screen))];
  return panel(
    "Screens that have joined",
    screens.length ? grid(["Screen", "Joined", "Shut out"], screens.map(line)) : soft("None has joined."),
  );
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function ScreensPage({ status: { demo } }) {
  const asked = useAsked(!demo && "screens", { every: 1500 });
  const change = (path, method) => tell(path, {}, method).then(asked.again);
  function content({ data }) {
    if (demo) return soft("No other screen can join the demo.");
    if (!data) return awaited(asked);
    if (!data.in_charge) {
      return soft("This screen has joined. Only the computer that runs the app can add or remove one.");
    }
    return [invitation(data, change), joined(data.screens, change), h(OverlayPanel, {})];
  }
  return h("div", { class: "narrow stack" }, h("h1", {}, "Other screens"), content(asked));
}
