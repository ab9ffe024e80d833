// Asking the server for a file that it makes.
import { address } from "ufs/app/api.js";

/** Resolves to the file as a Blob, or throws the server's refusal. */
export async function postForFile(path, body) {
  const response = await fetch(address(path), { method: "POST", body }).catch(() => {
    throw new Error("The app cannot be reached. Is it still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error.message);
  return await response.blob();
}
