// The web worker that runs the engine on the static site. The page's lib/engine.js posts `{ id,
// job, payload }`, where `job` is a key of JOBS. The worker posts back:
//
// `{ id, result }` or `{ id, failure }` when a job ends, `{ state }` when its status changes, and
// `{ fatal }` if Python fails to start or crashes.

import { isAllowed, readFiles } from "./block-store.js";
import { download } from "./downloads.js";
import { PythonService } from "./python-service.js";
import { unpackBundle, startPython } from "./start-python.js";
import { WorkerError } from "./worker-error.js";

const never = new Promise(() => {});
const postState = (state) => self.postMessage({ state });

/**
 * Describe an error for the page. A Python error's message is its whole traceback, so only the last
 * line is used.
 */
function describe(error, otherwise) {
  if (error instanceof WorkerError) return { kind: error.kind, detail: error.message };
  const message = String(error?.message || error?.name || error);
  return { kind: otherwise, detail: message.trim().split("\n").at(-1) };
}

async function start() {
  const allowed = isAllowed();
  const { python, plan } = await startPython((progress) => postState({ progress }));
  // Opening IndexedDB blocks while a tab of the site's earlier version is open. If it takes long,
  // tell the user.
  const blockedTimer = setTimeout(() => postState({ blocked: true }), 1000);
  const canStore = await allowed;
  clearTimeout(blockedTimer);
  const service = new PythonService(python, plan.routes, canStore);
  postState({ starting: false, blocked: false, canStore });
  return { python, plan, service };
}

const started = start().catch((error) => {
  self.postMessage({ fatal: describe(error, "start") });
  return never;
});

let queue = Promise.resolve();
let reportedUnusable = "";

/** Run `action` for job `id` once the earlier actions have ended. */
function enqueue(id, action) {
  const done = queue.then(async () => {
    const { service, python } = await started;
    let outcome;
    try {
      outcome = await action(service, python);
    } catch (error) {
      if (!error?.pyodide_fatal_error) throw error;
      // Pyodide cannot recover from this. The page starts a new worker, and gives it the waiting
      // jobs.
      const files = service.canStore ? null : service.folder.files();
      self.postMessage({ id, fatal: describe(error, "crash"), files });
      return never;
    }
    const unusable = JSON.stringify(service.unusable);
    if (unusable !== reportedUnusable) postState({ unusable: service.unusable });
    reportedUnusable = unusable;
    return outcome;
  });
  queue = done.catch(() => {});
  return done;
}

/** Maps the name of each bundle of Python modules to the promise that it has been added. */
const bundles = new Map();

async function downloadBundle(name) {
  const file = `${name}.xz`;
  return download(file, (await started).plan.sizes[file]);
}

// Download "rest" before it is needed, so that a visitor who loses the connection can still train
// and export, even in a browser that keeps no offline copy. If this fails, it is tried when needed.
const earlyRest = started.then(() => downloadBundle("rest")).catch(() => null);

async function fetchBundle(id, name) {
  // Download outside the queue, so that other requests are answered meanwhile. A library is added
  // only after "rest", because an import of NumPy that is interrupted cannot be repeated.
  const [bundle] =
    name === "rest"
      ? [(await earlyRest) ?? (await downloadBundle(name))]
      : await Promise.all([downloadBundle(name), addBundle(id, "rest")]);
  await enqueue(id, (_service, python) => unpackBundle(python, bundle));
}

/** Download a bundle and add it to Python, unless that has been done already. */
function addBundle(id, name) {
  if (!bundles.has(name)) bundles.set(name, fetchBundle(id, name));
  return bundles.get(name).catch((error) => {
    bundles.delete(name);
    throw error;
  });
}

/** Run `action` like `enqueue`, and again if it turns out to need the "rest" bundle. */
async function run(id, action) {
  try {
    return await enqueue(id, action);
  } catch (error) {
    // This is the name of the exception in bundle_loader.py.
    if (error?.type !== "NotDownloaded") throw error;
    await addBundle(id, "rest");
    return enqueue(id, action);
  }
}

/** Answer an API request, first downloading any library that it turns out to need. */
async function answer(id, request) {
  const tried = new Set();
  for (;;) {
    const { status, text } = await run(id, (service) => service.answer(request));
    if (status) return { status, text };
    const bundle = (await started).plan.later[text];
    if (!bundle || tried.has(bundle)) throw new WorkerError("library", text);
    tried.add(bundle);
    await addBundle(id, bundle);
  }
}

const JOBS = {
  answer,
  readFiles: () => readFiles(),
  check: (id) => run(id, (service) => service.check()),
  startAfresh: (id, name) => run(id, (service) => service.startAfresh(name)),
  restoreFiles: (id, files) => enqueue(id, (service) => service.folder.restoreFiles(files)),
};

self.onmessage = async ({ data: { id, job, payload } }) => {
  try {
    self.postMessage({ id, result: await JOBS[job](id, payload) });
  } catch (error) {
    self.postMessage({ id, failure: describe(error, "fault") });
  }
};
