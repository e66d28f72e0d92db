// The engine in this page's own worker, which stands in for the server on the site.

import { _ } from "./i18n.js";
import { reporting } from "./mistakes.js";
import { asset, serverless } from "./site.js";
import { changed } from "./state.js";

/** `progress` is the share of the download. `keeps` is false if the browser refuses storage. */
export const engine = { starting: serverless, progress: 0, keeps: true, failure: "" };

/** @type {(reason: string) => void} */
let fail = () => {};
/** @type {Promise<{ trouble: string, text: string }>} */
const failed = new Promise((resolve) => {
  fail = (reason) => {
    changed(Object.assign(engine, { starting: false, failure: reason }));
    resolve({ trouble: "start", text: reason });
  };
});

function startWorker() {
  const worker = new Worker(asset("engine/worker.js"), { type: "module" });
  // Later on, each request reports its own fault.
  worker.onerror = (event) => engine.starting && fail(event.message || "worker.js");
  worker.onmessage = ({ data }) => {
    if (data.failed) return fail(data.failed);
    changed(Object.assign(engine, data.started ? { starting: false, keeps: data.keeps } : data));
    // Only now, so that keeping the whole site does not slow the first visit.
    if (data.started) navigator.serviceWorker?.register("offline.js").catch(() => {});
  };
  return worker;
}

const worker = serverless ? startWorker() : null;
let askedToPersist = false;

/** @type {(trouble: string, text: string) => string | undefined} */
function troubleWords(trouble, text) {
  return {
    start: _("The engine could not start. Check the connection, and reload the page. ({reason})", {
      reason: text,
    }),
    download: _("A part of the program could not be fetched. Check the connection, and try again."),
    full: _(
      "This browser's storage is full, so nothing was changed. Free some space, or delete a table.",
    ),
    library: _(
      "This needs {name}, which does not run in a browser. The installed program can do it.",
      { name: text },
    ),
    fault: _("The engine could not answer this. ({reason})", { reason: text }),
  }[trouble];
}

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
  const { port1, port2 } = new MessageChannel();
  worker?.postMessage({ ...request, body }, [port2]);
  const { status, text, trouble } = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    if (engine.starting || engine.failure) void failed.then(resolve);
  });
  port1.close();
  if (!trouble) return new Response(text || null, { status });
  return Response.json({ code: trouble, message: troubleWords(trouble, text) }, { status: 503 });
}

/**
 * Wait for what a screen shows, unless that would keep its text waiting for the engine.
 * @param {Promise<unknown>} request It draws its own answer.
 */
export async function unlessStarting(request) {
  if (engine.starting) void reporting(() => request)();
  else await request;
}
