// The service worker: it keeps one whole version of the site. The build puts two constants first:
// the name of the version's folder, and each file's checksum by its path.
/* global VERSION, FILES */

const PREFIX = `baccarat ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
const PAGE = "index.html";

/** Keep the site, or fail if the host has only a part of this version yet. */
async function cacheSite() {
  // The page's name never changes, so a host or a cache on the way may still have an old one.
  const page = await fetch(PAGE, { cache: "reload" });
  if (!page.ok || !(await page.clone().text()).includes(`"${VERSION}/main.js"`))
    throw new Error(`${PAGE} is not of version ${VERSION}.`);
  const requests = (cache) =>
    Object.entries(FILES)
      .filter(([name]) => name !== PAGE)
      .map(([name, integrity]) =>
        name.startsWith(VERSION)
          ? new Request(name, { cache, integrity })
          : new Request(name, { cache: "reload" }),
      );
  const cached = await caches.open(CACHE);
  // The browser's own cache saves a second download, unless it holds a file that was cut.
  await cached.addAll(requests("default")).catch(() => cached.addAll(requests("reload")));
  // Last, because the page takes it as the sign that everything is kept.
  await cached.put(PAGE, page);
}

self.addEventListener("install", (event) => event.waitUntil(cacheSite()));

// The page asks if it finds that the browser has cleared the cache.
self.addEventListener("message", (event) =>
  event.waitUntil(cacheSite().finally(() => event.ports[0].postMessage(null))),
);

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
  const wanted = address === self.registration.scope ? PAGE : address;
  event.respondWith(
    caches.match(wanted, { cacheName: CACHE }).then((cached) => {
      // A host may redirect index.html to its folder, and a page cannot be opened from a redirect.
      if (cached?.redirected) return new Response(cached.body, cached);
      return cached ?? fetch(event.request);
    }),
  );
});
