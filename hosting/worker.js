// The engine, in Pyodide. A request is answered only once what it changed is in storage.

import { openShelf, readIfNewer, save } from "./keeping.js";
import { loadPyodide } from "./pyodide.mjs";

const [DATA, LIBRARIES] = ["/data", "/libraries"];
const FIRST = ["pyodide.asm.wasm", "python_stdlib.zip", "engine.zip"];

class Trouble extends Error {}

const download = self.fetch.bind(self);
async function get(name) {
  const response = await download(name).catch(() => null);
  if (!response?.ok) throw new Trouble("download");
  return response;
}

/** Count the large files as they come. Pyodide fetches its own, so `fetch` has to do it. */
function reportProgress(sizes) {
  const total = FIRST.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  const count = (chunk, stream) => {
    self.postMessage({ progress: (loaded += chunk.length) / total });
    stream.enqueue(chunk);
  };
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    // Pyodide only warns of a file that does not come, and then waits for ever.
    const response = await get(address).catch(giveUp);
    if (!FIRST.includes(name)) return response;
    // Not every host knows this type, and without it nothing compiles.
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(response.body.pipeThrough(new TransformStream({ transform: count })), {
      headers,
    });
  };
}

function giveUp(error) {
  self.postMessage({ failed: String(error) });
  return new Promise(() => {});
}

async function start() {
  const { routes, later, sizes } = await (await get("plan.json")).json();
  reportProgress(sizes);
  const [python, engine, shelf] = await Promise.all([
    loadPyodide(),
    self.fetch("engine.zip").then((response) => response.arrayBuffer()),
    openShelf(),
  ]);
  python.unpackArchive(engine, "zip", { extractDir: LIBRARIES });
  python.pyimport("sys").path.append(LIBRARIES);
  const service = python
    .pyimport("baccarat.web.service.worker")
    .Worker(JSON.stringify(routes), DATA);
  self.postMessage({ started: true, keeps: shelf !== null });
  return { python, service, shelf, later };
}

const started = start().catch(giveUp);
/** Of the files that the engine has. NaN is never current, so they are read again. */
let revision = NaN;
let turn = Promise.resolve();
const fetched = new Map();

/** Call Python with plain values, and free the copies that it was given and gave. */
function call(python, service, method, ...values) {
  const given = values.map((value) => python.toPy(value));
  const result = service[method](...given);
  for (const copy of given) copy.destroy?.();
  const plain = result?.toJs?.();
  result?.destroy?.();
  return plain;
}

async function attempt({ python, service, shelf }, { method, path, language, token, body }) {
  for (;;) {
    const newer = shelf && (await readIfNewer(shelf, revision));
    if (newer) {
      call(python, service, "restore", newer.files);
      revision = newer.revision;
    }
    const [status, text] = call(python, service, "answer", method, path, language, token, body);
    const changed = shelf ? call(python, service, "unkept") : [];
    if (!changed.length) return { status, text };
    const files = changed.map((name) => [name, python.FS.readFile(`${DATA}/${name}`)]);
    const known = revision;
    // Unless it is saved, the change is thrown away, and made again on what another tab left.
    revision = NaN;
    const saved = await save(shelf, known, files).catch(() => {
      throw new Trouble("full");
    });
    if (saved) {
      revision = known + 1;
      service.mark_kept();
      return { status, text };
    }
  }
}

async function fetchBundle(python, name) {
  python.unpackArchive(await (await get(`${name}.zip`)).arrayBuffer(), "zip", {
    extractDir: LIBRARIES,
  });
  python.pyimport("importlib").invalidate_caches();
}

async function answer(request) {
  const engine = await started;
  const tried = new Set();
  for (;;) {
    const mine = turn.then(() => attempt(engine, request));
    turn = mine.catch(() => {});
    const { status, text } = await mine;
    if (status) return { status, text };
    const bundle = engine.later[text];
    if (!bundle || tried.has(bundle)) return { trouble: "library", text };
    tried.add(bundle);
    // Out of turn, so that the table keeps dealing meanwhile.
    if (!fetched.has(bundle)) fetched.set(bundle, fetchBundle(engine.python, bundle));
    await fetched.get(bundle).catch((error) => {
      fetched.delete(bundle);
      throw error;
    });
  }
}

self.onmessage = async ({ data: request, ports: [port] }) => {
  const failure = (error) =>
    error instanceof Trouble
      ? { trouble: error.message }
      : { trouble: "fault", text: error.message.trim().split("\n").at(-1) };
  port.postMessage(await answer(request).catch(failure));
};
