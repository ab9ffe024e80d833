import { stayAwake } from "./awake.js";
import { campaignsPage } from "./campaigns.js";
import { fill, notify } from "./dom.js";
import { gamesPage } from "./games.js";
import { lightsPage } from "./lights-page.js";
import { newGamePage } from "./new-game.js";
import { reviewPage } from "./review.js";
import { rulesPage } from "./rules.js";
import { settingsPage } from "./settings.js";
import { tablePage } from "./table.js";
import { tilesPage } from "./tiles.js";
import { wizardPage } from "./wizard.js";

// A page is {element, update?(status), lights?(lights)}.
const PAGES = {
  table: tablePage,
  new: newGamePage,
  calibrate: wizardPage,
  rules: rulesPage,
  games: gamesPage,
  review: reviewPage,
  settings: settingsPage,
  lights: lightsPage,
  campaigns: campaignsPage,
  tiles: tilesPage,
};
let page, status, lights;

function open() {
  const [name, argument] = location.hash.slice(1).split("/");
  const chosen = Object.hasOwn(PAGES, name) ? name : status.game ? "table" : status.camera.present && !status.camera.known ? "calibrate" : "new";
  page = PAGES[chosen](status, argument);
  fill(document.querySelector("main"), page.element);
  scrollTo(0, 0);
  page.update?.(status);
  if (lights) page.lights?.(lights);
  for (const link of document.querySelectorAll("header a")) {
    if (link.hash === `#${chosen}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

function listen() {
  const news = new EventSource("/api/events");
  let lost = false;
  news.addEventListener("table", (event) => {
    status = JSON.parse(event.data);
    stayAwake(status.game?.status === "playing");
    if (page) page.update?.(status);
    else open();
  });
  news.addEventListener("lights", (event) => {
    lights = JSON.parse(event.data);
    page.lights?.(lights);
  });
  news.addEventListener("open", () => lost && notify(""));
  news.addEventListener("error", () => {
    lost = true;
    notify("The app cannot be reached. Trying again…");
    if (news.readyState === EventSource.CLOSED) setTimeout(listen, 2000);
  });
}

addEventListener("hashchange", () => status && open());
listen();
