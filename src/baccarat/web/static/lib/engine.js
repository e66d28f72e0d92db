// The engine in this page's own worker, which stands in for the server on the site.

import { _ } from "./i18n.js";
import { Mistake, reporting } from "./mistakes.js";
import { keepOfflineCopy } from "./offline-copy.js";
import { asset, serverless } from "./site.js";
import { changed } from "./state.js";

/** @typedef {{ kind: string, detail: string }} Failure */
/** @typedef {{ result?: any, failure?: Failure }} Reply */

export const engine = {
  starting: false,
  /** The share of the download that has come. */
  progress: 0,
  /** Whether the start is waiting for the browser's storage. */
  blocked: false,
  /** Whether the last start failed. The next request tries again. */
  failed: false,
  /** False if the browser refuses storage. */
  canStore: true,
  /** By a database's name, why it cannot be opened. @type {Record<string, "damaged" | "newer">} */
  unusable: {},
};

/** @type {Worker | null} */
let worker = null;
/** The jobs without a reply. @type {Map<number, { message: object, reply: (reply: Reply) => void }>} */
const pendingJobs = new Map();
let lastId = 0;
/** A crashed worker's files, where the browser refuses storage. @type {object | null} */
let rescuedFiles = null;

/** @type {(id: number, reply: Reply) => void} */
function finish(id, reply) {
  pendingJobs.get(id)?.reply(reply);
  pendingJobs.delete(id);
}

function stopWorker() {
  if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
  worker = null;
}

/** @param {Failure} failure */
function failToStart(failure) {
  stopWorker();
  changed(Object.assign(engine, { starting: false, blocked: false, failed: true }));
  for (const id of pendingJobs.keys()) finish(id, { failure });
}

/** @param {MessageEvent} event */
function onMessage({ data }) {
  if (data.state) {
    changed(Object.assign(engine, data.state));
    if (data.state.starting !== false) return;
    // Only now, so that keeping the whole site does not slow the first visit.
    void keepOfflineCopy();
    rescuedFiles = null;
  } else if (data.fatal?.kind === "crash") {
    stopWorker();
    finish(data.id, { failure: data.fatal });
    rescuedFiles = data.files;
    startEngine();
  } else if (data.fatal) failToStart(data.fatal);
  else finish(data.id, data);
}

/** Start the worker, unless it is running. */
export function startEngine() {
  if (worker || !serverless) return;
  changed(Object.assign(engine, { starting: true, progress: 0, failed: false }));
  worker = new Worker(asset("engine/worker.js"), { type: "module" });
  worker.onmessage = onMessage;
  // A script that did not arrive gives no message. Later on, each job reports its own fault.
  worker.onerror = ({ message }) =>
    engine.starting && failToStart({ kind: message ? "start" : "download", detail: message });
  if (rescuedFiles) worker.postMessage({ job: "restoreFiles", payload: rescuedFiles });
  for (const { message } of pendingJobs.values()) worker.postMessage(message);
}

/** @type {(job: string, payload?: unknown) => Promise<Reply>} */
function post(job, payload) {
  startEngine();
  const message = { id: ++lastId, job, payload };
  worker?.postMessage(message);
  return new Promise((reply) => pendingJobs.set(message.id, { message, reply }));
}

/** @param {Failure} failure */
function failureMessage({ kind, detail: reason }) {
  return {
    start: _("The engine could not start. ({reason})", { reason }),
    download: _("A part of the program could not be fetched. Check the connection, and try again."),
    full: _(
      "This browser's storage is full, so nothing was changed. Free some space on this device, or export your data.",
    ),
    storage: _("This browser's storage failed. Try again, or reload the page. ({reason})", {
      reason,
    }),
    newer: _(
      "A later version of this site has saved your data. Close all of the site's tabs, and open it again.",
    ),
    library: _(
      "This needs {name}, which does not run in a browser. The installed program can do it.",
      { name: reason },
    ),
    crash: _("The engine crashed on this, and is being restarted. ({reason})", { reason }),
    fault: _("The engine could not answer this. ({reason})", { reason }),
  }[kind];
}

let askedToPersist = false;

/**
 * What the server would answer.
 * @param {{ method: string, path: string, language: string, token: string }} request
 * @param {Blob | string} [content]
 */
export async function askEngine(request, content = "") {
  if (request.method === "PUT" && !askedToPersist) {
    askedToPersist = true;
    void navigator.storage?.persist?.();
  }
  const body = new Uint8Array(await new Blob([content]).arrayBuffer());
  const { result, failure } = await post("answer", { ...request, body });
  if (!failure) return new Response(result.text || null, { status: result.status });
  const error = { code: failure.kind, message: failureMessage(failure) };
  return new Response(JSON.stringify(error), { status: 503 });
}

/**
 * Have the worker do something to the stored files.
 * @param {"check" | "readFiles" | "startAfresh"} job
 * @param {string} [name] The file's.
 */
export async function storageJob(job, name) {
  const { result, failure } = await post(job, name);
  if (failure) throw new Mistake(failureMessage(failure));
  return result;
}

/**
 * Wait for what a screen shows, unless that would keep its text waiting for the engine.
 * @param {Promise<unknown>} request It draws its own answer.
 */
export async function unlessStarting(request) {
  if (engine.starting) void reporting(() => request)();
  else await request;
}
