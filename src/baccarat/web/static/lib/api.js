// Sends requests to the API. Under `baccarat serve` they go to the server over HTTP. On the static
// site they go to the engine in a web worker (see engine.js), which gives the same answers.

import { askEngine } from "./engine.js";
import { _, language } from "./i18n.js";
import { asset, serverless } from "./site.js";
import { waitFor } from "./slow-requests.js";
import { UserError } from "./user-errors.js";

/** A request that failed. `code` is the API's error code, or one that the page itself sets. */
export class RequestError extends UserError {
  /**
   * @param {string} code
   * @param {string} message
   * @param {Record<string, any>} [details] The other keys of the error's JSON body.
   */
  constructor(code, message, details = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

/** A failure after which the page cannot tell whether the request was carried out. */
export class NoAnswerError extends RequestError {}

/**
 * Throw the error for a request that got no response. It is meant for `fetch(...).catch`.
 * @returns {never}
 */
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

/**
 * The code of the only 5xx error that is known to have changed nothing. An error with a status
 * below 500 never changes anything.
 */
const ROLLED_BACK = serverless ? "full" : "storage";

/**
 * Send an HTTP request and read its whole body, so that a body that is cut short fails here like
 * any other lost answer.
 * @param {string} path
 * @param {RequestInit} request
 */
async function askServer(path, request) {
  const response = await fetch(`/api/v1${path}`, request);
  return new Response(response.status === 204 ? null : await response.blob(), response);
}

/**
 * Turn an error response into the error to throw.
 * @param {Response} response
 */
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
 * Send a request and return the successful response, or throw a `RequestError`.
 * @param {string} method
 * @param {string} path The part after `/api/v1`.
 * @param {object} [body] A Blob is sent as it is, and anything else as JSON.
 * @param {string} [token] The token of the table that the request is about.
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

/**
 * Send a request like `send`, and return its parsed JSON, or null if it has no body.
 * @type {(...request: Parameters<typeof send>) => Promise<any>}
 */
export async function api(...request) {
  const response = await send(...request);
  return response.status === 204 ? null : response.json();
}

/**
 * Fetch the rules and the tables on offer. The static site has them in a file, so that the lessons
 * can be read before its engine has started.
 * @returns {Promise<Api.Rules>}
 */
export function fetchRules() {
  if (!serverless) return api("GET", "/rules");
  return fetch(asset(`rules.${language}.json`))
    .then((response) => response.json())
    .catch(throwOffline);
}
