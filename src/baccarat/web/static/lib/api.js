// Talking to the server, or to the worker that stands in for it.

import { askEngine } from "./engine.js";
import { _, language } from "./i18n.js";
import { Mistake } from "./mistakes.js";
import { asset, serverless } from "./site.js";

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
    serverless
      ? _("A part of the program could not be fetched. Check the connection, and try again.")
      : _("The server does not answer. Start baccarat serve and try again: nothing is lost."),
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
  const response = serverless
    ? await askEngine({ method, path, language, token: token ?? "" }, request.body)
    : await fetch(`/api/v1${path}`, request).catch(offline);
  if (response.ok) return response;
  const { code, message, ...details } = await response.json();
  throw new Refusal(code, message, details);
}

/** @type {(...request: Parameters<typeof send>) => Promise<any>} */
export async function api(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json().catch(offline);
}

/** The site has them ready, so that they need not wait for its engine. @returns {Promise<Api.Rules>} */
export function fetchRules() {
  if (!serverless) return api("GET", "/rules");
  return fetch(asset(`rules.${language}.json`))
    .then((response) => response.json())
    .catch(offline);
}
