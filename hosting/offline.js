// The service worker, which caches one complete version of the site for use offline. The build
// prepends two constants: VERSION is the name of the assets folder, and FILES maps each file's path
// to its checksum.
//
// Do not rename this file. Browsers that have visited the site look for updates at its address.
/* global VERSION, FILES */

const PREFIX = `baccarat ${self.registration.scope} `;
const CACHE = PREFIX + VERSION;
const PAGE = "index.html";

/** Cache every file of this version. Fail if the host does not serve all of them yet. */
async function cacheSite() {
  // index.html has the same name in every version, so the host or a proxy may still serve an old
  // one.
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
  // Use the browser's HTTP cache to avoid a second download. If that fails, as it does when a
  // cached file was cut short, download everything again.
  await cached.addAll(requests("default")).catch(() => cached.addAll(requests("reload")));
  // Cache index.html last, because the page takes it as the sign that everything is cached.
  await cached.put(PAGE, page);
}

self.addEventListener("install", (event) => event.waitUntil(cacheSite()));

// The page sends a message if it finds that the browser has cleared the cache.
self.addEventListener("message", (event) =>
  event.waitUntil(cacheSite().finally(() => event.ports[0].postMessage(null))),
);

// A new version is activated only once no tab runs the old one, so the old caches can be deleted.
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
      // A host may redirect index.html to its folder. Browsers refuse a redirected response for a
      // navigation, so such a response is copied.
      if (cached?.redirected) return new Response(cached.body, cached);
      return cached ?? fetch(event.request);
    }),
  );
});
