// The QR code with which another device reaches this computer.
import { h } from "preact";
import { folded, soft } from "ufs/parts/parts.js";

/** `words` says what happens after the scan. */
export function scanCode({ links, codes, advice }, words) {
  const [first, ...others] = links.map((link, i) => [
    h("img", { src: codes[i], alt: `The QR code of ${new URL(link).hostname}` }),
    h("p", { class: "soft address" }, link),
  ]);
  return [
    first,
    h("p", {}, words),
    folded("If the page does not open", soft(advice), others.length > 0 && [soft("Or try another address:"), others]),
  ];
}
