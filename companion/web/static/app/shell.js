// The four places, and the pages in them.
import { Fragment, h } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useAnnouncements, useToldOnce } from "ufs/app/announcements.js";
import { stayAwake } from "ufs/app/awake.js";
import { TapPrompt } from "ufs/app/tap-prompt.js";
import { useNews } from "ufs/app/news.js";
import { WizardPage } from "ufs/camera/wizard.js";
import { CampaignsPage } from "ufs/campaign/campaigns.js";
import { ProgressPage } from "ufs/coach/progress.js";
import { LightsPage } from "ufs/lights/lights.js";
import { icon } from "ufs/parts/icons.js";
import { isInsideDashboard } from "ufs/play/demo.js";
import { NewGamePage } from "ufs/play/new-game.js";
import { TablePage } from "ufs/play/table.js";
import { RecordPage } from "ufs/record/record.js";
import { GamesPage } from "ufs/review/games.js";
import { useDropping } from "ufs/review/importing.js";
import { ReviewPage } from "ufs/review/review.js";
import { RulesPage } from "ufs/rules/rules.js";
import { ScreensPage } from "ufs/screens/screens.js";
import { SettingsPage } from "ufs/settings/settings.js";
import { StorageWarnings } from "ufs/settings/warnings.js";
import { TilesPage } from "ufs/tiles/tiles.js";

const WAITING = isInsideDashboard ? "The demo is laying out its table…" : "Loading…";
const PLACES = { play: "Play", review: "Review", campaign: "Campaign", setup: "Set-up" };

/**
 * By the first word of the address's hash. A place opens on its first page.
 * @type {Record<string, {place: keyof PLACES, page: import("preact").FunctionComponent<import("ufs/app/types.d.ts").PageProps>, tab?: string}>}
 */
const PAGES = {
  table: { place: "play", page: TablePage },
  new: { place: "play", page: NewGamePage },
  games: { place: "review", page: GamesPage, tab: "Games" },
  record: { place: "review", page: RecordPage, tab: "Record" },
  progress: { place: "review", page: ProgressPage, tab: "Progress" },
  review: { place: "review", page: ReviewPage },
  campaigns: { place: "campaign", page: CampaignsPage },
  calibrate: { place: "setup", page: WizardPage, tab: "Camera" },
  lights: { place: "setup", page: LightsPage, tab: "Lights" },
  screens: { place: "setup", page: ScreensPage, tab: "Screens" },
  tiles: { place: "setup", page: TilesPage, tab: "Tiles" },
  rules: { place: "setup", page: RulesPage, tab: "Rules" },
  settings: { place: "setup", page: SettingsPage, tab: "Settings" },
};

const pagesIn = (place) => Object.keys(PAGES).filter((name) => PAGES[name].place === place);

function useHash() {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = () => setHash(location.hash);
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash;
}

export function Shell() {
  const [status, lost, hash] = [useNews("table"), useNews("lost"), useHash()];
  const [wanted, argument] = hash.slice(1).split("/");
  const name = Object.hasOwn(PAGES, wanted) ? wanted : "table";
  const { place, page, tab } = PAGES[name];
  const playing = status?.game?.status === "playing";
  useEffect(() => stayAwake(playing), [playing]);
  useAnnouncements(status?.game);
  useToldOnce(status?.game, status?.camera.unread);
  useDropping(!status?.demo);
  useLayoutEffect(() => void scrollTo(0, 0), [hash]);

  const placeLink = ([id, label]) =>
    h("a", { href: `#${pagesIn(id)[0]}`, "aria-current": id === place ? "true" : null }, icon(id), label);
  const tabLink = (id) => h("a", { href: `#${id}`, "aria-current": id === name ? "page" : null }, PAGES[id].tab);
  return h(
    Fragment,
    {},
    h("nav", { class: "places", "aria-label": "Places" }, Object.entries(PLACES).map(placeLink)),
    h(
      "main",
      {},
      tab &&
        h(
          "nav",
          { class: "tabs", "aria-label": PLACES[place] },
          pagesIn(place).filter((id) => PAGES[id].tab).map(tabLink),
        ),
      h(StorageWarnings, { status }),
      status ? h(page, { key: `${name}/${argument}`, status, argument }) : h("p", { class: "soft loading" }, WAITING),
    ),
    playing && status.camera.wanted && !status.demo && h(TapPrompt, {}),
    lost &&
      h(
        "p",
        { class: "unreachable", role: "alert" },
        "The app cannot be reached, so this page may be behind. Trying again…",
      ),
  );
}
