// The Python service, kept in step with the browser's storage. Call one method at a time.

import { readChanges, save } from "./block-store.js";
import { DATA, DataFolder } from "./data-folder.js";

export class PythonService {
  #python;
  #worker;
  /** The stored head that the folder was read from. Null if it has to be read again. */
  #head = null;
  /** Whether opening the databases has changed them since the last save. */
  #migrated = false;
  /** By a database's name, why it could not be opened: "damaged" or "newer". */
  unusable = {};

  /** If the browser refuses storage, `keeps` is false and the folder is all that there is. */
  constructor(python, routes, canStore) {
    const { Worker } = python.pyimport("baccarat.web.service.worker");
    this.#python = python;
    this.#worker = Worker(JSON.stringify(routes), DATA);
    this.folder = new DataFolder(python.FS);
    this.canStore = canStore;
  }

  /** Call Python with plain values, and free the copies that it was given and gave. */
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

  /** False if another tab has saved meanwhile. */
  async #save() {
    const head = await save(this.#head, this.folder.changes(), this.#migrated);
    if (!head) return false;
    [this.#head, this.#migrated] = [head, false];
    this.folder.markSaved();
    return true;
  }

  /** Take in what other tabs have saved, and have the databases open. */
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
      // A migration that does not fit waits for the next change, so that all can still be read.
      if (await this.#save().catch(() => true)) return;
    }
  }

  /**
   * Give the result of `action` once what it changed is stored. If another tab has saved meanwhile,
   * the action is run again on that tab's data.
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
        // A change that was not saved is undone, by reading the files again.
        if (!saved && this.folder.writes > writes) this.#head = null;
      }
    }
  }

  /** A status and a body. Status 0 names a library that has to be fetched first. */
  answer({ method, path, language, token, body }) {
    const action = () => {
      const [status, text] = this.#call("answer", method, path, language, token, body);
      this.#open(); // The request may have come upon damage.
      return { status, text };
    };
    return this.#runAndSave(action, ({ status }) => status !== 0);
  }

  /** Replace a database with an empty one, unless another tab has done so and it is sound now. */
  startAfresh(name) {
    return this.#runAndSave(() => {
      if (this.unusable[name] !== "damaged") return;
      this.#call("close");
      this.folder.remove(name);
      this.#open();
    });
  }

  /** Find out which databases are unusable. */
  check() {
    return this.#runAndSave(() => {});
  }
}
