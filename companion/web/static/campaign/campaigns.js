// Campaigns: the list of them, and one with its battles.
import { h } from "preact";
import { address, ask, tell, useAsked } from "ufs/app/api.js";
import { chapterControls } from "ufs/campaign/chapters.js";
import { Ledger } from "ufs/campaign/ledger.js";
import { nextMission } from "ufs/campaign/mission.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, form, number, primary, renamer, select, textBox } from "ufs/parts/forms.js";
import { complain } from "ufs/parts/notices.js";
import { awaited, button, grid, linkButton, panel, row, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { NO_VARIANTS, VariantChooser, variantLines } from "ufs/play/variants.js";

const KINDS = {
  "campaign boxed": [
    "The boxed campaign",
    "The campaign in your box, refereed in full. The app deals, and keeps your team, cities and score. It shows nothing of a chapter until you have opened it.",
  ],
  "ladder boxed": [
    "Boxed ladder",
    "Our own variant, from the standard parts: Roswell, Washington, New York, then a final battle in a city that you saved. Each win raises the threat.",
  ],
  "ladder print-and-play": [
    "Print-and-play ladder",
    "Our own variant: turn one more card after each win, up to level 8. Three defeats at one level end it.",
  ],
  "ledger boxed": [
    "Ledger",
    "For a campaign that is under way, or has parts of your own. You enter the names of what you have opened, and it keeps the cities and the score.",
  ],
};
const MARKS = { won: "✓ won", lost: "✗ lost", current: "● now", ahead: "○ ahead" };

const standing = (campaign) =>
  `${campaign.status === "playing" ? `next: ${campaign.next.name}` : campaign.status}, score ${campaign.score}`;

function NewCampaign() {
  const [{ kind, name, threat, variants }, set] = usePage({
    kind: Object.keys(KINDS)[0],
    name: "",
    threat: "0",
    variants: NO_VARIANTS,
  });
  const [which, edition] = kind.split(" ");

  async function begin() {
    const made = await tell("campaigns", {
      kind: which,
      edition,
      name,
      threat: Number(threat),
      variants: variantLines(variants).join("\n"),
    });
    if (made) location.hash = `campaigns/${made.id}`;
  }

  return form(
    begin,
    field(
      "Kind",
      select(
        Object.entries(KINDS).map(([id, [title]]) => [id, title]),
        kind,
        (kind) => set({ kind, variants: NO_VARIANTS }),
      ),
    ),
    soft(KINDS[kind][1]),
    row(
      field("Name", textBox(name, (name) => set({ name }), 60)),
      field("First threat level", number(threat, (threat) => set({ threat }), 0, 8)),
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

function everyCampaign({ campaigns }, box, reopen) {
  const line = (
    one,
  ) => [h("a", { href: `#campaigns/${one.id}` }, one.name), standing(one) + (one.shelved ? " (shelved)" : "")];
  const ordered = campaigns.toSorted((a, b) => a.shelved - b.shelved);
  return [
    h("h1", {}, "Campaigns"),
    campaigns.length > 0 && panel("Yours", grid(["Campaign", "Standing"], ordered.map(line))),
    panel("A new one", h(NewCampaign, {})),
    panel("Your box's chapters", chapterControls(box, reopen)),
  ];
}

function battles(campaign, reopen) {
  const path = `campaigns/${campaign.id}/missions`;

  async function retell(mission, result) {
    const { effects } = await ask(`${path}/${mission.number}/effects?result=${result}`);
    if (!effects.length || (await agree("Change the result", effects))) {
      await tell(`${path}/${mission.number}/result`, { result }, "PUT");
    }
    reopen();
  }

  const told = (mission) =>
    select(
      [["won", "won"], ["lost", "lost"], ["deleted", "never played"]],
      mission.result,
      (result) => retell(mission, result).catch(complain),
      { "aria-label": `Result of ${mission.name}` },
    );
  const line = (mission) => [
    [
      mission.game ? h("a", { href: `#review/${mission.game}` }, mission.name) : mission.name,
      mission.set && h("small", {}, ` ${mission.set.scenario.name}, ${mission.set.character.name}`),
    ],
    mission.threat,
    [mission.game ? mission.result : told(mission), mission.set_aside && " (set aside)"],
    mission.points ?? "",
  ];
  return campaign.missions.length > 0 &&
    panel("Battles", grid(["Mission", "Threat", "Result", "Points"], campaign.missions.map(line)));
}

function oneCampaign(campaign, box, reopen) {
  const path = `campaigns/${campaign.id}`;
  const stage = ({ name, state, city, chapter }) =>
    h(
      "li",
      { class: state },
      chapter && h("small", {}, `Chapter ${chapter}`),
      h("b", {}, name),
      city && h("span", {}, city.name),
      h("small", {}, MARKS[state]),
    );
  const names = (things) => things.map((thing) => thing.name + (thing.fate ? ` (${thing.fate})` : "")).join(", ");
  return [
    h(
      "div",
      {},
      h("h1", {}, `${campaign.name}: ${campaign.status === "playing" ? "under way" : campaign.status}`),
      h("p", { class: "soft" }, KINDS[`${campaign.kind} ${campaign.edition}`][1]),
    ),
    panel(
      "Standing",
      h("p", { class: "score" }, "Score ", h("strong", { id: "score" }, campaign.score)),
      h("ol", { class: "stages" }, campaign.stages.map(stage)),
      campaign.cities.length > 0 && h("p", { id: "cities" }, `Cities: ${names(campaign.cities)}.`),
      campaign.characters.length > 0 && h("p", {}, `Characters met: ${names(campaign.characters)}.`),
    ),
    campaign.next && nextMission(campaign, box, reopen),
    campaign.kind === "ledger" && [
      h(Ledger, { campaign, box, reopen }),
      panel("Your box's chapters", chapterControls(box, reopen)),
    ],
    battles(campaign, reopen),
    row(
      field("Name", renamer(campaign.name, (name) => tell(path, { name }, "PATCH").then(reopen), 60)),
      linkButton("Export", address(`${path}/export`)),
      button(
        campaign.shelved ? "Take it off the shelf" : "Shelve it",
        () => tell(path, { shelved: !campaign.shelved }, "PATCH").then(reopen),
      ),
    ),
  ];
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function CampaignsPage({ argument: id }) {
  const asked = useAsked(id ? `campaigns/${Number(id)}` : "campaigns");
  const box = useAsked("chapters");
  const reopen = () => Promise.all([asked.again(), box.again()]);
  const waiting = [asked, box].find(({ data }) => !data);
  return h(
    "div",
    { class: "narrow stack" },
    waiting ? awaited(waiting) : (id ? oneCampaign : everyCampaign)(asked.data, box.data, reopen),
  );
}

/** For a game that is a mission: its campaign, and the way to the next mission. Otherwise nothing. */
export function MissionNote({ game }) {
  const campaign = useAsked(game.campaign && `missions/${game.id}`, { version: game.status }).data?.campaign;
  const over = game.status !== "playing";
  return campaign &&
    h(
      "p",
      { class: "row mission" },
      over && `${campaign.name}, ${standing(campaign)}.`,
      linkButton("Back to the campaign", `#campaigns/${campaign.id}`, over ? "primary" : ""),
    );
}
