// What is amiss with the camera or the app. The strip's own mirror tells of its troubles.
import { h } from "preact";
import { address, tell } from "ufs/app/api.js";
import { pause } from "ufs/app/game-actions.js";
import { UseThat } from "ufs/camera/set-up-reading.js";
import { button, problems } from "ufs/parts/parts.js";

const trouble = (...words) => h("p", { class: "problem" }, ...words);
const inline = (label, work) => button(label, work, { class: "inline" });

/** @param {import("ufs/app/types.d.ts").Status} status */
function ofCamera({ camera, game }) {
  const capture = h("a", { href: address("capture") }, "Save what just happened");
  const calibrate = h("a", { href: "#calibrate/grid" }, "Calibrate");
  if (camera.failed) {
    return trouble(`${camera.problem} `, capture, ", and then ", inline("try again", () => tell("camera/retry")), ".");
  }
  if (camera.problem) {
    const giveUp = inline("Play without a camera", () => tell("camera", { source: "none" }, "PUT"));
    return trouble(`${camera.problem} `, camera.picture ? capture : giveUp);
  }
  if (camera.calibrated) return null;
  const position = game.moves ? "the position shown here" : "the set-up position";
  return camera.known
    ? h("p", {}, `Lay out ${position}, and the camera will find it. Or `, calibrate, " by hand.")
    : trouble(calibrate, " for these tiles, and the camera will referee.");
}

/** @param {import("ufs/app/types.d.ts").Status} status */
export function troubles(status) {
  const { camera, game, demo, failures } = status;
  if (game.status !== "playing") return [];
  if (status.paused) return [trouble("The camera is paused. ", inline("Resume", () => pause(false)))];
  return [
    camera.wanted && ofCamera(status),
    ...problems([...failures, ...(demo ? [] : camera.mismatches)]),
    !demo && !game.moves && camera.mismatches.length > 0 && h(UseThat, {}),
  ].filter(Boolean);
}
