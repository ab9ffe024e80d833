// Campaigns: the list of them, and one with its standing.
import { h } from "preact";
import { address, tell, useAsked } from "ufs/app/api.js";
import { Battles, fateOf } from "ufs/campaign/battles.js";
import { chapterControls } from "ufs/campaign/chapters.js";
import { nextMission } from "ufs/campaign/mission.js";
import { OwnParts } from "ufs/campaign/own-parts.js";
import { fields, threatField } from "ufs/campaign/played.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, primary, renamer, select, textBox } from "ufs/parts/forms.js";
import { awaited, button, grid, linkButton, panel, row, soft, stack } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { NO_VARIANTS, VariantChooser, variantLines } from "ufs/rules/variants.js";

const LONGEST_NAME = 60;
// By kind and edition.
const KINDS = {
  "campaign boxed": {
    title: "The boxed campaign",
    about:
      "The campaign in your box. The app deals, and keeps your team, cities and score. If yours is already under way, enter the battles that you have played and go on from there.",
    topThreat: 4,
  },
  "ladder boxed": {
    title: "Boxed ladder",
    about:
      "Our own variant, from the standard parts: Roswell, Washington, New York, then a final battle in a city that you saved. Each win raises the threat.",
    topThreat: 4,
  },
  "ladder print-and-play": {
    title: "Print-and-play ladder",
    about: "Our own variant: turn one more card after each win, up to level 8. Three defeats at one level end it.",
    topThreat: 8,
  },
};
const MARKS = { won: "✓ won", lost: "✗ lost", current: "● now", ahead: "○ ahead" };

const standing = (campaign) =>
  `${campaign.status === "playing" ? `next: ${campaign.next.name}` : campaign.status}, score ${campaign.score}`;

/** Resolves to whether the campaign is gone. */
async function deleteCampaign(id, name) {
  const warning = `“${name}” will be gone, with its score and the results that you entered.`;
  const agreed = await agree("Delete the campaign", warning, "Its games stay under Review, as single games.");
  return agreed && tell(`campaigns/${id}`, {}, "DELETE");
}

function NewCampaign() {
  const [{ chosen, name, threat, variants }, set] = usePage({
    chosen: Object.keys(KINDS)[0],
    name: "",
    threat: 0,
    variants: NO_VARIANTS,
  });
  const [kind, edition] = chosen.split(" ");

  async function begin() {
    const made = await tell("campaigns", { kind, edition, name, threat, variants: variantLines(variants).join("\n") });
    if (made) location.hash = `campaigns/${made.id}`;
  }

  const kinds = Object.entries(KINDS).map(([id, { title }]) => [id, title]);
  const choose = (chosen) => set({ chosen, threat: Math.min(threat, KINDS[chosen].topThreat), variants: NO_VARIANTS });
  return form(
    begin,
    field("Kind", select(kinds, chosen, choose)),
    soft(KINDS[chosen].about),
    fields(
      field("Name", textBox(name, (name) => set({ name }), LONGEST_NAME)),
      threatField("First threat level", threat, (threat) => set({ threat }), KINDS[chosen].topThreat),
    ),
    h(VariantChooser, {
      edition,
      variants,
      set: (variants) => set({ variants }),
      withTiles: false,
      withWaivers: false,
    }),
    row(primary("Start the campaign")),
  );
}

function everyCampaign({ campaigns, damaged }, box, reopen) {
  const line = (campaign) => [
    h("a", { href: `#campaigns/${campaign.id}` }, campaign.name),
    standing(campaign) + (campaign.shelved ? " (shelved)" : ""),
  ];
  const damagedLine = (id) =>
    row(
      h("span", { class: "problem" }, `Campaign ${id} is damaged. Its games are safe, and a backup may have it.`),
      button("Delete it", async () => (await deleteCampaign(id, `Campaign ${id}`)) && reopen()),
    );
  const ordered = campaigns.toSorted((a, b) => a.shelved - b.shelved);
  return [
    h("h1", {}, "Campaigns"),
    campaigns.length + damaged.length > 0 &&
    panel("Yours", campaigns.length > 0 && grid(["Campaign", "Standing"], ordered.map(line)), damaged.map(damagedLine)),
    panel("A new one", h(NewCampaign, {})),
    panel("Your box's chapters", chapterControls(box, reopen)),
  ];
}

