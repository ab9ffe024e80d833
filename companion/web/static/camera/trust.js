// How well the camera reads each part of the game.
import { useAsked } from "ufs/app/api.js";
import { grid, panel, soft } from "ufs/parts/parts.js";
import { capital, percent } from "ufs/parts/words.js";

/** It shows nothing until the camera is calibrated. */
export function Trust({ status: { camera } }) {
  const { data } = useAsked(camera.calibrated && "calibration/trust", { every: 3000 });
  const line = ({ name, trust, verdict, advice }) => [
    name,
    trust === null ? "" : percent(trust),
    [capital(verdict), advice && soft(advice)],
  ];
  return data && panel(
    "What the camera can read",
    grid(["Part", "Trust", "Verdict"], data.trust.map(line)),
    soft("Trust is how surely a part was seen where it was known to be. Each move that you play checks it again."),
  );
}
