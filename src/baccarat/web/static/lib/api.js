// Talking to the server.

import { _, language } from "./i18n.js";
import { Mistake } from "./mistakes.js";

export class Refusal extends Mistake {
  /**
   * @param {string} code
   * @param {string} message
   * @param {Record<string, any>} [details] The answer's other keys.
   */
  constructor(code, message, details = {}) {
    super(message);
    this.code = code;
    this.details = details;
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
export async function send(method, path, body, token) {
  const headers = new Headers({ "Accept-Language": language });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const file = body instanceof Blob;
  if (body) headers.set("Content-Type", file ? "application/octet-stream" : "application/json");
  const request = { method, headers, body: file ? body : JSON.stringify(body) };
  const response = await fetch(`/api/v1${path}`, request).catch(offline);
  if (response.ok) return response;
  const { code, message, ...details } = await response.json();
  throw new Refusal(code, message, details);
}

/** @type {(...request: Parameters<typeof send>) => Promise<any>} */
export async function api(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json().catch(offline);
}
