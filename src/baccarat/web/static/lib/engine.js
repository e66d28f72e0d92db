// Runs the engine on the static site, which has no server. The engine is the Python package itself,
// running on Pyodide in a web worker (hosting/worker.js).
//
// The page posts jobs to the worker, such as answering an API request, and each job gets one reply.
// If Python crashes, the worker is replaced and the jobs without a reply are posted again.

import { _ } from "./i18n.js";
import { keepOfflineCopy } from "./offline-copy.js";
import { asset, serverless } from "./site.js";
import { changed } from "./state.js";
import { reportingErrors, UserError } from "./user-errors.js";

/**
 * Why a job failed. `failureMessage` lists the kinds.
 * @typedef {{ kind: string, detail: string }} Failure
 */
/** @typedef {{ result?: any, failure?: Failure }} Reply */

/** The engine's status, which the status line under the masthead shows. */
export const engine = {
  starting: false,
  /** The fraction of the start-up files that has been downloaded, from 0 to 1. */
  progress: 0,
  /** Whether the start is waiting for the browser's storage. */
  blocked: false,
  /** Whether the last start failed. The next request tries again. */
  failed: false,
  /** False if the browser does not let the site use IndexedDB. */
  canStore: true,
  /**
   * Maps the file name of each database that cannot be opened to the reason.
   * @type {Record<string, "damaged" | "newer">}
   */
  unusable: {},
};

/** @type {Worker | null} */
let worker = null;
/**
 * The jobs that have had no reply yet, by id.
 * @type {Map<number, { message: object, reply: (reply: Reply) => void }>}
 */
const pendingJobs = new Map();
let lastId = 0;
/**
 * The database files of a worker that crashed, to be given to the next worker. They are needed only
 * if the browser refuses storage, because nothing else then holds the data.
 * @type {object | null}
 */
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

/**
 * Handle a message from the worker: a change of status, a fatal error, or the reply to a job.
 * @param {MessageEvent} event
 */
function onMessage({ data }) {
  if (data.state) {
    changed(Object.assign(engine, data.state));
    if (data.state.starting !== false) return;
    // The offline copy is fetched only after the start, so that it does not slow the first visit.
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
  // The event has no message if the worker's script could not be downloaded. After the start, these
  // events are ignored, because each job reports its own failure.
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
 * Have the engine answer an API request, and return the response that a server would give.
 * @param {{ method: string, path: string, language: string, token: string }} request
 * @param {Blob | string} [content]
 */
export async function askEngine(request, content = "") {
  // At the first PUT, such as a deal, ask the browser not to clear the site's storage.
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
 * Have the worker check, read or replace the stored database files.
 * @param {"check" | "readFiles" | "startAfresh"} job
 * @param {string} [name] The name of the file that the job is about.
 */
export async function storageJob(job, name) {
  const { result, failure } = await post(job, name);
  if (failure) throw new UserError(failureMessage(failure));
  return result;
}

/**
 * Wait for a screen's first request, unless the engine is still starting. In that case return at
 * once, so that the screen's text can be read meanwhile.
 * @param {Promise<unknown>} request It must draw its own result, because it may finish after the
 *   screen is shown.
 */
export async function unlessStarting(request) {
  if (engine.starting) void reportingErrors(() => request)();
  else await request;
}
