// The wizard's first step: choosing the camera.
import { ask, complain, showCamera, tell } from "./api.js";
import { button, fill, folded, h, panel, problems } from "./dom.js";
import { field, form, textBox } from "./forms.js";
import { profilesPanel } from "./profiles.js";

export function cameraStep(status, go) {
  const [current, others, phone] = [h("div"), h("div", { class: "cameras" }), h("div")];
  const next = () => go(status.game?.status === "playing" && !status.game.moves ? "grid" : "game");
  const choose = (source) => tell("camera", { source }, "PUT").then(look);
  const thumbnail = (label, path, onclick, more) => button([showCamera(h("img", { alt: "" }), path, 700), label], onclick, more);
  const address = textBox("", 500, { placeholder: "rtsp://… or http://…", required: true });

  async function look() {
    const { links, codes } = await ask("phone").catch(complain) ?? { links: [] };
    fill(phone, links.length > 0 && panel(
      "Scan this with the phone",
      h("img", { src: codes[0], alt: "The QR code of the first address below" }),
      h("p", {}, "Keep the phone on the same network. Its browser warns of the certificate, which this app made itself: choose to go on, and allow the camera."),
      links.map((link) => h("p", { class: "soft address" }, link)),
    ));
    const found = await ask("cameras").catch(complain);
    fill(others, current, found?.others.map((index) => thumbnail(`Camera ${index}`, `cameras/${index}.jpg?`, () => choose(index).then(next))));
  }

  function update(now) {
    status = now;
    const { picture, problem } = now.camera;
    if (!picture) fill(current, problem && problems([problem]));
    else if (!current.querySelector("img")) fill(current, thumbnail("Use this camera", "camera.jpg?plain", next, { class: "chosen" }));
  }

  others.append(current);
  look();
  const content = [
    h("h1", {}, "Which camera looks down on the table?"),
    others,
    h("p", { class: "row" }, button("Use a phone", () => choose("phone")), button("Play without a camera", () => choose("none").then(() => (location.hash = "new")))),
    phone,
    folded("Use a stream's address", form(() => choose(address.value.trim()), h("div", { class: "row" }, field("Address", address), h("button", {}, "Connect")))),
    profilesPanel(),
  ];
  return { content, update };
}
