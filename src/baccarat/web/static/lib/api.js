// Talking to the server, and what the browser remembers.

import { h, Mistake } from "./dom.js";
import { _, language } from "./i18n.js";

export class Refusal extends Mistake {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @returns {never} */
export function offline() {
  throw new Refusal(
    "offline",
    _("The server does not answer. Start baccarat serve and try again: nothing is lost."),
  );
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [token]
 */
async function send(method, path, body, token) {
  const headers = new Headers({ "Accept-Language": language });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const file = body instanceof Blob;
  if (body) headers.set("Content-Type", file ? "application/octet-stream" : "application/json");
  const request = { method, headers, body: file ? body : JSON.stringify(body) };
  const response = await fetch(`/api/v1${path}`, request).catch(offline);
  if (response.ok) return response;
  const { code, message } = await response.json();
  throw new Refusal(code, message);
}

/** @type {(...request: Parameters<typeof send>) => Promise<any>} */
export async function api(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json();
}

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
 * @param {string} path
 * @param {string} token
 * @param {string} name
 */
export async function download(path, token, name) {
  saveAs(await (await send("GET", path, undefined, token)).blob(), name);
}

/**
 * The 1 is the version of what is kept.
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @param {Storage} storage
 * @returns {Value}
 */
export function recall(key, otherwise, storage = localStorage) {
  return JSON.parse(storage.getItem(`baccarat.1.${key}`) ?? "null") ?? otherwise;
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 * @param {Storage} storage
 */
export function remember(key, value, storage = localStorage) {
  if (value === null) storage.removeItem(`baccarat.1.${key}`);
  else storage.setItem(`baccarat.1.${key}`, JSON.stringify(value));
}

/** The tokens of this browser's tables, the one in use first. @returns {string[]} */
export function myTables() {
  return recall("tables", []);
}

/** @param {string} token */
export function sitAt(token) {
  remember("tables", [...new Set([token, ...myTables()])]);
}

/** @param {string} token */
export function forgetTable(token) {
  remember(
    "tables",
    myTables().filter((other) => other !== token),
  );
  remember(`noted.${token}`, null);
}

/** @param {object} options */
export async function openTable(options) {
  const { token } = await api("POST", "/tables", options);
  sitAt(token);
  return /** @type {string} */ (token);
}

/**
 * Null for a table that this server does not have. Its token is kept, for it may be in another data folder.
 * @param {string} token
 * @returns {Promise<Table | null>}
 */
export function findTable(token) {
  return api("GET", "/table", undefined, token).catch((error) => {
    if (error instanceof Refusal && error.code === "unknown_token") return null;
    throw error;
  });
}
