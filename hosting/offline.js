// The service worker: it keeps one whole version of the site. The build puts its list first.
/* global VERSION, FILES */

const PREFIX = `baccarat ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;

self.addEventListener("install", (event) => {
  // The page's name never changes, so a copy in the browser's own cache may be an old one.
  const fresh = (name) =>
    new Request(name, { cache: name.startsWith(VERSION) ? "default" : "reload" });
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES.map(fresh))));
});

// A new version takes over only once no tab runs the old one.
self.addEventListener("activate", (event) => {
  const older = async () =>
    (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  event.waitUntil(
    older().then((names) =>
      Promise.all([...names.map((name) => caches.delete(name)), self.clients.claim()]),
    ),
  );
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const wanted = address === self.registration.scope ? "index.html" : address;
  event.respondWith(
    caches.match(wanted, { cacheName: CACHE }).then((kept) => {
      // A host may redirect index.html to its folder, and a page cannot be opened from a redirect.
      if (kept?.redirected) return new Response(kept.body, kept);
      return kept ?? fetch(event.request);
    }),
  );
});
