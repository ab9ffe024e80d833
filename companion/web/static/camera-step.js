// The wizard's first step: choosing the camera.
import { ask, complain, showCamera, tell, whileShown } from "./api.js";
import { button, fill, folded, h, panel, problems } from "./dom.js";
import { field, form, textBox } from "./forms.js";
import { profilesPanel } from "./profiles.js";

function phonePanel({ links, codes, advice }) {
  const other = (link, i) => [h("img", { src: codes[i + 1], alt: `The QR code of ${new URL(link).hostname}` }), h("p", { class: "soft address" }, link)];
  return panel(
    "Scan this with the phone",
    h("img", { src: codes[0], alt: "The QR code of the address below" }),
    h("p", { class: "soft address" }, links[0]),
    h("p", {}, "Its browser warns of the certificate, which this app made itself: choose to go on, and allow the camera."),
    h("p", { class: "soft" }, advice),
    links.length > 1 && folded("This computer's other addresses", links.slice(1).map(other)),
  );
}

export function cameraStep(status, go) {
  const [current, about, others, phone, module] = [h("div", { class: "cameras" }), h("div"), h("div", { class: "cameras" }), h("div"), h("span")];
  const trouble = h("div", { "aria-live": "polite" });
  const address = textBox("", 500, { placeholder: "rtsp://…, http://… or /dev/…", required: true });
  const next = () => go(status.game?.status === "playing" && !status.game.moves ? "grid" : "game");
  let awaited; // where the outcome of the last press will show

  async function choose(source, outcome = trouble) {
    const chosen = await tell("camera", { source }, "PUT");
    awaited = outcome;
    return chosen;
  }

  function show(element, ...content) {
    fill(element, content);
    if (awaited !== element || !element.firstChild) return;
    awaited = null;
    element.scrollIntoView({ block: "nearest" });
  }

  // One picture each, since every one opens that webcam anew.
  const thumbnail = (index) => button(
    [h("img", { alt: "", src: `/api/cameras/${index}.jpg?at=${Date.now()}` }), `Camera ${index}`],
    async () => (await choose(index)) && next(),
  );

  async function look() {
    const reached = await ask("phone");
    show(phone, reached.links.length > 0 && phonePanel(reached));
    const found = await ask("cameras");
    fill(others, found.others.map(thumbnail));
    fill(module, found.module && button("Use the camera module", () => choose("pi").then(again)));
  }
  const again = () => look().catch(complain);

  let told;
  whileShown(about, 1000, async () => {
    const { granted, shortcomings, refocuses } = await ask("camera");
    if (told === (told = `${granted}${shortcomings}`)) return;
    const refocus = refocuses && button("Focus again", () => tell("camera/refocus", {}), { "data-key": "refocus" });
    fill(about, granted && h("p", { class: "row soft" }, `It gives ${granted}.`, refocus), problems(shortcomings));
  });

  function update(now) {
    status = now;
    const { picture, problem } = now.camera;
    show(trouble, !picture && problem && problems([problem]));
    if (!picture) fill(current);
    else if (!current.firstChild) fill(current, button([showCamera(h("img", { alt: "" }), "camera.jpg?plain", 700), "Use this camera"], next, { class: "chosen" }));
  }

  again();
  const content = [
    h("h1", {}, "Which camera looks down on the table?"),
    current,
    about,
    others,
    h(
      "p",
      { class: "row" },
      button("Use a phone", () => choose("phone", phone).then(again)),
      module,
      button("Look again", again),
      button("Play without a camera", () => choose("none").then(() => (location.hash = "new"))),
    ),
    folded("Use a stream's address", form(() => choose(address.value.trim()).then(again), h("div", { class: "row" }, field("Address", address), h("button", {}, "Connect")))),
    trouble,
    phone,
    profilesPanel(),
  ];
  return { content, update };
}
