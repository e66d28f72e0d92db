// Talking to the server, or to the worker that stands in for it.

import { askEngine } from "./engine.js";
import { _, language } from "./i18n.js";
import { Mistake } from "./mistakes.js";
import { asset, serverless } from "./site.js";
import { waitFor } from "./slow-requests.js";

export class RequestError extends Mistake {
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

/** The request may or may not have been carried out. */
export class NoAnswerError extends RequestError {}

/** @returns {never} */
export function throwOffline() {
  throw new NoAnswerError(
    "offline",
    serverless
      ? _("A part of the program could not be fetched. Check the connection, and try again.")
      : _("The server does not answer. Check that baccarat serve is running."),
  );
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export function hasCode(error, code) {
  return error instanceof RequestError && error.code === code;
}

/** The failure that is known to have changed nothing, as is every status below 500. */
const ROLLED_BACK = serverless ? "full" : "storage";

/**
 * The body is read here, so that an answer that is cut short counts as none.
 * @param {string} path
 * @param {RequestInit} request
 */
async function askServer(path, request) {
  const response = await fetch(`/api/v1${path}`, request);
  return new Response(response.status === 204 ? null : await response.blob(), response);
}

/** @param {Response} response */
async function errorFrom(response) {
  const { status } = response;
  const { code, message, ...details } = await response.json().catch(() => ({
    code: "fault",
    message: _(
      "Something went wrong in the program (error {status}). Reload the page, and try again.",
      { status },
    ),
  }));
  return new (status < 500 || code === ROLLED_BACK ? RequestError : NoAnswerError)(
    code,
    message,
    details,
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
  const isFile = body instanceof Blob;
  if (body) headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  const request = { method, headers, body: isFile ? body : JSON.stringify(body) };
  const response = await waitFor((signal) =>
    serverless
      ? askEngine({ method, path, language, token: token ?? "" }, request.body)
      : askServer(path, { ...request, signal }).catch(throwOffline),
  );
  if (!response) throw new NoAnswerError("stopped", _("You stopped waiting, so no answer came."));
  if (!response.ok) throw await errorFrom(response);
  return response;
}

/** @type {(...request: Parameters<typeof send>) => Promise<any>} */
export async function api(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json();
}

/** The site has them ready, so that they need not wait for its engine. @returns {Promise<Api.Rules>} */
export function fetchRules() {
  if (!serverless) return api("GET", "/rules");
  return fetch(asset(`rules.${language}.json`))
    .then((response) => response.json())
    .catch(throwOffline);
}
