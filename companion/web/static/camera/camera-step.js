// The wizard's first step: choosing the camera.
import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { address, tell, useAsked } from "ufs/app/api.js";
import { Profiles } from "ufs/camera/profiles.js";
import { Trust } from "ufs/camera/trust.js";
import { field, form, textBox } from "ufs/parts/forms.js";
import { button, folded, panel, problems, row, soft } from "ufs/parts/parts.js";
import { LivePicture } from "ufs/parts/pictures.js";
import { usePage } from "ufs/parts/state.js";
import { scanCode } from "ufs/screens/scan-code.js";

function phonePanel(invitation) {
  return panel(
    "Scan this with the phone",
    scanCode(
      invitation,
      "Its browser warns of the certificate, which this app made itself: choose to go on, and allow the camera. " +
        "The phone then helps you to aim.",
    ),
  );
}

export function CameraStep({ status, go }) {
  const { game, camera } = status;
  const [{ typed, looks }, set] = usePage({ typed: "", looks: 0 });
  const [phone, found] = [useAsked("phone", { version: looks }).data, useAsked("cameras", { version: looks }).data];
  const { granted, shortcomings = [], refocuses } = useAsked("camera", { every: 1000 }).data ?? {};
  const next = () => go(game?.status === "playing" ? "grid" : "game");
  const choose = (source) => tell("camera", { source }, "PUT");
  const again = () => set({ looks: looks + 1 });

  // Before anything is asked for, having no camera is no fault.
  const [trouble, scan] = [looks > 0 && !camera.picture && camera.problem, phone?.links.length > 0];
  const outcome = useRef(null);
  useEffect(() => void (looks > 0 && outcome.current.scrollIntoView({ block: "nearest" })), [trouble, scan]);

  // One picture each, since every one opens that webcam anew.
  const thumbnail = (index) =>
    button(
      [h("img", { alt: "", src: address(`cameras/${index}.jpg?look=${looks}`) }), `Camera ${index}`],
      async () => (await choose(index)) && next(),
    );
  return [
    h("h1", {}, "Which camera looks down on the table?"),
    soft("Fix it about 80 cm above the middle of the board, with the board along the picture's longer side."),
    h(
      "div",
      { class: "cameras" },
      camera.picture &&
        button([h(LivePicture, { alt: "", path: "camera.jpg?plain", pause: 700 }), "Use this camera"], next, {
          class: "chosen",
        }),
      found?.others.map(thumbnail),
    ),
    h(
      "div",
      {},
      granted && h(
        "p",
        { class: "row soft" },
        `It gives ${granted}.`,
        refocuses && button("Focus again", () => tell("camera/refocus", {})),
      ),
      problems(shortcomings),
    ),
    !camera.picture && !trouble && !scan &&
    soft(camera.problem ?? "No camera is in use. Plug in a webcam and look again, or use a phone."),
    row(
      button("Use a phone", () => choose("phone").then(again)),
      found?.module && button("Use the camera module", () => choose("pi").then(again)),
      button("Look again", again),
      button("Play without a camera", async () => (await choose("none")) && (location.hash = "new")),
    ),
    folded(
      "Use a stream's address",
      form(
        () => choose(typed.trim()).then(again),
        row(
          field(
            "Address",
            textBox(typed, (typed) => set({ typed }), 500, {
              placeholder: "rtsp://…, http://… or /dev/…",
              autocapitalize: "none",
              required: true,
            }),
          ),
          h("button", {}, "Connect"),
        ),
      ),
    ),
    h("div", { ref: outcome, "aria-live": "polite" }, trouble && problems([trouble]), scan && phonePanel(phone)),
    h(Trust, { status }),
    h(Profiles, {}),
  ];
}
