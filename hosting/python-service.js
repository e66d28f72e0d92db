// Runs the Python service (baccarat.web.service.worker) and keeps its databases in step with
// IndexedDB. Before each request it reads what other tabs have saved, and it returns an answer only
// once the request's changes are saved. The methods must be called one at a time.

import { readChanges, save } from "./block-store.js";
import { DATA, DataFolder } from "./data-folder.js";

export class PythonService {
  #python;
  #worker;
  /** The head (see block-store.js) that the folder was read at, or null if it must be reread. */
  #head = null;
  /** Whether a database has been created or migrated since the last save. */
  #migrated = false;
  /** Maps the name of each database that cannot be opened to "damaged" or "newer". */
  unusable = {};

  /** If the browser refuses storage, `canStore` is false and the data lives only in memory. */
  constructor(python, routes, canStore) {
    const { Worker } = python.pyimport("baccarat.web.service.worker");
    this.#python = python;
    this.#worker = Worker(JSON.stringify(routes), DATA);
    this.folder = new DataFolder(python.FS);
    this.canStore = canStore;
  }

  /**
   * Call a method of the Python worker with plain values, and free the proxies that the call
   * creates.
   */
  #call(method, ...values) {
    const payload = values.map((value) => this.#python.toPy(value));
    const result = this.#worker[method](...payload);
    for (const copy of payload) copy.destroy?.();
    const plain = result?.toJs?.({ dict_converter: Object.fromEntries });
    result?.destroy?.();
    return plain;
  }

  #open() {
    const { writes } = this.folder;
    this.unusable = this.#call("open");
    this.#migrated ||= this.folder.writes > writes;
  }

  /** Save the folder's changes. Return false if another tab has saved first. */
  async #save() {
    const head = await save(this.#head, this.folder.changes(), this.#migrated);
    if (!head) return false;
    [this.#head, this.#migrated] = [head, false];
    this.folder.markSaved();
    return true;
  }

  /** Read what other tabs have saved, and open the databases, which may migrate them. */
  async #catchUp() {
    for (;;) {
      const changes = this.canStore && (await readChanges(this.#head, this.folder.isSaved));
      if (changes) {
        this.#head = null;
        if (changes.complete) this.#call("close");
        this.folder.apply(changes);
        [this.#head, this.#migrated] = [changes.head, changes.legacyNames.length > 0];
      }
      this.#open();
      if (!changes || this.folder.isSaved) return;
      // If a migration cannot be saved, as when storage is full, go on so that the data can still
      // be read. It is then saved with the next change.
      if (await this.#save().catch(() => true)) return;
    }
  }

  /**
   * Run `action`, and return its result once its changes are saved. If another tab has saved
   * meanwhile, run the action again on that tab's data. Nothing is saved unless `isFinished`
   * accepts the result.
   */
  async #runAndSave(action, isFinished = () => true) {
    for (;;) {
      await this.#catchUp();
      const { writes } = this.folder;
      let saved = false;
      try {
        const outcome = action();
        if (!this.canStore || this.folder.writes === writes || !isFinished(outcome)) return outcome;
        saved = await this.#save();
        if (saved) return outcome;
      } finally {
        // Undo an unsaved change by making the next call read the files again.
        if (!saved && this.folder.writes > writes) this.#head = null;
      }
    }
  }

  /**
   * Answer an API request with a status and a text. Status 0 means that the text names a Python
   * library, which must be downloaded before the request is made again.
   */
  answer({ method, path, language, token, body }) {
    const action = () => {
      const [status, text] = this.#call("answer", method, path, language, token, body);
      this.#open(); // Update `unusable`, in case the request found a damaged database.
      return { status, text };
    };
    return this.#runAndSave(action, ({ status }) => status !== 0);
  }

  /** Replace a damaged database with an empty one, unless another tab has already done so. */
  startAfresh(name) {
    return this.#runAndSave(() => {
      if (this.unusable[name] !== "damaged") return;
      this.#call("close");
      this.folder.remove(name);
      this.#open();
    });
  }

  /** Update `unusable` by opening the databases. */
  check() {
    return this.#runAndSave(() => {});
  }
}
