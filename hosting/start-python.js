// Starts Pyodide with the engine. If one of its files fails to download or compile, Pyodide only
// logs a warning and then waits for ever. So the files are downloaded and checked here, and then
// handed to it.

import { download, STALL_TIMEOUT_MS } from "./downloads.js";
import { WorkerError } from "./worker-error.js";

const SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"];
const STARTUP_FILES = [
  ...SCRIPTS,
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
  "engine.xz",
];

async function downloadStartupFiles(sizes, onProgress) {
  const sum = (counts) => counts.reduce((total, count) => total + count);
  const [total, received] = [
    sum(STARTUP_FILES.map((name) => sizes[name])),
    STARTUP_FILES.map(() => 0),
  ];
  const files = STARTUP_FILES.map(async (name, place) => {
    const content = await download(name, sizes[name], (count) => {
      received[place] = count;
      onProgress(sum(received) / total);
    });
    return [name, content];
  });
  return new Map(await Promise.all(files));
}

/**
 * Import a script that has just been downloaded. It comes from the browser's cache, unless the host
 * forbids caching.
 */
function importScript(name) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new WorkerError("download", name));
    setTimeout(fail, STALL_TIMEOUT_MS);
    import(`./${name}`).then(resolve, fail);
  });
}

/** Unpack a bundle of Python modules to where Python can import them. */
export async function unpackBundle(python, bundle) {
  const content = python.toPy(new Uint8Array(await bundle.arrayBuffer()));
  python.pyimport("bundle_loader").add(content);
  content.destroy();
}

/** Return Pyodide, with the engine on its path, and plan.json, which hosting/__main__.py writes. */
export async function startPython(onProgress) {
  const plan = JSON.parse(await (await download("plan.json")).text());
  const files = await downloadStartupFiles(plan.sizes, onProgress);
  const [{ loadPyodide }] = await Promise.all(SCRIPTS.map(importScript));

  // Answer Pyodide's own requests from the files that are already downloaded.
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    // WebAssembly compiles only with this content type, which not every host sends.
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(files.get(name), { headers });
  };
  const python = await new Promise((resolve, reject) => {
    // Catch a failure to compile here, because loadPyodide would never report it.
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...payload) => {
      const instance = instantiate(...payload);
      instance.catch(reject);
      return instance;
    };
    loadPyodide().then(resolve, reject);
  });
  python.pyimport("bundle_loader").install(plan.deferred);
  await unpackBundle(python, files.get("engine.xz"));
  files.clear();
  return { python, plan };
}
