// What can be done to a whole game, on the table or in its review.
import { ask, tell } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { button } from "ufs/parts/parts.js";

export async function toTable(path, body = {}) {
  if (await tell(path, body)) location.hash = "table";
}

/** Sentences on what it would do to the game's campaign if its status became `status`, or "deleted". */
export async function campaignEffects(gameId, status) {
  const { campaign, mission } = await ask(`missions/${gameId}`);
  return campaign
    ? (await ask(`campaigns/${campaign.id}/missions/${mission.number}/effects?result=${status}`)).effects
    : [];
}

/** Resolves to whether the last move may be undone. A finished mission counts in its campaign, so that asks first. */
export async function mayUndo(game) {
  if (!game.campaign || game.status === "playing") return true;
  const effects = await campaignEffects(game.id, "playing");
  return !effects.length || agree("Undo the last move", "The mission would be unfinished again.", effects);
}

/** While it is paused, the camera follows nothing. */
export const pause = (paused) => tell("pause", { paused }, "PUT");

/** In quiet mode, no ruling or question is shown until the game is over. */
export const keepQuiet = (quiet) => tell("quiet", { quiet }, "PUT");

export const rematch = (game) =>
  game.rematch && button("Rematch on the damaged side", () => toTable(`games/${game.id}/rematch`));

export async function resign(game) {
  const agreed = await agree("Resign", "The game counts as a defeat.", await campaignEffects(game.id, "lost"));
  return agreed && tell(`games/${game.id}/moves`, { move: "resign" });
}

export async function abandon(game) {
  const agreed = await agree(
    "Abandon",
    "The game leaves the table and counts for nothing. You can resume it under Review.",
  );
  return agreed && tell(`games/${game.id}/abandon`, {});
}

export async function remove(game) {
  const effects = await campaignEffects(game.id, "deleted");
  return (!effects.length || (await agree("Delete", effects))) &&
    tell(`games/${game.id}`, { confirmed: true }, "DELETE");
}
