// The data folder's files in IndexedDB, cut into blocks so that a save writes only what changed.
//
// Version 2 of the database has three stores:
//   head    One record: each file's size, and which save was the last.
//   blocks  By [file's name, block's index]: the bytes, and the revision that wrote them.
//   files   Version 1's whole files. Each is deleted by the save that writes it as blocks, so the
//           upgrade needs no space, and a full store can still be read and exported.
// The browser holds the upgrade back until every tab of version 1 has closed, and such a tab
// cannot open the database afterwards.

import { WorkerError } from "./worker-error.js";

export const BLOCK_SIZE = 4096;
const [NAME, VERSION, STORES] = ["baccarat", 2, ["head", "blocks", "files"]];

/**
 * `revision` counts the saves, and `stamp` identifies the last one. `epoch` changes when a file is
 * created, migrated or replaced. Revisions can be compared only within an epoch.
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

/** A browser may close a background tab's connection, so a failure is retried on a new one. */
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

/** Run `work` on the stores, and give its result once all of it is committed. */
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
          .catch(() => {}); // It had been aborted already.
      }),
  );
}

/** False if the browser refuses storage. Data that is there but out of reach is not a refusal. */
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
 * What was saved after the head `known`, or null if nothing was. If `complete`, the pieces make up
 * all the files, and `uncut` names those that are still stored as version 1 left them.
 * @param {object | null} known Null to read everything.
 * @param {boolean} canPatch Whether the reader's files are exactly as they were at `known`.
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

/** Each stored file's bytes, by its name. */
export async function readFiles() {
  const { sizes, pieces } = await readChanges(null, false);
  const files = new Map(Object.entries(sizes).map(([name, size]) => [name, new Uint8Array(size)]));
  for (const { name, offset, bytes } of pieces) files.get(name).set(bytes, offset);
  return files;
}

/**
 * Save the changes to all files, or to none. Gives the new head, or null if another tab has saved
 * since `known`.
 * @param {{ name: string, size: number, blocks: Map<number, Uint8Array> }[]} changes
 * @param {boolean} newEpoch Whether other tabs must open the files again.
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
    // The connection may have been lost after the first attempt was committed.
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
