// The data folder's files in IndexedDB. Each save raises one revision, and is refused if another
// tab has saved since this one read.

const STORE = "files";
// Not a file's name, which has an ending.
const REVISION = "revision";

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Null if the browser refuses storage. The 1 is the version of what is kept. */
export async function openShelf() {
  try {
    const opening = indexedDB.open("baccarat", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    return await result(opening);
  } catch {
    return null;
  }
}

/** Every file and their revision, or null if that is still `known`. */
export async function readIfNewer(shelf, known) {
  const store = shelf.transaction(STORE).objectStore(STORE);
  const revision = (await result(store.get(REVISION))) ?? 0;
  if (revision === known) return null;
  const [names, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
  const files = new Map(names.map((name, i) => [name, contents[i]]));
  files.delete(REVISION);
  return { revision, files };
}

/** Whether the files are now on disk, as revision `known + 1`. Throws if they do not fit. */
export function save(shelf, known, files) {
  return new Promise((resolve, reject) => {
    const transaction = shelf.transaction(STORE, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(STORE);
    const asked = store.get(REVISION);
    const unchanged = () => (asked.result ?? 0) === known;
    asked.onsuccess = () => {
      if (!unchanged()) return;
      try {
        for (const [name, content] of [...files, [REVISION, known + 1]]) store.put(content, name);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    };
    transaction.oncomplete = () => resolve(unchanged());
    transaction.onabort = () => reject(transaction.error);
  });
}
