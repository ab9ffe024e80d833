// With no game on the table: how does the player want to play?
import { h } from "preact";
import { tell } from "ufs/app/api.js";
import { toTable } from "ufs/app/game-actions.js";
import { at, mothership, ship } from "ufs/board/pieces.js";
import { backdrop, city, paints } from "ufs/board/sky.js";
import { icon } from "ufs/parts/icons.js";
import { button } from "ufs/parts/parts.js";

const SCENE = { width: 2000, horizon: 250, ground: 340, unit: 30, column: 105 };
const FLEET = { ship_colours: ["purple", "white"] };
const RAIDERS = [[180, "purple"], [140, "white"], [215, "purple"], [160, "purple"], [200, "white"]]
  .map(([y, colour], i) => [SCENE.width / 2 + (i - 2) * SCENE.column, y, colour]);

const poster = () =>
  h(
    "svg",
    {
      class: "poster art",
      viewBox: `0 0 ${SCENE.width} ${SCENE.ground}`,
      preserveAspectRatio: "xMidYMax slice",
      "aria-hidden": "true",
    },
    paints(),
    backdrop(SCENE),
    RAIDERS.map(([x, y]) => h("path", { class: "wake", d: `M${x} 95V${y}` })),
    at(SCENE.width / 2, 80, mothership(SCENE)),
    RAIDERS.map(([x, y, colour]) => at(x, y, ship(FLEET, colour, 28))),
    city(0, SCENE),
  );

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function Welcome({ status: { camera } }) {
  // A camera that nobody asked for must not complain during a game of taps.
  const putCameraAway = async () => !camera.present || (await tell("camera", { source: "none" }, "PUT"));
  const byTaps = async () => (await putCameraAway()) && (location.hash = "new");
  const taught = async () => (await putCameraAway()) && toTable("games", { record: "edition: boxed", teaching: true });
  const byCamera = () => void (location.hash = camera.known && camera.picture ? "new" : "calibrate/camera");
  const way = (symbol, title, about, work) =>
    button([icon(symbol), h("b", {}, title), h("span", {}, about)], work, { class: "way" });
  return h(
    "div",
    { class: "welcome" },
    poster(),
    h("p", { class: "soft" }, "A companion for Under Falling Skies"),
    h("h1", {}, "How do you want to play?"),
    h(
      "div",
      { class: "ways" },
      way(
        "camera",
        "With a camera",
        "Play on your own board. It keeps the log, and speaks up if a rule is broken.",
        byCamera,
      ),
      way("tap", "By tapping", "No camera needed. Tap your moves here, with the box or without it.", byTaps),
      way(
        "watch",
        "Watch a demo",
        "A simulated player plays, slips up, and is caught by the referee.",
        () => location.assign("demo/"),
      ),
    ),
    h("p", { class: "row" }, "New to the game?", button("Teach me the game", taught)),
  );
}
