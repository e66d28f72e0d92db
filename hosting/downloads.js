// Fetching the engine's files. A download that is cut, or that stops coming, is an error.

import { WorkerError } from "./worker-error.js";

export const STALL_TIMEOUT_MS = 30_000; // In milliseconds.

// The worker replaces `fetch` for Pyodide.
const networkFetch = self.fetch.bind(self);

async function receive(name, cache, onProgress) {
  const controller = new AbortController();
  let timer;
  function restartTimer() {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), STALL_TIMEOUT_MS);
  }
  try {
    restartTimer();
    const response = await networkFetch(name, { cache, signal: controller.signal });
    if (!response.ok) throw new Error(response.statusText);
    const [reader, chunks] = [response.body.getReader(), []];
    for (let received = 0; ; restartTimer()) {
      const { done, value } = await reader.read();
      if (done) return new Blob(chunks);
      chunks.push(value);
      onProgress((received += value.length));
    }
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {string} name
 * @param {number} [size] Where a host does not state the length, a cut looks like the end.
 * @param {(received: number) => void} [onProgress]
 * @returns {Promise<Blob>}
 */
export async function download(name, size, onProgress = () => {}) {
  // The browser may have cached a copy that was cut.
  for (const cache of ["default", "reload"]) {
    const content = await receive(name, cache, onProgress).catch(() => null);
    if (!content) break;
    if (size === undefined || content.size === size) return content;
  }
  throw new WorkerError("download", name);
}
