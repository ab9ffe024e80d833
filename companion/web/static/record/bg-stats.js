// Posting a play to BG Stats: a link for this device, and a QR code for the phone that has that app.
import { h } from "preact";
import { address } from "ufs/app/api.js";
import { Dialog } from "ufs/parts/dialogs.js";
import { button, soft } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";

export function BgStats({ game, review }) {
  const [{ open }, set] = usePage({ open: false });
  return [
    h("a", { class: "button", href: review.bg_stats, target: "_blank", rel: "noreferrer" }, "Post to BG Stats"),
    button("QR code for BG Stats", () => set({ open: true })),
    open && h(
      Dialog,
      { title: "Post to BG Stats", close: () => set({ open: false }) },
      h("img", {
        class: "bg-stats-code",
        src: address(`games/${game.id}/bg-stats.svg?v=${game.revision}-${review.day}`),
        alt: "A QR code of the link to BG Stats",
      }),
      soft("Point your phone's camera at this. BG Stats opens, and asks whether to keep the play."),
    ),
  ];
}
