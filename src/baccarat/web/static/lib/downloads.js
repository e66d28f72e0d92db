// Saves files to the user's device.

import { send } from "./api.js";
import { h } from "./dom.js";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function saveAs(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Fetch one of a table's files from the API, and save it as `name`.
 * @param {string} path
 * @param {string} token
 * @param {string} name
 */
export async function download(path, token, name) {
  saveAs(await (await send("GET", path, undefined, token)).blob(), name);
}
