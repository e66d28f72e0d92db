// Having the service worker keep a copy of the site, for use offline.

import { changed } from "./state.js";

/** `state` is "none" on a server, before the engine starts, and where the browser keeps no copy. */
export const offlineCopy = {
  state: /** @type {"none" | "fetching" | "ready" | "failed"} */ ("none"),
};

/** The service worker adds the page last. */
const isCached = async () => Boolean(await caches.match("index.html"));

/** Wait until it is active or has failed. @param {ServiceWorker} worker */
async function untilSettled(worker) {
  while (!["activated", "redundant"].includes(worker.state))
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
}

async function fetchCopy() {
  const existing = await navigator.serviceWorker.getRegistration();
  // Registering again needs the network. The browser looks for an update by itself.
  const isOurs = existing?.active && existing.scope === new URL(".", location.href).href;
  const registration = isOurs ? existing : await navigator.serviceWorker.register("offline.js");
  const worker = registration.active ?? registration.installing ?? registration.waiting;
  if (worker) await untilSettled(worker);
  if (!registration.active) return false;
  if (await isCached()) return true;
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
