// Stores the SQLite files in IndexedDB. Each file is cut into blocks, so that a save writes only
// the blocks that have changed.
//
// Version 2 of the IndexedDB database has three object stores:
//   head    One record, with each file's size and the identity of the last save.
//   blocks  Keyed by [file name, block index]. Each has its bytes and the revision that wrote it.
//   files   Whole files, as version 1 stored them. Each is deleted only by the save that writes it
//           as blocks. The upgrade therefore needs no free space, and the data can be read and
//           exported even if storage is full.
//
// The browser delays the upgrade until every tab that runs version 1 has closed. After the upgrade,
// version 1 can no longer open the database.

import { WorkerError } from "./worker-error.js";

export const BLOCK_SIZE = 4096;
const [NAME, VERSION, STORES] = ["baccarat", 2, ["head", "blocks", "files"]];

/**
 * The head of an empty store. `revision` counts the saves, and `stamp` is a unique id of the last
 * one. `epoch` changes when a file is created, migrated or replaced, and revisions can be compared
 * only within one epoch.
 */
const NOTHING_SAVED = { epoch: "", revision: 0, stamp: "", sizes: {} };

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const opening = indexedDB.open(NAME, VERSION);
  opening.onupgradeneeded = ({ oldVersion }) => {
    const database = opening.result;
    if (oldVersion < 1) database.createObjectStore("files");
    else opening.transaction.objectStore("files").delete("revision");
    database.createObjectStore("head");
    database.createObjectStore("blocks").createIndex("revision", "revision");
  };
  const database = await resultOf(opening);
  database.onversionchange = () => database.close();
  return database;
}

let connection = null;

function toWorkerError(error) {
  const kind = { QuotaExceededError: "full", VersionError: "newer" }[error?.name] ?? "storage";
  return new WorkerError(kind, [error?.name, error?.message].filter(Boolean).join(": "));
}

/**
 * Run `action` with the database. A failure is retried once on a new connection, because a browser
 * may close the connection of a background tab.
 */
async function withConnection(action) {
  for (let attempt = 1; ; attempt++) {
    const used = (connection ??= connect());
    try {
      return await action(await used);
    } catch (error) {
      if (connection === used) connection = null;
      used.then((database) => database.close()).catch(() => {});
      if (attempt === 2) throw toWorkerError(error);
    }
  }
}

/** Run `work` on the stores in one transaction, and return its result once that has committed. */
function transact(mode, work) {
  return withConnection(
    (database) =>
      new Promise((resolve, reject) => {
        const transaction = database.transaction(STORES, mode, { durability: "strict" });
        const stores = STORES.map((name) => [name, transaction.objectStore(name)]);
        const done = work(Object.fromEntries(stores));
        transaction.oncomplete = () => resolve(done);
        transaction.onabort = () => reject(transaction.error);
        done
          .catch((error) => {
            reject(transaction.error ?? error);
            transaction.abort();
          })
          .catch(() => {}); // abort() throws if the transaction has already been aborted.
      }),
  );
}

/**
 * Return whether the browser lets the site use storage. If the database exists but cannot be
 * opened, this is still true, so that the user gets an error instead of a seemingly empty site.
 */
export async function isAllowed() {
  try {
    return await withConnection(() => true);
  } catch {
    const names = async () => (await indexedDB.databases()).map(({ name }) => name);
    return (await names().catch(() => [])).includes(NAME);
  }
}

const readHead = async (stores) => (await resultOf(stores.head.get("head"))) ?? NOTHING_SAVED;

/**
 * Return what has been saved since the head `known`, or null if nothing has.
 *
 * The result's `pieces` are byte ranges to write into the files. If `complete` is true, they make
 * up all of the files, and `legacyNames` lists the files that are still in version 1's format.
 * @param {object | null} known The head that the caller last read, or null to read everything.
 * @param {boolean} canPatch Whether the caller's files are still exactly as they were at `known`.
 */
export function readChanges(known, canPatch) {
  return transact("readonly", async (stores) => {
    const head = await readHead(stores);
    if (head.stamp === known?.stamp) return null;
    const complete = !canPatch || head.epoch !== known?.epoch;
    const blocks = complete
      ? stores.blocks.getAll()
      : stores.blocks.index("revision").getAll(IDBKeyRange.lowerBound(known.revision, true));
    const pieces = (await resultOf(blocks)).map(({ name, index, bytes }) => ({
      name,
      offset: index * BLOCK_SIZE,
      bytes,
    }));
    const sizes = { ...head.sizes };
    const legacyNames = complete ? await resultOf(stores.files.getAllKeys()) : [];
    for (const name of legacyNames) {
      const bytes = await resultOf(stores.files.get(name));
      sizes[name] = bytes.length;
      pieces.push({ name, offset: 0, bytes });
    }
    return { head, complete, sizes, pieces, legacyNames };
  });
}

/** Return each stored file's bytes, by its name. */
export async function readFiles() {
  const { sizes, pieces } = await readChanges(null, false);
  const files = new Map(Object.entries(sizes).map(([name, size]) => [name, new Uint8Array(size)]));
  for (const { name, offset, bytes } of pieces) files.get(name).set(bytes, offset);
  return files;
}

/**
 * Save the changes to all of the files in one transaction. Return the new head, or null without
 * saving if another tab has saved since the head `known`.
 * @param {{ name: string, size: number, blocks: Map<number, Uint8Array> }[]} changes
 * @param {boolean} newEpoch Whether other tabs must reread and reopen the files.
 */
export function save(known, changes, newEpoch) {
  const stamp = `${Date.now()} ${Math.random()}`;
  const head = {
    epoch: newEpoch || !known.epoch ? stamp : known.epoch,
    revision: known.revision + 1,
    stamp,
    sizes: { ...known.sizes, ...Object.fromEntries(changes.map(({ name, size }) => [name, size])) },
  };
  return transact("readwrite", async (stores) => {
    const found = await readHead(stores);
    // This may be a retry of a save that did commit, if the connection was lost just afterwards.
    if (found.stamp === stamp) return head;
    if (found.stamp !== known.stamp) return null;
    for (const { name, size, blocks } of changes) {
      if (!(name in known.sizes)) stores.files.delete(name);
      if (size < known.sizes[name]) {
        const pastTheEnd = [name, Math.ceil(size / BLOCK_SIZE)];
        stores.blocks.delete(IDBKeyRange.bound(pastTheEnd, [name, Infinity]));
      }
      for (const [index, bytes] of blocks)
        stores.blocks.put({ name, index, bytes, revision: head.revision }, [name, index]);
    }
    stores.head.put(head, "head");
    return head;
  });
}
