// Importing files, which may be dropped on any page. An upload goes on while the player looks at other pages.
import { h } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, ask, tell, useAsked } from "ufs/app/api.js";
import { field, textArea } from "ufs/parts/forms.js";
import { complain } from "ufs/parts/notices.js";
import { button, folded, linkButton, panel, problems, soft } from "ufs/parts/parts.js";

const POLL_MS = 500;
const OVER = ["done", "failed", "cancelled"];

/** @type {Set<{name: string, progress: number, request: XMLHttpRequest}>} */
const uploads = new Set();
const changes = new EventTarget();
const changed = () => changes.dispatchEvent(new Event("change"));
/** The set-up that the player typed for the next film, and the job to open when it is done. */
const wishes = { setup: "", opening: 0 };

/** Uploads a file, and resolves to its job, or to null if it was cancelled. `fetch` cannot report progress. */
function send(file, setup, upload) {
  const { request } = upload;
  const query = { name: file.name, modified: String(file.lastModified / 1000), ...(setup.trim() && { setup }) };
  return new Promise((resolve, reject) => {
    request.open("POST", address(`imports?${new URLSearchParams(query)}`));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => {
      upload.progress = loaded / (total || 1);
      changed();
    };
    request.onabort = () => resolve(null);
    request.onloadend = () =>
      request.status === 202
        ? resolve(request.response)
        : reject(new Error(request.response?.error?.message ?? `${file.name} could not be sent to the app.`));
    request.send(file);
  });
}

async function importFiles(files) {
  const { setup } = wishes;
  wishes.setup = "";
  const queue = files.map((file) => ({ name: file.name, progress: 0, request: new XMLHttpRequest() }));
  queue.forEach((upload) => uploads.add(upload));
  changed();
  for (const [i, upload] of queue.entries()) {
    try {
      const { most_bytes } = await ask("imports");
      if (files[i].size > most_bytes) {
        throw new Error(`${upload.name} is too large: there is room for ${(most_bytes / 1e9).toFixed(1)} GB.`);
      }
      const job = uploads.has(upload) && (await send(files[i], setup, upload));
      wishes.opening = job && files.length === 1 ? job.id : 0;
    } catch (error) {
      complain(error);
    }
    uploads.delete(upload);
    changed();
  }
}

export function useDropping(allowed) {
  useLayoutEffect(() => {
    function drag(event) {
      if (!allowed || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type !== "drop") return;
      location.hash = "games";
      importFiles([...event.dataTransfer.files]);
    }
    const kinds = ["dragover", "dragleave", "drop"];
    kinds.forEach((kind) => addEventListener(kind, drag));
    return () => kinds.forEach((kind) => removeEventListener(kind, drag));
  }, [allowed]);
}

const working = (name, stage, progress, cancel) => [
  h("div", { class: "row apart" }, h("b", {}, name), button("Cancel", cancel, { "aria-label": `Cancel ${name}` })),
  h("small", {}, stage),
  h("progress", { max: 1, value: progress, "aria-label": `${name}: ${stage}` }),
];

/** `added()` hears when the history has gained a game. */
export function Imports({ added }) {
  const [, redraw] = useState(null);
  useLayoutEffect(() => {
    changes.addEventListener("change", redraw);
    return () => changes.removeEventListener("change", redraw);
  }, []);
  const [busy, setBusy] = useState(false);
  const asked = useAsked("imports", { version: [uploads.size, busy], keep: true, every: busy ? POLL_MS : 0 });
  const jobs = asked.data?.imports ?? [];
  const dismiss = (job) => tell(`imports/${job.id}`, {}, "DELETE").then(asked.again);
  const done = jobs.filter(({ state }) => state === "done");
  useEffect(() => setBusy(jobs.some(({ state }) => !OVER.includes(state))), [asked.data]);
  useEffect(() => {
    const wanted = done.find(({ id }) => id === wishes.opening);
    if (wanted) dismiss(wanted).then(() => (location.hash = `review/${wanted.game}`));
    else if (done.length) added();
  }, [done.map(({ id }) => id).join()]);

  useLayoutEffect(() => {
    addEventListener("ufs-games-added", added); // Games have come back from a backup.
    return () => removeEventListener("ufs-games-added", added);
  }, [added]);
  const list = useRef(null);
  const uploading = uploads.size > 0;
  useEffect(() => {
    if (uploading) list.current.scrollIntoView({ block: "center" });
  }, [uploading]);

  function cancel(upload) {
    upload.request.abort();
    uploads.delete(upload);
    changed();
  }
  const result = (job) => [
    h(
      "div",
      { class: "row apart" },
      h("b", {}, job.name),
      h(
        "span",
        { class: "row" },
        job.game && linkButton("Open", `#review/${job.game}`),
        job.error?.includes("under Settings") && linkButton("Settings", "#settings"),
        button("Dismiss", () => dismiss(job)),
      ),
    ),
    h("div", { role: "status" }, problems(job.error ? [job.error] : job.warnings)),
  ];
  function onChange({ currentTarget: picker }) {
    importFiles([...picker.files]);
    picker.value = "";
  }
  const setup = textArea(wishes.setup, (text) => (wishes.setup = text), { maxLength: 10000, spellcheck: false });
  return panel(
    "Import",
    soft("Drop a film of a game on any page. Records, captures and exported games are taken too."),
    h(
      "label",
      { class: "button primary file" },
      "Choose files",
      h("input", { type: "file", class: "unseen", multiple: true, onChange }),
    ),
    h(
      "ul",
      { class: "imports", ref: list },
      jobs.map((job) =>
        h(
          "li",
          { key: job.id },
          OVER.includes(job.state) ? result(job) : working(job.name, job.stage, job.progress, () => dismiss(job)),
        )
      ),
      [...uploads].map((upload) =>
        h("li", {}, working(upload.name, "Copying it", upload.progress, () => cancel(upload)))
      ),
    ),
    folded(
      "A campaign game, or house rules?",
      soft(
        "A film shows only the standard set-ups. For any other, paste the header of its record before you choose the film.",
      ),
      field("The film's set-up", setup),
    ),
  );
}
