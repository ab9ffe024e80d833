import { notify } from "./dom.js";

export async function ask(path, body, method = body ? "POST" : "GET") {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`/api/${path}`, { method, headers, body: body instanceof Blob ? body : body && JSON.stringify(body) });
  } catch {
    throw new Error("The app cannot be reached. Is it still running?");
  }
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error.message), answer.error);
  return answer;
}

// For a tap: shows any refusal, and then gives null.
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

export const complain = (error) => notify(error.message);

// Runs `work` again and again, for as long as the element is on the page.
export function whileShown(element, pause, work) {
  setTimeout(async function again() {
    if (!element.isConnected) return;
    await work().catch(() => {});
    setTimeout(again, pause);
  });
}

// Keeps an image up to date, asking for each picture only once the last has arrived.
export function showCamera(image, path = "camera.jpg?", pause = 120) {
  const next = (wait) => setTimeout(() => image.isConnected && load(), wait);
  const load = () => (image.src = `/api/${path}&at=${Date.now()}`);
  image.addEventListener("load", () => next(pause));
  image.addEventListener("error", () => next(1500));
  load();
  return image;
}
