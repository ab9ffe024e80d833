// The set-up that the camera reads from the table, offered in place of the chosen one.
import { h } from "preact";
import { useState } from "preact/hooks";
import { ask, tell, useAnswer } from "ufs/app/api.js";
import { button, problems, soft } from "ufs/parts/parts.js";

const LOOK_MS = 1500;

/** Shown beside a mismatch of the tiles: it begins the game again with those that lie there. */
export function UseThat() {
  const title = useAnswer(() => ask("calibration/offer"), [], { every: LOOK_MS }).data?.title;
  if (!title) return null;
  return h("p", {}, `On the table: ${title}. `, button("Use that", () => tell("calibration/offer", {})));
}

/**
 * Fills in the form of a new game. `choose` gets the edition, the city, and a flag for each hard side.
 * @param {{choose: (seen: {edition: string, city: string, hard: boolean[]}) => void}} props
 */
export function ReadFromTable({ choose }) {
  const [note, setNote] = useState(null);

  async function read() {
    setNote(soft("Looking at the table…"));
    try {
      const seen = await ask("calibration/setup");
      const alike = seen.edition === "boxed"
        ? "which side of the city is up"
        : "the mothership's and the tracks' sides";
      choose(seen);
      setNote(
        soft(`Read from the table. The camera cannot tell ${[...seen.untold, alike].join(", or ")}: check that.`),
      );
    } catch (error) {
      setNote(problems([error.message]));
    }
  }

  return h("div", {}, button("Read it from the table", read), h("div", { "aria-live": "polite" }, note));
}
