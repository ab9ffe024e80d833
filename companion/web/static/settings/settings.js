import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { chime, isOn, say, turn } from "ufs/app/voice.js";
import { tick } from "ufs/parts/forms.js";
import { awaited, panel } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { storagePanels } from "ufs/settings/storage.js";

function Hearing() {
  const [heard, set] = usePage({ sounds: isOn("sounds"), speech: isOn("speech"), moves: isOn("moves") });
  const choice = (what, name, sample) =>
    tick(name, heard[what], (on) => {
      turn(what, on);
      set({ [what]: on });
      if (on) sample();
    });
  return h(
    "div",
    { class: "stack tight" },
    choice("sounds", "Sounds", () => chime([520, 660])),
    choice("speech", "Speak rulings and the end of each round", () => say("I will speak up if a rule is broken.")),
    heard.speech && choice("moves", "Read out every move too", () => say("I will read out each move.")),
  );
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function SettingsPage({ status: { markers, storage } }) {
  const asked = useAsked("storage", { version: storage, keep: true });
  return h(
    "div",
    { class: "narrow stack" },
    h("h1", {}, "Settings"),
    panel("On this screen", h(Hearing, {})),
    panel(
      "Tracks",
      tick("Leave energy, research and damage to the app.", !markers, (on) => tell("markers", { markers: !on }, "PUT")),
    ),
    asked.data ? storagePanels(asked.data, asked.again, storage.warnings) : awaited(asked),
  );
}
