// The live game, on one screen.
import { h } from "preact";
import { useRef } from "preact/hooks";
import { Alert, alertOf, faultShapes } from "ufs/agreeing/alerts.js";
import { agreeBy } from "ufs/agreeing/answers.js";
import { passedCard, recentlyPassed } from "ufs/agreeing/passed.js";
import { useAsked } from "ufs/app/api.js";
import { keepQuiet, pause } from "ufs/app/game-actions.js";
import { Board } from "ufs/board/board.js";
import { Gauges } from "ufs/board/gauges.js";
import { SkyStrip } from "ufs/lights/mirror.js";
import { useMedia, useShortcut, useSize } from "ufs/parts/hooks.js";
import { icon } from "ufs/parts/icons.js";
import { awaited, button } from "ufs/parts/parts.js";
import { usePage } from "ufs/parts/state.js";
import { onBoard, previewShapes } from "ufs/picking/controls.js";
import { demoNote } from "ufs/play/demo.js";
import { Dock } from "ufs/play/dock.js";
import { result } from "ufs/play/result.js";
import { cameraPicture, GameLog, Sheet } from "ufs/play/sheets.js";
import { lessonFor } from "ufs/play/teaching.js";
import { troubles } from "ufs/play/troubles.js";
import { canUndo, mustRoll, useTurn } from "ufs/play/turn.js";
import { Welcome } from "ufs/play/welcome.js";

const ROOMY = "(min-width: 40rem) and (min-height: 34rem)";
// On a phone, long words take their room from the sky. Each row of the base keeps this share of the page's height,
// so that no space moves between a first tap and a second.
const PHONE_FLOOR = 0.052;
const PHONE_WIDTH = 640;

/** @param {{status: import("ufs/app/types.d.ts").Status, board: import("ufs/app/types.d.ts").Board}} props */
function LiveGame({ status, board }) {
  const { game, demo } = status;
  const [turn, roomy] = [useTurn(game), useMedia(ROOMY)];
  // The last three are ids: of the ruling that the sheet is about, the alert put aside, and the passed ruling shown.
  const [{ sheet, openedAt, ruling, aside, shown }, set] = usePage({
    sheet: "",
    openedAt: "",
    ruling: null,
    aside: null,
    shown: null,
  });
  const open = (sheet, ruling = null) => set({ sheet, ruling, openedAt: turn.position });
  const show = (shown) => set({ shown });
  const alert = alertOf(game, shown);
  const alerting = alert && alert.id !== aside;
  const putAside = () => (alert.kind === "passed" ? show(null) : set({ aside: alert.id }));
  const playing = game.status === "playing" && !demo;
  const passed = playing && !alert && recentlyPassed(game);
  const watched = status.camera.calibrated && !status.camera.problem;
  const quiet = status.quiet && game.status === "playing";

  useShortcut("/", () => playing && open("notation"));
  useShortcut("u", () => !demo && turn.undo());
  useShortcut("p", () => playing && watched && pause(!status.paused));
  useShortcut("q", () => playing && watched && keepQuiet(!status.quiet));
  useShortcut("t", () => playing && watched && !alerting && !passed && agreeBy(game, "table"));

  const { picking } = turn;
  const lesson = game.teaching ? lessonFor(game, board, picking) : null;
  const shapes = [
    ...(lesson ? lesson.spots.map((spot) => ({ path: [spot], tone: /** @type {const} */ ("hint") })) : []),
    ...(alert ? faultShapes(alert.about) : []),
    ...(demo ? [] : previewShapes(picking)),
  ];
  const tapping = playing ? onBoard(picking) : undefined;
  if (tapping && lesson?.target) tapping.open = tapping.open.filter((spot) => spot === lesson.target);
  const page = useRef(null);
  const [pageWidth, pageHeight] = useSize(page);
  const floor = pageWidth < PHONE_WIDTH ? pageHeight * PHONE_FLOOR : undefined;
  const over = (shape) => [
    h(SkyStrip, { shape, rows: board.sky.length }),
    game.ending && result(game, demo),
  ];
  const tool = (name, label, work, disabled = false) => button([icon(name), h("span", {}, label)], work, { disabled });
  const standing = alert &&
    h(
      "p",
      { class: "problem" },
      `${alert.words} `,
      button("Show", () => set({ aside: null }), { class: "inline" }),
    );

  const instead = demo &&
    demoNote("A simulated player, refereed by camera.", !roomy && button("Camera", () => open("camera")));

  return h(
    "div",
    { class: "table-page", ref: page, "data-ready": picking.ready ? `${game.id}.${game.revision}` : null },
    h(
      "div",
      { class: "table", inert: !!alerting },
      h(
        "p",
        { class: "about" },
        h("b", {}, game.name || game.title),
        h("span", {}, `Round ${game.round}`, quiet ? " · quiet mode" : !game.validated && " · not fully validated"),
      ),
      h(Gauges, { board, position: game }),
      h(Board, {
        board,
        position: game,
        shapes,
        picking: tapping,
        over,
        floor,
        motions: game.last?.motions,
        moment: game.moves,
      }),
      h(Dock, {
        game,
        board,
        turn,
        lesson,
        open,
        watched,
        instead,
        passed: passed && passedCard(game, passed, open, () => show(passed.id)),
        troubles: [standing, ...troubles(status)].filter(Boolean),
      }),
      h(
        "div",
        { class: "tools" },
        !demo && tool("undo", "Undo", turn.undo, !canUndo(game)),
        !demo && tool("hint", "Hint", turn.takeHint, !playing || mustRoll(game) || !picking.ready),
        tool("more", "More", () => open("menu")),
      ),
      roomy && !alerting &&
        h(
          "div",
          { class: "extra" },
          status.camera.wanted && status.camera.picture && cameraPicture(),
          h(GameLog, { status, game }),
        ),
    ),
    alerting && h(Alert, { status, game, board, alert, turn, open, putAside }),
    sheet && h(Sheet, { name: sheet, openedAt, status, game, board, turn, ruling, open, show }),
  );
}

/** @param {import("ufs/app/types.d.ts").PageProps} props */
export function TablePage({ status }) {
  const { game } = status;
  const board = useAsked(game && `games/${game.id}/board`, { version: [game?.title, game?.tiles] });
  if (!game) return h(Welcome, { status });
  return board.data ? h(LiveGame, { key: game.id, status, board: board.data }) : awaited(board);
}
