// The engine's worker. It takes the page's jobs in turn, and tells the page how it is doing.

import { download } from "./downloads.js";
import { isAllowed, readFiles } from "./keeping.js";
import { Service } from "./service.js";
import { addLibraries, startPython } from "./starting.js";
import { Trouble } from "./trouble.js";

const never = new Promise(() => {});
const tell = (state) => self.postMessage({ state });

/** A Python error's message is its whole traceback, and the last line says what happened. */
function describe(error, otherwise) {
  if (error instanceof Trouble) return { kind: error.kind, detail: error.message };
  const message = String(error?.message || error?.name || error);
  return { kind: otherwise, detail: message.trim().split("\n").at(-1) };
}

async function start() {
  const allowed = isAllowed();
  const { python, plan } = await startPython((progress) => tell({ progress }));
  // The upgrade of storage waits for as long as a tab of the site's earlier version is open.
  const waiting = setTimeout(() => tell({ blocked: true }), 1000);
  const keeps = await allowed;
  clearTimeout(waiting);
  const service = new Service(python, plan.routes, keeps);
  tell({ starting: false, blocked: false, keeps });
  return { python, plan, service };
}

const started = start().catch((error) => {
  self.postMessage({ ended: describe(error, "start") });
  return never;
});

let turn = Promise.resolve();
let toldUnusable = "";

/** Run `action` for job `id` once the earlier actions have ended. */
function inTurn(id, action) {
  const mine = turn.then(async () => {
    const { service, python } = await started;
    let outcome;
    try {
      outcome = await action(service, python);
    } catch (error) {
      if (!error?.pyodide_fatal_error) throw error;
      // Python cannot be used again. The page gives the jobs that are waiting to a new worker.
      const files = service.keeps ? null : service.folder.files();
      self.postMessage({ id, ended: describe(error, "crash"), files });
      return never;
    }
    const unusable = JSON.stringify(service.unusable);
    if (unusable !== toldUnusable) tell({ unusable: service.unusable });
    toldUnusable = unusable;
    return outcome;
  });
  turn = mine.catch(() => {});
  return mine;
}

/** By a bundle's name: the promise that its libraries are added. */
const bundles = new Map();

async function addBundle(id, name, size) {
  // Out of turn, so that the table keeps dealing meanwhile.
  const zip = await download(name, size);
  await inTurn(id, (_service, python) => addLibraries(python, zip));
}

async function answer(id, request) {
  const tried = new Set();
  for (;;) {
    const { status, text } = await inTurn(id, (service) => service.answer(request));
    if (status) return { status, text };
    const { later, sizes } = (await started).plan;
    const name = `${later[text]}.zip`;
    if (!later[text] || tried.has(name)) throw new Trouble("library", text);
    tried.add(name);
    if (!bundles.has(name)) bundles.set(name, addBundle(id, name, sizes[name]));
    await bundles.get(name).catch((error) => {
      bundles.delete(name);
      throw error;
    });
  }
}

const JOBS = {
  answer,
  readFiles: () => readFiles(),
  check: (id) => inTurn(id, (service) => service.check()),
  startAfresh: (id, name) => inTurn(id, (service) => service.startAfresh(name)),
  putBack: (id, files) => inTurn(id, (service) => service.folder.putBack(files)),
};

self.onmessage = async ({ data: { id, job, given } }) => {
  try {
    self.postMessage({ id, result: await JOBS[job](id, given) });
  } catch (error) {
    self.postMessage({ id, trouble: describe(error, "fault") });
  }
};
