// Downloads the engine's files. A download that is cut short or stalls is reported as an error.

import { WorkerError } from "./worker-error.js";

/** A download fails if no data arrives for this long. */
export const STALL_TIMEOUT_MS = 30_000;

// Keep the real `fetch`, because start-python.js replaces the global one.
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
 * Download a file, or throw a `WorkerError`.
 * @param {string} name
 * @param {number} [size] The expected size in bytes. If the host does not send a Content-Length,
 *   this is the only way to notice that a download was cut short.
 * @param {(received: number) => void} [onProgress]
 * @returns {Promise<Blob>}
 */
export async function download(name, size, onProgress = () => {}) {
  // If the size is wrong, try once more past the browser's cache, which may hold a cut copy.
  for (const cache of ["default", "reload"]) {
    const content = await receive(name, cache, onProgress).catch(() => null);
    if (!content) break;
    if (size === undefined || content.size === size) return content;
  }
  throw new WorkerError("download", name);
}
