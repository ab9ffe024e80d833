// Campaigns: the list of them, and one with its battles.
import { ask, complain, tell } from "./api.js";
import { ledgerPanel, nextMission } from "./campaign-mission.js";
import { button, fill, grid, h, panel } from "./dom.js";
import { agree, field, form, number, primary, select, textBox } from "./forms.js";
import { variantChooser } from "./variants.js";

const KINDS = {
  "ladder boxed": ["Boxed ladder", "Our own variant, from the standard parts: Roswell, Washington, New York, then a final battle in a city that you saved. Each win raises the threat."],
  "ladder print-and-play": ["Print-and-play ladder", "Our own variant: turn one more card after each win, up to level 8. Three defeats at one level end it."],
  "ledger boxed": ["Ledger for the boxed campaign", "It keeps your chapters, cities and score, and deals for you. You enter the names of what you have opened, so nothing is spoilt."],
};
const MARKS = { won: "✓ won", lost: "✗ lost", current: "● now", ahead: "○ ahead" };

const standing = (campaign) => `${campaign.status === "playing" ? `next: ${campaign.next.name}` : campaign.status}, score ${campaign.score}`;

function newCampaign() {
  const [name, threat, about, extras] = [textBox("", 60), number(0, 0, 8), h("p", { class: "soft" }), h("div")];
  const kind = select(Object.entries(KINDS).map(([id, [title]]) => [id, title]), null, { onchange: choose });
  let variants;

  function choose() {
    about.textContent = KINDS[kind.value][1];
    variants = variantChooser(kind.value.split(" ")[1], { withTiles: false, withWaivers: false });
    variants.then(({ element }) => fill(extras, element), complain);
  }

  async function begin() {
    const [which, edition] = kind.value.split(" ");
    const made = await tell("campaigns", { kind: which, edition, name: name.value, threat: Number(threat.value), variants: (await variants).lines().join("\n") });
    if (made) location.hash = `campaigns/${made.id}`;
  }

  choose();
  return form(begin, field("Kind", kind), about, h("div", { class: "row" }, field("Name", name), field("First threat level", threat)), extras, h("div", {}, primary("Start the campaign")));
}

function everyCampaign({ campaigns }) {
  const row = (one) => [h("a", { href: `#campaigns/${one.id}` }, one.name), standing(one) + (one.shelved ? " (shelved)" : "")];
  const ordered = campaigns.toSorted((a, b) => a.shelved - b.shelved);
  return [h("h1", {}, "Campaigns"), campaigns.length > 0 && panel("Yours", grid(["Campaign", "Standing"], ordered.map(row))), panel("A new one", newCampaign())];
}

function battles(campaign, reopen) {
  const path = `campaigns/${campaign.id}/missions`;

  async function retell(mission, result) {
    const { effects } = await ask(`${path}/${mission.number}/effects?result=${result}`);
    if (!effects.length || (await agree("Change the result", effects))) await tell(`${path}/${mission.number}/result`, { result }, "PUT");
    reopen();
  }

  const told = (mission) => select([["won", "won"], ["lost", "lost"], ["deleted", "never played"]], mission.result, { "aria-label": `Result of ${mission.name}`, onchange: ({ target }) => retell(mission, target.value) });
  const row = (mission) => [
    [mission.game ? h("a", { href: `#review/${mission.game}` }, mission.name) : mission.name, mission.set && h("small", {}, ` ${mission.set.scenario.name}, ${mission.set.character.name}`)],
    mission.threat,
    [mission.game ? mission.result : told(mission), mission.set_aside && " (set aside)"],
    mission.points ?? "",
  ];
  return campaign.missions.length > 0 && panel("Battles", grid(["Mission", "Threat", "Result", "Points"], campaign.missions.map(row)));
}

function oneCampaign(campaign, reopen) {
  const path = `campaigns/${campaign.id}`;
  const stage = ({ name, state, city, chapter }) => h("li", { class: state }, chapter && h("small", {}, `Chapter ${chapter}`), h("b", {}, name), city && h("span", {}, city.name), h("small", {}, MARKS[state]));
  const names = (things) => things.map((thing) => thing.name + (thing.fate ? ` (${thing.fate})` : "")).join(", ");
  return [
    h("div", {}, h("h1", {}, `${campaign.name}: ${campaign.status === "playing" ? "under way" : campaign.status}`), h("p", { class: "soft" }, KINDS[`${campaign.kind} ${campaign.edition}`][1])),
    panel(
      "Standing",
      h("p", { class: "score" }, "Score ", h("strong", { id: "score" }, campaign.score)),
      h("ol", { class: "stages" }, campaign.stages.map(stage)),
      campaign.cities.length > 0 && h("p", { id: "cities" }, `Cities: ${names(campaign.cities)}.`),
      campaign.characters.length > 0 && h("p", {}, `Characters met: ${names(campaign.characters)}.`),
    ),
    campaign.next && nextMission(campaign, reopen),
    campaign.kind === "ledger" && ledgerPanel(campaign, reopen),
    battles(campaign, reopen),
    h(
      "p",
      { class: "row" },
      field("Name", textBox(campaign.name, 60, { onchange: ({ target }) => tell(path, { name: target.value }, "PATCH").then(reopen) })),
      h("a", { class: "button", href: `/api/${path}/export` }, "Export"),
      button(campaign.shelved ? "Take it off the shelf" : "Shelve it", () => tell(path, { shelved: !campaign.shelved }, "PATCH").then(reopen)),
    ),
  ];
}

export function campaignsPage(_, id) {
  const element = h("div", { class: "narrow stack" });
  const open = () => ask(id ? `campaigns/${Number(id)}` : "campaigns").then((answer) => fill(element, id ? oneCampaign(answer, open) : everyCampaign(answer)), complain);
  open();
  return { element };
}

// For a game that is a mission: its campaign, and the way to the next mission. Otherwise nothing.
export function missionNote(game) {
  if (!game.campaign) return null;
  const element = h("p", { class: "row mission" });
  ask(`missions/${game.id}`).then(({ campaign }) => fill(
    element,
    game.status !== "playing" && `${campaign.name}, ${standing(campaign)}.`,
    h("a", { class: game.status !== "playing" && "button primary", href: `#campaigns/${campaign.id}` }, "Back to the campaign"),
  ), complain);
  return element;
}

// Resolves to sentences on what it would do to the game's campaign if its status became `status`,
// or "deleted". There are none if it is no mission, or if nothing would change.
export async function campaignEffects(gameId, status) {
  const { campaign, mission } = await ask(`missions/${gameId}`);
  return campaign ? (await ask(`campaigns/${campaign.id}/missions/${mission.number}/effects?result=${status}`)).effects : [];
}
