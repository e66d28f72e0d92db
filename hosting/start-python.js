// Starting Python. Pyodide only warns of a file that does not come or compile, and then waits for
// ever, so its files are fetched and checked here first.

import { download, STALL_TIMEOUT_MS } from "./downloads.js";
import { WorkerError } from "./worker-error.js";

const LIBRARIES = "/libraries";
const SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"];
const STARTUP_FILES = [
  ...SCRIPTS,
  "pyodide.asm.wasm",
  "python_stdlib.zip",
  "pyodide-lock.json",
  "engine.zip",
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

/** The browser has the script in its cache by now, unless the host forbids that. */
function importScript(name) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new WorkerError("download", name));
    setTimeout(fail, STALL_TIMEOUT_MS);
    import(`./${name}`).then(resolve, fail);
  });
}

export async function addLibraries(python, zip) {
  python.unpackArchive(await zip.arrayBuffer(), "zip", { extractDir: LIBRARIES });
  python.pyimport("importlib").invalidate_caches();
}

/** Gives Pyodide with the engine on its path, and the build's plan. */
export async function startPython(onProgress) {
  const plan = JSON.parse(await (await download("plan.json")).text());
  const files = await downloadStartupFiles(plan.sizes, onProgress);
  const [{ loadPyodide }] = await Promise.all(SCRIPTS.map(importScript));

  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    // Not every host knows this type, and without it nothing compiles.
    const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
    return new Response(files.get(name), { headers });
  };
  const python = await new Promise((resolve, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...payload) => {
      const instance = instantiate(...payload);
      instance.catch(reject);
      return instance;
    };
    loadPyodide().then(resolve, reject);
  });
  python.pyimport("sys").path.append(LIBRARIES);
  await addLibraries(python, files.get("engine.zip"));
  files.clear();
  return { python, plan };
}
