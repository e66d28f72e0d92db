// The engine in this page's own worker, which stands in for the server on the site.

import { _ } from "./i18n.js";
import { Mistake, reporting } from "./mistakes.js";
import { keepOfflineCopy } from "./offline-copy.js";
import { asset, serverless } from "./site.js";
import { changed } from "./state.js";

/** @typedef {{ kind: string, detail: string }} Trouble */
/** @typedef {{ result?: any, trouble?: Trouble }} Reply */

export const engine = {
  starting: false,
  /** The share of the download that has come. */
  progress: 0,
  /** Whether the start is waiting for the browser's storage. */
  blocked: false,
  /** Whether the last start failed. The next request tries again. */
  failed: false,
  /** False if the browser refuses storage. */
  keeps: true,
  /** By a database's name, why it cannot be opened. @type {Record<string, "damaged" | "newer">} */
  unusable: {},
};

/** @type {Worker | null} */
let worker = null;
/** The jobs without a reply. @type {Map<number, { message: object, reply: (reply: Reply) => void }>} */
const waiting = new Map();
let lastId = 0;
/** A crashed worker's files, where the browser refuses storage. @type {object | null} */
let rescued = null;

/** @type {(id: number, reply: Reply) => void} */
function finish(id, reply) {
  waiting.get(id)?.reply(reply);
  waiting.delete(id);
}

function stopWorker() {
  if (worker) Object.assign(worker, { onmessage: null, onerror: null }).terminate();
  worker = null;
}

/** @param {Trouble} trouble */
function failToStart(trouble) {
  stopWorker();
  changed(Object.assign(engine, { starting: false, blocked: false, failed: true }));
  for (const id of waiting.keys()) finish(id, { trouble });
}

/** @param {MessageEvent} event */
function onMessage({ data }) {
  if (data.state) {
    changed(Object.assign(engine, data.state));
    if (data.state.starting !== false) return;
    // Only now, so that keeping the whole site does not slow the first visit.
    void keepOfflineCopy();
    rescued = null;
  } else if (data.ended?.kind === "crash") {
    stopWorker();
    finish(data.id, { trouble: data.ended });
    rescued = data.files;
    startEngine();
  } else if (data.ended) failToStart(data.ended);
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
  if (rescued) worker.postMessage({ job: "putBack", given: rescued });
  for (const { message } of waiting.values()) worker.postMessage(message);
}

/** @type {(job: string, given?: unknown) => Promise<Reply>} */
function post(job, given) {
  startEngine();
  const message = { id: ++lastId, job, given };
  worker?.postMessage(message);
  return new Promise((reply) => waiting.set(message.id, { message, reply }));
}

/** @param {Trouble} trouble */
function troubleWords({ kind, detail: reason }) {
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
  const { result, trouble } = await post("answer", { ...request, body });
  if (!trouble) return new Response(result.text || null, { status: result.status });
  const refusal = { code: trouble.kind, message: troubleWords(trouble) };
  return new Response(JSON.stringify(refusal), { status: 503 });
}

/**
 * Have the worker do something to the stored files.
 * @param {"check" | "readFiles" | "startAfresh"} job
 * @param {string} [name] The file's.
 */
export async function storageJob(job, name) {
  const { result, trouble } = await post(job, name);
  if (trouble) throw new Mistake(troubleWords(trouble));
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
