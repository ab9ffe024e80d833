// Talking to the server.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { notify } from "ufs/parts/notices.js";

/** @typedef {Error & {status?: number, rule?: string}} Failure */

const RETRY_MS = 1000;

/** Relative, because the demo has the same routes under a path of its own. */
export const address = (path) => `api/${path}`;

/** Throws the API's error, with its `message`, `rule`, HTTP `status` and any other field of the answer. */
export async function ask(path, body, method = body ? "POST" : "GET") {
  let response, answer;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(address(path), {
      method,
      headers,
      body: body instanceof Blob ? body : body && JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    throw new Error("The app cannot be reached. Is it still running?");
  }
  if (!response.ok) {
    throw Object.assign(new Error("The app could not do that."), answer, answer.error, { status: response.status });
  }
  return answer;
}

/** For a tap: shows any refusal, and then gives null. */
export async function tell(path, body, method) {
  try {
    const answer = await ask(path, body, method);
    notify("");
    return answer;
  } catch (error) {
    notify(error.line && path === "games" ? `Line ${error.line}: ${error.message}` : error.message);
    return null;
  }
}

/**
 * What `work` resolves to. It runs again when one of `needs` changes, and after a failure that is no refusal.
 * An answer to an earlier question is never given, unless `keep` asks for it until the new one has come.
 * With `every`, it repeats that many milliseconds after each answer.
 * @template T
 * @param {(() => Promise<T>) | null | false} work
 * @param {unknown[]} needs
 * @returns {{data: T | null, error: Failure | null, again: () => Promise<void>}}
 */
export function useAnswer(work, needs, { keep = false, every = 0 } = {}) {
  const question = JSON.stringify([!work, needs]);
  const [held, hold] = useState({ question, data: null, error: null });
  const runner = useRef(null);
  useLayoutEffect(() => {
    let [timer, runs] = [undefined, 0];
    async function run() {
      clearTimeout(timer);
      const mine = ++runs;
      if (!work) return;
      const { data = null, error = null } = await work().then(
        (data) => ({ data, error: null }),
        (error) => ({ data: null, error }),
      );
      if (mine !== runs) return;
      const passing = error && !(error.status < 500);
      hold((old) => ({ question, error, data: passing && (keep || old.question === question) ? old.data : data }));
      if (passing || every) timer = setTimeout(run, passing ? RETRY_MS : every);
    }
    (runner.current = run)();
    return () => {
      runs++;
      work = null;
      clearTimeout(timer);
    };
  }, [question]);
  const current = held.question === question;
  return {
    data: current || keep ? held.data : null,
    error: current ? held.error : null,
    again: () => runner.current(),
  };
}

/**
 * `useAnswer` for one route; a `body` makes it a POST. It asks again when the path, the body or `version` changes.
 * @param {string | null | false} path
 * @param {{body?: object, version?: unknown, keep?: boolean, every?: number}} options
 * @returns {{data: any, error: Failure | null, again: () => Promise<void>}}
 */
export function useAsked(path, { body, version, ...options } = {}) {
  return useAnswer(path ? () => ask(path, body) : null, [path, body, version], options);
}