function standingPanel(campaign) {
  const stage = ({ name, state, city, chapter }) =>
    h(
      "li",
      { class: state },
      chapter && h("small", {}, `Chapter ${chapter}`),
      h("b", {}, name),
      city && h("span", {}, city.name),
      h("small", {}, MARKS[state]),
    );
  const cities = campaign.cities.map(({ name, fate }) => `${name} (${fate})`);
  const characters = campaign.characters.map(({ name }) => name);
  return panel(
    "Standing",
    h("p", { class: "score" }, "Score ", h("strong", { id: "score" }, campaign.score)),
    h("ol", { class: "stages" }, campaign.stages.map(stage)),
    cities.length > 0 && h("p", { id: "cities" }, `Cities: ${cities.join(", ")}.`),
    characters.length > 0 && h("p", {}, `Characters met: ${characters.join(", ")}.`),
  );
}

function oneCampaign(campaign, box, reopen) {
  const path = `campaigns/${campaign.id}`;
  const relabel = (labels) => tell(path, labels, "PATCH").then(reopen);
  async function remove() {
    if (await deleteCampaign(campaign.id, campaign.name)) location.hash = "campaigns";
  }
  const broken = campaign.missions.filter(({ fault }) => fault);
  return [
    h("h1", {}, `${campaign.name}: ${campaign.status === "playing" ? "under way" : campaign.status}`),
    standingPanel(campaign),
    broken.map(({ name, fault }) =>
      h("p", { class: "problem" }, `“${name}” is set aside. ${fault} Change it under Battles, or take it back.`)
    ),
    campaign.next && nextMission(campaign, box, reopen),
    h(Battles, { campaign, reopen }),
    panel(
      "This campaign",
      stack(
        soft(KINDS[`${campaign.kind} ${campaign.edition}`].about),
        campaign.kind === "campaign" && h(OwnParts, { campaign, box, reopen }),
        field("Name", renamer(campaign.name, (name) => relabel({ name }), LONGEST_NAME)),
        row(
          linkButton("Export", address(`${path}/export`)),
          button(
            campaign.shelved ? "Take it off the shelf" : "Shelve it",
            () => relabel({ shelved: !campaign.shelved }),
          ),
          button("Delete it", remove),
        ),
      ),
    ),
  ];
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function CampaignsPage({ status: { game }, argument: id }) {
  // A mission may end on the table while this page is open.
  const asked = useAsked(id ? `campaigns/${Number(id)}` : "campaigns", { version: [game?.id, game?.status] });
  const box = useAsked("chapters");
  const reopen = () => Promise.all([asked.again(), box.again()]);
  const waiting = [asked, box].find(({ data }) => !data);
  const page = id ? oneCampaign : everyCampaign;
  return h("div", { class: "narrow stack" }, waiting ? awaited(waiting) : page(asked.data, box.data, reopen));
}

/** For a game that is a mission: its campaign, and the way to the next mission. Otherwise nothing. */
export function MissionNote({ game }) {
  const version = [game.status, game.deleted, game.abandoned];
  const { campaign, mission } = useAsked(game.campaign && `missions/${game.id}`, { version }).data ?? {};
  if (!campaign) return null;
  const underWay = mission.result === "playing" && !mission.set_aside;
  return h(
    "p",
    { class: "row mission" },
    !underWay && `${fateOf(mission)} ${campaign.name}, ${standing(campaign)}.`,
    linkButton("Back to the campaign", `#campaigns/${campaign.id}`, underWay ? "" : "primary"),
  );
}
