// Has the service worker (hosting/offline.js) cache the whole static site, for use offline.

import { changed } from "./state.js";

/**
 * `state` is "none" under a server, before the engine has started, and in a browser without service
 * workers.
 */
export const offlineCopy = {
  state: /** @type {"none" | "fetching" | "ready" | "failed"} */ ("none"),
};

/** The service worker caches index.html last, so finding it means that every file is cached. */
const isCached = async () => Boolean(await caches.match("index.html"));

/**
 * Wait until the service worker is active or has failed to install.
 * @param {ServiceWorker} worker
 */
async function untilSettled(worker) {
  while (!["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}

/** Register the service worker if needed, and return whether the whole site is now cached. */
async function fetchCopy() {
  const existing = await navigator.serviceWorker.getRegistration();
  // Reuse the registration, because registering again needs the network. The browser checks for
  // updates by itself.
  const isOurs = existing?.active && existing.scope === new URL(".", location.href).href;
  const registration = isOurs ? existing : await navigator.serviceWorker.register("offline.js");
  const worker = registration.active ?? registration.installing ?? registration.waiting;
  if (worker) await untilSettled(worker);
  if (!registration.active) return false;
  if (await isCached()) return true;
  // The worker is installed but its cache has been cleared, so ask it to fill the cache again.
  const { port1, port2 } = new MessageChannel();
  registration.active.postMessage("keep the site", [port2]);
  await new Promise((resolve) => (port1.onmessage = resolve));
  return isCached();
}

export async function keepOfflineCopy() {
  if (!navigator.serviceWorker || ["fetching", "ready"].includes(offlineCopy.state)) return;
  changed(Object.assign(offlineCopy, { state: "fetching" }));
  const cached = await fetchCopy().catch(() => false);
  changed(Object.assign(offlineCopy, { state: cached ? "ready" : "failed" }));
}

addEventListener("online", () => offlineCopy.state === "failed" && keepOfflineCopy());
