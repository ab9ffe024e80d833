// What can be done to a whole game, on the table or in its review.
import { tell } from "./api.js";
import { campaignEffects } from "./campaigns.js";
import { button, counted, h } from "./dom.js";
import { agree } from "./forms.js";

export async function toTable(path, body = {}) {
  if (await tell(path, body)) location.hash = "table";
}

export const rematch = (game) => game.rematch && button("Rematch on the damaged side", () => toTable(`games/${game.id}/rematch`));

export async function resign(game) {
  const agreed = await agree("Resign", "The game counts as a defeat.", await campaignEffects(game.id, "lost"));
  return agreed && tell(`games/${game.id}/moves`, { move: "resign" });
}

export async function abandon(game) {
  const agreed = await agree("Abandon", "The game leaves the table and counts for nothing. You can resume it under Games.");
  return agreed && tell(`games/${game.id}/abandon`, {});
}

export async function remove(game) {
  const effects = await campaignEffects(game.id, "deleted");
  return (!effects.length || (await agree("Delete", effects))) && tell(`games/${game.id}`, { confirmed: true }, "DELETE");
}

// Shows first which later moves would become illegal, and what a campaign would lose.
export async function correct(game, number, move) {
  const [path, asked] = [`games/${game.id}/corrections`, { number, move, revision: game.revision }];
  const foreseen = await tell(`${path}/preview`, asked);
  if (!foreseen) return null;
  if (foreseen.refused[0]?.number === number) return tell(path, asked);
  const warnings = await campaignEffects(game.id, foreseen.status);
  if (foreseen.refused.length) {
    const line = (one) => h("li", {}, `Move ${one.number}, `, h("code", {}, one.move), `: ${one.message}`);
    warnings.unshift(
      `${counted(foreseen.refused.length, "later move")} would become illegal:`,
      h("ul", { class: "refused", tabindex: 0 }, foreseen.refused.map(line)),
      `The game would go on from move ${foreseen.kept}. The log keeps the original moves.`,
    );
  }
  return (!warnings.length || (await agree("Correct it", warnings))) && tell(path, { ...asked, drop: true });
}
