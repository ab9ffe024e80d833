// Turning the overlay for a stream on and off, and copying its link.
import { h } from "preact";
import { tell, useAsked } from "ufs/app/api.js";
import { agree } from "ufs/parts/dialogs.js";
import { field, tick } from "ufs/parts/forms.js";
import { notify } from "ufs/parts/notices.js";
import { awaited, button, folded, panel, row, soft, stack } from "ufs/parts/parts.js";

const linkBox = (name, link) =>
  field(
    name,
    h("input", { type: "text", readOnly: true, value: link, onFocus: (event) => event.currentTarget.select() }),
  );

const copy = (link) =>
  navigator.clipboard.writeText(link).then(
    () => notify("The link is copied."),
    () => notify("The browser would not copy it. Select the link, and copy it by hand."),
  );

function whileOn({ links: [link, ...otherLinks], advice, spoilers, network }, change) {
  const choose = (option) => change("PUT", { spoilers, network, ...option });
  async function turnOff() {
    if (await agree("Turn it off", "This link stops working. If you turn the overlay on again, it gets a new one.")) {
      await change("DELETE", {});
    }
  }
  return stack(
    h("p", {}, "In OBS, add a Browser source with this link, 600 wide and 400 high. It is empty until a game is on."),
    linkBox("The overlay's link", link),
    row(
      button("Copy the link", () => copy(link), { class: "primary" }),
      h("a", { class: "button", href: link, target: "_blank", rel: "noreferrer" }, "Look at it"),
      button("Turn it off", turnOff),
    ),
    tick("Show campaign spoilers, from the chapters that I have opened", spoilers, (on) => choose({ spoilers: on })),
    tick("OBS runs on another computer in my network", network, (on) => choose({ network: on })),
    advice && folded("If OBS cannot open it", soft(advice), otherLinks.map((other) => linkBox("Or try", other))),
  );
}

export function OverlayPanel() {
  const asked = useAsked("overlay");
  const change = (method, options) => tell("overlay", options, method).then(asked.again);
  function content() {
    if (!asked.data) return awaited(asked);
    if (asked.data.links.length > 0) return whileOn(asked.data, change);
    return button("Turn the overlay on", () => change("PUT", {}));
  }
  return panel(
    "Overlay for streaming",
    soft(
      "It lays the tracks, the dice, the last move and any ruling over your stream. " +
        "Its link cannot change anything, and never shows the camera's picture.",
    ),
    content(),
  );
}
